"""The Cash page's next twelve months, and the one warning about them that every page repeats."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import cash_chart
from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.finance.accounts import cautions
from manager_desk.controllers.finance.new_division import division_notices
from manager_desk.controllers.finance.wording import about, likely
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.finance.books import first_day, month_ends, month_number
from manager_desk.engine.finance.cash import CASH_MONTHS, CashOutlook
from manager_desk.formats import counted
from manager_desk.queries.finance.balances import bank_balances, latest_balance
from manager_desk.queries.finance.books import accounts, calendar, present_day
from manager_desk.queries.finance.cash import (
    cash_outlook,
    overdraft_limit,
    savings,
    savings_needed,
    working_balance,
)
from manager_desk.records.club import Club, remembered

WORRYING = 0.1  # chances of an overdraft
ALARMING = 0.5
MONTHS_BEHIND = 12
OLD_AFTER = pd.Timedelta(days=45)  # a balance this old has missed a monthly statement
NO_BALANCE = "Type your bank balance, or import a statement, to see whether the cash lasts."
_NO_CHANCE = (
    "This takes money to move in the month it is booked, so no chance of an overdraft is given. "
    "A year of bank statements, or of month-end balances, would show when it really moves."
)


@dataclass(frozen=True)
class Cash:
    headline: Headline
    chart: Chart
    sheet: TitledTable
    warning: Notice | None = None  # for the Overview


@remembered
def cash(club: Club) -> Cash:
    found = cash_outlook(club)
    months = found.from_the_balance
    rows = months.assign(
        name=months.index.map(calendar(club).month), day=month_ends(months.index.to_numpy() + 1)
    )
    if found.balance is None or found.lowest is None:
        return _without_balance(club, rows)
    formats = club.formats
    last = rows.iloc[-1]
    known = "Last known balance" if _is_old(club, found) else "In the bank"
    lowest = lowest_figure(club, "Lowest month-end", *found.lowest)
    if lowest.note:  # any month may turn out the lowest, so this is not the range in that month's row
        lowest = replace(lowest, note=f"{lowest.note}, whenever it falls")
    figures = [
        Figure(known, formats.money(found.balance), f"on {formats.day(found.day)}"),
        lowest,
        *_chance_figures(club, found, last["name"]),
        Figure(f"End of {last['name']}", about(formats, last.expected), likely(formats, last.low, last.high)),
    ]
    warning = _warning(club, found)
    notices = _age_notices(club, found) + division_notices(club)
    if found.chance_below_zero is None:
        notices += (Notice(_NO_CHANCE),)
    rows["tone"] = rows.chance[rows.chance >= WORRYING].map(_tone)
    table = _table("Balance", with_chance=bool(rows.chance.notna().any()))
    return Cash(
        Headline(
            warning.text if warning else _lowest_sentence(club, found),
            tuple(figures),
            cautions(club) + notices,
        ),
        cash_chart("Bank balance at the end of each month", rows, _past(club, found), overdraft_limit(club)),
        TitledTable("Cash by month", table, _with_part_month(rows, found.day)),
        warning,
    )


def _with_part_month(rows: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The month of the balance has only the money that moves after that day."""
    return rows.assign(name=rows.name.mask(rows.index == month_number(day), "Rest of " + rows.name.str[:3]))


def lowest_figure(club: Club, label: str, expected: float, low: float, high: float) -> Figure:
    """Where the lowest point is the known balance, it is given exactly, and can only be undercut."""
    formats = club.formats
    if expected != cash_outlook(club).balance:
        return Figure(label, about(formats, expected), likely(formats, low, high))
    note = f"likely above {about(formats, low)}" if low < expected else ""
    return Figure(label, formats.money(expected), note)


def savings_notices(club: Club) -> tuple[Notice, ...]:
    """The forecast is of all accounts together, but a bill can bounce while the savings are full."""
    needed = savings_needed(club)
    if needed.empty:
        return ()
    formats = club.formats
    if (rest := working_balance(club)) < -overdraft_limit(club):
        state = f"is already {formats.money(-rest)} overdrawn, and is likely"
    else:
        state = f"is likely to run short around {formats.day(needed.index[0])}, and"
    text = (
        f"{formats.money(savings(club))} of the balance is savings. "
        f"The rest {state} to need about {about(formats, needed.max())} within 13 weeks."
    )
    return (Notice(text, "warning"),)


