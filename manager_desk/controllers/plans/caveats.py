"""What a plan's answer assumes, and what it has had to leave out."""

from collections.abc import Iterator, Sequence
from types import UnionType

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.overview.outlook import rules_wanted
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.plans.descriptions import describe, player_name
from manager_desk.engine.finance.schedules import pay_days
from manager_desk.engine.plans.changes import (
    Build,
    ChangeLine,
    Changes,
    Crowds,
    CupRun,
    Division,
    PlanChange,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
    SquadChange,
)
from manager_desk.formats import listed
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.home_matches import crowd_lost, price_elasticity
from manager_desk.queries.finance.playing_budget import pay_terms
from manager_desk.queries.plans.circumstances import circumstances, last_day
from manager_desk.queries.plans.live import live_changes
from manager_desk.queries.plans.outcomes import division_worth, plan_outcome
from manager_desk.queries.plans.team import is_unrated, lifts_for_absences, squad_moves
from manager_desk.records.club import Club

MOST_NAMED = 3  # changes in one notice
_BY_KIND: dict[type | UnionType, str] = {
    Sell | Release: "A departure counts until the player's contract ends, where that is known.",
    Division: "The new division's figures are assumed, starting from what such a move did to J.League clubs.",
    ChangeLine: "Lines such as stock and the employer's taxes move only if the plan changes them too.",
    Build: "Building work is not depreciated.",
    Crowds: "The change in crowds is assumed.",
    CupRun: "Each cup tie is assumed to draw a usual crowd, who all pay.",
}


def assumptions(club: Club, changes: Changes) -> list[str]:
    """Sentences that say which of the plan's links are measured, and which are supposed."""
    live = tuple(live_changes(club, changes).values())
    return [
        *(_squad_assumptions(club, live) if squad_moves(live) else ()),
        *_division_assumptions(club, changes),
        *_price_assumptions(club, live),
        *(text for kinds, text in _BY_KIND.items() if any(isinstance(change, kinds) for change in live)),
        "Sums are without VAT, and reach the bank when they fall due.",
    ]


def _squad_assumptions(club: Club, live: Changes) -> Iterator[str]:
    formats = club.formats
    yield "A player's worth is measured in other leagues, and could be half or one and a half times this."
    yield "How crowds follow results is measured."
    if len(lifts_for_absences(club, squad_moves(live))):
        yield "It allows for who is out of each match, where Scouting counts everyone as fit."
    for signing in (change for change in live if isinstance(change, Sign)):
        name = player_name(club, signing)
        if is_unrated(club, signing):
            yield f"The standard of {name} is assumed, with no marks to compare."
        if signing.wage and _has_unpaid_weeks(club, signing):
            yield f"{name[0].upper()}{name[1:]} is not paid in the close season."
        if signing.goal_money:
            goals = formats.number(circumstances(club).goals_of(signing), 2)
            yield f"For goal money, {name} is assumed to score {goals} goals a match."
    if on_costs := pay_terms(club).on_costs:
        yield f"Wages carry {formats.percent(on_costs)} of employer's costs, as in the books."


def _has_unpaid_weeks(club: Club, signing: Sign) -> bool:
    given = circumstances(club)
    paid, every = (
        pay_days(*given.span(signing), weeks, given.pay_ends) for weeks in (signing.weeks_paid, None)
    )
    return len(paid) < len(every)


def _division_assumptions(club: Club, changes: Changes) -> Iterator[str]:
    if worth := round(division_worth(club, changes)):
        effect = f"{'add' if worth > 0 else 'cost'} {club.formats.money(abs(worth))}"
        yield (
            f"On average, the new chances of going up or down {effect} next season, "
            "if a new division is as at other clubs. That is not in the result or the cash."
        )


def _price_assumptions(club: Club, live: Changes) -> Iterator[str]:
    numbers_sold = [change.sold for change in live if isinstance(change, SeasonTickets)]
    if None in numbers_sold or any(isinstance(change, Prices) for change in live):
        if lost := crowd_lost(price_elasticity(club)):
            share = club.formats.percent(lost, 1)
            yield f"Each 10% on the price is assumed to put off {share} of those who pay."
        else:
            yield "The price is assumed to make no difference to how many buy."
    if any(sold is not None for sold in numbers_sold):
        yield "The number of season tickets sold is assumed."


def plan_notices(club: Club, changes: Changes) -> Iterator[Notice]:
    outcome = plan_outcome(club, changes)
    live = live_changes(club, changes)

    def named(chosen: Sequence[PlanChange]) -> str:
        titles = [f"“{describe(club, change).title}”" for change in chosen]
        return listed(
            titles if len(titles) <= MOST_NAMED else [titles[0], f"{len(titles) - 1} other changes"]
        )

    if left_out := [change for place, change in enumerate(changes) if place not in live]:
        yield Notice(f"Left out, as events have overtaken them: {named(left_out)}.", "warning")
    if late := [change for change in live.values() if change.since and change.since < club.today.date()]:
        yield Notice(f"Counted from today, as the start has passed: {named(late)}.")
    departures = [change for change in live.values() if isinstance(change, Sell | Release)]
    if unpaid := [change for change in departures if pd.isna(club.squad.wage[change.player])]:
        yield Notice(f"No wage is on record, so none is saved: {named(unpaid)}.", "warning")
    end = last_day(club).date()
    if distant := [change for change in live.values() if change.since and change.since > end]:
        yield Notice(
            f"Beyond {club.formats.month(end)}, where the forecast ends: {named(distant)}.", "warning"
        )
    lost = -sum(outcome.by_change[place] for place, each in live.items() if isinstance(each, Sponsor))
    if lost > 0 and (expected := _sponsorship_to_come(club)) and round(lost) > round(expected):
        sums = (about(club.formats, amount) for amount in (lost, expected))
        yield Notice("This loses {} of sponsorship, but the forecast has only {}.".format(*sums), "warning")
    needs_a_line = Prices | SeasonTickets | ChangeLine | Crowds
    idle = [
        each
        for place, each in live.items()
        if isinstance(each, needs_a_line) and not outcome.by_change[place]
    ]
    if outcome.league and any(isinstance(each, SquadChange | Division) for each in live.values()):
        yield from rules_wanted(club)
    if outcome.money is None:
        yield Notice("With the books, a plan also shows the year's result and the cash.", page=PageId.BOOKS)
    elif idle and not distant:
        text = f"No money moves for {named(idle)}. Check the dates, and the kinds of line in the books."
        yield Notice(text, "warning", PageId.BOOKS)


def _sponsorship_to_come(club: Club) -> float:
    projection = circumstances(club).projection
    if projection is None:
        return 0
    span = projection.spans(calendar(club).open_from, calendar(club).year + 24)
    return projection.expected(projection.weights("sponsorship"), span)[0]
