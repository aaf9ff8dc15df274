"""The structure of a statement: which rows are headings, lines or totals, and the headings of each line.

No one sign is enough. "Total Energies sponsorship" is real, a subtotal may have no label at all, and
accounting programs save totals as 0. So names, indents and arithmetic are weighed together. Where they
leave a doubt, `Assumptions` settle it, and `proof` tries others if the sheet's totals do not bear them out.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.empty_lines import empty_lines
from manager_desk.sheets.forms.accounts.entries import (
    LONGEST_RUN,
    PENNY,
    EntryKind,
    PrintedRow,
    adds_up,
    agreed_figures,
    is_beyond_chance,
    last_place,
    rounding_slack,
    stacked,
)
from manager_desk.sheets.forms.accounts.totals import mark_totals
from manager_desk.sheets.forms.lines import is_result, nature_of, side_of_heading, totalled

NEARLY = 0.25  # a row within this share of the lines indented under it is meant as their sum


@dataclass(frozen=True)
class Assumptions:
    """How doubtful rows are read. By default, what adds up only by chance is taken for a line."""

    sums_are_totals: bool = False  # a row that equals the lines above it is their total
    sums_are_headings: bool = False  # a row that equals the lines beneath it is their heading
    less_subtracts: bool = False  # "Less refunds" comes off its neighbours, though it has no minus sign
    exceptions: frozenset[int] = frozenset()  # the numbers of rows that are read the other way


def outline(rows: Sequence[PrintedRow], assumed: Assumptions) -> list[PrintedRow]:
    """A copy of the rows with their kinds and headings, and any side that a heading gives."""
    entries = [replace(row) for row in rows]
    exceptions = {entries[number] for number in assumed.exceptions}
    _mark_by_name(entries, assumed, exceptions)
    _close_named_totals(entries)
    _mark_indented_parents(entries, exceptions)
    mark_totals(entries, exceptions, trust_sums=assumed.sums_are_totals)
    lines = sum(entry.is_line for entry in entries)
    _mark_other_parents(entries, assumed, exceptions)
    if (
        sum(entry.is_line for entry in entries) < lines
    ):  # a total could not be seen while its parts counted twice
        mark_totals(entries, exceptions, trust_sums=assumed.sums_are_totals)
    _follow_headings(entries)
    for entry in entries:
        _take_side_from_headings(entry, is_exception=entry in exceptions)
    return entries


def _mark_by_name(entries: list[PrintedRow], assumed: Assumptions, exceptions: set[PrintedRow]) -> None:
    for entry in (entry for entry in entries if entry.is_line):
        aside = vocabulary.mention("aside", entry.name)
        if vocabulary.mention("level", entry.name):
            entry.is_doubtful = True
            entry.kind = EntryKind.LINE if entry in exceptions else EntryKind.LEVEL
        elif aside == "part" or _is_ratio(entry):
            entry.is_doubtful = True
            entry.kind = EntryKind.LINE if entry in exceptions else EntryKind.ASIDE
        elif aside == "less" and assumed.less_subtracts:
            entry.figures = -entry.figures


def _is_ratio(entry: PrintedRow) -> bool:
    """Such as "Wages as % of turnover" and "Average gate", but not "Sales 20%" or "Average attendance"."""
    if nature_of(entry.name).unit or (is_result(entry.name) and "%" not in entry.name):
        return False
    return vocabulary.mention("aside", entry.name) == "ratio" or bool(re.search(r"(?<![\d ]) *%", entry.name))


def _close_named_totals(entries: list[PrintedRow]) -> None:
    """Pair each "Total X" with the X above it."""
    unclosed: dict[str, list[PrintedRow]] = {}
    for entry in (entry for entry in entries if entry.is_line or entry.is_heading):
        if openers := unclosed.get(totalled(entry.name) or ""):
            entry.opener = next((each for each in reversed(openers) if each.is_heading), openers[-1])
            entry.kind = EntryKind.TOTAL
            openers.remove(entry.opener)
        elif key := vocabulary.key_of(entry.name):
            unclosed.setdefault(key, []).append(entry)


def _mark_indented_parents(entries: list[PrintedRow], exceptions: set[PrintedRow]) -> None:
    """A row that shows the sum of the lines indented beneath it, or nearly, is their heading."""
    openers = {entry.opener for entry in entries}
    unit = last_place(entries)
    for number, entry in reversed(list(enumerate(entries))):
        if not entry.is_line or entry in openers or is_result(entry.name) or not entry.name:
            continue
        children = _indented_under(entries, number)
        sums = np.cumsum(stacked(children, len(entry.figures)), axis=0)
        adds = len(agreed_figures(entry.figures, sums, rounding_slack(unit, len(children)))) > 0
        is_near = (
            len(children) > 1 and np.abs(sums[-1] - entry.amounts).sum() < NEARLY * np.abs(sums[-1]).sum()
        )
        if adds or (is_near and totalled(entry.name) is None):
            entry.is_doubtful = True
            entry.kind = EntryKind.LINE if entry in exceptions else EntryKind.HEADING


def _indented_under(entries: list[PrintedRow], number: int) -> list[PrintedRow]:
    beneath = (entries[at] for at in range(number + 1, len(entries)))
    indented = takewhile(lambda entry: entry.indent > entries[number].indent, beneath)
    return [entry for entry in indented if entry.is_line]


def _mark_other_parents(entries: list[PrintedRow], assumed: Assumptions, exceptions: set[PrintedRow]) -> None:
    """With no indent to show it, a row is a heading if it equals the next lines by more than chance."""
    if not entries:
        return
    below = np.empty((0, len(entries[0].figures)))  # the nearest first
    side_below = None
    openers = {entry.opener for entry in entries}
    unit = last_place(entries)
    for entry in reversed(entries):
        is_against = {nature_of(entry.name).side, side_below} == {"income", "cost"}  # a club may break even
        if entry.is_line and entry not in openers and len(below) > 1 and not is_against:
            sums = np.cumsum(below, axis=0)[1:]
            is_announced = totalled(entry.name) is not None or bool(vocabulary.meaning("side", entry.name))
            agreed = agreed_figures(
                entry.figures, sums, rounding_slack(unit, len(below)) if is_announced else PENNY
            )
            if len(agreed):
                is_no_chance = is_beyond_chance(agreed) and not adds_up(entry.figures, below).any()
                is_parent = is_announced or assumed.sums_are_headings or is_no_chance
                is_exception = entry in exceptions and not entry.is_doubtful
                entry.is_doubtful = True
                entry.kind = EntryKind.HEADING if is_parent != is_exception else EntryKind.LINE
        if entry.is_line:
            below = np.vstack([entry.amounts, below[:LONGEST_RUN]])
            side_below = nature_of(entry.name).side or side_below
        elif entry.is_sum or (entry.is_heading and side_of_heading(entry.name)):
            below = below[:0]
            side_below = None


def _follow_headings(entries: list[PrintedRow]) -> None:
    """A heading lasts until its own total or, if it has none, until the next heading or total of its rank."""
    closed = {entry.opener for entry in entries}
    indenting = {
        entry for entry, after in pairwise(entries) if after.indent > entry.indent and not after.is_sum
    }
    empty = empty_lines(entries, headings=closed | indenting)
    above: list[PrintedRow] = []
    for at, entry in enumerate(entries):
        if entry in empty:
            continue
        if entry.opener in above:
            finished = above.index(entry.opener)
            entry.path = [heading.name for heading in above[: finished + 1]]
            del above[finished:]
            continue
        while above and above[-1] not in closed:
            if not _ends(above[-1], entry, entries[at - 1], indents=above[-1] in indenting):
                break
            above.pop()
        entry.path = [heading.name for heading in above]
        if entry.name and (entry in closed or entry.is_heading or (entry.is_line and entry in indenting)):
            above.append(entry)


def _ends(heading: PrintedRow, entry: PrintedRow, previous: PrintedRow, *, indents: bool) -> bool:
    """ "Income" and "Costs" outlast the smaller headings under them, even where nothing is indented."""
    if entry.indent > heading.indent and entry.kind is not EntryKind.RESULT:
        return False
    is_side = bool(vocabulary.meaning("side", heading.name))
    if entry.is_heading:
        changes_side = side_of_heading(entry.name) not in (None, side_of_heading(heading.name))
        is_within = (
            is_side or previous is heading or (entry.is_stated and not heading.is_stated and not indents)
        )
        return changes_side or bool(vocabulary.meaning("side", entry.name)) or not is_within
    if entry.is_sum:
        is_inner = is_side or bool(entry.name and totalled(entry.name) is None and not heading.is_stated)
        return not is_inner or entry.kind is EntryKind.RESULT or bool(side_of_heading(entry.name))
    return indents and not is_side


def _take_side_from_headings(entry: PrintedRow, *, is_exception: bool) -> None:
    """Under no heading "Members" is a count, unless a total shows it to be their subscriptions."""
    own = nature_of(entry.name)
    entry.side = next(filter(None, map(side_of_heading, entry.path)), None)
    if entry.is_line and own.side == "other" and entry.side in (None, "other"):
        entry.is_doubtful = True
        entry.side, entry.unit = (None, None) if is_exception else own
