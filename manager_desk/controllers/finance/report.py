"""Finance's part of the exports of every chart and table."""

from contextlib import suppress

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.closing import changes_sheet
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.controllers.finance.management_accounts import accounts_statement
from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.finance.pence import with_pence
from manager_desk.controllers.finance.ratios import ratios
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.closing import corrections
from manager_desk.queries.finance.management_accounts import latest_period
from manager_desk.records.club import Club


def section(club: Club) -> Section:
    """The accounts, the forecasts and break-even: as many as the club's records give."""
    charts: list[Chart | None] = []
    sheets: list[TitledTable | None] = []
    with suppress(NeedsData):
        month = latest_period(club)
        sheets.append(with_pence(club.formats, accounts_statement(club, month)))
        if len(changed := corrections(club, month)):
            sheets.append(changes_sheet(club, changed))
    with suppress(NeedsData):
        year = year_end(club)
        bank = cash(club)
        every_line = forecast(club, length=max(3, calendar(club).step))
        charts += [*year.charts, bank.chart]
        sheets += [year.sheet, bank.sheet, ratios(club), every_line.sheet, one_offs(club).sheet]
    with suppress(NeedsData):
        point = break_even(club)
        charts.append(point.chart)
        sheets.append(point.sheet)
    return Section(
        TabId.FINANCE.title, Headline(""), tuple(filter(None, charts)), tuple(filter(None, sheets))
    )
