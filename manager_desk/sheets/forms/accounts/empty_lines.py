"""Rows with a name and no amounts: which are headings, and which are lines that have had no money yet.

A heading that is missed costs only a subtotal, but a false one moves the lines beneath it. So such a row is
an empty line unless something sets it apart: a gap, capitals, its side, or the pattern of its section.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.entries import PrintedRow
from manager_desk.sheets.forms.lines import nature_of, side_of_heading


class _Section(NamedTuple):
    """Lines and blank rows that follow one another at one indent."""

    rows: list[PrintedRow]
    has_heading: bool  # whether it begins straight under one
    side: str | None
    is_first_part: bool  # whether it begins a side that goes on after its subtotal

    @property
    def lines(self) -> list[PrintedRow]:
        return [row for row in self.rows if row.is_line]

    @property
    def blanks(self) -> list[PrintedRow]:
        return [row for row in self.rows if not row.is_line]


def empty_lines(entries: list[PrintedRow], headings: Collection[PrintedRow | None]) -> set[PrintedRow]:
    """`headings` are known for such by their totals or their indents."""
    sections = [section for section in _sections(entries, headings) if section.lines and section.blanks]
    has_empty_lines = any(map(_shows_an_empty_line, sections))
    return {
        row
        for section in sections
        for row in set(section.blanks) - _headings(section, has_empty_lines=has_empty_lines)
    }


def _sections(entries: list[PrintedRow], headings: Collection[PrintedRow | None]) -> Iterator[_Section]:
    def indent_in_section(entry: PrintedRow) -> int | None:
        is_blank = entry.is_heading and not entry.is_stated and entry not in headings
        return (
            entry.indent
            if entry.is_line or (is_blank and not vocabulary.meaning("side", entry.name))
            else None
        )

    has_heading = False
    side = None
    runs = [(indent, list(run)) for indent, run in groupby(entries, indent_in_section)]
    for at, (indent, rows) in enumerate(runs):
        if indent is not None:
            around = [run for _, run in runs[at - 1 : at + 3]]
            yield _Section(rows, has_heading, side, has_heading and _is_first_part(around))
        has_heading = indent is None and rows[-1].is_heading
        if has_heading:
            side = side_of_heading(rows[-1].name) or side


def _is_first_part(runs: list[list[PrintedRow]]) -> bool:
    """Whether the runs are a side's heading, a section, a subtotal, and a headed section of the same side."""
    match runs:
        case [[*_, heading], _, [total], [sibling, *beneath]] if total.is_sum and sibling.is_heading:
            side = side_of_heading(heading.name)
            return (
                bool(vocabulary.meaning("side", heading.name))
                and total.opener is None
                and side_of_heading(sibling.name) in (None, side)
                and _suits(side, beneath)
            )
    return False


def _shows_an_empty_line(section: _Section) -> bool:
    """A row that heads nothing, or whose months add up to a nil, is surely one."""
    return not section.rows[-1].is_line or any(row.shows_nil for row in section.blanks)


def _headings(section: _Section, *, has_empty_lines: bool) -> set[PrintedRow]:
    first = section.rows[0]
    names = [line.name for line in section.lines]
    if len(set(names)) < len(names):  # only headings can tell such lines apart
        return set(section.blanks)
    sure = {row for row in section.blanks if _changes_side(section, row)}
    needs_heading = section.is_first_part or not section.has_heading
    if needs_heading and not first.is_line and not first.shows_nil:
        sure.add(first)
    if marked := _set_apart(section):
        return sure | marked | ({first} if marked - {first} else set())
    heading_lines = [row for row, after in pairwise(section.rows) if not row.is_line and after.is_line]
    is_divided = not first.is_line and len(heading_lines) > 1 and not has_empty_lines
    return sure.union(heading_lines) if is_divided else sure


def _set_apart(section: _Section) -> set[PrintedRow]:
    """By a gap or by capitals, unless the lines have those too."""
    lines = section.lines
    gaps = [row.follows_gap for row in section.rows[1:] if row.is_line]
    are_spaced = 2 * sum(gaps) > len(gaps)
    are_capitals = all(line.name.isupper() for line in lines)
    return {
        row
        for row in section.blanks
        if (row.follows_gap and not are_spaced) or (row.name.isupper() and not are_capitals)
    }


def _changes_side(section: _Section, row: PrintedRow) -> bool:
    """Such as "Running costs" after income. "Subs paid" does not, if more income follows it."""
    side = side_of_heading(row.name)
    if side in (None, section.side):
        return False
    beneath = takewhile(lambda each: each.is_line, section.rows[section.rows.index(row) + 1 :])
    return _suits(side, beneath)


def _suits(side: str | None, rows: Iterable[PrintedRow]) -> bool:
    """Whether their names suggest that side at least as often as the other."""
    sides = [nature_of(row.name).side for row in rows]
    return sides.count(side) >= sides.count("cost" if side == "income" else "income")
