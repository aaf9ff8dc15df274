"""One coming home match: its forecast, the steps that lead to it, its alternatives and its plan."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

import pandas as pd

from manager_desk.engine.attendance.advance_sales import SalesUpdate
from manager_desk.engine.attendance.decomposition import steps_from_usual, waterfall
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.form import WELL_KNOWN
from manager_desk.engine.attendance.match_day import (
    MatchDayNeeds,
    MatchDayRatios,
    crowd_to_plan_for,
    match_day_needs,
)
from manager_desk.engine.attendance.scenarios import Run, after_a_run, rearranged
from manager_desk.engine.attendance.terms import Cause
from manager_desk.engine.interval import Interval
from manager_desk.engine.plans.spectators import added_on
from manager_desk.errors import DeskError, NeedsData
from manager_desk.formats import roughly
from manager_desk.queries.attendance.adopted import adopted_crowds
from manager_desk.queries.attendance.forecasts import (
    coming,
    coming_crowds,
    crowd_had_it_stayed,
    crowds_in_view,
    features_in,
    forecaster,
    usual,
    usual_crowd,
)
from manager_desk.records.attendance import PlanSettings
from manager_desk.records.club import Club

FARTHEST_MOVE = 300  # days. Any further, and the match would belong to another season


class Arrangement(NamedTuple):
    """What can be supposed about a match."""

    date: pd.Timestamp
    kickoff: str | None
    away: str
    run: Run = Run()


@dataclass(frozen=True)
class HomeFixture:
    """A row of `coming_crowds`. An unknown number is NaN."""

    id: int
    arrangement: Arrangement
    kind: str
    competition: str | None
    special: str | None
    venue: str | None
    features: MatchFeatures
    crowd: Interval[float]  # it follows the manager's own figure, as do the next three
    limit: float
    share: float
    sell_out: float
    before_sales: float
    sales: SalesUpdate | None
    before_plans: float
    modelled: float
    modelled_limit: float
    own: float | None
    reason: str | None

    @property
    def is_capped(self) -> bool:
        return self.modelled == self.modelled_limit

    @property
    def own_exceeds_limit(self) -> bool:
        return self.own is not None and self.own > self.modelled_limit


class FormInPoints(NamedTuple):
    """Points a match before a fixture. Each is NaN where there are too few results."""

    own: float
    usual: float
    visitors: float


class SupposedCrowd(NamedTuple):
    crowd: Interval[float]
    sell_out: float
    earlier_matches: int  # in the league that season, of which a run can be made


class MatchDayPlan(NamedTuple):
    crowds: dict[int, float]  # to plan for, by the chance in per cent of being enough
    planned: MatchDayNeeds
    expected: MatchDayNeeds


def home_fixture(club: Club, wanted: int | None = None) -> HomeFixture:
    """That one of the `crowds_in_view`, or else the first."""
    ids = crowds_in_view(club).index.tolist()
    if not ids:
        raise NeedsData("No home match is coming up. Add the next fixtures to see their crowds.", "matches")
    match_id = ids[ids.index(wanted) if wanted in ids else 0]
    ahead = coming(club)
    position = ahead.position(match_id)
    row = coming_crowds(club).iloc[position]
    given = row.dropna()
    return HomeFixture(
        id=match_id,
        arrangement=Arrangement(row.date, given.get("kickoff"), row.away),
        kind=row.kind,
        competition=given.get("competition"),
        special=given.get("special"),
        venue=given.get("venue"),
        features=ahead.features[[position]],
        crowd=ahead.crowds.interval(position),
        limit=row.limit,
        share=row.share,
        sell_out=row.sell_out,
        before_sales=ahead.before_sales.forecast[position],
        sales=ahead.sales.get(position),
        before_plans=ahead.before_plans.forecast[position],
        modelled=row.modelled,
        modelled_limit=ahead.modelled.limit[position],
        own=given.get("own"),
        reason=given.get("reason"),
    )


def starting_crowd(club: Club, match: HomeFixture) -> float:
    """The usual crowd, as it would have been without any change of division that the match's steps name."""
    return crowd_had_it_stayed(club) if match.features.climb[0] else usual_crowd(club).expected


def crowd_steps(club: Club, match: HomeFixture) -> dict[Cause, float]:
    """The crowd after each cause. The last is `before_sales`, unless that is capped or by another method."""
    fitted = forecaster(club)
    logs = steps_from_usual(fitted.model, usual(club), match.features)
    end = None if match.before_sales == match.modelled_limit or fitted.alternative else match.before_sales
    return waterfall(logs, starting_crowd(club, match), end, roughly, league=match.kind == "league")


def form_in_points(club: Club, match: HomeFixture) -> FormInPoints:
    m = match.features
    has_results = m.own_matches[0] > m.unplayed[0]
    visitors_known = m.opponent_known[0] > WELL_KNOWN and m.opponent_matches[0]
    return FormInPoints(
        3 * m.own_ratio[0] if has_results else float("nan"),
        usual(club).points,
        3 * m.opponent_ratio[0] if visitors_known else float("nan"),
    )


def supposed_crowd(club: Club, match: HomeFixture, supposed: Arrangement) -> SupposedCrowd:
    """The forecast, whatever the manager's own figure, if the match were arranged so."""
    features = match.features
    if supposed != match.arrangement:
        if supposed.date < club.today or abs((supposed.date - match.arrangement.date).days) > FARTHEST_MOVE:
            raise DeskError("Choose a day from today on, in the same season as the match.")
        matches = rearranged(club.matches, match.id, supposed.date, supposed.kickoff, supposed.away)
        features = features_in(club, after_a_run(matches, club.name, match.id, supposed.run)).among(
            [match.id]
        )
    added = added_on(adopted_crowds(club), pd.Series([supposed.date]))
    crowds = forecaster(club).crowds(features).with_added(added)
    return SupposedCrowd(crowds.interval(), crowds.sell_out_chance()[0], int(features.own_matches[0]))


def plan_for(club: Club, match: HomeFixture) -> MatchDayPlan:
    settings = club.document(PlanSettings)
    ratios = MatchDayRatios(*(getattr(settings, name) for name in MatchDayRatios._fields))
    ahead = coming(club)
    crowds = {
        percent: crowd_to_plan_for(ahead.crowds, ahead.position(match.id), percent)
        for percent in get_args(PlanSettings.__annotations__["caution"])
    }
    planned = match_day_needs(crowds[settings.caution], ratios)
    return MatchDayPlan(crowds, planned, match_day_needs(match.crowd.expected, ratios))
