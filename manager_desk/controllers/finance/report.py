"""What finance tells the Overview and the board pack."""

from contextlib import suppress
from dataclasses import replace

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import cautions
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.management_accounts import (
    accounts_notices,
    accounts_sentence,
    accounts_statement,
    restated_notices,
)
from manager_desk.controllers.finance.ratios import ratios, ratios_sentence
from manager_desk.controllers.finance.scenarios import scenarios
from manager_desk.controllers.finance.wording import tone_of
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.sections import Section
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, is_blank
from manager_desk.queries.finance.balances import latest_balance
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.queries.finance.break_even import check_match_terms
from manager_desk.queries.finance.management_accounts import latest_period, management_accounts
from manager_desk.queries.finance.ratios import headroom
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club
from manager_desk.records.forecasting import SCENARIOS

OFF_BUDGET = 0.02  # of the year's income: a smaller shortfall needs no attention


def attention(club: Club) -> list[Notice]:
    """The most pressing first."""
    pressing: list[Notice] = []
    others: list[Notice] = []
    with suppress(NeedsData):
        others += [*(replace(each, page=PageId.MONTH) for each in restated_notices(club)), *cautions(club)]
        if warning := cash(club).warning:
            (others if warning.tone == "plain" else pressing).append(warning)
        year = year_figures(club)
        if year.gap is not None and year.gap < -OFF_BUDGET * year.income:
            pressing.append(Notice(year_end(club).headline.sentence, "warning", PageId.YEAR_END))
        if (headroom(club, year.year) or 0) < 0:
            pressing.append(Notice(ratios_sentence(club, year.year), "warning", PageId.MONTH))
    return [*pressing, *others]


def section(club: Club) -> Section:
    """The accounts, the forecasts and break-even: as many of the three as the club's records give."""
    parts = []
    for part in (_accounts, _forecasts, _break_even):
        with suppress(NeedsData):
            parts.append(part(club))
    if not parts:
        return _accounts(club)  # which says what it needs
    headline = Headline(
        " ".join(part.headline.sentence for part in parts),
        tuple(figure for part in parts for figure in part.headline.figures),
        tuple(dict.fromkeys(notice for part in parts for notice in part.headline.notices)),
    )
    return Section(
        TabId.FINANCE.title,
        headline,
        tuple(chart for part in parts for chart in part.charts),
        tuple(sheet for part in parts for sheet in part.sheets),
        " ".join(part.basis for part in parts if part.basis),
    )


def _accounts(club: Club) -> Section:
    month = latest_period(club)
    notices = accounts_notices(club, month)
    statement = accounts_statement(club, month)
    sentences = [accounts_sentence(club, month), _balance_sentence(club), _unchecked_sentence(club)]
    basis = [notice.text for notice in notices if notice.tone == "plain"]
    headline = Headline(" ".join(filter(None, sentences)), _to_date_figures(club, month), notices)
    return Section("", headline, sheets=(statement,), basis=" ".join(basis))


def _forecasts(club: Club) -> Section:
    year = year_end(club)
    bank = cash(club)
    books = accounts(club)
    months = calendar(club)
    sentences = (
        [year.headline.sentence, bank.headline.sentence] if latest_balance(club) else [year.headline.sentence]
    )
    result = replace(year.headline.figures[0], label=f"Year-end result, {months.name(months.year, 12)}")
    sheets = [year.sheet, bank.sheet, ratios(club)]
    if len(club.table(SCENARIOS)):
        sheets.append(scenarios(club).sheet)
    history = f"{counted(books.closed, books.period_name)} of books to {months.month(months.open_from - 1)}"
    return Section(
        "",
        Headline(" ".join(sentences), (result,), year.headline.notices),
        (*year.charts, bank.chart),
        tuple(sheets),
        f"The forecasts rest on {history}. Ranges hold four outcomes in five.",
    )


def _break_even(club: Club) -> Section:
    check_match_terms(club)
    point = break_even(club)
    headline = replace(point.headline, figures=point.headline.figures[:1], notices=())
    charts = (point.chart,) if point.chart else ()
    return Section("", headline, charts, basis=f"Break-even: {point.basis}")


def _to_date_figures(club: Club, month: int) -> tuple[Figure, ...]:
    money = club.formats.money
    found = management_accounts(club, month)
    result = found.result
    to_month = f"to the end of {calendar(club).month(month + found.step - 1)}"
    so_far = Figure(
        "Result for the year to date", money(result.to_date_actual), to_month, tone_of(result.to_date_actual)
    )
    if is_blank(result.to_date_variance):
        return (so_far,)
    variance = money(result.to_date_variance, signed=True)
    budget = f"budget to date: {money(result.to_date_budget)}"
    return so_far, Figure("Variance to date", variance, budget, tone_of(result.to_date_variance))


def _balance_sentence(club: Club) -> str:
    formats = club.formats
    if not (known := latest_balance(club)):
        return f"The bank balance on {formats.day(club.today)} is not known."
    balance, day = known
    if balance < 0:
        return f"The bank balance was {formats.money(-balance)} overdrawn on {formats.day(day)}."
    return f"The bank balance was {formats.money(balance)} on {formats.day(day)}."


def _unchecked_sentence(club: Club) -> str:
    lines = accounts(club).lines
    if not (count := int(lines.confirmed.eq(False).sum())):
        return ""
    return (
        f"Nobody has yet checked {counted(count, 'line')} of the books, "
        "so these figures rest on a guess at what is income, cost or match money."
    )
