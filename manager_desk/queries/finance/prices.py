"""The club's tickets, for a match and for the season, and what each costs."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.finance.prices import (
    is_season_ticket,
    mean_price,
    price_charged,
    prices_on,
    ticket_key,
    with_shares_sold,
)
from manager_desk.queries.attendance.past import ticket_summary
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import PRICES

RECENT_MATCHES = 20  # about a season, whose tickets give the share sold of each type


TrialPrices = tuple[tuple[str, float, pd.Timestamp], ...]  # further rows of the price list, to be tried
_TRIED = ["ticket", "price", "since"]


class PriceLists(NamedTuple):
    """Rows of PRICES."""

    match: pd.DataFrame
    season: pd.DataFrame


@remembered
def price_lists(club: Club, trial: TrialPrices = ()) -> PriceLists:
    prices = club.table(PRICES)
    if trial:
        tried = PRICES.conform(pd.DataFrame(trial, columns=_TRIED))
        prices = pd.concat([prices, tried], ignore_index=True)
    is_season = is_season_ticket(prices)
    match = prices[~is_season]
    if len(match) and match.share.isna().all():
        match = with_shares_sold(match, _sold(club))
    return PriceLists(match, prices[is_season])


def as_trial(prices: pd.DataFrame) -> TrialPrices:
    return tuple(prices.reindex(columns=_TRIED).itertuples(index=False, name=None))


def ticket_types(club: Club, day: pd.Timestamp | None = None) -> pd.DataFrame:
    """By ticket: its `price` on that day or today, its `share` of its own kind, and `is_season`."""
    kinds = [
        prices_on(prices, day or club.today).assign(is_season=is_season)
        for prices, is_season in zip(price_lists(club), (False, True), strict=True)
    ]
    return pd.concat(kinds).set_index("ticket")


def entry_is_free(club: Club) -> bool:
    """From today on. A list that has only ever said so is belied by any takings, and does not count."""
    prices = price_lists(club).match
    will_charge = mean_price(prices, club.today) or prices.price[prices.since > club.today].any()
    return not will_charge and price_charged(prices, club.today) > 0


def unpriced_tickets(club: Club) -> list[str]:
    """Those that are paid for in the gate log, and that the price list lacks."""
    priced = set(map(ticket_key, club.table(PRICES).ticket))
    return [ticket for ticket in _sold(club).index if ticket_key(ticket) not in priced]


@remembered
def _sold(club: Club) -> pd.Series:
    summary = ticket_summary(club)
    paid = [ticket for ticket, admission in summary.types.items() if admission == "paid"]
    sold = summary.people.tail(RECENT_MATCHES)[paid].sum()
    return sold[sold > 0]
