"""The training register."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.records.edits import Edit
from manager_desk.records.linking import LinkedRows, OwnRows
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored, from_day

TRAINING = Stored.of(tables.TRAINING, known=from_day("date"), rows=LinkedRows)
OWN_TRAINING = replace(TRAINING, rows=OwnRows)


def take_register(day: date, rows: Sequence[Record]) -> Edit:
    """Replace that day's register. Each row has `player_id`, `player`, `attended` and `reason`."""

    def save(change: Change) -> None:
        change.delete_where(OWN_TRAINING, "date", pd.Timestamp(day))
        change.add(TRAINING, [{**row, "date": day} for row in rows])

    return Edit("Take the register", save)
