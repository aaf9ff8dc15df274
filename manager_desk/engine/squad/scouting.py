"""What a newcomer would add to the best eleven, and who is within the club's limits."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import FORMATIONS, positions_in
from manager_desk.engine.squad.lineup import Candidates, Lineup, PositionFit, column_of, fill_places


def gains(squad: Candidates, lineup: Lineup, pool: Candidates) -> pd.DataFrame:
    """What each of the pool `adds` to the eleven's total at the best `place`, and whom each `replaces`.

    adds = max over places of (the value there + the best total of the other ten places) − the present
    total. That is exact, and takes eleven assignments however large the pool. It is negative for a
    player who would not get into the team.
    """
    places = FORMATIONS[lineup.formation]
    others = [fill_places(squad, [other for other in places if other != place]) for place in places]
    dropped = [min(set(lineup.picks.values()) - set(picks.values()), default=np.nan) for picks, _ in others]
    columns = [column_of(place) for place in places]
    adds = pool.value[:, columns] + [total - lineup.total for _, total in others]
    adds[np.isnan(pool.rating[:, columns]) | (pool.fit[:, columns] == PositionFit.WRONG_END)] = -np.inf
    best = adds.argmax(axis=1)
    found = {"adds": adds.max(axis=1), "place": np.array(places)[best], "replaces": np.array(dropped)[best]}
    frame = pd.DataFrame(found, pool.ids)
    return frame[np.isfinite(frame.adds)].reindex(pool.ids)


class ScoutingLimits(NamedTuple):
    """None is no limit."""

    position: str | None = None
    wage: float | None = None
    fee: float | None = None
    age: float | None = None
    contract_ends: pd.Timestamp | None = None


def within_limits(pool: pd.DataFrame, limits: ScoutingLimits) -> pd.DataFrame:
    """The players who play there and are beyond no other limit. What is unknown is within any."""
    for name in ("wage", "fee", "age", "contract_ends"):
        if (limit := getattr(limits, name)) is not None:
            pool = pool[~(pool[name] > limit)]
    if limits.position is None:
        return pool
    lists = [listed for listed in pool.positions.dropna().unique() if limits.position in positions_in(listed)]
    return pool[pool.positions.isin(lists)]
