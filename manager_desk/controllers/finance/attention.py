"""What the club's money needs someone to do this week."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.finance.accounts import cautions
from manager_desk.controllers.finance.cash_flow import cash, savings_notices
from manager_desk.controllers.finance.financial_year import year_sentence
from manager_desk.controllers.finance.management_accounts import restated_notices
from manager_desk.controllers.finance.ratios import ratios_sentence
from manager_desk.controllers.pages import PageId
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.closing import signatures
from manager_desk.queries.finance.ledger import guessed_sides
from manager_desk.queries.finance.management_accounts import latest_period
from manager_desk.queries.finance.ratios import headroom
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club

OFF_BUDGET = 0.02  # of the year's income: a smaller shortfall needs no attention
BOOKS_DUE = 1  # whole months after a period's end, by when its books should be in
_URGENCY = {"bad": 0, "warning": 1, "good": 2, "plain": 2}


def attention(club: Club) -> list[Notice]:
    """The most pressing first. Notes on what a forecast rests on stay on its own page."""
    notices: list[Notice] = []
    for find in (_about_cash, _about_the_year, _about_the_books, _about_the_month):
        with suppress(NeedsData):
            notices.extend(find(club))
    return sorted(notices, key=lambda notice: _URGENCY[notice.tone])


def _about_cash(club: Club) -> Iterator[Notice]:
    if warning := cash(club).warning:
        yield warning
    yield from (replace(notice, page=PageId.CASH) for notice in savings_notices(club))


def _about_the_year(club: Club) -> Iterator[Notice]:
    year = year_figures(club)
    if year.gap is not None and year.gap < -OFF_BUDGET * year.income:
        yield Notice(year_sentence(calendar(club), year), "warning", PageId.YEAR_END)
    if (headroom(club, year.year) or 0) < 0:
        yield Notice(ratios_sentence(club, year.year), "warning", PageId.MONTH)


def _about_the_books(club: Club) -> Iterator[Notice]:
    yield from restated_notices(club)
    yield from (notice for notice in cautions(club) if notice.tone != "plain")
    if count := guessed_sides(club):
        yield Notice(
            f"Check what is income or cost in {counted(count, 'line')} of the books.", "plain", PageId.BOOKS
        )


def _about_the_month(club: Club) -> Iterator[Notice]:
    months = calendar(club)
    latest = latest_period(club)
    this_month = month_number(club.today)
    if this_month >= months.open_from + months.step + BOOKS_DUE:
        name = months.name(months.open_from, months.step)
        yield Notice(f"Bring in the books for {name}.", "plain", PageId.BOOKS)
    elif latest < months.open_from and latest not in signatures(club):
        name = months.name(latest, months.step)
        yield Notice(f"Check {name} and sign it off.", "plain", PageId.MONTH, subject=first_day(latest))
