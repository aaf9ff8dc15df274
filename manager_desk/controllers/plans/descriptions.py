"""Each change of a plan in words."""

from functools import partial
from typing import NamedTuple

from manager_desk.controllers.attendance.view import DIVISION_CHANGES
from manager_desk.engine.finance.schedules import Frequency, repayments
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    ClubChange,
    Crowds,
    CupRun,
    Division,
    Lose,
    PlanChange,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
    SquadChange,
)
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.plans.circumstances import circumstances
from manager_desk.records.club import Club

FREQUENCIES: dict[Frequency, str] = {"once": "once", "week": "a week", "month": "a month", "year": "a year"}
GROUPS = {
    "wages": "All wages",
    "sponsorship": "All sponsorship",
    "season tickets": "Season ticket sales",
    "other income": "All other income",
    "other costs": "All other costs",
}
STANDARDS = {
    0.0: "Like our average starter",
    0.5: "Among our better starters",
    1.0: "A class above our first team",
    2.0: "Two classes above our first team",
    -1.0: "Like our reserves",
}


class Description(NamedTuple):
    title: str  # also the name of a plan that starts with it
    terms: str


def describe(club: Club, change: PlanChange) -> Description:
    title, *terms = (
        _squad_parts(club, change) if isinstance(change, SquadChange) else _other_parts(club, change)
    )
    stated = listed(list(filter(None, terms)))
    return Description(title, ", ".join(filter(None, [stated, _dates(club.formats, change)])))


def player_name(club: Club, move: SquadChange) -> str:
    if isinstance(move, Sign) and move.player is None:
        return move.name or "a new player"
    return club.squad.name.get(move.player) or club.scouted.name.get(move.player, "a deleted player")


def _squad_parts(club: Club, move: SquadChange) -> tuple[str, ...]:
    """Its title, then its terms, of which some may be blank."""
    money = partial(_money, club.formats)
    name = player_name(club, move)
    match move:
        case Sign():
            pay = money(move.wage, "{} a week"), money(move.appearance_money, "{} a match")
            return f"Sign {name}", *pay, money(move.goal_money, "{} a goal"), money(move.fee, "a fee of {}")
        case Sell():
            return f"Lend out {name}" if move.until else f"Sell {name}", money(move.fee, "a fee of {}")
        case Release():
            return f"Release {name}", money(move.pay_off, "{} to pay up the contract")
        case Lose():
            return f"Lose {name}", "still paid"


def _other_parts(club: Club, change: ClubChange) -> tuple[str, ...]:
    formats = club.formats
    money = partial(_money, formats)
    rise = partial(_rise, formats)
    match change:
        case Prices():
            new = rise(change.rise) if change.price is None else money(change.price) or "free"
            return f"A new price for {change.ticket}" if change.ticket else "Ticket prices", new
        case SeasonTickets():
            sold = "" if change.sold is None else f"{formats.percent(change.sold)} as many sold"
            return (
                "Season ticket prices",
                f"{money(change.old_price)} to {money(change.price) or 'free'}",
                sold,
            )
        case ChangeLine():
            amount = money(change.amount, f"{{}} {FREQUENCIES[change.every]}", signed=True)
            return _line_name(club, change.line), rise(change.rise), amount
        case Sponsor():
            title = f"{'Lose' if change.is_lost else 'Win'} {change.name or 'a sponsor'}"
            return title, money(change.amount, f"{{}} {FREQUENCIES[change.every]}")
        case Build():
            later = (
                money(change.grant, "a grant of {}"),
                money(abs(change.earns), "then {} a year " + ("in" if change.earns > 0 else "out")),
            )
            return change.name or "Building work", money(change.cost), *later
        case Borrow():
            rate = formats.number(100 * change.interest, None)
            capital, interest = repayments(change.amount, change.interest, change.months)
            monthly = f"repaid at {money(round(capital[0] + interest[0], 2))} a month"
            charge = f"with {rate}% interest" if change.interest else "with no interest"
            return (
                f"Borrow {money(change.amount)}",
                f"{monthly} for {counted(change.months, 'month')} {charge}",
            )
        case Crowds():
            return "Crowds", rise(change.rise)
        case Division():
            return DIVISION_CHANGES[change.move], rise(change.rise, "crowds {}")
        case CupRun():
            ties = counted(change.home_ties, "more home tie") if change.home_ties else ""
            return "A cup run", ties, money(change.prize, "{} in prizes")


def _money(formats: Formats, amount: float, wording: str = "{}", *, signed: bool = False) -> str:
    return wording.format(formats.money(amount, exact=bool(amount % 1), signed=signed)) if amount else ""


def _rise(formats: Formats, share: float, wording: str = "{}") -> str:
    size = f"{formats.number(100 * abs(share), None)}%"
    return wording.format(f"up {size}" if share > 0 else f"down {size}") if share else ""


def _line_name(club: Club, line: int | str) -> str:
    if isinstance(line, str):
        return GROUPS[line]
    found = circumstances(club).line(line)
    return found.name if found else "A line that the books no longer have"


def _dates(formats: Formats, change: PlanChange) -> str:
    is_one_day = isinstance(change, CupRun) or getattr(change, "every", "") == "once"
    since = formats.day(change.since) if change.since else ""
    if isinstance(change, Borrow):
        return f"taken out on {since}" if since else "taken out now"
    if change.until:
        return f"{since or 'now'} to {formats.day(change.until)}"
    return f"{'on' if is_one_day else 'from'} {since}" if since else "at once"
