"""A league's rules, deductions and pasted tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd
from msgspec.structs import asdict

from manager_desk.engine.league.matches import matches_of
from manager_desk.engine.league.rules import LeagueRules, check_rules
from manager_desk.errors import BadValue, DeskError
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.matches import MATCHES
from manager_desk.records.profile import Profile
from manager_desk.records.season_edits import season_under_way
from manager_desk.records.seasons.tables import (
    COMPETITIONS,
    DEDUCTIONS,
    OPTIONAL_RULES,
    PASTED_TABLES,
    RULE_NAMES,
    SEASONS,
)
from manager_desk.storage.change import Change, Record
from manager_desk.storage.identities import CLUB_NAMES, label_key
from manager_desk.storage.stored import Stored


@dataclass(frozen=True)
class DeductionEdits(RowEdits):
    table: Stored = DEDUCTIONS
    season_id: int = 0
    as_of: date | None = None  # so that what is typed as of an earlier day shows on it

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        ends = change.read_rows(SEASONS, [self.season_id]).ends.iloc[0]
        entry = {
            "season_id": self.season_id,
            "entered_on": min(pd.Timestamp(min(self.as_of or change.today, change.today)), ends),
        }
        return super().save(change, changed, [{**entry, **row} for row in added])


def rules_from(row: Mapping[str, Any]) -> LeagueRules:
    """From a competition's row."""
    cells = {name: row[name] for name in LeagueRules.__struct_fields__ if pd.notna(row.get(name))}
    rules: dict[str, Any] = {
        name: cell if isinstance(cell, str) else int(cell) for name, cell in cells.items()
    }
    rules["tie_breakers"] = tuple(cells["tie_breakers"].split(",")) if "tie_breakers" in cells else ()
    return LeagueRules(**rules)


def rule_cells(rules: LeagueRules) -> dict[str, Any]:
    """The reverse of `rules_from`."""
    return asdict(rules) | {"tie_breakers": ",".join(rules.tie_breakers) or None}


def set_rules(
    season_id: int, rules: LeagueRules, cells: Record, clubs: int | None = None, listed_homes: int = 0
) -> Edit:
    """Change some `RULES` of the club's league of so many `clubs`, whose rules are now taken to be those."""

    def save(change: Change) -> None:
        changed = {**rule_cells(rules), **cells}
        if 0 < (cells.get("home_matches") or 0) < listed_homes:
            raise BadValue(f"{listed_homes} home matches are listed already.", "home_matches")
        check_rules(rules_from(changed), rules, clubs)
        save_own_league(change, season_id, rules, changed)

    return Edit("Change league rules", save)


def save_own_league(change: Change, season_id: int, rules: LeagueRules, cells: Record) -> None:
    """Set cells of the club's league in that season. It is given the `rules` too, if it has none."""
    competitions = change.read(COMPETITIONS)
    found = own_leagues(competitions, change.read(MATCHES), _own_name(change)).get(season_id)
    if found is None or pd.isna(competitions.points_for_win[found]):
        cells = {**rule_cells(rules), **cells}
    for name in cells.keys() & set(RULE_NAMES) - set(OPTIONAL_RULES):
        if pd.isna(cells[name]):
            raise BadValue(f"{COMPETITIONS[name].title} cannot be blank.", name)
    if found is None:
        change.add(COMPETITIONS, [{**cells, "season_id": season_id, "kind": "league"}])
    else:
        change.update(COMPETITIONS, {found: cells})


def own_leagues(competitions: pd.DataFrame, matches: pd.DataFrame, club: str) -> dict[int, int]:
    """By season id, the id of the club's league, or of one that awaits its fixtures.

    Two sheets may name one league differently. Then it is the one that has rules, or else more matches.
    """
    leagues = competitions[competitions.kind == "league"]
    by_matches = matches_of(matches, [club]).competition_id.value_counts().index
    own = by_matches.intersection(leagues.index, sort=False)
    ruled = own.intersection(leagues.index[leagues.points_for_win.notna()], sort=False)
    best_first = [*ruled, *own, *leagues.index[~leagues.index.isin(matches.competition_id)]]
    return {int(leagues.season_id[league]): int(league) for league in reversed(best_first)}


def save_league_table(
    change: Change, rows: pd.DataFrame, day: pd.Timestamp, season_id: int | None = None
) -> None:
    """Store a `LEAGUE_TABLE` in place of any of that day or later, by default in the season under way."""
    own = _own_name(change)
    if label_key((own,)) not in {label_key((_known_as(change, name),)) for name in rows.club}:
        raise DeskError(
            f"{own or 'Your club'} is not in this table. If it is spelt another way, pair the two names."
        )
    if day.date() > change.today:
        raise BadValue("The date of the table cannot be later than today.", "date")
    season_id = season_id or season_under_way(change, day, int(rows.played.max()))
    old = change.read(PASTED_TABLES)
    change.delete(PASTED_TABLES, old.index[(old.season_id == season_id) & (old.date >= day)])
    change.add(PASTED_TABLES, rows.assign(season_id=season_id, date=day))


def forget_pasted_tables(season_id: int) -> Edit:
    return Edit(
        "Remove pasted league table",
        lambda change: change.delete_where(PASTED_TABLES, "season_id", season_id),
    )


def _own_name(change: Change) -> str:
    return _known_as(change, change.document(Profile).name)


def _known_as(change: Change, name: str) -> str:
    return change.known_names(CLUB_NAMES).get(label_key((name,)), (name,))[0] or ""
