"""The players' pay in the financial year under way: contracts, books and budget, and the room for more."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import end_of_day, first_day, month_number
from manager_desk.engine.finance.playing_budget import (
    PayTerms,
    WageBill,
    best_fitting,
    on_cost_shares,
    player_wage_lines,
    room_to_spend,
    wage_bill,
    weeks_in_the_books,
    weeks_run_on,
)
from manager_desk.engine.finance.schedules import DAY, WEEK, WEEKS_A_YEAR
from manager_desk.engine.league.matches import matches_of
from manager_desk.engine.rounding import whole
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import accounts, calendar, has_books
from manager_desk.queries.finance.cash import cash_flow, overdraft_limit
from manager_desk.queries.finance.home_matches import SEED
from manager_desk.queries.finance.management_accounts import aliases, matched_budget
from manager_desk.queries.finance.projection import projection
from manager_desk.queries.league.calendar import remaining_fixtures, unlisted_home_matches
from manager_desk.queries.own_log import coming_fixtures, own_log
from manager_desk.queries.squad.record import own_appearances
from manager_desk.records.club import Club, remembered
from manager_desk.records.forecasting import CashSettings

USUAL_RISK = 0.1
MONTHS_TO_SHOW_PAY = 3
LAST_PAID_MONTH = 10  # of the financial year, while no fixture says when the season ends: April, from July


@dataclass(frozen=True)
class PlayingBudget:
    """Each period counts once: from the books if they have it, and otherwise from the contracts."""

    year: int
    players: pd.DataFrame  # those with any pay on record
    terms: PayTerms
    bill: WageBill
    lines: list[str]  # the names of the books' lines for players' pay
    periods: pd.DataFrame  # by first month: contracts, booked, forecast, budget and committed

    def _total(self, column: str) -> float:
        """In whole units, so that the sums below add up as they read."""
        return float(whole(round(self.periods[column].sum(), 2)))

    @property
    def booked(self) -> float:
        return self._total("booked")

    @property
    def committed(self) -> float:
        """In the whole year."""
        return self._total("committed")

    @property
    def forecast(self) -> float | None:
        """What the year's forecast has on the same lines, if the books have any."""
        return self._total("forecast") if self.lines else None

    @property
    def budget(self) -> float | None:
        return self._total("budget") if self.periods.budget.notna().any() else None

    @property
    def unspent(self) -> float | None:
        return None if self.budget is None else self.budget - self.committed

    def unbooked_before(self, day: pd.Timestamp) -> float:
        """The contracts' pay on earlier pay days, in periods that the books do not have yet."""
        weekly = (self.bill.wages + self.bill.bonuses).sum()
        past = weekly[weekly.index < day]
        periods = self.periods.index.searchsorted(month_number(past.index), side="right") - 1
        return float(past[self.periods.booked.isna().to_numpy()[periods]].sum())

    @property
    def beyond_forecast(self) -> float:
        """What the contracts commit, in periods that are not yet booked, above the forecast of the books."""
        ahead = self.periods[self.periods.booked.isna()]
        return max(0.0, float((ahead.committed - ahead.forecast).sum()))


class SpendingRoom(NamedTuple):
    """In pay, so that the employer's costs on top of it are allowed for."""

    weekly: float
    in_all: float  # in wages to the season's end
    at_once: float
    weeks: int
    risk: float


def pay_terms(club: Club) -> PayTerms:
    """With the pay day on the weekday that the books bear out."""
    return playing_budget(club).terms


def _terms_to_the_week(club: Club) -> PayTerms:
    """The weeks paid are those of most contracts or, if none says, those that the books show."""
    weeks = next(iter(club.squad.weeks_paid.dropna().mode()), None)
    if not has_books(club):
        return PayTerms(_season_end(club), weeks, 0)
    pay = _last_year(club).loc[wage_lines(club)].sum(min_count=1)
    weeks = weeks or weeks_in_the_books(pay.dropna().to_numpy())
    runs_on = weeks_run_on(_pay_by_month(club, pay), weeks, _season_end(club)) if weeks else 0
    return PayTerms(_season_end(club), weeks, sum(on_costs_by_line(club).values()), 7 * runs_on)


def on_costs_by_line(club: Club) -> dict[int, float]:
    """The employer's taxes and pensions, as shares of pay."""
    if not has_books(club):
        return {}
    shares = on_cost_shares(accounts(club).lines, _last_year(club).sum(axis=1))
    return dict(zip(shares.index.tolist(), shares.tolist(), strict=True))


def wage_lines(club: Club) -> pd.Index:
    """The ids of the books' lines for players' pay."""
    return player_wage_lines(accounts(club).lines) if has_books(club) else pd.Index([], int)


@remembered
def coming_match_days(club: Club) -> pd.DataFrame:
    """The date and kind of the competitive matches to come. League matches with no day are spread evenly."""
    listed = coming_fixtures(club)
    listed = listed.loc[listed.kind != "friendly", ["date", "kind"]]
    undated = len(matches_of(remaining_fixtures(club), [club.name])) - (listed.kind == "league").sum()
    days = pd.date_range(club.today, _season_end(club), max(undated, 0)).normalize()
    return pd.concat([listed, pd.DataFrame({"date": days, "kind": "league"})], ignore_index=True)


