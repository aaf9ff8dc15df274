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
from manager_desk.sheets.forms.accounts.entries import (
    LONGEST_RUN,
    MOST_SIGNS,
    PENNY,
    Entry,
    EntryKind,
    adds_up,
    agreed_figures,
    every_sign,
    is_beyond_chance,
    last_place,
    rounding_slack,
    runs,
    stacked,
)
from manager_desk.sheets.forms.lines import is_result, nature_of, side_of_heading, totalled

NEARLY = 0.25  # a row within this share of the lines indented under it is meant as their sum


@dataclass(frozen=True)
class Assumptions:
    """How doubtful rows are read. By default, what adds up only by chance is taken for a line."""

    sums_are_totals: bool = False  # a row that equals the lines above it is their total
    sums_are_headings: bool = False  # a row that equals the lines beneath it is their heading
    less_subtracts: bool = False  # "Less refunds" comes off its neighbours, though it has no minus sign
    exceptions: frozenset[int] = frozenset()  # the numbers of rows that are read the other way


def outline(rows: Sequence[Entry], assumed: Assumptions) -> list[Entry]:
    """A copy of the rows with their kinds and headings, and any side that a heading gives."""
    entries = [replace(row) for row in rows]
    exceptions = {entries[number] for number in assumed.exceptions}
    _mark_by_name(entries, assumed, exceptions)
    _close_named_totals(entries)
    _mark_indented_parents(entries, exceptions)
    _mark_other_totals(entries, assumed, exceptions)
    _mark_other_parents(entries, assumed, exceptions)
    _follow_headings(entries)
    for entry in entries:
        _take_side_from_headings(entry, is_exception=entry in exceptions)
    return entries


def _mark_by_name(entries: list[Entry], assumed: Assumptions, exceptions: set[Entry]) -> None:
    for entry in (entry for entry in entries if entry.is_line):
        aside = vocabulary.mention("aside", entry.name)
        if vocabulary.mention("level", entry.name):
            entry.is_doubtful = True
            entry.kind = EntryKind.LINE if entry in exceptions else EntryKind.LEVEL
        elif aside == "part" or _is_ratio(entry):
            entry.kind = EntryKind.ASIDE
        elif aside == "less" and assumed.less_subtracts:
            entry.figures = -entry.figures


def _is_ratio(entry: Entry) -> bool:
    """Such as "Wages as % of turnover" and "Average gate", but not "Sales 20%" or "Average attendance"."""
    if nature_of(entry.name).unit or (is_result(entry.name) and "%" not in entry.name):
        return False
    return vocabulary.mention("aside", entry.name) == "ratio" or bool(re.search(r"(?<![\d ]) *%", entry.name))


def _close_named_totals(entries: list[Entry]) -> None:
    """Pair each "Total X" with the X above it."""
    unclosed: dict[str, list[Entry]] = {}
    for entry in (entry for entry in entries if entry.is_line or entry.is_heading):
        if openers := unclosed.get(totalled(entry.name) or ""):
            entry.opener = next((each for each in reversed(openers) if each.is_heading), openers[-1])
            entry.kind = EntryKind.TOTAL
            openers.remove(entry.opener)
        elif key := vocabulary.key_of(entry.name):
            unclosed.setdefault(key, []).append(entry)


class _Above:
    """The lines that a row might add up, and their sections: the runs between headings and totals."""

    def __init__(self, width: int, unit: float) -> None:
        self.lines: list[Entry] = []
        self.headings: set[str] = set()
        self._unit = unit
        self._sums = [np.zeros(width)]  # of the first 0, 1, 2… lines
        self._section_starts = {0}

    def add(self, entry: Entry) -> None:
        if entry.is_line:
            self.lines.append(entry)
            self._sums.append(self._sums[-1] + entry.amounts)
        elif entry.is_heading or entry.is_sum:
            self._section_starts.add(len(self.lines))
        if entry.is_heading:
            self.headings.add(vocabulary.key_of(entry.name))

    @property
    def slack(self) -> float:
        return rounding_slack(self._unit, len(self.lines))

    def runs(self) -> np.ndarray:
        """The sums of the last line, of the last two, and so on."""
        return self._sums[-1] - np.array(self._sums[-LONGEST_RUN - 1 : -1][::-1])

    def nets(self) -> np.ndarray:
        """The first lines less the rest, and the sections added and subtracted in every way."""
        splits = (
            2 * np.array(self._sums[1:-1][-LONGEST_RUN:]).reshape(-1, len(self._sums[0])) - self._sums[-1]
        )
        bounds = sorted({*self._section_starts, len(self.lines)})
        if len(bounds) == 2 and any(vocabulary.meaning("side", heading) for heading in self.headings):
            return splits[:0]  # all are on one side
        if not 2 < len(bounds) <= MOST_SIGNS + 1:
            return splits
        sections = np.diff([self._sums[bound] for bound in bounds], axis=0)
        return np.vstack([splits, every_sign(len(sections))[1:] @ sections])


