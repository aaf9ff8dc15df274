"""Match-day lines follow the home matches: each is a rate × its period's takings, spectators or costs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.lines import MATCH_DAY_KINDS
from manager_desk.engine.finance.projection import Projection, rounded
from manager_desk.engine.finance.ranges import Z_80
from manager_desk.engine.finance.series import by_year, known_mean

SEASON = pd.Timedelta(weeks=52)
ASSUMED_DOUBT = 0.2  # of a month's money from matches that are not listed: neither dates nor crowds are known
LEAST_DOUBT = 0.03  # of a month's money once its crowds are known, however well the books have agreed
YEARS_AVERAGED = 3  # for the share of a season's money that falls in each month
_ENTERED = {"gate": "revenue", "match cost": "expenses"}


class _Schedule(NamedTuple):
    """Where the home matches fall among the periods of the books."""

    place: np.ndarray  # each match's period
    assumed: np.ndarray  # whether each is not in the fixture list
    within: np.ndarray  # matches × periods: 1 where it falls
    played: np.ndarray  # the periods of the books' last year that had a match
    idle: np.ndarray  # and those that had none
    followed: np.ndarray  # the open periods whose matches are known well enough to follow
    undated: np.ndarray  # those of them whose matches only repeat an earlier season's


class _Driver(NamedTuple):
    """By match, the figure that a kind of line is proportional to."""

    modelled: np.ndarray
    entered: np.ndarray  # blank until the manager enters it
    slope: np.ndarray  # what one more spectator adds
    in_money: bool  # or else it counts people or matches


def with_later_seasons(home: pd.DataFrame, until: pd.Timestamp) -> pd.DataFrame:
    """The home matches, and their last year repeated up to that day at its mean crowd."""
    last_year = home[(home.date > home.date.max() - SEASON + pd.Timedelta(weeks=3)) & ~home.cup]
    years = range(1, (until - home.date.max()) // SEASON + 2)
    if last_year.empty or not years:
        return home
    later = pd.DataFrame({"date": [day + year * SEASON for year in years for day in last_year.date]})
    flags = {"assumed": True, "repeated": True, "coming": False, "cup": False}
    return pd.concat([home, later.assign(crowd=last_year.crowd.mean(), **flags)], ignore_index=True)


def follow_matches(
    projection: Projection, history: np.ndarray, home: pd.DataFrame, economics: MatchEconomics
) -> Projection:
    """`home` has date, crowd (known or expected), revenue, expenses and price_level, and four flags.

    They are cup, coming, assumed (not listed) and repeated (assumed, and of a later season).
    Rates come from the last year of the books, and what was booked then in periods without a match recurs.
    Where a period is not yet in the books, the takings and costs entered for its matches stand in.
    """
    books, periods = projection.books, projection.periods
    schedule = _schedule(books, periods, home)
    unlisted_doubt = max(ASSUMED_DOUBT, _crowd_doubt(projection.crowds))
    amounts, spread = projection.amounts.copy(), projection.spread.copy()
    below, above = projection.below.copy(), projection.above.copy()
    per_spectator = np.zeros((len(amounts), len(home)))
    for kind in MATCH_DAY_KINDS:
        rows = np.flatnonzero(projection.weights(kind))
        if lines := _follow(books, history[rows], schedule, _driver(kind, home, economics), unlisted_doubt):
            cells = np.ix_(rows, schedule.followed)
            amounts[cells], spread[cells], per_spectator[rows] = lines
            below[cells] = above[cells] = Z_80 * spread[cells]
    coming = home.coming.to_numpy()
    matches = per_spectator[:, coming], projection.crowds, schedule.place[coming].clip(0, periods[-1])
    return Projection(books, amounts, below, above, spread, *matches)


def _follow(
    books: Books, booked: np.ndarray, schedule: _Schedule, driver: _Driver, unlisted_doubt: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    """Of one kind's lines: amounts and deviations in the followed periods, and what a spectator adds."""
    within, played, followed = schedule.within, schedule.played, schedule.followed
    awaited = np.isnan(driver.entered)
    by_period = np.where(awaited, driver.modelled, driver.entered) @ within
    rates, doubt = _rates(booked[:, played], by_period[played], driver.in_money)
    if not rates.any():
        return None
    same_month = (np.arange(within.shape[1]) - books.closed) % books.season + books.closed - books.season
    between_matches = np.nan_to_num(booked[:, same_month.clip(0)]) * np.isin(same_month, schedule.idle)
    to_come, wider = driver.modelled * awaited, np.hypot(doubt, unlisted_doubt)
    expected = rates * (to_come @ within) + between_matches
    doubts = rates * (to_come * np.where(schedule.assumed, wider, doubt) @ within)
    doubts = np.hypot(doubts, wider * between_matches)
    expected, doubts = (_as_usual(each, booked, schedule.undated, books) for each in (expected, doubts))
    standing_in = (rates / rates.sum() * (np.nan_to_num(driver.entered) @ within)).round(2)
    per_spectator = rates * driver.slope * awaited * np.isin(schedule.place, followed)
    return (standing_in + rounded(expected))[:, followed], doubts[:, followed], per_spectator


