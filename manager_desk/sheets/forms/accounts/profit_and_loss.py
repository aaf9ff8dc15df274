"""A statement of income and costs, read as its totals bear out, into rows of the ledger."""

from dataclasses import replace
from datetime import date
from itertools import takewhile

import numpy as np
import pandas as pd

from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.amounts import UNIT
from manager_desk.sheets.forms.accounts.checks import net_of
from manager_desk.sheets.forms.accounts.columns import Slot
from manager_desk.sheets.forms.accounts.entries import (
    NOWHERE,
    PENNY,
    EntryKind,
    PrintedRow,
    adds_up,
    agreed_figures,
    stacked,
)
from manager_desk.sheets.forms.accounts.holdings import (
    NOT_CASH,
    balance_rows,
    begins_balance_sheet,
    holding_of,
    outline_balance_sheet,
    without_their_sum,
)
from manager_desk.sheets.forms.accounts.periods import Span, year_shown
from manager_desk.sheets.forms.accounts.proof import RowsReading, interpret
from manager_desk.sheets.forms.accounts.sides import SIGNS
from manager_desk.sheets.forms.accounts.statements import Statement
from manager_desk.sheets.forms.accounts.titles import holds_budget, statement_named
from manager_desk.sheets.forms.accounts.verdict import give_verdict
from manager_desk.sheets.forms.lines import is_result, money_scale, nature_of, side_of_heading, totalled
from manager_desk.sheets.sheet import HEADING, TOTALS, Doubt, Sheet

REASONS = {
    EntryKind.HEADING: HEADING,
    EntryKind.TOTAL: TOTALS,
    EntryKind.RESULT: TOTALS,
    EntryKind.LEVEL: "This is a balance, and no income or cost.",
    EntryKind.ASIDE: "This is a note on other lines, and no part of the result.",
}


def read_statement(sheet: Sheet, statement: Statement) -> pd.DataFrame:
    """Rows of `LEDGER`. Bank balances at its foot go to `sheet.balances`."""
    trading, position = _apart(statement.entries)
    reading = interpret(_with_movement(trading))
    if not position and _is_balance_sheet(sheet, reading.entries):
        position = trading
        reading = interpret([])
    _ask_about_last_line(sheet, reading.entries)
    scale = money_scale(sheet)
    give_verdict(sheet, statement, reading, scale)
    accounts = _accounts_at_foot(reading.entries, statement)
    lines = [entry for entry in reading.entries if entry.is_line and entry not in accounts]
    position, held = outline_balance_sheet(position)
    held = held or _closing_balances(reading, statement, accounts)
    if held:
        days = _balance_days(sheet, statement, lines)
        sheet.balances = balance_rows(held, days, [statement.rows_of(entry) for entry in held], scale)
    stored = {entry.place for entry in [*lines, *held]}
    for entry in (*reading.entries, *position):
        if entry.place not in stored:
            leave_out(sheet, statement, entry, REASONS.get(entry.kind, NOT_CASH))
    if year := year_shown(sheet, [slot.span for slot in statement.slots]):
        sheet.year_began = year.first_day
    if statement.rows is None:
        sheet.count_in(entry.place for entry in held)
    return _without_forecasts(sheet, _without_empty_future(sheet, _ledger(statement, lines, scale)))


def leave_out(sheet: Sheet, statement: Statement, entry: PrintedRow, reason: str) -> None:
    """An entry that is not stored needs no doubts about its cells."""
    if entry.place == NOWHERE:
        return
    if statement.rows is not None:
        if not entry.is_heading:
            sheet.skip_column(entry.place, "It adds up other columns." if entry.is_sum else reason)
            name = sheet.layout.name_of(entry.place)
            sheet.doubts = [doubt for doubt in sheet.doubts if doubt.column != name]
    else:
        sheet.doubts = [doubt for doubt in sheet.doubts if doubt.row != entry.place]
        sheet.doubts.append(Doubt(entry.place, "", entry.name[:100], reason, left_out=True))


def _apart(entries: list[PrintedRow]) -> tuple[list[PrintedRow], list[PrintedRow]]:
    """Hand-made accounts often go on, under the same header, to what the club owns and owes."""
    trading: list[PrintedRow] = []
    position: list[PrintedRow] = []
    part = trading
    may_begin = True  # not among the costs, where "Fixed assets" heads what was bought
    for entry in entries:
        side = vocabulary.meaning("side", entry.name)
        if entry.is_heading and side in SIGNS:
            part = trading
            may_begin = False
        elif entry.is_heading and begins_balance_sheet(entry.name):
            is_sure = vocabulary.mention("statement", entry.name) == "position"
            is_sure |= bool(vocabulary.mention("level", entry.name))
            part = position if may_begin or is_sure else part
        may_begin |= bool(vocabulary.mention("result", entry.name) or vocabulary.mention("total", entry.name))
        part.append(entry)
    return trading, position


