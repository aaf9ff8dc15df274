"""A statement against the stored transactions, so that each counts once however statements overlap."""

from typing import NamedTuple

import pandas as pd

from manager_desk.importing.accounts import (
    MOSTLY,
    Account,
    choose_account,
    covered_days,
    is_cleared,
    pair_with_account,
)
from manager_desk.importing.comparison import (
    NEW,
    Comparison,
    Offer,
    Terms,
    Withdrawal,
    ask_about_deleted,
    same_cells,
)
from manager_desk.importing.pairing import CLEARING, NEARBY, pair_cleared, pair_in_passes, pair_transactions
from manager_desk.records.bank import DELETED_TRANSACTIONS, LINE_COLUMNS, TRANSACTIONS, UNASSIGNED
from manager_desk.records.imports import IMPORTS
from manager_desk.sheets.vocabulary import words_of
from manager_desk.storage.change import Reader
from manager_desk.storage.identities import ACCOUNT_NAMES, label_key


class _Reconciled(NamedTuple):
    """One account's part of a sheet."""

    account: Account
    ids: pd.Series  # of the stored transactions that it lists, by its rows
    deleted: pd.Series  # likewise, of those that the user has deleted
    gone: list[int]  # stored transactions that it should list, and does not
    is_covered: pd.Series


