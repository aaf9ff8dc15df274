"""Storing one comparison: the rows, where each came from, the sheet's proofs and what it restated."""

import pandas as pd

from manager_desk.engine.columns import LONGEST_TEXT
from manager_desk.engine.finance.books import HALF_A_PENNY
from manager_desk.importing.comparison import Comparison, same_cells
from manager_desk.importing.naming import tie_to_squad
from manager_desk.importing.offers import LEAGUE_TABLE
from manager_desk.importing.surveys import SurveyComparison, store_survey
from manager_desk.progress import Progress
from manager_desk.records.appearances import APPEARANCES, SEASON_TOTALS
from manager_desk.records.bank import DELETED_TRANSACTIONS, TRANSACTIONS, delete_unused_lines, respell_payees
from manager_desk.records.imports import IMPORTS, PROOFS, RESTATEMENTS, origins_of
from manager_desk.records.league import save_league_table
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.tickets import store_imported_tickets
from manager_desk.storage.change import Change
from manager_desk.storage.identities import ACCOUNT_NAMES

CELLS_AT_A_TIME = 150_000  # between two chances to cancel; each is copied several times on its way
_PLACE = ["period", "months", "line", "side"]


def write(change: Change, comparison: Comparison, progress: Progress) -> pd.Series:
    """Returns the id of each of the sheet's rows."""
    table = comparison.table
    withdrawal = comparison.withdrawal
    if not comparison.has_news and comparison.offer.was_last_imported(change.read(IMPORTS)):
        return comparison.ids
    import_id = _add_import(change, comparison)
    if isinstance(comparison, SurveyComparison):
        return store_survey(change, comparison)
    if table is LEAGUE_TABLE:
        if comparison.has_news:
            save_league_table(change, comparison.rows, pd.Timestamp(change.today))
        return comparison.ids
    for keep, drop in comparison.same_accounts:
        change.merge(ACCOUNT_NAMES, (keep,), (drop,))
    change.delete(DELETED_TRANSACTIONS, comparison.restored)
    change.delete(table, withdrawal.removed.index)
    change.add(PLAYERS, comparison.newcomers)
    if comparison.shirts:
        change.update(PLAYERS, {player: {"shirt": shirt} for player, shirt in comparison.shirts.items()})
    ids = _write_rows(change, comparison, import_id, progress)
    is_squad_list = table is PLAYERS and (comparison.rows.pool != "scouted").any()
    if is_squad_list or table is APPEARANCES or table is SEASON_TOTALS:
        tie_to_squad(change)
    _clear_figures(change, comparison)
    if comparison.offer.tickets is not None:
        matches = pd.DataFrame({"match_id": ids.to_numpy()}, comparison.sheet_rows)
        store_imported_tickets(change, comparison.offer.tickets.join(matches, how="inner"))
    if table is not TRANSACTIONS:
        _write_origins(change, comparison, import_id, ids)
    if (table is TRANSACTIONS or table is LEDGER) and "line_id" in comparison.before:  # else it was empty
        change.add(RESTATEMENTS, _restatements(comparison).assign(import_id=import_id))
        moved = comparison.changed.filter(["line", "indicator", "side", "group"]).any(axis="columns")
        delete_unused_lines(change, pd.concat([comparison.before[moved], withdrawal.removed]).line_id)
    return ids


def _clear_figures(change: Change, comparison: Comparison) -> None:
    cleared = comparison.withdrawal.cleared
    if len(cleared):
        for figure, rows in cleared.groupby("figure"):
            change.update(comparison.table, {row: {str(figure): None} for row in rows.index})


def _restatements(comparison: Comparison) -> pd.DataFrame:
    """The figures of the accounts, or the months' sums of transactions, that change where some were known."""
    withdrawal = comparison.withdrawal
    covered = comparison.is_covered
    cleared = withdrawal.cleared[withdrawal.cleared.figure == "value"] if len(withdrawal.cleared) else None
    added = comparison.rows.iloc[comparison.added]
    is_moved = comparison.changed.filter(["date", "period"]).any(axis="columns")
    before = _sums(pd.concat([comparison.before, withdrawal.removed, cleared]))
    was_known = covered[comparison.after.index] | comparison.before.value.notna() | is_moved
    after = comparison.after[was_known]
    if cleared is not None:
        after = after[~comparison.ids[after.index].isin(cleared.index)]
    sums = before.merge(_sums(pd.concat([after, added[covered[added.index]]])), "outer", _PLACE)
    sums = sums.rename(columns={"value_x": "before", "value_y": "after"})
    return sums[(sums.before.fillna(0) - sums.after.fillna(0)).abs().round(6) > HALF_A_PENNY]


