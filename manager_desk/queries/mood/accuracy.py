"""Every mood model, tested on the club's own polls."""

import pandas as pd

from manager_desk.engine.mood.hmms import HMM_SPECS
from manager_desk.engine.mood.scoring import (
    MoodBacktest,
    MoodScores,
    leave_club_out,
    scores_by_part,
    walk_forward,
)
from manager_desk.engine.mood.tracking import MODELS
from manager_desk.queries.mood.tracking import fans_of, own_fans
from manager_desk.records.club import Club, remembered


@remembered
def backtests(club: Club) -> dict[str, MoodBacktest]:
    return walk_forward(own_fans(club), club.progress)


@remembered
def backtests_by_part(club: Club) -> dict[str, dict[str, MoodScores]]:
    return scores_by_part(own_fans(club), club.progress)


def most_accurate_model(club: Club) -> str:
    """Among those that can be chosen, by the ranked probability score."""
    return min(MODELS, key=lambda model: backtests(club)[model].scores.ranked)


@remembered
def clubs_left_out(club: Club, model: str) -> pd.DataFrame:
    """As CLUBS_LEFT_OUT, for every club that has votes."""
    clubs = [fans_of(club, name) for name in sorted({club.name, *club.votes.club})]
    return leave_club_out(clubs, HMM_SPECS[model], club.progress)
