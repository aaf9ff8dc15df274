"""A sheet's rows against the stored ones: what is new, what has changed or moved, and what has gone."""

from dataclasses import replace

import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.importing.comparison import (
    NEW,
    Comparison,
    Offer,
    Terms,
    ask_about_deleted,
)
from manager_desk.importing.competitions import with_stored_divisions
from manager_desk.importing.merging import OURS_IF_BLANK, Versions, merge_cells, typed_cells
from manager_desk.importing.pairing import IDENTITY, pair, pair_rescheduled
from manager_desk.importing.replacing import find_replaced
from manager_desk.importing.withdrawing import (
    moving_rows,
    with_lapsed_counts,
    withdrawn_figures,
    withdrawn_rows,
)
from manager_desk.records.appearances import APPEARANCES, SEASON_TOTALS
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.seasons.tables import PASTED_TABLES
from manager_desk.sheets.sheet import Doubt, Question
from manager_desk.storage.change import Reader

FINISHED = "finished"  # the key of the question about a league table
_ANOTHER_SEASON = "This table is of a finished season, but yours is under way."
UNDER_WAY = 35  # days; the break between two seasons is longer


def compare_league_table(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    """A table is stored whole, so it is new unless it is the very one that was stored last."""
    all_new = Comparison.of_new_rows(offer, terms.labels.respell(offer.table, offer.rows))
    rows = all_new.rows
    if _is_of_another_season(rows, reader, terms):
        answer = offer.source.answers.get(FINISHED, "leave")
        text = f"{_ANOTHER_SEASON} Store it as today's table?"
        question = Question(FINISHED, text, {"leave": "No, leave it out", "keep": "Yes, store it"}, answer)
        if answer == "leave":
            doubts = [Doubt(row, "", "", _ANOTHER_SEASON, left_out=True) for row in offer.rows.index]
            return replace(Comparison.of_new_rows(offer, rows[:0], doubts), questions=(question,))
        all_new = replace(all_new, questions=(question,))
    stored = reader.read(PASTED_TABLES)
    latest = terms.labels.respell(
        offer.table, stored.loc[stored.date == stored.date.max(), offer.table.names]
    )
    same = rows.merge(latest.assign(row_id=latest.index), on=offer.table.names)
    if rows.empty or not len(same) == len(rows) == len(latest):
        return all_new
    no_cells = pd.DataFrame(False, rows.index, rows.columns)
    return replace(
        all_new,
        ids=same.row_id,
        before=rows,
        after=rows,
        changed=no_cells,
        conflicts=no_cells,
        last_id=int(stored.index.max()),
    )


def _is_of_another_season(table: pd.DataFrame, reader: Reader, terms: Terms) -> bool:
    """Every club has met every other twice or more, yet ours has lately played them and is still to."""
    rounds = table.played / max(1, len(table) - 1)
    if rounds.nunique() != 1 or rounds.iloc[0] < 2 or rounds.iloc[0] % 1:
        return False
    matches = terms.labels.respell(MATCHES, reader.read(MATCHES))
    ours = matches[(matches.home == terms.club) | (matches.away == terms.club)]
    ours = ours[ours.home.isin(table.club) & ours.away.isin(table.club) & (ours.kind == "league")]
    days = (ours.date - terms.today).dt.days
    return bool(days.between(-UNDER_WAY, 0).any() and days.between(1, UNDER_WAY).sum() > 1)


def compare(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    table = offer.table
    rows, doubts = _distinct(table, terms.labels.respell(table, offer.rows), terms.club)
    all_new = Comparison.of_new_rows(offer, rows, doubts)
    rows = all_new.rows
    stored = terms.labels.respell(table, reader.read(table))
    origins = _read_origins(offer, reader, terms)
    if stored.empty and origins.empty:
        return all_new
    ids, deleted = _pair_rows(table, rows, stored, origins, terms)
    origins = origins[origins.row_id.isin(stored.index)]

    new = _with_club(table, rows, terms.club).assign(row_id=ids.reindex(rows.index, fill_value=NEW))
    replaced, questions = find_replaced(
        offer, new.drop(deleted.index), _with_club(table, origins, terms.club)
    )
    ids = pd.concat([ids, moving_rows(table, replaced, rows.drop(ids.index), stored, ids)])
    if table is MATCHES:
        unpaired = rows.drop(ids.index).drop(deleted.index)
        ids = pd.concat([ids, pair_rescheduled(unpaired, stored.drop(ids), rows.date, terms.today)])
        rows = with_stored_divisions(rows, ids, stored)
    elif table is APPEARANCES or table is SEASON_TOTALS:
        rows = with_lapsed_counts(rows, ids, origins)

    is_typed = typed_cells(table, stored, origins)
    versions = Versions(
        rows.loc[ids.index],
        stored.loc[ids].set_axis(ids.index),
        table.conform(origins.groupby("row_id")[table.names].last().reindex(ids).set_axis(ids.index)),
        is_typed.reindex(ids, fill_value=False).set_axis(ids.index),
    )
    after, changed, conflicts = merge_cells(table, versions, sheet_wins=terms.sheet_wins)
    if table is PLAYERS and not offer.is_exported:  # a list to scout takes nobody out of the squad
        changed["pool"] &= after.pool == "squad"
        after["pool"] = after.pool.where(changed.pool, versions.stored.pool)
    if table is LEDGER:
        given = new.row_id[new.value.notna()]
        superseded = origins[origins.row_id.isin(set(offer.superseded) - set(given))].dropna(subset="value")
        replaced = pd.concat([replaced, superseded.assign(figure="value")])
        withdrawal = withdrawn_figures(replaced, stored, ids, after.set_axis(pd.Index(ids)), is_typed)
    else:
        withdrawal = withdrawn_rows(table, replaced, stored.drop(ids), origins, is_typed)
    about_deleted, left_out = ask_about_deleted(offer, all_new.sheet_rows[deleted.index])
    return replace(
        all_new,
        rows=rows,
        ids=pd.concat([ids, deleted] if left_out else [ids]).reindex(rows.index, fill_value=NEW),
        before=versions.stored,
        after=after,
        changed=changed,
        conflicts=conflicts,
        doubts=(*all_new.doubts, *left_out),
        questions=(*questions, *about_deleted),
        withdrawal=withdrawal,
        is_covered=_in_covered_periods(rows, stored) if table is LEDGER else all_new.is_covered,
        last_id=stored.index.to_numpy().max(initial=0),
    )


def _read_origins(offer: Offer, reader: Reader, terms: Terms) -> pd.DataFrame:
    """With their sheets' titles. Of several of one row, the last is this sheet's, or else the latest."""
    origins = terms.labels.respell(offer.table, reader.read(origins_of(offer.table, with_cells=True)))
    origins = origins.join(reader.read(IMPORTS).title, on="import_id")
    origins["is_own"] = offer.is_own(origins.title)
    return origins.sort_values("is_own", kind="stable")


def _with_club(table: Table, rows: pd.DataFrame, club: str) -> pd.DataFrame:
    """Votes and appearances that name no club are the club's own."""
    return rows.fillna({"club": club}) if table.name in OURS_IF_BLANK else rows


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


def _in_covered_periods(rows: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
    covered = stored.dropna(subset="value")[["period", "months"]].drop_duplicates()
    return rows[["period", "months"]].merge(covered, "left", indicator=True)["_merge"] == "both"
