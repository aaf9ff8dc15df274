"""The changes of which a plan is made. Shares are fractions, and a fall is negative."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from manager_desk.engine.finance.schedules import Frequency

Sum = Annotated[float, Meta(ge=0, le=1e13)]
SignedSum = Annotated[float, Meta(ge=-1e13, le=1e13)]
Rise = Annotated[float, Meta(ge=-1, le=10)]
LineGroup = Literal["wages", "sponsorship", "season tickets", "other income", "other costs"]


class Dated(Struct, frozen=True, kw_only=True, tag_field="kind"):
    since: date | None = None  # None for at once
    until: date | None = None  # the last day; None for good


class Sign(Dated, frozen=True, kw_only=True, tag="sign"):
    """A scouted player, or else somebody who is only described."""

    player: int | None = None
    name: str = ""
    positions: str = ""
    steps: Annotated[float, Meta(ge=-3, le=3)] = 0  # above the club's average starter, as for a Newcomer
    fee: Sum = 0
    wage: Sum = 0  # a week
    weeks_paid: Annotated[int, Meta(ge=1, le=53)] | None = None  # a year; None for all
    appearance_money: Sum = 0
    goal_money: Sum = 0


class Sell(Dated, frozen=True, kw_only=True, tag="sell"):
    """With an end, it is a loan to another club, which pays the wage."""

    player: int
    fee: Sum = 0


class Release(Dated, frozen=True, kw_only=True, tag="release"):
    player: int
    pay_off: Sum = 0


class Lose(Dated, frozen=True, kw_only=True, tag="lose"):
    """The player cannot play, and is still paid."""

    player: int


class Prices(Dated, frozen=True, kw_only=True, tag="prices"):
    """A new price, or else a rise, for one ticket type or for all that are sold at the gate."""

    ticket: str | None = None
    price: Sum | None = None
    rise: Rise = 0


class SeasonTickets(Dated, frozen=True, kw_only=True, tag="season tickets"):
    ticket: str | None = None  # None where the price list has none
    old_price: Annotated[float, Meta(gt=0, le=1e9)]
    price: Sum
    sold: Annotated[float, Meta(ge=0, le=10)] | None = (
        None  # as a share of now; None leaves it to the forecast
    )


class ChangeLine(Dated, frozen=True, kw_only=True, tag="line"):
    """A line of the books, or a group of them, rises by a share or by an amount."""

    line: int | LineGroup
    rise: Rise = 0
    amount: SignedSum = 0
    every: Frequency = "month"


class Sponsor(Dated, frozen=True, kw_only=True, tag="sponsor"):
    name: str = ""
    amount: Sum
    every: Frequency = "year"
    is_lost: bool = False


class Build(Dated, frozen=True, kw_only=True, tag="build"):
    """Paid for in monthly stages until it is finished, and earning from then."""

    name: str = ""
    cost: Sum
    grant: Sum = 0
    earns: SignedSum = 0  # a year, after its running costs


class Borrow(Dated, frozen=True, kw_only=True, tag="borrow"):
    """Repaid in equal monthly instalments."""

    amount: Sum
    interest: Annotated[float, Meta(ge=0, le=1)] = 0  # a year
    months: Annotated[int, Meta(ge=1, le=480)]


class Crowds(Dated, frozen=True, kw_only=True, tag="crowds"):
    rise: Rise


class Division(Dated, frozen=True, kw_only=True, tag="division"):
    """Supposes promotion (1) or relegation (−1). What that does to other lines is in further changes."""

    move: Literal[1, -1]
    rise: Rise = 0  # in the crowds


class CupRun(Dated, frozen=True, kw_only=True, tag="cup run"):
    home_ties: Annotated[int, Meta(ge=0, le=30)] = 0  # beyond those that are listed
    prize: Sum = 0


Departure = Sell | Release | Lose
SquadChange = Sign | Departure
ClubChange = Prices | SeasonTickets | ChangeLine | Sponsor | Build | Borrow | Crowds | Division | CupRun
PlanChange = SquadChange | ClubChange
Changes = tuple[PlanChange, ...]


def is_a_what_if(changes: Changes) -> bool:
    """Whether it supposes something that may happen to the club, which the club cannot choose."""
    return any(
        isinstance(change, Lose | Division | CupRun) or (isinstance(change, Sponsor) and change.is_lost)
        for change in changes
    )
