"""Starting a season, and correcting what was guessed about seasons and competitions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.guessing.cuts import LONGEST_SPAN
from manager_desk.engine.league.guessing.seasons import season_names
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import counted
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.seasons.grouping import read_placements, regroup
from manager_desk.records.seasons.placing import absorb_season, find_season
from manager_desk.records.seasons.tables import (
    COMPETITIONS,
    DEDUCTIONS,
    PASTED_TABLES,
    PLACEMENTS,
    SEASONS,
)
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored

STARTED_SPAN = pd.Timedelta(weeks=43)  # of a season that has no fixtures yet
LONGEST_SEASON = pd.Timedelta(days=550)  # Russia took 14 months to move its season from summer to winter
CLOSE_SEASON = pd.Timedelta(days=90)  # a table copied this long after the last match is still that season's


@dataclass(frozen=True)
class SeasonEdits(RowEdits):
    """A season holds the matches of its dates, so new dates move matches in and out."""

    table: Stored = SEASONS

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        for season_id, cells in changed.items():
            season = {**change.read_rows(SEASONS, [season_id]).iloc[0], **cells}
            SEASONS.check(pd.DataFrame([season]))
            if cells.keys() & {"begins", "ends"}:
                _set_dates(change, season_id, pd.Timestamp(season["begins"]), pd.Timestamp(season["ends"]))
            if "name" in cells:
                _rename(change, season_id, season["name"])
        return [self._add(change, row) for row in added]

    def delete(self, ids: Sequence[int]) -> Edit:
        deleting = super().delete(ids)

        def delete_if_empty(change: Change) -> None:
            if change.read_rows(SEASONS, ids).name.isin(change.read(MATCHES).season).any():
                raise DeskError("That season has matches. To join it to another, give it the other's name.")
            deleting.action(change)

        return Edit(deleting.label, delete_if_empty)

    def _add(self, change: Change, row: Record) -> int:
        season = SEASONS.check(pd.DataFrame([row])).iloc[0]
        if find_season(change.read(SEASONS), season["name"]) is not None:
            raise BadValue(f"There is already a season called {season['name']}.", "name")
        (season_id,) = change.add(SEASONS, [{**row, "alias": season["name"]}])
        _set_dates(change, season_id, season.begins, season.ends)
        return season_id


@dataclass(frozen=True)
class CompetitionEdits(RowEdits):
    """Competitions come and go with their matches."""

    table: Stored = COMPETITIONS
    can_add: bool = False
    can_delete: bool = False

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = change.read_rows(COMPETITIONS, changed)
        aliases = stored.alias.fillna(stored.name)
        change.update(COMPETITIONS, {row: {**cells, "alias": aliases[row]} for row, cells in changed.items()})
        kinds = {row: cells["kind"] for row, cells in changed.items() if "kind" in cells}
        stated = change.read(PLACEMENTS).competition_id.map(kinds).dropna()
        change.update(PLACEMENTS, stated.to_frame("stated_kind"))
        regroup(change)
        return []


def move_matches(ids: Sequence[int], labels: Record) -> Edit:
    """Put matches into the `season`, and into the `competition` of that `kind`."""
    edit = MatchEdits().edit(dict.fromkeys(ids, labels))
    return Edit(f"Move {counted(len(ids), 'match')}", edit.action)


def begin_season(change: Change, name: str, begins: pd.Timestamp) -> int:
    """The id of a season that is to begin on about that day. Its fixtures may have come first."""
    seasons = change.read(SEASONS)
    near = seasons.index[(seasons.begins - begins).abs() <= CLOSE_SEASON]
    season_id = find_season(seasons, name) or next(iter(near), None)
    if season_id is None:
        cells = {"name": name, "alias": name, "begins": begins, "ends": begins + STARTED_SPAN}
        return change.add(SEASONS, [cells])[0]
    _rename(change, season_id, name)
    return int(season_id)


def season_under_way(change: Change, day: pd.Timestamp, rounds: int) -> int:
    """The last to have begun, if it is not long over; or else a new one, of so many weekly rounds so far."""
    seasons = change.read(SEASONS).sort_values("begins")
    is_recent = (seasons.ends + CLOSE_SEASON >= day) | (seasons.begins + STARTED_SPAN >= day)
    if len(begun := seasons.index[(seasons.begins <= day) & is_recent]):
        return int(begun[-1])
    span = pd.DataFrame({"begins": [day - pd.Timedelta(weeks=rounds)], "ends": [day]})
    name = season_names(span)[0]
    return find_season(seasons, name) or change.add(SEASONS, span.assign(name=name))[0]


def _rename(change: Change, season_id: int, name: str) -> None:
    """A season that takes another's name joins it."""
    seasons = change.read(SEASONS)
    old = seasons.name[season_id]
    other = find_season(seasons.drop(season_id).assign(alias=None), name)
    if other is None:
        alias = seasons.alias.fillna(seasons.name)[season_id]
        change.update(SEASONS, {season_id: {"name": name, "alias": alias}})
        return
    matches = read_placements(change)
    _move_to(change, matches.index[matches.season == old], seasons.name[other])
    ids = change.read(SEASONS).name
    if season_id in ids:  # it had no matches to follow
        absorb_season(change, ids[season_id], ids[other])


