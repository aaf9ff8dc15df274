"""Holding one interpretation of a statement against the balances that it states."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.sheets.forms.bank.amounts import AmountsReading
from manager_desk.sheets.forms.bank.days import trend
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.labels import RowLabel
from manager_desk.sheets.forms.bank.money import is_same
from manager_desk.sheets.forms.bank.presuming import Presumed

OUTSIDE = -1  # the place of a balance that is stated outside the table
FEW_GAPS = 3  # any statement may have this many, and a long one more
GAP_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Trial:
    """A statement in the order of events, account by account.

    Every array has a first and a last item for the opening and closing balances outside the table. A link
    runs from one stated balance to the next, and holds if the payments between them explain the change.
    """

    interpretation: AmountsReading
    places: np.ndarray  # among the entries
    accounts: np.ndarray  # a number for each
    flows: np.ndarray  # 0 where the row is no payment
    is_payment: np.ndarray
    stated: np.ndarray  # NaN where the row states no balance
    balance_sign: int  # -1 if the sheet's balance is what is owed

    @cached_property
    def links(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each starts and ends."""
        at = np.flatnonzero(~np.isnan(self.stated))
        is_one_account = self.accounts[at[:-1]] == self.accounts[at[1:]]
        return at[:-1][is_one_account], at[1:][is_one_account]

    @cached_property
    def unexplained(self) -> np.ndarray:
        """At the end of each link, the change of balance that its payments leave over. Elsewhere NaN."""
        starts, ends = self.links
        opening = self.stated - self._running
        unexplained = np.full(len(self.flows), np.nan)
        unexplained[ends] = (opening[ends] - opening[starts]).round(4)
        return unexplained

    @cached_property
    def gaps(self) -> np.ndarray:
        """The ends of the links that do not hold."""
        _, ends = self.links
        return ends[~is_same(self.unexplained[ends], 0)]

    @cached_property
    def held(self) -> int:
        """How many links hold that have a payment in them."""
        starts, ends = self.links
        payments = np.cumsum(self.is_payment)
        return int((is_same(self.unexplained[ends], 0) & (payments[ends] > payments[starts])).sum())

    @property
    def agrees(self) -> bool:
        """Whether the balances bear the interpretation out, but for a few gaps."""
        allowed = min(self.held, max(FEW_GAPS, GAP_SHARE * self.held))
        if self.interpretation.guess not in ("written", "balance"):
            allowed = 0  # a gap would only show that the guess was wrong
        elif self.balance_sign < 0 or self.interpretation.guess == "balance":
            allowed = min(allowed, self.held - 1)
        return self.held > 0 and len(self.gaps) <= allowed and not self._has_wrong_signs

    @property
    def _has_wrong_signs(self) -> bool:
        """Whether most gaps would close if a payment or a balance changed sign, so no row is missing."""
        starts, ends = self.links
        is_gap = np.isin(ends, self.gaps)
        starts = starts[is_gap]
        ends = ends[is_gap]
        suspects = np.array([-self.flows[ends], -self.stated[starts], self.stated[ends]])
        closed = is_same(self.unexplained[ends], 2 * suspects).any(axis=0)
        return 2 * int(closed.sum()) > len(ends)

    @property
    def paid(self) -> np.ndarray:
        """The places of the payments."""
        return self.places[self.is_payment]

    @property
    def proved(self) -> np.ndarray:
        """The places of the payments that lie in a link that holds."""
        starts, ends = self.links
        holds = is_same(self.unexplained[ends], 0)
        depth = np.zeros(len(self.flows) + 1, int)
        depth[starts[holds] + 1] += 1
        depth[ends[holds] + 1] -= 1
        return self.places[(np.cumsum(depth)[:-1] > 0) & self.is_payment]

    @cached_property
    def balances(self) -> np.ndarray:
        """After each row: as stated, or worked out from the next stated one, or else from the last."""
        openings = pd.Series(self.stated - self._running).groupby(self.accounts).bfill()
        return (openings.groupby(self.accounts).ffill().to_numpy() + self._running).round(6)

    @cached_property
    def _running(self) -> np.ndarray:
        """Summed in ten-thousandths, which stay exact however many rows there are."""
        return np.cumsum((self.flows * 10_000).round()) / 10_000

    def reversed(self) -> "Trial":
        """The same with money in and out changed over, which agrees just as well."""
        fees = -self.interpretation.fees if self.held else self.interpretation.fees
        interpretation = replace(self.interpretation.reversed(), fees=fees)
        flows = np.where(self.is_payment, interpretation.flows[self.places], 0)
        return replace(
            self,
            interpretation=interpretation,
            flows=flows,
            stated=-self.stated,
            balance_sign=-self.balance_sign,
        )