@remembered
def playing_budget(club: Club) -> PlayingBudget:
    months = calendar(club)
    year = months.start_of(month_number(club.today), 12)
    first = first_day(year)
    squad = club.squad
    players = squad[
        (squad[["wage", "appearance_money", "goal_money"]] > 0).any(axis=1) & ~(squad.left < first)
    ]
    record = own_appearances(club)
    record = record[record.played & (record.date >= first) & (record.kind != "friendly")]
    days = first, first_day(year + 12) - DAY
    lines, periods = _in_the_books(club, year + np.arange(0, 12, months.step))

    def by_period(bill: WageBill) -> pd.Series:
        weekly = (bill.wages + bill.bonuses).sum()
        return weekly.groupby(months.start_of(month_number(weekly.index), months.step)).sum()

    usual = _terms_to_the_week(club)
    by_weekday = [
        usual._replace(runs_on=usual.runs_on + later).within_contracts(players) for later in range(7)
    ]
    bills = [wage_bill(players, days, terms, record, coming_match_days(club).date) for terms in by_weekday]
    best = best_fitting(pd.concat(map(by_period, bills), axis=1), periods.booked)
    bill = bills[best]
    periods["contracts"] = by_period(bill) if len(players) else np.nan
    periods["committed"] = periods.booked.fillna(periods.contracts).fillna(periods.forecast)
    return PlayingBudget(year, players, by_weekday[best], bill, lines, periods)


@remembered
def spending_room(club: Club) -> SpendingRoom | None:
    """For a contract from today to the season's end. None unless the cash forecast supports a chance.

    The forecast already pays the present squad, so only what the contracts have above it is taken off.
    """
    try:
        flow = cash_flow(club)
    except NeedsData:
        return None
    terms = pay_terms(club)
    days = terms.pay_days(club.today)
    if flow.balance is None or not flow.knows_timing or days.empty:
        return None
    above_limit = flow.draws(flow.times, flow.projection.crowds, SEED) + overdraft_limit(club)
    paid_by_then = (end_of_day(days).to_numpy()[:, None] <= flow.times).mean(axis=0)
    above_limit -= playing_budget(club).beyond_forecast * (1 + terms.on_costs) * paid_by_then
    risk = accepted_risk(club)
    room = room_to_spend(above_limit, flow.times, days, risk)
    weekly, at_once = (float(np.floor(max(0, each) / (1 + terms.on_costs))) for each in room)
    return SpendingRoom(weekly, weekly * len(days), at_once, len(days), risk)


def accepted_risk(club: Club) -> float:
    return club.document(CashSettings).accepted_risk or USUAL_RISK


def _last_year(club: Club) -> pd.DataFrame:
    """Line ids × the latest year's finished periods."""
    books = accounts(club)
    return pd.DataFrame(books.values[:, : books.closed][:, -books.season :], books.lines.index)


def _pay_by_month(club: Club, last_year: pd.Series) -> pd.Series:
    """This year's, once it shows when pay began, or else the last year's. Empty unless books are monthly."""
    books = accounts(club)
    months = books.month_of(books.closed) - np.arange(len(last_year), 0, -1)
    pay = last_year.set_axis(months).dropna()
    this_year = pay[pay.index >= calendar(club).start_of(month_number(club.today), 12)]
    if books.step > 1:
        return pay.iloc[:0]
    return this_year if (this_year > 0).sum() >= MONTHS_TO_SHOW_PAY else pay


def _season_end(club: Club) -> pd.Timestamp:
    log = own_log(club)
    days = [*log.date[log.kind == "league"].tail(1), *unlisted_home_matches(club)]
    year = calendar(club).start_of(month_number(club.today), 12)
    end = max(days, default=first_day(year + LAST_PAID_MONTH) - DAY)
    a_year = WEEKS_A_YEAR * WEEK
    return end + a_year * max(0, -((end - club.today) // a_year))


def _in_the_books(club: Club, starts: np.ndarray) -> tuple[list[str], pd.DataFrame]:
    """The lines of players' pay, and what each period has booked, forecast and budgeted on them."""
    periods = pd.DataFrame(np.nan, starts, ["booked", "forecast", "budget"])
    try:
        projected = projection(club)
    except NeedsData:
        return [], periods
    books = projected.books
    lines = books.lines.index.intersection(wage_lines(club)).difference(aliases(club), sort=False)
    if lines.empty:
        return [], periods
    amounts = projected.expected(
        books.lines.index.isin(lines) * 1.0, projected.spans(starts, starts + books.step)
    )
    is_booked = (starts >= books.first) & (starts < books.month_of(books.closed))
    budget = matched_budget(club).reindex(lines).sum(min_count=1)
    periods["booked"] = np.where(is_booked, amounts, np.nan)
    periods["forecast"] = amounts
    periods["budget"] = budget.groupby(calendar(club).start_of(budget.index, books.step)).sum(min_count=1)
    return books.lines.indicator[lines].tolist(), periods
