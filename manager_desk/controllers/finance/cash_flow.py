"""The Cash page: where the bank balance is heading. Also the draws on which the season outlook builds."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import cash_chart
from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.finance.accounts import cautions
from manager_desk.controllers.finance.wording import about, likely
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import end_of_day, first_day, month_ends, month_number
from manager_desk.engine.finance.lines import closing_balances
from manager_desk.engine.finance.part_periods import from_day
from manager_desk.engine.finance.projection import Band, Projection
from manager_desk.queries.finance.books import calendar, described_lines, present_day
from manager_desk.queries.finance.home_matches import SEED
from manager_desk.queries.finance.projection import projected_matches, projection
from manager_desk.queries.finance.transactions import payments
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.records.finance import FinanceSettings
from manager_desk.records.forecasting import KNOWN_CHANGES
from manager_desk.storage.change import Change

MONTHS_SHOWN = 12
WORRYING, ALARMING = 0.1, 0.5  # chances of an overdraft

MONTHS = Table(
    "cash",
    (
        Column("name", label="Month"),
        Column("money_in", Kind.MONEY, "In", decimals=0),
        Column("money_out", Kind.MONEY, "Out", decimals=0),
        Column("expected", Kind.MONEY, "Balance at its end", decimals=0),
        Column("low", Kind.MONEY, "Likely from", decimals=0),
        Column("high", Kind.MONEY, "Likely to", decimals=0),
        Column("chance", Kind.SHARE, "Chance below zero"),
    ),
)
CHANGES = Table(  # while the balance is unknown
    MONTHS.name,
    (*MONTHS.columns[:3], replace(MONTHS["expected"], label="Change so far"), MONTHS["low"], MONTHS["high"]),
)


class Bank(NamedTuple):
    balance: float | None  # None if there is none that the books can be joined to
    day: pd.Timestamp  # of that balance
    from_books: bool
    times: np.ndarray  # in months: now, then the end of each coming month

    @property
    def since(self) -> float:
        return end_of_day(self.day)


@dataclass(frozen=True)
class Cash:
    headline: Headline
    chart: Chart
    sheet: Sheet
    settings: FinanceSettings
    lowest: Band | None = None  # of the expected path, with the range of each possible path's own lowest
    lowest_when: str = ""
    chance: float | None = None  # of being below zero, now or at the end of any month
    tone: Tone = "plain"


class MoneyDraws(NamedTuple):
    result: np.ndarray  # one a draw, for the Year end page's financial year
    balances: np.ndarray  # draws × the bank's `times`


@remembered
def bank(club: Club) -> Bank:
    """The later of the typed balance and the books' own."""
    settings, today = club.document(FinanceSettings), present_day(club)
    typed = (pd.Timestamp(settings.balance_on or club.today), False, settings.balance)
    known = [
        (day, from_books, balance)
        for day, from_books, balance in (typed, *_booked_balances(club))
        if balance is not None and projection(club).books.first <= end_of_day(day) <= end_of_day(today)
    ]
    day, from_books, balance = max(known, key=lambda each: each[0], default=(today, False, None))
    now, month = end_of_day(today), int(end_of_day(today))
    if end_of_day(day) >= month:  # a balance from this month is not second-guessed
        now = end_of_day(day)
    return Bank(balance, day, from_books, np.r_[now, month + 1 + np.arange(MONTHS_SHOWN)])


def _booked_balances(club: Club) -> list[tuple[pd.Timestamp, bool, float]]:
    rows = club.ledger.dropna(subset="value")
    rows = rows[rows.line_id.isin(closing_balances(described_lines(club)))]
    rows = rows.assign(end=month_number(rows.period) + rows.months.fillna(calendar(club).step))
    sums = rows.drop_duplicates(["end", "value"]).groupby("end").value.sum()  # one account may have two names
    return [(day, True, total) for day, total in zip(month_ends(sums.index.to_numpy()), sums, strict=True)]


@remembered
def flows_since_balance(club: Club) -> Projection:
    """The projection for spans that start at the bank's `since`."""
    changes = club.table(KNOWN_CHANGES)
    one_offs = changes[changes.change == "one-off"].rename(columns={"since": "day", "amount": "value"})
    days = bank(club).day, present_day(club)
    return from_day(projection(club), *days, payments(club), projected_matches(club).date, one_offs)


def expected_balances(club: Club) -> np.ndarray:
    """At each of the bank's `times`."""
    projected, known = flows_since_balance(club), bank(club)
    flows = projected.expected(projected.weights("cash"), projected.spans(known.since, known.times))
    return ((known.balance or 0) + flows).round(2)


def balance_draws(club: Club, crowds: np.ndarray | None = None, seed: int = SEED) -> np.ndarray:
    """Draws × the bank's `times` of the balance; without one to start from, of the change in it."""
    projected, known = flows_since_balance(club), bank(club)
    crowds, spans = projected.crowds if crowds is None else crowds, projected.spans(known.since, known.times)
    return ((known.balance or 0) + projected.draws(projected.weights("cash"), spans, crowds, seed)).round(2)


def money_draws(club: Club, crowds: np.ndarray, seed: int) -> MoneyDraws:
    """`crowds` is draws × the rows of `coming_crowds`."""
    projected, year = projection(club), calendar(club).year
    result = projected.draws(projected.weights("result"), projected.spans(year, year + 12), crowds, seed)
    return MoneyDraws(result[:, 0], balance_draws(club, crowds, seed))