def _mark_other_totals(entries: list[Entry], assumed: Assumptions, exceptions: set[Entry]) -> None:
    if not entries:
        return
    above = _Above(len(entries[0].figures), last_place(entries))
    for number, entry in enumerate(entries):
        if entry.is_heading and not entry.is_stated:
            entry.kind = _kind_of_empty_row(entry.name)
        elif entry.is_line and not entry.is_doubtful:
            around = _Neighbours(
                entries[max(number - 1, 0)], next(iter(entries[number + 1 : number + 2]), None)
            )
            kind, other = _kinds(entry, above, around, assumed)
            entry.is_doubtful = other is not kind
            entry.kind = other if entry in exceptions else kind
        above.add(entry)


def _kind_of_empty_row(name: str) -> EntryKind:
    """ "Operating income" may head a section, but "Gross profit" cannot."""
    if totalled(name) is not None:
        return EntryKind.TOTAL
    return EntryKind.RESULT if is_result(name) and not side_of_heading(name) else EntryKind.HEADING


@dataclass(frozen=True)
class _Neighbours:
    before: Entry
    after: Entry | None

    @property
    def ends_section(self) -> bool:
        return self.after is None or self.after.is_heading or is_result(self.after.name)

    @property
    def is_bottom_line(self) -> bool:
        """Whether the row between them follows a total, and no line follows it."""
        return self.before.is_sum and (self.after is None or not self.after.is_line)


def _kinds(
    entry: Entry, above: _Above, around: _Neighbours, assumed: Assumptions
) -> tuple[EntryKind, EntryKind]:
    """What a row with figures most likely is, and what else it might be."""
    line, total, result = EntryKind.LINE, EntryKind.TOTAL, EntryKind.RESULT
    if is_result(entry.name):
        return result, line
    if not above.lines:
        return line, line
    claim = totalled(entry.name)
    speaks_of_result = bool(vocabulary.mention("result", entry.name))
    if claim is not None or not entry.name or speaks_of_result:
        shown = _shown_by_arithmetic(entry, above, around)
        if shown or not entry.is_stated:
            return shown or total, line
        if speaks_of_result and around.is_bottom_line and not _has_side_of_its_own(entry.name):
            return result, line
        is_plain = not entry.name or claim == "" or bool(claim and vocabulary.meaning("side", claim))
        is_total = is_plain or bool(claim and around.ends_section and side_of_heading(entry.name))
        only_totals_above = all(totalled(each.name) for each in above.lines)
        return (total, line) if is_total and not (claim and only_totals_above) else (line, line)
    return _kinds_of_ordinary_name(entry, above, around, assumed)


def _has_side_of_its_own(name: str) -> bool:
    """Such as "Net repairs" and "Tax on profit"."""
    return nature_of(vocabulary.without("result", name)).side is not None


def _shown_by_arithmetic(entry: Entry, above: _Above, around: _Neighbours) -> EntryKind | None:
    as_total = len(agreed_figures(entry.figures, above.runs(), above.slack))
    as_result = len(agreed_figures(np.abs(entry.figures), np.abs(above.nets()), above.slack))
    if as_total >= as_result and as_total:
        speaks_of_result = vocabulary.mention("result", entry.name) and totalled(entry.name) is None
        is_signed_result = speaks_of_result and (around.before.is_sum or not _has_side_of_its_own(entry.name))
        return EntryKind.RESULT if is_signed_result else EntryKind.TOTAL
    return EntryKind.RESULT if as_result else None


