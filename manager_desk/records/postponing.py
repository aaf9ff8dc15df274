"""Calling a match off, and giving it a new day."""

from dataclasses import replace
from datetime import date

import pandas as pd

from manager_desk.errors import DeskError
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MatchEdits
from manager_desk.storage.change import Record

POSTPONED_WORDS = ("p", "p-p", "pp")  # typed as a score


def postpone(matches: pd.DataFrame, as_of: date | None) -> Edit:
    """Of tidy matches."""
    if matches.outcome.notna().any():
        raise DeskError("A match that has a result cannot be postponed. Clear its score first.")
    cells = {number: {"status": "postponed"} for number in matches.index.tolist()}
    return replace(MatchEdits(as_of=as_of).edit(cells), label="Postpone")


def rearrange(match_id: int, as_of: date | None, cells: Record) -> Edit:
    """`cells` holds the new `date` and `kickoff`."""
    return replace(MatchEdits(as_of=as_of).edit({match_id: cells}), label="Rearrange the match")
