"""What the models learn from: the finished periods without their one-offs, and with no payroll missing."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.indicators import history_of
from manager_desk.engine.finance.late_bills import out_of_step
from manager_desk.engine.finance.lines import SIDES, is_money, side_of, weights, with_lines
from manager_desk.engine.finance.match_lines import HomeMatches, explained, fit_drivers
from manager_desk.engine.finance.one_offs import find_one_offs, like_sums
from manager_desk.engine.finance.payroll import missing_payroll
from manager_desk.engine.finance.projection import placed

ACCOUNTS_LAPSE = 4  # months of statements since the last accounts, after which those are the better guide
MOST_PAYEES = 60  # forecast one by one; the rest are too small and irregular to have a pattern of their own
SMALL = 0.002  # of all the money that moved: an occasional payee with less has no pattern either
POOLS = {"income": (-3, "Smaller receipts"), "cost": (-4, "Smaller payments")}  # their ids and names
ADJUSTMENTS = Table(
    "adjustments",
    (
        Column("line_id", Kind.INTEGER),
        Column("month", Kind.INTEGER, help="In which its period starts"),
        Column("amount", Kind.MONEY, help="As booked, with costs positive; for payroll, as estimated"),
        Column("flow", Kind.MONEY, help="The same with money out negative"),
        Column("finding", Kind.CHOICE, choices=("one-off", "marked", "planned", "missing payroll")),
        Column("applied", Kind.FLAG, help="A one-off that is not comes every year"),
        Column("in_accounts", Kind.FLAG, help="A bank payment that the accounts have as a one-off too"),
    ),
)


@dataclass(frozen=True)
class CleanHistory:
    """Arrays are lines × finished periods."""

    books: Books
    underlying: np.ndarray  # blank where there is nothing to learn
    one_offs: np.ndarray
    yearly: np.ndarray  # sums that stand out from their line, but come again
    missing: np.ndarray  # payroll, as estimated
    adjustments: pd.DataFrame  # ADJUSTMENTS
    drivers: pd.DataFrame  # match_lines.DRIVERS


def learnable(books: Books, bank: Books | None, first_whole_month: int = 0) -> tuple[Books, np.ndarray]:
    """The figures that a forecast continues, blank elsewhere, with the books that have all their lines.

    Accounts and statements name their lines differently, so only one of them can be continued: the accounts,
    unless they have lapsed and the statements (`bank`) cover a year.
    """
    stand_in = books.stand_in[: books.closed]
    is_own = ~stand_in & ~np.isnan(books.values[:, : books.closed]).all(axis=0)
    has_lapsed = books.closed >= ACCOUNTS_LAPSE and stand_in[-ACCOUNTS_LAPSE:].all()
    if bank and stand_in.any() and (not is_own.any() or (has_lapsed and bank.closed >= bank.season)):
        books = with_lines(books, bank.lines[~bank.lines.index.isin(books.lines.index)])
        months = bank.month_of(np.arange(bank.closed))
        banked = pd.DataFrame(history_of(bank), bank.lines.index, months).loc[:, first_whole_month:]
        wanted = books.month_of(np.arange(books.closed))
        return books, banked.reindex(index=books.lines.index, columns=wanted).to_numpy(float, copy=True)
    is_detailed = is_own & ~books.apportioned[: books.closed]
    is_used = is_detailed if is_detailed.sum() >= books.season else is_own
    history = history_of(replace(books, values=np.where(is_used, books.values[:, : books.closed], np.nan)))
    if stand_in.any():
        history[~np.nan_to_num(history).any(axis=1)] = np.nan
    return books, history


def pool_payees(books: Books, history: np.ndarray, payees: pd.Index) -> tuple[Books, np.ndarray]:
    """Where these lines are many, with the smaller ones added up into one line for each side."""
    is_payee = books.lines.index.isin(payees)
    if is_payee.sum() <= MOST_PAYEES:
        return books, history
    recent = np.abs(np.nan_to_num(books.values[:, -2 * books.season :]))
    sizes = recent.sum(axis=1) * is_payee
    is_occasional = (2 * np.count_nonzero(recent, axis=1) < recent.shape[1]) & (sizes < SMALL * sizes.sum())
    is_pooled = is_payee & (is_occasional | ((-sizes).argsort().argsort() >= MOST_PAYEES))
    members = np.array([is_pooled & side_of(books.lines, side) for side in SIDES])

    def pooled(cells: np.ndarray) -> np.ndarray:
        sums = np.where(members @ ~np.isnan(cells), members @ np.nan_to_num(cells), np.nan)
        return np.vstack([cells[~is_pooled], sums])

    ids, names = zip(*POOLS.values(), strict=True)
    pools = pd.DataFrame(
        {"indicator": names, "side": SIDES, "kind": "ordinary", "is_total": False}, list(ids)
    )
    lines = pd.concat([books.lines[~is_pooled], pools])
    books = replace(books, lines=lines, values=pooled(books.values), budget=books.budget.reindex(lines.index))
    return books, pooled(history)


def clean_history(
    books: Books,
    history: np.ndarray,
    home: HomeMatches,
    changes: pd.DataFrame,
    overruled: pd.DataFrame,
    in_accounts: pd.DataFrame | None = None,
) -> CleanHistory:
    """`overruled` has the line_id and period of each finding that the treasurer has turned round.

    For the bank's books, `in_accounts` are the accounts' ADJUSTMENTS, whose verdicts their payments share.
    """
    months = books.month_of(np.arange(books.closed))
    signs = _signs(books)
    is_overruled = _cells(books, overruled.line_id, books.period_of(overruled.period))
    marked, is_settled = _stated(books, history, changes)
    history = history - marked
    others = ADJUSTMENTS.conform(pd.DataFrame()) if in_accounts is None else in_accounts
    others = others[others.finding.isin(["one-off", "marked"]) & (others.flow != 0)]
    is_known = like_sums(signs * np.nan_to_num(history), months, others)
    found, will_recur = find_one_offs(books.lines, history, books.season, is_known)
    drivers = fit_drivers(books, history, home)
    from_matches = explained(books, drivers, home)
    follows_matches = np.count_nonzero(from_matches, axis=1) > 0
    found[follows_matches[:, None] & (np.abs(history - from_matches) < np.abs(found) / 2)] = 0
    found[marked != 0] = 0
    recurs = (will_recur ^ is_overruled) | like_sums(signs * found, months, others[~others.applied])
    absent = np.zeros_like(history)
    is_payroll = weights(books.lines, "wages") > 0
    if books.step == 1:
        absent[is_payroll] = missing_payroll(history[is_payroll]) * ~is_settled[is_payroll]
    missing = absent * ~is_overruled
    is_billed = is_money(books.lines) & ~is_payroll & ~follows_matches
    is_late = out_of_step(history, books.season) & is_billed[:, None] & ~is_settled & (found == 0)
    is_unknown = (missing > 0) | is_late | ((marked != 0) & (history == 0) & is_settled)
    underlying = np.where(is_unknown, np.nan, history - found)
    listed = [
        _listed(books, "one-off", found, ~recurs, is_known | like_sums(signs * found, months, others)),
        _listed(books, "marked", marked, True, is_known),
        _listed(books, "missing payroll", absent, ~is_overruled, is_known),
    ]
    adjustments = pd.concat(listed, ignore_index=True)
    return CleanHistory(
        books, underlying, found * ~recurs + marked, found * recurs, missing, adjustments, drivers
    )


def with_planned_one_offs(past: CleanHistory, planned: np.ndarray) -> CleanHistory:
    """Such as an adopted plan's transfer fee, which was taken out of the history before it was cleaned."""
    if not planned.any():
        return past
    listed = pd.concat([past.adjustments, _listed(past.books, "planned", planned)], ignore_index=True)
    return replace(past, one_offs=past.one_offs + planned, adjustments=listed)


