"""Telling a statement's totals and results from its lines, where no heading is named to settle it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.entries import (
    LONGEST_RUN,
    MOST_SIGNS,
    EntryKind,
    PrintedRow,
    adds_up,
    agreed_figures,
    every_sign,
    is_beyond_chance,
    last_place,
    rounding_slack,
)
from manager_desk.sheets.forms.lines import is_only_a_side, is_result, nature_of, side_of_heading, totalled

LINE = EntryKind.LINE
TOTAL = EntryKind.TOTAL
RESULT = EntryKind.RESULT
CLEAR_OF_ROUNDING = 100  # a figure this many times the rounding is not matched by any small sum


class _Kinds(NamedTuple):
    """What a row most likely is, and what else it might be."""

    likely: EntryKind
    other: EntryKind = LINE


class _Above:
    """The lines that a row might add up, and their sections: the runs between headings and totals."""

    def __init__(self, width: int, unit: float) -> None:
        self.lines: list[PrintedRow] = []
        self.headings: set[str] = set()
        self._unit = unit
        self._sums = [np.zeros(width)]  # of the first 0, 1, 2… lines
        self._section_starts = {0}

    def add(self, entry: PrintedRow) -> None:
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
        whole = self._sums[-1]
        bounds = sorted({*self._section_starts, len(self.lines)})
        is_one_side = len(bounds) == 2 and any(vocabulary.meaning("side", each) for each in self.headings)
        if is_one_side or not 1 < len(self.lines) <= LONGEST_RUN:
            return np.empty((0, len(whole)))
        splits = 2 * np.array(self._sums[1:-1]) - whole
        if not 2 < len(bounds) <= MOST_SIGNS + 1:
            return splits
        sections = np.diff([self._sums[bound] for bound in bounds], axis=0)
        return np.vstack([splits, every_sign(len(sections))[1:] @ sections])


@dataclass(frozen=True)
class _Row:
    """An entry with figures, among its neighbours."""

    entry: PrintedRow
    before: PrintedRow
    after: PrintedRow | None

    @property
    def ends_section(self) -> bool:
        after = self.after
        return after is None or after.is_heading or after.follows_gap or is_result(after.name)

    @property
    def stands_alone(self) -> bool:
        """Whether it is a section to itself, with no heading."""
        return self.ends_section and (self.before.is_sum or (self.entry.follows_gap and self.before.is_line))

    @property
    def is_bottom_line(self) -> bool:
        """Whether it follows a total, and no line or total follows it."""
        return self.before.is_sum and (self.after is None or not (self.after.is_line or self.after.is_sum))

    @property
    def speaks_of_result(self) -> bool:
        return totalled(self.entry.name) is None and bool(vocabulary.mention("result", self.entry.name))

    @property
    def has_side_of_its_own(self) -> bool:
        """Such as "Net repairs" and "Tax on profit"."""
        return nature_of(vocabulary.without("result", self.entry.name)).side is not None


def mark_totals(entries: list[PrintedRow], exceptions: set[PrintedRow], *, trust_sums: bool) -> None:
    """With `trust_sums`, a row that equals the lines above it is their total, even if that may be chance."""
    if not entries:
        return
    above = _Above(len(entries[0].figures), last_place(entries))
    for entry, before, after in zip(entries, [entries[0], *entries], [*entries[1:], None], strict=False):
        if entry.is_heading and not entry.is_stated:
            entry.kind = _kind_of_empty_row(entry.name)
        elif entry.is_line and not entry.is_doubtful:
            kinds = _kinds(_Row(entry, before, after), above, trust_sums=trust_sums)
            entry.is_doubtful = kinds.other is not kinds.likely
            entry.kind = kinds.other if entry in exceptions else kinds.likely
        above.add(entry)


def _kind_of_empty_row(name: str) -> EntryKind:
    """A section may be headed "Operating income", but not "Gross profit"."""
    if totalled(name) is not None:
        return TOTAL
    return RESULT if is_result(name) and not side_of_heading(name) else EntryKind.HEADING


def _kinds(row: _Row, above: _Above, *, trust_sums: bool) -> _Kinds:
    name = row.entry.name
    if is_result(name):
        return _Kinds(RESULT)
    if not above.lines:
        return _Kinds(LINE)
    if not name or totalled(name) is not None or row.speaks_of_result:
        return _Kinds(_kind_by_arithmetic(row, above) or _kind_by_name(row, above))
    return _as_unannounced_total(row, above, trust_sums=trust_sums) or _as_unannounced_result(row, above)


def _kind_by_arithmetic(row: _Row, above: _Above) -> EntryKind | None:
    """Of a row whose name, or lack of one, suggests a sum. Signed lines simply add up to their result."""
    figures = row.entry.figures
    sums = above.runs()
    if row.before.kind is RESULT and not row.speaks_of_result:  # the surplus, added to make both sides equal
        sums = np.vstack([sums, sums + row.before.amounts])
    as_total = agreed_figures(figures, sums, above.slack)
    as_result = agreed_figures(np.abs(figures), np.abs(above.nets()), above.slack)
    may_be_line = row.speaks_of_result and row.has_side_of_its_own and row.before.is_line
    if len(as_result) > len(as_total):
        return None if may_be_line and not is_beyond_chance(as_result) else RESULT
    if len(as_total):
        return RESULT if row.speaks_of_result and not may_be_line else TOTAL
    return None


def _kind_by_name(row: _Row, above: _Above) -> EntryKind:
    """Of such a row that does not add up: a total that is wrong, or a line that only sounds like one."""
    name = row.entry.name
    claim = totalled(name)
    is_unsaved = np.isnan(row.entry.figures).all()
    if not name or claim == "" or (claim and is_unsaved):
        return TOTAL
    if claim is None:
        is_plain_word = vocabulary.mention("result", vocabulary.without("aside", name))  # more than "Net"
        is_alone = row.is_bottom_line or not row.entry.is_stated
        return RESULT if is_alone and is_plain_word and (is_unsaved or not row.has_side_of_its_own) else LINE
    if all(totalled(line.name) for line in above.lines):
        return LINE  # the sheet has nothing but totals
    return TOTAL if is_only_a_side(claim) or (row.ends_section and side_of_heading(name)) else LINE


def _as_unannounced_total(row: _Row, above: _Above, *, trust_sums: bool) -> _Kinds | None:
    entry = row.entry
    sums = above.runs()
    repeats_heading = vocabulary.key_of(entry.name) in above.headings and row.before.is_line
    if repeats_heading and len(agreed_figures(entry.figures, sums, above.slack)):
        return _Kinds(TOTAL)
    is_expected = trust_sums or row.stands_alone or bool(vocabulary.meaning("side", entry.name))
    is_sure = _is_sure(entry, sums[1:], above, is_expected=is_expected)
    if is_sure is None:
        return None
    return _Kinds(TOTAL) if is_sure else _Kinds(LINE, TOTAL)


def _as_unannounced_result(row: _Row, above: _Above) -> _Kinds:
    """The last cost of a club that breaks even is also its income less its other costs."""
    entry = row.entry
    is_sure = _is_sure(entry, above.nets(), above, is_expected=row.stands_alone)
    if is_sure is None:
        is_copy = adds_up(entry.figures, above.lines[-1].amounts).any()
        return _Kinds(LINE, TOTAL if is_copy else LINE)
    if is_sure and row.ends_section and nature_of(entry.name).side != "cost":
        return _Kinds(RESULT)
    return _Kinds(LINE, RESULT)


def _is_sure(entry: PrintedRow, sums: np.ndarray, above: _Above, *, is_expected: bool) -> bool | None:
    """Whether it is one of the sums by more than chance. None if it is none of them."""
    exact = agreed_figures(entry.figures, sums)
    agreed = exact if len(exact) else agreed_figures(entry.figures, sums, above.slack)
    if not len(agreed):
        return None
    if not len(exact) and np.abs(agreed).min() < CLEAR_OF_ROUNDING * above.slack:
        return False
    is_copy = adds_up(entry.figures, np.diff(above.runs(), axis=0, prepend=0)).any()
    is_no_chance = is_beyond_chance(exact) or len(set(agreed)) >= 3
    return is_expected or (is_no_chance and not is_copy)
