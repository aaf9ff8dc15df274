"""The accounts: telling their shapes apart, and what all of them share."""

import numpy as np
import pandas as pd

from manager_desk.engine.names import name_key
from manager_desk.engine.tables import LEDGER
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.periods import is_period, read_period
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.forms.accounts.actuals import ask_about_actuals
from manager_desk.sheets.forms.accounts.amounts import read_figure
from manager_desk.sheets.forms.accounts.headers import has_header_beneath, header_of, statement_roles
from manager_desk.sheets.forms.accounts.long_table import AMOUNT_ROLES, read_long_table
from manager_desk.sheets.forms.accounts.profit_and_loss import read_statement
from manager_desk.sheets.forms.accounts.statements import line_header, read_across, read_down
from manager_desk.sheets.forms.accounts.titles import holds_budget, lists_prices, statement_named
from manager_desk.sheets.forms.accounts.trial_balance import (
    debit_and_credit,
    is_trial_balance,
    read_trial_balance,
)
from manager_desk.sheets.forms.form import (
    NAMED_SHARE,
    Form,
    Role,
    find_by_values,
    read_plainly,
    roles_of,
    unnamed,
    word_of,
)
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles, Sheet

_ACROSS = {"period_figures", "period_budget"}
_DOWN = {"line_figures", "line_budget"}
_AMOUNTS = set(AMOUNT_ROLES)
_SIDES = {"credit", "debit"}
_NAMES = {"indicator", "line_description"}
_BESIDE_LINES = {"period", "year", "entity", "code"}
_LINE_AND_PERIOD = ["side", "group", "indicator", "period", "months"]
# What version 1.1.0 called these roles.
_FORMER_ROLES = {"description": "line_description", "money_in": "credit", "money_out": "debit"}

ROLES = {
    **roles_of(LEDGER),
    "period": Role("Period or date", lambda cell: is_period(cell) or accepts(read_written, cell)),
    "indicator": Role("Line", is_wording),
    "line_description": Role("Description", is_wording),
    "credit": Role("Income or credit", read_figure),
    "debit": Role("Costs or debit", read_figure),
    "account_type": Role("Type of account", is_wording),
    "measure": Role("Actual or budget", word_of("measure")),
    "entity": Role("Whose books", is_wording),
    "year": Role("Year of the month", lambda cell: read_period(cell).months == 12),
    "code": Role("Code or note", weight=0.01),
    "more_lines": Role("Line, in a second list", is_wording),
    "period_figures": Role("One period's figures", many=True, weight=1),
    "period_budget": Role("One period's budget", many=True, weight=1.1),  # says more than a period
    "period_check": Role("Total of the periods, as a check", many=True, weight=0.01),
    "line_figures": Role("One line's figures", many=True, weight=0.01),  # most sheets have figures
    "line_budget": Role("One line's budget", many=True, weight=0.01),
}


def _complete(layout: Layout, named: dict[int, str]) -> dict[int, str]:
    if statement_named(layout) == "other" or lists_prices(layout):
        return {}
    roles = dict(named)
    find_by_values(layout, roles, "period", lambda cell: not accepts(read_figure, cell) and is_period(cell))
    if any(
        role == "period" and is_headed(layout, c, "contract_ends")
        for c, role in roles.items()
        if c not in named
    ):
        return {}  # a list of sponsors or members, with the days on which they run out
    dated = sum(_is_dated(layout, column) for column in range(layout.width))
    found = set(roles.values())
    if "period" not in found and (two_sided := _two_sided(layout, named)):
        return two_sided
    is_long = {"period", "value"} <= found and dated < 3
    if not is_long and (dated or "period" not in found):
        return statement_roles(layout, named)
    if found & _NAMES and found & _AMOUNTS and ("indicator" in found or _money_lines(layout, roles) < 2):
        roles = {column: role for column, role in roles.items() if role != "account_type"}
        find_by_values(layout, roles, "measure", word_of("measure"))
        return roles
    return _down(layout, {column: role for column, role in roles.items() if role in _BESIDE_LINES})


def _is_dated(layout: Layout, column: int) -> bool:
    """ "Out" is October in Portuguese, but far more often the money that went out."""
    period = header_of(layout, column).period
    return period is not None and not vocabulary.meaning("side", text_of(period))


