"""The page of one month, in its three views."""

from calendar import month_name
from dataclasses import dataclass

from manager_desk.controllers.finance.closing import ClosingView, closing_view
from manager_desk.controllers.finance.management_accounts import AccountsView, accounts_view
from manager_desk.controllers.finance.ratios import RatiosView, ratios_view
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.closing import signatures
from manager_desk.queries.finance.management_accounts import (
    booked_periods,
    latest_period,
    year_start_is_assumed,
)
from manager_desk.records.club import Club

VIEWS = {"accounts": "Accounts", "closing": "Close the month", "ratios": "Ratios"}


@dataclass(frozen=True)
class MonthView:
    view: str
    content: AccountsView | ClosingView | RatiosView
    month: int
    months: dict[int, str]
    year_starts: int  # 1 for January
    year_question: str  # blank once it is known when the year starts


def month_view(club: Club, view: str = "accounts", month: int | None = None) -> MonthView:
    """By default, of the latest period that is finished."""
    periods = calendar(club)
    signed = signatures(club)
    names = {each: periods.name(each, periods.step) for each in booked_periods(club)}
    month = None if month is None else periods.start_of(month, periods.step)
    month = month if month is not None and month in names else latest_period(club)
    starts = periods.year_starts + 1
    question = f"Does your financial year start in {month_name[starts]}? If not, choose its month below."
    content: AccountsView | ClosingView | RatiosView
    if view == "closing":
        content = closing_view(club, month)
    elif view == "ratios":
        content = ratios_view(club, periods.start_of(month, 12))
    else:
        content = accounts_view(club, month)
    return MonthView(
        view,
        content,
        month,
        {each: f"{name}, signed off" if each in signed else name for each, name in names.items()},
        starts,
        question if year_start_is_assumed(club) else "",
    )
