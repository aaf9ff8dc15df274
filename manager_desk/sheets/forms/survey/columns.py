"""Which columns of a sheet are a survey's questions, and of what kind.

A column is kept only if it is positively a question: fans' answers repeat, or run to sentences. A column of
names does neither, whatever its header.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from manager_desk.engine.surveys.questions import RATED, QuestionKind
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date, read_clock, read_written
from manager_desk.sheets.cells.stances import number_in, stance_of
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.forms.form import NAMED_SHARE, UNNAMED_SHARE
from manager_desk.sheets.forms.survey.privacy import asks_who, holds_identifiers
from manager_desk.sheets.forms.survey.stamps import day_and_clock
from manager_desk.sheets.forms.survey.subjects import QuestionSubject, subject_of
from manager_desk.sheets.layout import NO_HEADER, Layout

EVIDENCE = 100  # columns of ratings pass for amounts, marks or counts, so a survey outweighs any other form
OPINION_WEIGHT = 2.5  # more than a name and an age, which a fan may give too
SAMPLED = 400  # answers to each question
MOST_QUESTIONS = 300
MOST_STEPS = 15  # of a scale, with a few stray answers
UNDERSTOOD_SHARE = 0.6  # of the answers to a rated question
SENTENCE_WORDS = 4
BUSY_DAY = 4  # replies, among which some would choose the same option
ONCE_A_DAY = 0.9


class QuestionHeader(NamedTuple):
    """SurveyMonkey writes a question once, and beneath it each of its options or rows."""

    question: str
    part: str = ""

    @property
    def text(self) -> str:
        is_named = self.part and not vocabulary.meaning("survey_part", self.part)
        return f"{self.question} – {self.part}" if is_named else self.question


def has_second_header(layout: Layout) -> bool:
    """Whether the next row goes on with the header: it says "Response", or heads what the first does not."""
    cells = layout.block.cells
    if layout.at == NO_HEADER or layout.at + 2 >= len(cells):
        return False
    second = [cell for cell in cells[layout.at + 1] if cell != ""]
    is_marked = any(vocabulary.meaning("survey_part", text_of(cell)) for cell in second)
    fills_gaps = cells[layout.at + 1, 0] == "" and "" in cells[layout.at].tolist()
    return not any(map(is_whole_date, second)) and (is_marked or fills_gaps)


def headers_of(layout: Layout) -> list[QuestionHeader]:
    if layout.at == NO_HEADER:
        return [QuestionHeader("")] * layout.width
    upper = [text_of(cell) for cell in layout.block.cells[layout.at]]
    if not has_second_header(layout):
        return [QuestionHeader(text) for text in upper]
    headers: list[QuestionHeader] = []
    for text, part in zip(upper, map(text_of, layout.block.cells[layout.at + 1]), strict=True):
        headers.append(QuestionHeader(text or (headers[-1].question if headers and part else ""), part))
    return headers


def answer_counts(layout: Layout, column: int) -> Counter[str]:
    """Of a sample of the column's answers, from all the way down it."""
    cells = layout.block.cells[layout.at + 1 + has_second_header(layout) :, column]
    given = cells[cells != ""]
    places = np.linspace(0, len(given) - 1, min(len(given), SAMPLED)).astype(int)
    return Counter(plain_answer(text_of(cell)[:1000]) for cell in given[places])


def plain_answer(answer: str) -> str:
    """A spreadsheet may have saved a 4 as 4.0."""
    return f"{float(answer):g}" if re.fullmatch(r"\d\d?(?:\.0+|E\+0[01])", answer) else answer


def is_option(header: QuestionHeader, counts: Counter[str]) -> bool:
    """Whether the column is one option of its question, which those who chose it repeat."""
    return bool(header.part) and set(counts) <= {plain_answer(header.part)}


