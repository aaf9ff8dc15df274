"""A plan's plain answer, and what it rests on."""

from collections.abc import Iterator

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.wording import about, likely, tone_of
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.plans.descriptions import MOVES, describe, player_name
from manager_desk.engine.plans.changes import (
    ChangeLine,
    Crowds,
    CupRun,
    Division,
    PlanChange,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    SquadChange,
)
from manager_desk.engine.plans.outcomes import LeagueOutcome, MoneyOutcome
from manager_desk.engine.plans.payments import signed
from manager_desk.formats import Formats, listed
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.home_matches import crowd_lost, price_elasticity
from manager_desk.queries.plans.circumstances import circumstances, last_day
from manager_desk.queries.plans.outcomes import Changes, PlanOutcome, live_changes, plan_outcome
from manager_desk.queries.plans.team import lifts, squad_moves
from manager_desk.records.club import Club

PRIZES = {"promotion": "promotion", "relegation": "relegation", "title": "the title"}
SLIGHTEST_POINTS = 0.05  # less would read 0.0
MOST_NAMED = 3  # changes in one notice


def plan_headline(club: Club, changes: Changes) -> Headline:
    before = plan_outcome(club, ())
    after = plan_outcome(club, changes)
    live = tuple(live_changes(club, changes).values())
    if not live:
        return Headline(
            "This plan changes nothing yet.", standing_figures(club), tuple(_notices(club, changes, after))
        )
    sentences = (
        _money_sentence(club, live, after),
        _capital_sentence(club, after),
        _league_sentence(club, live, before, after),
        *(_chance_sentence(club, each, before.league) for each in live if isinstance(each, Division)),
        _cash_sentence(club, after.money),
    )
    figures = _figures(club, before, after)
    return Headline(" ".join(filter(None, sentences)), tuple(figures), tuple(_notices(club, changes, after)))


def standing_figures(club: Club) -> tuple[Figure, ...]:
    money = plan_outcome(club, ()).money
    if money is None:
        return ()
    return (*_result_figures(club, money), *_cash_figure(club, money))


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
    if any(isinstance(change, Sign) and change.player is None for change in live):
        said.append("The new player's standard is assumed.")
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


def _money_sentence(club: Club, changes: Changes, outcome: PlanOutcome) -> str:
    formats = club.formats
    only = changes[0] if len(changes) == 1 else None
    subject = player_name(club, only) if isinstance(only, Sign) else "this plan"
    ends = [
        pd.Timestamp(each.until) if isinstance(each, SquadChange) and each.until else last_day(club)
        for each in changes
    ]
    until = formats.month(min(max(ends), last_day(club)))
    amounts = outcome.by_change.values()
    costs = -sum(amount for amount in amounts if amount < 0)
    gains = sum(amount for amount in amounts if amount > 0)
    sums = {"costs": costs, "saves or brings in" if round(costs) else "brings in": gains}
    parts = [f"{verb} {about(formats, amount)}" for verb, amount in sums.items() if round(amount)]
    nothing = (
        f"neither costs nor brings in anything to {until}"
        if outcome.money
        else "cannot be priced without the books"
    )
    sentence = f"{listed(parts)} to {until}" if parts else nothing
    if takings := round(outcome.takings.expected):
        verb = "lose" if takings < 0 else "bring back" if costs > gains else "add"
        sentence += f"{',' * (len(parts) > 1)} and should {verb} {about(formats, abs(takings))} on match days"
    return f"{subject[0].upper()}{subject[1:]} {sentence}."


def _capital_sentence(club: Club, outcome: PlanOutcome) -> str:
    payments = outcome.payments
    flows = signed(payments)[(payments.kind == "cash only") & (payments.date <= last_day(club))]
    sums = {"comes in": flows.clip(lower=0).sum(), "goes out": -flows.clip(upper=0).sum()}
    parts = [f"{about(club.formats, amount)} {verb}" for verb, amount in sums.items() if amount]
    return f"Outside the result, {listed(parts)}." if parts else ""


def _league_sentence(club: Club, changes: Changes, before: PlanOutcome, after: PlanOutcome) -> str:
    if (
        not squad_moves(changes)
        or after.points_added is None
        or before.league is None
        or after.league is None
    ):
        return ""
    formats = club.formats
    if lifts(club, squad_moves(changes)).empty:
        return "The best eleven is no stronger and no weaker."
    seasons = {"this season": after.points_added.expected, "next season": after.points_next_season}
    seasons = {when: points for when, points in seasons.items() if abs(points) >= SLIGHTEST_POINTS}
    if not seasons:
        return "It makes next to no difference to the league points."
    (when, points), *later = seasons.items()
    size = formats.number(abs(points), 1)
    sentence = f"That {'adds' if points > 0 else 'costs'} about {size} league points {when}"
    for _, more in later:
        turn = "" if more * points > 0 else "adds " if more > 0 else "costs "
        sentence += f" and {turn}{formats.number(abs(more), 1)} next"
    if when == "this season" and (prize := _prize_at_stake(before.league, after.league)):
        old, new = (getattr(league, prize) for league in (before.league, after.league))
        if formats.chance(old) == formats.chance(new):
            return f"{sentence}, and leaves the chance of {PRIZES[prize]} at {formats.chance(old)}."
        verb = "raises" if new > old else "cuts"
        sentence += (
            f", and {verb} the chance of {PRIZES[prize]} from {formats.chance(old)} to {formats.chance(new)}"
        )
    return f"{sentence}."


