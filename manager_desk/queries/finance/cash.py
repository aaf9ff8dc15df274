"""Where the bank balance is heading: from the bank's own flows, or else from the accounts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import end_of_day, month_number
from manager_desk.engine.finance.cash import (
    CashFlow,
    CashOutlook,
    announced_one_offs,
    budget_shift,
    outlook,
    without_replaced,
)
from manager_desk.engine.finance.cash_days import daily_cash
from manager_desk.engine.finance.cash_timing import cash_timing
from manager_desk.engine.finance.history import POOLS, CleanHistory
from manager_desk.engine.finance.lines import weights
from manager_desk.engine.finance.part_periods import from_day
from manager_desk.engine.finance.projection import Projection, with_known_changes
from manager_desk.engine.finance.transactions import is_representative
from manager_desk.queries.finance.adopted import cash_with_adopted
from manager_desk.queries.finance.balances import bank_balances, latest_balance
from manager_desk.queries.finance.books import (
    accounts,
    bank_books,
    calendar,
    described_lines,
    money_lines,
    present_day,
    statement_coverage,
    statement_sums,
    transactions,
)
from manager_desk.queries.finance.home_matches import SEED
from manager_desk.queries.finance.prices import TrialPrices, as_trial
from manager_desk.queries.finance.projection import (
    adopted_takings,
    foreseen_projection,
    history,
    history_of_books,
    modelled_projection,
    projected_matches,
    projection,
    projection_of,
)
from manager_desk.records.club import Club, remembered
from manager_desk.records.forecasting import KNOWN_BILLS, KNOWN_CHANGES, CashSettings

STATEMENTS_LAPSE = 6  # months behind the accounts, after which the statements no longer describe the club
SAVINGS_SHARE = 0.01  # of a year's receipts and payments: about the most that interest and charges make
_TIMING = (-5, "Timing, VAT and loans")  # the ids and names of lines that only the cash forecast has
_CHANGES = (-6, "Known changes")


class MoneyDraws(NamedTuple):
    result: np.ndarray  # one a draw, for the financial year under way
    balances: np.ndarray  # draws × now and the next twelve month-ends


@remembered
def bank_history(club: Club) -> CleanHistory | None:
    """The statements' flows, if cash is forecast from them: given a year of them, or no accounts."""
    bank = bank_books(club)
    covered = statement_coverage(club)
    if bank is None or covered is None:
        return None
    if _has_only_statements(club):
        return history(club)
    is_current = covered.last + STATEMENTS_LAPSE >= calendar(club).open_from
    has_a_year = covered.last - covered.first >= 11
    if is_current and has_a_year and is_representative(statement_sums(club), club.ledger, money_lines(club)):
        return history_of_books(club, bank, bank, history(club).adjustments)
    return None


def cash_flow(club: Club) -> CashFlow:
    return _cash_flow(club, ())


def cash_flow_at_prices(club: Club, prices: pd.DataFrame) -> CashFlow:
    """What `cash_flow` would be with these further rows of the price list: ticket, price and since."""
    return _cash_flow(club, as_trial(prices))


@remembered
def _cash_flow(club: Club, trial: TrialPrices) -> CashFlow:
    projected, knows_timing = _cash_projection(club, trial)
    today = present_day(club)
    known = latest_balance(club)
    if known and not projected.books.first <= end_of_day(known.day) <= end_of_day(today):
        known = None  # the books cannot be joined to it
    day = known.day if known else today
    bills = club.table(KNOWN_BILLS).loc[lambda rows: rows.date > day]
    lines = described_lines(club)
    announced = announced_one_offs(lines, weights(lines, "cash"), club.table(KNOWN_CHANGES))
    is_open = projected.books.period_of(announced.date) >= projected.books.closed
    dated = pd.concat([bills[["date", "value"]], announced[is_open & (announced.date > day)]])
    projected = without_replaced(projected, bills)
    projected = from_day(projected, day, today, _payments(club, projected), projected_matches(club).date)
    flow = CashFlow(projected, known.amount if known else None, day, today, dated, knows_timing)
    return cash_with_adopted(club, flow, adopted_takings(club, trial))


@remembered
def cash_outlook(club: Club) -> CashOutlook:
    return outlook(cash_flow(club), overdraft_limit(club), SEED)


@remembered
def cash_by_day(club: Club) -> pd.DataFrame:
    """CASH_DAYS, for thirteen weeks."""
    flow = cash_flow(club)
    return daily_cash(flow, _payments(club, flow.projection), projected_matches(club).date)


def savings(club: Club) -> float:
    """What is held in accounts that hardly anything but transfers goes through."""
    rows = transactions(club)
    if rows.account.nunique() < 2:
        return 0
    rows = rows[rows.date > rows.date.max() - pd.DateOffset(years=1)]
    used = rows.value.abs().mask(rows.is_transfer, 0).groupby(rows.account).sum()
    idle = used.index[used < SAVINGS_SHARE * used.sum()]
    return float(bank_balances(club).accounts.tail(1).reindex(columns=idle).clip(lower=0).sum().sum())


