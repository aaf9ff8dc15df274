"""The home matches as the books see them: those that must be assumed, and what was booked for the rest."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.tables import MATCHES

SEASON = pd.Timedelta(weeks=52)
LIST_REACH = pd.Timedelta(
    weeks=3
)  # a fixture list is taken to be complete this far round each of its matches
LONE_REACH = pd.Timedelta(weeks=1)  # and this far round a match that has no other within eight weeks
LONE_AFTER = pd.Timedelta(weeks=8)
CLOSE_SEASON = pd.Timedelta(weeks=10)
NET_OF_TAX = (0.76, 0.96)  # takings come to such a share in the books at any usual rate of VAT
FEWEST_PERIODS = 3
HOME_MATCHES = Table(
    "home matches",
    (
        *MATCHES.only("date", "revenue", "expenses").columns,
        Column("crowd", Kind.NUMBER, help="Known, or else expected"),
        Column("price_level", Kind.NUMBER, help="That day's ticket prices against today's"),
        Column("cup", Kind.FLAG),
        Column("friendly", Kind.FLAG),
        Column("free", Kind.FLAG, help="Nobody pays at the gate"),
        Column("coming", Kind.FLAG, help="Listed, and still to be played"),
        Column("assumed", Kind.FLAG, help="Not listed"),
        Column("repeated", Kind.FLAG, help="Assumed only because there was one a year before"),
    ),
)
_ENTERED = {"gate": "revenue", "match cost": "expenses"}


def with_repeated_matches(home: pd.DataFrame, until: pd.Timestamp) -> pd.DataFrame:
    """The home matches, and last year's league matches again wherever the fixture list has a hole or ends."""
    league = home[~home.cup & ~home.friendly]
    if league.empty:
        return home
    days = np.sort(league.date.to_numpy())
    gaps = np.diff(days, prepend=days[0] - SEASON, append=days[-1] + SEASON)
    reach = np.where(np.minimum(gaps[:-1], gaps[1:]) > LONE_AFTER, LONE_REACH, LIST_REACH)
    played = league.date[~league.coming & ~league.assumed]
    latest = played.max() if len(played) else league.date.min()
    repeats = [days[:0]]
    for season in np.split(days, np.flatnonzero(np.diff(days) > CLOSE_SEASON) + 1):
        while len(season):
            later = days[days > season[-1]]
            season = season + SEASON
            listed = ((later >= season[0] - LONE_AFTER) & (later <= season[-1] + LONE_AFTER)).sum()
            is_unlisted = (np.abs(season[:, None] - days) > reach).all(axis=1)
            lacking = len(season) - listed  # a season as long as the last is whole, however early it ends
            is_wanted = is_unlisted & (is_unlisted[::-1].cumsum()[::-1] <= lacking)
            season = season[is_wanted & (season > latest) & (season <= until)]
            repeats.append(season)
    crowd = league.crowd[~league.free & (league.date > latest - SEASON)].mean()
    later = pd.DataFrame({"date": np.concatenate(repeats), "crowd": crowd, "assumed": True, "repeated": True})
    return pd.concat([home, HOME_MATCHES.conform(later.fillna({"crowd": 0}))], ignore_index=True)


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
    return round(1 - shares.median(), 4) if NET_OF_TAX[0] <= shares.median() <= NET_OF_TAX[1] else 0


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
