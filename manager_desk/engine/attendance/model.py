"""The default crowd model: a Gaussian process on log crowds, around effects learnt across leagues."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec
import numpy as np

from manager_desk.engine.attendance.calibration_features import (
    ceiling_features,
    dispersion_features,
    spread_features,
)
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.terms import (
    SMALL_CROWD,
    USUAL_SPREAD,
    Cause,
    ClubScale,
    NamedTerms,
    TermsByCause,
    drift_kernels,
    effects,
    form_effects,
    kernels,
    noises,
)
from manager_desk.engine.models.gaussian_process import LogNormal, Posterior, condition, likely_factor
from manager_desk.errors import NeedsData
from manager_desk.shipped import RESOURCES

COEFFICIENTS_FILE = RESOURCES / "attendance" / "coefficients.json"
TRAINING_CROWDS = 100  # crowds, or about five seasons
RECENT_CROWDS = 38  # crowds, or about two
UNKNOWN_LEVEL_VARIANCE = 2.0**2  # of any club's log crowd
GUESSED_LEVEL_VARIANCE = 0.2**2  # of a manager's idea of it
# The priors of a club's volatility. Small crowds in a top division are those of a young league, as in women's
# football, where they can double in a year.
LARGE_CLUB_VOLATILITY = LogNormal(median=1.0, deviation=0.3)
SMALL_CLUB_VOLATILITY = LogNormal(median=2.0, deviation=1.2)
YOUNG_LEAGUE_VOLATILITY = LogNormal(median=8.0, deviation=1.2)
# A crowd is suspect if it is this far from what the others say, both in deviations and in logs.
SUSPECT_Z_SCORE = 4.5
SUSPECT_RESIDUAL = np.log(1.5)
FARTHEST_PLAY_OFF = 2.5  # deviations: a crowd beyond this may be mistyped, and counts as if it were there
# A figure that is too high misses by a larger share than one too low, so the best lies below the median: by
# this share of the variance, and at most by this, in logs. More gains little.
MAPE_SHIFT = 0.5
GREATEST_MAPE_SHIFT = 0.15


class Coefficients(msgspec.Struct, frozen=True):
    """The size of each term and calibration feature, by its name."""

    effects: dict[str, float]
    variances: dict[str, float]
    spread: dict[str, float]
    dispersion: dict[str, float]
    ceiling: dict[str, float]


@cache
def shipped_coefficients() -> Coefficients:
    return msgspec.json.decode(COEFFICIENTS_FILE.read_bytes(), type=Coefficients)


class Demand(NamedTuple):
    """A normal distribution of the logs of some matches' crowds, before the ground's limit."""

    mean: np.ndarray
    covariance: np.ndarray
    mape_shift: np.ndarray | float = 0.0  # how far below the mean the best single figure lies


@dataclass(frozen=True)
class CrowdModel:
    """log crowd = level + Σ βₖ effectₖ + f + noise, where f has the covariance Σ θₖ kernelₖ.

    Effects and kernels grow with the club's spread.
    """

    past: MatchFeatures
    coefficients: Coefficients
    scale: ClubScale
    level: float
    level_variance: float
    posterior: Posterior
    play_offs: MatchFeatures | None = None  # those with a crowd, which are no part of `past`
    play_off_lift: float = 0.0  # in logs: how far they have outdrawn other clubs'

    @cached_property
    def suspect(self) -> np.ndarray:
        """Which past crowds are too far out to be believed. A moved match may draw any crowd that fits."""
        z_scores, residuals = np.abs([self.posterior.z_scores, self.posterior.residuals])
        excused = self.past.moved & ~(self.past.crowd > self.past.capacity)
        return (z_scores > SUSPECT_Z_SCORE) & (residuals > SUSPECT_RESIDUAL) & ~excused

    @cached_property
    def recent(self) -> MatchFeatures:
        return self.past[~self.suspect][-RECENT_CROWDS:]

    @cached_property
    def dispersion(self) -> dict[str, float]:
        """From the ordinary matches alone, since the others have a noise of their own."""
        is_ordinary = np.isin(self.past.match, self.past.ordinary.match)
        return dispersion_features(self.posterior.z_scores[is_ordinary], self.scale.smallness)

    def demand(self, coming: MatchFeatures) -> Demand:
        return self.calibrated(coming, self.process(coming))

    def process(self, coming: MatchFeatures) -> Demand:
        """The Gaussian process's prediction, before calibration."""
        coefficients = self.coefficients
        scale = self.scale
        cross, prior = (
            _total(kernels(coming, others, scale), coefficients.variances) + self.level_variance
            for others in (self.past, coming)
        )
        # A jump that few crowds have shown yet is not carried into another season.
        jump = self.posterior.late_jump
        carried = (coming.year == self.past.year.max(initial=0)) * jump.max(initial=0)
        cross = cross + np.outer(carried, jump)
        prior = prior + np.outer(carried, carried)
        mean = self.level + _total(effects(coming, scale), coefficients.effects) + self.posterior.mean(cross)
        mean = mean + self.play_off_lift * coming.play_off
        noise = _weighted(noises(coming, scale), coefficients.variances)
        return Demand(mean, self.posterior.covariance(cross, prior) + np.diag(noise))

    def ceiling(self, coming: MatchFeatures, process: Demand) -> NamedTerms:
        return ceiling_features(self.recent, coming, process.mean, np.sqrt(process.covariance.diagonal()))

    def calibrated(self, coming: MatchFeatures, process: Demand) -> Demand:
        """Shifted towards the ground's record, and widened or narrowed by the club's own residuals."""
        features = self.ceiling(coming, process)
        coefficients = self.coefficients
        mean = process.mean + np.sqrt(process.covariance.diagonal()) * _weighted(
            features, coefficients.ceiling
        )
        widening = np.exp(_weighted({**self.dispersion, **features}, coefficients.dispersion) / 2)
        covariance = process.covariance * np.outer(widening, widening)
        mape_shift = np.minimum(MAPE_SHIFT * covariance.diagonal(), GREATEST_MAPE_SHIFT)
        return Demand(mean, covariance, mape_shift if self.past else 0.0)

    def parts(self, coming: MatchFeatures) -> dict[Cause, np.ndarray]:
        """The log of each forecast before the ground's limit, split by cause."""
        coefficients = self.coefficients
        posterior = self.posterior
        process = self.process(coming)
        known = effects(coming, self.scale)
        shared = kernels(coming, self.past, self.scale)
        parts = {
            cause: _weighted(terms, coefficients.effects)
            + posterior.mean(_weighted(shared[cause], coefficients.variances))
            for cause, terms in known.items()
        }
        parts[Cause.COMPETITION] += self.play_off_lift * coming.play_off
        demand = self.calibrated(coming, process)
        parts[Cause.LIMIT] = demand.mean - process.mean
        parts[Cause.LEVEL] += demand.mean - demand.mape_shift - sum(parts.values())
        return parts

    def form_effect(self, coming: MatchFeatures) -> np.ndarray:
        return _weighted(form_effects(coming, self.scale), self.coefficients.effects)