@lru_cache(maxsize=4)
def survey_roles(layout: Layout) -> dict[int, str]:
    """The date and the questions, whether or not they add up to a survey."""
    if layout.at == NO_HEADER or layout.width > MOST_QUESTIONS:
        return {}
    headers = headers_of(layout)
    counts = [answer_counts(layout, column) for column in range(layout.width)]
    options: dict[str, Counter[str]] = {}
    for header, given in zip(headers, counts, strict=True):
        if is_option(header, given):
            options.setdefault(header.question, Counter()).update(given)
    roles = _stamp_roles(layout, headers)
    for column, (header, given) in enumerate(zip(headers, counts, strict=True)):
        if column in roles or not header.question or asks_who(header.text) or holds_identifiers(given):
            continue
        kind: QuestionKind | None
        if is_option(header, given):
            kind = _rated_kind(header.question, options[header.question]) or "several"
        else:
            kind = _rated_kind(header.text, given) or _unrated_kind(header, given)
        if kind and given and not (kind == "choice" and _names_regulars(layout, column, roles)):
            roles[column] = kind
    return roles


def is_survey(layout: Layout) -> bool:
    """Whether it asks for opinions, in questions or in a form's columns of ratings."""
    if layout.at == NO_HEADER or _is_under_the_header(layout) or not _may_be_survey(layout):
        return False
    headers = [header.text for header in headers_of(layout)]
    roles = survey_roles(layout)
    rated = [headers[column] for column, role in roles.items() if role in RATED]
    comments = [headers[column] for column, role in roles.items() if role == "comment"]
    is_stamped = _is_stamped(layout)
    if any(map(_is_question, rated)) or (is_stamped and any(map(_is_question, comments))):
        return True
    others = [h for column, h in enumerate(headers) if column not in roles and layout.samples[column]]
    if is_stamped:
        return bool(rated) and all(asks_who(h) or vocabulary.meaning("survey_stamp", h) for h in others)
    is_all_opinion = all(role in (*RATED, "comment", "date", "time") for role in roles.values())
    return "date" in roles.values() and is_all_opinion and all(map(asks_who, others)) and _are_topics(rated)


def weight_as_survey(layout: Layout) -> float:
    """How strongly a sheet that asks for opinions speaks for a survey.

    A list of players or matches may have a column such as "My rating out of 10". So where opinions are
    not most of the sheet, and no form has stamped it, they are weighed against the columns of facts.
    """
    roles = survey_roles(layout)
    opinions = sum(role in (*RATED, "comment") for role in roles.values())
    facts = sum(
        column not in roles and bool(layout.samples[column]) and not asks_who(header.text)
        for column, header in enumerate(headers_of(layout))
    )
    choices = sum(role == "choice" for role in roles.values())
    is_plain = _is_stamped(layout) or opinions > facts + choices
    return EVIDENCE if is_plain else opinions * OPINION_WEIGHT


def _is_stamped(layout: Layout) -> bool:
    return any(vocabulary.meaning("survey_stamp", header.text) for header in headers_of(layout))


def _is_under_the_header(layout: Layout) -> bool:
    """Whether this row is a reply or a second header. A header has at most group names over it."""
    block = layout.block
    if len(layout.header_rows) < 2:
        return False
    is_second = has_second_header(Layout(block, layout.at - 1)) and block.cells[layout.at, 0] == ""
    return is_second or block.filled[layout.at - 1] >= block.filled[layout.at]


def _may_be_survey(layout: Layout) -> bool:
    """A quick look at the headers, which spares other sheets a slow one at their cells."""
    headers = [text_of(cell) for cell in layout.own[:MOST_QUESTIONS]]
    if any(vocabulary.meaning("not_a_survey", header) for header in headers):
        return False
    return _are_topics(headers) or any(
        _is_question(header) or vocabulary.meaning("survey_stamp", header) for header in headers
    )


def _is_question(header: str) -> bool:
    words = vocabulary.words_of(header)
    return len(words) >= 3 and ("?" in header or bool(vocabulary.mention("asking", header)))


def _are_topics(headers: list[str]) -> bool:
    """Such as "Atmosphere, Catering, Overall"."""
    subjects = [subject_of(header) for header in headers]
    return len(headers) > 1 and QuestionSubject.OTHER in subjects


def _stamp_roles(layout: Layout, headers: list[QuestionHeader]) -> dict[int, str]:
    """The day of each reply, which is when it was finished if the sheet also says when it was begun."""
    ranked = (*vocabulary.keys("survey_stamp", "finished"), "date", *vocabulary.keys("header", "date"))
    ranks = {key: rank for rank, key in reversed(list(enumerate(ranked)))}
    keys = [vocabulary.key_of(header.question) for header in headers]
    dated = [
        column
        for column, key in enumerate(keys)
        if not asks_who(headers[column].text)
        and (
            layout.holds(column, read_written, NAMED_SHARE)
            if key in ranks
            else layout.holds(column, is_whole_date, UNNAMED_SHARE) and not _is_question(headers[column].text)
        )
    ]
    roles = dict.fromkeys(sorted(dated, key=lambda column: ranks.get(keys[column], len(ranked)))[:1], "date")
    for column, key in enumerate(keys):
        if key == "time" and column not in roles and layout.holds(column, read_clock, UNNAMED_SHARE):
            roles[column] = "time"
    return roles


