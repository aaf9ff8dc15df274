"""Closing a month: the checks that a treasurer makes, what has moved in earlier months, and the signature."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.finance.management_accounts import (
    MOST_NAMED,
    corrections_sentence,
    period_names,
    signature_sentence,
    stand_in_periods,
    unplaced_names,
)
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.closing import AccountPeriod
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.closing import (
    amounts_to_sign,
    bank_accounts,
    bank_difference,
    changes_by_imports,
    changes_since_signing,
    corrections,
    sheet_proofs,
    signatures,
)
from manager_desk.queries.finance.management_accounts import comments, management_accounts
from manager_desk.queries.finance.year import missing_payroll
from manager_desk.records.club import Club

CHANGES = Table(
    "changes",
    (
        Column("when", label="Period"),
        Column("name", label="Line"),
        Column("before", Kind.MONEY, "Was", decimals=2),
        Column("after", Kind.MONEY, "Now", decimals=2),
        Column("change", Kind.MONEY, decimals=2),
    ),
)


class ClosingCheck(NamedTuple):
    passed: bool
    text: str


@dataclass(frozen=True)
class ClosingView:
    headline: Headline
    checks: list[ClosingCheck]
    changes: TitledTable
    about_changes: str
    is_signed: bool
    last_signer: str
    amounts: pd.DataFrame | None  # what a signature would be put to; None until the period has ended
    unaccepted: pd.DataFrame  # the changes to signed periods that a signature would accept


def closing_view(club: Club, month: int) -> ClosingView:
    months = calendar(club)
    name = months.name(month, months.step)
    signed = signatures(club)
    checks = [
        *_book_checks(club, month),
        *_change_checks(club, month),
        *_comment_checks(club, month),
        *_proof_checks(club, month),
        *_bank_checks(club, month),
    ]
    checks.sort(key=lambda check: check.passed)
    failed = sum(not check.passed for check in checks)
    has_ended = month + months.step <= month_number(club.today + pd.Timedelta(days=1))
    if month in signed:
        has_unaccepted = (changes_since_signing(club).period <= first_day(month)).any()
        state = "needs signing again" if has_unaccepted else "is closed"
        sentence = f"{name} {state}. {signature_sentence(club, month)}"
    elif not has_ended:
        sentence = f"{name} has not ended, so it cannot be signed off yet."
    elif failed:
        sentence = f"{name} has {counted(failed, 'thing')} to look at before it is signed off."
    else:
        sentence = f"{name} is ready to be signed off."
    return ClosingView(
        Headline(sentence),
        checks,
        *_changes(club, month),
        is_signed=month in signed,
        last_signer=signed[max(signed)].signed_by if signed else "",
        amounts=amounts_to_sign(club, month) if has_ended else None,
        unaccepted=changes_since_signing(club),
    )


def _book_checks(club: Club, month: int) -> Iterator[ClosingCheck]:
    months = calendar(club)
    found = management_accounts(club, month)
    name = months.name(month, months.step)
    if month >= months.open_from:
        yield ClosingCheck(False, f"The books for {name} look unfinished. Import the latest accounts.")
    elif month in stand_in_periods(club):
        yield ClosingCheck(
            True, f"There are no accounts for {name}, so the bank statements stand in for them."
        )
    else:
        yield ClosingCheck(True, f"The accounts cover {name}.")
    if found.missing_months:
        yield ClosingCheck(False, f"The books have nothing for {period_names(club, found.missing_months)}.")
    if payroll := missing_payroll(club).get(month):
        yield ClosingCheck(
            False, f"{name} seems to lack its payroll, of about {about(club.formats, payroll)}."
        )
    if names := unplaced_names(club):
        unplaced = listed(names, MOST_NAMED)
        yield ClosingCheck(False, f"Left out of the sums: {unplaced}. Give each a side on the Books page.")


def _change_checks(club: Club, month: int) -> Iterator[ClosingCheck]:
    rows = changes_since_signing(club)
    if count := int((month_number(rows.period) <= month).sum()):
        yield ClosingCheck(
            False, f"Changed since they were signed off: {counted(count, 'amount')}. Signing accepts them."
        )


def _comment_checks(club: Club, month: int) -> Iterator[ClosingCheck]:
    found = management_accounts(club, month)
    labels = {row.key: row.name for row in found.rows}
    commented = comments(club, month).index
    material = found.material("to_date")
    if silent := [labels[key] for key in material if key not in commented]:
        yield ClosingCheck(False, f"Large variances for the year to date with no comment: {listed(silent)}.")
    elif material:
        yield ClosingCheck(True, "Every large variance has a comment.")


def _proof_checks(club: Club, month: int) -> Iterator[ClosingCheck]:
    for proof in sheet_proofs(club, month):
        yield ClosingCheck(proof.agrees, f"{proof.sheet}: {proof.text}")


def _bank_checks(club: Club, month: int) -> Iterator[ClosingCheck]:
    for account in bank_accounts(club, month):
        name = account.account
        day = club.formats.day(account.last_day)
        if account.uncounted:
            held = club.formats.money(account.uncounted, exact=True)
            yield ClosingCheck(
                False,
                f"{name}: it held {held} on {day}, too long ago to count as cash. "
                "Import its statement, or type its balance under Cash, Balances.",
            )
        elif not account.reaches_end:
            yield ClosingCheck(
                False, f"{name}: its last transaction was on {day}. Import any that came later."
            )
        elif abs(account.unexplained) > 0:
            gap = club.formats.money(abs(account.unexplained), exact=True)
            yield ClosingCheck(False, f"{name}: {gap} of the change in its balance has no transaction.")
        else:
            yield ClosingCheck(True, f"{name}: {_movement(club.formats, account)}")
    if difference := bank_difference(club, month):
        gap = club.formats.money(abs(difference), exact=True)
        side = "more" if difference > 0 else "less"
        yield ClosingCheck(
            False, f"The books' closing bank balance is {gap} {side} than that of the statements."
        )


def _movement(formats: Formats, account: AccountPeriod) -> str:
    opening, money_in, money_out, closing = (
        formats.money(amount, exact=True)
        for amount in (account.opening, account.money_in, account.money_out, account.closing)
    )
    moved = f"{money_in} in and {money_out} out"
    if not (account.money_in or account.money_out):
        moved = "no transaction is known"
        if closing:
            moved += f", so it is taken to stay at {closing}"
    elif closing:
        moved = f"{moved} take it from {opening} to {closing}"
    return f"{moved}. Its statements run to {formats.day(account.last_day)}."


def changes_sheet(club: Club, rows: pd.DataFrame) -> TitledTable:
    """Of RESTATEMENTS."""
    months = calendar(club)
    rows = rows.assign(when=[months.name(each, months.step) for each in month_number(rows.period)])
    return TitledTable("Changes to earlier figures", CHANGES, rows)


def _changes(club: Club, month: int) -> tuple[TitledTable, str]:
    """To signed periods, or before there are any, by the latest imports."""
    months = calendar(club)
    if signed := signatures(club):
        rows = corrections(club, month)
        last = months.name(max(signed), months.step)
        summary = f"Nothing has changed since {last} was signed off."
        if len(rows):
            summary = f"{corrections_sentence(club, rows)} Costs are negative."
    else:
        rows = changes_by_imports(club, month)
        summary = "Once a month is signed off, any later change to it is listed here."
        if len(rows):
            summary = "The latest imports changed these amounts, which were already in the books."
    return changes_sheet(club, rows), summary
