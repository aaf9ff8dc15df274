"""A sheet of replies against the stored surveys: which survey each reply belongs to, and which are new."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from manager_desk.engine.surveys import waves
from manager_desk.engine.surveys.questions import Questionnaire, SurveyQuestion
from manager_desk.importing.comparison import DELETED, NEW, Comparison, Offer, ask_about_deleted
from manager_desk.importing.memory import layout_key
from manager_desk.importing.replies import (
    DAY,
    Replies,
    are_timed,
    is_same_survey,
    pair_replies,
    question_places,
    were_deleted,
)
from manager_desk.importing.sources import Source
from manager_desk.importing.votes import SECOND_POLL
from manager_desk.records.imports import IMPORTS, KnownLayout
from manager_desk.records.surveys import (
    QUESTIONS,
    REPLIES,
    SURVEYS,
    Answers,
    DeletedSurvey,
    decode_answers,
    encode_answers,
    minutes_of,
    questions_of,
    store_question_kind,
)
from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.survey.form import summary_of
from manager_desk.sheets.sheet import Question
from manager_desk.storage.change import Change, Reader

GONE = 0  # in place of the id of a reply that stays deleted
LONGEST_NAME = 60
_DOWNLOAD_MARKS = re.compile(r"\([^()]*\)| - .*respon.*", re.IGNORECASE)  # such as "(Responses)" or "(1-150)"


@dataclass(frozen=True, eq=False)
class _Addition:
    """What one survey gains. `places` gives each of the sheet's questions its place among the survey's."""

    survey_id: int | None  # None for a new one
    places: list[int]
    numbers: list[int] = field(default_factory=list)  # of the sheet's rows that are new
    corrected: dict[int, Answers] = field(default_factory=dict)  # stored replies, by id
    becomes_rolling: bool = False


@dataclass(frozen=True, eq=False)
class SurveyComparison(Comparison):
    additions: tuple[_Addition, ...] = ()
    rereads_questions: bool = False  # whether the user has said that one asks something else

    @property
    def has_news(self) -> bool:
        return super().has_news or self.rereads_questions


@dataclass
class _Sorting:
    """The sheet's replies, as they are sorted survey by survey among the stored ones."""

    stored: dict[int, Replies]  # by survey id
    is_about_a_match: bool
    second_poll: Question
    is_asked: bool = False
    ids: dict[int, int] = field(default_factory=dict)  # of the sheet's rows that are stored
    outdated: dict[int, Answers] = field(default_factory=dict)  # what is stored of those that have changed
    deleted: set[int] = field(default_factory=set)  # the sheet's rows that were stored once
    additions: list[_Addition] = field(default_factory=list)

    @property
    def quiet_days(self) -> int:
        return waves.QUIET_DAYS_OF_A_POLL if self.is_about_a_match else waves.QUIET_DAYS

    def place(self, wave: Replies) -> None:
        """Its new replies join the stored survey that it continues, unless an earlier wave has that one."""
        taken = {each.survey_id for each in self.additions}
        related = [
            self._held_against(wave, survey_id)
            for survey_id, old in self.stored.items()
            if is_same_survey(wave, old, self.quiet_days)
        ]
        self.additions += related
        target = next((each for each in reversed(related) if each.survey_id not in taken), None)
        if target is None:
            is_rolling = self.is_about_a_match or waves.is_left_open(wave.days)
            target = _Addition(None, list(range(len(wave.questions))), becomes_rolling=is_rolling)
            self.additions.append(target)
        target.numbers.extend(number for number in wave.labels if number not in self.ids)

    def note_deleted(self, wave: Replies, surveys: Collection[DeletedSurvey]) -> None:
        for survey in surveys:
            self.deleted |= set(np.array(wave.labels)[were_deleted(wave, survey)].tolist()) - self.ids.keys()

    def _held_against(self, wave: Replies, survey_id: int) -> _Addition:
        old = self.stored[survey_id]
        has_run_on = waves.is_left_open(np.r_[old.days, wave.days]) and not waves.is_left_open(old.days)
        addition = _Addition(survey_id, question_places(wave, old), becomes_rolling=has_run_on)
        pairs = pair_replies(wave, old, addition.places, self.ids)
        if not wave.is_timed and 0 < len(pairs) < np.isin(old.days, wave.days).sum():
            self.is_asked = True
            pairs = {} if self.second_poll.answer == "add" else pairs
        for new_place, old_place in pairs.items():
            number = wave.labels[new_place]
            before = old.answers[old_place]
            after = _placed(wave.answers[new_place], addition.places, before)
            self.ids[number] = old.labels[old_place]
            if after[: len(before)] != before or any(after[len(before) :]):
                addition.corrected[self.ids[number]] = after
                self.outdated[number] = before
        return addition


