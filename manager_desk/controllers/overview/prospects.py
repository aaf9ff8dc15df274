"""The simulated seasons carried through the table, the crowds, the books and the mood.

Crowd and money start from the figures on their own tabs, so that every tab agrees. A supposition moves each
figure, and each end of its range, by as much as it moves them in the simulated seasons, which share their
luck with the ones that suppose nothing.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.controllers import attendance, finance, mood
from manager_desk.controllers.answers import Figure
from manager_desk.controllers.finance.cash_flow import MoneyDraws, expected_balances
from manager_desk.engine.league.season import Season
from manager_desk.engine.league.simulation import SEASONS, supposing
from manager_desk.engine.league.standings import Results
from manager_desk.errors import NeedsData
from manager_desk.queries.league.chances import SEED, listed_only, simulated_seasons
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club, remembered

Supposition = tuple[tuple[int, int], ...]
"""Fixtures by id, each with 1 for a win, 0 for a draw or −1 for a defeat."""

QUANTILES = (0.5, 0.1, 0.9)


class Range(NamedTuple):
    middle: float
    low: float
    high: float

    def moved(self, before: np.ndarray, after: np.ndarray, middle: float | None = None) -> "Range":
        """As far as those draws have moved. Give `middle` where it does not follow their mean."""
        middle = self.middle + after.mean() - before.mean() if middle is None else middle
        low, high = np.quantile(after, QUANTILES[1:]) - np.quantile(before, QUANTILES[1:])
        return Range(middle, min(self.low + low, middle), max(self.high + high, middle))


@dataclass(frozen=True)
class Finish:
    """`clubs` has `points` and `position`, each with its `_low` and `_high`, and the `mean` points."""

    clubs: pd.DataFrame
    chances: pd.DataFrame  # clubs × positions from 1
    path: pd.DataFrame  # the club's own points as a Range, by matches played


def this_season(club: Club) -> Season:
    return league_season(club, current_season(club) or "")


@remembered
def finish(club: Club, supposed: Supposition) -> Finish:
    season, results = this_season(club), _results(club, supposed)
    points, positions = season.finish(results)
    clubs = pd.DataFrame({"mean": points.mean(axis=1)}, season.table.index)
    for name, values in (("points", points), ("position", positions)):
        clubs[[name, f"{name}_low", f"{name}_high"]] = _ranges(values)
    counts = [np.bincount(each - 1, minlength=len(clubs)) for each in positions]
    chances = pd.DataFrame(np.array(counts) / SEASONS, clubs.index, range(1, len(clubs) + 1))
    earned = season.rules.points(results.margins(club.name).T).cumsum(axis=0, dtype="int32")
    path = _ranges(np.pad(earned, ((1, 0), (0, 0)))) + season.own.points
    return Finish(
        clubs, chances, pd.DataFrame(path, int(season.own.played) + np.arange(len(path)), Range._fields)
    )


def total_crowd(club: Club, supposed: Supposition) -> Range:
    total = Range(*attendance.season_crowd(club))
    if not supposed:
        return total
    in_season = (attendance.coming_crowds(club).season == current_season(club)).to_numpy()
    before, after = (_crowds(club, each)[:, in_season].sum(axis=1) for each in ((), supposed))
    return total.moved(before, after)


def year_end_result(club: Club, supposed: Supposition) -> Range:
    year = finance.year_end(club)
    result = Range(year.result, year.low, year.high)
    return result.moved(_money(club, ()).result, _money(club, supposed).result) if supposed else result


def lowest_cash(club: Club, supposed: Supposition) -> Range:
    if (band := finance.cash(club).lowest) is None:
        raise NeedsData("Enter the bank balance, to see whether the cash lasts.")
    lowest = Range(*map(float, band))
    if not supposed:
        return lowest
    before, after = _money(club, ()).balances, _money(club, supposed).balances
    path = expected_balances(club) + (after - before).mean(axis=0)
    return lowest.moved(before.min(axis=1), after.min(axis=1), path.min().round(2))


@remembered
def mood_after(club: Club, supposed: Supposition, match_id: int) -> Figure:
    """After that listed fixture."""
    own = listed_only(_results(club, supposed).of(club.name))
    count = own.fixtures.index.get_loc(match_id) + 1
    chances = mood.mood_draws(club, own.fixtures.index[:count], own.margins(club.name)[:, :count])
    label = "Fan mood" if mood.mood_now(club).from_votes else "Estimated mood"
    return mood.mood_figure(club, label, chances[-1])


def _results(club: Club, supposed: Supposition) -> Results:
    seasons = simulated_seasons(club)
    return supposing(seasons, club.name, dict(supposed)) if supposed else seasons


def _ranges(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, QUANTILES, axis=1, method="nearest").T


@remembered
def _crowds(club: Club, supposed: Supposition) -> np.ndarray:
    try:
        return attendance.crowd_draws(club, SEASONS, SEED, listed_only(_results(club, supposed)))
    except NeedsData:
        return np.zeros((SEASONS, 0))


@remembered
def _money(club: Club, supposed: Supposition) -> MoneyDraws:
    return finance.money_draws(club, _crowds(club, supposed), SEED)
