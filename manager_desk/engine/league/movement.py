"""Whether a club went up (1), went down (−1) or stayed (0) between two seasons."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from manager_desk.engine.league.play_offs import decide_fates
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.simulation import TeamRatings

TRIALS = 500  # enough for any open tie to go both ways
ANY_TIER = 10  # where no tier is stated, only the differences matter


def settled_move(season: LeagueSeason) -> int | None:
    """By the final table and the play-offs. None while those are open, or the table is not known."""
    if season.rivals != "known" and not season.own_ties:
        return None
    positions = np.tile(np.arange(1, len(season.table) + 1)[:, None], TRIALS)
    fates = decide_fates(season, positions, TeamRatings(np.zeros(positions.shape)))
    own = season.table.index.get_loc(season.club)
    moves = fates.promoted[own].astype(int) - fates.relegated[own]
    return int(moves[0]) if (moves == moves[0]).all() else None


def likely_direction(season: LeagueSeason) -> int:
    """Of a club that is known to have left the division. From mid-table it was moved sideways."""
    if season.rivals == "known":
        height = season.own.position / len(season.table)
        return int(height <= 1 / 3) - int(height > 2 / 3)
    return int(np.sign(season.own.won - season.own.lost))


def tiers_by_year(stated: pd.Series, moves: Mapping[int, int]) -> pd.Series:
    """The club's tier in each year, in order, with the blanks filled in by its moves."""
    fallen = -pd.Series(moves, dtype=float).reindex(stated.index).fillna(0).cumsum()
    return fallen + (stated - fallen).ffill().bfill().fillna(ANY_TIER)
