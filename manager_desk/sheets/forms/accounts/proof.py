"""Choosing the reading of a statement that its own totals bear out, and saying whether they do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.checks import Check, check_totals
from manager_desk.sheets.forms.accounts.entries import LONGEST_RUN, EntryKind, PrintedRow
from manager_desk.sheets.forms.accounts.outline import Assumptions, outline
from manager_desk.sheets.forms.accounts.sides import settle_sides
from manager_desk.sheets.forms.lines import is_result, side_of_heading
from manager_desk.sheets.sheet import Proof, Sheet

MOST_READINGS = 60  # that are tried, of a sheet that does not agree


@dataclass(frozen=True, eq=False)
class RowsReading:
    """One way of reading a statement's rows, and what its totals say to that."""

    assumed: Assumptions
    entries: list[PrintedRow]
    checks: list[Check]

    @property
    def agrees(self) -> bool:
        return all(check.agrees for check in self.checks)

    @property
    def unplaced(self) -> int:
        return sum(entry.is_money and entry.is_stated and not entry.side for entry in self.entries)

    @property
    def borne_out(self) -> set[int]:
        return {check.number for check in self.checks if check.agrees}


def interpret(rows: Sequence[PrintedRow]) -> RowsReading:
    """The likeliest reading, unless another bears out more of the same totals.

    No reading gains by denying that a wrong total is a total, or by leaving out a line that it forgets.
    """
    best = _likeliest(rows)
    stated = {check.number for check in best.checks}
    tried = {best.assumed}
    while not best.agrees and len(rows) <= LONGEST_RUN:
        for assumed in _alternatives(best):
            if assumed not in tried and len(tried) < MOST_READINGS:
                tried.add(assumed)
                other = _interpretation(rows, assumed)
                if _is_better(other, best, stated):
                    best = other
                    break
        else:
            break
    _set_aside_notes(best)
    return best


def disagree(sheet: Sheet, text: str, row: int | None) -> None:
    """Say where the sheet first differs from its reading. Nothing is stored until the user has answered."""
    sheet.prove(Proof(False, text, row))
    question = f"{text} Correct the sheet, or take its lines as they stand?"
    sheet.ask("disagrees", question, {"accept": "Take the lines as they stand"})


def _interpretation(rows: Sequence[PrintedRow], assumed: Assumptions) -> RowsReading:
    entries = outline(rows, assumed)
    settle_sides(entries)
    return RowsReading(assumed, entries, check_totals(entries))


def _likeliest(rows: Sequence[PrintedRow]) -> RowsReading:
    """One round figure may equal the lines above it by chance. Several do not, if they lead to the
    result or hold in periods that differ.
    """
    wary = _interpretation(rows, Assumptions())
    if not any(entry.is_doubtful and entry.is_line for entry in wary.entries):
        return wary
    trusting = _interpretation(rows, Assumptions(sums_are_totals=True))
    gained = trusting.borne_out - wary.borne_out
    if not trusting.agrees or len(gained) < 2:
        return wary
    has_result = any(trusting.entries[number].kind is EntryKind.RESULT for number in trusting.borne_out)
    figures = {figure for number in gained for figure in trusting.entries[number].amounts if figure}
    return trusting if (has_result and not trusting.unplaced) or len(figures) >= 2 * len(gained) else wary


def _is_better(other: RowsReading, best: RowsReading, stated: set[int]) -> bool:
    """By the `stated` totals that both take for totals, if it leaves no more lines without a side."""
    judges = stated - (other.assumed.exceptions ^ best.assumed.exceptions)
    return len(other.borne_out & judges) > len(best.borne_out & judges) and other.unplaced <= best.unplaced


def _alternatives(reading: RowsReading) -> list[Assumptions]:
    """All the doubts of one kind read the other way at once, and then each doubtful row alone."""
    assumed = reading.assumed
    doubtful = [number for number, entry in enumerate(reading.entries) if entry.is_doubtful]
    single = [replace(assumed, exceptions=assumed.exceptions ^ {number}) for number in doubtful]
    wholesale = [
        Assumptions(totals, headings, subtracts, assumed.exceptions)
        for totals, headings, subtracts in product((False, True), repeat=3)
    ]
    return wholesale + single


def _set_aside_notes(reading: RowsReading) -> None:
    """Money beneath the bottom line, such as "Gate money owed", is no part of the result."""
    last = max(reading.borne_out, default=None)
    if last is None:
        return
    result, *beneath = reading.entries[last:]
    is_bottom_line = is_result(result.name) and not vocabulary.mention("interim", result.name)
    goes_on = any(side_of_heading(entry.name) for entry in beneath if entry.is_heading or entry.is_sum)
    if is_bottom_line and not goes_on:
        for entry in beneath:
            entry.kind = EntryKind.ASIDE if entry.is_money else entry.kind
