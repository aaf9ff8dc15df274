"""The coefficients under which past forecasts would have scored best, by Gauss-Newton steps.

The score is the log density of Student's t at each real crowd. A forecast's miss is u·(y − mean) and its
variance uᵀKu, where u holds 1 for the match and minus its weight on each past crowd. That gives the slopes.
"""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
import numpy as np

from crowd_study.trials import PastForecast
from manager_desk.engine.attendance.calibration_features import (
    ceiling_features,
    dispersion_features,
    spread_features,
)
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.model import Coefficients, CrowdModel, fit_crowds
from manager_desk.engine.attendance.terms import (
    USUAL_SPREAD,
    ClubScale,
    NamedTerms,
    TermsByCause,
    effects,
    in_pandemic,
    kernels,
    noises,
)
from manager_desk.engine.interval import Z_80
from manager_desk.engine.models.gaussian_process import DEGREES_OF_FREEDOM

CoefficientKey = tuple[str, str]  # a field of Coefficients, and a name in it

# The leagues' files hold no cup tie, play-off or friendly, and few small clubs or moved matches. So these are
# judged and not fitted. They are only a start, from which each club's own crowds take over.
JUDGED: dict[CoefficientKey, float] = {
    ("effects", "cup"): -0.25,
    ("effects", "major cup"): 0.15,
    ("effects", "minor cup"): -0.4,
    ("effects", "cup run"): 0.1,
    ("effects", "play-off"): 0.6,
    ("effects", "final"): 0.3,
    ("effects", "friendly"): -0.7,
    ("effects", "bigger stadium"): 0.75,
    ("effects", "moved, size unknown"): 0.7,
    ("variances", "cup"): 0.03,
    ("variances", "kind of cup"): 0.08,
    ("variances", "same cup"): 0.02,
    ("variances", "slope on cup runs"): 0.005,
    ("variances", "cup tie"): 0.06,
    ("variances", "play-off"): 0.06,
    ("variances", "play-off match"): 0.04,
    ("variances", "friendly"): 0.15,
    ("variances", "friendly match"): 0.15,
    ("variances", "moves"): 0.3,
    ("variances", "same stadium"): 0.3,
    ("variances", "moved match"): 0.2,
    ("variances", "growth"): 0.04,  # it takes over a fifth of the next two, which were fitted without it
    ("variances", "drift"): 0.018,
    ("variances", "seasons"): 0.22,
    ("variances", "growth of a small club"): 0.15,
    ("dispersion", "past misses of a small club"): 0.5,
}
STARTS: dict[CoefficientKey, float] = {
    ("spread", "all seasons"): 1,
    ("effects", "lockdown"): -1,
    ("effects", "division"): 1,  # about a fifth more in each higher one. Few files have lower divisions
    ("variances", "any match"): 0.2,
    ("variances", "counting"): 3e-5,
    ("variances", "after the pandemic"): 0.3,
}
FIRST_VARIANCE = 0.03
NUDGE = 1e-6  # the spread enters every term, so its slope is taken by a finite difference
# How firmly each kind of coefficient is held to its start.
PRIOR_PRECISION = {"effects": 3.0, "variances": 0.3, "spread": 2.0, "dispersion": 2.0, "ceiling": 2.0}


class ForecastGradients(NamedTuple):
    """A row for each forecast. Slopes are by each coefficient, or by its log if it is a variance."""

    miss: np.ndarray
    variance: np.ndarray
    weight: np.ndarray
    mean_slopes: np.ndarray
    log_variance_slopes: np.ndarray


def first_coefficients(sample: MatchFeatures) -> Coefficients:
    scale = ClubScale(USUAL_SPREAD, 1, 1)
    ones = np.ones(len(sample))
    ceiling = ceiling_features(sample, sample, ones, ones)
    names: dict[str, Iterable[str]] = {
        "effects": _flat(effects(sample, scale)),
        "variances": _flat(kernels(sample, sample, scale)) | noises(sample, scale),
        "spread": spread_features(sample),
        "dispersion": [*dispersion_features(ones, 0), *ceiling],
        "ceiling": ceiling,
    }
    return _coefficients({(part, name): _start((part, name)) for part in names for name in names[part]})


def improved(coefficients: Coefficients, trials: list[PastForecast], rate: float) -> Coefficients:
    values = _values(coefficients)
    keys = [key for key in values if key not in JUDGED]
    miss, variance, weight, by_mean, by_variance = map(
        np.concatenate, zip(*(_gradients(trial, coefficients, keys) for trial in trials), strict=True)
    )
    robust_weight = (DEGREES_OF_FREEDOM + 1) / (DEGREES_OF_FREEDOM + miss**2 / variance)
    logged = np.array([part == "variances" for part, _ in keys])
    now, start = np.array([(values[key], _start(key)) for key in keys]).T
    now[logged] = np.log(now[logged])
    start[logged] = np.log(start[logged])
    prior_precision = np.array([PRIOR_PRECISION[part] for part, _ in keys])
    gradient = by_mean.T @ (weight * robust_weight * miss / variance) - prior_precision * (now - start)
    gradient += by_variance.T @ (weight * (robust_weight * miss**2 / variance - 1) / 2)
    curvature = by_mean.T * (weight * robust_weight / variance) @ by_mean + np.diag(prior_precision + logged)
    curvature += by_variance.T * (weight * DEGREES_OF_FREEDOM / (DEGREES_OF_FREEDOM + 3) / 2) @ by_variance
    now += np.clip(rate * np.linalg.solve(curvature, gradient), -1, 1)
    now[logged] = np.exp(now[logged])
    return _coefficients(values | dict(zip(keys, now.tolist(), strict=True)))


