"""Sheets that repeat, under other names or in other sums, money that a fuller sheet of the import has.

A bar account, a list of sponsors, a summary tab or a report for a meeting would otherwise count twice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.names import name_key
from manager_desk.engine.tables import LEDGER, TRANSACTIONS
from manager_desk.importing.sources import Source
from manager_desk.importing.wording import some_of
from manager_desk.sheets.forms.accounts.entries import is_beyond_chance
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Doubt, Question

SAME_MONEY = "same_money"  # the key of the question
FULLER = 1.5  # times as large; a sheet of much the same size may be a new version instead
FEWEST_LINES = 5  # of a whole set of accounts
ROUNDING = 0.51  # a report may leave out the pence
BANKED = "The bank statement has this money already."
_CHOICES = {"once": "Yes, count it once", "both": "No, add both"}
_SPAN = ["first", "months"]


def without_repeated_money(readings: Mapping[int, Reading], sources: Sequence[Source]) -> dict[int, Reading]:
    return {**readings, **_sifted_accounts(readings, sources), **_sifted_lists(readings, sources)}


def _sifted_accounts(readings: Mapping[int, Reading], sources: Sequence[Source]) -> dict[int, Reading]:
    """Each is held against all the fuller ones together, since those may have a side or a month each.

    Where the figures prove nothing, the user is asked.
    """
    ledgers = {number: each.rows for number, each in readings.items() if each.table is LEDGER}
    amounts = {number: _amounts(rows) for number, rows in ledgers.items()} if len(ledgers) > 1 else {}
    sizes = {number: (rows.line.nunique(), len(rows)) for number, rows in amounts.items() if len(rows)}
    largest = max(sizes, key=lambda number: amounts[number]["size"].sum(), default=0)
    sifted = {}
    for number, size in sizes.items():
        own = amounts[number]
        fuller = [other for other in sizes if _is_fuller(sizes[other], size)]
        theirs = pd.concat([own.iloc[:0], *(amounts[other] for other in fuller)])
        places = _repeated(own, theirs.drop_duplicates(["line", "side", *_SPAN]))
        is_proved = len(places) > 0
        if not is_proved and number != largest:
            fuller = [largest]
            places = _possibly_repeated(own, amounts[largest])
        if len(places):
            titles = some_of([f"“{sources[other].title}”" for other in fuller], 2)
            sifted[number] = _without(readings[number], places, sources[number], titles, is_proved=is_proved)
    return sifted


def _is_fuller(size: tuple[int, int], other: tuple[int, int]) -> bool:
    """By its lines or, with about as many of those, by its amounts."""
    lines, amounts = np.divide(size, other)
    return bool(lines >= FULLER or (lines > 1 / FULLER and amounts >= FULLER))


def _sifted_lists(readings: Mapping[int, Reading], sources: Sequence[Source]) -> dict[int, Reading]:
    """Takings are banked in other sums than they came in, so only the user knows whether they were."""
    books = {number: each.rows for number, each in readings.items() if each.table is TRANSACTIONS}
    statements = [rows for rows in books.values() if rows.balance.notna().any()]
    banked = pd.concat(statements) if statements else None
    sifted = {}
    for number, rows in books.items():
        if banked is None or not _is_side_list(rows, banked):
            continue
        answer = sources[number].answers.get(SAME_MONEY)
        text = f"Did the money in “{sources[number].title}” go through the bank, in other sums?"
        reading = readings[number]
        reading = replace(
            reading, questions=(*reading.questions, Question(SAME_MONEY, text, _CHOICES, answer))
        )
        if answer == "once":
            doubts = (Doubt(row, "", "", BANKED, left_out=True) for row in rows.index.unique())
            reading = replace(reading, rows=rows.iloc[:0], doubts=(*reading.doubts, *doubts))
        sifted[number] = reading
    return sifted


def _is_side_list(rows: pd.DataFrame, banked: pd.DataFrame) -> bool:
    """Whether it is of no account, runs one way, and has sums that the bank lacks on days that it covers."""
    if rows.empty or rows.balance.notna().any() or rows.account.notna().any():
        return False
    is_one_way = (rows.value >= 0).all() or (rows.value <= 0).all()
    is_covered = rows.date.between(banked.date.min(), banked.date.max()).mean() > 1 / 2
    return bool(is_one_way and is_covered and rows.value.abs().isin(banked.value.abs()).mean() < 1 / 2)


def _amounts(ledger: pd.DataFrame) -> pd.DataFrame:
    """The actual sums of money, by their places among the rows."""
    rows = ledger.reset_index(drop=True)
    rows = rows[(rows.value.fillna(0) != 0) & (rows.side != "other")]
    return pd.DataFrame(
        {
            "line": rows.indicator.map(name_key),
            "side": rows.side.fillna(""),
            "first": month_number(rows.period),
            "months": rows.months.fillna(1),
            "size": rows.value.abs(),
        }
    )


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
    return own.index[_keys(own, ["line", *_SPAN]).isin(_keys(other, ["line", *_SPAN]))]


def _keys(amounts: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(amounts[columns])


def _without(reading: Reading, places: pd.Index, source: Source, fuller: str, *, is_proved: bool) -> Reading:
    """Its budgets stay, and so do the periods that the fuller sheet lacks."""
    answer = source.answers.get(SAME_MONEY, "once" if is_proved else None)
    text = f"Is the money in “{source.title}” already in {fuller}, under other names?"
    question = Question(SAME_MONEY, text, _CHOICES, answer)
    reading = replace(reading, questions=(*reading.questions, question))
    if answer != "once":
        return reading
    is_repeated = np.isin(np.arange(len(reading.rows)), places)
    rows = reading.rows.assign(value=reading.rows.value.mask(is_repeated).to_numpy())
    rows = rows[~is_repeated | rows.budget.notna().to_numpy()]
    names = reading.rows.indicator[is_repeated].groupby(level=0).first()
    doubts = (
        Doubt(row, "", name, f"This money is in {fuller} already.", left_out=row not in rows.index)
        for row, name in zip(names.index, names, strict=True)
    )
    return replace(reading, rows=rows, doubts=(*reading.doubts, *doubts))
