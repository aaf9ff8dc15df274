"""Finding the amounts that one sheet of accounts repeats from fuller ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.names import name_key
from manager_desk.importing.replacing import OTHER_TITLE_SHARE
from manager_desk.importing.same_money.sheets import NO_SHEET, MoneySheet, Repeat
from manager_desk.sheets.forms.accounts.entries import is_beyond_chance

FULLER = 1.5  # times as large; a sheet of much the same size may be a new version instead
FEWEST_LINES = 5  # of a whole set of accounts
ROUNDING = 0.51  # a report may leave out the pence
_SPAN = ["first", "months"]
_AMOUNT = ["line", *_SPAN]

_Amounts = tuple[MoneySheet, pd.DataFrame]


def repeats_in_accounts(sheets: list[MoneySheet]) -> Iterator[Repeat]:
    """Two sheets that are both stored were compared when the second came."""
    if len(sheets) < 2:
        return
    every = [(sheet, amounts) for sheet in sheets if len(amounts := _all_amounts(sheet))]
    for sheet, own in every:
        others = [
            (other, theirs)
            for other, theirs in every
            if other is not sheet and (sheet.number, other.number) != (None, None) and _may_hold(theirs, own)
        ]
        if others and sheet.title != NO_SHEET and (repeat := _repeat(sheet, own, others)):
            yield repeat


def _repeat(sheet: MoneySheet, own: pd.DataFrame, others: list[_Amounts]) -> Repeat | None:
    """Its figures are sought in all the fuller sheets together, which may have a side or a month each."""
    fuller = [other for other, theirs in others if _is_fuller(theirs, own)]
    together = pd.concat([own[:0], *(theirs for _, theirs in others if _is_fuller(theirs, own))])
    repeated = _repeated(own, together.drop_duplicates(["side", *_AMOUNT]))
    is_proved = len(repeated) > 0
    if not is_proved:
        possible = [(other, _possibly_repeated(own, theirs)) for other, theirs in others]
        fuller = [other for other, found in possible if len(found)]
        repeated = own.index[own.index.isin([each for _, found in possible for each in found])]
    if repeated.empty:
        return None
    part = own.loc[repeated]
    places, ids = (
        amounts.index[_keys(amounts, ["side", *_AMOUNT]).isin(_keys(part, ["side", *_AMOUNT]))]
        for amounts in map(_amounts, (sheet.new, sheet.stored))
    )
    return Repeat(sheet, fuller, places, ids, part["size"].sum(), is_proved)


def _all_amounts(sheet: MoneySheet) -> pd.DataFrame:
    """With those of the periods that have rolled off the sheet, which stay in the club file."""
    new = _amounts(sheet.new)
    stored = _amounts(sheet.stored)
    return pd.concat([new, stored[~_keys(stored, _SPAN).isin(_keys(new, _SPAN))]], ignore_index=True)


def _amounts(ledger: pd.DataFrame) -> pd.DataFrame:
    """The actual sums of money."""
    rows = ledger[(ledger.value.fillna(0) != 0) & (ledger.side != "other")]
    return pd.DataFrame(
        {
            "line": rows.indicator.map(name_key),
            "side": rows.side.fillna(""),
            "first": month_number(rows.period),
            "months": rows.months.fillna(1),
            "size": rows.value.abs(),
        }
    )


def _may_hold(other: pd.DataFrame, own: pd.DataFrame) -> bool:
    """Whether it has amounts in the sheet's periods, and is not just another version of the sheet."""
    if other["first"].max() < own["first"].min() or other["first"].min() >= (own["first"] + own.months).max():
        return False
    is_named_alike = _keys(_within(own, other), _AMOUNT).isin(_keys(own, _AMOUNT))
    return len(is_named_alike) > 0 and bool(is_named_alike.mean() < OTHER_TITLE_SHARE)


def _is_fuller(other: pd.DataFrame, own: pd.DataFrame) -> bool:
    """By its lines or, with about as many of those, by its amounts."""
    lines = other.line.nunique() / own.line.nunique()
    return lines >= FULLER or (lines > 1 / FULLER and len(other) >= FULLER * len(own))


def _repeated(own: pd.DataFrame, fuller: pd.DataFrame) -> pd.Index:
    """The amounts of each line, or whole side, that equals a line or a side of the fuller sheet."""
    within = _within(own, fuller)
    if within.empty:
        return own.index[:0]
    theirs = pd.concat([within.pivot_table("size", _SPAN, by, "sum") for by in ("line", "side")], axis=1)
    own = own[_keys(own, _SPAN).isin(theirs.index)]
    agreed: list[float] = []
    repeated = own.index[:0]
    for _, part in (*own.groupby(["side", "line"]), *own.groupby("side")):
        sums = part.groupby(_SPAN)["size"].sum()
        agrees = theirs.loc[sums.index].sub(sums, axis=0).abs().to_numpy() <= ROUNDING
        best = agrees[:, agrees.sum(axis=0).argmax()]
        if best.mean() > 1 / 2:
            agreed += sums[best].tolist()
            repeated = repeated.union(part.index)
    is_most = own["size"][repeated].sum() > own["size"].sum() / 2
    if not (is_most and is_beyond_chance(np.array(agreed))):
        return own.index[:0]
    return repeated.difference(_named_alike(own, fuller))


def _possibly_repeated(own: pd.DataFrame, books: pd.DataFrame) -> pd.Index:
    """The amounts of a side sheet, for periods in which a whole set of accounts has room for them."""
    within = _within(own, books)
    theirs = within.groupby("side")["size"].sum().reindex(["income", "cost"])
    if theirs.isna().any() or within.line.nunique() < FEWEST_LINES:
        return own.index[:0]
    own = own[_keys(own, _SPAN).isin(_keys(within, _SPAN))]
    ours = own.groupby("side")["size"].sum()
    has_room = (ours < theirs.reindex(ours.index).fillna(theirs.max())).all()
    is_part = has_room and FULLER * ours.sum() < theirs.sum()
    return own.index.difference(_named_alike(own, books)) if is_part else own.index[:0]


def _within(own: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """The other sheet's amounts, under each of the sheet's own periods that they fall in."""
    spans = own[_SPAN].drop_duplicates().merge(other, "cross", suffixes=("", "_there"))
    ends_within = spans.first_there + spans.months_there <= spans["first"] + spans.months
    return spans[(spans.first_there >= spans["first"]) & ends_within]


def _named_alike(own: pd.DataFrame, other: pd.DataFrame) -> pd.Index:
    """These amounts are stored once in any case."""
    return own.index[_keys(own, _AMOUNT).isin(_keys(other, _AMOUNT))]


def _keys(amounts: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(amounts[columns])
