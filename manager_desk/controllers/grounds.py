"""Grounds, with a row ready for the club and for each opponent that has none yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.club import Club
from manager_desk.controllers.matches import current_season
from manager_desk.controllers.own_log import own_log
from manager_desk.controllers.rows import RowEdits
from manager_desk.engine.columns import Table
from manager_desk.engine.tables import GROUNDS
from manager_desk.storage.change import Change, Record


@dataclass(frozen=True)
class GroundEdits(RowEdits):
    """`unlisted` names the club of each row that is on screen but not stored. Their ids are negative."""

    table: Table = GROUNDS
    unlisted: Mapping[int, str] = field(default_factory=dict)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = {self._stored_row(change, row): cells for row, cells in changed.items()}
        return super().save(change, stored, added)

    def _stored_row(self, change: Change, row: int) -> int:
        if row > 0:
            return row
        clubs, name = change.read(GROUNDS).club, self.unlisted[row]
        return (clubs.index[clubs == name].tolist() or change.add(GROUNDS, [{"club": name}]))[0]


@dataclass(frozen=True)
class Grounds:
    headline: Headline
    rows: pd.DataFrame
    edits: GroundEdits


def grounds(club: Club) -> Grounds:
    log = own_log(club)
    wanted = sorted({club.name, *log.opponent[log.season == current_season(club)]} - {""})
    stored = set(club.grounds.club)
    unlisted = {-number: name for number, name in enumerate(wanted, 1) if name not in stored}
    blanks = GROUNDS.conform(pd.Series(unlisted, name="club", dtype="str").to_frame())
    rows = pd.concat([club.grounds, blanks]).sort_values(
        "club", kind="stable", key=lambda names: names.mask(names == club.name, "")
    )
    sentence = "Give your capacity, and each opponent's distance: near neighbours draw bigger crowds."
    return Grounds(Headline(sentence), rows, GroundEdits(unlisted=unlisted))
