"""What the players' contracts commit the club to, week by week, and how much more it could take on."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import end_of_day, month_number
from manager_desk.engine.finance.line_words import plain_words, says
from manager_desk.engine.finance.schedules import DAY, MIDWEEK_TO_PAY_DAY, WEEK, WEEKS_A_YEAR, pay_days
from manager_desk.engine.squad.football import usual_goals

CLOSE_SEASON_PAY = 0.6  # of a usual month's: four pay days in place of five would leave 0.8
CLEARLY_BETTER = 0.5  # of the gap between contracts and books that the usual pay day leaves
LONGEST_RUN_ON = 8  # weeks of pay after the last league match
REGULARS = 14  # who appear in a match, with substitutes: shared evenly while no line-up is on record


class PayTerms(NamedTuple):
    """How the club pays its players."""

    season_ends: pd.Timestamp  # the next season's end, if this one is over
    weeks_paid: float | None  # a year, in most contracts; None for all
    on_costs: float  # the employer's taxes and pensions, as a share of pay
    runs_on: int = 0  # days from the season's end to its last pay day

    @property
    def pay_ends(self) -> pd.Timestamp:
        """The season's last pay day. The others are on the same weekday."""
        return self.season_ends + self.runs_on * DAY

    def pay_days(self, since: pd.Timestamp, weeks_paid: float | None = None) -> pd.DatetimeIndex:
        """Of a contract from that day to the season's end."""
        return pay_days(since, self.season_ends, weeks_paid or self.weeks_paid, self.pay_ends)

    def within_contracts(self, players: pd.DataFrame) -> "PayTerms":
        """With the paid weeks moved later, if they would begin before any contract for that many weeks."""
        starts = players.joined[players.weeks_paid == self.weeks_paid].min(skipna=False)
        if pd.isna(starts) or not self.weeks_paid or self.weeks_paid >= WEEKS_A_YEAR:
            return self
        first_pay_day = self.pay_ends - (self.weeks_paid - 1) * WEEK
        too_early = math.ceil((starts + MIDWEEK_TO_PAY_DAY - first_pay_day) / WEEK)
        if not 0 < too_early <= LONGEST_RUN_ON:
            return self
        return self._replace(runs_on=self.runs_on + 7 * too_early)


def goals_expected(players: pd.DataFrame) -> pd.Series:
    """A match, from each one's `positions`."""
    return players.positions.fillna("").map(usual_goals).astype(float)


def match_pay(players: pd.DataFrame) -> pd.Series:
    """Each one's appearance money and goal money, for a match played."""
    return players.appearance_money.fillna(0) + players.goal_money.fillna(0) * goals_expected(players)


def signing_costs(players: pd.DataFrame, terms: PayTerms, since: pd.Timestamp, matches: int) -> pd.Series:
    """Each one's `fee`, and pay to the season's end for playing all those matches. Blank with no wage."""
    weeks_paid = players.weeks_paid.fillna(0)
    weeks = weeks_paid.map({each: len(terms.pay_days(since, each)) for each in weeks_paid.unique()})
    pay = players.wage * weeks + match_pay(players) * matches
    return (players.fee.fillna(0) + pay * (1 + terms.on_costs)).round(2)


class WageBill(NamedTuple):
    """Players × the last days of weeks."""

    wages: pd.DataFrame
    bonuses: pd.DataFrame


class Room(NamedTuple):
    """What could be spent beyond the forecast. Either may be negative."""

    weekly: float
    at_once: float


def player_wage_lines(lines: pd.DataFrame) -> pd.Index:
    """The wage lines that name players or, if none does, all that may be theirs."""
    wages = lines[lines.kind == "wages"]
    names = wages.indicator.map(plain_words)
    pay = names[~says(names, "on_costs")]
    is_named = says(pay, "players")
    return pay.index[is_named if is_named.any() else ~says(pay, "off_the_field")]


def on_cost_shares(lines: pd.DataFrame, amounts: pd.Series) -> pd.Series:
    """Each line of the employer's taxes and pensions ÷ all other wages, given a year's amounts."""
    wages = amounts[lines.index[lines.kind == "wages"]]
    is_on_cost = says(lines.indicator[wages.index].map(plain_words), "on_costs")
    pay = wages[~is_on_cost].sum()
    return wages[is_on_cost] / pay if pay > 0 else wages.iloc[:0]


def weeks_in_the_books(months: np.ndarray) -> float | None:
    """For how many weeks a year's monthly pay runs. None unless it drops for a close season."""
    if len(months) < 12 or not (months > 0).any():
        return None
    shares = (months / np.median(months[months > 0])).clip(0, 1)
    return float(round(WEEKS_A_YEAR * shares.mean())) if shares.min() < CLOSE_SEASON_PAY else None