def _listed(
    books: Books,
    finding: str,
    amounts: np.ndarray,
    applied: np.ndarray | bool = True,
    in_accounts: np.ndarray | bool = False,
) -> pd.DataFrame:
    """ADJUSTMENTS, one for each amount that is not zero."""
    rows, periods = cells = np.nonzero(amounts)
    place = {"line_id": books.lines.index[rows], "month": books.month_of(periods), "finding": finding}
    grids = {
        "amount": amounts,
        "flow": _signs(books) * amounts,
        "applied": applied,
        "in_accounts": in_accounts,
    }
    return pd.DataFrame(
        place | {name: np.broadcast_to(grid, amounts.shape)[cells] for name, grid in grids.items()}
    )


def _signs(books: Books) -> np.ndarray:
    """By line, as a column: money out is negative."""
    return np.where(books.lines.side == "cost", -1, 1)[:, None]


def _stated(books: Books, history: np.ndarray, changes: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The past one-offs that the treasurer has marked, and the cells whose amount they have spoken for.

    A one-off without an amount is the whole figure.
    """
    marked = np.zeros_like(history)
    is_settled = np.zeros(history.shape, bool)
    periods = np.arange(books.closed)
    for change in placed(books, changes).to_dict("records"):
        row = change["row"]
        if change["change"] != "one-off":
            is_settled[row] |= (periods >= change["start"]) & ~(periods > change["end"])
        elif 0 <= change["start"] < books.closed and abs(booked := history[row, change["start"]]) > 0:
            is_whole = np.isnan(change["amount"]) or abs(change["amount"]) > abs(booked)
            marked[row, change["start"]] = booked if is_whole else change["amount"]
            is_settled[row, change["start"]] |= np.isnan(change["amount"])
    return marked, is_settled


def _cells(books: Books, line_ids: pd.Series, periods: pd.Series) -> np.ndarray:
    is_line = books.lines.index.to_numpy()[:, None] == line_ids.to_numpy()
    return is_line @ (periods.to_numpy()[:, None] == np.arange(books.closed))
