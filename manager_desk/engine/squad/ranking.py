"""What a side is picked by: ratings and recent form or, at a club without marks, who has been playing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import Enum, auto

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import FORMATIONS, KEEPER
from manager_desk.engine.squad.lineup import (
    LOOSE_PENALTIES,
    POSITIONS,
    Candidates,
    Lineup,
    PositionFit,
    column_of,
    pick_lineup,
)
from manager_desk.engine.squad.worth import USUAL_STEP

# Between a sure starter and someone who never plays. It is less than the penalty for an unfamiliar position,
# so a spare striker never keeps out a reserve full back.
RECORD_SPAN = 25
CLEAR_PREFERENCE = 0.2  # of the chance of starting: more than a missed match or two would make


class RankingBasis(Enum):
    MARKS = auto()
    RECORD = auto()
    POSITIONS = auto()  # there is nothing else to go on


def choose_basis(is_rated: pd.Series, chances: pd.Series) -> RankingBasis:
    """Marks, unless most of those who play have none. Both are by player, and `chances` are of starting."""
    if not chances.any():
        return RankingBasis.MARKS if is_rated.any() else RankingBasis.POSITIONS
    return RankingBasis.MARKS if chances[is_rated].sum() >= chances.sum() / 2 else RankingBasis.RECORD


def by_marks(squad: Candidates, form: np.ndarray, chances: np.ndarray) -> Candidates:
    """Ratings plus form. Someone who plays but has no marks is put among those who start as often.

    That guess is never above the marks of a rival whom the manager has been preferring.
    """
    own = np.fmax.reduce(np.where(squad.fit == PositionFit.NATURAL, squad.rating, np.nan), axis=1)
    is_rated = ~np.isnan(own)
    rating = squad.rating
    if chances[is_rated].any():
        usual_starter = np.average(own[is_rated], weights=chances[is_rated])
        implied = np.where(chances > 0, usual_starter - USUAL_STEP * (1 - chances), np.nan)
        implied = np.minimum(implied, _ceilings(squad, own, chances))
        rating = np.where(is_rated[:, None], rating, implied[:, None])
    return replace(squad, rating=rating + form[:, None])


def _ceilings(squad: Candidates, own: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """By player, the lowest rating of those who clearly start more often, at a place that both could fill."""
    is_rival = (squad.fit <= PositionFit.NEIGHBOURING) @ (squad.fit == PositionFit.NATURAL).T
    is_preferred = chances > chances[:, None] + CLEAR_PREFERENCE
    return np.where(is_rival & is_preferred & ~np.isnan(own), own, np.inf).min(axis=1)


def by_record(squad: Candidates, chances: np.ndarray) -> Candidates:
    """The chance of starting stands for a rating.

    Someone with no position is at home anywhere outfield and, if no keeper is known, may go in goal.
    """
    fit = squad.fit.copy()
    is_unplaced = fit.min(axis=1) > PositionFit.NATURAL
    fit[is_unplaced[:, None] & (fit == PositionFit.UNFAMILIAR)] = PositionFit.NATURAL
    in_goal = fit[:, POSITIONS.index(KEEPER)]
    if not (in_goal == PositionFit.NATURAL).any():
        in_goal[is_unplaced] = PositionFit.UNFAMILIAR
    return replace(squad, rating=np.repeat(RECORD_SPAN * chances[:, None], len(POSITIONS), axis=1), fit=fit)


def in_usual_shape(
    squad: Candidates, elevens: Sequence[Collection[int]], formation: str | None
) -> list[Lineup]:
    """Those elevens in that formation, or else in the one that best fits the positions of all."""
    unranked = by_record(squad, np.zeros(len(squad.ids)))
    sides = [unranked.among(pd.Index(eleven)) for eleven in elevens]
    # Under the strict penalties, one makeshift eleven would outvote all the rest.
    lenient = [replace(side, penalties=LOOSE_PENALTIES) for side in sides]
    formation = formation or max(
        FORMATIONS, key=lambda shape: sum(pick_lineup(side, shape).total for side in lenient)
    )
    return [pick_lineup(side, formation) for side in sides]


def covering_as_in(squad: Candidates, lineups: Sequence[Lineup]) -> Candidates:
    """Whoever has filled a position in most of them can cover there, whatever the list of players says."""
    times = np.zeros(squad.fit.shape, int)
    for lineup in lineups:
        for place, player in lineup.picks.items():
            times[squad.ids.get_loc(player), column_of(place)] += 1
    can_cover = (times > len(lineups) / 2) & (squad.fit == PositionFit.UNFAMILIAR)
    return replace(squad, fit=np.where(can_cover, PositionFit.NEIGHBOURING, squad.fit))
