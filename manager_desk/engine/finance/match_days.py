"""The home matches as the books see them: those that must be assumed, and what was booked for the rest."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.league.calendar import SEASON_SPAN
from manager_desk.engine.tables import MATCHES

SEASON = pd.Timedelta(weeks=52)
USUAL_GAP = pd.Timedelta(weeks=2)  # between home matches
OPENING_DAY = (8, 8)  # the month and day on which an autumn-to-spring season usually opens
CLOSING_MONTH = 6
LATEST_START = pd.Timedelta(weeks=8)  # after the opening: a record that begins later lacks some matches
NEARLY_FULL = 0.8  # of last season's home matches: a league may shrink, but not by more
NET_OF_TAX = (0.76, 0.96)  # takings come to such a share in the books at any usual rate of VAT
FEWEST_PERIODS = 3
HOME_MATCHES = Table(
    "home matches",
    (
        *MATCHES.only("date", "season", "revenue", "expenses").columns,
        Column("crowd", Kind.NUMBER, help="Known, or else expected"),
        Column("from_plans", Kind.NUMBER, help="Whom adopted plans add to that crowd"),
        Column("settled", Kind.FLAG, help="No plan moves it: the user has given it, or the doors are closed"),
        Column("price_level", Kind.NUMBER, help="That day's ticket prices against today's"),
        Column("gate_share", Kind.SHARE, help="Paid away under its cup's own terms, if it has any"),
        Column("cup", Kind.FLAG),
        Column("play_off", Kind.FLAG),
        Column("chance", Kind.SHARE, help="That it is played at all; blank for certain"),
        Column("friendly", Kind.FLAG),
        Column("free", Kind.FLAG, help="Nobody pays at the gate"),
        Column("coming", Kind.FLAG, help="Listed, and still to be played"),
        Column("assumed", Kind.FLAG, help="Not listed"),
        Column("repeated", Kind.FLAG, help="Assumed only because there was one a year before"),
    ),
)
_ENTERED = {"gate": "revenue", "match cost": "expenses"}


def with_planned_crowds(home: pd.DataFrame) -> pd.DataFrame:
    """With `from_plans` counted in each crowd."""
    return home.assign(crowd=home.crowd + home.from_plans)


def with_repeated_matches(
    home: pd.DataFrame, until: pd.Timestamp, crowd: float | None = None
) -> pd.DataFrame:
    """The home matches, and each season's league matches again a year on, as far as the next one lacks them.

    A season that is listed nearly in full lacks none, however its dates have moved. The repeats draw
    that `crowd`, or else the mean of the last year's and the listed ones.
    """
    league = home[~home.cup & ~home.play_off & ~home.friendly].sort_values("date")
    if league.empty:
        return home
    played = league.date[~league.coming & ~league.assumed]
    latest = played.max() if len(played) else league.date.min()
    seasons = [dates.to_numpy() for _, dates in league.groupby("season", sort=False, dropna=False).date]
    if len(seasons) == 1:
        seasons = [_whole_season(seasons[0])]
    repeats = [seasons[0][:0]]
    for number, season in enumerate(seasons):
        again = _not_listed(season + SEASON, seasons[number + 1 :])
        repeats += [again[again > latest] + years * SEASON for years in range((until - latest) // SEASON + 1)]
    if crowd is None:
        crowd = league.crowd[~league.free & (league.date > latest - SEASON)].mean()
    dates = np.concatenate(repeats)
    later = pd.DataFrame({"date": dates[dates <= until], "crowd": crowd, "assumed": True, "repeated": True})
    return pd.concat([home, HOME_MATCHES.conform(later.fillna({"crowd": 0}))], ignore_index=True)


def _whole_season(days: np.ndarray) -> np.ndarray:
    """With the start that it lacks, if the record of an autumn-to-spring season was begun part-way."""
    first = pd.Timestamp(days[0])
    last = pd.Timestamp(days[-1])
    opening = pd.Timestamp(last.year - 1, *OPENING_DAY)
    if last.month > CLOSING_MONTH or first < opening + LATEST_START:
        return days
    missed = (first - max(opening, last - SEASON_SPAN)) // USUAL_GAP
    return np.concatenate([np.array(first - USUAL_GAP * np.arange(missed, 0, -1), days.dtype), days])


def _not_listed(again: np.ndarray, later_seasons: list[np.ndarray]) -> np.ndarray:
    """A season's days a year on, without those that stand for the matches of the season then under way."""
    middle = again[len(again) // 2]
    for listed in later_seasons:
        if listed[0] <= middle <= max(listed[-1], listed[0] + np.ptp(again)):
            if len(listed) >= NEARLY_FULL * len(again):
                return again[:0]
            nearest_first = np.abs(again[:, None] - listed).min(axis=1).argsort(kind="stable")
            return np.sort(again[nearest_first[len(listed) :]])
    return again


def booked_for_matches(books: Books, home: pd.DataFrame, kind: str) -> tuple[float, np.ndarray]:
    """What matches added to that kind of line in the books' last year, and the crowds that it came from.

    A bar's trade in a month without a match is not theirs, and a crowd that got in free paid no gate.
    """
    home = home[~home.assumed & ~(home.free & (kind == "gate"))]
    if home.empty:
        return 0, np.empty(0)
    booked = books.values[books.lines.kind == kind, : books.closed].sum(axis=0)
    places = books.period_of(home.date).to_numpy()
    periods = np.arange(max(0, books.closed - books.season, places.min() + (books.step > 1)), books.closed)
    periods = periods[~np.isnan(booked[periods]) & ~books.stand_in[periods] | books.stand_in.all()]
    has_match = np.isin(periods, places)
    idle = booked[periods[~has_match]]
    base = np.median(idle) if len(idle) and kind not in _ENTERED else 0
    added = np.nansum(booked[periods[has_match]] - base)
    return max(0, float(added)), home.crowd.to_numpy()[np.isin(places, periods)]


def tax_in_takings(books: Books, home: pd.DataFrame) -> float:
    """The share of the matches' takings that is VAT, if the books show them steadily less by such a share."""
    compared = entries_against_books(books, home, MatchEconomics())
    compared = compared[(compared.revenue > 0) & compared.booked_revenue.notna()].tail(books.season)
    shares = compared.booked_revenue / compared.revenue
    if len(shares) < min(FEWEST_PERIODS, books.season) or (shares - shares.median()).abs().median() > 0.01:
        return 0
    rate = round(1 / shares.median() - 1, 3) if shares.median() else 0  # on top of the net price
    return rate / (1 + rate) if NET_OF_TAX[0] <= shares.median() <= NET_OF_TAX[1] else 0


def entries_against_books(books: Books, home: pd.DataFrame, economics: MatchEconomics) -> pd.DataFrame:
    """By period: its matches' takings net of tax and their costs, and what the books say once they are in."""
    places = books.period_of(home.date).to_numpy()
    columns = {}
    for kind, name in _ENTERED.items():
        entered = home[name] * (1 - economics.tax if kind == "gate" else 1)
        columns[name] = entered.groupby(places).sum(min_count=1)
        rows = books.lines.kind == kind
        booked = books.values[rows, : books.closed].sum(axis=0) if rows.any() else []
        columns[f"booked_{name}"] = pd.Series(booked, dtype=float).reindex(columns[name].index)
        columns[f"{name}_difference"] = columns[f"booked_{name}"] - columns[name]
    return pd.DataFrame(columns).dropna(subset=list(_ENTERED.values()), how="all").round(2)
