"""The kinds of question that a survey asks, and what an answer can mean."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table

QuestionKind = Literal["mood", "rating", "recommend", "renew", "choice", "several", "comment"]
RATED = ("mood", "rating", "recommend", "renew")  # their answers run from good to bad
SEPARATOR = "; "  # between the options that one fan ticked

# What an answer to a rated question can mean, from best to worst, and the mood that it is to the models.
# They have no neutral mood. Worry is the one that counts as neither happy nor unhappy.
MOOD_OF = {
    "very positive": "great",
    "positive": "good",
    "neutral": "worry",
    "worried": "worry",
    "disappointed": "sad",
    "negative": "bad",
    "very negative": "terrible",
}
NO_OPINION = "no opinion"
STANCES = (*MOOD_OF, NO_OPINION)
SIDE_OF = dict(zip(MOOD_OF, (1, 1, 0, 0, -1, -1, -1), strict=True))

SHEET_REPLIES = Table(
    "replies",
    (
        Column("date", Kind.DATE, required=True),
        Column("time", Kind.TIME),
        Column("said", label="Answers given", required=True),
    ),
    "survey response",
)
"""A sheet's replies as the import shows them. The `Questionnaire` has their answers one by one."""


class SurveyQuestion(NamedTuple):
    text: str
    kind: QuestionKind


@dataclass(frozen=True, eq=False)
class Questionnaire:
    """What a sheet of replies asked, and what each fan answered."""

    questions: tuple[SurveyQuestion, ...]
    answers: pd.DataFrame  # by sheet row, with a column for each question's place. A blank is None
    is_about_a_match: bool = False  # such as "How do you feel this week?"
