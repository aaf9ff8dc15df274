"""Whether the cash lasts."""

from collections.abc import Callable

from msgspec.structs import asdict

from manager_desk.controllers.finance.cash_flow import Cash, cash, set_balance
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.forecasting import BALANCE
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import label
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.form import Form
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

_EXPLANATION = (
    "If the books have a bank balance line, type a balance only when you have a later one.\n\n"
    "Profit is not cash. Depreciation never leaves the bank, and loans and equipment are not in the result. "
    "Mark such lines Non-cash or Cash only on the Books page, and money moved between your own accounts "
    "Transfer.\n\n"
    "A loan is never expected again unless you say so."
)


class CashPage(Page[Cash]):
    id = PageId.CASH

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = SheetView(session, "Cash by month")
        self.form = Form(session, BALANCE, stacked=True)
        self.form.edited.connect(lambda name, value: self.apply(set_balance(name, value)))
        self.arrange((self.chart, 6), (self.table, 5), side=(self.form, label(_EXPLANATION, "muted")))

    def question(self) -> Callable[[Club], Cash]:
        return cash

    def present(self, answer: Cash) -> None:
        self.headline.show_headline(answer.headline)
        self.form.set_values(asdict(answer.settings))
        self.chart.show_chart(answer.chart)
        self.table.show_sheet(answer.sheet)
