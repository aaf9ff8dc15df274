"""A plan's changes of price, as further rows of the price list."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from manager_desk.engine.finance.prices import turnout
from manager_desk.engine.finance.schedules import DAY
from manager_desk.engine.plans.changes import PlanChange, Prices, SeasonTickets
from manager_desk.engine.plans.costing import Circumstances, Payment, rises
from manager_desk.queries.finance.home_matches import price_elasticity
from manager_desk.queries.finance.prices import ticket_types
from manager_desk.records.club import Club
from manager_desk.records.finance import PRICES

SEASON_TICKET = "Season ticket"  # its name, in a price list that had none

PriceRow = tuple[str, float, pd.Timestamp | None]


def price_rows(club: Club, changes: Sequence[PlanChange]) -> pd.DataFrame:
    """Their ticket, price and since."""
    rows = [
        row for change in changes if isinstance(change, Prices | SeasonTickets) for row in _rows(club, change)
    ]
    return PRICES.only("ticket", "price", "since").conform(
        pd.DataFrame(rows, columns=["ticket", "price", "since"])
    )


def beyond_the_list(club: Club, changes: Sequence[PlanChange], given: Circumstances) -> Iterator[Payment]:
    """What a price list cannot say: how many season tickets are sold, and a rise where there is no list."""
    for number, change in enumerate(changes):
        if isinstance(change, SeasonTickets) and change.sold is not None:
            rise = change.sold / _turnout(club, change.price / change.old_price) - 1
            found = rises(given.lines_in("season tickets"), rise, change, given)
        elif isinstance(change, Prices) and change.ticket is None and ticket_types(club).is_season.all():
            rise = (1 + change.rise) * _turnout(club, 1 + change.rise) - 1
            found = rises(given.lines_in("gate"), rise, change, given)
        else:
            continue
        yield from (payment | {"change": number} for payment in found)


def _turnout(club: Club, level: float) -> float:
    return float(turnout(np.asarray(level), price_elasticity(club)))


def _rows(club: Club, change: Prices | SeasonTickets) -> Iterator[PriceRow]:
    since = max(pd.Timestamp(change.since or club.today), club.today)
    listed = ticket_types(club, since)
    if isinstance(change, SeasonTickets):
        name = change.ticket or next(iter(listed.index[listed.is_season]), SEASON_TICKET)
        old = {name: listed.price.get(name, change.old_price)}
        new = {name: change.price}
        if name not in listed.index:
            yield name, change.old_price, None
    else:
        is_meant = listed.index == change.ticket if change.ticket else ~listed.is_season
        old = listed.price[is_meant].to_dict()
        new = {
            name: round(price * (1 + change.rise), 2) if change.price is None else change.price
            for name, price in old.items()
        }
    for name, price in new.items():
        yield name, price, since
        if change.until:
            yield name, old[name], pd.Timestamp(change.until) + DAY
