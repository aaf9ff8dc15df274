"""What each change of a plan pays and receives, and when."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.finance.books import end_of_day, month_number
from manager_desk.engine.finance.lines import MATCH_DAY_KINDS, SIDES, weights
from manager_desk.engine.finance.match_lines import HomeMatches, money_by_match
from manager_desk.engine.finance.projection import LineModel, Projection
from manager_desk.engine.finance.schedules import DAY, WEEK, months_on, pay_days, recurring, repayments
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    CupRun,
    Dated,
    PlanChange,
    Release,
    Sell,
    Sign,
    Sponsor,
)
from manager_desk.engine.plans.payments import PAYMENTS
from manager_desk.engine.squad.football import usual_goals

YEARS_COSTED = 4  # long enough for the books to have made a lasting change their own
MOST_YEARS = 10  # of a change with an end
BETWEEN_ROUNDS = 3 * WEEK
_IN_OTHER_GROUPS = (*MATCH_DAY_KINDS, "stock", "season tickets", "sponsorship", "wages", "non-cash")

Payment = dict[str, Any]


class Line(NamedTuple):
    name: str
    side: str
    kind: str = "ordinary"
    line_id: int | None = None


@dataclass(frozen=True)
class Circumstances:
    """What changes are costed against."""

    today: pd.Timestamp
    projection: Projection | None  # None without books
    wage_line: int | None
    on_costs: dict[int, float]  # the employer's, as shares of wages, by line id
    season_ends: pd.Timestamp
    pay_ends: pd.Timestamp  # the season's last pay day
    match_days: pd.DatetimeIndex  # of the club's matches from today, in this season and later ones
    contracts: pd.DataFrame  # by squad member: wage, weeks_paid and match_pay
    goals: pd.Series  # by scouted player: how many to expect a match
    cup_tie: float  # what one at home leaves the club
    home: HomeMatches | None = None  # that the projection follows

    def span(self, change: Dated) -> tuple[pd.Timestamp, pd.Timestamp]:
        """Its first and last days. A plan cannot change the past, so it starts today at the earliest."""
        since = max(pd.Timestamp(change.since or self.today), self.today)
        until = pd.Timestamp(change.until or since + pd.DateOffset(years=YEARS_COSTED))
        return since, min(until, since + pd.DateOffset(years=MOST_YEARS))

    def goals_of(self, signing: Sign) -> float:
        """A match."""
        return usual_goals(signing.positions) if signing.player is None else self.goals[signing.player]

    def line(self, line_id: int | None) -> Line | None:
        """None unless it is income or a cost."""
        if self.projection is None or line_id is None or line_id not in self.projection.books.lines.index:
            return None
        lines = self.projection.books.lines
        found = Line(lines.indicator[line_id], lines.side[line_id], lines.kind[line_id], line_id)
        return found if found.side in SIDES and found.kind != "transfer" else None

    def lines_in(self, group: int | str) -> list[Line]:
        """One line by its id, or those of a kind or a LineGroup, the largest first."""
        if self.projection is None:
            return []
        if not isinstance(group, str):
            return list(filter(None, [self.line(group)]))
        lines = self.projection.books.lines
        is_other = ~lines.kind.isin(_IN_OTHER_GROUPS).to_numpy()
        others = {"other income": weights(lines, "income"), "other costs": weights(lines, "cost")}
        counts = others[group] * is_other if group in others else weights(lines, group)
        sizes = counts * np.abs(self.projection.amounts[:, self.projection.books.closed :]).sum(axis=1)
        largest_first = lines.index[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
        return list(filter(None, map(self.line, largest_first.tolist())))


def payments_table(payments: Iterable[Payment], today: pd.Timestamp) -> pd.DataFrame:
    """PAYMENTS. What is due today is paid tomorrow, since today's bank balance may be known already."""
    rows = PAYMENTS.conform(pd.DataFrame(payments))
    rows["date"] = rows.date.where(rows.date > today, today + DAY)
    rows[["amount", "doubt"]] = rows[["amount", "doubt"]].round(2)
    return rows[rows.amount != 0]


def cost_changes(changes: Sequence[PlanChange], given: Circumstances) -> Iterator[Payment]:
    """All that is a matter of terms. Prices and crowds act through the matches, and are not here."""
    for number, change in enumerate(changes):
        yield from (payment | {"change": number} for payment in _cost(change, given))


