"""Fit who starts, and what a line-up is worth: `python packaging/studies/fit_starters.py FOLDER`.

FOLDER holds NAME_appearances.csv and NAME_matches.csv for each of two or more data sets, which count
equally. Each is scored with a fit to the others alone, and then with the fit to all. That last fit's
coefficients are written to resources/squad/starters.json; copy its effect to `LINE_UP_EFFECT`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from manager_desk.engine.appearances import tidy_appearances
from manager_desk.engine.league.goals import ranked_probability_score, result_chances
from manager_desk.engine.league.line_ups import line_up_gaps, with_line_ups
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import Expectation, Strengths
from manager_desk.engine.squad.starters import SHIPPED_COEFFICIENTS, likely_starters, starter_features

CLOSE_SEASON = pd.Timedelta(days=60)  # no eleven is forecast across a longer break
RIDGE = 1e-5  # keeps a coefficient finite where, say, no player ever started straight after a red card


class Eleven(NamedTuple):
    features: pd.DataFrame
    previous: set[str]
    actual: set[str]


class DataSet(NamedTuple):
    elevens: list[Eleven]
    expected: Expectation  # this and the rest are of the played matches with a known line-up
    gaps: np.ndarray
    margins: np.ndarray


def read(folder: Path, name: str) -> DataSet:
    appearances = tidy_appearances(pd.read_csv(folder / f"{name}_appearances.csv"))
    matches = tidy_matches(pd.read_csv(folder / f"{name}_matches.csv"))
    expected = Strengths(clubs_in(matches)).foresee(matches)
    gaps = line_up_gaps(matches, appearances)
    margins = (matches.home_goals - matches.away_goals).to_numpy()
    scored = (gaps != 0) & np.isfinite(margins)
    expected = Expectation(*(values[scored] for values in expected))
    return DataSet(list(elevens_in(appearances)), expected, gaps[scored], margins[scored])


def elevens_in(appearances: pd.DataFrame) -> Iterator[Eleven]:
    for _, own in appearances.groupby("club"):
        starters = own[own.started == 1].groupby("date").player.agg(set)
        for last, day in zip(starters.index, starters.index[1:], strict=False):
            if day - last < CLOSE_SEASON:
                yield Eleven(starter_features(own[own.date < day]), starters[last], starters[day])


def outcomes(elevens: list[Eleven]) -> np.ndarray:
    return np.concatenate([eleven.features.index.isin(eleven.actual) for eleven in elevens]).astype(float)


def fit_coefficients(data_sets: list[DataSet]) -> pd.Series:
    """Logistic regression, by maximum likelihood with a slight ridge."""
    features = pd.concat([eleven.features for data in data_sets for eleven in data.elevens])
    by_set = [outcomes(data.elevens) for data in data_sets]
    started = np.concatenate(by_set)
    weights = np.concatenate([np.full(len(rows), 1 / len(rows) / len(by_set)) for rows in by_set])
    design = features.to_numpy()

    def loss_and_gradient(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        logits = design @ coefficients
        loss = weights @ (np.logaddexp(0, logits) - started * logits)
        gradient = (weights * (expit(logits) - started)) @ design
        return loss + RIDGE * coefficients @ coefficients / 2, gradient + RIDGE * coefficients

    fit = minimize(loss_and_gradient, np.zeros(design.shape[1]), jac=True, tol=1e-8)
    return pd.Series(fit.x, features.columns).round(3)


def fit_effect(data_sets: list[DataSet]) -> float:
    """By the Poisson likelihood of the goals, which say more than the results do."""

    def loss(data: DataSet, effect: float) -> float:
        level, lead, _ = with_line_ups(data.expected, data.gaps, effect)
        return float(np.mean(2 * np.exp(level) * np.cosh(lead) - data.margins * lead))

    fit = minimize_scalar(lambda effect: sum(loss(data, effect) for data in data_sets), bounds=(-2, 2))
    return round(float(fit.x), 2)


def rps_ratio(data: DataSet, effect: float) -> float:
    """The ranked probability score with line-ups, over that without."""
    with_them, without = (
        ranked_probability_score(result_chances(expected.score_chances()), data.margins).mean()
        for expected in (with_line_ups(data.expected, data.gaps, effect), data.expected)
    )
    return float(with_them / without)


def score_elevens(elevens: list[Eleven], coefficients: pd.Series) -> dict[str, float]:
    """Beside the rule "same as last match", whose two chances are its own rates on these very matches."""
    named = []
    chances = []
    for eleven in elevens:
        starters = likely_starters(eleven.features, coefficients).set_index("player")
        named.append(len(eleven.actual.intersection(starters.index[starters.picked])))
        chances.append(starters.chance[eleven.features.index])
    started = pd.Series(outcomes(elevens))
    started_last = np.concatenate([eleven.features.index.isin(eleven.previous) for eleven in elevens])
    rule = started.groupby(started_last).transform("mean")
    return {
        "elevens": len(elevens),
        "named": float(np.mean(named)),
        "same as last": float(np.mean([len(eleven.actual & eleven.previous) for eleven in elevens])),
        "Brier ratio": ((np.concatenate(chances) - started) ** 2).mean() / ((rule - started) ** 2).mean(),
    }


def score(data: DataSet, coefficients: pd.Series, effect: float) -> dict[str, float]:
    results = {"matches": len(data.gaps), "effect": effect, "RPS ratio": rps_ratio(data, effect)}
    return score_elevens(data.elevens, coefficients) | results


def main(folder: Path) -> None:
    names = sorted(path.name.removesuffix("_appearances.csv") for path in folder.glob("*_appearances.csv"))
    data_sets = {name: read(folder, name) for name in names}
    coefficients = fit_coefficients(list(data_sets.values()))
    effect = fit_effect(list(data_sets.values()))
    SHIPPED_COEFFICIENTS.write_text(json.dumps(coefficients.to_dict(), indent=2) + "\n", encoding="utf-8")
    figures = {}
    for name, data in data_sets.items():
        others = [data_sets[other] for other in names if other != name]
        figures[f"{name}, fitted on the others"] = score(data, fit_coefficients(others), fit_effect(others))
        figures[f"{name}, fitted on all"] = score(data, coefficients, effect)
    print(pd.DataFrame(figures).T.round(4).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
