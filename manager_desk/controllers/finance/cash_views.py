"""The Cash page's other views: thirteen weeks, the balances so far, and the bills that are known."""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import balances_chart, days_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import line_names, stored_line_names
from manager_desk.controllers.finance.cash_flow import NO_BALANCE, cash, savings_notices
from manager_desk.controllers.finance.wording import about, likely
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.finance.cash_days import CASH_WEEKS, by_week
from manager_desk.engine.rounding import whole, whole_parts
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.finance.balances import bank_balances, latest_balance
from manager_desk.queries.finance.books import described_lines
from manager_desk.queries.finance.cash import bank_history, cash_by_day, cash_flow, overdraft_limit
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.forecasting import KNOWN_BILLS

CashView = Literal["months", "weeks", "balances", "bills"]
CASH_VIEWS: dict[CashView, str] = {
    "months": "12 months",
    "weeks": "13 weeks",
    "balances": "Balances",
    "bills": "Known bills",
}
BILLS = Table(
    KNOWN_BILLS.name, (*KNOWN_BILLS.columns[:3], Column("line", label="In place of")), KNOWN_BILLS.row_name
)
BALANCE_EDITS = RowEdits(BALANCES)
BILL_EDITS = RowEdits(KNOWN_BILLS, can_add=False)
_NOTHING_YET = "Bring in your bank statements or your books, or both, to see whether the cash lasts."
_NO_DAYS = (
    "Without a year of bank statements, only matches and known bills have a day. The rest is spread evenly."
)


@dataclass(frozen=True)
class CashAnswer:
    view: CashView
    headline: Headline
    chart: Chart | None
    sheet: TitledTable
    overdraft_limit: float | None = None
    lines: dict[int | None, str] | None = None  # that a bill can take the place of; None with no forecast


def cash_view(club: Club, view: CashView) -> CashAnswer:
    """Without books there is no forecast, but there may still be balances to show."""
    try:
        lines = cash_flow(club).projection.books.lines
    except NeedsData as lack:
        if latest_balance(club) is None:
            raise NeedsData(_NOTHING_YET, lack.table) from None
        return _balances(club, (Notice(str(lack)),))
    choices: dict[int | None, str] = {None: "Nothing: it is extra"}
    choices.update(stored_line_names(lines).items())
    answer = {"months": _months, "weeks": _weeks, "balances": _balances, "bills": _bills}[view](club)
    return replace(
        answer,
        overdraft_limit=overdraft_limit(club) or None,
        lines=choices,
    )


def _months(club: Club) -> CashAnswer:
    """A dip inside a month is said here too, if no month's end gives it away."""
    found = cash(club)
    headline = found.headline
    days = cash_by_day(club).expected
    if cash_flow(club).balance is not None and not found.warning and days.min() < 0:
        when = club.formats.day(days.index[int(days.argmin())])
        dip = f"The balance is likely to dip below zero around {when}. See 13 weeks."
        headline = replace(headline, notices=(Notice(dip, "warning"), *headline.notices))
    headline = replace(headline, notices=(*headline.notices, *savings_notices(club)))
    return CashAnswer("months", headline, found.chart, found.sheet)


def _weeks(club: Club) -> CashAnswer:
    formats = club.formats
    flow = cash_flow(club)
    days = cash_by_day(club)
    lowest = days.iloc[days.expected.argmin()]
    last = days.iloc[-1]
    when = formats.day(days.index[int(days.expected.argmin())])
    until = formats.day(days.index[-1])
    figures: tuple[Figure, ...] = (
        Figure(f"Lowest, {when}", about(formats, lowest.expected), likely(formats, lowest.low, lowest.high)),
        Figure(f"On {until}", about(formats, last.expected), likely(formats, last.low, last.high)),
        Figure(
            f"Money in to {until}",
            about(formats, days.money_in.sum()),
            f"out: {about(formats, days.money_out.sum())}",
        ),
    )
    notices: tuple[Notice, ...] = () if bank_history(club) else (Notice(_NO_DAYS),)
    weeks = by_week(days)
    if flow.balance is None:
        headline = Headline(f"{NO_BALANCE} Until then, this is the change in it from now.", figures, notices)
        return CashAnswer(
            "weeks",
            headline,
            days_chart("Change in the bank balance", days, None),
            TitledTable("Cash by week", CASH_WEEKS, weeks),
        )
    sentence = (
        f"In the next 13 weeks, cash should be at its lowest around {when}, at about {figures[0].value}."
    )
    opening = about(formats, last.expected - days.money_in.sum() + days.money_out.sum())
    known = f"from {formats.money(flow.balance)} on {formats.day(flow.day)}"
    figures = (Figure("To start with", opening, known), *figures)
    notices += savings_notices(club)
    weeks["tone"] = pd.Series("bad", weeks.index[weeks.lowest < -overdraft_limit(club)])
    chart = days_chart("Bank balance day by day", days, overdraft_limit(club))
    return CashAnswer(
        "weeks", Headline(sentence, figures, notices), chart, TitledTable("Cash by week", CASH_WEEKS, weeks)
    )


def _balances(club: Club, notices: tuple[Notice, ...] = ()) -> CashAnswer:
    formats = club.formats
    history = bank_balances(club)
    sheet = TitledTable(
        "Balances that were typed or stated",
        BALANCES,
        club.table(BALANCES).sort_values("date", ascending=False),
    )
    if history.latest is None:
        return CashAnswer("balances", Headline(NO_BALANCE), None, sheet)
    amount, day = history.latest
    latest = history.accounts.iloc[-1].dropna()
    largest = pd.Series(whole_parts(latest), latest.index).sort_values(ascending=False, key=abs).head(3)
    figures = (
        Figure("All accounts", formats.money(amount), f"on {formats.day(day)}"),
        *(
            Figure(str(name), formats.money(held), "its latest")
            for name, held in largest.items()
            if held != whole(amount)
        ),
    )
    sentence = f"The bank balance was {formats.money(amount)} on {formats.day(day)}."
    chart = (
        balances_chart("Bank balance so far", history.total, history.accounts)
        if len(history.total) > 1
        else None
    )
    return CashAnswer("balances", Headline(sentence, figures, notices), chart, sheet)


def _bills(club: Club) -> CashAnswer:
    formats = club.formats
    rows = club.table(KNOWN_BILLS).sort_values("date")
    is_coming = rows.date > cash_flow(club).day
    rows["line"] = rows.line_id.map(line_names(described_lines(club)))
    values = rows.value[is_coming]
    bills = values[values < 0]
    receipts = values[values > 0]
    figures = (
        Figure("Bills to come", formats.money(abs(bills.sum())), counted(len(bills), "bill")),
        Figure("Receipts to come", formats.money(receipts.sum()), counted(len(receipts), "receipt")),
    )
    sentence = (
        "Add the bills and receipts that you know are coming, and the cash forecast counts them on their day."
    )
    past = () if is_coming.all() else (Notice("Those dated up to the latest balance are taken to be in it."),)
    return CashAnswer(
        "bills",
        Headline(sentence, figures, past),
        cash(club).chart,
        TitledTable("Known bills and receipts", BILLS, rows),
    )
