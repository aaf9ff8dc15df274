"""Where a squad is thin, and what a newcomer would add to it."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, PositionFit, column_of, fill_places

THIN_COVER = 7.5  # half a class below the first choice


class Cover(Enum):
    """The worst first."""

    EMPTY = "Nobody"
    NONE = "No cover"
    WEAK = "Weak"
    THIN = "Thin cover"
    SOUND = "Covered"


@dataclass(frozen=True)
class Depth:
    place: str
    first: int | None
    deputies: list[int]  # from outside the eleven, who know the position or the next one; the best first
    cover: Cover


def depth_chart(squad: Candidates, lineup: Lineup, threshold: float) -> list[Depth]:
    reserves = squad.only(~squad.ids.isin(lineup.picks.values()))

    def depth(place: str) -> Depth:
        column = column_of(place)
        first = lineup.picks.get(place)
        able = reserves.only(reserves.fit[:, column] <= PositionFit.NEIGHBOURING)
        deputies = able.ids[np.argsort(-able.worth[:, column], kind="stable")[:2]].tolist()
        if first is None or not deputies:
            return Depth(place, first, deputies, Cover.EMPTY if first is None else Cover.NONE)
        best, next_best = (squad.at(player, place)[0] for player in (first, deputies[0]))
        cover = (
            Cover.WEAK if best < threshold else Cover.THIN if next_best < best - THIN_COVER else Cover.SOUND
        )
        return Depth(place, first, deputies, cover)

    return [depth(place) for place in FORMATIONS[lineup.formation]]


def gains(squad: Candidates, lineup: Lineup, pool: Candidates) -> pd.DataFrame:
    """What each of the pool `adds` to the eleven's total at the best `place`, and whom each `replaces`.

    adds = max over places of (the worth there + the best total of the other ten places) − the present
    total. That is exact, and takes eleven assignments however large the pool. It is negative for a
    player who would not get into the team.
    """
    places = FORMATIONS[lineup.formation]
    others = [fill_places(squad, [other for other in places if other != place]) for place in places]
    dropped = [min(set(lineup.picks.values()) - set(picks.values()), default=np.nan) for picks, _ in others]
    columns = [column_of(place) for place in places]
    adds = pool.worth[:, columns] + [total - lineup.total for _, total in others]
    adds[np.isnan(pool.rating[:, columns]) | (pool.fit[:, columns] == PositionFit.WRONG_END)] = -np.inf
    best = adds.argmax(axis=1)
    found = {"adds": adds.max(axis=1), "place": np.array(places)[best], "replaces": np.array(dropped)[best]}
    frame = pd.DataFrame(found, pool.ids)
    return frame[np.isfinite(frame.adds)].reindex(pool.ids)


def going_wage(ratings: pd.Series, wages: pd.Series) -> pd.Series:
    """log wage = a + b × rating by least squares, with b ≥ 0: a better player is never worth less."""
    logs = np.log(wages)
    ahead = ratings - ratings.mean()
    slope = max(0, ahead @ logs / (ahead @ ahead)) if ahead.abs().max() > 0.05 else 0
    return np.exp(logs.mean() + slope * ahead)
