"""The club as its plans find it, and the changes that it is offered."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.divisions import DIVISION_CROWDS, division_rises
from manager_desk.engine.finance.match_days import SEASON
from manager_desk.engine.finance.playing_budget import PayTerms, goals_expected, match_pay
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.plans.changes import ChangeLine, Division, PlanChange, Sign
from manager_desk.engine.plans.costing import YEARS_COSTED, Circumstances
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import calendar, present_day
from manager_desk.queries.finance.break_even import match_economics
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.finance.new_division import CLOSE_SEASON
from manager_desk.queries.finance.playing_budget import (
    coming_match_days,
    on_costs_by_line,
    pay_terms,
    wage_lines,
)
from manager_desk.queries.finance.projection import projection_at_prices
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.own_log import own_log
from manager_desk.queries.plans.prices import price_rows
from manager_desk.records.club import Club, remembered

LONGEST_SEASON = pd.Timedelta(weeks=46)


class AskingTerms(NamedTuple):
    scouted: pd.DataFrame
    usual: PayTerms
    today: pd.Timestamp

    def signing(self, player: int | None) -> Sign:
        """To the end of the season, on the terms that the scouting list has for that player."""
        terms = self.scouted[["value", "wage", "appearance_money", "goal_money", "weeks_paid"]]
        fee, wage, appearance_money, goal_money, weeks = terms.reindex([player]).fillna(0).iloc[0].tolist()
        return Sign(
            player=player,
            since=self.today.date(),
            until=self.usual.season_ends.date(),
            fee=fee,
            wage=wage,
            weeks_paid=round(weeks or self.usual.weeks_paid or 0) or None,
            appearance_money=appearance_money,
            goal_money=goal_money,
        )


def projection_if_any(club: Club, prices: pd.DataFrame) -> Projection | None:
    with suppress(NeedsData):
        projected = projection_at_prices(club, prices)
        if projected.weights("result").any():
            return projected
    return None


@remembered
def circumstances(club: Club) -> Circumstances:
    projected = projection_if_any(club, price_rows(club, ()))
    terms = pay_terms(club)
    contracts = club.squad[["wage", "weeks_paid"]].assign(match_pay=match_pay(club.squad))
    return Circumstances(
        today=present_day(club),
        projection=projected,
        wage_line=next(iter(wage_lines(club)), None) if projected else None,
        on_costs=on_costs_by_line(club),
        season_ends=terms.season_ends,
        pay_ends=terms.pay_ends,
        match_days=_match_days(club),
        contracts=contracts.fillna({"weeks_paid": terms.weeks_paid}),
        goals=goals_expected(club.scouted),
        cup_tie=float(match_economics(club).in_a_cup_tie().profit(crowds(club).mean)),
    )


def last_day(club: Club) -> pd.Timestamp:
    """Of the next financial year, to which plans are followed."""
    return first_day(calendar(club).year + 24) - pd.Timedelta(days=1)


def next_season_starts(club: Club) -> pd.Timestamp:
    """In the books: with the close season, or with a financial year that begins in it."""
    ends = pay_terms(club).season_ends
    has_just_ended = league_is_over(club) and ends - club.today > SEASON / 2
    close_season = month_number(ends - SEASON if has_just_ended else ends) + 1
    start = max(close_season, calendar(club).start_of(close_season + CLOSE_SEASON, 12))
    return max(first_day(start), club.today)


def asking_terms(club: Club) -> AskingTerms:
    return AskingTerms(club.scouted, pay_terms(club), club.today)


def new_division_changes(club: Club, move: int) -> list[PlanChange]:
    """The move, and a change for each line that such a move usually alters."""
    since = next_season_starts(club).date()
    given = circumstances(club)
    changes: list[PlanChange] = [
        Division(move=1 if move > 0 else -1, rise=DIVISION_CROWDS[move], since=since)
    ]
    if given.projection is None:
        return changes
    books = given.projection.books
    underlying = given.projection.amounts - given.projection.one_offs
    sizes = pd.Series(np.abs(underlying[:, books.closed :]).sum(axis=1), books.lines.index)
    suggested = division_rises(books.lines[~books.lines.is_total], move)
    largest_first = sizes[suggested.index].loc[lambda size: size > 0].sort_values(ascending=False).index
    return changes + [
        ChangeLine(line=line, rise=float(suggested[line]), since=since) for line in largest_first.tolist()
    ]


def _match_days(club: Club) -> pd.DatetimeIndex:
    """Those that are left of this season, and then its league matches again in each later one."""
    log = own_log(club)
    coming = coming_match_days(club)
    past = log.date[(log.kind == "league") & (log.date < club.today)]
    league = pd.concat([past, coming.date[coming.kind == "league"]])
    latest = league[league > league.max() - LONGEST_SEASON]
    later = [day + years * SEASON for years in range(1, YEARS_COSTED + 1) for day in latest]
    return pd.DatetimeIndex([*coming.date, *later], dtype="datetime64[us]")
