"""What the fans wrote, and what about."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.surveys.topics import TopicCount, count_topics, is_clearly_more, mentions, quotation
from manager_desk.queries.mood.surveys import Survey, earlier_surveys, surveys
from manager_desk.records.club import Club, remembered
from manager_desk.records.surveys import TopicWords
from manager_desk.sheets import vocabulary
from manager_desk.shipped import RESOURCES

LONGEST_REFUSAL = 20  # letters, as in "Nothing to add"


@dataclass(frozen=True, eq=False)
class Comments:
    """Both frames have a row for each comment, indexed by its reply."""

    rows: pd.DataFrame  # date, text, question, and its writer's side: 1, 0, −1 or blank
    mentioned: pd.DataFrame  # a flag for each topic
    topics: dict[str, TopicCount]  # the most mentioned first
    quotations: dict[str, str]

    @cached_property
    def _folded(self) -> list[str]:
        return [text.casefold() for text in self.rows.text.tolist()]

    def holding(self, words: str) -> np.ndarray:
        """Which hold every one of the words, in any case."""
        found = np.ones(len(self.rows), bool)
        for word in words.casefold().split():
            found &= np.array([word in text for text in self._folded], bool)
        return found


@remembered
def comments_in(club: Club, survey_id: int) -> Comments:
    survey = next(each for each in surveys(club) if each.id == survey_id)
    written = [
        pd.DataFrame({"text": question.answers, "question": question.text})
        for question in survey.questions
        if question.kind == "comment"
    ]
    rows = pd.concat(written) if written else pd.DataFrame({"text": [], "question": []}, dtype=object)
    rows = rows[np.array([_says_something(text) for text in rows.text.tolist()], bool)]
    rows = rows.assign(date=survey.dates.reindex(rows.index), side=_sides(survey).reindex(rows.index))
    rows = rows.sort_values("date", ascending=False, kind="stable")
    mentioned = mentions(rows.text, topic_phrases(club))
    topics = count_topics(mentioned, rows.side)
    quotations = {topic: quotation(rows.text, mentioned, rows.side, topic) for topic in topics}
    return Comments(rows, mentioned, topics, quotations)


def comments_before(club: Club, survey: Survey) -> Comments | None:
    """Those of the last earlier survey that had any."""
    earlier = [each for each in earlier_surveys(club, survey) if each.asking("comment")]
    return comments_in(club, earlier[-1].id) if earlier else None


def rising_topics(now: Comments, before: Comments | None) -> list[str]:
    if before is None:
        return []
    return [t for t, count in now.topics.items() if is_clearly_more(count.writers, before.topics[t].writers)]


def topic_phrases(club: Club) -> dict[str, list[str]]:
    """The shipped words with the club's own."""
    shipped = shipped_topics()
    own = club.document(TopicWords).words
    return {topic: f"{shipped.get(topic, '')},{own.get(topic, '')}".split(",") for topic in shipped | own}


@cache
def shipped_topics() -> dict[str, str]:
    return tomllib.loads((RESOURCES / "mood" / "topics.toml").read_text(encoding="utf-8"))


def _says_something(comment: str) -> bool:
    return len(comment) > LONGEST_REFUSAL or not vocabulary.meaning("no_comment", comment)


def _sides(survey: Survey) -> pd.Series:
    """By reply: from its mood, or in a survey that asks for none, from the balance of its ratings."""
    rated = [survey.mood] if survey.mood else [question for question in survey.questions if question.is_rated]
    if not rated:
        return pd.Series(np.nan, survey.dates.index)
    return (
        pd.concat([question.sides for question in rated], axis="columns").mean(axis="columns").pipe(np.sign)
    )