def fit_crowds(
    features: MatchFeatures, typical: float | None = None, coefficients: Coefficients | None = None
) -> CrowdModel:
    """Learn from the matches that have a crowd. With none, an average match draws `typical`.

    A play-off's crowd comes for the occasion, so it is a guide to other play-offs alone.
    """
    coefficients = coefficients or shipped_coefficients()
    counted = features.counted
    others = counted[~counted.play_off]
    model = _fit(features, (others or counted)[-TRAINING_CROWDS:], typical, coefficients)
    if others and (play_offs := counted[counted.play_off]):
        return replace(model, play_offs=play_offs, play_off_lift=_play_off_lift(model, play_offs))
    return model


def _play_off_lift(model: CrowdModel, play_offs: MatchFeatures) -> float:
    """The posterior mean of the level that the club's play-offs share."""
    expected = model.process(play_offs)
    farthest = FARTHEST_PLAY_OFF * np.sqrt(expected.covariance.diagonal())
    misses = (np.log(play_offs.crowd) - expected.mean).clip(-farthest, farthest)
    variance = model.coefficients.variances["play-off"]
    return float(variance * np.linalg.solve(expected.covariance, misses).sum())


def _fit(
    features: MatchFeatures, past: MatchFeatures, typical: float | None, coefficients: Coefficients
) -> CrowdModel:
    at_home = past[~past.moved] or past
    if not (crowd := float(np.median(at_home.crowd[-RECENT_CROWDS // 2 :])) if len(past) else typical):
        raise NeedsData(
            "No home crowd is recorded yet. Bring some in, or say how many usually come under "
            "Attendance > Coming matches.",
            "matches",
        )
    capacities = at_home.capacity[at_home.capacity > 0][-RECENT_CROWDS // 2 :]
    spread = USUAL_SPREAD * np.exp(_weighted(spread_features(past), coefficients.spread))
    scale = ClubScale(spread, crowd, float(np.median(capacities)) if len(capacities) else np.nan)
    plain = np.log(past.crowd) - _total(effects(past, scale), coefficients.effects)
    if len(past):
        level = np.median(plain)
        level_variance = UNKNOWN_LEVEL_VARIANCE
    else:
        expected = _total(effects(features.league or features, scale), coefficients.effects).mean()
        level = np.log(crowd) - expected
        level_variance = GUESSED_LEVEL_VARIANCE
    shared = _total(kernels(past, past, scale), coefficients.variances) + level_variance
    noise = _weighted(noises(past, scale), coefficients.variances)
    drift = _weighted(drift_kernels(past, past, scale), coefficients.variances)
    volatility = likely_factor(shared - drift, drift, noise, plain - level, _volatility_prior(past, scale))
    posterior = condition(shared + (volatility - 1) * drift, noise, plain - level)
    scale = scale._replace(volatility=volatility)
    return CrowdModel(past, coefficients, scale, level, level_variance, posterior)


def _volatility_prior(past: MatchFeatures, scale: ClubScale) -> LogNormal:
    if past and past.tier[-1] == 1 and np.median(past.crowd) < SMALL_CROWD:
        return YOUNG_LEAGUE_VOLATILITY
    median, deviation = np.average(
        [SMALL_CLUB_VOLATILITY, LARGE_CLUB_VOLATILITY], axis=0, weights=[scale.smallness, 1 - scale.smallness]
    )
    return LogNormal(median, deviation)


def _weighted(terms: Mapping[str, Any], coefficients: Mapping[str, float]) -> Any:
    return sum(coefficients[name] * values for name, values in terms.items())


def _total(terms: TermsByCause, coefficients: Mapping[str, float]) -> np.ndarray:
    return np.asarray(sum(_weighted(group, coefficients) for group in terms.values()))
