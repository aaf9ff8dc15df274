"""Training the default network by backpropagation through the fuzzy stage."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import ROLES
from manager_desk.engine.squad.network import LONGEST_STEP, RatingNetwork, shipped_network
from manager_desk.engine.squad.ratings import RatingMethod, Ratings, rate
from manager_desk.engine.squad.rules import PAR
from manager_desk.errors import NeedsData
from manager_desk.progress import Progress, unwatched

TrainingSet = Mapping[int, tuple[np.ndarray, np.ndarray]]
"""By role: players × marks, and the ratings that they should get."""

FEWEST_RATINGS = 10
MOST_RATINGS = 2000
FOLDS = 5
# A squad gives a few dozen ratings for hundreds of weights, so each is held near its shipped value:
# (a coach's own noise, about 2.5 points ÷ how far a weight or a bias is expected to move)².
WEIGHT_PENALTY = (2.5 / 0.1) ** 2
BIAS_PENALTY = (2.5 / 0.5) ** 2
CLEAR_WIN = 0.95  # a smaller gain than this on so few players is as likely luck


@dataclass(frozen=True)
class Agreement:
    """How closely ratings follow someone else's."""

    players: int
    mean_error: float
    mse: float
    r: float  # NaN where either side is constant


@dataclass(frozen=True)
class CoachFit:
    """Steps from the shipped weights towards a coach's ratings, and each one's cross-validated mean error."""

    coach_steps: tuple[float, ...]
    error: float
    shipped_error: float

    @property
    def wins(self) -> bool:
        return self.error < CLEAR_WIN * self.shipped_error


def train(
    start: RatingNetwork, training_set: TrainingSet, penalty: float | np.ndarray, *, shared: bool
) -> np.ndarray:
    """The steps from `start` that minimise ½ Σ error² + ½ Σ penalty × step², by L-BFGS.

    If `shared`, one row of steps serves every role, so that strikers' ratings also inform wingers.
    """
    origin = start.parameters
    shape = (1 if shared else len(origin), origin.shape[1])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        steps = flat.reshape(shape)
        network = start.moved(steps)
        total = np.sum(penalty * steps**2) / 2
        gradient = penalty * steps
        free = np.isclose(network.parameters, origin + steps)  # the rest have been stopped at zero
        for role, (marks, ratings) in training_set.items():
            error, slope = network.backward(marks, role, ratings)
            total += error
            gradient[0 if shared else role] += slope * free[role]
        return total, gradient.ravel()

    from scipy.optimize import minimize  # slow to load, and only learning needs it

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 40})
    return found.x.reshape(shape).clip(-LONGEST_STEP, LONGEST_STEP)


def ratings_without_overall(players: pd.DataFrame, method: RatingMethod) -> Ratings:
    """For the players who have an overall mark: their ratings from their other marks alone."""
    return rate(players[players.overall.notna()].assign(overall=np.nan), method)


def agreement(ours: pd.Series, theirs: pd.Series) -> Agreement:
    errors = (ours - theirs).dropna()
    ours = ours[errors.index]
    theirs = theirs[errors.index]
    r = ours.corr(theirs) if min(ours.nunique(), theirs.nunique()) > 1 else np.nan
    return Agreement(len(errors), errors.abs().mean(), (errors**2).mean(), r)


def fit_coach_weights(players: pd.DataFrame, par: float = PAR, progress: Progress = unwatched) -> CoachFit:
    """Retrain on the players' overall marks, and cross-validate that against the shipped network."""
    players = players.reset_index(drop=True)
    shipped = ratings_without_overall(players, RatingMethod(par))
    known = shipped.own.assign(overall=players.overall).dropna().sort_values(["rating", "overall"])
    if len(known) < FEWEST_RATINGS:
        raise NeedsData(
            f"Give at least {FEWEST_RATINGS} players your own overall mark as well as some other marks. "
            f"So far {len(known)} have both."
        )
    known = known.iloc[:: -(-len(known) // MOST_RATINGS)]
    marks = shipped.marks.loc[known.index].to_numpy()
    wanted = known.overall.to_numpy()
    roles = known.role.map(ROLES.index).to_numpy(int)
    fold = np.arange(len(known)) % FOLDS
    predicted = np.empty(len(known))
    for number in range(FOLDS):
        progress(number / (FOLDS + 1))
        out = fold == number
        _, ratings = RatingMethod(par, _coach_steps(marks[~out], roles[~out], wanted[~out])).apply(marks[out])
        predicted[out] = ratings[roles[out], np.arange(out.sum())]
    errors = np.abs(np.array([predicted, known.rating.to_numpy()]) - wanted).mean(axis=1)
    return CoachFit(_coach_steps(marks, roles, wanted), *errors.tolist())


def _coach_steps(marks: np.ndarray, roles: np.ndarray, ratings: np.ndarray) -> tuple[float, ...]:
    start = shipped_network()
    training_set = {role: (marks[roles == role], ratings[roles == role]) for role in np.unique(roles)}
    weights = np.arange(start.parameters.shape[1]) < start.weights[0].size
    steps = train(start, training_set, np.where(weights, WEIGHT_PENALTY, BIAS_PENALTY), shared=True)
    return tuple(steps[0].round(5).tolist())
