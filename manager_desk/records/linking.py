"""How a row of the club's record is tied to its player and its match.

Sheets know a player by name and a match by its day, and may come in any order. So a row holds both, and gains
a `player_id` and a `match_id` once the squad and the fixtures say whose it is. From then on it follows them.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.engine.league.matches import is_called_off
from manager_desk.engine.names import name_key
from manager_desk.records.profile import Profile
from manager_desk.storage.change import Reader
from manager_desk.storage.documents import tag_of
from manager_desk.storage.history import RENAMED_CLUBS, part
from manager_desk.storage.identities import CLUB_NAMES, label_key
from manager_desk.storage.rows import Rows

_PLAYER = Column("player_id", Kind.INTEGER)
_MATCH = Column("match_id", Kind.INTEGER)
UNLISTED = {
    tables.APPEARANCES: (
        Column("came_on", Kind.INTEGER, help="The minute in which a substitute came on", low=0, high=150),
        Column("replaced_id", Kind.INTEGER, help="The player for whom a substitute came on"),
        Column("captain", Kind.FLAG),
        _PLAYER,
        _MATCH,
    ),
    tables.SCORERS: (_PLAYER, _MATCH),
    tables.SEASON_TOTALS: (_PLAYER,),
    tables.TRAINING: (_PLAYER,),
}
"""What each table's frames carry besides the columns that are imported and exported."""

_WHOLE = {table.name: replace(table, columns=table.columns + more) for table, more in UNLISTED.items()}
_OWN = "(club_id IS NULL OR club_id = ?)"


class LinkedRows(Rows):
    """Ids may be given. Blank ones are found for the club's own rows, and other clubs' rows have none."""

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        return self._whole.read(where, parameters)

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        ids = self._whole.add(frame, today)
        self.link(today)
        return ids

    def update(self, frame: pd.DataFrame, today: date) -> None:
        """A row that is given another name or day is tied anew."""
        new = self._whole.checked(frame)
        old = self.read_ids(frame.index)
        for label, link in (("player", "player_id"), ("date", "match_id")):
            if label in new and link in old and link not in new:
                new[link] = old[link].where(new[label] == old[label])
        self._whole.update(new, today)
        self.link(today)

    def link(self, today: date) -> None:
        """Store the ids that can now be found."""
        club = [self._own_club_id]
        links = [name for name in ("player_id", "match_id") if name in self._whole.table.names]
        rows = self._whole.read(f"{_OWN} AND ({' OR '.join(f'{name} IS NULL' for name in links)})", club)
        if rows.empty:
            return
        squad = Rows(self.db, tables.PLAYERS.only("name")).read("pool = 'squad'")
        fixtures = Rows(self.db, tables.MATCHES.only("date", "status")).read("? IN (home_id, away_id)", club)
        found = with_links(rows, squad, fixtures)
        gained = (found[links].notna() & rows[links].isna()).any(axis="columns")
        self._whole.update(found.loc[gained, links], today)

    @property
    def _whole(self) -> Rows:
        return Rows(self.db, _WHOLE[self.table.name])

    @property
    def _own_club_id(self) -> int | None:
        return CLUB_NAMES.ids(self.db).get(label_key((Reader(self.db).document(Profile).name,)))


class OwnRows(LinkedRows):
    """Reads the club's own rows alone, which spares it a whole league's."""

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return super().sources(table) | {RENAMED_CLUBS, part("documents", tag_of(Profile))}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        return super().read(f"{_OWN} AND {where}", [self._own_club_id, *parameters])


def with_links(rows: pd.DataFrame, squad: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """The club's rows, with blank ids filled in wherever just one player or one of its matches fits."""
    keys = pd.Series(map_distinct(rows.player, name_key, None), rows.index)
    linked = rows.assign(player_id=rows.player_id.fillna(_only_fit(keys, squad.name.map(name_key))))
    if "match_id" in rows:
        is_on = ~is_called_off(matches) | ~matches.date.duplicated(keep=False)
        linked["match_id"] = rows.match_id.fillna(_only_fit(rows.date, matches.date[is_on]))
    return linked


def follow_matches(matches: Rows, days: pd.Series, today: date) -> None:
    """Move the record to these new days, by match id. Call it before the matches themselves move."""
    _follow(matches, "match_id", "date", days, today)


def follow_players(players: Rows, names: pd.Series, today: date) -> None:
    """Give the record these new names, by player id. Call it before the players themselves are renamed."""
    _follow(players, "player_id", "player", names, today)


def _follow(owners: Rows, link: str, label: str, labels: pd.Series, today: date) -> None:
    for table in _WHOLE.values():
        if link in table.names and len(labels):
            LinkedRows(owners.db, table).link(today)
            store = Rows(owners.db, table.only(link, label))
            rows = store.read(f"{link} IN (SELECT value FROM json_each(?))", [str(labels.index.tolist())])
            store.update(rows[link].map(labels).to_frame(label), today)


def _only_fit(values: pd.Series, labels: pd.Series) -> pd.Series:
    """For each value, the id of the one row that has it as its label."""
    single = labels.drop_duplicates(keep=False)
    return values.map(dict(zip(single, single.index, strict=True))).astype("float64")
