"""The roles that a script gives to a sheet's columns.

Version 1.1.0 had one table, `ledger`, for all money. So a script may give a statement the roles of
accounts, or the reverse, and those roles then decide which of the two the sheet is.
"""

from collections.abc import Sequence
from dataclasses import replace

from manager_desk.errors import DeskError
from manager_desk.importing.sources import Source
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.finding import Found
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.forms.bank.period_tables import is_table_of_periods
from manager_desk.sheets.forms.form import NAMED_SHARE

Told = Sequence[tuple[int, str]]  # a column and its role, which is blank to leave it out
_MONEY = ("transactions", "ledger")


def with_roles(source: Source, told: Told) -> Source:
    own = source.found.table or ""
    tables = dict.fromkeys((own, *_MONEY) if own in (*_MONEY, "balances") else (own,))
    readings = {table: _as(source, table, told) for table in tables if not _unknown(table, told)}
    if not readings:
        known = ", ".join(FORMS[own].roles)
        raise DeskError(f"A column of {own} cannot hold “{_unknown(own, told)[0]}”. Choose from: {known}.")
    if own == "ledger" and "transactions" in readings and _is_statement(readings["transactions"].found):
        return readings["transactions"]
    return next(iter(readings.values()))


def _unknown(table: str, told: Told) -> list[str]:
    form = FORMS[table]
    return [role for _, role in told if role and form.former_roles.get(role, role) not in form.roles]


def _as(source: Source, table: str, told: Told) -> Source:
    form = FORMS[table]
    layout = source.found.layout
    if table != source.found.table:
        source = replace(source, found=Found(layout, table, *form.recognise(layout)))
    for column, role in told:
        source = source.with_role(column, form.former_roles.get(role, role) or None)
    return source


def _is_statement(found: Found) -> bool:
    dates = [column for column, role in found.roles.items() if role == "date"]
    has_days = found.is_complete and found.layout.holds(dates[0], read_written, NAMED_SHARE)
    return has_days and not is_table_of_periods(found.layout, found.roles)
