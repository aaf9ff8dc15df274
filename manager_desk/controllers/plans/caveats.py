"""What a plan's answer assumes, and what it has had to leave out."""

from collections.abc import Iterator, Sequence

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.plans.descriptions import describe, player_name
from manager_desk.engine.plans.changes import (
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
)
from manager_desk.formats import listed
from manager_desk.queries.finance.home_matches import crowd_lost, price_elasticity
from manager_desk.queries.plans.circumstances import circumstances, last_day
from manager_desk.queries.plans.live import live_changes
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.queries.plans.team import is_unrated, squad_moves
from manager_desk.records.club import Club

MOST_NAMED = 3  # changes in one notice


def assumptions(club: Club, changes: Changes) -> list[str]:
    """Sentences that say which of the plan's links are measured, and which are supposed."""
    live = tuple(live_changes(club, changes).values())
    formats = club.formats

    def has(*kinds: type[PlanChange]) -> bool:
        return any(isinstance(change, kinds) for change in live)

    said = []
    if squad_moves(live):
        said.append(
            "A player's worth is measured in other leagues, and could be half or one and a half times this. "
            "How crowds follow results is measured. What promotion would later bring is not counted."
        )
    if has(Sell, Release):
        said.append("A departure counts until the player's contract ends, where that is known.")
    for signing in (change for change in live if isinstance(change, Sign) and is_unrated(club, change)):
        said.append(f"The standard of {player_name(club, signing)} is assumed, with no marks to compare.")
    if squad_moves(live) and (on_costs := circumstances(club).on_costs):
        said.append(f"Wages carry {formats.percent(on_costs)} of employer's costs, as in the books.")
    if has(Prices) or any(isinstance(change, SeasonTickets) and change.sold is None for change in live):
        lost = crowd_lost(price_elasticity(club))
        effect = f"puts off {formats.percent(lost, 1)} of those who pay" if lost else "puts nobody off"
        said.append(f"A price rise of 10% is assumed to be one that {effect}.")
    if any(isinstance(change, SeasonTickets) and change.sold is not None for change in live):
        said.append("The number of season tickets sold is assumed.")
    if has(Division):
        said.append(
            "The new division's figures are assumed. They start from what such a move did to J.League clubs."
        )
    if has(Crowds):
        said.append("The change in crowds is assumed.")
    if has(CupRun):
        said.append("Each cup tie is assumed to draw a usual crowd, who all pay.")
    return [*said, "Sums are without VAT, and reach the bank when they fall due."]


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
    needs_a_line = Prices | SeasonTickets | ChangeLine | Crowds
    idle = [
        each
        for place, each in live.items()
        if isinstance(each, needs_a_line) and not outcome.by_change[place]
    ]
    if outcome.money is None:
        yield Notice("With the books, a plan also shows the year's result and the cash.", page=PageId.BOOKS)
    elif idle and not distant:
        text = f"No money moves for {named(idle)}. Check the dates, and the kinds of line in the books."
        yield Notice(text, "warning", PageId.BOOKS)
