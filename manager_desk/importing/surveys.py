"""A sheet of replies against the stored surveys: which survey each reply belongs to, and which are new.

Nothing stored says who replied, so a reply is known again by its minute and its answers. None is removed.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from manager_desk.engine.surveys import waves
from manager_desk.engine.surveys.questions import Questionnaire, SurveyQuestion
from manager_desk.importing.comparison import NEW, Comparison, Offer
from manager_desk.importing.votes import SECOND_POLL
from manager_desk.records.imports import IMPORTS
from manager_desk.records.surveys import (
    QUESTIONS,
    REPLIES,
    SURVEYS,
    Answers,
    decode_answers,
    encode_answers,
    store_question_kind,
)
from manager_desk.sheets.forms.survey.form import summary_of
from manager_desk.sheets.sheet import Question
from manager_desk.sheets.vocabulary import key_of
from manager_desk.storage.change import Change, Reader

DAY = 24 * 60  # minutes
WIDEST_TIME_ZONE = 14 * 60
SAME_FORM = 2 / 3  # of the questions
SAME_EXPORT = 0.9  # of the stored replies' minutes; a few may have been deleted from the form since
FEWEST_TO_TELL = 3


@dataclass(frozen=True, eq=False)
class _Replies:
    """Of one survey, on the sheet or in the club file."""

    questions: tuple[SurveyQuestion, ...]
    labels: list[int]  # their numbers among the sheet's rows, or their ids
    minutes: np.ndarray
    answers: list[Answers]
    is_timed: bool

    @property
    def days(self) -> np.ndarray:
        return self.minutes // DAY


@dataclass(frozen=True, eq=False)
class _Addition:
    """What one survey gains. `places` gives each of the sheet's questions its place among the survey's."""

    survey_id: int | None  # None for a new one
    places: list[int]
    numbers: list[int] = field(default_factory=list)  # of the sheet's rows that are new
    corrected: dict[int, Answers] = field(default_factory=dict)  # stored replies, by id
    is_rolling: bool = False


@dataclass(frozen=True, eq=False)
class SurveyComparison(Comparison):
    additions: tuple[_Addition, ...] = ()
    rereads_questions: bool = False  # whether the user has said that one asks something else

    @property
    def has_news(self) -> bool:
        return super().has_news or self.rereads_questions


def compare_survey(offer: Offer, reader: Reader) -> Comparison:
    all_new = Comparison.of_new_rows(offer, offer.rows)
    if offer.survey is None or offer.rows.empty:
        return all_new
    rows = all_new.rows
    stored = dict(_stored_surveys(reader))
    quiet = waves.QUIET_DAYS_OF_A_POLL if offer.survey.is_about_a_match else waves.QUIET_DAYS
    ids: dict[int, int] = {}
    earlier: dict[int, str] = {}  # the summaries of the stored replies that change
    additions: list[_Addition] = []
    questions: list[Question] = []
    for wave in _waves(offer.survey, offer.rows, quiet):
        taken = {each.survey_id for each in additions}
        is_rolling = offer.survey.is_about_a_match or waves.is_left_open(wave.days)
        target = _Addition(None, list(range(len(wave.questions))), is_rolling=is_rolling)
        for survey_id, old in stored.items():
            if not _is_same_survey(wave, old, quiet):
                continue
            has_run_on = is_rolling and not (offer.survey.is_about_a_match or waves.is_left_open(old.days))
            addition = _Addition(survey_id, _places(wave, old), is_rolling=has_run_on)
            pairs = _pair(wave, old, addition.places, ids)
            if not wave.is_timed and 0 < len(pairs) < np.isin(old.days, wave.days).sum():
                questions = [_ask_if_second(offer, reader)]
                pairs = {} if questions[0].answer == "add" else pairs
            for new_place, old_place in pairs.items():
                number = wave.labels[new_place]
                ids[number] = old.labels[old_place]
                merged = _placed(wave.answers[new_place], addition.places, old.answers[old_place])
                if _trimmed(merged) != _trimmed(old.answers[old_place]):
                    addition.corrected[ids[number]] = merged
                    earlier[number] = summary_of(old.answers[old_place])
            additions.append(addition)
            target = target if survey_id in taken else addition
        if target.survey_id is None:
            additions.append(target)
        target.numbers.extend(number for number in wave.labels if number not in ids)
    after = rows.loc[list(ids)]
    unchanged = pd.DataFrame(False, after.index, after.columns)
    return SurveyComparison(
        **vars(all_new)
        | {
            "ids": pd.Series(ids, dtype="int64").reindex(rows.index, fill_value=NEW),
            "before": after.assign(said=pd.Series(earlier, dtype="str").combine_first(after.said)),
            "after": after,
            "changed": unchanged.assign(said=after.index.isin(list(earlier))),
            "conflicts": unchanged,
            "questions": tuple(questions),
            "last_id": max((max(old.labels) for old in stored.values()), default=0),
        },
        additions=tuple(additions),
        rereads_questions=_is_told(offer),
    )


def store_survey(change: Change, comparison: SurveyComparison) -> pd.Series:
    """Returns the id of each of the sheet's rows."""
    offer = comparison.offer
    assert offer.survey is not None
    answers = offer.survey.answers.loc[offer.rows.index].to_numpy().tolist()
    ids = comparison.ids.to_numpy(copy=True)
    for addition in comparison.additions:
        rows = comparison.rows.loc[addition.numbers]
        survey_id = addition.survey_id
        if survey_id is None and rows.empty:
            continue
        if survey_id is None:
            name = f"{'Poll from' if addition.is_rolling else 'Survey of'} {rows.date.min():%B %Y}"
            (survey_id,) = change.add(SURVEYS, [{"name": name}])
        _store_questions(change, survey_id, offer.survey.questions, addition.places, rereads=_is_told(offer))
        corrected = encode_answers(list(addition.corrected.values()))
        change.update(REPLIES, pd.DataFrame({"answers": corrected}, list(addition.corrected)))
        added = [answers[number] for number in addition.numbers]
        if addition.places != list(range(len(addition.places))):
            added = [_placed(reply, addition.places, ()) for reply in added]
        ids[addition.numbers] = change.add(
            REPLIES, rows.assign(survey_id=survey_id, answers=encode_answers(added))
        )
        if addition.is_rolling:
            change.update(SURVEYS, {survey_id: {"is_rolling": True}})
    return pd.Series(ids)