def compare_statement(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    imports = reader.read(IMPORTS)
    stored = _with_imports(terms.labels.respell(TRANSACTIONS, reader.read(TRANSACTIONS)), imports)
    rows = offer.rows.reset_index(drop=True).fillna({"line": UNASSIGNED})
    rows = terms.labels.respell(TRANSACTIONS, rows if offer.is_exported else _on_known_lines(rows, stored))
    sheet_rows = offer.rows.index.to_numpy()
    ids = pd.Series(NEW, rows.index)
    is_covered = pd.Series(False, rows.index)
    parts = _reconcile_accounts(offer, rows, _with_days_and_months_righted(stored, rows), reader)
    for part in parts:
        rows.loc[part.is_covered.index, "account"] = part.account.name
        ids[part.ids.index] = part.ids
        is_covered[part.is_covered.index] = part.is_covered
    before = stored.loc[ids[ids != NEW]].set_axis(ids.index[ids != NEW])
    is_twin = _is_twin(offer, rows.loc[before.index], before)
    others = imports[(imports.holds == TRANSACTIONS.name) & (imports.title != offer.source.title)]
    again = _on_chosen_lines(rows.loc[before.index], before, is_twin, others)
    after, changed = _merged(_in_the_banks_words(again, before, is_twin), before)
    deleted = pd.concat([pd.Series(dtype="int64"), *(part.deleted for part in parts)])
    questions, doubts = ask_about_deleted(offer, sheet_rows[deleted.index])
    if doubts:
        ids[deleted.index] = deleted
    asked = sorted(filter(None, (part.account.question for part in parts)), key=lambda q: bool(q.answer))
    gone = [*offer.superseded, *(row for part in parts for row in part.gone)]
    return Comparison(
        offer,
        rows,
        sheet_rows,
        ids,
        before,
        after,
        changed,
        conflicts=changed & False,
        doubts=(*offer.doubts, *doubts),
        is_covered=is_covered,
        questions=(*asked[:1], *questions),
        withdrawal=Withdrawal(removed=stored[stored.index.isin(gone)]),
        last_id=stored.index.to_numpy().max(initial=0),
        same_accounts=tuple(
            (part.account.name, other) for part in parts for other in part.account.other_names
        ),
        restored=() if doubts else tuple(deleted),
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


def _with_days_and_months_righted(stored: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """If all of an earlier statement is in the new one with day and month changed over, it was misread."""
    latest_days = stored.date.dt.day.groupby(stored.import_id).transform("max")
    for _, rows in stored[latest_days <= 12].groupby("import_id"):
        days = pd.to_datetime(rows.date.dt.strftime("%Y-%d-%m"), format="%Y-%m-%d").astype(rows.date.dtype)
        turned = rows.assign(date=days, first=days.min(), last=days.max())
        if days.nunique() < 2 or not days.isin(new.date).all():
            continue
        if len(rows) == len(pair_transactions(new, turned)) > len(pair_transactions(new, rows)):
            stored = pd.concat([stored.drop(rows.index), turned]).sort_index()
    return stored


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
    spellings = reader.known_names(ACCOUNT_NAMES)
    deleted = reader.read(DELETED_TRANSACTIONS)
    named = {name: spellings.get(label_key((name,)), (name,))[0] for name in rows.account.dropna().unique()}
    taken = list(named.values())
    parts = []
    for stated, new in rows.groupby(rows.account.fillna("").replace(named), sort=False):
        account = choose_account(
            new, str(stated), offer.source, stored[~stored.account.isin(taken)], spellings
        )
        names = [account.name, *account.other_names]
        taken += names
        known = stored[stored.account.isin(names)]
        dropped = deleted[deleted.account.isin(names)]
        parts.append(_reconcile(offer, new, account, known, dropped))
    return parts


def _reconcile(
    offer: Offer, new: pd.DataFrame, account: Account, known: pd.DataFrame, deleted: pd.DataFrame
) -> _Reconciled:
    ids = pair_with_account(new, known, offer.source.title)
    if known.balance.notna().any():  # those without one were written down before the bank had them
        awaited = known[known.balance.isna()].drop(ids, errors="ignore")
        ids = pd.concat(
            [ids, pair_cleared(new[new.balance.notna()].drop(ids.index, errors="ignore"), awaited)]
        )
    was_deleted = pair_transactions(new.drop(ids.index), deleted)
    is_covered = new.date < known.date.max()
    known = known.assign(statement=known.import_id.fillna(0), is_own=offer.is_own(known.title))
    is_twin = _is_twin(offer, new.loc[ids.index], known.loc[ids].set_axis(ids.index))
    known = known[~known.statement.isin(known.statement[ids[is_twin]])]
    listed = ids[~is_twin]
    missing = _missing(known, listed, new.date.min(), new.date.max())
    if missing.empty:
        return _Reconciled(account, ids, was_deleted, [], is_covered)
    added = new.drop(ids.index).drop(was_deleted.index)
    corrected = pair_in_passes(
        added.assign(is_late=covered_days(known, added.date)),
        missing,
        [
            (["date", "description"], lambda a, b: b.is_due),
            (["value", "description"], lambda a, b: b.is_due | (b.is_own & a.is_late)),
        ],
    )
    ids = pd.concat([ids, corrected])
    kept = known.statement[pd.concat([listed, corrected])].value_counts()
    gone = missing[missing.is_due].drop(corrected, errors="ignore").groupby("statement")
    withdrawn = gone.filter(lambda rows: _is_whole(offer, kept.get(rows.name, 0), rows))
    return _Reconciled(account, ids, was_deleted, withdrawn.index.tolist(), is_covered)


def _is_twin(offer: Offer, new: pd.DataFrame, old: pd.DataFrame) -> pd.Series:
    """Which stored rows came from another kind of record, as a cash book is beside the bank's statement.

    Such a sheet words most of them differently. Neither corrects the other, nor need have all that it has.
    """
    is_reworded = new.description.fillna("") != old.description.fillna("")
    is_mostly = is_reworded.groupby(old.title).transform("mean") > 0.5
    return is_mostly & (~offer.is_own(old.title) | is_cleared(old, new))


def _in_the_banks_words(new: pd.DataFrame, old: pd.DataFrame, is_twin: pd.Series) -> pd.DataFrame:
    """Of twins, the first with a balance gives the day and the description."""
    is_second = is_twin & (new.balance.isna() | old.balance.notna())
    return _keeping(new, old, ["date", "description", "balance"], is_second)


def _on_chosen_lines(
    new: pd.DataFrame, old: pd.DataFrame, is_twin: pd.Series, others: pd.DataFrame
) -> pd.DataFrame:
    """A payee's name replaces neither a twin's line nor a category that the `others` may have given."""
    spans = others.assign(first=others["first"] - CLEARING, last=others["last"] + CLEARING)
    moving = (new.line != old.line) & (is_twin | covered_days(spans, old.date))
    stays = ~_has_own_line(new[moving]) & (is_twin[moving] | _has_own_line(old[moving]))
    return _keeping(new, old, LINE_COLUMNS, stays.reindex(new.index, fill_value=False))


def _keeping(new: pd.DataFrame, old: pd.DataFrame, columns: list[str], where: pd.Series) -> pd.DataFrame:
    return new.assign(**{name: new[name].mask(where, old[name]) for name in columns})


def _has_own_line(rows: pd.DataFrame) -> pd.Series:
    """Whether each line is a category, and not just some of the description's words."""
    texts = zip(rows.line, rows.description.fillna(""), strict=True)
    is_own = [not set(words_of(line)) <= set(words_of(description)) for line, description in texts]
    return pd.Series(is_own, rows.index, bool) & (rows.line != UNASSIGNED)


def _missing(known: pd.DataFrame, listed: pd.Series, first: pd.Timestamp, last: pd.Timestamp) -> pd.DataFrame:
    """The transactions around a statement's days that it lacks, and whether each `is_due` to be on it.

    It can correct only an earlier statement that it partly repeats, or itself.
    """
    is_rewritten = known.is_own & (known["first"] == first) & (known["last"] == last)
    is_repeated = known.statement.isin(known.statement[listed]) | is_rewritten
    missing = known[is_repeated & known.date.between(first - NEARBY, last + NEARBY)].drop(
        listed, errors="ignore"
    )
    # It may start or stop in the middle of a day that the earlier one went past.
    starts_late = (missing.date == first) & (missing["first"] < first)
    stops_early = (missing.date == last) & (missing["last"] > last)
    return missing.assign(is_due=missing.date.between(first, last) & ~starts_late & ~stops_early)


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
    for name in LINE_COLUMNS:
        changed[name] = moves & (new[name].fillna("") != old[name].fillna(""))
    return old[TRANSACTIONS.names].mask(changed, new), changed