def _two_sided(layout: Layout, named: Roles) -> dict[int, str]:
    """One list of lines for one period, with a column for debits or costs and one for credits or income."""
    sides = debit_and_credit(layout) or {column: role for column, role in named.items() if role in _SIDES}
    if not sides and statement_named(layout) == "trial":
        sides = dict.fromkeys(
            unnamed(layout, {c: r for c, r in named.items() if r == "code"}, read_figure)[-1:], "debit"
        )
    elif len(sides) < 2:
        return {}
    roles = sides | {column: role for column, role in named.items() if role in ("code", "group")}
    names = [
        column for role in ("indicator", "line_description") for column in named if named[column] == role
    ]
    types = [column for column in named if named[column] in ("side", "account_type")]
    roles |= dict.fromkeys(types[:1], "account_type" if is_trial_balance(layout) else "side")
    names = names or unnamed(layout, roles, is_wording)
    if not names or not sides or layout.holds(names[0], is_period, NAMED_SHARE):
        return {}
    if has_header_beneath(layout, list(sides)):
        return {}
    if "code" not in roles.values():
        roles |= dict.fromkeys([c for c in unnamed(layout, roles, read_figure) if c < names[0]][:1], "code")
    return roles | {names[0]: "indicator"}


def _down(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Any sheet may have dates and figures, so it takes whole months, or columns named like money."""
    dated = [column for column, role in roles.items() if role == "period"]
    is_monthly = bool(dated) and layout.holds(dated[0], _is_whole_period, NAMED_SHARE)
    if not is_monthly and _money_lines(layout, roles) < 2:
        return roles
    for column in unnamed(layout, roles, read_figure):
        names, measure = line_header(layout, column)
        if is_wording(layout.headers[column]) and measure != "skip":
            roles[column] = "line_budget" if measure == "budget" and names else "line_figures"
    return roles


def _is_whole_period(cell: Cell) -> bool:
    return accepts(read_period, cell) or read_written(cell).day not in range(2, 28)


def _money_lines(layout: Layout, roles: dict[int, str]) -> int:
    """How many columns of figures without a role are named like income or costs."""
    sides = (nature_of(layout.headers[column]).side for column in unnamed(layout, roles, read_figure))
    return sum(side in ("income", "cost") for side in sides)


def _is_complete(roles: set[str]) -> bool:
    if roles & _ACROSS or (roles & _SIDES and "period" not in roles):
        return "indicator" in roles
    return "period" in roles and bool(roles & _DOWN or (roles & _AMOUNTS and roles & _NAMES))


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, LEDGER.names)
    ask_about_actuals(sheet)
    found = set(sheet.roles.values())
    if found & (_ACROSS | _DOWN):
        ledger = read_statement(sheet, read_across(sheet) if found & _ACROSS else read_down(sheet))
    elif "period" not in found and is_trial_balance(sheet.layout):
        ledger = read_trial_balance(sheet)
    else:
        ledger = read_long_table(sheet)
    if ledger.budget.isna().all() and holds_budget(sheet):
        ledger = ledger.assign(budget=ledger.value, value=np.nan)
        sheet.balances = None
    return _by_period(sheet, ledger)


def _by_period(sheet: Sheet, ledger: pd.DataFrame) -> pd.DataFrame:
    """One row for each line and period. Weeks and match days are summed into their months."""
    first_days = ledger.period.to_numpy().astype("datetime64[M]").astype("datetime64[us]")
    ledger = ledger.assign(period=first_days, months=ledger.months.fillna(1))
    ledger = ledger.reindex(columns=LEDGER.names)
    whole = (ledger.period.notna() & ledger.indicator.notna()).to_numpy()
    keys = ledger[whole].assign(indicator=ledger.indicator[whole].map(name_key)).reset_index(drop=True)
    same = keys.groupby(_LINE_AND_PERIOD, dropna=False)
    sums = same[["value", "budget"]].transform("sum", min_count=1).round(6)
    summed = ledger[whole].assign(value=sums.value.to_numpy(), budget=sums.budget.to_numpy())
    sheet.count_in(summed.index)
    return pd.concat([summed[same.cumcount().to_numpy() == 0], ledger[~whole]])


FORM = Form(
    LEDGER,
    ROLES,
    "periods, the names of lines and their amounts",
    _is_complete,
    _read,
    _complete,
    former_roles=_FORMER_ROLES,
)
