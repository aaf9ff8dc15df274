"""Fans' surveys, with every reply as it was given, and what the user has said of their words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.surveys.questions import STANCES, QuestionKind, SurveyQuestion
from manager_desk.errors import DeskError
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.sheets.vocabulary import key_of
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always, from_day

Answers = tuple[str | None, ...]  # one fan's, in the order of the survey's questions


class _Json(Column):
    """Several answers together may be longer than any one text is allowed to be."""

    def faults(self, values: pd.Series) -> Iterator[tuple[ArrayLike, str]]:
        return iter(())


_SURVEY_ID = Column("survey_id", Kind.INTEGER, required=True)
SURVEYS = Stored(
    "surveys",
    (
        Column("name", required=True),
        Column(
            "is_rolling",
            Kind.FLAG,
            "Fans answer it after every match",
            "Its replies then count match by match, and not as one survey",
        ),
    ),
    "survey",
    known=always,
)
QUESTIONS = Stored(
    "survey_questions",
    (
        _SURVEY_ID,
        Column("text", label="Question", required=True),
        Column("kind", Kind.CHOICE, "Asks for", required=True, choices=get_args(QuestionKind)),
    ),
    "question",
    known=always,
)
REPLIES = Stored(
    "survey_replies",
    (_SURVEY_ID, Column("date", Kind.DATE, required=True), Column("time", Kind.TIME), _Json("answers")),
    "reply",
    known=from_day("date"),
)
STANCE = Column("stance", Kind.CHOICE, "Counts as", "What this answer means", choices=STANCES)


class AnswerMeanings(Document, frozen=True, tag="survey answers"):
    """The stance that the user has given to each answer. Kept under its question's `key_of`."""

    stances: dict[str, str] = {}  # noqa: RUF012 - msgspec copies it


class TopicWords(Document, frozen=True, tag="comment topics"):
    """The club's own words for each topic, between commas. A topic that is not shipped is a new one."""

    words: dict[str, str] = {}  # noqa: RUF012


class DeletedSurvey(Document, frozen=True, tag="deleted survey"):
    """Enough to know its replies again on their sheet, and none of their answers. Kept under its id."""

    questions: tuple[SurveyQuestion, ...] = ()
    first: int = 0  # the minutes of its first and last replies, as `minutes_of` counts them
    last: int = 0


def minutes_of(replies: pd.DataFrame) -> np.ndarray:
    """Since 1970. A reply with no time was given at midnight."""
    codes, times = pd.factorize(replies.time)
    clock = np.array([*(60 * int(time[:2]) + int(time[3:]) for time in times), 0])
    return replies.date.to_numpy("datetime64[m]").astype(int) + clock[codes]


def questions_of(asked: pd.DataFrame, survey_id: int) -> tuple[SurveyQuestion, ...]:
    own = asked[asked.survey_id == survey_id]
    return tuple(map(SurveyQuestion, own.text, own.kind))


def encode_answers(replies: Sequence[Answers]) -> list[str]:
    return [msgspec.json.encode(answers).decode() for answers in replies]


def decode_answers(replies: pd.DataFrame, questions: int) -> list[Answers]:
    """A reply that was stored before a question was added has no answer to it."""
    try:
        decoded = msgspec.json.decode(f"[{','.join(replies.answers.tolist())}]", type=list[Answers])
    except msgspec.DecodeError as error:
        raise DeskError("The club file holds something unreadable among its survey replies.") from error
    return [(*answers, *[None] * (questions - len(answers)))[:questions] for answers in decoded]


@dataclass(frozen=True)
class StanceEdits(RowEdits):
    """A row on screen is one of a question's `answers`, by place. The meaning holds wherever it is asked."""

    table: Stored = Stored("answers", (STANCE,), "answer", known=always)  # noqa: RUF009 - it is frozen
    can_add: bool = False
    can_delete: bool = False
    question: str = ""
    answers: tuple[str, ...] = ()

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        key = key_of(self.question)
        given = {self.answers[place]: cells["stance"] for place, cells in changed.items()}
        stances = change.document(AnswerMeanings, key).stances | given
        change.save(AnswerMeanings(stances={a: s for a, s in stances.items() if s in STANCES}), key)
        return []


def delete_survey(survey_id: int) -> Edit:
    def delete(change: Change) -> None:
        replies = change.read(REPLIES)
        minutes = minutes_of(replies[replies.survey_id == survey_id])
        questions = questions_of(change.read(QUESTIONS), survey_id)
        if len(minutes):
            trace = DeletedSurvey(questions=questions, first=int(minutes.min()), last=int(minutes.max()))
            change.save(trace, str(survey_id))
        change.delete(SURVEYS, [survey_id])

    return Edit("Delete a survey", delete)


def set_question_kind(question_id: int, kind: str) -> Edit:
    return Edit("Change what a question asks", lambda change: store_question_kind(change, question_id, kind))


def store_question_kind(change: Change, question_id: int, kind: str) -> None:
    """A survey has one question for the mood, so another that had it becomes a rating."""
    if kind == "mood":
        survey_id = change.read_rows(QUESTIONS, [question_id]).survey_id.iloc[0]
        stored = change.read(QUESTIONS)
        others = stored.index[(stored.survey_id == survey_id) & (stored.kind == "mood")]
        change.update(QUESTIONS, {other: {"kind": "rating"} for other in others})
    change.update(QUESTIONS, {question_id: {"kind": kind}})


def set_topic_words(topic: str, words: str | None) -> Edit:
    """With no words, the club's own are taken away."""

    def save(change: Change) -> None:
        kept = change.document(TopicWords).words | {topic: words or ""}
        change.save(TopicWords(words={name: text for name, text in kept.items() if text}))

    return Edit("Change a topic's words", save)
