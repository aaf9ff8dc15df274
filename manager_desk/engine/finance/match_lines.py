"""Lines that follow the home matches: amount = base + rate × the period's takings, spectators or matches.

The base is what a line has in a period without a match, such as a bar's weekday trade. A line's name is only
a hint. Whatever it is called, it follows the matches if they explain it clearly better than its past does.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.line_words import plain_words, says
from manager_desk.engine.finance.lines import is_money
from manager_desk.engine.finance.projection import LineModel, Projection, rounded
from manager_desk.engine.finance.series import by_year, known_mean, known_median, last_periods

MEASURES = ("crowd", "matches", "gate", "cost")
SCOPES = ("all", "league", "cup")
LAGS = (0, 2, 4, 14, 30)  # days from a match to its money: card settlements, and suppliers' terms
DRIVERS = Table(
    "drivers",
    (
        Column("measure", Kind.CHOICE, choices=MEASURES),
        Column("scope", Kind.CHOICE, choices=SCOPES),
        Column("lag", Kind.INTEGER),
        Column("rate", Kind.NUMBER),
        Column("base", Kind.MONEY),
        Column("error", Kind.SHARE),  # of a period's match money, once its crowds are known
    ),
)
_KIND_MEASURES = {
    "gate": ("gate",),
    "match sales": ("crowd",),
    "stock": ("crowd",),
    "match cost": ("cost", "crowd", "matches"),
    "ordinary": MEASURES,
}
_SURE_KINDS = ("gate", "match cost")  # these follow the matches on their name alone
CLEAR_GAIN = 0.6  # any other line's error must be under this share of what its own past gives
HANDICAP = 1.25  # a lag, a scope or an unnamed line's following the prices must win by this factor
FEWEST_PERIODS = 5  # with matches, to tell a line by its figures
MOSTLY_BASE = 0.8  # a line with this share of its usual amount in a period without a match is no match line
DEVIATION_PER_ERROR = 1.25  # a normal distribution's standard deviation ÷ its mean absolute error
ERROR_BOUNDS = (0.03, 0.5)
UNTRIED_ERROR = 0.1
LEVEL_DOUBT = 0.03  # lasting, of money from listed matches: prices and spending drift
ASSUMED_DOUBT = (0.2, 0.1)  # passing and lasting, of matches that are not listed
BASE_DOUBT = 0.15
YEARS_AVERAGED = 3  # for the share of a season's money that falls in each month


class HomeMatches(NamedTuple):
    rows: pd.DataFrame  # match_days.HOME_MATCHES
    economics: MatchEconomics
    crowds: np.ndarray  # draws × the coming rows


class _Measure(NamedTuple):
    """By match, the figure that a line is proportional to."""

    amounts: np.ndarray  # as entered, or else as expected
    is_awaited: np.ndarray
    per_spectator: np.ndarray
    is_money: bool  # or else it counts people or matches


def fit_drivers(books: Books, history: np.ndarray, home: HomeMatches) -> pd.DataFrame:
    """DRIVERS, by row, for the lines that follow the matches. Rates come from the last year of the books."""
    if home.rows.empty:
        return DRIVERS.conform(pd.DataFrame())
    periods = np.arange(books.closed)
    candidates = list(product(MEASURES, SCOPES, LAGS if books.step == 1 else LAGS[:1]))
    measures = {name: _measure(name, home) for name in MEASURES}
    within = {lag: _within(books, periods, home.rows, lag) for lag in LAGS}
    scopes = {scope: _in_scope(home.rows, scope) for scope in SCOPES}
    totals = np.array(
        [measures[name].amounts * scopes[scope] @ within[lag] for name, scope, lag in candidates]
    )
    is_covered = _covered(books, periods, home.rows) & (home.rows.assumed.to_numpy() @ within[0] == 0)
    is_covered &= periods >= books.closed - 2 * books.season
    kinds = books.lines.kind.to_numpy()
    is_for_cups = says(books.lines.indicator.map(plain_words), "one_off").to_numpy()
    is_cup_driver = np.array([scope == "cup" for _, scope, _ in candidates])
    handicaps_of = {kind: [_handicap(kind, *each) for each in candidates] for kind in _KIND_MEASURES}
    found = {}
    for row in np.flatnonzero(is_money(books.lines) & np.isin(kinds, list(_KIND_MEASURES))):
        used = np.flatnonzero(is_covered & ~np.isnan(history[row]))[-books.season :]
        rates, bases, errors = _fit(history[row, used], totals[:, used], kinds[row] not in _SURE_KINDS)
        handicaps = np.array(handicaps_of[kinds[row]])
        handicaps[is_for_cups[row] & ~is_cup_driver] = np.inf
        best = int(np.argmin((errors + 1e-9) * handicaps))
        driver = totals[best, used]
        error = errors[best]
        if np.isfinite(error * handicaps[best]) and _is_convincing(
            kinds[row], history[row], used, driver, error, books.season
        ):
            share = DEVIATION_PER_ERROR * error * len(used) / (rates[best] * driver.sum())
            found[row] = (*candidates[best], rates[best], bases[best], np.clip(share, *ERROR_BOUNDS))
    for kind, name in zip(_SURE_KINDS, ("gate", "cost"), strict=True):
        rows = np.flatnonzero(
            (kinds == kind) & is_money(books.lines) & ~is_for_cups & ~np.isnan(history).all(axis=1)
        )
        if measures[name].is_money and not any(row in found for row in rows):  # the books have no match yet
            found |= {row: (name, "all", 0, 1 / len(rows), 0, UNTRIED_ERROR) for row in rows}
    return DRIVERS.conform(pd.DataFrame.from_dict(found, "index", columns=DRIVERS.names))


def explained(books: Books, drivers: pd.DataFrame, home: HomeMatches) -> np.ndarray:
    """Lines × finished periods: what the matches that were played explain, but for a cup's own lines."""
    amounts = np.zeros((len(books.lines), books.closed))
    for row, driver in _by_row(drivers[drivers.scope != "cup"]):
        by_match = _measure(driver["measure"], home).amounts * _in_scope(home.rows, driver["scope"])
        within = _within(books, np.arange(books.closed), home.rows, driver["lag"])
        amounts[row] = driver["rate"] * by_match @ within
    return amounts


