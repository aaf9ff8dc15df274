"""The large figures under a plan's answer."""

from collections.abc import Iterator

from manager_desk.controllers.answers import Figure, Tone
from manager_desk.controllers.finance.wording import about, likely, tone_of
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.plans.sums import PlanSums, yearly_results
from manager_desk.engine.plans.changes import Changes
from manager_desk.engine.plans.outcomes import LeagueOutcome, MoneyOutcome
from manager_desk.formats import Formats
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.plans.circumstances import last_day
from manager_desk.queries.plans.outcomes import PlanOutcome, plan_outcome
from manager_desk.records.club import Club

PRIZES = {"promotion": "promotion", "relegation": "relegation", "title": "the title"}


def standing_figures(club: Club) -> tuple[Figure, ...]:
    money = plan_outcome(club, ()).money
    if money is None:
        return ()
    return (*_result_figures(club, (), money), *_cash_figure(club, money))


def plan_figures(club: Club, changes: Changes, before: PlanOutcome, after: PlanOutcome) -> Iterator[Figure]:
    formats = club.formats
    gain = after.gain
    label = f"Effect on profit to {formats.month(last_day(club))}"
    note = likely(formats, gain.low, gain.high) or "against things as they stand"
    yield Figure(label, formats.money(PlanSums.of(after).gain, signed=True), note, tone_of(gain.expected))
    if before.league and after.league and after.points_added and after.points_added.expected:
        yield from _league_figures(formats, before.league, after.league, after)
    elif after.money:
        yield from _result_figures(club, changes, after.money)
    if after.money:
        yield from _cash_figure(club, after.money)


def prize_at_stake(before: LeagueOutcome, after: LeagueOutcome) -> str | None:
    """Promotion or relegation, whichever the plan moves more; or the title, in a league without promotion."""
    prizes = [
        prize for prize in PRIZES if getattr(before, prize) is not None and getattr(after, prize) is not None
    ]
    return max(prizes, key=lambda prize: abs(getattr(after, prize) - getattr(before, prize)), default=None)


def _league_figures(
    formats: Formats, before: LeagueOutcome, after: LeagueOutcome, outcome: PlanOutcome
) -> Iterator[Figure]:
    if added := outcome.points_added:
        low, high = (formats.number(end, signed=True) for end in added[1:])
        note = f"likely {low} to {high}" if low != high else "this season"
        yield Figure(
            "League points", formats.number(added.expected, 1, signed=True), note, link=Link(PageId.OUTLOOK)
        )
    if prize := prize_at_stake(before, after):
        note = f"{formats.chance(getattr(before, prize))} as things stand"
        yield Figure(
            f"Chance of {PRIZES[prize]}",
            formats.chance(getattr(after, prize)),
            note,
            link=Link(PageId.OUTLOOK),
        )


def _result_figures(club: Club, changes: Changes, money: MoneyOutcome) -> Iterator[Figure]:
    months = calendar(club)
    as_in_table = yearly_results(club, changes)
    for number, result in enumerate(money.results):
        label = f"Result {months.name(months.year + 12 * number, 12)}"
        note = likely(club.formats, result.low, result.high)
        yield Figure(label, about(club.formats, as_in_table[number]), note, link=Link(PageId.YEAR_END))


def _cash_figure(club: Club, money: MoneyOutcome) -> Iterator[Figure]:
    if lowest := money.lowest_cash:
        label = f"Month-end low to {club.formats.month(last_day(club))}"
        note = likely(club.formats, lowest.low, lowest.high)
        tone: Tone = "bad" if lowest.expected < 0 else "warning" if lowest.low < 0 else "plain"
        yield Figure(label, about(club.formats, lowest.expected), note, tone, link=Link(PageId.CASH))
