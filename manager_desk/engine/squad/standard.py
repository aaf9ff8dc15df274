"""The level and the threshold by which players are judged, and those that suit a squad."""

import math
from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import LEVELS
from manager_desk.engine.squad.ratings import RATINGS, RatingMethod
from manager_desk.engine.squad.rules import PAR, class_of

SELECTED_SHARE = 2 / 3  # a match-day sixteen from a squad of twenty-four
MIDDLE_OF_AVERAGE = 7.5  # below par

JUDGED = Table(
    "judged players",
    (
        *RATINGS.columns,
        Column("class_rank", Kind.INTEGER),  # from 0 for Below average; blank if not rated
        Column("selected", Kind.FLAG),
    ),
)


@dataclass(frozen=True)
class SelectionStandard:
    method: RatingMethod
    threshold: float

    def judge(self, ratings: pd.DataFrame) -> pd.DataFrame:
        """From RATINGS to JUDGED. Both new columns follow the rating as it is shown, to one decimal."""
        shown = ratings.rating.round(1)
        ranks = pd.Series(class_of(shown.to_numpy(), self.method.par), ratings.index)
        return ratings.assign(class_rank=ranks.where(shown.notna()), selected=shown >= self.threshold)


def suited_par(ratings: pd.Series) -> float:
    """The level nearest to the median player, so that a village side is judged as one."""
    middle = ratings.median() if ratings.count() else PAR
    return min(LEVELS, key=lambda par: abs(par - middle))


def suited_threshold(ratings: pd.Series, par: float) -> float:
    """What two players in three reach. Until there is a whole team, the middle of the Average class."""
    return math.floor(
        ratings.quantile(1 - SELECTED_SHARE) if ratings.count() >= 11 else par - MIDDLE_OF_AVERAGE
    )
