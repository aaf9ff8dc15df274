"""How far the ratings agree with the overall marks, and what came of retraining on them."""

from dataclasses import asdict, dataclass, field

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad import players as charts
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import counted, is_blank
from manager_desk.queries.squad.accuracy import (
    RatingVariant,
    against_overall,
    agreements,
    coach_fit,
    variant_in_use,
)
from manager_desk.queries.squad.assessment import selection_standard
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.squad import SLOWEST_LEARNING, CoachWeights, Judging, keep_coach_weights

METHODS = {False: "By position (recommended)", True: "Ignoring position (original)"}
VARIANTS = {
    RatingVariant.SHIPPED: "By position",
    RatingVariant.COACH: "Your eye",
    RatingVariant.PAPER: "Ignoring position",
}
RATE = Column(
    "learning_rate", Kind.NUMBER, help="From 0.01 to 1", required=True, low=SLOWEST_LEARNING, high=1
)
ERRORS = Table(
    "methods",
    (
        Column("method"),
        Column("mean_error", Kind.NUMBER, help="The mean absolute difference, out of 100", decimals=2),
        Column("mse", Kind.NUMBER, "MSE", "The mean squared difference", decimals=2),
        Column("r", Kind.NUMBER, "R", "The correlation: 1 is perfect, 0 is none", decimals=2),
    ),
)
BASIS = (
    "Each rating is out of 100, and weighs a player's marks by what the position needs. "
    "With every mark given, it is usually within 1 in 100 of published ratings."
)
NOTHING_TO_CHECK = Notice(
    "To check it on your own players, give them an overall mark as well as other marks."
)
FLATTERED = Notice("Your eye learnt from these same players, so the chart, the table, MSE and R flatter it.")


@dataclass(frozen=True)
class RatingAccuracy:
    headline: Headline
    judging: Judging
    has_coach_weights: bool
    chart: Chart | None = None
    rows: pd.DataFrame = field(default_factory=pd.DataFrame)


@dataclass(frozen=True)
class Retraining:
    notice: Notice
    edit: Edit | None  # keeps the new weights, if they did better


def accuracy(club: Club) -> RatingAccuracy:
    pairs = against_overall(club)
    judging = club.document(Judging)
    has_weights = bool(selection_standard(club).method.coach_steps)
    if pairs.empty:
        return RatingAccuracy(Headline(BASIS, notices=(NOTHING_TO_CHECK,)), judging, has_weights)
    number = club.formats.number
    found = agreements(club)
    fit = found[variant_in_use(club)]
    learnt = variant_in_use(club) is RatingVariant.COACH
    error = number(club.document(CoachWeights).error if learnt else fit.mean_error, 1)
    figures = (
        Figure(
            "Mean error",
            error,
            "on players held back" if learnt else f"over {counted(fit.players, 'player')}",
        ),
        Figure("Mean squared error", number(fit.mse, 1), "MSE, of ratings out of 100"),
        Figure.unknown("Correlation", "R; 1 is perfect")
        if is_blank(fit.r)
        else Figure("Correlation", number(fit.r, 2), "R; 1 is perfect"),
    )
    sentence = f"Ratings are usually within {error} of your players' overall marks, out of 100."
    headline = Headline(sentence, figures, (FLATTERED,) if learnt else ())
    rows = pd.DataFrame([{"method": VARIANTS[variant], **asdict(each)} for variant, each in found.items()])
    return RatingAccuracy(headline, judging, has_weights, charts.against_overall(pairs), rows)


def retrain(club: Club) -> Retraining:
    fit = coach_fit(club)
    number = club.formats.number
    result = (
        f"On players held back, your eye missed by {number(fit.error, 1)} "
        f"and the standard ratings by {number(fit.shipped_error, 1)}."
    )
    if not fit.wins:
        return Retraining(Notice(f"{result} That is no clear gain, so nothing has changed."), None)
    weights = CoachWeights(steps=fit.coach_steps, error=fit.error, shipped_error=fit.shipped_error)
    return Retraining(Notice(f"{result} Yours is kept.", "good"), keep_coach_weights(weights))
