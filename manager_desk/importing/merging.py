"""A sheet's cells against those of the stored rows that they are paired with.

A blank wipes no stored value. A cell that the sheet has not changed since its last import leaves a
correction alone. Where both have changed, that is a conflict.
"""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.guessing.seasons import season_key
from manager_desk.importing.comparison import same_cells
from manager_desk.importing.player_names import is_fuller
from manager_desk.importing.replacing import FIGURES

# The club file fills these in by itself, so a value that no sheet gave is no sign of a correction.
WORKED_OUT = ["season", "competition", "kind", "tier", "pool", "age_on", "marked_on"]
OURS_IF_BLANK = ("votes", "appearances", "scorers", "season_totals", "training")
_BY_SIDE = {"home": "away", "home_goals": "away_goals", "odds_home": "odds_away", "bets_home": "bets_away"}


class Versions(NamedTuple):
    """The same rows, four times over."""

    new: pd.DataFrame  # as on the sheet
    stored: pd.DataFrame
    said: pd.DataFrame  # as this sheet, or else another, last gave them
    is_typed: pd.DataFrame  # which stored cells no sheet gave


class Merged(NamedTuple):
    after: pd.DataFrame
    changed: pd.DataFrame
    conflicts: pd.DataFrame


def typed_cells(table: Table, stored: pd.DataFrame, origins: pd.DataFrame) -> pd.DataFrame:
    """For each imported row, which cells hold a value that no sheet gave."""
    now = stored.loc[origins.row_id].set_axis(origins.index)
    differs = pd.DataFrame(
        {c.name: now[c.name].notna() & ~same_cells(c, now[c.name], origins[c.name]) for c in table.columns}
    )
    differs[differs.columns.intersection(WORKED_OUT)] = False
    return differs.groupby(origins.row_id).all()


def merge_cells(table: Table, versions: Versions, *, sheet_wins: bool) -> Merged:
    new = versions.new
    stored = versions.stored
    if table.name == "matches":
        versions = _with_sides_corrected(versions)
    news = pd.DataFrame({column.name: _is_news(table, column, versions) for column in table.columns})
    after = versions.stored[table.names].mask(news & (~versions.is_typed | sheet_wins), new)
    changed = pd.DataFrame({c.name: ~same_cells(c, after[c.name], stored[c.name]) for c in table.columns}) & (
        after.notna() | stored[table.names].notna()
    )
    if table.name == "matches":  # a match that has a new day or a result is no longer called off
        is_called_off = stored.status.isin(["postponed", "abandoned"])
        is_back_on = is_called_off & new.status.isna() & (changed["date"] | changed["home_goals"])
        after["status"] = after["status"].mask(is_back_on)
        changed["status"] |= is_back_on
    return Merged(after, changed, news & versions.is_typed)


def _is_news(table: Table, column: Column, versions: Versions) -> pd.Series:
    now, stored, said, is_typed = (rows[column.name] for rows in versions)
    differs = now.notna() & ~same_cells(column, now, stored)
    is_news = differs & ~same_cells(column, now, said)
    match table.name, column.name:
        case "ledger", name if name in FIGURES:  # the latest sheet is taken at its word, over any other
            return is_news | (differs & stored.notna() & ~is_typed)
        case "ledger", "group":  # having no group is a place too
            return is_news | (now.isna() & stored.notna() & ~is_typed)
        case name, "club" if name in OURS_IF_BLANK:  # with or without the name, it is the same club
            return is_news & False
        case "players", "name":  # "B. Lind" is no correction of "Bo Lind"
            shorter = [is_fuller(old, new) for old, new in zip(stored[is_news], now[is_news], strict=True)]
            return is_news & ~is_news.index.isin(now.index[is_news][shorter])
        case "training", "attended":  # here a no is no blank
            return is_news
        case "absences", "back":  # after a setback, nobody may know
            return is_news | (now.isna() & said.notna())
        case "matches", "season":
            return is_news & (now.map(season_key, "ignore") != stored.map(season_key, "ignore"))
    return is_news & now if column.kind is Kind.FLAG else is_news  # a blank flag reads as False


def _with_sides_corrected(versions: Versions) -> Versions:
    """When a sheet swaps home and away, what is known of each side goes with it."""
    new, stored, said, is_typed = versions
    is_swapped = (new.home == stored.away) & (said.home != new.home)
    said = _reversed(said, is_swapped & (said.home == new.away))
    return Versions(new, _reversed(stored, is_swapped), said, _reversed(is_typed, is_swapped))


def _reversed(matches: pd.DataFrame, where: pd.Series) -> pd.DataFrame:
    opposites = _BY_SIDE | {away: home for home, away in _BY_SIDE.items()}
    return matches.assign(
        **{name: matches[name].mask(where, matches[other]) for name, other in opposites.items()}
    )