def _is_told(offer: Offer) -> bool:
    return offer.source.is_remapped or "mood" in offer.source.answers


def _store_questions(
    change: Change, survey_id: int, questions: Sequence[SurveyQuestion], places: list[int], *, rereads: bool
) -> None:
    """A stored question keeps its kind, which the user may have corrected, unless this import was told."""
    stored = change.read(QUESTIONS).query("survey_id == @survey_id")
    for (text, kind), place in zip(questions, places, strict=True):
        if place >= len(stored):
            is_second_mood = kind == "mood" and (stored.kind == "mood").any()
            row = {"survey_id": survey_id, "text": text, "kind": "rating" if is_second_mood else kind}
            change.add(QUESTIONS, [row])
        elif rereads:
            store_question_kind(change, int(stored.index[place]), kind)


def _minutes(replies: pd.DataFrame) -> np.ndarray:
    codes, times = pd.factorize(replies.time)
    clock = np.array([*(60 * int(time[:2]) + int(time[3:]) for time in times), 0])
    return replies.date.to_numpy("datetime64[m]").astype(int) + clock[codes]


def _stored_surveys(reader: Reader) -> Iterator[tuple[int, _Replies]]:
    asked = reader.read(QUESTIONS)
    for _, rows in reader.read(REPLIES).groupby("survey_id"):
        survey_id = int(rows.survey_id.iloc[0])
        own = asked[asked.survey_id == survey_id]
        questions = tuple(map(SurveyQuestion, own.text, own.kind))
        answers = decode_answers(rows, len(questions))
        yield survey_id, _Replies(questions, rows.index.tolist(), _minutes(rows), answers, _is_timed(rows))


def _waves(survey: Questionnaire, rows: pd.DataFrame, quiet: int) -> Iterator[_Replies]:
    minutes = _minutes(rows)
    answers = survey.answers.loc[rows.index].to_numpy()
    for wave in waves.waves(minutes // DAY, quiet):
        replies = list(map(tuple, answers[wave].tolist()))
        yield _Replies(survey.questions, wave.tolist(), minutes[wave], replies, _is_timed(rows))


def _is_timed(replies: pd.DataFrame) -> bool:
    return bool(replies.time.notna().any())


def _is_same_survey(new: _Replies, old: _Replies, quiet: int) -> bool:
    """Whether the same form ran at the same time. Its questions may have been added to or reworded."""
    if new.days.min() > old.days.max() + quiet or old.days.min() > new.days.max() + quiet:
        return False
    first, second = ({key_of(question.text) for question in each.questions} for each in (new, old))
    shared = len(first & second)
    if shared >= SAME_FORM * max(len(first), len(second)) or shared == min(len(first), len(second)):
        return True
    return (shared > 0 or len(first) == len(second)) and _clock_shift(new, old) is not None


def _clock_shift(new: _Replies, old: _Replies) -> int | None:
    """If the sheet is a later export of the stored replies: how far its time zone puts them back."""
    if not (new.is_timed and old.is_timed) or len(old.labels) < FEWEST_TO_TELL:
        return None
    hours = range(60, WIDEST_TIME_ZONE + 1, 60)
    stored = Counter(old.minutes.tolist())
    for shift in (0, *(s for s in (*hours, *(-h for h in hours)) if old.minutes.min() - s in new.minutes)):
        if (stored & Counter((new.minutes + shift).tolist())).total() >= SAME_EXPORT * len(old.labels):
            return shift
    return None


def _places(new: _Replies, old: _Replies) -> list[int]:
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


def _pair(new: _Replies, old: _Replies, places: list[int], paired: dict[int, int]) -> dict[int, int]:
    """The place among the stored replies of each of the sheet's that is one of them."""
    shift = _clock_shift(new, old)
    are_timed = new.is_timed and old.is_timed
    moments = (new.minutes + (shift or 0), old.minutes) if are_timed else (new.days, old.days)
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


def _placed(answers: Sequence[str | None], places: list[int], stored: Answers) -> Answers:
    """The sheet's answers in the survey's order. A blank never wipes a stored one."""
    placed = [*stored, *[None] * (max(places) + 1 - len(stored))]
    for answer, place in zip(answers, places, strict=True):
        placed[place] = answer or placed[place]
    return tuple(placed)


def _trimmed(answers: Answers) -> Answers:
    """Without the blanks that a question added since leaves at the end."""
    return _trimmed(answers[:-1]) if answers and answers[-1] is None else answers


def _ask_if_second(offer: Offer, reader: Reader) -> Question:
    """Without times, a few more replies for a day look just like a part of those that are stored."""
    usual = "same" if offer.digest in set(reader.read(IMPORTS).digest) else None
    choices = {"add": "Further replies: add them", "same": "The same replies again"}
    answer = offer.source.answers.get(SECOND_POLL)
    text = "This survey already has replies for these days. What are the sheet's?"
    return Question(SECOND_POLL, text, choices, answer if answer in choices else usual)
