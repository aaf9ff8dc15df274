"""The usual crowd, and the steps from it to one match's forecast."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np

from manager_desk.engine.attendance.alternatives import ERROR_CORRELATION
from manager_desk.engine.attendance.crowds import CrowdDistribution, ground_limits
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.forecast import CrowdForecaster
from manager_desk.engine.attendance.model import CrowdModel, Demand
from manager_desk.engine.attendance.terms import Cause
from manager_desk.engine.interval import Z_80

SEASON = 19  # home league matches, over which opponents and days even out
CLOSE_SEASON = 45  # days without a match, after which the next belongs to a new season
# The order of the steps. The occasional ones are left out when they are slight.
REGULAR_CAUSES = (Cause.OPPONENT, Cause.DAY, Cause.FORM, Cause.DISTANCE, Cause.SEASON)
OCCASIONAL_CAUSES = (Cause.COMPETITION, Cause.GROUND, Cause.LEVEL, Cause.LIMIT)
NOTICEABLE = 0.03  # in logs. An occasional cause that does less is counted with the point in the season


@dataclass(frozen=True)
class UsualMatch:
    """A home league match against nobody in particular, on no particular day."""

    features: MatchFeatures  # gives its ground and its division
    parts: dict[Cause, float]  # add up to the log of its crowd
    variance: float
    mape_shift: float
    points: float  # a match, that the club had won before those matches; blank if it had played none

    @property
    def demand(self) -> Demand:
        return Demand(
            np.array([sum(self.parts.values()) + self.mape_shift]),
            np.array([[self.variance]]),
            self.mape_shift,
        )

    def crowds(self, forecaster: CrowdForecaster) -> CrowdDistribution:
        limit = ground_limits(forecaster.model, self.features, forecaster.fixed_limit)
        return CrowdDistribution(self.demand, limit)

    def mean_range(self, matches: int) -> np.ndarray:
        """The 80% range of the mean crowd over that many such matches."""
        variance = self.variance * (ERROR_CORRELATION + (1 - ERROR_CORRELATION) / max(matches, 1))
        return np.exp(self.demand.mean + Z_80 * np.sqrt(variance) * np.array([-1, 1]))


def usual_match(
    model: CrowdModel, features: MatchFeatures, day: int, climbs: Mapping[int, int] | None = None
) -> UsualMatch:
    """Today's level, with every other cause at its mean over the last season's worth of matches.

    `climbs` are as for `match_features`, and matter here for a season that has no fixtures yet.
    """
    league = features.ordinary
    no = np.zeros(len(league), bool)
    league = replace(
        league, cup=no, major_cup=no, minor_cup=no, play_off=no, final=no, friendly=no, closed=no
    )
    earlier = int(np.searchsorted(league.day, day))
    near = league[earlier : earlier + 5] if earlier < len(league) else league[-5:]
    near = near[~near.restricted] or near
    here = near[near.venue == mode(near.venue)]
    match = here[:1] if earlier < len(league) else here[-1:]
    seasons_on = max(0, (day - int(near.day[-1]) - CLOSE_SEASON + 364) // 365)
    if earlier == len(league) and (climb := (climbs or {}).get(int(match.year[0]) + 1)) is not None:
        match = match.in_division(climb, climb)
        seasons_on = max(seasons_on, 1)
    match = replace(match, day=np.maximum(match.day, day), year=match.year + seasons_on, restricted=no[:1])
    last_season = league[max(0, earlier - SEASON) :][:SEASON]
    recent = model.parts(last_season)
    del recent[Cause.LEVEL]
    parts = {cause: float(values.mean()) for cause, values in recent.items()}
    demand = model.demand(match)
    level = float(model.parts(match)[Cause.LEVEL][0])
    variance = float(demand.covariance[0, 0] + np.var(sum(recent.values())))
    ratios = last_season.own_ratio[last_season.own_matches > last_season.unplayed]
    points = 3 * float(ratios.mean()) if len(ratios) else np.nan
    return UsualMatch(
        match, {Cause.LEVEL: level, **parts}, variance, float(np.sum(demand.mape_shift)), points
    )


def steps_from_usual(model: CrowdModel, usual: UsualMatch, match: MatchFeatures) -> dict[Cause, float]:
    """How far each cause moves the log of this one match's demand from the usual.

    After a change of division, they begin from the usual crowd as it would have been without one.
    """
    steps = {cause: float(part[0]) - usual.parts[cause] for cause, part in model.parts(match).items()}
    if match.climb[0]:
        steps[Cause.DIVISION] = division_effect(model, match)
        steps[Cause.LEVEL] += division_effect(model, usual.features) - steps[Cause.DIVISION]
    return steps


def division_effect(model: CrowdModel, match: MatchFeatures) -> float:
    """What the promotion or relegation with which its season began does to the log of one match's demand."""
    had_it_stayed = match.in_division(-match.climb, 0)
    return float((model.parts(match)[Cause.LEVEL] - model.parts(had_it_stayed)[Cause.LEVEL])[0])


def usual_play_off(model: CrowdModel, usual: UsualMatch) -> UsualMatch:
    """The same, for a play-off match."""
    match = replace(usual.features, play_off=np.ones(1, bool))
    extra = model.process(match).covariance - model.process(usual.features).covariance
    parts = usual.parts | {Cause.COMPETITION: float(model.parts(match)[Cause.COMPETITION][0])}
    return replace(usual, features=match, parts=parts, variance=usual.variance + float(extra[0, 0]))


def waterfall(
    logs: dict[Cause, float],
    start: float,
    end: float | None,
    rounded: Callable[[float], float],
    *,
    league: bool,
) -> dict[Cause, float]:
    """The crowd after each of the `steps_from_usual` in turn, beginning from `start`.

    Given an `end`, the steps reach it exactly: the rounding goes into the largest, where it shows least.
    """
    logs = dict(logs)
    if league:
        logs[Cause.LEVEL] += logs.pop(Cause.COMPETITION)
    else:  # a less certain crowd is forecast lower, which would otherwise show as a fall in the level
        logs[Cause.COMPETITION] += logs.pop(Cause.LEVEL)
    for cause in OCCASIONAL_CAUSES:
        if abs(logs.get(cause, np.inf)) < NOTICEABLE:
            logs[Cause.SEASON] += logs.pop(cause)
    causes = [cause for cause in (Cause.DIVISION, *REGULAR_CAUSES, *OCCASIONAL_CAUSES) if cause in logs]
    steps = np.array([logs[cause] for cause in causes])
    crowds = np.array([rounded(crowd) for crowd in max(start, 1) * np.exp(steps.cumsum())], float)
    if end is not None:
        crowds[np.abs(steps).argmax() :] += end - crowds[-1]
    return dict(zip(causes, crowds.tolist(), strict=True))
