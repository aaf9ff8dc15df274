"""A sheet's rows against the stored ones: what is new, what has changed, and on which side.

A blank never wipes a stored value. A cell that the sheet has not changed since its last import leaves a
correction alone. Where both have changed, that is a conflict.
"""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Kind, Table
from manager_desk.engine.league.guessing.seasons import season_key
from manager_desk.importing.comparison import (
    NEW,
    Comparison,
    Offer,
    Terms,
    Withdrawal,
    ask_about_deleted,
    same_cells,
)
from manager_desk.importing.competitions import with_stored_divisions
from manager_desk.importing.pairing import IDENTITY, pair, pair_rescheduled
from manager_desk.importing.replacing import FIGURES, Replacement, find_replaced
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS
from manager_desk.sheets.sheet import Doubt
from manager_desk.storage.change import Reader

# The club file fills these in by itself, so a value that no sheet gave is no sign of a correction.
_WORKED_OUT = ["season", "competition", "kind", "tier", "pool", "age_on", "marked_on"]
_INITIAL = r"\w[. ]"
_BY_SIDE = {"home": "away", "home_goals": "away_goals", "odds_home": "odds_away", "bets_home": "bets_away"}


def compare(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    table = offer.table
    rows, doubts = _distinct(table, terms.labels.respell(table, offer.rows), terms.club)
    sheet_rows, rows = rows.index.to_numpy(), rows.reset_index(drop=True)
    stored = terms.labels.respell(table, reader.read(table))
    origins = terms.labels.respell(table, reader.read(origins_of(table, with_cells=True)))
    origins = origins.join(reader.read(IMPORTS).title, on="import_id")
    # Of several origins of a row, the last is this sheet's own, or else the latest.
    origins["is_own"] = (origins.title == offer.source.title) & offer.has_name
    origins = origins.sort_values("is_own", kind="stable")
    ids, deleted = _pair_rows(table, rows, stored, origins, terms)
    origins = origins[origins.row_id.isin(stored.index)]
    is_typed = _typed_cells(table, stored, origins)

    replacement = Replacement(origins.iloc[:0].assign(figure="", moved_to=0.0), [])
    if table is not PLAYERS and len(origins):  # whether a player has left is asked apart
        new = _with_club(table, rows, terms.club).assign(row_id=ids.reindex(rows.index, fill_value=NEW))
        replacement = find_replaced(offer, new.drop(deleted.index), _with_club(table, origins, terms.club))
    ids = pd.concat([ids, _moves(table, replacement.origins, rows.drop(ids.index), stored, ids)])
    if table is MATCHES:
        unpaired = rows.drop(ids.index).drop(deleted.index)
        ids = pd.concat([ids, pair_rescheduled(unpaired, stored.drop(ids), rows.date, terms.today)])
        rows = with_stored_divisions(rows, ids, stored)

    before = stored.loc[ids].set_axis(ids.index)
    said = origins.groupby("row_id")[table.names].last().reindex(ids).set_axis(ids.index)
    typed = is_typed.reindex(ids, fill_value=False).set_axis(ids.index)
    after, changed, conflicts = _merged(table, rows.loc[ids.index], before, table.conform(said), typed, terms)
    if table is PLAYERS and not offer.is_exported:  # a list to scout takes nobody out of the squad
        changed["pool"] &= after.pool == "squad"
        after["pool"] = after.pool.where(changed.pool, before.pool)
    if table is LEDGER:
        withdrawal = _withdrawn_figures(
            replacement.origins, stored, ids, after.set_axis(pd.Index(ids)), is_typed
        )
    else:
        withdrawal = _withdrawn_rows(replacement.origins, stored.drop(ids), origins, is_typed)
    questions, left_out = ask_about_deleted(offer, sheet_rows[deleted.index])
    return Comparison(
        offer,
        rows,
        sheet_rows,
        pd.concat([ids, deleted] if left_out else [ids]).reindex(rows.index, fill_value=NEW),
        before,
        after,
        changed,
        conflicts,
        (*doubts, *offer.doubts, *left_out),
        (*replacement.questions, *questions),
        withdrawal,
        _in_covered_periods(rows, stored) if table is LEDGER else pd.Series(False, rows.index),
        stored.index.to_numpy().max(initial=0),
    )


def _with_club(table: Table, rows: pd.DataFrame, club: str) -> pd.DataFrame:
    """Votes that name no club are the club's own."""
    return rows.fillna({"club": club}) if table is VOTES else rows


def _distinct(table: Table, rows: pd.DataFrame, club: str) -> tuple[pd.DataFrame, list[Doubt]]:
    """A row that is listed twice counts once, and the later fills the blanks of the earlier."""
    doubts = []
    if table is MATCHES:
        alone = (rows.home == rows.away).to_numpy()
        for row, name in zip(rows.index[alone], rows.away[alone], strict=True):
            doubts.append(Doubt(row, "Away", name, "A club cannot play itself.", left_out=True))
        rows = rows[~alone]
    if table is PLAYERS:
        return rows, doubts
    keyed = _with_club(table, rows, club)
    group = keyed.groupby(IDENTITY[table.name], dropna=False, sort=False).ngroup().to_numpy()
    repeated = pd.Series(group).duplicated().to_numpy()
    if not repeated.any():
        return rows, doubts
    first = rows.groupby(group).first()
    figures = [column.name for column in table.columns if column.kind.is_numeric]
    differ = (rows[figures].to_numpy()[repeated] - first[figures].to_numpy()[group[repeated]]) ** 2 > 0
    for row, first_row, differs in zip(
        rows.index[repeated], rows.index[~repeated][group[repeated]], differ.any(axis=1), strict=True
    ):
        kept = ", whose different figures are kept" if differs else ""
        reason = f"This {table.row_name} is also in row {first_row}{kept}."
        doubts.append(Doubt(row, "", "", reason, left_out=True))
    return table.conform(first).set_axis(rows.index[~repeated]), doubts


def _pair_rows(
    table: Table, rows: pd.DataFrame, stored: pd.DataFrame, origins: pd.DataFrame, terms: Terms
) -> tuple[pd.Series, pd.Series]:
    """The ids of the sheet's rows that are stored, and of those that the user has deleted.

    A row is first sought as the sheet last gave it, since the user may have corrected its name or date.
    """
    new, stored, origins = (_with_club(table, each, terms.club) for each in (rows, stored, origins))

    def as_said(unpaired: pd.DataFrame, said: pd.DataFrame) -> pd.Series:
        said = said.drop_duplicates(["row_id", *IDENTITY[table.name]], keep="last")
        found = pair(table.name, unpaired, said.iloc[::-1])
        return found.map(said.row_id).astype("int64")

    as_before = as_said(new, origins[origins.is_own])
    ids = as_before[as_before.isin(stored.index)].drop_duplicates()
    ids = pd.concat([ids, pair(table.name, new.drop(ids.index), stored.drop(ids))])
    elsewhere = as_said(new.drop(ids.index), origins[~origins.is_own & ~origins.row_id.isin(ids)])
    ids = pd.concat([ids, elsewhere[elsewhere.isin(stored.index)].drop_duplicates()])
    # Each export of the accounts may have a name of its own.
    once_stored = pd.concat([as_before, elsewhere]) if table is LEDGER else as_before
    deleted = once_stored.drop(ids.index, errors="ignore")
    return ids, deleted[~deleted.index.duplicated()]


def _typed_cells(table: Table, stored: pd.DataFrame, origins: pd.DataFrame) -> pd.DataFrame:
    """For each imported row, which cells hold a value that no sheet gave."""
    now = stored.loc[origins.row_id].set_axis(origins.index)
    differs = pd.DataFrame(
        {c.name: now[c.name].notna() & ~same_cells(c, now[c.name], origins[c.name]) for c in table.columns}
    )
    differs[differs.columns.intersection(_WORKED_OUT)] = False
    return differs.groupby(origins.row_id).all()


def _moves(
    table: Table, replaced: pd.DataFrame, unpaired: pd.DataFrame, stored: pd.DataFrame, taken: pd.Series
) -> pd.Series:
    """The ids of the stored rows that move. An amount that shares its row with another sheet's cannot."""
    moving = replaced[replaced.moved_to.isin(unpaired.index) & ~replaced.row_id.isin(taken)]
    moving = moving.drop_duplicates("row_id").drop_duplicates("moved_to")
    ids = pd.Series(moving.row_id.to_numpy(), moving.moved_to.to_numpy("int64"))
    if table is not LEDGER:
        return ids
    held, given = stored.loc[ids, list(FIGURES)], unpaired.loc[ids.index, list(FIGURES)]
    return ids[~(held.notna().to_numpy() & given.isna().to_numpy()).any(axis=1)]


def _withdrawn_rows(
    replaced: pd.DataFrame, unpaired: pd.DataFrame, origins: pd.DataFrame, is_typed: pd.DataFrame
) -> Withdrawal:
    """A row that another sheet also gave stays, unless it has moved."""
    elsewhere = origins.row_id[~origins.is_own & ~origins.index.isin(replaced.index)]
    going = replaced.row_id[replaced.moved_to.notna() | ~replaced.row_id.isin(elsewhere)]
    gone = unpaired[unpaired.index.isin(going)]
    is_kept = is_typed.any(axis="columns")[gone.index]
    return Withdrawal(removed=gone[~is_kept], kept=gone[is_kept])


def _withdrawn_figures(
    replaced: pd.DataFrame, stored: pd.DataFrame, ids: pd.Series, after: pd.DataFrame, is_typed: pd.DataFrame
) -> Withdrawal:
    """A figure goes if it still stands as the sheet gave it. Its row goes with the last of its figures."""
    replaced = replaced[replaced.row_id.to_numpy() != ids.reindex(replaced.moved_to).to_numpy()]
    left = stored[list(FIGURES)].copy()
    left.update(after[list(FIGURES)])
    cleared, kept = [], []
    for figure in FIGURES:
        said = replaced[replaced.figure == figure].set_index("row_id")[figure]
        is_as_said = same_cells(LEDGER[figure], said, stored[figure][said.index])
        going = said.index[is_as_said].unique()
        left.loc[going, figure] = np.nan
        cleared.append(stored.loc[going].assign(figure=figure))
        kept += said.index[is_typed[figure][said.index]].tolist()
    touched = pd.concat(cleared)
    is_empty = left.loc[touched.index].isna().all(axis="columns").to_numpy()
    return Withdrawal(
        stored.loc[touched.index[is_empty].unique()], touched[~is_empty], stored.loc[sorted(set(kept))]
    )


def _in_covered_periods(rows: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
    covered = stored.dropna(subset="value")[["period", "months"]].drop_duplicates()
    return rows[["period", "months"]].merge(covered, "left", indicator=True)["_merge"] == "both"


def _merged(
    table: Table,
    new: pd.DataFrame,
    stored: pd.DataFrame,
    said: pd.DataFrame,
    is_typed: pd.DataFrame,
    terms: Terms,
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The stored rows as they will be, which cells change, and which are in conflict."""
    old = stored
    if table is MATCHES:  # what is known of each side goes with it, when home and away are corrected
        is_reversed = (new.home == old.away) & (said.home != new.home)
        old, is_typed = (_reversed(each, is_reversed) for each in (old, is_typed))
        said = _reversed(said, is_reversed & (said.home == new.away))
    after, changed, conflicts = {}, {}, {}
    for column in table.columns:
        name = column.name
        now, typed = new[name], is_typed[name]
        is_repeated = same_cells(column, now, said[name])
        if table is LEDGER and name in FIGURES:  # the latest sheet is taken at its word
            is_repeated &= typed | old[name].isna()
        news = now.notna() & ~same_cells(column, now, old[name]) & ~is_repeated
        if column.kind is Kind.FLAG:
            news &= now  # it is False when it is blank
        elif table is VOTES and name == "club":
            news &= False  # with or without the name, it is the same club
        elif table is LEDGER and name == "group":  # no group is a place too
            news |= now.isna() & old[name].notna() & ~typed
        elif table is PLAYERS and name == "name":  # "B. Lind" is no correction of "Bo Lind"
            news &= ~now.str.match(_INITIAL)
        elif table is MATCHES and name == "season":
            news &= now.map(season_key, "ignore") != old[name].map(season_key, "ignore")
        conflicts[name] = news & typed
        after[name] = old[name].mask(news & (~typed | terms.sheet_wins), now)
        is_blank = after[name].isna() & stored[name].isna()
        changed[name] = ~same_cells(column, after[name], stored[name]) & ~is_blank
    if table is MATCHES:  # a match that has a new day or a result is no longer called off
        called_off = old.status.isin(["postponed", "abandoned"])
        back_on = called_off & new.status.isna() & (changed["date"] | changed["home_goals"])
        after["status"] = after["status"].mask(back_on)
        changed["status"] |= back_on
    return pd.DataFrame(after), pd.DataFrame(changed), pd.DataFrame(conflicts)


def _reversed(matches: pd.DataFrame, where: pd.Series) -> pd.DataFrame:
    opposites = _BY_SIDE | {away: home for home, away in _BY_SIDE.items()}
    return matches.assign(
        **{name: matches[name].mask(where, matches[other]) for name, other in opposites.items()}
    )
