"""The present name of every club, ground and ledger line, under whichever spelling a sheet uses."""

from collections.abc import Iterable

import pandas as pd

from manager_desk.engine.columns import Kind, Table
from manager_desk.records.ledger import line_labels
from manager_desk.storage.change import Reader
from manager_desk.storage.identities import CLUB_NAMES, LINE_NAMES, VENUE_NAMES, Identities, Label, label_key

_LINE_COLUMNS = {"ledger": ["side", "group", "indicator"], "transactions": ["side", "group", "line"]}


class Labels:
    """A name that the club file does not know is spelt from then on as it first appeared."""

    def __init__(self, reader: Reader) -> None:
        self._known = {names: reader.known_names(names) for names in (CLUB_NAMES, VENUE_NAMES, LINE_NAMES)}

    def of(self, names: Identities, label: Label) -> Label:
        return self._known[names].setdefault(label_key(label), label)

    def club(self, name: str) -> str:
        return str(self.of(CLUB_NAMES, (name,))[0]) if name else ""

    def clubs(self) -> list[str]:
        """Those in the club file, then those seen since."""
        return [str(name) for (name,) in dict.fromkeys(self._known[CLUB_NAMES].values())]

    def merge(self, names: Identities, keep: Label, drop: Label) -> None:
        kept = self.of(names, keep)
        dropped = self.of(names, drop)
        self._known[names] = {
            key: kept if label == dropped else label for key, label in self._known[names].items()
        }

    def respell(self, table: Table, rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.copy(deep=False)
        for names, kind in ((CLUB_NAMES, Kind.CLUB), (VENUE_NAMES, Kind.VENUE)):
            columns = [column.name for column in table.columns if column.kind is kind]
            spelt = {
                name: self.of(names, (name,))[0]
                for name in _texts(pd.unique(rows[columns].to_numpy().ravel()))
            }
            for column in columns:
                rows[column] = rows[column].map(spelt).astype("str")
        if table.name in _LINE_COLUMNS and len(rows):
            columns = _LINE_COLUMNS[table.name]
            numbers = rows.groupby(columns, dropna=False, sort=False).ngroup().to_numpy()
            distinct = rows[columns].drop_duplicates().set_axis(LINE_NAMES.label_columns, axis="columns")
            lines = pd.DataFrame([self.of(LINE_NAMES, label) for label in line_labels(distinct)], dtype="str")
            for column, place in zip(columns, lines, strict=True):
                rows[column] = lines[place].array[numbers]
        return rows


def _texts(values: Iterable[object]) -> list[str]:
    return [value for value in values if isinstance(value, str)]
