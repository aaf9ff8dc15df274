"""A reading of a statement held against each total that the sheet states."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.entries import (
    LONGEST_RUN,
    EntryKind,
    PrintedRow,
    differs,
    last_place,
    rounding_slack,
    runs,
    stacked,
)
from manager_desk.sheets.forms.lines import is_only_a_side, is_result, side_of_heading, totalled


@dataclass(frozen=True, eq=False)
class Check:
    number: int  # of the total, among the entries
    total: PrintedRow
    expected: np.ndarray  # what its lines come to, in each period
    is_wrong: np.ndarray  # in each period

    @property
    def agrees(self) -> bool:
        return not self.is_wrong.any()


def check_totals(entries: list[PrintedRow]) -> list[Check]:
    """From the top of the sheet."""
    unit = last_place(entries)
    checks = []
    for number, entry in enumerate(entries):
        if entry.is_stated and (entry.is_sum or entry.is_heading):
            sums = _sums_for(entry, entries[:number], entries[number + 1 :])
            if len(sums):
                lines = sum(each.is_line for each in (entries if entry.is_heading else entries[:number]))
                checks.append(_closest(number, entry, sums, rounding_slack(unit, lines)))
    return checks


def faults_among(checks: list[Check], entries: list[PrintedRow]) -> list[Check]:
    """Those that do not agree and ought to.

    One result that agrees proves all the lines above it. Others may then be what they like, such as EBITDA or
    last year's surplus. "Balance" need not be a result at all.
    """
    lines_above = np.cumsum([entry.is_money for entry in entries])
    results = [check for check in checks if check.total.kind is EntryKind.RESULT]
    proved = max((lines_above[check.number] for check in results if check.agrees), default=0)
    excused = {
        check
        for check in results
        if lines_above[check.number] <= proved or vocabulary.meaning("remainder", check.total.name)
    }
    return [check for check in checks if not check.agrees and check not in excused]


def net_of(lines: list[PrintedRow], width: int) -> np.ndarray:
    """Income less costs, in each period."""
    return np.array([line.effect for line in lines]) @ stacked(lines, width)


def _closest(number: int, total: PrintedRow, sums: np.ndarray, slack: float) -> Check:
    """The sum that misses in the fewest periods, and then by least. A total may go without its sign."""
    wrong = differs(np.abs(total.figures), np.abs(sums), slack)
    distance = np.nansum(np.abs(np.abs(sums) - np.abs(total.figures)), axis=1)
    best = np.lexsort((distance, wrong.sum(axis=1)))[0]
    return Check(number, total, sums[best], wrong[best])


def _sums_for(total: PrintedRow, above: list[PrintedRow], below: list[PrintedRow]) -> np.ndarray:
    """Everything that the total might fairly stand for."""
    width = len(total.figures)
    if total.is_heading:
        return np.cumsum(stacked([entry for entry in below if entry.is_line][:LONGEST_RUN], width), axis=0)
    if total.kind is EntryKind.RESULT:
        return _results(total, above)
    lines = [entry for entry in above if entry.is_money or (entry.is_line and total.side == "other")]
    if not lines:
        return np.empty((0, width))
    side = side_of_heading(total.name)
    names_its_start = bool(total.opener or is_only_a_side(totalled(total.name) or ""))
    first_rows = _section_starts(above) | {total.opener}
    is_whole = np.array([not names_its_start or line in first_rows for line in reversed(lines)])
    if total.opener and total.opener.is_line:
        is_whole[:] = True
    amounts = stacked(lines, width)
    gains = amounts * [[line.effect] for line in lines]
    sums = [runs(amounts)[is_whole], runs(gains)[is_whole]]
    if side:
        sums.append(gains[[line.side == side for line in lines]].sum(axis=0, keepdims=True))
    # Receipts and payments accounts add a balance or the surplus to one side, to make the two sides equal.
    balanced = [entry for entry in above if entry.is_money or entry.kind is EntryKind.LEVEL]
    balanced += [entry for entry in above[-1:] if entry.kind is EntryKind.RESULT]
    is_extra = [not entry.is_money for entry in reversed(balanced)]
    if any(is_extra):
        sums.append(runs(stacked(balanced, width))[is_extra.index(True) :])
    return np.vstack(sums)


def _section_starts(entries: list[PrintedRow]) -> set[PrintedRow]:
    """The lines that come first, or after a heading, a total, a blank row or the other side's lines."""
    rows = [entry for entry in entries if entry.is_money or entry.is_heading or entry.is_sum]
    later = {
        entry
        for before, entry in pairwise(rows)
        if not before.is_money or entry.follows_gap or before.side != entry.side
    }
    return {*rows[:1], *later}


def _results(result: PrintedRow, above: list[PrintedRow]) -> np.ndarray:
    """Of all the lines, or of those since an earlier result, as on a sheet with one for each team.

    "Bar profit" may also be that of one section. There are none if all lines are on one side, since the
    other is then in another table.
    """
    width = len(result.figures)
    lines = [entry for entry in above if entry.is_money]
    if len({line.side for line in lines}) < 2 and all(line.side for line in lines):
        return np.empty((0, width))
    gains = stacked(above, width) * [[entry.effect * entry.is_money] for entry in above]
    is_start = [
        entry is above[0]
        or entry.kind is EntryKind.RESULT
        or (entry.is_heading and not is_result(result.name))
        for entry in above
    ]
    has_lines = runs(np.array([entry.is_money for entry in above])) > 0
    return runs(gains)[np.array(is_start[::-1]) & has_lines]
