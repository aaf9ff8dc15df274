"""Ticket prices: what a change would bring in this season and the next, and the price list itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.pricing import price_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.break_even import price_sentence
from manager_desk.controllers.finance.wording import about, tone_of
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.pricing import AT_EACH_PRICE, TicketYear, at_each_price
from manager_desk.errors import BadValue, NeedsData
from manager_desk.formats import Formats, counted, is_blank, listed
from manager_desk.queries.finance.books import calendar, has_books
from manager_desk.queries.finance.home_matches import TRIAL_RISE
from manager_desk.queries.finance.prices import ticket_types, unpriced_tickets
from manager_desk.queries.finance.pricing import ticket_year, years_on_sale
from manager_desk.queries.plans.prices import SEASON_TICKET
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.finance import PRICES, MatchTerms, new_prices

USUAL_MATCH_TICKETS = ("Adult", "Concession", "Child")  # on offer to a club that has named none
PRICES_FROM = Column(
    "since", Kind.DATE, "From", "The first day of new prices; blank for those you charge now"
)


@dataclass(frozen=True)
class PricingView:
    headline: Headline
    price_list: TitledTable
    tickets: dict[str, float | None]  # today's price of each that is sold, or that a club usually sells
    chart: Chart | None = None
    sheet: TitledTable | None = None
    years: dict[int, str] = field(default_factory=dict)
    year: int | None = None
    basis: str = ""
    crowd_lost: float | None = None  # as typed


def pricing_view(club: Club, year: int | None = None) -> PricingView:
    """By default, of the first financial year that has home matches to come."""
    rows = club.table(PRICES).sort_values("since", ascending=False, kind="stable")
    price_list = TitledTable("Price list", PRICES, rows)
    try:
        years = {each: calendar(club).name(each, 12) for each in years_on_sale(club)}
    except NeedsData as lack:
        return PricingView(Headline(str(lack)), price_list, _tickets(club))
    year = year if year in years else next(iter(years), None)
    if year is None or not (tickets := ticket_year(club, year)):
        sentence = "Bring in your fixtures and crowds to see what other prices would bring in."
        return PricingView(Headline(sentence), price_list, _tickets(club))
    if not tickets.takings:
        sentence = (
            f"Entry is free for the rest of {years[year]}. Make a plan to see what charging would bring in."
        )
        return PricingView(Headline(sentence), price_list, _tickets(club), years=years, year=year)
    tried = at_each_price(tickets)
    return PricingView(
        _headline(club, tickets, years[year]),
        price_list,
        _tickets(club),
        price_chart(f"What each change adds to {years[year]}", tried.change, tried.result - tickets.result),
        _sheet(club, tickets, tried, years[year]),
        years,
        year,
        price_sentence(club),
        club.document(MatchTerms).crowd_lost,
    )


def set_prices(
    present: Mapping[str, float | None], typed: Mapping[str, float | None], since: pd.Timestamp | None
) -> Edit | None:
    """Of the prices that differ from the present ones. Without a day, they are those tickets' first."""
    changed = {name: price for name, price in typed.items() if not is_blank(price) and price != present[name]}
    if since is not None and (unknown := [name for name in changed if present[name] is None]):
        raise BadValue(
            f"First save what you charge now for {listed(unknown)}, with From left blank.", "since"
        )
    if since is None and (known := [name for name in changed if present[name] is not None]):
        raise BadValue(f"Give the day from which the price of {listed(known)} changes.", "since")
    rows = pd.DataFrame({"ticket": list(changed), "price": list(changed.values())})
    return new_prices(since, rows) if changed else None


def _tickets(club: Club) -> dict[str, float | None]:
    types = ticket_types(club)
    unpriced = unpriced_tickets(club)
    if not unpriced and types.is_season.all():
        unpriced = list(USUAL_MATCH_TICKETS)
    if not types.is_season.any():
        unpriced = [*unpriced, SEASON_TICKET]
    return dict(zip(types.index, types.price, strict=True)) | dict.fromkeys(unpriced)


def _headline(club: Club, tickets: TicketYear, name: str) -> Headline:
    formats = club.formats
    gain = tickets.expected_at(TRIAL_RISE).result - tickets.result
    fall = -tickets.cancelling_change(TRIAL_RISE)
    rise = formats.percent(TRIAL_RISE - 1)
    what = "every ticket" if tickets.season_sales else "match tickets"
    verb = "add" if gain >= 0 else "lose"
    sentence = f"Putting {rise} on {what} would {verb} {about(formats, abs(gain))} in {name}."
    if 0 < fall < 1:
        sentence += f" If crowds fell {formats.percent(fall, 1)}, it would add nothing."
    notices = []
    if unpriced := unpriced_tickets(club):
        notices.append(Notice(f"The price list lacks {listed(unpriced)}. Type them under Set prices."))
    return Headline(sentence, _figures(formats, tickets, has_books(club)), tuple(notices))


def _figures(formats: Formats, tickets: TicketYear, is_whole_year: bool) -> tuple[Figure, ...]:
    model = tickets.model
    at_the_gate = about(formats, tickets.takings - tickets.season_sales)
    matches = f"{counted(model.matches, 'home match')} of about {formats.number(model.crowd)}"
    figures = [Figure("Gate to come", at_the_gate, matches)]
    if tickets.season_sales:
        figures.append(Figure("Season tickets to sell", about(formats, tickets.season_sales)))
    label = "Year's result" if is_whole_year else "Profit on those matches"
    return (
        *figures,
        Figure(label, about(formats, tickets.result), "at your prices", tone_of(tickets.result)),
    )


def _sheet(club: Club, tickets: TicketYear, tried: pd.DataFrame, name: str) -> TitledTable:
    """With what each change makes of the best-selling ticket of each kind that it applies to."""
    formats = club.formats
    types = ticket_types(club, tickets.first_match).sort_values("share", ascending=False, kind="stable")
    shown = types[~types.is_season | bool(tickets.season_sales)].groupby("is_season").head(1)
    shown = shown.sort_values("is_season")
    prices = {f"price_{number}": price * (1 + tried.change) for number, price in enumerate(shown.price)}
    rows = tried.assign(
        **prices,
        prices=[formats.percent(change, signed=True) if change else "As listed" for change in tried.change],
        is_total=tried.change == 0,
    )
    figures = list(AT_EACH_PRICE.columns[1:])
    if not has_books(club):
        figures[1] = replace(figures[1], label="Profit")
    columns = [
        Column(key, Kind.MONEY, ticket, decimals=2) for key, ticket in zip(prices, shown.index, strict=True)
    ]
    return TitledTable(
        f"{name} at each price", Table("prices tried", (Column("prices"), *columns, *figures)), rows
    )