def _names_regulars(layout: Layout, column: int, roles: dict[int, str]) -> bool:
    """The names of fans who reply every week repeat like a choice's options, but never within a day."""
    dated = [place for place, role in roles.items() if role == "date"]
    rows = layout.block.cells[layout.at + 1 :][:SAMPLED]
    given = [
        (day_and_clock(row[place])[0], row[column]) for place in dated for row in rows if row[column] != ""
    ]
    days = {day for day, _ in given}
    return len(given) >= BUSY_DAY * len(days) > 0 and len(set(given)) >= ONCE_A_DAY * len(given)


def _rated_kind(question: str, counts: Counter[str]) -> QuestionKind | None:
    purpose = vocabulary.mention("purpose", question)
    if not counts or len(counts) > max(MOST_STEPS, counts.total() / 10) or purpose in ("count", "comment"):
        return None
    kind: QuestionKind = "renew" if purpose == "renew" else "recommend" if purpose else "rating"
    reading = "renew" if purpose else "rating"
    understood = sum(n for a, n in counts.items() if stance_of(a, reading) or number_in(a) is not None)
    has_wording = any(stance_of(answer) not in (None, "neutral", "no opinion") for answer in counts)
    if understood >= UNDERSTOOD_SHARE * counts.total():
        return kind if purpose or has_wording or any(number_in(a) is not None for a in counts) else None
    # The club's own scale, whose words the user can explain later.
    is_expected = purpose == "renew" or subject_of(question) is QuestionSubject.MOOD
    return kind if is_expected and not _are_sentences(counts) else None


def _unrated_kind(header: QuestionHeader, counts: Counter[str]) -> QuestionKind | None:
    if vocabulary.meaning("survey_stamp", header.text) or any(map(is_whole_date, list(counts)[:3])):
        return None
    is_open = vocabulary.meaning("survey_part", header.part) == "open"
    if vocabulary.mention("purpose", header.text) == "comment" or (is_open and _are_sentences(counts)):
        return "comment"
    if _repeats(ticks(counts)):
        return "several" if ticks(counts) != counts else "choice"
    return "comment" if _are_sentences(counts) or vocabulary.mention("open_question", header.text) else None


def ticks(counts: Counter[str]) -> Counter[str]:
    """Each option that was ticked, where an answer may list several."""
    separator = separator_of(counts)
    found = Counter[str]()
    for answer, count in counts.items():
        found.update(dict.fromkeys(split_options(answer, separator), count))
    return found


def separator_of(counts: Counter[str]) -> str:
    """A comma parts options only if an option also stands alone: "Yes, often" is one answer."""
    if any(";" in answer for answer in counts):
        return ";"
    lists = [answer.split(", ") for answer in counts if ", " in answer]
    return ", " if any(all(option in counts for option in options) for options in lists) else ";"


def split_options(answer: str, separator: str) -> list[str]:
    return [option.strip() for option in answer.split(separator) if option.strip()]


def _repeats(counts: Counter[str]) -> bool:
    """Whether most fans gave an answer that others gave too, or the answers are plainly yes and no."""
    shared = sum(count for count in counts.values() if count > 2)
    is_yes_or_no = all(stance_of(answer, "renew") for answer in counts)
    return is_yes_or_no or (shared >= UNNAMED_SHARE * counts.total() and len(counts) <= 4 * MOST_STEPS)


def _are_sentences(counts: Counter[str]) -> bool:
    """A long name or an address has as many words, but they are in capitals."""

    def is_sentence(answer: str) -> bool:
        words = answer.split()
        small = sum(word[0].isalpha() and not word[0].isupper() for word in words)
        return len(words) >= SENTENCE_WORDS and small > len(words) / 2

    return sum(map(is_sentence, counts)) > len(counts) / 3