def _sums(rows: pd.DataFrame) -> pd.DataFrame:
    if "date" in rows:
        rows = rows.assign(period=rows.date.dt.to_period("M").dt.start_time, months=1.0)
    rows = rows.rename(columns={"indicator": "line"}).dropna(subset="value")
    return rows.groupby(_PLACE, dropna=False)[["value"]].sum().reset_index()


def _add_import(change: Change, comparison: Comparison) -> int:
    offer = comparison.offer
    sheet = {"title": offer.source.title[:LONGEST_TEXT], "holds": offer.table.name, "digest": offer.digest}
    days = {"imported_on": pd.Timestamp(change.today), "first": offer.days.min(), "last": offer.days.max()}
    (import_id,) = change.add(IMPORTS, [sheet | days])
    proofs = [
        {
            "import_id": import_id,
            "agrees": proof.agrees,
            "text": proof.text[:LONGEST_TEXT],
            "sheet_row": proof.row,
        }
        for proof in offer.proofs
    ]
    change.add(PROOFS, proofs)
    return import_id


def _write_rows(change: Change, comparison: Comparison, import_id: int, progress: Progress) -> pd.Series:
    table = comparison.table
    if table is LEDGER:
        respell_payees(change, comparison.offer.rows)
    updates = comparison.updates
    added = comparison.rows.assign(import_id=import_id, sheet_row=comparison.sheet_rows).iloc[
        comparison.added
    ]
    total = len(added) + len(updates)
    # Seasons and divisions are worked out from all of a sheet's matches together.
    step = max(1, total) if table is MATCHES else CELLS_AT_A_TIME // len(table.columns)
    new_ids = []
    for start in range(0, len(updates), step):
        progress(start / total)
        change.update(table, updates.iloc[start : start + step])
    for start in range(0, len(added), step):
        progress((len(updates) + start) / total)
        new_ids += change.add(table, added.iloc[start : start + step])
    ids = comparison.ids.to_numpy("int64", copy=True)
    ids[comparison.added] = new_ids
    return pd.Series(ids)


def _write_origins(change: Change, comparison: Comparison, import_id: int, ids: pd.Series) -> None:
    """They replace the sheet's earlier ones. A row that it withdraws leaves none, and may come back."""
    table = comparison.table
    withdrawal = comparison.withdrawal
    origins = change.read(origins_of(table, with_cells=True))
    imports = change.read(IMPORTS)
    is_own = origins.import_id.isin(imports.index[imports.title == comparison.offer.source.title])
    renewed = is_own & origins.row_id.isin(ids)
    outdated = renewed | origins.row_id.isin(withdrawal.removed.index)
    if len(withdrawal.cleared):
        for figure, rows in withdrawal.cleared.groupby("figure"):
            outdated |= origins.row_id.isin(rows.index) & origins[figure].notna()
    change.delete(origins_of(table), origins.index[outdated])
    said = comparison.rows
    if renewed.any():
        said = _with_lasting_cells(comparison, origins[renewed], ids)
    said = said.assign(import_id=import_id, row_id=ids, sheet_row=comparison.sheet_rows)
    change.add(origins_of(table, with_cells=True), said)


def _with_lasting_cells(comparison: Comparison, origins: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    """A blank wipes nothing, so a cell that stands as the sheet once gave it is still the sheet's."""
    earlier = origins.drop_duplicates("row_id", keep="last").set_index("row_id")
    earlier = earlier.drop(comparison.withdrawal.cleared.index, errors="ignore")
    after = comparison.after[ids[comparison.after.index].isin(earlier.index)]
    earlier = earlier.loc[ids[after.index]].set_axis(after.index)
    lasting = {
        c.name: after[c.name][same_cells(c, after[c.name], earlier[c.name])] for c in comparison.table.columns
    }
    return comparison.rows.fillna({name: cells for name, cells in lasting.items() if len(cells)})
