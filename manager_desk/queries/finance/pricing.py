"""The tickets that a financial year has still to sell."""

from dataclasses import replace

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.pricing import TicketYear
from manager_desk.queries.finance.books import calendar, has_books
from manager_desk.queries.finance.break_even import check_match_terms, match_model
from manager_desk.queries.finance.projection import projected_matches, projection
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club, remembered


@remembered
def ticket_year(club: Club, year: int) -> TicketYear | None:
    """None if it has no home match left. Without books, its result is that of those matches alone.

    Season tickets are taken as sold once any of the year's league matches has been played.
    """
    check_match_terms(club)
    home = projected_matches(club)
    home = home[month_number(home.date).between(year, year + 11) & home.chance.isna()]
    home = home[~home.free & ~home.friendly & ~home.cup]
    ahead = home[home.coming | home.assumed & (home.date >= club.today)]
    if ahead.empty:
        return None
    model = match_model(club, cup=False)
    match = replace(model.economics, ticket=model.economics.ticket * ahead.price_level.mean())
    model = replace(model, economics=match, crowd=float(ahead.crowd.mean()), matches=len(ahead))
    if not has_books(club):
        return TicketYear(model, 0, ahead.date.min())
    figures = year_figures(club, year)
    rest = replace(
        model,
        other_income=figures.income - model.income(model.crowd),
        other_costs=figures.costs - model.cost(model.crowd),
    )
    is_season = projection(club).books.lines.kind[figures.lines.index] == "season tickets"
    unsold = float(figures.lines.to_come[is_season].sum()) if len(ahead) == len(home) else 0
    return TicketYear(rest, unsold, ahead.date.min())


def years_on_sale(club: Club) -> list[int]:
    """Of this financial year and the next, those with home matches to come."""
    year = calendar(club).year
    return [each for each in (year, year + 12) if ticket_year(club, each)]
