"""A squad's depth, ages, wages and progress."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, PositionFit, column_of
from manager_desk.engine.squad.ratings import RATING

THIN_COVER = 7.5  # half a class below the first choice
PRIME = (24, 29)  # ages, by judgement
UNEVEN_PAY = 1.05  # between the best and the worst value, below which nobody is singled out
NOTICEABLE_CHANGE = 1  # rating points

RATING_HISTORY = Table(
    "rating history",
    (Column("player_id", Kind.INTEGER), Column("name"), Column("marked_on", Kind.DATE), RATING),
)
PROGRESS = Table(
    "progress",
    (Column("name"), RATING, Column("change", Kind.NUMBER, decimals=1), Column("since", Kind.DATE)),
)


class Cover(Enum):
    """How well a place is filled, the worst first."""

    EMPTY = auto()
    NONE = auto()  # there is no deputy
    WEAK = auto()  # the first choice is below the threshold
    THIN = auto()  # the deputy is far behind
    SOUND = auto()


@dataclass(frozen=True)
class Depth:
    place: str
    first: int | None
    deputies: list[int]  # from outside the eleven, who know the position or the next one; the best first
    cover: Cover


def depth_chart(squad: Candidates, lineup: Lineup, threshold: float | None) -> list[Depth]:
    """Without a `threshold` the ratings are only an order, so nobody is called weak or far behind."""
    reserves = squad.only(~squad.ids.isin(lineup.picks.values()))

    def depth(place: str) -> Depth:
        column = column_of(place)
        first = lineup.picks.get(place)
        able = reserves.only(reserves.fit[:, column] <= PositionFit.NEIGHBOURING)
        deputies = able.ids[np.argsort(-able.value[:, column], kind="stable")[:2]].tolist()
        if first is None or not deputies:
            return Depth(place, first, deputies, Cover.EMPTY if first is None else Cover.NONE)
        if threshold is None:
            return Depth(place, first, deputies, Cover.SOUND)
        best, next_best = (squad.at(player, place)[0] for player in (first, deputies[0]))
        cover = (
            Cover.WEAK if best < threshold else Cover.THIN if next_best < best - THIN_COVER else Cover.SOUND
        )
        return Depth(place, first, deputies, cover)

    return [depth(place) for place in FORMATIONS[lineup.formation]]


def going_wage(ratings: pd.Series, wages: pd.Series) -> pd.Series:
    """log wage = a + b × rating by least squares, with b ≥ 0: a better player is never worth less."""
    logs = np.log(wages)
    ahead = ratings - ratings.mean()
    slope = max(0, ahead @ logs / (ahead @ ahead)) if ahead.abs().max() > 0.05 else 0
    return np.exp(logs.mean() + slope * ahead)


def best_and_worst_value(wages: pd.Series, going: pd.Series) -> tuple[int, int] | None:
    """Who is paid least and most for the `going_wage`, unless all are paid about that."""
    ratio = wages / going
    if ratio.max() < UNEVEN_PAY * ratio.min():
        return None
    ids = ratio.index.tolist()
    return ids[ratio.argmin()], ids[ratio.argmax()]


class AgeBand(NamedTuple):
    players: int
    starters: int


class AgeProfile(NamedTuple):
    young: AgeBand
    prime: AgeBand
    old: AgeBand
    mean: float
    starters_mean: float


def age_profile(ages: pd.Series, starts: pd.Series) -> AgeProfile:
    bands = ages < PRIME[0], ages.between(*PRIME), ages > PRIME[1]
    young, prime, old = (AgeBand(int(band.sum()), int((band & starts).sum())) for band in bands)
    return AgeProfile(young, prime, old, ages.mean(), ages[starts].mean())


class ProgressSummary(NamedTuple):
    players: int  # who have been marked more than once
    improved: int
    declined: int
    mean_change: float


def progress_by_player(history: pd.DataFrame) -> pd.DataFrame:
    """As PROGRESS, the most improved first, from RATING_HISTORY in order of date."""
    by_player = history.groupby("player_id")
    first = by_player.first()
    last = by_player.last()
    rows = last.assign(change=(last.rating - first.rating).where(by_player.size() > 1), since=first.marked_on)
    return rows[PROGRESS.names].sort_values("change", ascending=False, kind="stable")


def summarise_progress(progress: pd.DataFrame) -> ProgressSummary:
    changes = progress.change.dropna()
    improved = int((changes >= NOTICEABLE_CHANGE).sum())
    declined = int((changes <= -NOTICEABLE_CHANGE).sum())
    return ProgressSummary(len(changes), improved, declined, changes.mean())
