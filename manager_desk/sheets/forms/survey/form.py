"""Reading a sheet of replies."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

import pandas as pd

from manager_desk.engine.columns import LONGEST_TEXT
from manager_desk.engine.surveys.questions import (
    RATED,
    SEPARATOR,
    SHEET_REPLIES,
    QuestionKind,
    Questionnaire,
    SurveyQuestion,
)
from manager_desk.sheets.cells.stances import stance_of, stances
from manager_desk.sheets.cells.text import UNSAVED, Cell, text_of
from manager_desk.sheets.forms.form import Form, Role
from manager_desk.sheets.forms.survey import columns
from manager_desk.sheets.forms.survey.privacy import (
    IDENTIFIES,
    asks_who,
    holds_identifiers,
    unsigned,
    without_contacts,
)
from manager_desk.sheets.forms.survey.stamps import read_stamps
from manager_desk.sheets.forms.survey.subjects import QuestionSubject, is_about_a_match, subject_of
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import HEADING, Sheet

NO_MOOD = "none"
UNKNOWN_ANSWER = "This answer is kept, but its meaning is not known. Give it under Fan mood > Surveys."
NO_ANSWERS = "This row answers no question."
LONGEST_SUMMARY = 300

ROLES = {
    "date": Role("Date of the reply"),
    "time": Role("Time of the reply"),
    "mood": Role("The fans' mood", many=True),
    "rating": Role("A rating", many=True),
    "recommend": Role("Would they recommend the club", many=True),
    "renew": Role("Will they renew", many=True),
    "choice": Role("One of several options", many=True),
    "several": Role("Any of several options", many=True),
    "comment": Role("A comment", many=True),
}


@dataclass(frozen=True, eq=False)
class _Asked:
    """A question on the sheet. Its options may each have a column."""

    text: str
    kind: QuestionKind
    columns: tuple[int, ...]
    answers: pd.Series


class _SurveyForm(Form):
    def recognise(self, layout: Layout) -> tuple[dict[int, str], float]:
        if not columns.is_survey(layout):
            return {}, 0
        return dict(columns.survey_roles(layout)), columns.weight_as_survey(layout)


def _is_complete(roles: set[str]) -> bool:
    return bool(roles - {"date", "time"})


def _read(sheet: Sheet) -> pd.DataFrame:
    if columns.has_second_header(sheet.layout):
        sheet.leave_out(sheet.rows == sheet.layout.block.rows[sheet.layout.at + 1], 0, HEADING)
    names = _leave_out_identities(sheet)
    sheet.drop_totals("date")
    asked = _with_mood_chosen(sheet, _without_signatures(sheet, _questions(sheet), names))
    answers = pd.DataFrame(
        {place: each.answers for place, each in enumerate(asked)}, sheet.rows, dtype=object
    )
    for each in asked:
        _list_unknown_answers(sheet, each)
    is_blank = answers.isna().all(axis="columns")
    sheet.leave_out(is_blank, "date", NO_ANSWERS)
    if not len(sheet.rows):
        return pd.DataFrame()
    answers = answers[~is_blank]
    sheet.survey = Questionnaire(
        tuple(SurveyQuestion(each.text, each.kind) for each in asked),
        answers,
        any(each.kind == "mood" and is_about_a_match(each.text) for each in asked),
    )
    return read_stamps(sheet).assign(said=[summary_of(reply) for reply in answers.to_numpy().tolist()])


def summary_of(answers: Sequence[str | None]) -> str:
    return " · ".join(filter(None, answers))[:LONGEST_SUMMARY]


def _leave_out_identities(sheet: Sheet) -> list[int]:
    """Even if the user has given such a column a role. Returns those of them that may hold names."""
    layout = sheet.layout
    named = []
    for column, header in enumerate(columns.headers_of(layout)):
        if sheet.roles.get(column) in ("date", "time") or not layout.samples[column]:
            continue
        if holds_identifiers(columns.answer_counts(layout, column)):
            sheet.skip_column(column, IDENTIFIES)
        elif asks_who(header.text):
            sheet.skip_column(column, IDENTIFIES)
            named.append(column)
    sheet.roles = {
        column: role for column, role in sheet.roles.items() if column not in sheet.skipped_columns
    }
    return named


def _without_signatures(sheet: Sheet, asked: list[_Asked], names: list[int]) -> list[_Asked]:
    """A fan may sign a comment with the name that one of those columns gives."""
    if not names:
        return asked
    writers = list(zip(*(map(text_of, sheet.cells(column).tolist()) for column in names), strict=True))

    def cleaned(question: _Asked) -> _Asked:
        given = zip(question.answers.tolist(), writers, strict=True)
        comments = [unsigned(text, writer) if isinstance(text, str) else None for text, writer in given]
        return replace(question, answers=pd.Series(comments, sheet.rows, object))

    return [cleaned(each) if each.kind == "comment" else each for each in asked]


def _questions(sheet: Sheet) -> list[_Asked]:
    """In the sheet's order. Two columns with the same words are told apart by a number."""
    headers = columns.headers_of(sheet.layout)
    places: dict[tuple[str, int], list[int]] = {}
    for column, role in sorted(sheet.roles.items()):
        if role not in ("date", "time"):
            header = headers[column]
            is_option = columns.is_option(header, columns.answer_counts(sheet.layout, column))
            text = header.question if is_option else header.text or sheet.layout.name_of(column)
            places.setdefault((text[: LONGEST_TEXT - 10], -1 if is_option else column), []).append(column)
    asked: list[_Asked] = []
    for number, ((text, _), own) in enumerate(places.items()):
        repeats = sum(text == earlier for earlier, _ in list(places)[:number])
        kind = cast(QuestionKind, sheet.roles[own[0]])
        text = f"{text} [{repeats + 1}]" if repeats else text
        asked.append(_Asked(text, kind, tuple(own), _answers(sheet, own, kind)))
    return asked


