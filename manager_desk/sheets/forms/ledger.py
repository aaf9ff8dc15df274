"""The ledger: telling its shapes apart, and what all of them share."""

import numpy as np
import pandas as pd

from manager_desk.engine.names import name_key
from manager_desk.engine.tables import LEDGER
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.periods import read_period
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.forms.form import (
    NAMED_SHARE,
    Form,
    Role,
    find_by_values,
    read_plainly,
    roles_of,
    unnamed,
)
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.forms.periods import is_period
from manager_desk.sheets.forms.statements import period_header, read_across, read_down, split_header
from manager_desk.sheets.forms.transactions import AMOUNT_ROLES, read_rows
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout, accepts
from manager_desk.sheets.sheet import Sheet

ACCOUNT_DIGITS = 6  # more than a nominal code has
_ACROSS, _DOWN = {"period_figures", "period_budget"}, {"line_figures", "line_budget"}
_AMOUNTS = set(AMOUNT_ROLES)
_NAMES, _BESIDE_LINES = {"indicator", "description"}, {"period", "year", "entity", "code", "description"}
_LINE_AND_PERIOD = ["side", "group", "indicator", "period", "months"]

ROLES = {
    **roles_of(LEDGER),
    "period": Role("Period or date", lambda cell: is_period(cell) or accepts(read_written, cell)),
    "indicator": Role("Line", is_wording),
    "description": Role("Description", is_wording),
    "money_in": Role("Money in", read_count),
    "money_out": Role("Money out", read_count),
    "entity": Role("Whose books", is_wording),
    "year": Role("Year of the month", lambda cell: read_period(cell).months == 12),
    "code": Role("Code or note", weight=0.01),
    "bank_account": Role(
        "Bank account", lambda cell: sum(map(str.isdecimal, text_of(cell))) >= ACCOUNT_DIGITS
    ),
    "bank_balance": Role("Running balance", read_count),
    "period_figures": Role("One period's figures", many=True, weight=1),
    "period_budget": Role("One period's budget", many=True, weight=1.1),  # says more than a period
    "line_figures": Role("One line's figures", many=True, weight=0.01),  # most sheets have figures
    "line_budget": Role("One line's budget", many=True, weight=0.01),
}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    periods = [column for column in range(layout.width) if _is_one_periods(layout, column)]
    if periods and not ({"period", "value"} <= set(roles.values()) and len(periods) < 3):
        return _across(layout, roles, periods)
    find_by_values(layout, roles, "period", lambda cell: not accepts(read_count, cell) and is_period(cell))
    found = set(roles.values())
    if {"description", "indicator"} <= found and ("group" in found or _names_the_bank(layout, roles)):
        # Beside a category, too, the account is the bank's.
        roles = {c: role.replace("group", "indicator") for c, role in roles.items() if role != "indicator"}
    if found & _NAMES and found & _AMOUNTS and ("indicator" in found or _money_lines(layout, roles) < 2):
        return roles
    return _down(layout, {column: role for column, role in roles.items() if role in _BESIDE_LINES})


def _names_the_bank(layout: Layout, roles: dict[int, str]) -> bool:
    """Whether an "Account name" only says whose number stands beside it."""
    at = {role: column for column, role in roles.items()}
    if "bank_account" not in at:
        return False
    name, number = at["indicator"], at["bank_account"]
    first, second = (set(vocabulary.words_of(layout.headers[column])) for column in (name, number))
    return bool(first & second) and len(set(layout.samples[name])) == 1


def _is_one_periods(layout: Layout, column: int) -> bool:
    if period_header(layout, column) is None:
        return False
    return not layout.samples[column] or layout.share(column, read_count) >= NAMED_SHARE


def _across(layout: Layout, named: dict[int, str], periods: list[int]) -> dict[int, str]:
    """No roles at all if the row is not the header that it seemed."""
    roles = {c: role for c, role in named.items() if c < periods[0] and role in ("entity", "code", "side")}
    beneath = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS]
    others = [column for column in range(layout.width) if column not in (*roles, *periods)]
    worded = [c for c in others if 2 * sum(map(is_wording, beneath[:, c])) > (beneath[:, c] != "").sum()]
    names = [column for column in worded if column < periods[0]] or worded[:1]
    if not names or not any(layout.samples[column] for column in periods):
        return {}
    if any(isinstance(layout.own[column], int | float) for column in others if column > periods[0]):
        return {}  # a row of figures in which one happens to look like a year
    if any(is_wording(cell) and is_period(cell) for cell in beneath[0, periods]):
        return {}  # these are years, and the months are under them
    if len(periods) == 1 and not any(nature_of(text_of(cell)).side for cell in beneath[:, names[-1]]):
        return {}
    for column in periods:
        roles[column] = "period_budget" if split_header(layout, column)[1] == "budget" else "period_figures"
    return roles | dict.fromkeys(names[:-1], "group") | {names[-1]: "indicator"}