@remembered
def savings_needed(club: Club) -> pd.Series:
    """By how much the other accounts should run short, on those days of the next 13 weeks when they do."""
    if cash_flow(club).balance is None or not (saved := savings(club)):
        return pd.Series(dtype=float)
    shortfall = saved - overdraft_limit(club) - cash_by_day(club).expected
    return shortfall[shortfall > 0]


def working_balance(club: Club) -> float:
    """The latest known balance, without the savings."""
    return (cash_flow(club).balance or 0) - savings(club)


def overdraft_limit(club: Club) -> float:
    return club.document(CashSettings).overdraft_limit or 0


def expected_balances(club: Club) -> np.ndarray:
    """Now, and at the next twelve month-ends."""
    return cash_flow(club).expected(cash_flow(club).times)


def money_draws(club: Club, crowds: np.ndarray, seed: int) -> MoneyDraws:
    """`crowds` is draws × the rows of `coming_crowds`."""
    projected = projection(club)
    year = calendar(club).year
    flow = cash_flow(club)
    result = projected.draws(projected.weights("result"), projected.spans(year, year + 12), crowds, seed)
    return MoneyDraws(result[:, 0], flow.draws(flow.times, crowds, seed))


def balance_at(club: Club, months: tuple[int, ...]) -> np.ndarray:
    """At the start of each of those months: as known, or else as expected. Blank where neither."""
    flow = cash_flow(club)
    starts = np.array(months, int)
    known = bank_balances(club).month_ends().reindex(starts - 1).to_numpy(float)
    return np.where((starts >= flow.since) & (flow.balance is not None), flow.expected(starts), known)


def cash_under_budget(club: Club, draft: pd.DataFrame) -> pd.DataFrame | None:
    """By month, from this one to the draft's last: expected, low and high under it, and `as_forecast`.

    The draft is shaped like `underlying_amounts`. None while the balance is unknown.
    """
    flow = cash_flow(club)
    if flow.balance is None:
        return None
    first = month_number(flow.today)
    months = np.arange(first, max(first + 1, int(draft.columns.max()) + calendar(club).step))
    path = flow.interval(months + 1)
    shift = budget_shift(projection(club), draft, flow.since, months + 1)
    return pd.DataFrame(path._asdict(), months).add(shift, axis=0).round(2).assign(as_forecast=path.expected)


@remembered
def _cash_projection(club: Club, trial: TrialPrices) -> tuple[Projection, bool]:
    """Without dated one-offs; and whether it rests on a year of the bank's own figures."""
    changes = club.table(KNOWN_CHANGES).loc[lambda rows: rows.change != "one-off"]
    past = bank_history(club)
    if past is None:
        projected = with_known_changes(foreseen_projection(club, trial), changes)
        timing = cash_timing(projected, bank_balances(club).month_ends())
        return projected.with_line(*_TIMING, timing.differences, timing.doubt), timing.is_learnt
    is_only_bank = _has_only_statements(club)
    projected = foreseen_projection(club, trial) if is_only_bank else projection_of(club, past, trial)
    books = projected.books
    amounts = projected.amounts.copy()
    amounts[:, books.closed] += past.missing[:, -1]  # last month's payroll is still owed
    amounts[:, : books.closed] -= past.missing
    projected = with_known_changes(replace(projected, amounts=amounts), changes)
    if not is_only_bank:
        to_accounts = changes[~changes.line_id.isin(books.lines.index)]
        foreseen = _foreseen_in_accounts(club, trial, to_accounts, books.month_of(projected.periods))
        projected = projected.with_line(*_CHANGES, foreseen) if foreseen.any() else projected
    return projected, (~np.isnan(past.underlying).all(axis=0)).sum() >= books.season


def _foreseen_in_accounts(
    club: Club, trial: TrialPrices, changes: pd.DataFrame, months: np.ndarray
) -> np.ndarray:
    """The cash in each of those months from what the club has said of its accounts' future."""
    before = with_known_changes(modelled_projection(club, trial), changes.iloc[:0])
    after = with_known_changes(foreseen_projection(club, trial), changes)
    difference = after.amounts - before.amounts
    return after.weights("cash") @ difference @ after.spans(months, months + 1)


def _has_only_statements(club: Club) -> bool:
    books = accounts(club)
    return bool(books.stand_in[~np.isnan(books.values).all(axis=0)].all())


def _payments(club: Club, projected: Projection) -> pd.DataFrame:
    """The last two years' transactions, each under its line of that projection."""
    rows = transactions(club)
    rows = rows[~rows.is_transfer & (rows.date > rows.date.max() - pd.DateOffset(years=2))]
    pools = described_lines(club).side.map({side: pool[0] for side, pool in POOLS.items()})
    is_own = rows.line_id.isin(projected.books.lines.index)
    return rows[["date", "value"]].assign(line_id=rows.line_id.where(is_own, rows.line_id.map(pools)))
