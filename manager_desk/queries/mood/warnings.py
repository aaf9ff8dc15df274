"""Signs of trouble among the fans."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.mood.scale import MOOD_CHANCES
from manager_desk.engine.mood.trends import (
    lasting_anger,
    letdowns_in_slide,
    next_home_fixture,
    recent_matches,
    unexplained_shortfall,
)
from manager_desk.queries.mood.ahead import coming_fixtures, likely_path
from manager_desk.queries.mood.tracking import current_mood, today, tracker
from manager_desk.records.club import Club, remembered


class MoodSlide(NamedTuple):
    letdowns: int
    matches: int


class AngryHomeMatch(NamedTuple):
    opponent: str
    date: pd.Timestamp
    chance: float


class Unrest(NamedTuple):
    polls: int
    steps: float  # how many moods lower they ran than results explain


def mood_slide(club: Club) -> MoodSlide | None:
    model = tracker(club).surprise
    letdowns = letdowns_in_slide(model, today(club))
    return MoodSlide(letdowns, len(recent_matches(model))) if letdowns else None


@remembered
def angry_home_match(club: Club) -> AngryHomeMatch | None:
    """The next competitive one is played in the mood that the match before it leaves."""
    coming = coming_fixtures(club)
    position = next_home_fixture(coming, today(club))
    if position is None:
        return None
    if position == 0:
        chances = current_mood(club).chances
    else:
        chances = likely_path(club)[MOOD_CHANCES.names].to_numpy()[position - 1]
    angry = lasting_anger(tracker(club).surprise, chances)
    match = coming.iloc[position]
    return None if angry is None else AngryHomeMatch(match.opponent, match.date, angry)


def unrest(club: Club) -> Unrest | None:
    fitted = tracker(club)
    shortfall = None if fitted.fans.played.empty else unexplained_shortfall(fitted.surprise, today(club))
    return None if shortfall is None else Unrest(*shortfall)