def money_by_match(projection: Projection, home: HomeMatches) -> tuple[np.ndarray, np.ndarray]:
    """Lines × home matches: what each match adds to each line, and what one more spectator would."""
    money = np.zeros((2, len(projection.amounts), len(home.rows)))
    for row, driver in _by_row(projection.drivers):
        measure = _measure(driver["measure"], home)
        rate = driver["rate"] * _in_scope(home.rows, driver["scope"])
        money[:, row] = rate * measure.amounts, rate * measure.per_spectator
    return money[0], money[1]


def follow_matches(
    projection: Projection, history: np.ndarray, drivers: pd.DataFrame, home: HomeMatches
) -> Projection:
    """Where a period is not yet in the books, the takings and costs entered for its matches stand in."""
    books = projection.books
    rows = home.rows
    if drivers.empty:
        return projection
    names = ("models", "amounts", "from_matches", "passing", "lasting", "below", "above", "per_spectator")
    new = {name: getattr(projection, name).copy() for name in names}
    assumed = rows.assumed.to_numpy()
    repeated = rows.repeated.to_numpy()
    coming = rows.coming.to_numpy()
    measures = {name: _measure(name, home) for name in set(drivers.measure)}
    followed_by_most = _followed(books, projection.periods, rows)
    followed_by_new = _followed_without_a_year(books, projection.periods, rows)
    has_a_year = (~np.isnan(history)).sum(axis=1) >= books.season
    if not len(followed_by_most) and has_a_year[drivers.index].all():
        return projection
    for row, driver in _by_row(drivers):
        followed = followed_by_most if has_a_year[row] else followed_by_new
        measure = measures[driver["measure"]]
        within = _within(books, projection.periods, rows, driver["lag"])
        rate = driver["rate"] * _in_scope(rows, driver["scope"])
        money = rate * measure.amounts
        base = _base(books, history[row], money @ within, _covered(books, projection.periods, rows), driver)
        ties = money * (rows.cup | rows.play_off).to_numpy() @ within
        league = history[row] - (base + ties)[: books.closed]
        unlisted = money * (assumed & ~repeated) @ within + _as_usual(
            money * repeated @ within, league, books
        )
        listed = money * (measure.is_awaited & ~assumed) @ within
        entered = (money * ~measure.is_awaited @ within).round(2)
        lines = {
            "amounts": entered + rounded((listed + unlisted + base)[None, :])[0],
            "from_matches": listed + unlisted,
            "passing": np.linalg.norm(
                [driver["error"] * (listed + unlisted), ASSUMED_DOUBT[0] * unlisted, BASE_DOUBT * base],
                axis=0,
            ),
            "lasting": LEVEL_DOUBT * listed + ASSUMED_DOUBT[1] * unlisted,
        }
        for name, line in lines.items():
            new[name][row, followed] = line[followed]
        new["below"][row, followed] = new["above"][row, followed] = np.nan
        new["models"][row] = LineModel.MATCHES
        is_followed = within[:, followed].any(axis=1) & measure.is_awaited
        new["per_spectator"][row] = (rate * measure.per_spectator * is_followed)[coming]
    match_periods = books.period_of(rows.date[coming]).to_numpy().clip(0, projection.periods[-1])
    return replace(projection, drivers=drivers, match_periods=match_periods, **new)


