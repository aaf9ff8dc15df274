"""Who played and who scored. For the ids that the frames carry, see `linking`."""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.names import name_key
from manager_desk.engine.squad.match_record import COUNTS, MatchRecord, MatchRole
from manager_desk.records.absences import settle_ban
from manager_desk.records.linking import LinkedRows, OwnRows
from manager_desk.records.training import OWN_TRAINING
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored, always, from_day

APPEARANCES = Stored.of(tables.APPEARANCES, known=from_day("date"), rows=LinkedRows)
"""Line-ups, of any club. An unused substitute has no minutes and did not start."""

SCORERS = Stored.of(tables.SCORERS, known=from_day("date"), rows=LinkedRows)
"""Goals that are known without a line-up, and the opponents' own goals."""

SEASON_TOTALS = Stored.of(tables.SEASON_TOTALS, known=always, rows=LinkedRows)
"""Totals without dates. They stand in for a season's appearances, and are never added to them."""

OWN_APPEARANCES = replace(APPEARANCES, rows=OwnRows)
OWN_SCORERS = replace(SCORERS, rows=OwnRows)
OWN_SEASON_TOTALS = replace(SEASON_TOTALS, rows=OwnRows)

_CARD = ("player", "player_id", "yellow", "red")


def store_record(
    change: Change, match_id: int, day: pd.Timestamp, opponent: str, record: MatchRecord, *, has_line_up: bool
) -> None:
    """Replace what is stored of that match's players and bans. With no line-up, goals and cards are kept."""
    occasion = {"date": day, "match_id": match_id, "opponent": opponent}
    parts = record.with_role(MatchRole.STARTED, MatchRole.CAME_ON, MatchRole.BENCH) if has_line_up else []
    stored = _rows_of_match(change, OWN_APPEARANCES, match_id, day)
    kept = {part.row_id: record.cells(part) | occasion for part in parts if part.row_id in stored}
    change.delete(APPEARANCES, stored.difference(list(kept)))
    change.update(APPEARANCES, cast(dict[int, Record], kept))
    change.add(APPEARANCES, [record.cells(part) | occasion for part in parts if part.row_id not in kept])
    carded = [] if has_line_up else [part for part in record.players if part.yellow or part.red]
    change.add(
        APPEARANCES, [{name: record.cells(part)[name] for name in _CARD} | occasion for part in carded]
    )
    for part in (*parts, *carded):
        if part.played and part.red and part.player_id is not None and part.ban is not None:
            settle_ban(change, part.player_id, day, part.ban + part.matches_for_booking)

    scorers = [] if has_line_up else [record.cells(part) for part in record.players if part.goals]
    own_goals = [{"goals": record.own_goals}] if record.own_goals else []
    change.delete(SCORERS, _rows_of_match(change, OWN_SCORERS, match_id, day))
    change.add(SCORERS, [{**row, **occasion} for row in (*scorers, *own_goals)])


def delete_record(change: Change, days: Collection[pd.Timestamp]) -> None:
    """The club's line-ups and scorers of those days."""
    for table in (OWN_APPEARANCES, OWN_SCORERS):
        rows = change.read(table)
        change.delete(table, rows.index[rows.date.isin(days)])


def _rows_of_match(change: Change, table: Stored, match_id: int, day: pd.Timestamp) -> pd.Index:
    rows = change.read(table)
    return rows.index[(rows.match_id == match_id) | (rows.match_id.isna() & (rows.date == day))]


def transfer_record(change: Change, names: pd.Series, *, keep: int, drop: int) -> None:
    """Give one player's record to another. `names` has both players' names, by id.

    Where both have a row for one day or season, `drop`'s fills the blanks, and the higher count stands.
    """
    for table in (OWN_APPEARANCES, OWN_SCORERS, OWN_SEASON_TOTALS, OWN_TRAINING):
        rows = change.read(table)
        by_name = (
            rows.player.fillna("").map(name_key).map({name_key(names[who]): who for who in (drop, keep)})
        )
        owner = rows.player_id.fillna(by_name.astype("float64"))
        both = pd.concat([rows[owner == keep], rows[owner == drop]])
        occasion = both.groupby(list(both.filter(["date", "season", "competition"])), dropna=False).ngroup()
        merged = both.groupby(occasion).bfill()[~occasion.duplicated()]
        counts = [name for name in COUNTS if name in both]
        merged[counts] = both.groupby(occasion)[counts].transform("max")
        change.delete(table, both.index.difference(merged.index))
        change.update(table, merged.assign(player_id=keep, player=names[keep]))
    line_ups = change.read(OWN_APPEARANCES)
    change.update(APPEARANCES, line_ups.loc[line_ups.replaced_id == drop, []].assign(replaced_id=keep))