def with_true_ranges(coefficients: Coefficients, trials: list[PastForecast]) -> Coefficients:
    """Widened, so that a normal distribution's 80% range holds 80% of the crowds."""
    residuals = []
    for trial in trials:
        mean, covariance, _ = fit_crowds(trial.past, coefficients=coefficients).demand(trial.coming)
        deviations = (np.log(trial.coming.crowd) - mean) / np.sqrt(covariance.diagonal())
        residuals.append(deviations[:: len(mean) // 3 + 1])  # about three of a season's
    values = _values(coefficients)
    values["dispersion", "always"] += 2 * np.log(np.quantile(np.abs(np.concatenate(residuals)), 0.8) / Z_80)
    return _coefficients(values)


def _gradients(
    trial: PastForecast, coefficients: Coefficients, keys: list[CoefficientKey]
) -> ForecastGradients:
    model = fit_crowds(trial.past, coefficients=coefficients)
    coming = trial.coming
    process = model.process(coming)
    mean, covariance, _ = model.calibrated(coming, process)
    raw = process.covariance.diagonal()
    features = model.ceiling(coming, process)
    by_mean, by_variance = _process_slopes(model, coming, raw)
    wider = msgspec.structs.replace(
        coefficients, spread=coefficients.spread | {"always": coefficients.spread["always"] + NUDGE}
    )
    nudged = fit_crowds(trial.past, coefficients=wider).process(coming)
    for name, feature in spread_features(model.past).items():
        by_mean["spread", name] = feature * (nudged.mean - process.mean) / NUDGE
        by_variance["spread", name] = feature * np.log(nudged.covariance.diagonal() / raw) / NUDGE
    by_mean |= {("ceiling", name): feature * np.sqrt(raw) for name, feature in features.items()}
    dispersions = {**model.dispersion, **features}
    by_variance |= {("dispersion", name): feature + 0 * raw for name, feature in dispersions.items()}
    # Misses are larger where crowds vary more, and a season's are far from independent.
    weight = np.sqrt(model.scale.spread / USUAL_SPREAD / len(coming)) / (1 + in_pandemic(coming.day))
    slopes = (np.array([by.get(key, 0 * raw) for key in keys]).T for by in (by_mean, by_variance))
    return ForecastGradients(np.log(coming.crowd) - mean, covariance.diagonal(), weight, *slopes)


def _process_slopes(
    model: CrowdModel, coming: MatchFeatures, variance: np.ndarray
) -> tuple[dict[CoefficientKey, np.ndarray], dict[CoefficientKey, np.ndarray]]:
    coefficients = model.coefficients
    posterior = model.posterior
    known = len(model.past)
    both = MatchFeatures(
        *map(np.concatenate, zip(vars(model.past).values(), vars(coming).values(), strict=True))
    )
    shared = _flat(kernels(both, both, model.scale))
    cross = (
        sum(coefficients.variances[name] * each[known:, :known] for name, each in shared.items())
        + model.level_variance
    )
    u = np.hstack([-cross @ posterior.precision, np.eye(len(coming))])
    robust_weight = np.append(posterior.robust_weights, np.ones(len(coming)))
    reach = {name: u @ each for name, each in shared.items()}
    reach |= {name: u * each / robust_weight for name, each in noises(both, model.scale).items()}
    by_mean = {("effects", name): u @ each for name, each in _flat(effects(both, model.scale)).items()}
    by_variance = {}
    for name, each in reach.items():
        by_mean["variances", name] = coefficients.variances[name] * each[:, :known] @ posterior.weights
        by_variance["variances", name] = coefficients.variances[name] * (each * u).sum(axis=1) / variance
    return by_mean, by_variance


def _start(key: CoefficientKey) -> float:
    return (JUDGED | STARTS).get(key, FIRST_VARIANCE if key[0] == "variances" else 0)


def _flat(terms: TermsByCause) -> NamedTerms:
    return {name: each for group in terms.values() for name, each in group.items()}


def _values(coefficients: Coefficients) -> dict[CoefficientKey, float]:
    parts = msgspec.structs.asdict(coefficients)
    return {(part, name): value for part in parts for name, value in parts[part].items()}


def _coefficients(values: dict[CoefficientKey, float]) -> Coefficients:
    return Coefficients(
        **{
            part: {name: float(f"{v:.4g}") for (of, name), v in values.items() if of == part}
            for part in PRIOR_PRECISION
        }
    )
