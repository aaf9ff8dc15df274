"""The best eleven and its bench, as an assignment of players to places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import (
    FORMATIONS,
    KEEPER,
    LINES,
    NEIGHBOURS,
    PLACES,
    POSITION_NAMES,
    ROLE_OF,
    positions_in,
)
from manager_desk.engine.squad.ratings import Ratings

POSITIONS = list(POSITION_NAMES)
# Rating points that count against a pick, by PositionFit. They are judgements, since no data measure them.
# Thirty is two whole classes: marks out of ten differ by that much by chance alone.
STRICT_PENALTIES = np.array([0, 3, 30, 30])
LOOSE_PENALTIES = np.array([0, 2, 6, 6])
FILLING_A_PLACE = 1000  # outweighs any rating, so that no place is left empty to improve the others
TIE_BREAK = 1e-6  # too slight to outweigh any difference in rating


class PositionFit(IntEnum):
    NATURAL = 0
    NEIGHBOURING = 1
    UNFAMILIAR = 2
    WRONG_END = 3  # a keeper out of goal or anyone else in it, which only a pin brings about


@dataclass(frozen=True, eq=False)
class Candidates:
    """Arrays are players × POSITIONS."""

    ids: pd.Index
    rating: np.ndarray  # NaN if not rated
    fit: np.ndarray
    penalties: np.ndarray  # by PositionFit
    side: np.ndarray  # by player: to the right or, if negative, to the left

    @cached_property
    def value(self) -> np.ndarray:
        """The rating less the penalty. A player who is not rated ranks just below the weakest who is."""
        weakest = self.rating.min(
            where=(self.fit == PositionFit.NATURAL) & ~np.isnan(self.rating), initial=100
        )
        return np.where(np.isnan(self.rating), weakest - 1, self.rating) - self.penalties[self.fit]

    def only(self, wanted: np.ndarray) -> "Candidates":
        return Candidates(
            self.ids[wanted], self.rating[wanted], self.fit[wanted], self.penalties, self.side[wanted]
        )

    def among(self, ids: pd.Index) -> "Candidates":
        return self.only(self.ids.isin(ids))

    def joined(self, *others: "Candidates") -> "Candidates":
        groups = (self, *others)
        return Candidates(
            pd.Index(np.concatenate([group.ids for group in groups])),
            np.concatenate([group.rating for group in groups]),
            np.concatenate([group.fit for group in groups]),
            self.penalties,
            np.concatenate([group.side for group in groups]),
        )

    def at(self, player: int, place: str) -> tuple[float, PositionFit]:
        cell = self.ids.tolist().index(player), column_of(place)
        return float(self.rating[cell]), PositionFit(self.fit[cell])


@dataclass(frozen=True)
class Lineup:
    formation: str
    picks: dict[str, int]  # by place; an empty place is left out
    total: float

    @property
    def empty(self) -> list[str]:
        return [place for place in FORMATIONS[self.formation] if place not in self.picks]


def column_of(place: str) -> int:
    return POSITIONS.index(PLACES[place].position)


def candidates(players: pd.DataFrame, ratings: Ratings, keep_positions: bool = True) -> Candidates:
    """A player with no position is at home in the best role."""
    codes, lists = pd.factorize(players.positions.fillna(ratings.own.role).fillna(""))
    fit = np.array([_fits(listed) for listed in lists], int).reshape(-1, len(POSITIONS))[codes]
    by_position = ratings.by_role.to_numpy()[:, [ROLE_OF[position] for position in POSITIONS]]
    # Ids settle what is left, so that two centre backs keep their sides from one edit to the next.
    seniority = players.index.argsort().argsort() / max(len(players), 1)
    side = np.array([_side(listed) for listed in lists])[codes] + seniority / 100
    return Candidates(
        players.index, by_position, fit, STRICT_PENALTIES if keep_positions else LOOSE_PENALTIES, side
    )


def unnamed_players(positions: Sequence[str], ratings: Sequence[float], penalties: np.ndarray) -> Candidates:
    """With negative ids, and one rating everywhere. One with no positions is at home anywhere outfield."""
    fit = np.array([_fits(listed or ",".join(LINES)) for listed in positions], int).reshape(
        -1, len(POSITIONS)
    )
    rating = np.repeat(np.array(ratings, float)[:, None], len(POSITIONS), axis=1)
    return Candidates(pd.Index(-1 - np.arange(len(fit))), rating, fit, penalties, np.zeros(len(fit)))


def fill_places(
    squad: Candidates, places: Sequence[str], pins: Mapping[str, int] | None = None
) -> tuple[dict[str, int], float]:
    """Who plays where, and their total value, which no other choice around the pins exceeds."""
    from scipy.optimize import linear_sum_assignment  # slow to load, and the first screen does without

    columns = [column_of(place) for place in places]
    value = squad.value[:, columns]
    fit = squad.fit[:, columns]
    allowed = fit != PositionFit.WRONG_END
    for place, player in (pins or {}).items():
        row = squad.ids.get_loc(player)
        column = places.index(place)
        allowed[row] = False
        allowed[:, column] = False
        allowed[row, column] = True
    sides = np.outer(squad.side, [PLACES[place].across - 0.5 for place in places])
    # Where the total is the same either way, the reserve is the makeshift and the regular stays at home.
    makeshifts = fit * (value + squad.penalties[fit]) / 10
    worth = value + TIE_BREAK * (sides - makeshifts) + FILLING_A_PLACE
    pairs = linear_sum_assignment(np.where(allowed, worth, 0).T, maximize=True)
    taken = [(column, row) for column, row in zip(*pairs, strict=True) if allowed[row, column]]
    picks = {places[column]: int(squad.ids[row]) for column, row in taken}
    return picks, float(sum(value[row, column] for column, row in taken))


def pick_lineup(squad: Candidates, formation: str, pins: Mapping[str, int] | None = None) -> Lineup:
    return Lineup(formation, *fill_places(squad, FORMATIONS[formation], pins))


def rank_formations(squad: Candidates) -> list[Lineup]:
    """The best eleven in every formation, the strongest first."""
    lineups = [pick_lineup(squad, formation) for formation in FORMATIONS]
    return sorted(lineups, key=lambda lineup: -round(lineup.total, 6))


def best_lineup(squad: Candidates, formation: str | None = None) -> Lineup:
    """In that formation, or else in whichever suits the squad."""
    return pick_lineup(squad, formation) if formation in FORMATIONS else rank_formations(squad)[0]


def pick_bench(squad: Candidates, lineup: Lineup, size: int, pinned: Sequence[int] = ()) -> list[int]:
    """Those pinned there; a keeper; cover for each line; then the best of the other outfield players."""
    outfield = [position for position in POSITIONS if position != KEEPER]
    free = ~squad.ids.isin([*lineup.picks.values(), *pinned])
    bench = list(pinned)
    has_keeper = (squad.fit[squad.ids.isin(pinned), POSITIONS.index(KEEPER)] == PositionFit.NATURAL).any()
    wanted = [(line, PositionFit.NATURAL) for line in ([KEEPER], *LINES.values())]
    wanted += [(outfield, PositionFit.UNFAMILIAR)] * size
    for positions, worst_fit in wanted[1:] if has_keeper else wanted:
        columns = [POSITIONS.index(position) for position in positions]
        suits = squad.fit[:, columns] <= worst_fit
        value = np.where(suits & free[:, None], squad.value[:, columns], -np.inf).max(axis=1)
        if len(bench) < size and np.isfinite(value).any():
            free[value.argmax()] = False
            bench.append(int(squad.ids[value.argmax()]))
    return bench


def _side(listed: str) -> float:
    """Half a pitch's width at most, towards the first listed place that has a side."""
    sides = (PLACES[name].across - 0.5 for name in listed.split(",") if name in PLACES)
    return next(filter(None, sides), 0.0)


@lru_cache(4096)
def _fits(listed: str) -> list[PositionFit]:
    own = set(positions_in(listed))

    def fit(position: str) -> PositionFit:
        if position in own:
            return PositionFit.NATURAL
        if position == KEEPER or own == {KEEPER}:
            return PositionFit.WRONG_END
        return PositionFit.NEIGHBOURING if own & NEIGHBOURS[position] else PositionFit.UNFAMILIAR

    return [fit(position) for position in POSITIONS]
