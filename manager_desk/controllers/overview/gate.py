"""A home match's crowd and profit as figures, for This week and for the Match page."""

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.attendance.view import likely
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.pages import Link, PageId
from manager_desk.engine.finance.break_even import MatchProfit
from manager_desk.engine.interval import Interval
from manager_desk.formats import Formats


def crowd_figure(formats: Formats, label: str, crowd: Interval[float] | None, match_id: int | None) -> Figure:
    link = Link(PageId.COMING_MATCHES, match_id)
    if crowd is None:
        return Figure(label, "–", "needs a past crowd", is_known=False, link=link)
    return Figure(label, formats.number(crowd.expected), likely(formats, crowd), link=link)


def profit_figure(formats: Formats, label: str, money: MatchProfit | None) -> Figure:
    link = Link(PageId.BREAK_EVEN)
    if money is None:
        return Figure(label, "–", "needs takings and costs", is_known=False, link=link)
    point = money.match_break_even
    note = (
        "no crowd would break even" if point is None else f"breaks even at a crowd of {formats.number(point)}"
    )
    label += ", with the bar" if round(money.sales) else ""
    return Figure(
        label, about(formats, money.profit), note, "good" if money.profit >= 0 else "bad", link=link
    )
