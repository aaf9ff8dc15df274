"""What finance tells the Overview, the board pack and the workbook."""

from contextlib import suppress
from dataclasses import replace

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import cautions
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.closing import changes_sheet
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.controllers.finance.management_accounts import (
    accounts_notices,
    accounts_sentence,
    accounts_statement,
    restated_notices,
    stand_in_periods,
)
from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.finance.ratios import ratios, ratios_sentence
from manager_desk.controllers.finance.scenarios import scenarios
from manager_desk.controllers.finance.wording import about, tone_of
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, is_blank
from manager_desk.queries.finance.balances import latest_balance
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.queries.finance.break_even import check_match_terms
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.closing import corrections
from manager_desk.queries.finance.ledger import guessed_sides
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
        others += [*restated_notices(club), *cautions(club)]
        if warning := cash(club).warning:
            (others if warning.tone == "plain" else pressing).append(warning)
        year = year_figures(club)
        if year.gap is not None and year.gap < -OFF_BUDGET * year.income:
            pressing.append(Notice(year_end(club).headline.sentence, "warning", PageId.YEAR_END))
        if (headroom(club, year.year) or 0) < 0:
            pressing.append(Notice(ratios_sentence(club, year.year), "warning", PageId.MONTH))
    return [*pressing, *others]


def section(club: Club) -> Section:
    """The accounts, the forecasts and break-even: as many as the club's records give, each a paragraph."""
    parts = []
    for part in (_accounts, _forecasts, _break_even):
        with suppress(NeedsData):
            parts.append(part(club))
    if not parts:
        return _accounts(club)  # which says what it needs
    headline = Headline(
        "\n".join(part.headline.sentence for part in parts),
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


def further_sheets(club: Club) -> list[TitledTable]:
    """The tables that the workbook has beside those of the section."""
    sheets = []
    with suppress(NeedsData):
        sheets += [forecast(club, length=max(3, calendar(club).step)).sheet, one_offs(club).sheet]
    if at_each_crowd := break_even(club).sheet:
        sheets.append(at_each_crowd)
    return sheets


def _accounts(club: Club) -> Section:
    month = latest_period(club)
    notices = accounts_notices(club, month)
    sheets: list[TitledTable] = [accounts_statement(club, month)]
    if len(changed := corrections(club, month)):
        sheets.append(changes_sheet(club, changed))
    sentences = [accounts_sentence(club, month), _reliance_sentence(club, month), _balance_sentence(club)]
    basis = [notice.text for notice in notices if notice.tone == "plain"]
    headline = Headline(" ".join(filter(None, sentences)), _to_date_figures(club, month), notices)
    return Section("", headline, sheets=tuple(sheets), basis=" ".join(basis))


def _forecasts(club: Club) -> Section:
    year = year_end(club)
    bank = cash(club)
    months = calendar(club)
    name = months.name(months.year, 12)
    sentences = [year.headline.sentence]
    figures = [replace(year.headline.figures[0], label=f"Year-end result, {name}")]
    sheets = [year.sheet]
    if (found := year_figures(club)).one_offs:
        outcome = "profit" if found.underlying >= 0 else "loss"
        underlying = about(club.formats, abs(found.underlying))
        sentences.append(f"Without its one-offs, it would end with a {outcome} of {underlying}.")
        figures.append(replace(year.headline.figures[1], label=f"Underlying result, {name}"))
        listed = one_offs(club).sheet
        sheets.append(
            TitledTable(f"One-offs in {name}", listed.table, listed.rows[listed.rows.month >= months.year])
        )
    if cash_outlook(club).balance is not None:
        sentences.append(bank.headline.sentence)
        figures += bank.headline.figures[:3]
    sheets += [bank.sheet, ratios(club)]
    if len(club.table(SCENARIOS)):
        sheets.append(scenarios(club).sheet)
    return Section(
        "",
        Headline(" ".join(sentences), tuple(figures), year.headline.notices),
        (*year.charts, bank.chart),
        tuple(sheets),
        _forecast_basis(club),
    )


def _forecast_basis(club: Club) -> str:
    books = accounts(club)
    months = calendar(club)
    history = f"{counted(books.closed, books.period_name)} of books to {months.month(months.open_from - 1)}"
    if count := int(books.lines.confirmed.eq(False).sum()):
        history += f", in which the kind of {counted(count, 'line')}, such as wages or gate, is a guess"
    return f"The forecasts rest on {history}. Ranges hold four outcomes in five."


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
    if is_blank(result.to_date_variance) or found.unbudgeted_months:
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


def _reliance_sentence(club: Club, month: int) -> str:
    """Whatever keeps the year to date from being that of the club's own accounts."""
    if any(calendar(club).start_of(month, 12) <= each <= month for each in stand_in_periods(club)):
        return "Bank statements stand in for accounts, so these figures are money as it moved, with any VAT."
    if count := guessed_sides(club):
        return (
            f"Nobody has yet checked {counted(count, 'line')} of the books, "
            "so these figures rest on a guess at what is income or cost."
        )
    return ""
