"""The views of the Players and Player pages. Code addresses them by member; the titles are only shown."""

from enum import Enum


class PlayersView(Enum):
    RECORD = "Appearances and goals"
    VERDICTS = "Verdicts"
    CONTRACTS = "Contracts"
    MARKS = "Every mark"


class PlayerView(Enum):
    RECORD = "Form and record"
    MATCHES = "Every match"
    REASONS = "Why this verdict"
    COMPARISON = "Compare"