def orders(entries: Entries) -> Iterator[np.ndarray]:
    """The entries' places in each order in which they may have happened, the likeliest first.

    Rows may run either way, and within a day some banks run them against the days.
    """
    accounts = pd.factorize(entries.rows.account)[0]
    days = entries.rows.date.bfill().to_numpy()
    places = np.arange(len(days))
    dated = entries.rows.is_dated.to_numpy() & entries.are(Presumed.PAYMENT)
    way = trend(days[dated], accounts[dated])
    forwards = places * (way or 1)
    ends = _ends(entries, accounts, forwards)
    tried = [(forwards, ends), (forwards, days, ends), (-forwards, days, ends)]
    if not way:
        tried.insert(1, (-forwards, _ends(entries, accounts, -forwards)))
    seen = set()
    for keys in tried:
        order = np.lexsort((*keys, accounts))
        if order.tobytes() not in seen:
            seen.add(order.tobytes())
            yield order


def _ends(entries: Entries, accounts: np.ndarray, forwards: np.ndarray) -> np.ndarray:
    """-1 for the balances that come before all an account's payments, and 1 for those after them."""
    is_balance = entries.are(Presumed.BALANCE)
    payments = pd.Series(np.where(entries.are(Presumed.PAYMENT), forwards, np.nan)).groupby(accounts)
    is_after = forwards > payments.transform("max").to_numpy()
    is_before = forwards < payments.transform("min").to_numpy()
    ends = np.where(is_balance, is_after.astype(int) - is_before, 0)
    label = entries.rows.label.to_numpy()
    named = (label == RowLabel.CLOSING).astype(int) - (label == RowLabel.OPENING)
    # Alone at the top, "Carried forward" opens the statement. Beside an opening balance it is a summary.
    together = pd.Series(named).groupby([accounts, ends])
    is_summary = (ends != 0) & (together.transform("max") - together.transform("min") == 2).to_numpy()
    return np.where((is_summary & (named != 0)) | ((ends > 0) & (named < 0)), named, ends)


def reconcile(
    entries: Entries,
    interpretation: AmountsReading,
    order: np.ndarray,
    balance_sign: int,
    *,
    balanced_only: bool = False,
) -> Trial:
    """With `balanced_only`, a row that has no balance beside it is no payment."""

    def in_order(values: np.ndarray | pd.Series, first: object, last: object) -> np.ndarray:
        return np.concatenate([[first], np.asarray(values)[order], [last]])

    rows = entries.rows
    presumed = in_order(rows.presumed, Presumed.BALANCE, Presumed.BALANCE)
    flows = in_order(interpretation.flows, 0, 0)
    stated = in_order(_day_end_balances(entries, order), entries.opening, entries.closing) * balance_sign
    is_payment = (presumed == Presumed.PAYMENT) & ~(np.isnan(stated) & balanced_only)
    accounts = np.pad(pd.factorize(rows.account)[0][order], 1, "edge")
    places = in_order(np.arange(len(order)), OUTSIDE, OUTSIDE)
    trial = Trial(interpretation, places, accounts, flows * is_payment, is_payment, stated, balance_sign)

    # Whatever a row is called, it is a payment if the balance moves by it, and none if that stands still.
    may_be_payment = (flows != 0) & in_order(rows.date.notna(), False, False)
    is_labelled = in_order(rows.label != RowLabel.NONE, False, False)
    moves = ~is_payment & may_be_payment & is_same(trial.unexplained, flows)
    stands = is_payment & is_labelled & is_same(trial.unexplained, -flows)
    is_payment = (is_payment | moves) & ~stands
    is_balance = (presumed == Presumed.BALANCE) & ~is_payment
    is_checked = (
        is_payment | is_balance | ((presumed == Presumed.EMPTY) & in_order(rows.is_dated, False, False))
    )
    stated = np.where(is_checked, stated, np.nan)
    trial = replace(trial, flows=flows * is_payment, is_payment=is_payment, stated=stated)

    among_amounts = is_balance & np.isnan(stated) & (flows != 0)
    if not among_amounts.any():
        return trial
    is_opening = in_order(rows.label == RowLabel.OPENING, False, False)
    return _with_balances_among_amounts(trial, np.where(among_amounts, flows, np.nan), is_opening)


