"""What lies behind a player's rating, and what would change it."""

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import ALL_MARKS, ROLES, SCORES
from manager_desk.engine.squad.imputation import Imputer, relevant_marks, role_distributions
from manager_desk.engine.squad.ratings import RatingMethod, rate
from manager_desk.engine.squad.rules import CONCLUSIONS, PAR, RANKS
from manager_desk.engine.tables import DETAILED_MARKS, MARKS, SUMMARY_MARKS

TRAINING_GAIN = 5  # points on one mark: about what a season's work brings a young player
SLIGHT_IMPORTANCE = 0.015  # of the rating
SLIGHT_VARIANCE = 0.01  # of a rating, in points squared: too little to show at one decimal


def fired_rules(own: pd.Series, method: RatingMethod) -> pd.DataFrame:
    """The class ranks of each rule that fires, its `conclusion` and its `weight`, the strongest first."""
    scores = own[SCORES].to_numpy(float)[None] + PAR - method.par
    rules, strengths = (each[:, 0] for each in method.rules(ROLES.index(own.role)).fire(scores))
    fired = pd.DataFrame(RANKS.reshape(-1, len(SCORES))[rules], columns=SCORES)
    fired = fired.assign(conclusion=CONCLUSIONS.ravel()[rules], weight=strengths / strengths.sum())
    return fired[fired.weight > 0].sort_values("weight", ascending=False, kind="stable")


def key_marks(role: str, method: RatingMethod, count: int = 8) -> pd.Series:
    """The marks that matter most in the role, as a player at the club's par typically has them."""
    importance = pd.Series(method.network.importance[ROLES.index(role)], MARKS)[list(DETAILED_MARKS)]
    usual = pd.Series(role_distributions()[role].mean, ALL_MARKS)
    wanted = importance[importance > SLIGHT_IMPORTANCE].nlargest(count).index
    return (usual[wanted] + method.par - usual.overall).clip(0, 100)


def training_gains(player: pd.DataFrame, method: RatingMethod) -> pd.Series:
    """What TRAINING_GAIN points on each mark would add to one player's rating, the most first.

    It speaks of the marks given, or of estimated ones if there are hardly any. Where there are detailed
    marks to train, the summary marks follow them.
    """
    if player[list(MARKS)].count().sum() < 3:
        player = player.fillna(rate(player, method).marks)
    if player[list(DETAILED_MARKS)].count().sum() > 2 * len(SUMMARY_MARKS):
        player = player.assign(**dict.fromkeys(SUMMARY_MARKS, np.nan))
    names = [mark for mark in MARKS if player[mark].notna().all()]
    trials = player.iloc[[0] * (len(names) + 1)].reset_index(drop=True)
    trials[names] = (trials[names] + TRAINING_GAIN * np.eye(len(trials), len(names), -1)).clip(upper=100)
    before, *after = rate(trials, method).own.rating
    gains = pd.Series(after, names) - before
    return gains[gains > 0].sort_values(ascending=False, kind="stable")


def next_mark(player: pd.DataFrame, role: str, method: RatingMethod) -> str | None:
    """The blank mark that would narrow one rated player's range the most, if any would."""
    imputer = Imputer.of(role, player[ALL_MARKS].notna().to_numpy())
    importance = method.network.importance[ROLES.index(role)]
    blank = imputer.blank[0]
    removed = (imputer.variance_removed(importance) * relevant_marks(role)[imputer.blank])[0]
    return MARKS[blank[removed.argmax()]] if removed.max(initial=0) > SLIGHT_VARIANCE else None
