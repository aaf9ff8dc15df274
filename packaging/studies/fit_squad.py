"""Rebuild the shipped network and the typical marks: `python packaging/studies/fit_squad.py FOLDER`.

FOLDER holds fifa19.csv, with `positions`, `overall`, every mark, and `rating_st` to `rating_gk`.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from manager_desk.engine.squad.football import ALL_MARKS, KEEPER, NEIGHBOURS, ROLES, SCORE_MASKS, first_roles
from manager_desk.engine.squad.imputation import SHIPPED_DISTRIBUTIONS, relevant_marks, with_overall
from manager_desk.engine.squad.network import SHIPPED_NETWORK, RatingNetwork
from manager_desk.engine.squad.training import TrainingSet, train
from manager_desk.engine.tables import MARKS

OVERALL_BONUS = 0.6  # published overall ratings run this far above the rating at the player's position
BORROWED_PLAYERS = 150  # from neighbouring roles, since a table may hold only a few dozen centre forwards
MARKING_NOISE = 1.5  # no coach's marks fit together as exactly as a game's
RIDGE = 3.0  # spreads weight between summary marks and the detailed ones that they sum up
PENALTY = 20_000  # keeps each score close to a weighted mean of the marks beneath it
HIDDEN_BIASES = (2, -2)  # one hidden unit answers to weak players, the other to strong ones
SWEEPS = 30  # of the precision matrices' fit, which by then has settled


def typical_marks(players: pd.DataFrame) -> dict[str, np.ndarray]:
    marks = players[ALL_MARKS].to_numpy(float)
    role = own_roles(players)
    nears = [role.isin(NEIGHBOURS[name]) for name in ROLES]
    weights = [
        (role == name) + near * BORROWED_PLAYERS / max(near.sum(), BORROWED_PLAYERS)
        for name, near in zip(ROLES, nears, strict=True)
    ]
    noise = np.diag([MARKING_NOISE**2] * len(MARKS) + [0])
    roots = np.linalg.cholesky([np.cov(marks.T, aweights=each) + noise for each in weights], upper=True)
    return {
        "means": np.array([np.average(marks, 0, each) for each in weights]),
        "roots": roots,
        "precisions": np.array([precisions(name, root) for name, root in zip(ROLES, roots, strict=True)]),
    }


def precisions(role: str, root: np.ndarray) -> list[np.ndarray]:
    """Without an overall mark, and with one. A mark that says nothing of the role is tied to no other."""
    matrices = []
    for overall, spread in ((False, root), (True, with_overall(root))):
        tells = np.r_[relevant_marks(role)[:-1], overall]
        matrices.append(np.eye(len(ALL_MARKS)))
        matrices[-1][np.ix_(tells, tells)] = monotone_precision(spread[:, tells].T @ spread[:, tells])
    return matrices


def monotone_precision(covariance: np.ndarray) -> np.ndarray:
    """The K that maximises log det K − trace(K × covariance) with nothing positive off its diagonal.

    By block coordinate descent on K⁻¹, in which each row is a non-negative regression on the others.
    """
    fitted = covariance.copy()
    diagonal = np.eye(len(covariance), dtype=bool)
    for _ in range(SWEEPS):
        for row, others in enumerate(~diagonal):
            among = fitted[np.ix_(others, others)]
            lower = np.linalg.cholesky(among)
            weights = nnls(lower.T, np.linalg.solve(lower, covariance[others, row]))[0]
            fitted[others, row] = fitted[row, others] = among @ weights
    precision = np.linalg.inv(fitted)
    return np.where(diagonal | (precision < -1e-9), precision, 0)


def own_roles(players: pd.DataFrame) -> pd.Series:
    return players.positions.map(first_roles).str[0]


def with_summaries(players: pd.DataFrame) -> pd.DataFrame:
    """Keepers are published without summary marks, which are weighted means of the detailed ones."""
    complete = players.dropna(subset=MARKS)
    gappy = [mark for mark in MARKS if players[mark].isna().any()]
    given = [mark for mark in MARKS if mark not in gappy]
    return players.fillna({mark: players[given] @ nnls(complete[given], complete[mark])[0] for mark in gappy})


def training_set_from(players: pd.DataFrame) -> TrainingSet:
    keeps = own_roles(players) == KEEPER
    examples = [players[keeps == (role == KEEPER)] for role in ROLES]
    return {
        number: (each[list(MARKS)].to_numpy(float), each[f"rating_{role.lower()}"].to_numpy() + OVERALL_BONUS)
        for number, (role, each) in enumerate(zip(ROLES, examples, strict=True))
    }


def linear_start(training_set: TrainingSet) -> RatingNetwork:
    """Each score a mean of its marks, weighted by non-negative ridge regression."""
    fitted = np.zeros(SCORE_MASKS.shape)
    for role, (marks, ratings) in training_set.items():
        seen = SCORE_MASKS[role].any(axis=0)
        centred = (marks - marks.mean(axis=0)) * seen / len(marks) ** 0.5
        rows = np.vstack([centred, np.eye(len(MARKS)) * RIDGE**0.5])
        wanted = np.r_[(ratings - ratings.mean()) / len(marks) ** 0.5, np.zeros(len(MARKS))]
        fitted[role] = nnls(rows, wanted)[0] * SCORE_MASKS[role]
    totals = fitted.sum(axis=2)
    weights = (fitted / totals[..., None])[:, :, None] * np.array([1, 2, 2])[:, None]
    biases = np.broadcast_to([0.0, *HIDDEN_BIASES], weights.shape[:3])
    return RatingNetwork(
        weights, biases, np.zeros_like(biases[..., 1:]), totals / totals.sum(axis=1)[:, None]
    )


def fit_network(players: pd.DataFrame) -> RatingNetwork:
    training_set = training_set_from(players)
    start = linear_start(training_set)
    return start.moved(train(start, training_set, PENALTY, shared=False))


if __name__ == "__main__":
    table = with_summaries(pd.read_csv(Path(sys.argv[1]) / "fifa19.csv"))
    network = fit_network(table)
    np.savez_compressed(SHIPPED_DISTRIBUTIONS, **typical_marks(table))  # type: ignore[arg-type]
    np.savez_compressed(
        SHIPPED_NETWORK,
        weights=network.weights,
        biases=network.biases,
        gains=network.gains,
        shares=network.shares,
    )
