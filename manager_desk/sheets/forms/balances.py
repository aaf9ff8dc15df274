"""Bank balances: from a balance sheet, or from a plain list of dates and balances."""

from datetime import date
from itertools import takewhile

import numpy as np
import pandas as pd

from manager_desk.engine.tables import BALANCES
from manager_desk.formats import counted
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.periods import Basis, is_period, read_period
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.forms import bank
from manager_desk.sheets.forms.accounts.amounts import read_amounts
from manager_desk.sheets.forms.accounts.columns import Slot, slots_from
from manager_desk.sheets.forms.accounts.entries import (
    PrintedRow,
    differs,
    last_place,
    rounding_slack,
    stacked,
)
from manager_desk.sheets.forms.accounts.headers import Header, headers_of, statement_roles
from manager_desk.sheets.forms.accounts.holdings import (
    NOT_CASH,
    balance_rows,
    begins_balance_sheet,
    holding_of,
    outline_balance_sheet,
    without_their_sum,
)
from manager_desk.sheets.forms.accounts.periods import Span, ask_last_month, read_periods
from manager_desk.sheets.forms.accounts.profit_and_loss import REASONS, leave_out
from manager_desk.sheets.forms.accounts.proof import disagree
from manager_desk.sheets.forms.accounts.sides import SIGNS
from manager_desk.sheets.forms.accounts.statements import Statement, entries_across
from manager_desk.sheets.forms.accounts.titles import stated_day, statement_named, titles_of
from manager_desk.sheets.forms.form import NAMED_SHARE, Form, Role, find_by_values, read_plainly, unnamed
from manager_desk.sheets.forms.lines import is_result, money_scale, nature_of, totalled
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Proof, Roles, Sheet

NAME_COLUMNS = 6  # some programs indent by columns

ROLES = {
    "date": Role("Date", lambda cell: is_period(cell) or accepts(read_written, cell)),
    "balance": Role("Bank balance", read_count, many=True),
    "account": Role("Bank account"),
    "code": Role("Code or note", weight=0.01),
    "group": Role("Heading", is_wording),
    "indicator": Role("Line of a balance sheet", is_wording),
    "more_lines": Role("Line, in a second list", is_wording),
    "day_balances": Role("One day's balances", many=True, weight=1),
}


def _complete(layout: Layout, named: dict[int, str]) -> dict[int, str]:
    return _list_roles(layout, named) or _balance_sheet_roles(layout, named)


def _list_roles(layout: Layout, named: Roles) -> dict[int, str]:
    """Dates, and no figures but balances: in one column, or in one for each account."""
    if not any(_is_balance_header(layout, column) for column in range(layout.width)):
        return {}
    roles = {column: role for column, role in named.items() if role == "date" and layout.samples[column]}
    find_by_values(layout, roles, "date", lambda cell: is_period(cell) and not accepts(read_count, cell))
    if not roles:
        return {}
    for column in (column for column, role in named.items() if role == "account"):
        if not _is_balance_header(layout, column) or layout.holds(column, is_wording, NAMED_SHARE):
            roles[column] = "account"
    figures = unnamed(layout, roles, read_count)
    balances = [column for column in figures if _is_balance_header(layout, column)]
    if not balances or any(totalled(layout.headers[c]) != "" for c in figures if c not in balances):
        return {}
    roles |= dict.fromkeys(balances, "balance")
    return roles if _is_about_the_bank(layout, roles, named) else {}


def _is_about_the_bank(layout: Layout, roles: Roles, named: Roles) -> bool:
    """A column of "Cash" may be takings, and a "Balance" beside a name may be what a member owes."""
    texts = (*titles_of(layout), *layout.headers)
    has_names = any(named.get(column) != "code" for column in unnamed(layout, roles, is_wording))
    is_held = any(vocabulary.mention("kept", text) or vocabulary.mention("level", text) for text in texts)
    return is_held and not has_names and not bank.is_dated_money(layout)


def _is_balance_header(layout: Layout, column: int) -> bool:
    header = layout.headers[column]
    if level := vocabulary.mention("level", header):
        return level == "closing"
    return bool(vocabulary.mention("remainder", header) or holding_of(header))


def _balance_sheet_roles(layout: Layout, named: Roles) -> dict[int, str]:
    """Of "Period" and "Year to date", it is the second that says what there is."""
    if not _is_balance_sheet(layout):
        return {}
    roles = statement_roles(layout, {column: role for column, role in named.items() if role == "code"})
    figures = sorted(column for column, role in roles.items() if role in ("period_figures", "period_check"))
    headers = headers_of(layout, figures)
    levels = [column for column in figures if headers[column].reach == "to_date"]
    levels = levels or [column for column in figures if roles[column] == "period_figures"]
    names = {column: role for column, role in roles.items() if role in ROLES}
    return names | dict.fromkeys(levels, "day_balances")


def _is_balance_sheet(layout: Layout) -> bool:
    """By its title or its headings, unless it has income and costs too. Bare bank accounts make one."""
    cells = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS, :NAME_COLUMNS]
    names = [text_of(cell) for cell in cells.ravel() if is_wording(cell) and not is_period(cell)]
    bare = [totalled(name) or name for name in (text_of(layout.own[0]), *names)]
    if {"income", "cost"} <= {vocabulary.meaning("side", name) for name in bare}:
        return False
    named = statement_named(layout)
    before = list(takewhile(lambda name: not begins_balance_sheet(name), bare))
    has_both_sides = {nature_of(name).side for name in before} >= SIGNS.keys()
    if named != "position" and (has_both_sides or any(map(is_result, before))):
        return False
    if named == "position" or (named != "trial" and any(map(begins_balance_sheet, bare))):
        return not any(vocabulary.meaning("side", name) == "income" for name in bare)
    lines = [name for name in names if totalled(name) != ""]
    return bool(lines) and all(holding_of(name) or vocabulary.mention("level", name) for name in lines)