def _set_dates(change: Change, season_id: int, begins: pd.Timestamp, ends: pd.Timestamp) -> None:
    if ends < begins:
        raise BadValue("A season cannot end before it begins.", "ends")
    if ends - begins > LONGEST_SEASON:
        raise BadValue("A season cannot last more than a year and a half.", "ends")
    matches = read_placements(change)
    is_its_own = matches.competition_id.map(change.read(COMPETITIONS).season_id) == season_id
    is_inside = matches.date.between(begins, ends)
    if is_its_own.any() and not is_inside.any():
        raise BadValue("No match lies between those days.", "begins")
    _move_to(change, matches.index[is_inside & ~is_its_own], change.read(SEASONS).name[season_id])
    for is_beyond in (matches.date < begins, matches.date > ends):
        if len(leaving := matches[is_its_own & is_beyond]):
            _move_to(change, leaving.index, _neighbour(change, season_id, leaving.date))
    change.update(SEASONS, {season_id: {"begins": begins, "ends": ends}})
    _follow_dates(change)


def _neighbour(change: Change, season_id: int, days: pd.Series) -> str:
    """The name of the season for matches that leave one: the nearest that has room for them, or a new one."""
    seasons = change.read(SEASONS)
    others = seasons.drop(season_id)
    spans = others.ends.clip(lower=days.max()) - others.begins.clip(upper=days.min())
    growth = (spans - (others.ends - others.begins))[spans <= pd.Timedelta(days=LONGEST_SPAN)]
    if len(growth):
        return others.name[growth.index].iloc[int(growth.argmin())]
    span = pd.DataFrame({"begins": [days.min()], "ends": [days.max()]})
    name = season_names(span)[0]
    while find_season(seasons, name) is not None:
        name = f"{name} (other matches)"
    change.add(SEASONS, span.assign(name=name))
    return name


def _move_to(change: Change, ids: pd.Index, season: str) -> None:
    change.update(MATCHES, pd.DataFrame({"season": season}, ids))


def _follow_dates(change: Change) -> None:
    """Move each dated deduction and pasted table that now lies within another season, and not its own."""
    seasons = change.read(SEASONS)
    for table in (DEDUCTIONS, PASTED_TABLES):
        rows = change.read(table)
        own = seasons.reindex(rows.season_id).set_axis(rows.index)
        astray = rows[(rows.date < own.begins) | (rows.date > own.ends)]
        for season_id, season in seasons.iterrows():
            held = astray.index[astray.date.between(season.begins, season.ends)]
            change.update(table, pd.DataFrame({"season_id": season_id}, held))
