"""What finance tells the Overview and the board pack."""

from contextlib import suppress
from dataclasses import replace

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.finance.accounts import cautions
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.cash_flow import WORRYING, cash
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.controllers.finance.ratios import ratios
from manager_desk.controllers.finance.scenarios import scenarios
from manager_desk.controllers.finance.wording import TAB
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Section, Sheet
from manager_desk.engine.finance.lines import SIDES
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.records.club import Club
from manager_desk.records.forecasting import SCENARIOS

OFF_BUDGET = 0.02  # of the year's income: a smaller shortfall needs no attention


def attention(club: Club) -> list[Notice]:
    notices: list[Notice] = []
    with suppress(NeedsData):
        notices += cautions(club)
        year, bank = year_end(club), cash(club)
        if year.gap is not None and year.gap < -OFF_BUDGET * year.income:
            notices.insert(0, Notice(year.headline.sentence, "warning", PageId.YEAR_END))
        if bank.chance is None:
            notices.append(
                Notice("Enter the bank balance, to see whether the cash lasts.", "plain", PageId.CASH)
            )
        elif bank.chance >= WORRYING:
            chance = club.formats.chance(bank.chance)
            text = f"Cash is tightest {bank.lowest_when}: the chance of an overdraft is {chance}."
            notices.insert(0, Notice(text, bank.tone, PageId.CASH))
    return notices


def _by_side(year: Sheet) -> Sheet:
    """As accounts are read: each side's lines above their total, then the result."""
    rows = year.rows
    sides = [[*rows.year[rows.side == side].sort_values(ascending=False).index, side] for side in SIDES]
    return replace(year, rows=rows.loc[[*sides[0], *sides[1], "result"]])


def section(club: Club) -> Section:
    point = break_even(club)
    point_charts, point_sheets = tuple(filter(None, [point.chart])), tuple(filter(None, [point.sheet]))
    try:
        year = year_end(club)
    except NeedsData:
        if point.chart is None:
            raise
        return Section(TAB, point.headline, point_charts, point_sheets, point.basis)
    bank, books, months = cash(club), accounts(club), calendar(club)
    sentences = [year.headline.sentence]
    sentences += [bank.headline.sentence] if bank.lowest else []
    sentences += [point.headline.sentence] if point.chart else []
    sheets = [_by_side(year.sheet), bank.sheet, ratios(club), forecast(club, length=max(3, books.step)).sheet]
    sheets += [scenarios(club).sheet] if len(club.table(SCENARIOS)) else []
    history = f"{counted(books.closed, books.period_name)} of books to {months.month(months.open_from - 1)}"
    return Section(
        TAB,
        Headline(" ".join(sentences), year.headline.figures, year.headline.notices),
        (*year.charts, bank.chart, *point_charts),
        tuple(sheets),
        f"The forecasts rest on {history}. Ranges hold four outcomes in five."
        + (f" Break-even: {point.basis}" if point.basis else ""),
    )