def _is_complete(roles: set[str]) -> bool:
    return {"date", "balance"} <= roles or {"indicator", "day_balances"} <= roles


def _evidence(layout: Layout, roles: Roles) -> float:
    """Whatever reads as balances reads as accounts too, with a column for a budget or a total besides."""
    return layout.width if _is_complete(set(roles.values())) else 0


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, BALANCES.names)
    return _read_balance_sheet(sheet) if "day_balances" in sheet else _read_list(sheet)


def _read_list(sheet: Sheet) -> pd.DataFrame:
    sheet.take_headings()
    sheet.drop_totals("date", "account")
    days = _days(sheet, "date")
    columns = sheet.columns("balance")
    figures = read_amounts(sheet, columns).T
    held = [
        PrintedRow(sheet.layout.name_of(c), each, c, effect=1)
        for c, each in zip(columns, figures, strict=True)
    ]
    held = without_their_sum([entry for entry in held if totalled(entry.name) is None] or held)
    for column in set(columns) - {entry.place for entry in held}:
        sheet.skip_column(column, "It adds up other columns.")
    balances = balance_rows(held, days, [sheet.rows.to_numpy()] * len(held), money_scale(sheet))
    if "account" in sheet:
        balances["account"] = sheet.text("account").loc[balances.index].to_numpy()
    return balances


def _days(sheet: Sheet, source: str | int) -> list[date | None]:
    """A month stands for its last day, or for today while it is under way."""
    cells = [cell for cell in sheet.cells(source) if cell != ""]
    if any(accepts(read_written, cell) and not accepts(read_period, cell) for cell in cells):
        return [None if pd.isna(day) else day.date() for day in read_days(sheet, source)]
    slots = slots_from(read_periods(sheet, source, in_turn="account" not in sheet))
    return [_last_day(sheet, slots.get(row)) for row in sheet.rows]


def _last_day(sheet: Sheet, slot: Slot | None) -> date | None:
    if slot is None or slot.span.first_day.date() > sheet.context.today:
        return None
    return slot.day.date() if slot.day else min(slot.span.last_day, sheet.context.today)


def _read_balance_sheet(sheet: Sheet) -> pd.DataFrame:
    headers = headers_of(sheet.layout, sheet.columns("day_balances"))
    dated = {column: day for column, day in _days_of_columns(sheet, headers).items() if day}
    slots = {column: Slot(Span.beginning(day), day=pd.Timestamp(day)) for column, day in dated.items()}
    statement = Statement(entries_across(sheet, slots), list(dict.fromkeys(slots.values())))
    entries, held = outline_balance_sheet(statement.entries)
    for entry in entries:
        if entry.place not in {account.place for account in held}:
            leave_out(sheet, statement, entry, REASONS.get(entry.kind, NOT_CASH))
    scale = money_scale(sheet)
    days = list(dict.fromkeys(dated.values()))
    _prove(sheet, entries, held, days, scale)
    return balance_rows(held, days, [statement.rows_of(entry) for entry in held], scale)


def _days_of_columns(sheet: Sheet, headers: dict[int, Header]) -> dict[int, date | None]:
    """Under "As at 30 June 2026", the column "2025" is for 30 June 2025."""
    titled = stated_day(sheet.layout)
    days: dict[int, date | None] = {}
    named: dict[int, Cell] = {}
    for column, header in headers.items():
        if header.period is None:
            days[column] = titled or Span(ask_last_month(sheet)).last_day
        elif (
            titled and accepts(read_period, header.period) and read_period(header.period).basis is Basis.YEAR
        ):
            years_back = (titled.year - (read_period(header.period).year or 0)) % 100
            days[column] = (pd.Timestamp(titled) - pd.DateOffset(years=years_back)).date()
        else:
            named[column] = header.period
    if named:
        days |= dict(zip(named, _days(sheet.of_headers(list(named.values())), 0), strict=True))
    return dict(sorted(days.items()))


def _prove(
    sheet: Sheet, entries: list[PrintedRow], held: list[PrintedRow], days: list[date], scale: int
) -> None:
    """Against the first total that closes a heading over a bank account."""
    total = next((entry for entry in entries if _closes_over(entry, held)), None)
    if total is None or total.opener is None:
        return
    within = entries[entries.index(total.opener) : entries.index(total)]
    parts = [entry for entry in within if entry.is_line or entry in held]
    summed = stacked(parts, len(days)).sum(axis=0)
    is_wrong = differs(
        np.abs(total.figures), np.abs(summed), rounding_slack(last_place(entries), len(parts))
    )[0]
    at = int(is_wrong.argmax()) if is_wrong.any() else days.index(max(days))
    formats = sheet.context.formats
    stated, found = (formats.money(figures[at] * scale, exact=True) for figures in (total.figures, summed))
    when = formats.day(days[at])
    if is_wrong.any():
        text = f"On {when}, “{total.name}” in row {total.place} is {stated}, but its lines come to {found}."
        disagree(sheet, text, total.place)
    else:
        lines = counted(len(parts), "line")
        sheet.prove(Proof(True, f"On {when}, “{total.name}” is {found} over {lines}, as the sheet says."))


def _closes_over(total: PrintedRow, held: list[PrintedRow]) -> bool:
    opener = total.opener
    return bool(opener and total.is_stated and any(opener.place < each.place < total.place for each in held))


FORM = Form(BALANCES, ROLES, "dates and balances", _is_complete, _read, _complete, _evidence)
