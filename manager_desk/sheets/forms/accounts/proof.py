"""Choosing the reading of a statement that its own totals bear out, and saying whether they do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.checks import Check, check_totals
from manager_desk.sheets.forms.accounts.entries import LONGEST_RUN, Entry, EntryKind
from manager_desk.sheets.forms.accounts.outline import Assumptions, outline
from manager_desk.sheets.forms.accounts.sides import SIGNS, settle_sides
from manager_desk.sheets.sheet import Proof, Sheet

MOST_READINGS = 60  # that are tried, of a sheet that does not agree


@dataclass(frozen=True, eq=False)
class Interpretation:
    """One way of reading a statement's rows, and what its totals say to that."""

    assumed: Assumptions
    entries: list[Entry]
    checks: list[Check]

    @property
    def agrees(self) -> bool:
        return all(check.agrees for check in self.checks)

    @property
    def borne_out(self) -> set[int]:
        return {check.number for check in self.checks if check.agrees}


def interpret(rows: Sequence[Entry]) -> Interpretation:
    """The likeliest reading, unless another bears out more of the same totals.

    No reading gains by denying that a wrong total is a total, or by leaving out a line that it forgets.
    """
    best = _interpretation(rows, Assumptions())
    stated = {check.number for check in best.checks}
    tried = {best.assumed}
    while not best.agrees and len(rows) <= LONGEST_RUN:
        for assumed in _alternatives(best):
            if assumed not in tried and len(tried) < MOST_READINGS:
                tried.add(assumed)
                other = _interpretation(rows, assumed)
                if len(other.borne_out & stated) > len(best.borne_out & stated):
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


def _interpretation(rows: Sequence[Entry], assumed: Assumptions) -> Interpretation:
    entries = outline(rows, assumed)
    settle_sides(entries)
    return Interpretation(assumed, entries, check_totals(entries))


def _alternatives(reading: Interpretation) -> list[Assumptions]:
    """Each doubtful row read the other way, and then all the doubts of one kind at once."""
    assumed = reading.assumed
    doubtful = [number for number, entry in enumerate(reading.entries) if entry.is_doubtful]
    single = [replace(assumed, exceptions=assumed.exceptions ^ {number}) for number in doubtful]
    wholesale = [Assumptions(*flags, assumed.exceptions) for flags in product((False, True), repeat=3)]
    return wholesale + single


def _set_aside_notes(reading: Interpretation) -> None:
    """Money beneath the bottom line, such as "Gate money owed", is no part of the result."""
    entries = reading.entries
    last = max(reading.borne_out, default=None)
    if last is None or entries[last].kind is not EntryKind.RESULT:
        return
    if vocabulary.mention("interim", entries[last].name) or any(
        check.number > last and check.total.kind is not EntryKind.RESULT for check in reading.checks
    ):
        return
    notes = [entry for entry in entries[last:] if entry.is_money]
    has_sections = any(entry.is_sum for entry in entries[last + 1 :] if not np.isfinite(entry.figures).any())
    is_headed = any(
        entry.is_heading and vocabulary.meaning("side", entry.name) in SIGNS for entry in entries[last:]
    )
    if not has_sections and not is_headed:
        for entry in notes:
            entry.kind = EntryKind.ASIDE
