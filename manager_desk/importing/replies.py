"""Knowing a stored reply again on a sheet: by its minute and its answers, since nothing says who gave it."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.surveys.questions import SurveyQuestion
from manager_desk.records.surveys import Answers, DeletedSurvey
from manager_desk.sheets.vocabulary import key_of

DAY = 24 * 60  # minutes
WIDEST_TIME_ZONE = 14 * 60
SAME_FORM = 2 / 3  # of the questions
SAME_EXPORT = 0.9  # of the stored replies' minutes; a few may have been deleted from the form since
FEWEST_TO_TELL = 3


@dataclass(frozen=True, eq=False)
class Replies:
    """Of one survey, on the sheet or in the club file."""

    questions: tuple[SurveyQuestion, ...]
    labels: list[int]  # their numbers among the sheet's rows, or their ids
    minutes: np.ndarray
    answers: list[Answers]
    is_timed: bool

    @property
    def days(self) -> np.ndarray:
        return self.minutes // DAY


def are_timed(replies: pd.DataFrame) -> bool:
    return bool(replies.time.notna().any())


def is_same_survey(new: Replies, old: Replies, quiet: int) -> bool:
    """Whether the same form ran at the same time. Its questions may have been added to or reworded."""
    if new.days.min() > old.days.max() + quiet or old.days.min() > new.days.max() + quiet:
        return False
    first, second = ({key_of(question.text) for question in each.questions} for each in (new, old))
    shared = len(first & second)
    if shared >= SAME_FORM * max(len(first), len(second)) or shared == min(len(first), len(second)):
        return True
    return (shared > 0 or len(first) == len(second)) and _clock_shift(new, old) is not None


def were_deleted(new: Replies, survey: DeletedSurvey) -> np.ndarray:
    """Which of the replies were that survey's. Any that have come since are new."""
    span = Replies(survey.questions, [], np.array([survey.first, survey.last]), [], is_timed=False)
    return is_same_survey(new, span, 0) & (survey.first <= new.minutes) & (new.minutes <= survey.last)


def _clock_shift(new: Replies, old: Replies) -> int | None:
    """If the sheet is a later export of the stored replies: how far its time zone puts them back."""
    if not (new.is_timed and old.is_timed) or len(old.labels) < FEWEST_TO_TELL:
        return None
    hours = range(60, WIDEST_TIME_ZONE + 1, 60)
    stored = Counter(old.minutes.tolist())
    for shift in (0, *(s for s in (*hours, *(-h for h in hours)) if old.minutes.min() - s in new.minutes)):
        if (stored & Counter((new.minutes + shift).tolist())).total() >= SAME_EXPORT * len(old.labels):
            return shift
    return None


def question_places(new: Replies, old: Replies) -> list[int]:
    """A question with new words is the stored one of its place and kind, if that has gone from the sheet."""
    known = {key_of(question.text): place for place, question in enumerate(old.questions)}
    found = [known.pop(key_of(question.text), None) for question in new.questions]
    gone = set(known.values()) if _clock_shift(new, old) is not None else set()
    places = []
    following = len(old.questions)
    for position, (question, place) in enumerate(zip(new.questions, found, strict=True)):
        if place is None and position in gone and old.questions[position].kind == question.kind:
            place = position
        if place is None:
            place = following
            following += 1
        places.append(place)
    return places


def pair_replies(new: Replies, old: Replies, places: list[int], paired: dict[int, int]) -> dict[int, int]:
    """The place among the stored replies of each of the sheet's that is one of them."""
    shift = _clock_shift(new, old)
    by_minute = new.is_timed and old.is_timed
    moments = (new.minutes + (shift or 0), old.minutes) if by_minute else (new.days, old.days)
    new_moments, old_moments = (each.tolist() for each in moments)
    shared = {position: place for position, place in enumerate(places) if place < len(old.questions)}
    used = set(paired.values())
    free_new = [n for n, label in enumerate(new.labels) if label not in paired]
    free_old = [n for n, label in enumerate(old.labels) if label not in used]
    pairs = _matched(
        {n: (new_moments[n], *map(new.answers[n].__getitem__, shared)) for n in free_new},
        {n: (old_moments[n], *map(old.answers[n].__getitem__, shared.values())) for n in free_old},
    )
    if shift is not None:  # what is left of the same minute has been finished or tidied since
        found = set(pairs.values())
        pairs |= _matched(
            {n: new_moments[n] for n in free_new if n not in pairs},
            {n: old_moments[n] for n in free_old if n not in found},
        )
    return pairs


def _matched(new: dict[int, Hashable], old: dict[int, Hashable]) -> dict[int, int]:
    """One to one, since two fans may give the same answers in the same minute."""
    waiting = defaultdict(list)
    for place, key in reversed(old.items()):
        waiting[key].append(place)
    return {place: waiting[key].pop() for place, key in new.items() if waiting.get(key)}