def _by_row(drivers: pd.DataFrame) -> Iterator[tuple[int, dict]]:
    return zip(drivers.index.tolist(), drivers.to_dict("records"), strict=True)


def _fit(booked: np.ndarray, totals: np.ndarray, has_base: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each candidate's totals: rate, base and mean absolute error, which is infinite if it cannot fit.

    The base is the median of the periods without a match, and the rate a ratio of sums, so that a year's
    forecasts add up. A period with over twice the median rate holds something else, and is left out.
    """
    if not len(booked):
        return np.zeros(len(totals)), np.zeros(len(totals)), np.full(len(totals), np.inf)
    is_idle = totals == 0
    bases = np.nan_to_num(known_median(np.where(is_idle, booked, np.nan), axis=1)) * has_base
    above = booked - bases[:, None]
    ratios = np.divide(above, totals, where=~is_idle, out=np.full_like(totals, np.nan))
    is_used = ratios <= 2 * known_median(ratios, axis=1)[:, None]
    rates = (above * is_used).sum(axis=1) / (totals * is_used).sum(axis=1).clip(1e-9)
    errors = np.abs(above - rates[:, None] * totals).mean(axis=1)
    return rates, bases, np.where(rates > 0, errors, np.inf)


def _handicap(kind: str, measure: str, scope: str, lag: int) -> float:
    if measure not in _KIND_MEASURES[kind]:
        return np.inf
    is_by_price = kind == "ordinary" and measure in ("gate", "cost")
    is_second_best = kind == "match cost" and measure != "cost"
    return HANDICAP ** sum([scope != "all", lag > 0, is_by_price, is_second_best])


def _is_convincing(
    kind: str, line: np.ndarray, used: np.ndarray, totals: np.ndarray, error: float, season: int
) -> bool:
    """Whether the error beats that of last year's figures, and of one amount in every period with a match."""
    if kind in _SURE_KINDS:
        return True
    booked = line[used]
    busy = booked[totals > 0]
    idle = booked[totals == 0]
    if len(idle) and np.median(idle) > MOSTLY_BASE * np.median(busy):
        return False
    if len(busy) < FEWEST_PERIODS:
        return kind != "ordinary" and len(idle) > 0 and len(busy) > 1
    flat = sum(np.abs(each - np.median(each)).sum() for each in (busy, idle) if len(each)) / len(booked)
    changes = np.abs(booked - np.pad(line, (season, 0), constant_values=np.nan)[used])
    yearly = np.nanmean(changes) if (~np.isnan(changes)).sum() >= FEWEST_PERIODS else np.inf
    return error < (CLEAR_GAIN if kind == "ordinary" else 1) * min(flat, yearly)


def _base(
    books: Books, line: np.ndarray, from_matches: np.ndarray, is_covered: np.ndarray, driver: dict
) -> np.ndarray:
    """By period: the line's base, or what it had at that time last year if there was no match then."""
    was_idle = (is_covered & (from_matches == 0))[: books.closed]
    last_year = last_periods(np.where(was_idle, line, np.nan)[None], books.season)[0]
    usual = np.where(np.isnan(last_year), driver["base"], last_year)
    return usual[(np.arange(len(from_matches)) - books.closed) % books.season]


def _as_usual(amounts: np.ndarray, booked: np.ndarray, books: Books) -> np.ndarray:
    """Each year of repeated matches' money, shared among its months as in the books' last years.

    Last season's dates only count the matches: one that was rearranged will not be so again.
    """
    recent = np.where(np.arange(books.closed) >= books.closed - YEARS_AVERAGED * books.season, booked, np.nan)
    if (~np.isnan(recent)).sum() < books.season or not amounts.any():
        return amounts
    usual = known_mean(by_year(recent[None], books.season)[0], axis=0).clip(0)
    shared = amounts.copy()
    for start in range(np.flatnonzero(amounts)[0], len(amounts), books.season):
        year = np.arange(start, min(start + books.season, len(amounts)))
        if (shape := usual[year % books.season]).any():
            shared[year] = shape / shape.sum() * amounts[year].sum()
    return shared


def _within(books: Books, periods: np.ndarray, rows: pd.DataFrame, lag: float) -> np.ndarray:
    """Matches × periods: 1 where its money falls."""
    months = (rows.date.to_numpy() + np.timedelta64(int(lag), "D")).astype("datetime64[M]").astype(int)
    return ((months[:, None] + 1970 * 12 - books.first) // books.step == periods) * 1.0


def _in_scope(rows: pd.DataFrame, scope: str) -> np.ndarray:
    return np.ones(len(rows), bool) if scope == "all" else rows.cup.to_numpy() == (scope == "cup")


def _covered(books: Books, periods: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    """The periods of which the list of matches can speak. It may begin within a quarter or a year."""
    places = books.period_of(rows.date[~rows.friendly])
    return (periods >= places.min() + (books.step > 1)) & (periods <= places.max())


def _followed(books: Books, periods: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    """The open periods that the league's fixture list reaches, or whose matches a year before are known."""
    places = books.period_of(rows.date)
    listed = places[~(rows.repeated | rows.cup | rows.play_off | rows.friendly)].max()
    is_foreseen = (periods <= listed) | (periods - books.season >= places.min())
    return periods[_covered(books, periods, rows) & is_foreseen & (periods >= books.closed)]


def _followed_without_a_year(books: Books, periods: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    """The same for a line whose own past cannot show the close season, so that only the calendar can."""
    places = books.period_of(rows.date)
    is_before_the_season = (periods < places.min()) & ~np.isin(periods + books.season, places)
    is_followed = _covered(books, periods, rows) | (is_before_the_season & rows.repeated.any())
    return periods[is_followed & (periods >= books.closed)]


def _measure(name: str, home: HomeMatches) -> _Measure:
    rows = home.rows
    crowd = rows.crowd.to_numpy()
    is_ahead = (rows.coming | rows.assumed).to_numpy()
    chance = rows.chance.fillna(1).to_numpy()
    if name in ("crowd", "matches"):
        by_head = chance * (name == "crowd")
        return _Measure(chance * crowd if name == "crowd" else chance, is_ahead, by_head, False)
    in_money = home.economics.ticket > 0 if name == "gate" else home.economics.has_costs
    league = home.economics if in_money else MatchEconomics(ticket=1, fixed_cost=1)
    prices = (rows.price_level * ~rows.free).to_numpy()

    tie = league.in_a_cup_tie()
    shares = rows.gate_share.fillna(tie.gate_share).where(rows.cup, league.gate_share).to_numpy()

    def at(crowd: np.ndarray) -> np.ndarray:
        gate = prices * np.where(rows.cup, tie.gate(crowd), league.gate(crowd))
        return chance * (gate if name == "gate" else league.cost(crowd, 0) + shares * gate)

    entered = rows.revenue * (1 - league.tax) if name == "gate" else rows.expenses
    is_awaited = entered.isna().to_numpy() | (not in_money)
    return _Measure(np.where(is_awaited, at(crowd), entered), is_awaited, at(crowd + 1) - at(crowd), in_money)
