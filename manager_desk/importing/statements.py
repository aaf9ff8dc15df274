"""A statement against the stored transactions, so that each counts once however statements overlap."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.importing.accounts import MOSTLY, Account, choose_account, covered_days
from manager_desk.importing.comparison import (
    NEW,
    Comparison,
    Offer,
    Terms,
    Withdrawal,
    ask_about_deleted,
    same_cells,
)
from manager_desk.importing.pairing import NEARBY, pair_in_passes, pair_transactions
from manager_desk.records.bank import DELETED_TRANSACTIONS, LINE_COLUMNS, TRANSACTIONS, UNASSIGNED
from manager_desk.records.imports import IMPORTS
from manager_desk.storage.change import Reader
from manager_desk.storage.identities import ACCOUNT_NAMES, label_key


class _Reconciled(NamedTuple):
    """One account's part of a sheet."""

    account: Account
    ids: pd.Series  # of the stored transactions that it lists, by its rows
    deleted: pd.Series  # likewise, of those that the user has deleted
    gone: pd.Index  # stored transactions that it should list, and does not
    is_covered: pd.Series


def compare_statement(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    stored = _with_imports(
        terms.labels.respell(TRANSACTIONS, reader.read(TRANSACTIONS)), reader.read(IMPORTS)
    )
    rows = offer.rows.reset_index(drop=True).fillna({"line": UNASSIGNED})
    rows = terms.labels.respell(TRANSACTIONS, rows if offer.is_exported else _on_known_lines(rows, stored))
    sheet_rows = offer.rows.index.to_numpy()
    ids = pd.Series(NEW, rows.index)
    is_covered = pd.Series(False, rows.index)
    parts = _reconcile_accounts(offer, rows, stored, reader)
    for part in parts:
        rows.loc[part.is_covered.index, "account"] = part.account.name
        ids[part.ids.index] = part.ids
        is_covered[part.is_covered.index] = part.is_covered
    before = stored.loc[ids[ids != NEW]].set_axis(ids.index[ids != NEW])
    after, changed = _merged(rows.loc[before.index], before)
    deleted = pd.concat([pd.Series(dtype="int64"), *(part.deleted for part in parts)])
    questions, doubts = ask_about_deleted(offer, sheet_rows[deleted.index])
    if doubts:
        ids[deleted.index] = deleted
    asked = sorted(filter(None, (part.account.question for part in parts)), key=lambda q: bool(q.answer))
    return Comparison(
        offer,
        rows,
        sheet_rows,
        ids,
        before,
        after,
        changed,
        changed & False,
        (*offer.doubts, *doubts),
        (*asked[:1], *questions),
        Withdrawal(removed=stored.loc[[row for part in parts for row in part.gone]]),
        is_covered,
        stored.index.to_numpy().max(initial=0),
        tuple((part.account.name, other) for part in parts for other in part.account.other_names),
        () if doubts else tuple(deleted),
    )


def _with_imports(stored: pd.DataFrame, imports: pd.DataFrame) -> pd.DataFrame:
    """Each with the title and the span of its statement. An account's others count as one statement."""
    rows = stored.join(
        imports[["title", "first", "last"]].set_axis(imports.index.astype(float)), on="import_id"
    )
    days = rows.date.where(rows.import_id.isna()).groupby(rows.account)
    return rows.assign(
        first=rows["first"].fillna(days.transform("min")), last=rows["last"].fillna(days.transform("max"))
    )


def _on_known_lines(rows: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """A line keeps its side and group, though this statement may hold only a refund."""
    known = (
        stored[stored.line != UNASSIGNED].drop_duplicates(LINE_COLUMNS).drop_duplicates("line", keep=False)
    )
    lines = known.set_index("line")
    is_known = rows.line.isin(lines.index)
    return rows.assign(
        **{name: rows[name].mask(is_known, rows.line.map(lines[name])) for name in ("side", "group")}
    )


def _reconcile_accounts(
    offer: Offer, rows: pd.DataFrame, stored: pd.DataFrame, reader: Reader
) -> list[_Reconciled]:
    """The accounts that one sheet names are different accounts."""
    spellings, deleted = reader.known_names(ACCOUNT_NAMES), reader.read(DELETED_TRANSACTIONS)
    named = {name: spellings.get(label_key((name,)), (name,))[0] for name in rows.account.dropna().unique()}
    taken, parts = list(named.values()), []
    for stated, new in rows.groupby(rows.account.fillna("").replace(named), sort=False):
        account = choose_account(
            new, str(stated), offer.source, stored[~stored.account.isin(taken)], spellings
        )
        names = [account.name, *account.other_names]
        taken += names
        known, dropped = stored[stored.account.isin(names)], deleted[deleted.account.isin(names)]
        parts.append(_reconcile(offer, new, account, known, dropped))
    return parts


def _reconcile(
    offer: Offer, new: pd.DataFrame, account: Account, known: pd.DataFrame, deleted: pd.DataFrame
) -> _Reconciled:
    ids = pair_transactions(new, known)
    was_deleted = pair_transactions(new.drop(ids.index), deleted)
    is_covered = new.date < known.date.max()
    first, last = new.date.min(), new.date.max()
    added = new.drop(ids.index).drop(was_deleted.index)
    missing = known[known.date.between(first - NEARBY, last + NEARBY)].drop(ids)
    # Only a statement that it partly repeats can be corrected by it.
    statement = known.import_id.fillna(0)
    is_own = (known.title == offer.source.title) & offer.has_name
    is_rewritten = is_own & (known["first"] == first) & (known["last"] == last)
    missing = missing[(statement.isin(statement[ids]) | is_rewritten)[missing.index]]
    if missing.empty:
        return _Reconciled(account, ids, was_deleted, missing.index, is_covered)
    # This statement may start or stop in the middle of a day that an earlier one went past.
    is_cut = ((missing.date == first) & (missing["first"] < first)) | (
        (missing.date == last) & (missing["last"] > last)
    )
    missing = missing.assign(
        is_due=missing.date.between(first, last) & ~is_cut,
        is_own=is_own,
    )
    corrected = pair_in_passes(
        added.assign(is_late=covered_days(known, added.date)),
        missing,
        [
            (["date", "description"], lambda a, b: b.is_due),
            (["value", "description"], lambda a, b: b.is_due | (b.is_own & a.is_late)),
        ],
    )
    ids = pd.concat([ids, corrected])
    gone = missing[missing.is_due].drop(corrected, errors="ignore")
    kept = statement[ids].value_counts()
    withdrawn = [
        row
        for number, rows in gone.groupby(statement)
        if _is_whole(offer, kept.get(number, 0), rows)
        for row in rows.index
    ]
    return _Reconciled(account, ids, was_deleted, pd.Index(withdrawn), is_covered)


def _is_whole(offer: Offer, kept: int, gone: pd.DataFrame) -> bool:
    """Whether what the statement lacks was withdrawn, and not filtered out, in a gap or unreadable."""
    is_unread = any(doubt.left_out and not doubt.is_expected for doubt in offer.doubts)
    if offer.proofs:
        return all(proof.agrees for proof in offer.proofs) and kept >= len(gone)
    return not is_unread and kept >= len(gone) * (1 if gone.is_own.all() else MOSTLY)


def _merged(new: pd.DataFrame, old: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The stored rows as they will be, and which cells change. A blank wipes nothing."""
    changed = pd.DataFrame(
        {c.name: new[c.name].notna() & ~same_cells(c, new[c.name], old[c.name]) for c in TRANSACTIONS.columns}
    )
    changed["account"] = False
    moves = changed[LINE_COLUMNS].any(axis="columns") & ~old.is_reassigned
    changed[LINE_COLUMNS] = np.not_equal(*(each[LINE_COLUMNS].fillna("") for each in (new, old)))
    changed.loc[~moves, LINE_COLUMNS] = False
    return old[TRANSACTIONS.names].mask(changed, new), changed
