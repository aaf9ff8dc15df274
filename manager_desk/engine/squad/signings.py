"""The set of signings that adds most to the best eleven for a sum of money.

It is an integer programme with a 0 or 1 for each player at each place:

    maximise the total value of those picked, with one player to a place and one place to a player,
    such that the newcomers are no more than `most`, and cost no more than `money` together.

The answer is exact. A long list is first cut to the few who could be in it.
"""

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, PositionFit, column_of, pick_lineup
from manager_desk.engine.squad.scouting import gains

SCALE = 1000  # of values, so that the solver's tolerance is far below any difference that shows
THRIFT = 1e-3  # what all the money, or one more signing, counts against a set: enough only to settle ties


def best_signings(
    squad: Candidates, formation: str, pool: Candidates, costs: pd.Series, money: float, most: int
) -> dict[int, str]:
    """The place of each player to sign. Values must not be negative; a player with no cost is left out."""
    from scipy.optimize import LinearConstraint, milp  # slow to import

    places = FORMATIONS[formation]
    pool = pool.among(costs.index[costs <= money])
    # Whoever adds nothing alone adds nothing beside other signings, who only raise the standard.
    pool = pool.only((gains(squad, pick_lineup(squad, formation), pool).adds > 0).to_numpy())
    if pool.ids.empty:
        return {}
    cost = costs[pool.ids].to_numpy(float)
    newcomers = _values(pool, places)
    newcomers[~_could_be_chosen(newcomers, cost, most)] = np.nan
    values = np.vstack([newcomers, _values(squad, places)])
    player, place = np.nonzero(~np.isnan(values))
    is_new = player < len(cost)
    price = np.pad(cost, (0, len(squad.ids)))[player]
    once_each = np.vstack([np.unique(each)[:, None] == each for each in (player, place)])
    solved = milp(
        THRIFT * (price / max(money, 1) + is_new) - SCALE * values[player, place],
        constraints=[LinearConstraint(once_each, ub=1), LinearConstraint([price, is_new], ub=[money, most])],
        integrality=1,
        bounds=(0, 1),
        options={"mip_rel_gap": 0},
    )
    is_signed = is_new & (solved.x > 0.5)
    return {
        int(pool.ids[row]): places[at] for row, at in zip(player[is_signed], place[is_signed], strict=True)
    }


def _values(players: Candidates, places: list[str]) -> np.ndarray:
    """Players × places, blank where one cannot play."""
    columns = [column_of(place) for place in places]
    return np.where(players.fit[:, columns] == PositionFit.WRONG_END, np.nan, players.value[:, columns])


def _could_be_chosen(values: np.ndarray, costs: np.ndarray, most: int) -> np.ndarray:
    """Players × places: False where at least `most` others are as good there and no dearer.

    One of those others is always free to take the place. Each pass takes off the players who are better than
    everyone cheaper, so whoever is left after `most` passes has that many such rivals.
    """
    order = costs.argsort(kind="stable")
    left = np.nan_to_num(values[order])
    is_kept = np.zeros(values.shape, bool)
    for _ in range(most):
        best_cheaper = np.maximum.accumulate(np.pad(left, ((1, 0), (0, 0))), axis=0)[:-1]
        is_kept |= left > best_cheaper
        left[is_kept] = 0
    return is_kept[order.argsort()]
