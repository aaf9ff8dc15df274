"""The club's surveys, question by question."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.surveys.questions import RATED, SEPARATOR, SIDE_OF
from manager_desk.engine.surveys.shares import Leaning
from manager_desk.records.club import Club, remembered
from manager_desk.records.surveys import QUESTIONS, REPLIES, SURVEYS, AnswerMeanings, decode_answers
from manager_desk.sheets.cells.stances import stances
from manager_desk.sheets.vocabulary import key_of


@dataclass(frozen=True, eq=False)
class AskedQuestion:
    id: int
    text: str
    kind: str
    answers: pd.Series  # by reply id, of those who gave one
    stances: dict[str, str]  # of the answers that are understood

    @property
    def is_rated(self) -> bool:
        return self.kind in RATED

    @cached_property
    def counts(self) -> pd.Series:
        """By answer, or by option where several could be ticked. Of a ranking, how many put each first."""
        if self.kind != "several":
            return self.answers.value_counts()
        options = self.answers.str.split(SEPARATOR)
        ticks = options.explode().value_counts()
        if not self.is_ranking:
            return ticks
        return options.str[0].value_counts().reindex(ticks.index, fill_value=0).sort_values(ascending=False)

    @cached_property
    def is_ranking(self) -> bool:
        """Whether every fan lists the same options, each in an order of their own."""
        lists = self.answers.unique() if self.kind == "several" else []
        return len(lists) > 1 and len({frozenset(each.split(SEPARATOR)) for each in lists}) == 1

    @cached_property
    def leaning(self) -> Leaning:
        return Leaning.of(self.counts, self.stances)

    @property
    def unknown(self) -> pd.Series:
        """The counts of a rated question's answers that have no stance yet."""
        return self.counts[~self.counts.index.isin(list(self.stances)) & self.is_rated]

    @property
    def sides(self) -> pd.Series:
        """By reply id: 1, 0 or −1, or blank."""
        return self.answers.map({a: SIDE_OF.get(stance) for a, stance in self.stances.items()}).astype(float)


@dataclass(frozen=True, eq=False)
class Survey:
    id: int
    name: str
    is_rolling: bool
    dates: pd.Series  # by reply id
    questions: tuple[AskedQuestion, ...]  # those that someone answered

    @property
    def last_day(self) -> pd.Timestamp:
        return self.dates.max()

    @property
    def mood(self) -> AskedQuestion | None:
        return self.asking("mood")

    def asking(self, kind: str) -> AskedQuestion | None:
        return next((question for question in self.questions if question.kind == kind), None)

    def counterpart(self, other: AskedQuestion) -> AskedQuestion | None:
        """The question with the same words as another survey's."""
        return next((each for each in self.questions if key_of(each.text) == key_of(other.text)), None)


@remembered
def surveys(club: Club) -> list[Survey]:
    """As far as they had got by today, in the order of their last replies."""
    replies = club.table(REPLIES)
    return _surveys(club, replies[replies.date <= club.today])


def stored_surveys(club: Club) -> list[Survey]:
    """Whole, whatever As of says."""
    return _surveys(club, club.stored(REPLIES))


def asked_before(club: Club, survey: Survey, question: AskedQuestion) -> tuple[Survey, AskedQuestion] | None:
    """The last earlier survey that asked the same, and its question."""
    for earlier in reversed(earlier_surveys(club, survey)):
        if same := earlier.counterpart(question):
            return earlier, same
    return None


def earlier_surveys(club: Club, survey: Survey) -> list[Survey]:
    held = surveys(club)
    return held[: [each.id for each in held].index(survey.id)]


def _surveys(club: Club, replies: pd.DataFrame) -> list[Survey]:
    if replies.empty:
        return []
    asked = club.table(QUESTIONS).assign(key=lambda rows: rows.text.map(key_of))
    answers: dict[int, pd.Series] = {}
    for survey_id, rows in replies.groupby("survey_id"):
        own = asked.index[asked.survey_id == survey_id]
        given = np.array(decode_answers(rows, len(own)), object).T
        answers |= {n: pd.Series(each, rows.index).dropna() for n, each in zip(own, given, strict=True)}
    asked = asked.loc[[number for number, given in answers.items() if len(given)]]
    questions = pd.Series(list(_with_stances(club, asked, answers)), asked.index, object)
    found = [
        Survey(number, name, is_rolling, dates, tuple(questions[asked.survey_id == number]))
        for number, name, is_rolling in club.table(SURVEYS).itertuples()
        if len(dates := replies.date[replies.survey_id == number])
    ]
    return sorted(found, key=lambda survey: survey.last_day)


def _with_stances(club: Club, asked: pd.DataFrame, answers: dict[int, pd.Series]) -> list[AskedQuestion]:
    """A scale is judged from its answers in every survey, so that a 4 means the same in each."""
    questions = []
    for number, text, kind, key in asked[["text", "kind", "key"]].itertuples():
        meanings = {}
        if kind in RATED:
            given = {answer for other in asked.index[asked.key == key] for answer in answers[other].unique()}
            meanings = stances(text, kind, given) | club.document(AnswerMeanings, key).stances
        questions.append(AskedQuestion(number, text, kind, answers[number], meanings))
    return questions
