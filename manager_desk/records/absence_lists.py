"""The absences as a sheet lists them: under the players' names."""

from collections.abc import Sequence
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Table
from manager_desk.engine.squad.availability import ABSENCE_LIST
from manager_desk.records.absences import ABSENCES
from manager_desk.records.linking import with_links
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, from_day


class NamedRows(Rows):
    """Each name must be that of one player in the squad."""

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return {ABSENCES.name, tables.PLAYERS.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        rows = Rows(self.db, ABSENCES).read(where, parameters)
        return rows.assign(player=rows.player_id.map(self._squad.name).astype("str"))[self.table.names]

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        return Rows(self.db, ABSENCES).add(self._with_ids(frame).assign(noted_on=pd.Timestamp(today)), today)

    def update(self, frame: pd.DataFrame, today: date) -> None:
        Rows(self.db, ABSENCES).update(self._with_ids(frame) if "player" in frame else frame, today)

    def _with_ids(self, frame: pd.DataFrame) -> pd.DataFrame:
        return with_links(frame.assign(player_id=float("nan")), self._squad, pd.DataFrame())

    @property
    def _squad(self) -> pd.DataFrame:
        return Rows(self.db, tables.PLAYERS.only("name")).read("pool = 'squad'")


LISTED_ABSENCES = Stored.of(ABSENCE_LIST, known=from_day("since"), rows=NamedRows)