def lowest_figure(club: Club, label: str, expected: Any, low: Any, high: Any) -> Figure:
    """Where the lowest point is the known balance, it is given exactly, and can only be undercut."""
    formats = club.formats
    if expected != bank(club).balance:
        return Figure(label, about(formats, expected), likely(formats, low, high))
    note = f"likely above {about(formats, low)}" if low < expected else ""
    return Figure(label, formats.money(expected), note)


@remembered
def cash(club: Club) -> Cash:
    formats, known, path = club.formats, bank(club), _path(club)
    if known.balance is None:
        return _without_balance(club, path)
    expected, draws, last = expected_balances(club), balance_draws(club), path.iloc[-1]
    low, high = np.quantile(draws.min(axis=1), [0.1, 0.9])
    least = expected.min()
    lowest = Band(least, min(low, least), max(high, least))
    when = ["now", *(f"in {name}" for name in path.name)][expected.argmin()]
    path["chance"], chance = (draws[:, 1:] < 0).mean(axis=0), float((draws < 0).any(axis=1).mean())
    path["tone"] = path.chance[path.chance >= WORRYING].map(_tone)
    source = f"{'in the books, ' * known.from_books}on {formats.day(known.day)}"
    figures = (
        Figure("In the bank", formats.money(known.balance), source),
        lowest_figure(club, f"Lowest, {when}", *lowest),
        Figure("Chance of going below zero", formats.chance(chance), "in the next 12 months", _tone(chance)),
        Figure(f"End of {last['name']}", about(formats, last.expected), likely(formats, last.low, last.high)),
    )
    if expected[0] < 0:
        sentence = f"The bank account is overdrawn, and should be at its lowest {when}."
    elif len(overdrawn := path.name[path.expected < 0]):
        sentence = f"The bank account is likely to be overdrawn by the end of {overdrawn.iloc[0]}."
    elif when == "now":
        sentence = f"Cash should be at its lowest now, and end {last['name']} at about {figures[3].value}."
    else:
        sentence = f"Cash should be at its lowest {when}, at about {figures[1].value}."
    return Cash(
        Headline(sentence, figures, _balance_unused(club) or cautions(club)),
        cash_chart("Bank balance at the end of each month", path, (known.day, known.balance)),
        Sheet("Cash by month", MONTHS, path),
        club.document(FinanceSettings),
        lowest,
        when,
        chance,
        _tone(chance),
    )


def _balance_unused(club: Club) -> tuple[Notice, ...]:
    """Why the balance that was typed is not the one in use, if it is not."""
    settings, known = club.document(FinanceSettings), bank(club)
    if settings.balance is None or (known.balance is not None and not known.from_books):
        return ()
    if known.from_books and pd.Timestamp(settings.balance_on or club.today) < known.day:
        return (Notice("The books have a later balance than the one that you typed, so theirs is used."),)
    first, last = map(club.formats.day, (first_day(projection(club).books.first), present_day(club)))
    return (Notice(f"To follow on from the books, the balance must date from {first} to {last}.", "warning"),)


def _tone(chance: float) -> Tone:
    return "bad" if chance >= ALARMING else "warning" if chance >= WORRYING else "good"


def _path(club: Club) -> pd.DataFrame:
    projected, months, known = flows_since_balance(club), calendar(club), bank(club)
    balance, since, ends = known.balance, known.since, known.times[1:].astype(int)
    weights, each_month = projected.weights("cash"), projected.spans(np.maximum(ends - 1, since), ends)
    path = pd.DataFrame(projected.band(weights, projected.spans(since, ends))._asdict()) + (balance or 0)
    path["money_in"] = projected.expected(weights.clip(0), each_month)
    path["money_out"] = projected.expected((-weights).clip(0), each_month)
    return path.round(2).assign(name=[months.month(end - 1) for end in ends], day=month_ends(ends))


def _without_balance(club: Club, path: pd.DataFrame) -> Cash:
    formats, settings, low = club.formats, club.document(FinanceSettings), path.loc[path.expected.idxmin()]
    notices = _balance_unused(club) or cautions(club)
    lowest = lowest_figure(club, f"Lowest, in {low['name']}", low.expected, low.low, low.high)
    flows = Figure(
        "Money in over 12 months",
        about(formats, path.money_in.sum()),
        f"out: {about(formats, path.money_out.sum())}",
    )
    sentence = "Type your bank balance on the right. Until then, this is the change in it from now."
    chart, sheet = cash_chart("Change in the bank balance", path, None), Sheet("Cash by month", CHANGES, path)
    return Cash(Headline(sentence, (lowest, flows), notices), chart, sheet, settings)


def set_balance(name: str, value: Any) -> Edit:
    """Set `balance` or `balance_on`. A balance without a day is today's."""

    def save(change: Change) -> None:
        given = value.date() if isinstance(value, pd.Timestamp) else value
        fields = {"balance_on": change.document(FinanceSettings).balance_on, name: given}
        change.amend(FinanceSettings, **(fields | {"balance_on": fields["balance_on"] or change.today}))

    return Edit("Set the bank balance", save)