def _prize_at_stake(before: LeagueOutcome, after: LeagueOutcome) -> str | None:
    """Promotion or relegation, whichever the plan moves more; or the title, in a league without promotion."""
    prizes = [
        prize for prize in PRIZES if getattr(before, prize) is not None and getattr(after, prize) is not None
    ]
    return max(prizes, key=lambda prize: abs(getattr(after, prize) - getattr(before, prize)), default=None)


def _chance_sentence(club: Club, supposed: Division, league: LeagueOutcome | None) -> str:
    chance = league and (league.promotion if supposed.move > 0 else league.relegation)
    return (
        ""
        if chance is None
        else f"The chance of {MOVES[supposed.move].lower()} is {club.formats.chance(chance)}."
    )


def _cash_sentence(club: Club, money: MoneyOutcome | None) -> str:
    if money is None or money.lowest_cash is None:
        return ""
    months = calendar(club)
    amount = about(club.formats, money.lowest_cash.expected)
    if money.lowest_month is None:
        return f"Cash is at its lowest now, at {amount}."
    lowest = f"about {amount} in {months.month(money.lowest_month)}"
    overdrawn = money.balances.index[money.balances.expected < 0]
    if len(overdrawn) and overdrawn[0] != money.lowest_month:
        return f"Cash is below zero in {months.month(overdrawn[0])}, and at its lowest is {lowest}."
    return f"Cash at its lowest is {lowest}."


def _figures(club: Club, before: PlanOutcome, after: PlanOutcome) -> Iterator[Figure]:
    formats = club.formats
    gain = after.gain
    label = f"Effect on profit to {formats.month(last_day(club))}"
    note = likely(formats, gain.low, gain.high) or "against things as they stand"
    yield Figure(label, about(formats, gain.expected, signed=True), note, tone_of(gain.expected))
    if before.league and after.league and after.points_added and after.points_added.expected:
        yield from _league_figures(formats, before.league, after.league, after)
    elif after.money:
        yield from _result_figures(club, after.money)
    if after.money:
        yield from _cash_figure(club, after.money)


def _league_figures(
    formats: Formats, before: LeagueOutcome, after: LeagueOutcome, outcome: PlanOutcome
) -> Iterator[Figure]:
    if added := outcome.points_added:
        low, high = (formats.number(end, signed=True) for end in added[1:])
        note = f"likely {low} to {high}" if low != high else "this season"
        yield Figure(
            "League points", formats.number(added.expected, 1, signed=True), note, link=Link(PageId.OUTLOOK)
        )
    if prize := _prize_at_stake(before, after):
        note = f"{formats.chance(getattr(before, prize))} as things stand"
        yield Figure(
            f"Chance of {PRIZES[prize]}",
            formats.chance(getattr(after, prize)),
            note,
            link=Link(PageId.OUTLOOK),
        )


def _result_figures(club: Club, money: MoneyOutcome) -> Iterator[Figure]:
    months = calendar(club)
    for number, result in enumerate(money.results):
        label = f"Result {months.name(months.year + 12 * number, 12)}"
        note = likely(club.formats, result.low, result.high)
        yield Figure(label, about(club.formats, result.expected), note, link=Link(PageId.YEAR_END))


def _cash_figure(club: Club, money: MoneyOutcome) -> Iterator[Figure]:
    if lowest := money.lowest_cash:
        label = f"Lowest cash, {calendar(club).month(money.lowest_month) if money.lowest_month else 'now'}"
        note = likely(club.formats, lowest.low, lowest.high)
        tone = "bad" if lowest.expected < 0 else "warning" if lowest.low < 0 else "plain"
        yield Figure(label, about(club.formats, lowest.expected), note, tone, link=Link(PageId.CASH))


def _notices(club: Club, changes: Changes, outcome: PlanOutcome) -> Iterator[Notice]:
    live = live_changes(club, changes)

    def named(chosen: list[PlanChange]) -> str:
        titles = [f"“{describe(club, change).title}”" for change in chosen]
        return listed(
            titles if len(titles) <= MOST_NAMED else [titles[0], f"{len(titles) - 1} other changes"]
        )

    if left_out := [change for place, change in enumerate(changes) if place not in live]:
        yield Notice(f"Left out, as events have overtaken them: {named(left_out)}.", "warning")
    if late := [change for change in live.values() if change.since and change.since < club.today.date()]:
        yield Notice(f"Counted from today, as the start has passed: {named(late)}.")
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
