"""A plan's money as dated payments, and how those join the forecasts of the result and the cash.

A plan that is being weighed and one that has been adopted take the same route, so the figures agree. Once the
books hold an adopted payment it is taken out of what the forecast learns from, or it would be counted twice.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.cash import CashFlow
from manager_desk.engine.finance.line_words import plain_words, says
from manager_desk.engine.finance.lines import KINDS, SIDES, is_money, side_of
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.finance.series import known_median

PAYMENTS = Table(
    "payments",
    (
        Column("change", Kind.INTEGER, help="Its change's place in the plan; blank for the team's effect"),
        Column("date", Kind.DATE, required=True),
        Column("amount", Kind.MONEY, help="With costs positive; negative for less of a line", required=True),
        Column("doubt", Kind.MONEY, help="Its part of the standard deviation of the plan's result"),
        Column("line_id", Kind.INTEGER, help="Blank where the books have no such line yet"),
        Column("name", help="Of the line, where the books lack it", required=True),
        Column("side", Kind.CHOICE, required=True, choices=SIDES),
        Column("kind", Kind.CHOICE, required=True, choices=KINDS),
        Column("is_one_off", Kind.FLAG),
        Column("lasts", Kind.FLAG, help="Its change has no end"),
        Column("from_crowds", Kind.FLAG, help="It comes of a larger or smaller crowd"),
    ),
    "payment",
)
_FIRST_LINE = -100  # the ids of lines that only plans have count down from here
CLEAR_MATCH = 0.1  # of payments' sum of squares: the most by which a line without them may be unusual
NAMED_KINDS = ("wages", "sponsorship", "season tickets")


def signed(payments: pd.DataFrame) -> pd.Series:
    """Money in is positive."""
    return payments.amount.where(payments.side == "income", -payments.amount)


def with_payments(projection: Projection, payments: pd.DataFrame, today: pd.Timestamp) -> Projection:
    """With those that fall in its open periods. Books that have overtaken it hold the past ones."""
    books = projection.books
    payments = _ahead(projection, payments)
    if payments.empty:
        return projection
    rows = books.rows_of(payments.line_id)
    is_new = rows < 0
    numbers, lines = pd.MultiIndex.from_frame(payments.loc[is_new, ["name", "side", "kind"]]).factorize()
    rows[is_new] = len(books.lines) + numbers
    for name, side, kind in lines:
        projection = _with_empty_line(projection, name, side, kind)
    cells = rows, books.period_of(payments.date).to_numpy()
    booked = np.zeros_like(projection.amounts)
    booked[: len(books.lines), : books.values.shape[1]] = np.nan_to_num(books.values)[:, : booked.shape[1]]
    is_overtaken = (booked != 0) & (booked == projection.amounts)
    amounts = payments.amount.to_numpy() * ~(is_overtaken[cells] & (payments.date <= today).to_numpy())
    added = np.zeros((2, *booked.shape))
    np.add.at(added[0], cells, amounts)
    np.add.at(added[1], cells, amounts * payments.is_one_off.to_numpy())
    changed = replace(
        projection, amounts=projection.amounts + added[0], one_offs=projection.one_offs + added[1]
    )
    return _with_doubt(changed, payments)


def cash_with_payments(flow: CashFlow, payments: pd.DataFrame) -> CashFlow:
    """With those that neither the latest balance nor a finished period holds."""
    payments = _ahead(flow.projection, payments[(payments.date > flow.day) & (payments.kind != "non-cash")])
    if payments.empty:
        return flow
    dated = pd.DataFrame({"date": payments.date, "value": signed(payments)})
    return replace(
        flow, projection=_with_doubt(flow.projection, payments), dated=pd.concat([flow.dated, dated])
    )


def still_apart(payments: pd.DataFrame, books: Books) -> pd.DataFrame:
    """The adopted payments, which have a `plan`, that the forecast of these books has not made its own.

    After a year in the books, a change without an end is simply how things are.
    """
    if payments.empty:
        return payments
    began = payments.groupby(["plan", "change"], dropna=False).date.transform("min")
    is_usual = payments.lasts & (books.period_of(began) + books.season < books.closed)
    return payments[~is_usual]


def without_payments(
    books: Books, history: np.ndarray, payments: pd.DataFrame, *, is_bank: bool
) -> np.ndarray:
    """The history (lines × finished periods) as it would have been without those payments."""
    periods = books.period_of(payments.date)
    payments = payments[(periods >= 0) & (periods < books.closed)]
    if payments.empty:
        return history
    history = history.copy()
    is_bank |= bool(books.stand_in[: books.closed].all())
    is_capital = (books.lines.kind == "cash only").to_numpy()
    # The accounts part a loan's interest from its capital, but the bank pays them as one.
    streams = ["plan", "change", "side", "is_one_off", "line_id", *([] if is_bank else ["kind"])]
    for _, stream in payments.groupby(streams, dropna=False):
        amounts = np.bincount(books.period_of(stream.date), stream.amount, books.closed)
        payment = stream.iloc[0]
        by_row = np.where(side_of(books.lines, payment.side), 1, -1)[:, None] * amounts
        is_alike = side_of(books.lines, payment.side) & (is_capital == (payment.kind == "cash only"))
        row = _row_holding(books, history, by_row, payment, is_money(books.lines) if is_bank else is_alike)
        if row is not None:
            history[row] -= np.minimum(by_row[row], history[row].clip(0))
    return history


def _row_holding(
    books: Books, history: np.ndarray, amounts: np.ndarray, payment: pd.Series, may_hold: np.ndarray
) -> int | None:
    """The line that it names; or one that has clearly moved by the amounts; or the largest of its kind.

    `amounts` are as each line would show them. In a bank's books a lender may be one line of income,
    with the repayments negative.
    """
    is_candidate = may_hold & ~np.isnan(history).all(axis=1)
    if len(named := np.flatnonzero(is_candidate & (books.lines.index == payment.line_id))):
        return int(named[0])
    paid = np.flatnonzero(amounts.any(axis=0))
    if not len(paid):
        return None
    is_of_kind = is_candidate & _of_its_kind(books.lines, payment)
    if is_of_kind.any():  # any other old line that moved by a small sum did so by chance
        is_candidate &= is_of_kind | ~np.nan_to_num(history[:, : paid[0]]).any(axis=1)
    just_before = known_median(np.pad(history, ((0, 0), (3, 0)))[:, paid[0] : paid[0] + 3], axis=1)[:, None]
    year_before = np.pad(history, ((0, 0), (books.season, 0)))[:, paid]
    without = np.nan_to_num(history[:, paid]) - amounts[:, paid]
    misses = [np.square(without - np.nan_to_num(usual)).sum(axis=1) for usual in (just_before, year_before)]
    least = np.where(is_candidate, np.minimum(*misses), np.inf)
    if least.min() < CLEAR_MATCH * np.square(amounts[0]).sum():
        return int(least.argmin())
    return int((np.nansum(history, axis=1) * is_of_kind).argmax()) if is_of_kind.any() else None


def _of_its_kind(lines: pd.DataFrame, payment: pd.Series) -> np.ndarray:
    """Among wages, pay and the taxes on it are kept apart, where the lines tell them apart."""
    is_of_kind = (lines.kind == payment.kind).to_numpy() & (payment.kind in NAMED_KINDS)
    names = pd.Series([payment["name"], *lines.indicator]).map(plain_words)
    is_on_cost = says(names, "on_costs").to_numpy()
    is_alike = is_of_kind & (is_on_cost[1:] == is_on_cost[0])
    return is_alike if is_alike.any() else is_of_kind


def _ahead(projection: Projection, payments: pd.DataFrame) -> pd.DataFrame:
    periods = projection.books.period_of(payments.date)
    return payments[(periods >= projection.books.closed) & (periods < len(projection.periods))]


def _with_doubt(projection: Projection, payments: pd.DataFrame) -> Projection:
    """It is a line of no amount, so that it is independent of the forecast's other errors."""
    periods = projection.books.period_of(payments.date)
    doubt = np.bincount(periods, payments.doubt.fillna(0), len(projection.periods))
    if not doubt.any():
        return projection
    projection = _with_empty_line(projection, "Doubt about plans", "income", "ordinary")
    return replace(projection, lasting=np.vstack([projection.lasting[:-1], doubt]))


def _with_empty_line(projection: Projection, name: str, side: str, kind: str) -> Projection:
    line_id = min(_FIRST_LINE, projection.books.lines.index.min() - 1)
    added = projection.with_line(line_id, name, np.zeros(len(projection.periods)))
    lines = added.books.lines.copy()
    lines.loc[line_id, ["side", "kind"]] = side, kind
    pace, timing = (
        np.pad(cells, ((0, 1), (0, 0)), constant_values=usual) if np.ndim(cells) else cells
        for cells, usual in ((projection.pace, 1), (projection.timing, 0))
    )
    return replace(added, books=replace(added.books, lines=lines), pace=pace, timing=timing)