def _warning(club: Club, found: CashOutlook) -> Notice | None:
    """With an overdraft limit, only passing that is bad."""
    month = calendar(club).month
    has_limit = overdraft_limit(club) > 0
    tone: Tone = "warning" if has_limit else "bad"
    if found.first_past_limit is not None:
        when = month(found.first_past_limit)
        text = f"The bank account is likely to pass its overdraft limit by the end of {when}."
        tone = "bad"
    elif found.is_overdrawn:
        text = _overdrawn_sentence(club, found)
    elif found.first_overdrawn is not None and has_limit:
        when = month(found.first_overdrawn)
        text = f"The bank account is likely to be overdrawn by the end of {when}, but within its limit."
    elif found.first_overdrawn is not None:
        text = f"The bank account is likely to be overdrawn by the end of {month(found.first_overdrawn)}."
    elif (found.chance_below_zero or 0) >= WORRYING:
        chance = club.formats.chance(found.chance_below_zero or 0)
        until = month(found.months.index[-1])
        text = (
            f"{_lowest_sentence(club, found)} The chance of an overdraft at some time by {until} is {chance}."
        )
        tone = "warning"
    else:
        return None
    return Notice(text, tone, PageId.CASH)


def _overdrawn_sentence(club: Club, found: CashOutlook) -> str:
    """It is a fact only if a recent balance says so."""
    lowest = "now" if found.lowest_month is None else f"in {calendar(club).month(found.lowest_month)}"
    if (found.balance or 0) < 0 and not _is_old(club, found):
        return f"The bank account is overdrawn, and should be at its lowest {lowest}."
    day = club.formats.day(found.day)
    return f"Forecast from its balance of {day}, the bank account is probably overdrawn, and lowest {lowest}."


def _is_old(club: Club, found: CashOutlook) -> bool:
    return club.today - found.day > OLD_AFTER


def _age_notices(club: Club, found: CashOutlook) -> tuple[Notice, ...]:
    if not _is_old(club, found):
        return ()
    age = counted((club.today - found.day).days, "day")
    text = f"The last known balance is {age} old, so today's is a forecast. Import a statement, or type it."
    return (Notice(text, "warning"),)


def _lowest_sentence(club: Club, found: CashOutlook) -> str:
    month = calendar(club).month
    expected = found.months.expected
    if found.lowest_month is None:
        amount = about(club.formats, expected.iloc[-1])
        last = month(expected.index[-1])
        return f"No month should end with less cash than now. {last} should end at about {amount}."
    amount = about(club.formats, expected.min())
    return f"The lowest month-end balance should be in {month(found.lowest_month)}, at about {amount}."


def _chance_figures(club: Club, found: CashOutlook, until: str) -> list[Figure]:
    label = "Chance of going below zero"
    chance = found.chance_below_zero
    if found.chance_past_limit is not None:
        label = "Chance of passing the limit"
        chance = found.chance_past_limit
    if chance is None:
        return []
    return [Figure(label, club.formats.chance(chance), f"at a month's end, to {until}", _tone(chance))]


def _tone(chance: float) -> Tone:
    return "bad" if chance >= ALARMING else "warning" if chance >= WORRYING else "good"


def _past(club: Club, found: CashOutlook) -> pd.Series:
    """By day: the last year's month-end balances, then the latest."""
    ends = bank_balances(club).month_ends().loc[found.months.index[0] - MONTHS_BEHIND :]
    past = ends.set_axis(pd.DatetimeIndex(month_ends(ends.index.to_numpy() + 1)))
    return pd.concat([past[past.index < found.day], pd.Series([found.balance], [found.day])])


def _table(expected: str, *, with_chance: bool) -> Table:
    columns = [
        replace(each, label=expected) if each.name == "expected" else each for each in CASH_MONTHS.columns
    ]
    return Table(
        CASH_MONTHS.name, (Column("name", label="Month"), *(columns if with_chance else columns[:-1]))
    )


def _without_balance(club: Club, rows: pd.DataFrame) -> Cash:
    formats = club.formats
    low = rows.iloc[rows.expected.argmin()]
    money_in, money_out = (about(formats, rows[name].sum()) for name in ("money_in", "money_out"))
    figures = (
        lowest_figure(club, f"Lowest, in {low['name']}", low.expected, low.low, low.high),
        Figure(f"Money in to {rows.name.iloc[-1]}", money_in, f"out: {money_out}"),
    )
    notices = cautions(club)
    if latest_balance(club):
        first, last = map(formats.day, (first_day(accounts(club).first), present_day(club)))
        notices = (
            Notice(f"To follow on from the books, a balance must date from {first} to {last}.", "warning"),
        )
    return Cash(
        Headline(
            "Type your bank balance. Until then, this is the change in it from now.",
            figures,
            notices,
        ),
        cash_chart("Change in the bank balance", rows, pd.Series(dtype=float), 0),
        TitledTable("Cash by month", _table("Change so far", with_chance=False), rows),
        Notice(NO_BALANCE, "plain", PageId.CASH),
    )
