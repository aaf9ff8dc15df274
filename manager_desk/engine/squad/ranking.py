"""What a side is picked by: ratings and recent form or, at a club without marks, who has been playing."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import KEEPER
from manager_desk.engine.squad.lineup import POSITIONS, Candidates, PositionFit
from manager_desk.engine.squad.worth import USUAL_STEP

# Between a sure starter and someone who never plays. It exceeds the penalty for an unfamiliar position, so a
# regular keeps a place even if the list of players puts them elsewhere.
RECORD_SPAN = 40


class Basis(Enum):
    MARKS = auto()
    RECORD = auto()
    POSITIONS = auto()  # there is nothing else to go on


def choose_basis(is_rated: pd.Series, chances: pd.Series) -> Basis:
    """Marks, unless most of those who play have none. Both are by player, and `chances` are of starting."""
    if not chances.any():
        return Basis.MARKS if is_rated.any() else Basis.POSITIONS
    return Basis.MARKS if chances[is_rated].sum() >= chances.sum() / 2 else Basis.RECORD


def by_marks(squad: Candidates, form: np.ndarray, chances: np.ndarray) -> Candidates:
    """Ratings plus form. Someone who plays but has no marks is put among those who start as often."""
    own = np.fmax.reduce(np.where(squad.fit == PositionFit.NATURAL, squad.rating, np.nan), axis=1)
    is_rated = ~np.isnan(own)
    rating = squad.rating
    if chances[is_rated].any():
        usual_starter = np.average(own[is_rated], weights=chances[is_rated])
        implied = np.where(chances > 0, usual_starter - USUAL_STEP * (1 - chances), np.nan)
        rating = np.where(is_rated[:, None], rating, implied[:, None])
    return replace(squad, rating=rating + form[:, None])


def by_record(squad: Candidates, chances: np.ndarray) -> Candidates:
    """The chance of starting stands for a rating. With no known keeper, anyone unplaced may go in goal."""
    fit = squad.fit.copy()
    in_goal = fit[:, POSITIONS.index(KEEPER)]
    if not (in_goal == PositionFit.NATURAL).any():
        in_goal[fit.min(axis=1) > PositionFit.NATURAL] = PositionFit.UNFAMILIAR
    return replace(squad, rating=np.repeat(RECORD_SPAN * chances[:, None], len(POSITIONS), axis=1), fit=fit)