def _is_balance_sheet(sheet: Sheet, entries: list[PrintedRow]) -> bool:
    """A sheet with no word of income or costs may list what is owned and owed."""
    names = [entry.name for entry in entries if entry.is_heading or entry.is_sum]
    if statement_named(sheet.layout) or any(map(side_of_heading, names)) or any(map(is_result, names)):
        return False
    if _has_equal_halves(entries):
        question = "Both halves of the sheet have the same total, as in a balance sheet. What do they list?"
    elif _has_bank_and_debts([entry.name for entry in entries if entry.is_line]):
        question = "The sheet has a bank account and debts or assets, but no income. What does it list?"
    else:
        return False
    choices = {"trading": "Income and costs", "standing": "Assets and liabilities"}
    return sheet.ask("accounts", question, choices) == "standing"


def _ask_about_last_line(sheet: Sheet, entries: list[PrintedRow]) -> None:
    """A last line that brings the result to exactly nothing may be the result, under some other name."""
    lines = [entry for entry in entries if entry.is_money]
    if len(lines) < 3 or lines[-1] is not entries[-1] or not all(line.effect for line in lines):
        return
    last = lines[-1]
    if (
        not last.is_stated
        or nature_of(last.name).side
        or any(each.kind is EntryKind.RESULT for each in entries)
    ):
        return
    if np.allclose(net_of(lines, len(last.figures)), 0, atol=PENNY):
        question = f"“{last.name}” is exactly what the other lines leave over. What is it?"
        choices = {"summary": "The result", "payment": "A line like the others"}
        if sheet.ask("summary", question, choices) == "summary":
            last.kind = EntryKind.RESULT


def _has_equal_halves(entries: list[PrintedRow]) -> bool:
    sums = [entry for entry in entries if entry.is_sum and entry.is_stated]
    halves = (entries[entries.index(each) : entries.index(sums[-1])] for each in sums[:-1])
    return any(
        adds_up(sums[-1].figures, half[0].amounts).any() and any(entry.is_line for entry in half)
        for half in halves
    )


def _has_bank_and_debts(names: list[str]) -> bool:
    return (
        any(map(holding_of, names))
        and any(vocabulary.mention("standing", name) for name in names)
        and all(nature_of(name).side != "income" for name in names)
    )


def _with_movement(entries: list[PrintedRow]) -> list[PrintedRow]:
    """Where a sheet has no result, the closing balance less the opening one may stand for it."""
    levels = {vocabulary.mention("level", entry.name): entry for entry in entries}
    if not {"opening", "closing"} <= levels.keys() or any(is_result(entry.name) for entry in entries):
        return entries
    moved = levels["closing"].figures - levels["opening"].figures
    after = entries.index(levels["closing"]) + 1
    while after < len(entries) and totalled(entries[after].name) is not None:
        after += 1
    return [*entries[:after], PrintedRow("Balance", moved, NOWHERE), *entries[after:]]


def _accounts_at_foot(entries: list[PrintedRow], statement: Statement) -> list[PrintedRow]:
    """Such as "Current account" beneath the last sum. Higher up, "Cash collection" is a line like others."""
    last = entries[-1:] if entries and entries[-1].is_line and holding_of(entries[-1].name) == "bank" else []
    if last and _moves_with_result(last[0], entries[:-1], statement):
        return last
    results = [number for number, entry in enumerate(entries) if entry.kind is EntryKind.RESULT]
    holdings = len(list(takewhile(lambda entry: holding_of(entry.name) == "bank", reversed(entries))))
    follow_total = 0 < holdings < len(entries) and entries[-holdings - 1].is_sum
    return [
        entry
        for entry in entries[max(results, default=len(entries) - holdings * follow_total) :]
        if entry.kind in (EntryKind.LINE, EntryKind.ASIDE) and holding_of(entry.name) == "bank"
        if not any(map(side_of_heading, entry.path)) and not vocabulary.mention("aside", entry.name)
    ]


def _closing_balances(
    reading: RowsReading, statement: Statement, accounts: list[PrintedRow]
) -> list[PrintedRow]:
    """A balance carried forward is all that is held. Otherwise each account named is a part of it."""
    closing = [
        entry
        for number, entry in enumerate(reading.entries)
        if entry in accounts
        or (entry.kind is EntryKind.LEVEL and vocabulary.mention("level", entry.name) == "closing")
        or (number not in reading.borne_out and _is_running_balance(entry, reading.entries, statement))
    ]
    whole = [entry for entry in closing if not holding_of(entry.name)]
    return [replace(entry, effect=1) for entry in whole[-1:] or without_their_sum(closing)]