def _answers(sheet: Sheet, places: list[int], kind: QuestionKind) -> pd.Series:
    given = [sheet.parse(column, _answer) for column in places]
    if kind == "comment" and len(given) == 1:
        return given[0]
    separator = columns.separator_of(columns.answer_counts(sheet.layout, places[0]))
    answers = [SEPARATOR.join(filter(None, options)) for options in zip(*given, strict=True)]
    is_listed = kind == "several"
    counts = Counter(answers)
    options = {
        answer: columns.split_options(answer, separator) if is_listed else [answer]
        for answer in counts
        if answer
    }
    spelt = _usual_spellings(
        option for answer, _ in counts.most_common() for option in options.get(answer, ())
    )
    tidied = {answer: SEPARATOR.join(map(spelt.__getitem__, each)) for answer, each in options.items()}
    return pd.Series([tidied.get(answer) or None for answer in answers], sheet.rows, object)


def _usual_spellings(options: Iterable[str]) -> dict[str, str]:
    """Typed-in replies may have "Happy", "HAPPY" and "happy.". The first spelling stands for the others."""
    first: dict[str, str] = {}
    spelt = {}
    for option in options:
        plain = columns.plain_answer(unicodedata.normalize("NFKC", option))
        spelt[option] = first.setdefault(plain.casefold().rstrip(".!"), plain)
    return spelt


def _answer(cell: Cell) -> str | None:
    text = text_of(cell)
    return without_contacts(text) if text.strip("-–—. ") and cell != UNSAVED else None


def _with_mood_chosen(sheet: Sheet, asked: list[_Asked]) -> list[_Asked]:
    """The user is asked unless one question plainly gives the mood, or plainly none does."""
    ratings = {
        sheet.layout.letter(each.columns[0]): each for each in asked if each.kind in ("mood", "rating")
    }
    if not ratings:
        return asked
    likely, is_plain = _likely_moods(ratings, sheet.context.answers.get("club") or sheet.context.club)
    usual = NO_MOOD if not likely else likely[0] if is_plain and len(likely) == 1 else None
    choices = {letter: each.text[:80] for letter, each in ratings.items()} | {NO_MOOD: "None of them"}
    chosen = ratings.get(sheet.ask("mood", "Which question gives the fans' mood?", choices, usual))
    return [
        replace(each, kind="mood" if each is chosen else "rating") if each in ratings.values() else each
        for each in asked
    ]


def _likely_moods(ratings: dict[str, _Asked], club: str) -> tuple[list[str], bool]:
    """The questions with the best claim, and whether that claim needs no confirming."""
    subjects = {letter: subject_of(each.text, club) for letter, each in ratings.items()}
    possible = [letter for letter in ratings if subjects[letter] is not QuestionSubject.OTHER]
    for likely, is_plain in (
        ([letter for letter, each in ratings.items() if each.kind == "mood"], True),
        ([letter for letter in possible if subjects[letter] is QuestionSubject.MOOD], True),
        ([letter for letter in possible if _has_the_polls_words(ratings[letter].answers)], True),
        ([letter for letter in possible if subjects[letter] is QuestionSubject.PERHAPS_MOOD], False),
    ):
        if likely:
            return likely, is_plain
    return possible, False


def _has_the_polls_words(answers: pd.Series) -> bool:
    """Nobody is asked whether the pies make them worried."""
    return any(stance_of(answer) == "worried" for answer in answers.dropna().unique())


def _list_unknown_answers(sheet: Sheet, question: _Asked) -> None:
    if question.kind in RATED:
        given = question.answers.dropna().unique().tolist()
        unknown = set(given) - stances(question.text, question.kind, given).keys()
        sheet.doubt(question.answers.isin(unknown), question.columns[0], UNKNOWN_ANSWER)


FORM = _SurveyForm(SHEET_REPLIES, ROLES, "at least one question", _is_complete, _read)
