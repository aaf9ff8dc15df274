"""Whether a period is ready to be signed, and what has changed since the last one was."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.closing import (
    RESTATEMENTS,
    AccountPeriod,
    account_periods,
    amounts_in_result,
    restatements,
    unreconciled,
)
from manager_desk.engine.finance.lines import weights
from manager_desk.queries.finance.balances import bank_balances
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.records import imports
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.closing import ACCEPTED_CHANGES, SIGN_OFFS, SIGNED_AMOUNTS
from manager_desk.records.club import Club, remembered
from manager_desk.records.ledger import LEDGER


class Signature(NamedTuple):
    month: int
    signed_by: str
    signed_on: pd.Timestamp


class SheetProof(NamedTuple):
    sheet: str
    agrees: bool
    text: str


def signatures(club: Club) -> dict[int, Signature]:
    """By the month in which the period starts, the earliest first."""
    rows = club.table(SIGN_OFFS).sort_values("period")
    signed = map(Signature, month_number(rows.period).tolist(), rows.signed_by, rows.signed_on)
    return {signature.month: signature for signature in signed}


def amounts_to_sign(club: Club, month: int) -> pd.DataFrame:
    """AMOUNTS_IN_RESULT, from the start of the books to the end of that period."""
    books = accounts(club)
    return amounts_in_result(books, weights(books.lines, "result"), month + books.step)


@remembered
def changes_since_signing(club: Club) -> pd.DataFrame:
    """RESTATEMENTS of the periods up to the last that was signed. Earlier history that came since is none."""
    if not (signed := signatures(club)):
        return RESTATEMENTS.conform(pd.DataFrame())
    last = max(signed)
    as_signed = club.table(SIGNED_AMOUNTS)
    as_signed = as_signed[as_signed.period <= first_day(last)]
    present = amounts_to_sign(club, last)
    year = first_day(calendar(club).start_of(min(signed), 12))
    return restatements(as_signed, present[present.period >= min([year, *as_signed.period])])


def corrections(club: Club, month: int) -> pd.DataFrame:
    """RESTATEMENTS to report with that period: those not yet accepted, or accepted with it or since."""
    end = first_day(month)
    accepted = club.table(ACCEPTED_CHANGES)
    rows = pd.concat([changes_since_signing(club), accepted[accepted.signed_period >= end]])
    rows = rows[rows.period <= end].sort_values("period", ascending=False, kind="stable", ignore_index=True)
    return RESTATEMENTS.conform(rows)


def has_changed_since_signed(club: Club, month: int) -> bool:
    """Whether the books to the end of that signed period are no longer those that were signed."""
    end = first_day(month)
    accepted = club.table(ACCEPTED_CHANGES)
    is_later = (accepted.signed_period > end) & (accepted.signed_on >= signatures(club)[month].signed_on)
    return bool((changes_since_signing(club).period <= end).any() or (accepted.period[is_later] <= end).any())


def changes_by_imports(club: Club, month: int) -> pd.DataFrame:
    """RESTATEMENTS: what the latest imports of that period's sheets did to the periods before it."""
    rows = club.table(imports.RESTATEMENTS)
    rows = rows[rows.import_id.isin(_latest_imports(club, month).index) & (rows.period < first_day(month))]
    rows = rows.assign(name=rows.line, change=rows.after.sub(rows.before, fill_value=0).round(2))
    return RESTATEMENTS.conform(rows.sort_values("period", ascending=False, kind="stable"))


def sheet_proofs(club: Club, month: int) -> list[SheetProof]:
    """How each sheet of money that covers the period agreed with its own totals, when last imported.

    Bank statements that agreed are left out, since `bank_accounts` proves the period itself.
    """
    sheets = _latest_imports(club, month).drop(_replaced_imports(club), errors="ignore")
    proofs = club.table(imports.PROOFS)
    proofs = proofs[proofs.import_id.isin(sheets.index)]
    proofs = proofs[~proofs.agrees | (proofs.import_id.map(sheets.holds) != TRANSACTIONS.name)]
    return list(map(SheetProof, proofs.import_id.map(sheets.title), proofs.agrees, proofs.text))


@remembered
def bank_accounts(club: Club, month: int) -> list[AccountPeriod]:
    return account_periods(
        club.table(TRANSACTIONS), club.table(BALANCES), bank_balances(club), *_days(club, month)
    )


def bank_difference(club: Club, month: int) -> float:
    """The balance that the books give for the period's end, less that of the statements."""
    return unreconciled(bank_balances(club), _days(club, month)[1])


def _days(club: Club, month: int) -> tuple[pd.Timestamp, pd.Timestamp]:
    """The period's first and last."""
    return first_day(month), first_day(month + calendar(club).step) - pd.Timedelta(days=1)


def _replaced_imports(club: Club) -> pd.Index:
    """The ids of the accounts and budgets whose every figure a later sheet has given again."""
    origins = club.table(imports.origins_of(LEDGER, with_cells=True))
    given = origins.melt(["import_id", "row_id"], ["value", "budget"], "figure", "amount").dropna()
    standing = given.groupby(["row_id", "figure"]).import_id.max()
    return pd.Index(given.import_id).difference(standing.tolist())


def _latest_imports(club: Club, month: int) -> pd.DataFrame:
    start, end = _days(club, month)
    rows = club.table(imports.IMPORTS)
    of_money = rows[rows.holds.isin([LEDGER.name, TRANSACTIONS.name, BALANCES.name])]
    covering = of_money[(of_money["first"] <= end) & (of_money["last"] >= start)]
    return covering.drop_duplicates(["title", "holds"], keep="last")