def _crowd_doubt(draws: np.ndarray) -> float:
    """A typical coming crowd's standard deviation, as a share of its mean."""
    return float(np.median(draws.std(axis=0) / draws.mean(axis=0).clip(1))) if draws.size else 0


def _as_usual(amounts: np.ndarray, booked: np.ndarray, undated: np.ndarray, books: Books) -> np.ndarray:
    """Each year of the undated periods shared out among its months as the books' last years were.

    Last season's dates only count the matches: one that was rearranged will not be so again.
    """
    if books.closed < books.season:
        return amounts
    booked = np.where(np.arange(books.closed) >= books.closed - YEARS_AVERAGED * books.season, booked, np.nan)
    usual, shared = known_mean(by_year(booked, books.season), 1).clip(0), amounts.copy()
    for start in range(0, len(undated), books.season):
        year = undated[start : start + books.season]
        shape = usual[:, year % books.season]
        lines = shape.any(axis=1)
        shares = shape[lines] / shape[lines].sum(axis=1, keepdims=True)
        shared[np.ix_(lines, year)] = shares * amounts[np.ix_(lines, year)].sum(axis=1, keepdims=True)
    return shared


def booked_for_matches(books: Books, home: pd.DataFrame, kind: str) -> tuple[float, np.ndarray]:
    """What that kind of line came to in the books' last year of periods with matches, and their crowds."""
    booked = books.values[books.lines.kind == kind].sum(axis=0)
    schedule = _schedule(books, np.arange(books.closed), home)
    played = schedule.played[~np.isnan(booked[schedule.played])]
    return float(booked[played].sum()), home.crowd.to_numpy()[np.isin(schedule.place, played)]


def _schedule(books: Books, periods: np.ndarray, home: pd.DataFrame) -> _Schedule:
    """The list of matches says nothing of the time before its first, nor of those months in later years."""
    place, assumed = books.period_of(home.date).to_numpy(), home.assumed.to_numpy()
    first = place.min() + (books.step > 1)  # it may begin part of the way through a quarter or a year
    covered = periods[(periods >= first) & (periods <= place.max())]
    last_year = covered[(covered < books.closed) & (covered >= books.closed - books.season)]
    played = np.isin(last_year, place)
    foreseen = (covered <= place[~assumed].max(initial=first)) | (covered - books.season >= place.min())
    followed = covered[(covered >= books.closed) & foreseen]
    undated = followed[followed >= place[home.repeated.to_numpy()].min(initial=len(periods))]
    within = (place[:, None] == periods) * 1.0
    return _Schedule(place, assumed, within, last_year[played], last_year[~played], followed, undated)


def entries_against_books(books: Books, home: pd.DataFrame, economics: MatchEconomics) -> pd.DataFrame:
    """By period: the takings and costs entered for its matches, and what the books say once they are in."""
    place = books.period_of(home.date).to_numpy()
    columns = {}
    for kind, name in _ENTERED.items():
        columns[name] = pd.Series(_entries(kind, home, economics)).groupby(place).sum(min_count=1)
        rows = books.lines.kind == kind
        booked = books.values[rows, : books.closed].sum(axis=0) if rows.any() else []
        columns[f"booked_{name}"] = pd.Series(booked, dtype=float).reindex(columns[name].index)
        columns[f"{name}_difference"] = columns[f"booked_{name}"] - columns[name]
    return pd.DataFrame(columns).dropna(subset=list(_ENTERED.values()), how="all").round(2)


def _entries(kind: str, home: pd.DataFrame, economics: MatchEconomics) -> np.ndarray:
    return home[_ENTERED[kind]].to_numpy() * (1 - economics.tax if kind == "gate" else 1)


def _driver(kind: str, home: pd.DataFrame, economics: MatchEconomics) -> _Driver:
    in_money = {"gate": economics.ticket > 0, "match cost": economics.has_costs}.get(kind, False)
    league = economics if in_money else MatchEconomics(ticket=1, fixed_cost=1)
    league = replace(league, ticket=league.ticket * home.price_level.to_numpy())

    def at(crowd: np.ndarray) -> np.ndarray:
        if kind == "match sales":
            return crowd
        cup, other = (
            (terms.gate if kind == "gate" else terms.cost)(crowd) for terms in (league.in_a_cup_tie(), league)
        )
        return np.where(home.cup, cup, other)

    crowd = home.crowd.to_numpy()
    entered = _entries(kind, home, economics) if in_money else np.full(len(home), np.nan)
    return _Driver(at(crowd), entered, at(crowd + 1) - at(crowd), in_money)


def _rates(booked: np.ndarray, driver: np.ndarray, in_money: bool) -> tuple[np.ndarray, float]:
    """Each line's amount for one unit of the driver, as a column, and how far periods stray from that."""
    known = ~np.isnan(booked).any(axis=0)
    booked, driver = booked[:, known], driver[known]
    if driver.sum() <= 0 or booked.sum() <= 0:
        return np.full((len(booked), 1), in_money / max(1, len(booked))), ASSUMED_DOUBT / 2
    strays = booked.sum(axis=0) / booked.sum() - driver / driver.sum()
    doubt = float(strays.std() * len(driver))
    return booked.sum(axis=1, keepdims=True) / driver.sum(), min(max(doubt, LEAST_DOUBT), 0.5)
