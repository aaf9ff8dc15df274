"""The default crowd model: a Gaussian process on log crowds, around effects learnt across leagues."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec
import numpy as np

from manager_desk.engine.attendance.occasions import Occasions
from manager_desk.engine.attendance.signs import ceiling_signs, doubt_signs, spread_signs
from manager_desk.engine.attendance.terms import (
    USUAL_SPREAD,
    Cause,
    Named,
    Scale,
    Terms,
    effects,
    form_effects,
    likenesses,
    noises,
)
from manager_desk.engine.models.gaussian_process import Posterior, condition
from manager_desk.errors import NeedsData
from manager_desk.shipped import RESOURCES

COEFFICIENTS_FILE = RESOURCES / "attendance" / "coefficients.json"
MEMORY = 100  # crowds, or about five seasons
RECENT = 38  # crowds, or about two
UNKNOWN_LEVEL, GUESSED_LEVEL = 2.0**2, 0.2**2  # variances: of any club's level, and of a manager's idea of it
# A crowd is suspect if it is this far from what the others say, both in deviations and in logs.
SUSPECT_SURPRISE, SUSPECT_MISS = 4.5, np.log(1.5)
# A figure that is too high misses by a larger share than one too low, so the best lies below the median: by
# this share of the variance, and at most by this, in logs. More gains little.
SHADING, GREATEST_SHADING = 0.5, 0.15


class Coefficients(msgspec.Struct, frozen=True):
    """The size of each term and sign, by its name."""

    effects: dict[str, float]
    variances: dict[str, float]
    spread: dict[str, float]
    doubt: dict[str, float]
    ceiling: dict[str, float]


@cache
def shipped_coefficients() -> Coefficients:
    return msgspec.json.decode(COEFFICIENTS_FILE.read_bytes(), type=Coefficients)


class Demand(NamedTuple):
    """A normal distribution of the logs of some matches' crowds, before the ground's limit."""

    mean: np.ndarray
    covariance: np.ndarray
    shading: np.ndarray | float = 0.0  # how far below the mean the best single figure lies


@dataclass(frozen=True)
class CrowdModel:
    """log crowd = level + Σ βₖ effectₖ + f + noise, where f has the covariance Σ θₖ likenessₖ.

    Effects and likenesses grow with the club's spread.
    """

    past: Occasions
    coefficients: Coefficients
    scale: Scale
    level: float
    level_variance: float
    posterior: Posterior

    @cached_property
    def suspect(self) -> np.ndarray:
        """Which past crowds are too far out to be believed."""
        surprises, misses = np.abs([self.posterior.surprises, self.posterior.misses])
        return (surprises > SUSPECT_SURPRISE) & (misses > SUSPECT_MISS)

    @cached_property
    def recent(self) -> Occasions:
        return self.past[~self.suspect][-RECENT:]

    def demand(self, coming: Occasions) -> Demand:
        return self.calibrated(coming, self.process(coming))

    def process(self, coming: Occasions) -> Demand:
        """What the Gaussian process alone says."""
        sizes, scale = self.coefficients, self.scale
        cross, prior = (
            _total(likenesses(coming, others, scale), sizes.variances) + self.level_variance
            for others in (self.past, coming)
        )
        mean = self.level + _total(effects(coming, scale), sizes.effects) + self.posterior.mean(cross)
        noise = _weighted(noises(coming, scale), sizes.variances)
        return Demand(mean, self.posterior.covariance(cross, prior) + np.diag(noise))

    def ceiling(self, coming: Occasions, process: Demand) -> Named:
        return ceiling_signs(self.recent, coming, process.mean, np.sqrt(process.covariance.diagonal()))

    def calibrated(self, coming: Occasions, process: Demand) -> Demand:
        """Bent towards the ground's record, and widened or narrowed by the club's own past misses."""
        signs, sizes = self.ceiling(coming, process), self.coefficients
        mean = process.mean + np.sqrt(process.covariance.diagonal()) * _weighted(signs, sizes.ceiling)
        widening = np.exp(_weighted({**doubt_signs(self.posterior.surprises), **signs}, sizes.doubt) / 2)
        covariance = process.covariance * np.outer(widening, widening)
        shading = np.minimum(SHADING * covariance.diagonal(), GREATEST_SHADING)
        return Demand(mean, covariance, shading if self.past else 0.0)

    def parts(self, coming: Occasions) -> dict[Cause, np.ndarray]:
        """The log of each forecast before the ground's limit, split by cause."""
        sizes, posterior, process = self.coefficients, self.posterior, self.process(coming)
        known, shared = effects(coming, self.scale), likenesses(coming, self.past, self.scale)
        parts = {
            cause: _weighted(terms, sizes.effects) + posterior.mean(_weighted(shared[cause], sizes.variances))
            for cause, terms in known.items()
        }
        demand = self.calibrated(coming, process)
        parts[Cause.LIMIT] = demand.mean - process.mean
        parts[Cause.LEVEL] += demand.mean - demand.shading - sum(parts.values())
        return parts

    def form_effect(self, coming: Occasions) -> np.ndarray:
        return _weighted(form_effects(coming, self.scale), self.coefficients.effects)


def fit_crowds(
    occasions: Occasions, typical: float | None = None, coefficients: Coefficients | None = None
) -> CrowdModel:
    """Learn from the occasions that have a crowd. With none, an average one of them draws `typical`."""
    sizes, past = coefficients or shipped_coefficients(), occasions.counted[-MEMORY:]
    if not (crowd := float(np.median(past.crowd[-RECENT // 2 :])) if len(past) else typical):
        raise NeedsData(
            "No home crowd is recorded yet. Bring some in, or say how many usually come under "
            "Attendance > Coming matches.",
            "matches",
        )
    capacities = past.capacity[past.capacity > 0][-RECENT // 2 :]
    spread = USUAL_SPREAD * np.exp(_weighted(spread_signs(past), sizes.spread))
    scale = Scale(spread, crowd, float(np.median(capacities)) if len(capacities) else np.nan)
    plain = np.log(past.crowd) - _total(effects(past, scale), sizes.effects)
    if len(past):
        level, level_variance = np.median(plain), UNKNOWN_LEVEL
    else:
        expected = _total(effects(occasions.league or occasions, scale), sizes.effects).mean()
        level, level_variance = np.log(crowd) - expected, GUESSED_LEVEL
    shared = _total(likenesses(past, past, scale), sizes.variances) + level_variance
    posterior = condition(shared, _weighted(noises(past, scale), sizes.variances), plain - level)
    return CrowdModel(past, sizes, scale, level, level_variance, posterior)


def _weighted(terms: Mapping[str, Any], sizes: Mapping[str, float]) -> Any:
    return sum(sizes[name] * values for name, values in terms.items())


def _total(terms: Terms, sizes: Mapping[str, float]) -> np.ndarray:
    return np.asarray(sum(_weighted(group, sizes) for group in terms.values()))