def _kinds_of_ordinary_name(
    entry: Entry, above: _Above, around: _Neighbours, assumed: Assumptions
) -> tuple[EntryKind, EntryKind]:
    """A sum that no word announces must be more than chance, and more than a copy of one line."""
    line = EntryKind.LINE
    sums = above.runs()
    repeats_heading = vocabulary.key_of(entry.name) in above.headings and around.before.is_line
    if repeats_heading and len(agreed_figures(entry.figures, sums, above.slack)):
        return EntryKind.TOTAL, line
    stands_apart = around.before.is_sum or (entry.follows_gap and around.before.is_line)
    is_sum_here = stands_apart and (around.ends_section or bool(around.after and around.after.follows_gap))
    is_announced = bool(vocabulary.meaning("side", entry.name))
    for kind, candidates in ((EntryKind.TOTAL, sums[1:]), (EntryKind.RESULT, above.nets())):
        agreed = agreed_figures(entry.figures, candidates)
        is_copy = len(agreed) and adds_up(entry.figures, np.diff(sums, axis=0, prepend=0)).any()
        if kind is EntryKind.RESULT and len(agreed) and nature_of(entry.name).side == "cost":
            return line, kind  # the last cost of a club that breaks even
        is_sure = len(agreed) and (
            is_sum_here
            or (kind is EntryKind.TOTAL and (assumed.sums_are_totals or is_announced))
            or (is_beyond_chance(agreed) and not is_copy and (kind is EntryKind.TOTAL or around.ends_section))
        )
        if is_sure:
            return kind, line
        if len(agreed := agreed if len(agreed) else agreed_figures(entry.figures, candidates, above.slack)):
            is_rounded_sum = np.abs(agreed).min() > above.slack / PENNY and not is_copy
            is_sure = is_rounded_sum and (is_sum_here or len(set(agreed)) >= 3)
            return (kind, line) if is_sure else (line, kind)
    return line, EntryKind.TOTAL if adds_up(entry.figures, sums[:1]).any() else line


def _mark_indented_parents(entries: list[Entry], exceptions: set[Entry]) -> None:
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


def _indented_under(entries: list[Entry], number: int) -> list[Entry]:
    beneath = (entries[at] for at in range(number + 1, len(entries)))
    indented = takewhile(lambda entry: entry.indent > entries[number].indent, beneath)
    return [entry for entry in indented if entry.is_line]


def _mark_other_parents(entries: list[Entry], assumed: Assumptions, exceptions: set[Entry]) -> None:
    """With no indent to show it, a row is a heading if it equals the next lines by more than chance."""
    if not entries:
        return
    below = np.empty((0, len(entries[0].figures)))  # the nearest first
    openers = {entry.opener for entry in entries}
    unit = last_place(entries)
    for entry in reversed(entries):
        if entry.is_line and entry not in openers and len(below) > 1:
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
        elif entry.is_sum:
            below = below[:0]


def _follow_headings(entries: list[Entry]) -> None:
    """A heading lasts until its own total or, if it has none, until the next heading or total of its rank."""
    closed = {entry.opener for entry in entries}
    parents = {
        entry
        for entry, after in pairwise(entries)
        if entry.is_line and after.is_line and after.indent > entry.indent
    }
    above: list[Entry] = []
    for at, entry in enumerate(entries):
        if entry.opener in above:
            finished = above.index(entry.opener)
            entry.path = [heading.name for heading in above[: finished + 1]]
            del above[finished:]
            continue
        while above and above[-1] not in closed and _ends(above[-1], entry, entries[at - 1]):
            above.pop()
        entry.path = [heading.name for heading in above]
        if entry.name and (entry in closed or entry.is_heading or entry in parents):
            above.append(entry)


def _ends(heading: Entry, entry: Entry, previous: Entry) -> bool:
    """ "Income" and "Costs" outlast the smaller headings under them, even where nothing is indented."""
    if entry.indent > heading.indent and entry.kind is not EntryKind.RESULT:
        return False
    is_side = bool(vocabulary.meaning("side", heading.name))
    if entry.is_heading:
        changes_side = side_of_heading(entry.name) not in (None, side_of_heading(heading.name))
        return (
            changes_side
            or bool(vocabulary.meaning("side", entry.name))
            or not (is_side or previous is heading)
        )
    if entry.is_sum:
        return not is_side or entry.kind is EntryKind.RESULT or bool(side_of_heading(entry.name))
    return (previous.indent > heading.indent and not is_side) or not heading.is_heading


def _take_side_from_headings(entry: Entry, *, is_exception: bool) -> None:
    """Under no heading "Members" is a count, unless a total shows it to be their subscriptions."""
    own = nature_of(entry.name)
    entry.side = next(filter(None, map(side_of_heading, entry.path)), None)
    if entry.is_line and own.side == "other" and entry.side in (None, "other"):
        entry.is_doubtful = True
        entry.side, entry.unit = (None, None) if is_exception else own
