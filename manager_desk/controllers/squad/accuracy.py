"""How far the ratings agree with the overall marks, and learning the coach's eye from them."""

from dataclasses import asdict, dataclass, field, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import against_overall
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.squad.assessment import assess, selection_standard
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.ratings import RatingMethod
from manager_desk.engine.squad.training import agreement, fit_coach_weights, ratings_without_overall
from manager_desk.formats import counted
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.records.squad import CoachWeights, Judging

METHODS = {False: "By position (recommended)", True: "Ignoring position (original)"}
ERRORS = Table(
    "methods",
    (
        Column("method"),
        Column("mean_error", Kind.NUMBER, help="The mean absolute difference, in points", decimals=2),
        Column("mse", Kind.NUMBER, "MSE", "The mean squared difference", decimals=2),
        Column("r", Kind.NUMBER, "R", "The correlation: 1 is perfect, 0 is none", decimals=2),
    ),
)
BASIS = (
    "Each rating is out of 100, and weighs a player's marks by what the position needs. "
    "With every mark given, it is usually within one point of published ratings."
)


@dataclass(frozen=True)
class Accuracy:
    headline: Headline
    judging: Judging
    has_eye: bool
    chart: Chart | None = None
    rows: pd.DataFrame = field(default_factory=pd.DataFrame)


@dataclass(frozen=True)
class Lesson:
    notice: Notice
    edit: Edit | None


def accuracy(club: Club) -> Accuracy:
    method = assess(club).standard.method
    number = club.formats.number
    judging = club.document(Judging)
    pairs = club.squad[["name", "overall"]].assign(rating=_blind(club, method)).dropna()
    if pairs.empty:
        hint = Notice("To check it on your own players, give them an overall mark as well as other marks.")
        return Accuracy(Headline(BASIS, notices=(hint,)), judging, bool(method.coach_steps))
    rivals = {
        "By position": replace(method, coach_steps=(), paper=False),
        **({"Your eye": replace(method, paper=False)} if method.coach_steps else {}),
        "Ignoring position": replace(method, coach_steps=(), paper=True),
    }
    rows = pd.DataFrame(
        {"method": name, **asdict(agreement(_blind(club, rival), pairs.overall))}
        for name, rival in rivals.items()
    )
    fit = agreement(pairs.rating, pairs.overall)
    eye = club.document(CoachWeights)
    learnt = bool(method.coach_steps) and not method.paper
    usual = eye.error if learnt else fit.mean_error
    figures = (
        Figure(
            "Mean error",
            number(usual, 1),
            "on players held back" if learnt else f"over {counted(fit.players, 'player')}",
        ),
        Figure("Mean squared error", number(fit.mse, 1), "MSE, in points squared"),
        Figure("Correlation", number(fit.r, 2) or "–", "R; 1 is perfect"),
    )
    sentence = f"Ratings are usually within {number(usual, 1)} points of your players' overall marks."
    flattered = Notice(
        "Your eye learnt from these same players, so the chart, the table, MSE and R flatter it."
    )
    headline = Headline(sentence, figures, (flattered,) if learnt else ())
    return Accuracy(headline, judging, bool(method.coach_steps), against_overall(pairs), rows)


def learn_my_eye(club: Club) -> Lesson:
    trial = fit_coach_weights(club.squad, selection_standard(club).method.par, club.progress)
    number = club.formats.number
    result = (
        f"On players held back, your eye missed by {number(trial.error, 1)} points "
        f"and the standard ratings by {number(trial.shipped_error, 1)}."
    )
    if not trial.wins:
        return Lesson(Notice(f"{result} That is no clear gain, so nothing has changed."), None)
    eye = CoachWeights(steps=trial.coach_steps, error=trial.error, shipped_error=trial.shipped_error)
    return Lesson(
        Notice(f"{result} Yours is kept.", "good"), Edit("Learn my eye", lambda change: change.save(eye))
    )


def forget_my_eye() -> Edit:
    return Edit("Return to the standard ratings", lambda change: change.discard(CoachWeights))


@remembered
def _blind(club: Club, method: RatingMethod) -> pd.Series:
    return ratings_without_overall(club.squad, method).own.rating
