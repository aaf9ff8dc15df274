"""Fixtures, results and grounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.hindsight import listed_on
from manager_desk.engine.league.matches import KICKS, SCORE, matches_of
from manager_desk.engine.names import name_key
from manager_desk.errors import DeskError
from manager_desk.records.appearances import delete_record
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.linking import follow_matches
from manager_desk.records.profile import Profile
from manager_desk.records.seasons.grouping import read_placements
from manager_desk.records.seasons.placing import LABELS, find_season, place_matches
from manager_desk.records.seasons.tables import COMPETITIONS, PLACEMENTS, SEASONS, labels_of
from manager_desk.records.shoot_outs import with_shoot_out
from manager_desk.sheets import vocabulary
from manager_desk.storage.change import Change, Reader, Record
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, always

KNOWN_AFTER_THE_MATCH = (
    *(*SCORE, *KICKS, "advanced", "decided", "attendance", "paying", "revenue", "expenses"),
    *("odds_home", "odds_draw", "odds_away", "bets_home", "bets_away"),  # these reflect later form
)


class MatchRows(Rows):
    """A match is stored with the id of its competition, which frames carry as `competition_id`.

    Its `season`, `competition`, `kind` and `tier` are that row's. To change them is to move the match, except
    that a tier is the whole competition's. Blanks are guessed, best from many matches added at once.
    """

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return super().sources(table) | {SEASONS.name, COMPETITIONS.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        matches = self._own_columns("competition_id").read(where, parameters)
        file = Reader(self.db)
        labels = labels_of(matches.competition_id, file.read(COMPETITIONS), file.read(SEASONS))
        return matches.join(labels)[[*self.table.names, "competition_id"]]

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        labels = self.table.only(*LABELS).check(frame)
        ids = self._own_columns("stated_kind").add(frame.assign(stated_kind=labels.kind.array), today)
        place_matches(Change(self.db, today), labels.set_axis(ids))
        return ids

    def update(self, frame: pd.DataFrame, today: date) -> None:
        given = self.checked(frame).filter([*LABELS, "date", "home", "away", "round"])
        old = self.read_ids(frame.index) if len(given.columns) else given
        if "date" in given:
            follow_matches(self, given.date[given.date != old.date], today)
        self._own_columns().update(frame, today)
        new = old.assign(**given)
        changed = (new != old) & (new.notna() | old.notna())
        if changed.any(axis=None):
            moved = changed.any(axis="columns")
            _move(Change(self.db, today), new[moved], changed[moved], given.columns)

    def delete(self, ids: Sequence[int]) -> None:
        """A competition or a season goes with its last match, unless something else hangs on it."""
        former = str(
            Rows(self.db, PLACEMENTS).read().competition_id.reindex(list(ids)).dropna().unique().tolist()
        )
        super().delete(ids)
        emptied = self.db.execute(
            "DELETE FROM competitions WHERE id IN (SELECT value FROM json_each(?)) AND points_for_win IS NULL"
            " AND id NOT IN (SELECT competition_id FROM matches) RETURNING season_id",
            [former],
        )
        self.db.executemany(
            "DELETE FROM seasons WHERE id = ? AND id NOT IN (SELECT season_id FROM competitions"
            " UNION SELECT season_id FROM deductions UNION SELECT season_id FROM pasted_tables)",
            emptied.fetchall(),
        )

    def _own_columns(self, *placement: str) -> Rows:
        columns = [column for column in self.table.columns if column.name not in LABELS]
        return Rows(self.db, replace(self.table, columns=(*columns, *PLACEMENTS.only(*placement).columns)))


def _move(change: Change, matches: pd.DataFrame, changed: pd.DataFrame, given: pd.Index) -> None:
    """Place matches in which those cells have changed, of the columns that were `given`.

    A label that only went with the old competition or the old date is guessed anew. So is a guessed kind
    that merely comes back with the row, as it does from an import.
    """
    is_recast = changed.competition | changed.kind
    competitions = change.read(COMPETITIONS)
    is_new_name = ~matches.competition.fillna("").map(name_key).isin(competitions.name.dropna().map(name_key))
    is_restated = change.read_rows(PLACEMENTS, matches.index).stated_kind.notna() & ("kind" in given)
    keeps_kind = changed.kind | is_restated | (is_new_name & (matches.kind != "league"))
    kinds = matches.kind.where(keeps_kind)
    change.update(PLACEMENTS, kinds[is_recast].to_frame("stated_kind"))

    tiers = matches[changed.tier & ~is_recast].groupby("competition_id").tier
    agreed = tiers.first()[tiers.nunique() <= 1]
    change.update(COMPETITIONS, agreed.set_axis(agreed.index.astype("int64")).to_frame())

    span = change.read(SEASONS).set_index("name").reindex(matches.season).set_axis(matches.index)
    has_left = changed.date & ~changed.season & ~matches.date.between(span.begins, span.ends)
    labels = read_placements(change).loc[matches.index]
    labels["season"] = matches.season.mask(has_left)
    labels["competition"] = matches.competition.mask(changed.kind & ("competition" not in given))
    labels["kind"] = labels.kind.mask(is_recast, kinds)
    labels["tier"] = labels.tier.mask(is_recast | changed.tier, matches.tier.where(changed.tier))
    place_matches(change, labels)


def _matches_known(matches: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """Later matches are still fixtures, if they were listed at all."""
    matches = listed_on(matches, day)
    is_past = matches.date <= day
    return matches.assign(**{name: matches[name].where(is_past) for name in KNOWN_AFTER_THE_MATCH})


MATCHES = Stored.of(tables.MATCHES, known=_matches_known, rows=MatchRows)
MATCH_ID = Column("match_id", Kind.INTEGER, required=True)  # in the tables that hang on a match
GROUNDS = Stored.of(tables.GROUNDS, known=always)


@dataclass(frozen=True)
class MatchEdits(RowEdits):
    """`as_of` is the day after which results are hidden, and so must not be typed over."""

    table: Stored = MATCHES
    as_of: date | None = None

    def delete(self, ids: Sequence[int]) -> Edit:
        """The line-up and scorers go too, unless the club has another match on that day to take them."""
        deletion = super().delete(ids)

        def save(change: Change) -> None:
            own_days = matches_of(change.read(MATCHES), [change.document(Profile).name]).date
            is_going = own_days.index.isin(ids)
            deletion.action(change)
            delete_record(change, set(own_days[is_going]) - set(own_days[~is_going]))

        return Edit(deletion.label, save)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = change.read_rows(MATCHES, changed)
        cells = {row: self._completed(stored.loc[[row]].iloc[0], typed) for row, typed in changed.items()}
        for row, typed in cells.items():
            _open_season(change, typed.get("season"), stored.date[row])
        kinds = {row: {"stated_kind": typed["kind"]} for row, typed in cells.items() if typed.get("kind")}
        change.update(PLACEMENTS, kinds)
        return super().save(change, cells, [_with_kind(with_shoot_out({}, row)) for row in added])

    def _completed(self, match: pd.Series, typed: Record) -> Record:
        """A postponed match that is given a new day or a score is on again."""
        is_hidden = self.as_of and match.date.date() > self.as_of
        if is_hidden and typed.keys() & {"status", *KNOWN_AFTER_THE_MATCH}:
            raise DeskError("That match lies after the As of day. Go back to today to change it.")
        typed = with_shoot_out(dict(match), typed)
        is_on = any(typed.get(name) is not None for name in ("date", *SCORE))
        return _with_kind({"status": None, **typed} if match.status == "postponed" and is_on else typed)


def _with_kind(typed: Record) -> Record:
    """As in a sheet, "County Cup" says what kind of match it is."""
    kind = vocabulary.mention("kind", typed.get("competition") or "")
    return (
        {**typed, "kind": kind}
        if kind in ("cup", "friendly", "play-off") and not typed.get("kind")
        else typed
    )


def _open_season(change: Change, name: str | None, day: pd.Timestamp) -> None:
    """A new name that is typed over a match's season is a new season. In a sheet it would be an alias."""
    if name and find_season(change.read(SEASONS), name) is None:
        change.add(SEASONS, [{"name": name, "alias": name, "begins": day, "ends": day}])


@dataclass(frozen=True)
class GroundEdits(RowEdits):
    """`unlisted` names the club of each row that is on screen but not stored. Their ids are negative."""

    table: Stored = GROUNDS
    unlisted: Mapping[int, str] = field(default_factory=dict)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = {self._stored_row(change, row): cells for row, cells in changed.items()}
        return super().save(change, stored, added)

    def _stored_row(self, change: Change, row: int) -> int:
        if row > 0:
            return row
        clubs = change.read(GROUNDS).club
        name = self.unlisted[row]
        return (clubs.index[clubs == name].tolist() or change.add(GROUNDS, [{"club": name}]))[0]
