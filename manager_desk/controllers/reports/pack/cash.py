"""The board pack's cash: what is in the bank, what was, and what should be."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from manager_desk.charts.finance.paths import balances_chart
from manager_desk.controllers.answers import Figure, Notice, Tone
from manager_desk.controllers.finance.cash_flow import (
    MONTHS_BEHIND,
    OLD_AFTER,
    WORRYING,
    cash,
    savings_notices,
)
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.reports.contents import CHART_HEIGHT, opening, printed_table, side_by_side
from manager_desk.controllers.reports.pack.chapter import Chapter, PackSection
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.balances import Balance
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.cash import CashOutlook
from manager_desk.engine.rounding import whole, whole_parts
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
from manager_desk.queries.finance.balances import bank_balances, latest_balance
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import cash_outlook, overdraft_limit
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

TITLE = PackSection.CASH.value
LAST_DIGITS = 4
PAST = Table(
    "past cash",
    (
        Column("name", label="End of"),
        Column("balance", Kind.MONEY, decimals=0),
        Column("change", Kind.MONEY, decimals=0),
    ),
)
AHEAD = Table(
    "cash ahead",
    (
        Column("name", label="End of"),
        Column("expected", Kind.MONEY, "Balance", decimals=0),
        Column("low", Kind.MONEY, "Likely from", decimals=0),
        Column("high", Kind.MONEY, "Likely to", decimals=0),
    ),
)


def cash_chapter(club: Club, paper: "Paper") -> Chapter:
    if (balance := latest_balance(club)) is None:
        raise NeedsData("No bank balance is known.", "transactions")
    formats = club.formats
    tone: Tone = "bad" if balance.amount < 0 else "plain"
    figure = Figure("Cash at the bank", formats.money(balance.amount), f"on {formats.day(balance.day)}", tone)
    sentence = _balance_sentence(club, balance)
    if (found := _outlook(club)) is None:
        history = bank_balances(club)
        parts = opening(paper, TITLE, sentence, [figure])
        if len(history.total) > 1:
            parts += paper.chart(
                balances_chart("Bank balance", history.total, history.accounts[[]]), CHART_HEIGHT
            )
        return Chapter(parts + printed_table(paper, _past(club)), sentence, figure)
    view = cash(club)
    sentence += f" {view.headline.sentence}"
    parts = opening(paper, TITLE, sentence, (figure, *view.headline.figures[1:]))
    parts += paper.chart(view.chart, CHART_HEIGHT)
    parts += paper.with_note(
        side_by_side(paper, _past(club), _ahead(club, found)), _basis(club, balance, found)
    )
    return Chapter(parts, sentence, figure, _funding_matters(club, found) + _savings_matters(club))


def _outlook(club: Club) -> CashOutlook | None:
    """If it follows on from a known balance."""
    with suppress(NeedsData):
        found = cash_outlook(club)
        return None if found.balance is None else found
    return None


def _balance_sentence(club: Club, balance: Balance) -> str:
    formats = club.formats
    day = formats.day(balance.day)
    if balance.amount < 0:
        return f"The bank balance was {formats.money(-balance.amount)} overdrawn on {day}."
    return f"The bank balance was {formats.money(balance.amount)} on {day}."


def _past(club: Club) -> TitledTable:
    now = month_number(club.today)
    ends = whole(bank_balances(club).month_ends().reindex(range(now - MONTHS_BEHIND - 1, now)))
    rows = pd.DataFrame({"balance": ends, "change": ends.diff()}).iloc[1:].dropna(subset="balance")
    names = [club.formats.month(first_day(month)) for month in rows.index]
    return TitledTable("The last year's known balances", PAST, rows.assign(name=names))


def _ahead(club: Club, found: CashOutlook) -> TitledTable:
    months = found.from_the_balance
    tones = pd.Series("bad", months.index[months.expected < -overdraft_limit(club)])
    rows = months.assign(name=months.index.map(calendar(club).month), tone=tones)
    return TitledTable(f"The forecast to {rows.name.iloc[-1]}", AHEAD, rows)


def _basis(club: Club, balance: Balance, found: CashOutlook) -> str:
    money = club.formats.money
    sentences = []
    held = bank_balances(club).accounts.loc[: balance.day].iloc[-1].loc[lambda amounts: amounts != 0]
    if len(held) > 1 and abs(held.sum() - balance.amount) < 1:
        parts = zip(held.index, whole_parts(held, balance.amount), strict=True)
        accounts = listed([f"{money(amount)} in {_account(name)}" for name, amount in parts])
        sentences.append(f"The balance is made up of {accounts}.")
    if club.today - balance.day > OLD_AFTER:
        sentences.append(f"The balance is {counted((club.today - balance.day).days, 'day')} old.")
    if limit := overdraft_limit(club):
        sentences.append(f"The overdraft limit is {money(limit)}.")
    if found.chance_below_zero is None:
        sentences.append("The forecast takes money to move in the month in which it is booked.")
    return " ".join([*sentences, "A likely range holds four outcomes in five."])


def _account(name: str) -> str:
    """A pack goes to many hands, so it never gives an account's whole number."""
    digits = "".join(filter(str.isdigit, name))
    return f"the account ending {digits[-LAST_DIGITS:]}" if len(digits) > LAST_DIGITS else name


def _savings_matters(club: Club) -> tuple[Notice, ...]:
    return tuple(
        replace(notice, text=f"Whether to draw on savings: {notice.text}") for notice in savings_notices(club)
    )


def _funding_matters(club: Club, found: CashOutlook) -> tuple[Notice, ...]:
    formats = club.formats
    month = calendar(club).month
    limit = overdraft_limit(club)
    expected = found.months.expected
    floor = "past its overdraft limit" if limit else "overdrawn"
    if len(short := expected[expected < -limit]):
        amount = about(formats, -limit - short.min())
        text = f"How to fund the club: it is likely to be {floor} by the end of {month(short.index[0])}"
        low_point = f" at the low point, in {month(short.idxmin())}"
        if (found.balance or 0) < -limit:
            text = f"How to fund the club: it was already {floor} on {formats.day(found.day)}"
            return (Notice(f"{text}, and is likely to be about {amount} short{low_point}.", "bad"),)
        if short.idxmin() == short.index[0]:
            low_point = ""
        return (Notice(f"{text}, and about {amount} short{low_point}.", "bad"),)
    chance = (found.chance_past_limit if limit else found.chance_below_zero) or 0
    if chance >= WORRYING:
        risk = f"the chance of being {floor} within a year is {formats.chance(chance)}"
        return (Notice(f"Whether to arrange a reserve: {risk}.", "warning"),)
    return ()
