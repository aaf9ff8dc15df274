"""The Finance tab."""

from manager_desk.ui.tabs.finance.accuracy import FinanceAccuracyPage
from manager_desk.ui.tabs.finance.books import BooksPage
from manager_desk.ui.tabs.finance.break_even import BreakEvenPage
from manager_desk.ui.tabs.finance.budget import BudgetPage
from manager_desk.ui.tabs.finance.cash import CashPage
from manager_desk.ui.tabs.finance.decisions import DecisionsPage
from manager_desk.ui.tabs.finance.month import MonthPage
from manager_desk.ui.tabs.finance.year_end import YearEndPage

PAGES = (
    MonthPage,
    YearEndPage,
    CashPage,
    BreakEvenPage,
    BudgetPage,
    BooksPage,
    DecisionsPage,
    FinanceAccuracyPage,
)
