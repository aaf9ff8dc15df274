"""The month's management accounts, on screen and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice, Tone
from manager_desk.controllers.finance.pence import with_pence
from manager_desk.controllers.finance.statement import (
    StatementSheet,
    profit_or_loss,
    statement_rows,
)
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.lines import is_unplaced
from manager_desk.engine.finance.management_accounts import ManagementAccounts
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.queries.finance.closing import (
    changes_since_signing,
    corrections,
    has_changed_since_signed,
    signatures,
)
from manager_desk.queries.finance.management_accounts import (
    budget_matches,
    budget_phasing,
    comments,
    management_accounts,
)
from manager_desk.records.closing import COMMENTS, CommentEdits
from manager_desk.records.club import Club

MOST_NAMED = 4  # in a sentence; the rest are counted
MEASURE_TITLES = {"actual": "Actual", "budget": "Budget", "variance": "Variance", "last_year": "Last year"}
_VARIANCES = ("period_variance", "to_date_variance")
_VARIANCE = "Against the budget. Positive where the club is better off: more income, or less cost."


@dataclass(frozen=True)
class AccountsView:
    headline: Headline
    statement: StatementSheet
    edits: CommentEdits


def accounts_view(club: Club, month: int) -> AccountsView:
    headline = Headline(accounts_sentence(club, month), notices=accounts_notices(club, month))
    edits = CommentEdits(COMMENTS, month=month)
    return AccountsView(headline, with_pence(club.formats, accounts_statement(club, month)), edits)


def accounts_sentence(club: Club, month: int) -> str:
    """The period's result, then the year to date's against its budget."""
    found = management_accounts(club, month)
    formats = club.formats
    result = found.result
    name = calendar(club).name(month, found.step)
    verb = "made" if month < calendar(club).open_from else "so far shows"
    period = f"{name} {verb} {profit_or_loss(formats, result.period_actual)}"
    if month == found.year:
        return f"{period}{_comparison(formats, found)}."
    to_date = profit_or_loss(formats, result.to_date_actual)
    return f"{period}. The year to date shows {to_date}{_comparison(formats, found)}."


def accounts_statement(club: Club, month: int) -> StatementSheet:
    """Columns that are blank all the way down are left out."""
    found = management_accounts(club, month)
    name = calendar(club).name(month, found.step)
    spans = {"period": name} if found.step == 12 else {"period": name, "to_date": "Year to date"}
    bands: dict[str, dict[str, str]] = {}
    columns = [Column("line")]
    for span, band in spans.items():
        for measure, title in MEASURE_TITLES.items():
            if found.figures[column := f"{span}_{measure}"].notna().any():
                bands.setdefault(band, {})[column] = title
                about = _VARIANCE if measure == "variance" else "Click a figure for the rows behind it"
                columns.append(Column(column, Kind.MONEY, f"{band} {title.lower()}", about))
    rows = statement_rows(found.rows).join(found.figures).assign(comment=_comments(club, month))
    table = Table("management accounts", (*columns, replace(COMMENTS["comment"], required=False)))
    title = f"Management accounts, {name}"
    return StatementSheet(title, table, rows, bands, _VARIANCES, signature_sentence(club, month))


def signature_sentence(club: Club, month: int) -> str:
    signed = signatures(club).get(month)
    if not signed:
        return "Not signed off."
    day = club.formats.day(signed.signed_on)
    if has_changed_since_signed(club, month):
        return f"Signed off by {signed.signed_by} on {day}, and changed since."
    return f"Signed off by {signed.signed_by} on {day}."


def corrections_sentence(club: Club, rows: pd.DataFrame) -> str:
    """Of RESTATEMENTS."""
    periods = period_names(club, month_number(rows.period).unique().tolist())
    amounts = counted(len(rows), "amount")
    if not round(rows.change.sum(), 2):
        return f"{amounts} in {periods} changed after sign-off, leaving the result as it was."
    moved = club.formats.money(rows.change.sum(), exact=True, signed=True)
    return f"{amounts} in {periods} changed after sign-off, moving the result by {moved}."


def accounts_notices(club: Club, month: int) -> tuple[Notice, ...]:
    """Whatever makes these figures less than they seem."""
    found = management_accounts(club, month)
    notices = [*unplaced_notices(club)]
    if found.missing_months:
        missing = period_names(club, found.missing_months)
        notices.append(Notice(f"The year to date lacks {missing}, for which there are no books.", "warning"))
    if found.unbudgeted_months:
        text = f"The budget to date has nothing for {period_names(club, found.unbudgeted_months)}."
        notices.append(Notice(text, "warning", PageId.BUDGET))
    if stand_ins := [each for each in stand_in_periods(club) if found.year <= each <= month]:
        periods = period_names(club, stand_ins)
        text = f"The figures for {periods} come from bank statements: money as it moved, with any VAT."
        notices.append(Notice(text))
    if alone := _unmatched_budget_names(club, month):
        text = f"In the budget but not the accounts: {listed(alone, MOST_NAMED)}."
        notices.append(Notice(text, "plain", PageId.BUDGET))
    if len(changed := corrections(club, month)):
        tone: Tone = "warning" if len(changes_since_signing(club)) else "plain"
        notices.append(Notice(corrections_sentence(club, changed), tone))
    return (*notices, *phasing_notices(club, found.year))


def phasing_notices(club: Club, year: int) -> tuple[Notice, ...]:
    """How the budget's yearly figures were shared among the months, if it has any."""
    phasing = budget_phasing(club, year)
    if phasing is None:
        return ()
    if phasing.pattern_year is None:
        return (Notice("Yearly budget figures are in twelfths, as the books have no full year before this."),)
    earlier = calendar(club).name(phasing.pattern_year, 12)
    if not phasing.patterned:
        return (Notice(f"Yearly budget figures are in twelfths, as {earlier} shows no pattern for them."),)
    text = f"Yearly budget figures follow each line's pattern in {earlier}."
    if names := accounts(club).lines.indicator[list(phasing.even)].tolist():
        text += f" In twelfths, for want of one: {listed(names, MOST_NAMED)}."
    return (Notice(text),)