def rises(lines: Iterable[Line], rise: float, change: Dated, given: Circumstances) -> Iterator[Payment]:
    """That share of what each line is expected to have while the change is in force, month by month."""
    projection = given.projection
    if projection is None:
        return
    since, until = given.span(change)
    months = np.arange(month_number(since), month_number(until) + 1)
    starts = np.maximum(months, end_of_day(since - DAY))
    ends = np.minimum(months + 1, end_of_day(until))
    # Beyond the projection, its last year repeats.
    beyond = 12 * -((projection.books.month_of(len(projection.periods)) - 1 - months) // 12).clip(max=0)
    spans = projection.spans(starts - beyond, ends - beyond)
    days = months_on(since.replace(day=1), np.arange(1, len(months) + 1)) - DAY
    for line in lines:
        row = projection.books.lines.index.get_loc(line.line_id)
        amounts = (projection.amounts[row] - projection.one_offs[row]) @ spans
        if given.home is not None and projection.models[row] == LineModel.MATCHES:
            # A match's money falls on its own day, and is not spread through its period.
            dates = given.home.rows.date
            periods = projection.books.period_of(dates).to_numpy()
            is_open = (periods >= projection.books.closed) & (periods < len(projection.periods))
            in_force = dates.between(since, until).to_numpy()[:, None]
            on_its_day = in_force & (month_number(dates).to_numpy()[:, None] == months)
            by_match = money_by_match(projection, given.home)[0][row, is_open]
            amounts += by_match @ (on_its_day[is_open] - spans[periods[is_open]]) * (beyond == 0)
        yield from _paid(line, days.where(days < until, until), rise * amounts, lasts=change.until is None)


def _cost(change: PlanChange, given: Circumstances) -> Iterator[Payment]:
    since, until = given.span(change)
    lasts = change.until is None
    match change:
        case Sign():
            yield from _once(Line("Transfer fees paid", "cost"), since, change.fee)
            match_pay = change.appearance_money + change.goal_money * given.goals_of(change)
            yield from _wages(change, change.wage, change.weeks_paid, match_pay, given)
        case Sell():
            yield from _once(Line("Transfer fees received", "income"), since, change.fee)
            yield from _wages_saved(change, given)
        case Release():
            yield from _once(Line("Contracts paid up", "cost"), since, change.pay_off)
            yield from _wages_saved(change, given)
        case ChangeLine():
            lines = given.lines_in(change.line)
            yield from rises(lines, change.rise, change, given)
            for line in lines[:1]:
                yield from _regular(line, change, change.amount, given)
        case Sponsor(is_lost=True):
            line = next(iter(given.lines_in("sponsorship")), Line("Sponsors lost", "income", "sponsorship"))
            yield from _regular(line, change, -change.amount, given)
        case Sponsor():
            yield from _regular(
                Line(change.name or "New sponsor", "income", "sponsorship"), change, change.amount, given
            )
        case Build():
            yield from _building(change, since, since if lasts else until)
        case Borrow():
            days = months_on(since, np.arange(1, change.months + 1))
            capital, interest = repayments(change.amount, change.interest, change.months)
            yield from _once(Line("Loans received", "income", "cash only"), since, change.amount)
            yield from _paid(Line("Loans repaid", "cost", "cash only"), days, capital)
            yield from _paid(Line("Interest on loans", "cost"), days, interest)
        case CupRun():
            ties = pd.date_range(since, periods=change.home_ties, freq=BETWEEN_ROUNDS)
            yield from _paid(Line("Cup run", "income"), ties, given.cup_tie, is_one_off=True)
            yield from _once(Line("Cup run", "income"), max([since, *ties]), change.prize)


def _wages(
    change: Dated, wage: float, weeks_paid: float | None, match_pay: float, given: Circumstances
) -> Iterator[Payment]:
    """The player is taken to play in every match. The employer's costs go on their own lines."""
    since, until = given.span(change)
    line = given.line(given.wage_line) or Line("Players' wages", "cost", "wages")
    weeks = pay_days(since, until, weeks_paid, given.pay_ends)
    matches = given.match_days[(given.match_days >= since) & (given.match_days <= until)]
    on_costs = [(given.line(line_id) or line, share) for line_id, share in given.on_costs.items()]
    for charged, share in ((line, 1), *on_costs):
        yield from _paid(charged, weeks, share * wage, lasts=change.until is None)
        yield from _paid(charged, matches, share * match_pay, lasts=change.until is None)


def _wages_saved(change: Sell | Release, given: Circumstances) -> Iterator[Payment]:
    if change.player in given.contracts.index:
        wage, weeks_paid, match_pay = given.contracts.loc[[change.player]].fillna(0).iloc[0]
        yield from _wages(change, -wage, weeks_paid, -match_pay, given)


def _building(change: Build, begun: pd.Timestamp, finished: pd.Timestamp) -> Iterator[Payment]:
    name = change.name or "Building work"
    stages = recurring(begun, finished, "month")
    parts = np.diff(np.linspace(0, change.cost, len(stages) + 1).round(2))
    yield from _paid(Line(name, "cost", "cash only"), stages, parts, is_one_off=True)
    yield from _once(Line(f"{name}: grant", "income", "cash only"), finished, change.grant)
    months = months_on(finished, np.arange(1, 12 * YEARS_COSTED + 1))
    side = "income" if change.earns > 0 else "cost"
    yield from _paid(Line(f"{name}: in use", side), months, abs(change.earns) / 12, lasts=True)


def _regular(
    line: Line, change: ChangeLine | Sponsor, amount: float, given: Circumstances
) -> Iterator[Payment]:
    is_one_off = change.every == "once"
    days = recurring(*given.span(change), change.every)
    return _paid(line, days, amount, is_one_off=is_one_off, lasts=change.until is None and not is_one_off)


def _once(line: Line, day: pd.Timestamp, amount: float) -> Iterator[Payment]:
    return _paid(line, [day], amount, is_one_off=True)


def _paid(
    line: Line, days: Sequence[pd.Timestamp] | pd.DatetimeIndex, amounts: ArrayLike, **flags: bool
) -> Iterator[Payment]:
    same = line._asdict() | flags
    for day, amount in zip(days, np.broadcast_to(amounts, len(days)).tolist(), strict=True):
        if amount:
            yield same | {"date": day, "amount": amount}