def _is_running_balance(entry: PrintedRow, entries: list[PrintedRow], statement: Statement) -> bool:
    return bool(vocabulary.meaning("remainder", entry.name)) and _moves_with_result(entry, entries, statement)


def _moves_with_result(entry: PrintedRow, entries: list[PrintedRow], statement: Statement) -> bool:
    """Whether it changes by each period's result, from some start other than nothing."""
    order = sorted((slot.span, at) for at, slot in enumerate(statement.slots) if not slot.is_budget)
    in_turn = [at for _, at in order]
    net = net_of([line for line in entries if line.is_money], len(statement.slots))[in_turn]
    levels = entry.figures[in_turn]
    return len(agreed_figures(np.diff(levels), net[None, 1:])) > 0 and not np.isclose(levels[0], net[0])


def _balance_days(sheet: Sheet, statement: Statement, lines: list[PrintedRow]) -> list[date | None]:
    """The end of each period that has happened. A formula carries the balance on through empty months."""
    has_begun = np.count_nonzero(stacked(lines, len(statement.slots)), axis=0) >= min(len(lines), 1)

    def last_day(slot: Slot) -> date | None:
        day = slot.day.date() if slot.day else slot.span.last_day
        return None if slot.is_budget or day > sheet.context.today else day

    return [last_day(slot) if begun else None for slot, begun in zip(statement.slots, has_begun, strict=True)]


def _ledger(statement: Statement, lines: list[PrintedRow], scale: int) -> pd.DataFrame:
    slots = statement.slots
    factors = [
        factor * (1 if line.unit else scale) for line, factor in zip(lines, _signs(lines), strict=True)
    ]
    scaled = (line.figures * factor for line, factor in zip(lines, factors, strict=True))
    figures = np.concatenate([np.empty(0), *scaled]).round(6) + 0  # adding 0 makes -0 plain
    is_budget = np.tile(np.array([slot.is_budget for slot in slots], bool), len(lines))
    described = [(line.name or None, line.side, _group(line), line.unit) for line in lines]
    ledger = pd.DataFrame(described, columns=["indicator", "side", "group", "unit"], dtype=object)
    ledger = ledger.loc[ledger.index.repeat(len(slots))].assign(
        period=np.tile(np.array([slot.span.first_day for slot in slots], "datetime64[us]"), len(lines)),
        months=np.tile(np.array([slot.span.months for slot in slots], float), len(lines)),
        value=np.where(is_budget, np.nan, figures),
        budget=np.where(is_budget, figures, np.nan),
    )
    ledger.index = pd.Index(np.concatenate([np.empty(0, int), *map(statement.rows_of, lines)]))
    return ledger[~np.isnan(figures)]


def _without_empty_future(sheet: Sheet, ledger: pd.DataFrame) -> pd.DataFrame:
    """Programs print zeros for the months to come, in which nothing has happened yet."""
    is_open = ledger.period >= Span.beginning(sheet.context.today).first_day
    is_empty = ledger.value.abs().groupby(ledger.period.to_numpy()).transform("sum") == 0
    unwanted = is_open & is_empty & ledger.value.notna()
    if not unwanted.any() or holds_budget(sheet):
        return ledger
    sheet.count_in(ledger.index)
    return ledger[~unwanted]


def _without_forecasts(sheet: Sheet, ledger: pd.DataFrame) -> pd.DataFrame:
    """A treasurer's sheet may run on from what happened to what is expected, with nothing to mark where."""
    is_ahead = (ledger.period > pd.Timestamp(sheet.context.today)) & ledger.value.notna()
    is_open = (ledger.period >= Span.beginning(sheet.context.today).first_day) & ledger.value.notna()
    has_past = (~is_open & ledger.value.notna()).any()
    if not (is_ahead.any() and has_past) or holds_budget(sheet):
        return ledger
    first = Span.beginning(ledger.period[is_ahead].min()).name
    question = f"The sheet has figures for {first}, which has not begun. Keep the months that have not ended?"
    choices = {"drop": "No, they are a forecast", "keep": "Yes, as actual figures"}
    if sheet.ask("future", question, choices, "drop") == "keep":
        return ledger
    sheet.count_in(ledger.index)
    return ledger[~is_open]


def _signs(lines: list[PrintedRow]) -> list[int]:
    """Income is positive. Costs keep their printed sign, unless some run one way and some the other."""
    are_costs_alike = len({line.effect for line in lines if line.side == "cost" and line.is_stated}) == 1
    return [
        1
        if line.side not in SIGNS or (line.side == "cost" and are_costs_alike)
        else SIGNS[line.side] * line.effect
        for line in lines
    ]


def _group(line: PrintedRow) -> str | None:
    return GROUP_SEPARATOR.join(heading for heading in line.path if not UNIT.fullmatch(heading)) or None