def restated_notices(club: Club) -> tuple[Notice, ...]:
    """Of the changes that no signature has yet accepted."""
    changed = changes_since_signing(club)
    return (Notice(corrections_sentence(club, changed), "warning", PageId.MONTH),) if len(changed) else ()


def unplaced_notices(club: Club) -> tuple[Notice, ...]:
    if not (names := unplaced_names(club)):
        return ()
    text = f"Left out of the sums, until marked as income, cost or other: {listed(names, MOST_NAMED)}."
    return (Notice(text, "warning", PageId.BOOKS),)


def unplaced_names(club: Club) -> list[str]:
    lines = accounts(club).lines
    return lines.indicator[is_unplaced(lines)].tolist()


def _unmatched_budget_names(club: Club, month: int) -> list[str]:
    """Of the budget lines that stand for no line of the accounts, while some line lacks a budget."""
    found = management_accounts(club, month)
    names = accounts(club).lines.indicator
    alone = [names[match.budget_lines[0]] for match in budget_matches(club, found.year) if not match.lines]
    return alone if _has_unbudgeted_lines(found) else []


def stand_in_periods(club: Club) -> list[int]:
    books = accounts(club)
    return books.month_of(books.stand_in.nonzero()[0]).tolist()


def period_names(club: Club, periods: Sequence[int]) -> str:
    """Such as "Jul 2026 to Sep 2026 and Dec 2026"."""
    months = calendar(club)
    starts = pd.Series(sorted(periods))
    runs = starts.groupby(starts.diff().ne(months.step).cumsum()).agg(["first", "last"]).to_numpy()
    names = [" to ".join(dict.fromkeys(months.name(end, months.step) for end in run)) for run in runs]
    return listed(names, MOST_NAMED)


def _comments(club: Club, month: int) -> pd.Series:
    """One that stands from an earlier period says which."""
    months = calendar(club)
    rows = comments(club, month)
    texts = [
        text if made == month else f"({months.name(made, months.step)}) {text}"
        for text, made in zip(rows.comment, rows.month, strict=True)
    ]
    return pd.Series(texts, rows.index, "str")


def _has_unbudgeted_lines(found: ManagementAccounts) -> bool:
    """Whether any line could be what an unmatched budget line stands for."""
    return bool(((found.figures.to_date_budget == 0) & (found.figures.to_date_actual != 0)).any())


def _comparison(formats: Formats, found: ManagementAccounts) -> str:
    """Of the year to date with its budget, if that covers all of it, or else with last year."""
    result = found.result
    gains = {
        "budget": None if found.unbudgeted_months else result.to_date_variance,
        "last year": result.to_date_actual - result.to_date_last_year,
    }
    for yardstick, gain in gains.items():
        if pd.notna(gain):
            if not round(gain):
                return f", the same as {yardstick}"
            return f", {formats.money(abs(gain))} {'better' if gain > 0 else 'worse'} than {yardstick}"
    return ""
