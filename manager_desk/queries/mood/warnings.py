"""Signs of trouble among the fans."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.mood.scale import MOOD_CHANCES
from manager_desk.engine.mood.trends import (
    is_sliding,
    lasting_anger,
    next_home_fixture,
    recent_matches,
    unexplained_shortfall,
)
from manager_desk.queries.mood.ahead import coming_fixtures, likely_path
from manager_desk.queries.mood.tracking import current_mood, played_moods, today, tracker
from manager_desk.records.club import Club, remembered


class AngryHomeMatch(NamedTuple):
    opponent: str
    date: pd.Timestamp
    chance: float


class Unrest(NamedTuple):
    polls: int
    steps: float  # how many moods lower they ran than results explain


def sliding_matches(club: Club) -> pd.DataFrame:
    """The last few `played_moods` if the mood has slid through them, and otherwise none."""
    model = tracker(club).surprise
    return (
        played_moods(club).iloc[recent_matches(model)] if is_sliding(model, today(club)) else pd.DataFrame()
    )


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