def _down(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Any sheet may have dates and figures, so it takes whole months, or lines such as a cash book has."""
    dated = [column for column, role in roles.items() if role == "period"]
    is_monthly = bool(dated) and layout.share(dated[0], _is_whole_period) >= NAMED_SHARE
    if not is_monthly and _money_lines(layout, roles) < 2:
        return roles
    for column in unnamed(layout, roles, read_count):
        (cells, measure), header = split_header(layout, column), layout.headers[column]
        if is_wording(header) and (measure != "skip" or vocabulary.mention("total", header)):
            roles[column] = "line_budget" if measure == "budget" and cells else "line_figures"
    return roles


def _is_whole_period(cell: Cell) -> bool:
    return accepts(read_period, cell) or read_written(cell).day not in range(2, 28)


def _money_lines(layout: Layout, roles: dict[int, str]) -> int:
    """How many columns of figures without a role are named like income or costs."""
    sides = (nature_of(layout.headers[column]).side for column in unnamed(layout, roles, read_count))
    return sum(side in ("income", "cost") for side in sides)


def _is_complete(roles: set[str]) -> bool:
    if roles & _ACROSS:
        return "indicator" in roles
    return "period" in roles and bool(roles & _DOWN or (roles & _AMOUNTS and roles & _NAMES))


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, LEDGER.names)
    found = set(sheet.roles.values())
    ledger = (read_across if found & _ACROSS else read_down if found & _DOWN else read_rows)(sheet)
    if ledger.budget.isna().all() and _is_budget(sheet):
        ledger = ledger.assign(budget=ledger.value, value=np.nan)
    if ledger.months.isna().all() and ledger.budget.isna().all() and len(ledger):
        sheet.payments = _payments(sheet, ledger)
    return _by_month(ledger)


def _is_budget(sheet: Sheet) -> bool:
    """Whether a title says that the figures are only planned."""
    titles = " ".join(sheet.layout.titles[:5])
    measures = {vocabulary.meaning("measure", word) for word in vocabulary.words_of(titles)}
    if "budget" not in measures:
        return False
    choices = {"actual": "What happened", "budget": "The budget"}
    usual = "actual" if "value" in measures else "budget"
    question = "The title speaks of a budget. What are these figures?"
    return sheet.ask("figures", question, choices, usual) == "budget"


def _payments(sheet: Sheet, ledger: pd.DataFrame) -> pd.DataFrame:
    """Each with its `day`, a `mark` by which another statement's copy is known, and its account."""
    paid = LEDGER.conform(ledger)
    faults = {problem.row for problem in LEDGER.problems(paid.reset_index(drop=True))}
    paid = paid[[number not in faults for number in range(len(paid))]]
    words = sheet.text("description").reindex(paid.index).to_numpy()
    marks = [
        f"{day:%Y-%m-%d} {abs(value):.2f} {vocabulary.key_of(text if isinstance(text, str) else line)}"
        for day, value, text, line in zip(paid.period, paid.value, words, paid.indicator, strict=True)
    ]
    return paid.assign(
        day=paid.period,
        period=_first_days(paid.period),
        mark=pd.array(marks, "str"),
        account=sheet.parse("bank_account", _account_number).reindex(paid.index).to_numpy(),
        balance=sheet.parse("bank_balance", read_count).reindex(paid.index).to_numpy(),
    )


def _account_number(cell: Cell) -> str | None:
    """Its last digits, which are the same with or without a sort code or leading zeros."""
    return "".join(filter(str.isdecimal, text_of(cell)))[-ACCOUNT_DIGITS:] or None


def _first_days(days: pd.Series) -> np.ndarray:
    return days.to_numpy().astype("datetime64[M]").astype("datetime64[us]")


def _by_month(ledger: pd.DataFrame) -> pd.DataFrame:
    """One row for each line and period. Transactions are summed into their months."""
    ledger = ledger.assign(period=_first_days(ledger.period), months=ledger.months.fillna(1))
    whole = (ledger.period.notna() & ledger.indicator.notna()).to_numpy()
    keys = ledger[whole].assign(indicator=ledger.indicator[whole].map(name_key)).reset_index(drop=True)
    same = keys.groupby(_LINE_AND_PERIOD, dropna=False)
    sums = same[["value", "budget"]].transform("sum", min_count=1).round(6)
    summed = ledger[whole].assign(value=sums.value.to_numpy(), budget=sums.budget.to_numpy())
    return pd.concat([summed[same.cumcount().to_numpy() == 0], ledger[~whole]])


FORM = Form(LEDGER, ROLES, "periods, the names of lines and their amounts", _is_complete, _read, _complete)
