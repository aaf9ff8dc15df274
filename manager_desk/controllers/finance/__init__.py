"""The Finance tab. These names are for the other tabs."""

from manager_desk.controllers.finance.attention import attention
from manager_desk.controllers.finance.budget import draft_budget
from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.report import section
from manager_desk.queries.finance.break_even import ticket_prices

__all__ = [
    "attention",
    "cash",
    "draft_budget",
    "section",
    "ticket_prices",
    "year_end",
]