def compare_survey(offer: Offer, reader: Reader, *, is_refresh: bool) -> Comparison:
    """A reply that has left the sheet stays in the club file. Deleted ones stay so in a refresh."""
    all_new = SurveyComparison(**vars(Comparison.of_new_rows(offer, offer.rows)))
    if offer.survey is None or offer.rows.empty:
        return all_new
    stored = dict(_stored_surveys(reader))
    sorting = _Sorting(stored, offer.survey.is_about_a_match, _ask_if_second(offer, reader))
    deleted_surveys = reader.documents(DeletedSurvey).values()
    for wave in _waves(offer.survey, offer.rows, sorting.quiet_days):
        sorting.place(wave)
        sorting.note_deleted(wave, deleted_surveys)
    if is_refresh and DELETED not in offer.source.answers:
        offer = offer._replace(source=offer.source.answered(DELETED, "keep"))
    about_deleted, left_out = ask_about_deleted(offer, all_new.sheet_rows[sorted(sorting.deleted)])
    gone = dict.fromkeys(sorting.deleted if left_out else (), GONE)
    after = all_new.rows.loc[list(sorting.ids)]
    said_before = pd.Series({n: summary_of(answers) for n, answers in sorting.outdated.items()}, dtype="str")
    is_changed = after.index.isin(said_before.index)
    no_cells = pd.DataFrame(False, after.index, after.columns)
    return replace(
        all_new,
        ids=pd.Series(sorting.ids | gone, dtype="int64").reindex(all_new.rows.index, fill_value=NEW),
        before=after.assign(said=after.said.mask(is_changed, said_before)),
        after=after,
        changed=no_cells.assign(said=is_changed),
        conflicts=no_cells,
        doubts=(*all_new.doubts, *left_out),
        questions=(*[sorting.second_poll] * sorting.is_asked, *about_deleted),
        last_id=max((max(old.labels) for old in stored.values()), default=0),
        additions=tuple(
            replace(each, numbers=[n for n in each.numbers if n not in gone]) for each in sorting.additions
        ),
        rereads_questions=_is_told(offer.source, reader),
    )


def store_survey(change: Change, comparison: SurveyComparison) -> pd.Series:
    """Returns the id of each of the sheet's rows."""
    offer = comparison.offer
    if offer.survey is None:  # every reply was left out
        return comparison.ids
    answers = offer.survey.answers.loc[offer.rows.index].to_numpy().tolist()
    ids = comparison.ids.to_numpy(copy=True)
    for addition in comparison.additions:
        rows = comparison.rows.loc[addition.numbers]
        survey_id = addition.survey_id
        if survey_id is None and rows.empty:
            continue
        if survey_id is None:
            name = _name(offer.source, rows.date.min(), is_rolling=addition.becomes_rolling)
            (survey_id,) = change.add(SURVEYS, [{"name": name}])
        _store_questions(
            change, survey_id, offer.survey.questions, addition.places, rereads=comparison.rereads_questions
        )
        corrected = encode_answers(list(addition.corrected.values()))
        change.update(REPLIES, pd.DataFrame({"answers": corrected}, list(addition.corrected)))
        added = [answers[number] for number in addition.numbers]
        if addition.places != list(range(len(addition.places))):
            added = [_placed(reply, addition.places, ()) for reply in added]
        ids[addition.numbers] = change.add(
            REPLIES, rows.assign(survey_id=survey_id, answers=encode_answers(added))
        )
        if addition.becomes_rolling:
            change.update(SURVEYS, {survey_id: {"is_rolling": True}})
    return pd.Series(ids)


def _name(source: Source, first_day: pd.Timestamp, *, is_rolling: bool) -> str:
    """The survey tools name a download after its form, which tells two surveys of one month apart."""
    form = " ".join(
        _DOWNLOAD_MARKS.sub("", source.path.stem if source.path else "").replace("_", " ").split()
    )
    if any(map(str.isalpha, vocabulary.without("any_survey", form))):
        return f"{form[0].upper()}{form[1:LONGEST_NAME]} ({'from ' * is_rolling}{first_day:%b %Y})"
    return f"{'Poll from' if is_rolling else 'Survey of'} {first_day:%B %Y}"


def _is_told(source: Source, reader: Reader) -> bool:
    """Whether the user says something new of the columns. What was said last time is merely remembered."""
    known = reader.document(KnownLayout, layout_key(source.found.layout))
    is_remapped = source.is_remapped and dict(source.found.roles) != known.roles
    return is_remapped or source.answers.get("mood") != known.answers.get("mood")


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


def _stored_surveys(reader: Reader) -> Iterator[tuple[int, Replies]]:
    asked = reader.read(QUESTIONS)
    for _, rows in reader.read(REPLIES).groupby("survey_id"):
        survey_id = int(rows.survey_id.iloc[0])
        questions = questions_of(asked, survey_id)
        answers = decode_answers(rows, len(questions))
        yield survey_id, Replies(questions, rows.index.tolist(), minutes_of(rows), answers, are_timed(rows))


def _waves(survey: Questionnaire, rows: pd.DataFrame, quiet: int) -> Iterator[Replies]:
    minutes = minutes_of(rows)
    answers = survey.answers.loc[rows.index].to_numpy()
    for wave in waves.waves(minutes // DAY, quiet):
        replies = list(map(tuple, answers[wave].tolist()))
        yield Replies(survey.questions, wave.tolist(), minutes[wave], replies, are_timed(rows))


def _placed(answers: Sequence[str | None], places: list[int], stored: Answers) -> Answers:
    """The sheet's answers in the survey's order. A blank never wipes a stored one."""
    placed = [*stored, *[None] * (max(places) + 1 - len(stored))]
    for answer, place in zip(answers, places, strict=True):
        placed[place] = answer or placed[place]
    return tuple(placed)


def _ask_if_second(offer: Offer, reader: Reader) -> Question:
    """Without times, a few more replies for a day look just like a part of those that are stored."""
    usual = "same" if offer.digest in set(reader.read(IMPORTS).digest) else None
    choices = {"add": "Further replies: add them", "same": "The same replies again"}
    answer = offer.source.answers.get(SECOND_POLL)
    text = "This survey already has replies for these days. What are the sheet's?"
    return Question(SECOND_POLL, text, choices, answer if answer in choices else usual)
