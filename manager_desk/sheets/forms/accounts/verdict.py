"""One sentence on whether a statement agrees with its own totals, or where it first does not."""

from typing import NamedTuple

import numpy as np

from manager_desk.sheets.forms.accounts.checks import Check, faults_among, net_of
from manager_desk.sheets.forms.accounts.entries import (
    PENNY,
    EntryKind,
    PrintedRow,
    differs,
    last_place,
    rounding_slack,
    stacked,
)
from manager_desk.sheets.forms.accounts.periods import Span
from manager_desk.sheets.forms.accounts.proof import RowsReading, disagree
from manager_desk.sheets.forms.accounts.statements import CrossTotal, Statement
from manager_desk.sheets.sheet import Proof, Sheet

SAME_MONTHS = 2 / 3  # if this share of lines add up to "Year to date", it is for the months that are shown


class _CrossCheck(NamedTuple):
    """A cross total, and the lines that do not add up to it."""

    total: CrossTotal
    wrong: dict[PrintedRow, float]


def give_verdict(sheet: Sheet, statement: Statement, reading: RowsReading, scale: int) -> None:
    """`scale` is what the printed figures are multiplied by. A sheet with no totals has no proof."""
    crossed = [
        check for total in statement.cross_totals if (check := _cross_check(statement, reading, total))
    ]
    if wrong := next(iter(faults_among(reading.checks, reading.entries)), None):
        _report_total(sheet, statement, reading, wrong, scale)
    elif across := next((check for check in crossed if check.wrong), None):
        line, summed = next(iter(across.wrong.items()))
        stated = _money(sheet, across.total.figures[line.place] * scale)
        found = _money(sheet, summed * scale)
        text = f"The periods of “{line.name}” come to {found}, but “{across.total.name}” says {stated}."
        disagree(sheet, text, line.place if statement.rows is None else None)
    elif reading.borne_out or crossed:
        sheet.prove(Proof(True, _agreement(sheet, statement, reading, scale)))


def _cross_check(statement: Statement, reading: RowsReading, total: CrossTotal) -> _CrossCheck | None:
    """None if it has nothing to say about these periods."""
    taken = [slot.is_budget == total.is_budget for slot in statement.slots]
    lines = [
        line
        for line in reading.entries
        if line.is_money
        and np.nan_to_num(total.figures.get(line.place, np.nan))
        and np.isfinite(line.figures).any()
    ]
    if not lines or sum(taken) < 2:
        return None
    sums = stacked(lines, len(taken))[:, taken].sum(axis=1)
    stated = np.abs([total.figures[line.place] for line in lines])
    is_wrong = differs(stated, np.abs(sums), rounding_slack(last_place(lines), sum(taken)))[0]
    if not total.is_whole and (~is_wrong).mean() < SAME_MONTHS:
        return None
    return _CrossCheck(total, {lines[at]: float(sums[at]) for at in np.flatnonzero(is_wrong)})


def _report_total(sheet: Sheet, statement: Statement, reading: RowsReading, check: Check, scale: int) -> None:
    at = int(check.is_wrong.argmax())
    total = check.total
    slot = statement.slots[at]
    row = int(statement.rows_of(total)[at])
    name = f"“{total.name}” in row {row}" if total.name else f"the unnamed figure in row {row}"
    when = f"In the budget for {slot.span.name}" if slot.is_budget else f"For {slot.span.name}"
    stated = _money(sheet, total.figures[at] * scale)
    expected = _money(sheet, check.expected[at] * scale)
    if total.kind is EntryKind.RESULT:
        text = f"{when}, {name} is {stated}, but income less costs is {expected}."
    else:
        text = f"{when}, {name} is {stated}, but its lines come to {expected}."
    gap = abs(abs(check.expected[at]) - abs(total.figures[at]))
    lines = [line for line in reading.entries[: check.number] if line.is_money]
    culprits = [line.name for line in lines if abs(abs(line.amounts[at]) - gap) < PENNY]
    disagree(
        sheet, f"{text} The difference is the amount of “{culprits[0]}”." if len(culprits) == 1 else text, row
    )


def _agreement(sheet: Sheet, statement: Statement, reading: RowsReading, scale: int) -> str:
    """It quotes what happened or, from a sheet that has only a budget, that."""
    lines = [entry for entry in reading.entries if entry.is_money]
    width = len(statement.slots)
    filled = [at for at in range(width) if any(line.amounts[at] for line in lines)]
    quoted = [at for at in filled if not statement.slots[at].is_budget] or filled
    if not quoted or not _states_result(reading, net_of(lines, width), quoted):
        if len(lines) == 1:
            return "The line agrees with the sheet's own totals."
        return f"The {len(lines):,} lines agree with the sheet's own totals."
    income = net_of([line for line in lines if line.side == "income"], width)[quoted].sum() * scale
    costs = -net_of([line for line in lines if line.side == "cost"], width)[quoted].sum() * scale
    spans = [statement.slots[at].span for at in quoted]
    first = min(spans).first
    when = Span(first, max(span.last for span in spans) - first + 1).name
    return (
        f"For {when}, income of {_money(sheet, income)} less costs of {_money(sheet, costs)} leaves "
        f"{'a surplus' if income >= costs else 'a deficit'} of {_money(sheet, abs(income - costs))}, "
        "as the sheet says."
    )


def _states_result(reading: RowsReading, net: np.ndarray, quoted: list[int]) -> bool:
    """Whether the sheet gives the result of all its lines, for each of those periods."""
    return any(
        check.agrees and np.allclose(check.expected, net) and np.isfinite(check.total.figures[quoted]).all()
        for check in reading.checks
        if check.total.kind is EntryKind.RESULT
    )


def _money(sheet: Sheet, amount: float) -> str:
    return sheet.context.formats.money(amount, exact=True)