def weeks_run_on(booked: pd.Series, weeks_paid: float, season_ends: pd.Timestamp) -> int:
    """For how long after the season's end the paid weeks run, by the shape of the pay in each month number.

    Forty weeks that began in August end in May, even if the last match is in April.
    """
    weeks = np.arange(3 * WEEKS_A_YEAR)
    days_back = 7 * weeks[weeks % WEEKS_A_YEAR < weeks_paid]
    days_on = np.arange(7 * (LONGEST_RUN_ON + 1))
    days = season_ends + pd.to_timedelta(np.subtract.outer(days_on, days_back).ravel(), "D")
    months = month_number(days).to_numpy().reshape(LONGEST_RUN_ON + 1, 7, -1, 1)
    counts = (months == booked.index.to_numpy()).sum(axis=2)  # weeks run on × weekdays × months
    pay = counts * booked.sum() / counts.sum(axis=2, keepdims=True).clip(1)
    weekday = np.abs(pay - booked.to_numpy()).sum(axis=2).argmin(axis=1)
    return best_fitting(pd.DataFrame(pay[np.arange(len(pay)), weekday].T, booked.index), booked)


def wage_bill(
    players: pd.DataFrame,
    days: tuple[pd.Timestamp, pd.Timestamp],
    terms: PayTerms,
    record: pd.DataFrame,
    fixtures: pd.Series,
) -> WageBill:
    """For the pay days from the first of the `days` to the last.

    `record` has the date, player_id and goals of each appearance in the year, which earned their bonuses.
    At each of the `fixtures`, a player is expected to appear and score as often as in that record.
    """
    first, last = days
    first_end = first + (terms.pay_ends - first) % WEEK
    ends = pd.date_range(first_end, last, freq="7D")
    begins = ends - WEEK + DAY
    leaves = players[["left", "contract_ends"]].min(axis=1).to_numpy()[:, None]
    middles = (ends - MIDWEEK_TO_PAY_DAY).to_numpy()
    is_here = ~(players.joined.to_numpy()[:, None] > middles) & ~(leaves < middles)
    weeks_paid = players.weeks_paid.fillna(terms.weeks_paid or 0)
    is_paid = {
        weeks: ends.isin(pay_days(begins[0], ends[-1], weeks, terms.pay_ends)) for weeks in set(weeks_paid)
    }
    paid_weeks = np.array([is_paid[weeks] for weeks in weeks_paid], bool).reshape(is_here.shape)
    wages = players.wage.fillna(0).to_numpy()[:, None] * (is_here & paid_weeks)

    def in_weeks(dates: pd.Series) -> np.ndarray:
        return (dates.to_numpy()[:, None] >= begins.to_numpy()) & (
            dates.to_numpy()[:, None] <= ends.to_numpy()
        )

    rates = players[["appearance_money", "goal_money"]].fillna(0)
    is_theirs = players.index.to_numpy()[:, None] == record.player_id.to_numpy()
    earned = is_theirs * (rates.to_numpy() @ np.array([np.ones(len(record)), record.goals.fillna(0)]))
    matches_there = (is_here @ in_weeks(record.date.drop_duplicates()).T.astype(int)).sum(axis=1)
    untried = rates.appearance_money * min(1, REGULARS / max(len(players), 1))
    a_match = np.where(matches_there > 0, earned.sum(axis=1) / matches_there.clip(1), untried)
    expected = np.outer(a_match, in_weeks(fixtures).sum(axis=0)) * is_here
    in_whole_units = np.diff(expected.cumsum(axis=1).round(), axis=1, prepend=0)
    bonuses = earned @ in_weeks(record.date) + in_whole_units
    return WageBill(*(pd.DataFrame(each.round(2), players.index, ends) for each in (wages, bonuses)))


def best_fitting(contracts: pd.DataFrame, booked: pd.Series) -> int:
    """Of periods × ways of timing what the contracts would pay, the column that the books bear out.

    Which months have five pay days shows the weekday. The first stands unless another fits far better.
    """
    misfits = contracts.sub(booked, axis=0).abs().sum().to_numpy()
    return int(misfits.argmin()) if misfits.min() < CLEARLY_BETTER * misfits[0] else 0


def room_to_spend(above_limit: np.ndarray, times: np.ndarray, days: pd.DatetimeIndex, risk: float) -> Room:
    """The most that leaves the chance of ever passing the overdraft limit no greater than `risk`.

    `above_limit` is draws × times of the balance above that limit, and a weekly sum is paid on those `days`.
    A draw can bear min over times of (its balance ÷ the weeks paid by then); the answer is their quantile.
    """
    weeks = (end_of_day(days).to_numpy()[:, None] <= times).sum(axis=0)
    untouched = np.where(above_limit >= 0, np.inf, -np.inf)
    weekly = np.divide(above_limit, weeks, where=weeks > 0, out=untouched).min(axis=1)
    bearable = np.quantile([weekly, above_limit.min(axis=1)], risk, axis=1, method="lower")
    return Room(*bearable.tolist())