def _day_end_balances(entries: Entries, order: np.ndarray) -> np.ndarray:
    """The balances as written. If each day's last one is repeated on all its rows, it counts once."""
    balances = entries.rows.balance.to_numpy().copy()
    paid = order[entries.are(Presumed.PAYMENT)[order]]
    days = entries.rows.date.to_numpy()[paid]
    same_day = days[:-1] == days[1:]
    if (balances[paid[:-1]] == balances[paid[1:]])[same_day].all():
        balances[paid[:-1][same_day]] = np.nan
    return balances


def _with_balances_among_amounts(trial: Trial, written: np.ndarray, is_opening: np.ndarray) -> Trial:
    """Cash books write a closing balance on either side: on its own, or on the other to make both equal."""
    stated = trial.stated.copy()
    running = np.cumsum(trial.flows)
    last = None
    for at in np.flatnonzero(~np.isnan(written) | ~np.isnan(stated)):
        if np.isnan(stated[at]):
            stated[at] = written[at]
            if last is not None and trial.accounts[last] == trial.accounts[at]:
                stated[at] = np.copysign(written[at], stated[last] + running[at] - running[last])
            elif not is_opening[at] and len(trial.interpretation.amounts.columns) > 1:
                stated[at] = abs(written[at])
        last = at
    return replace(trial, stated=stated)


def order_by_balances(entries: Entries, trial: Trial) -> np.ndarray:
    """The trial's order, with the rows of each day arranged so that one balance leads to the next."""
    order = trial.places[1:-1]
    stated = entries.rows.balance.to_numpy()[order] * trial.balance_sign
    after = (stated * 100).round().tolist()
    before = ((stated - trial.interpretation.flows[order]) * 100).round().tolist()
    at = np.flatnonzero(entries.are(Presumed.PAYMENT)[order] & ~np.isnan(stated))
    days = entries.rows.date.to_numpy()[order][at]
    starts = np.flatnonzero((days[1:] != days[:-1]) | (np.diff(trial.accounts[1:-1][at]) != 0)) + 1
    arranged = order.copy()
    last = np.nan
    for day in np.split(at, starts) if len(at) else ():
        rows = _chained(day.tolist(), before, after, last)
        arranged[day] = order[rows]
        last = after[rows[-1]]
    return arranged


def _chained(rows: list[int], before: list[float], after: list[float], opening: float) -> list[int]:
    """The rows as a path from balance to balance (Hierholzer's method), or as they are if there is none."""
    leaving: dict[float, list[int]] = defaultdict(list)
    for row in reversed(rows):
        leaving[before[row]].append(row)
    arrivals = Counter(after[row] for row in rows)
    start = max(leaving, key=lambda balance: (len(leaving[balance]) - arrivals[balance], balance == opening))
    path: list[int] = []
    stack = [leaving[start].pop()]
    while stack:
        onward = leaving[after[stack[-1]]]
        if onward:
            stack.append(onward.pop())
        else:
            path.append(stack.pop())
    return path[::-1] if len(path) == len(rows) else rows
