"""The views of the Table page and of Clubs and grounds. A link names one as its subject."""

from enum import Enum


class Topic(Enum):
    LEAGUE = "League"
    CUPS = "Cups"
    GROUNDS = "Grounds"
    NAMES = "Names"
    SEASONS = "Seasons"
