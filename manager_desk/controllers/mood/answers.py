"""A survey's answers as they were given, with their margins and the change since the last survey."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.surveys import AnswerBar, answers_chart, options_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.mood.places import SurveyPlace
from manager_desk.controllers.mood.warnings import unknown_answers
from manager_desk.controllers.mood.wording import points, replies_text
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.surveys.questions import SIDE_OF, STANCES
from manager_desk.engine.surveys.shares import Share
from manager_desk.formats import Formats, listed
from manager_desk.queries.mood.renewal import renewal_in
from manager_desk.queries.mood.surveys import AskedQuestion, Survey, asked_before
from manager_desk.records.club import Club
from manager_desk.records.surveys import STANCE
from manager_desk.sheets.cells.stances import number_in

MOST_BARS = 8
MOST_PARTS = 30  # of a bar; only a question that is wrongly taken for a scale has more
KINDS = {
    "mood": "The fans' mood",
    "rating": "A rating",
    "recommend": "Would they recommend us",
    "renew": "Will they renew",
    "choice": "One of several options",
    "several": "Any of several options",
    "comment": "A comment",
}
MARGIN = Column("margin", Kind.SHARE, "Margin", "The margin of error either way, at 95%")
CHANGE_NOTE = "Change is in points since the last survey. A * marks one that is more than chance."
CHANGE = Column("change", help=CHANGE_NOTE)
ANSWERS = Table(
    "answers",
    (Column("answer"), Column("replies", Kind.INTEGER), Column("share", Kind.SHARE), MARGIN, CHANGE, STANCE),
    "answer",
)
QUESTIONS = Table(
    "questions",
    (
        Column("question"),
        Column("replies", Kind.INTEGER),
        *(Column(name, Kind.SHARE) for name in ("positive", "neither", "negative")),
        MARGIN,
        CHANGE,
    ),
)


@dataclass(frozen=True)
class SurveyAnswers:
    headline: Headline
    chart: Chart | None
    questions: dict[int, str]
    question: AskedQuestion
    sheet: TitledTable


def survey_answers(club: Club, survey: Survey, question_id: int | None = None) -> SurveyAnswers:
    by_id = {each.id: each for each in survey.questions}
    question = by_id.get(question_id or 0) or survey.mood or survey.questions[0]
    rows = answer_rows(club, survey, question)
    hidden = {"stance": not question.is_rated, "change": rows.change.isna().all()}
    table = ANSWERS.only(*(name for name in ANSWERS.names if not hidden.get(name)))
    if question.is_ranking:
        columns = (replace(c, label="Put it first") if c.name == "replies" else c for c in table.columns)
        table = replace(table, columns=tuple(columns))
    return SurveyAnswers(
        Headline(survey_sentence(club, survey), _figures(club, survey), _notices(survey)),
        _options_chart(question, rows) or survey_chart(club, survey, question),
        {number: each.text for number, each in by_id.items()},
        question,
        TitledTable(question.text, table, rows),
    )


def survey_sentence(club: Club, survey: Survey) -> str:
    formats = club.formats
    first, last = formats.day(survey.dates.min()), formats.day(survey.last_day)
    when = f"on {last}" if first == last else f"from {first} to {last}"
    if survey.mood is None or not any(share.some for share in survey.mood.leaning):
        return f"The survey had {replies_text(len(survey.dates))}, {when}."
    happy, neither, unhappy = (formats.percent(share.value) for share in survey.mood.leaning)
    answered = len(survey.mood.answers)
    parts = [f"{happy} were happy", f"{unhappy} unhappy", f"{neither} in between"]
    if others := answered - sum(share.some for share in survey.mood.leaning):
        said = "said something else" if len(survey.mood.unknown) else "had no opinion"
        parts.append(f"{formats.percent(others / answered)} {said}")
    skipped = len(survey.dates) - answered
    more = f" Another {formats.number(skipped)} skipped that question." if skipped else ""
    return f"Of {replies_text(answered)} {when}, {listed(parts)}.{more}"


def survey_chart(club: Club, survey: Survey, chosen: AskedQuestion | None = None) -> Chart | None:
    """Of a long survey, the questions around the chosen one."""
    rated = [each for each in survey.questions if each.is_rated]
    start = rated.index(chosen) // MOST_BARS * MOST_BARS if chosen in rated else 0
    bars = [
        AnswerBar(
            each.text,
            answer_rows(club, survey, each).head(MOST_PARTS),
            SurveyPlace(survey=survey.id, question=each.id),
        )
        for each in rated[start : start + MOST_BARS]
    ]
    part = f", questions {start + 1} to {start + len(bars)} of {len(rated)}" * (len(bars) < len(rated))
    return answers_chart(f"{survey.name}{part}", bars) if bars else None


def _options_chart(question: AskedQuestion, rows: pd.DataFrame) -> Chart | None:
    if question.kind not in ("choice", "several"):
        return None
    title = "What fans put first" if question.is_ranking else "What fans chose"
    return options_chart(title, question.text, rows)


def questions_sheet(club: Club, survey: Survey) -> TitledTable:
    """A line for each rated question."""
    rows = []
    for question in filter(lambda each: each.is_rated, survey.questions):
        leaning = question.leaning
        before = asked_before(club, survey, question)
        change = before and change_text(leaning.positive, before[1].leaning.positive, club.formats)
        shares = (share.value for share in leaning)
        rows.append((question.text, leaning.positive.of, *shares, leaning.positive.margin, change))
    return TitledTable(survey.name, QUESTIONS, pd.DataFrame(rows, columns=QUESTIONS.names))


def replies_sheet(survey: Survey) -> TitledTable:
    """A row for each reply, and a column for each question."""
    by_name = {f"question_{each.id}": each for each in survey.questions}
    asked = (Column(name, label=each.text) for name, each in by_name.items())
    answers = {name: each.answers for name, each in by_name.items()}
    rows = pd.DataFrame({"date": survey.dates, **answers}).sort_values("date", kind="stable")
    return TitledTable(survey.name, Table("survey replies", (Column("date", Kind.DATE), *asked)), rows)


def answer_rows(club: Club, survey: Survey, question: AskedQuestion) -> pd.DataFrame:
    """As ANSWERS: a scale from best to worst, and options from the most chosen."""
    counts = question.counts
    if question.is_rated:
        counts = counts[sorted(counts.index, key=lambda answer: _rank(question, answer))]
    shares = [Share(count, len(question.answers)) for count in counts.tolist()]
    before = None if question.kind == "comment" else asked_before(club, survey, question)
    changes: list[str | None] = [None] * len(shares)
    if before:
        then = before[1].counts.reindex(counts.index, fill_value=0).tolist()
        earlier = [Share(count, len(before[1].answers)) for count in then]
        changes = [change_text(*both, club.formats) for both in zip(shares, earlier, strict=True)]
    stances = [question.stances.get(answer) for answer in counts.index]
    return pd.DataFrame(
        {
            "answer": counts.index,
            "replies": counts.to_numpy(float),
            "share": [share.value for share in shares],
            "margin": [share.margin for share in shares],
            "change": pd.Series(changes, dtype="str"),
            "stance": pd.Series(stances, dtype="str"),
            "tone": np.where(pd.isna(np.array(stances)) & question.is_rated, "warning", "plain"),
        }
    )


def change_text(now: Share, before: Share, formats: Formats) -> str:
    change = formats.number(round(100 * now.value) - round(100 * before.value), signed=True)
    return f"{change} *" if now.differs_from(before) else change


def _rank(question: AskedQuestion, answer: str) -> tuple[int, int, int]:
    """Within a stance, a plain word is the stronger: "Excellent" is beyond "Very good"."""
    stance = question.stances.get(answer, "")
    place = STANCES.index(stance) if stance else len(STANCES)
    return place, -(number_in(answer) or 0), SIDE_OF.get(stance, 0) * len(answer.split())


def _figures(club: Club, survey: Survey) -> tuple[Figure, ...]:
    formats = club.formats
    figures = []
    if (mood := survey.mood) and any(share.some for share in mood.leaning):
        before = asked_before(club, survey, mood)
        for label, side in (("Happy", 0), ("Unhappy", 2)):
            earlier = before and (before[0], before[1].leaning[side])
            figures.append(_share_figure(label, mood.leaning[side], earlier, formats))
    if recommend := survey.asking("recommend"):
        before = asked_before(club, survey, recommend)
        if any(map(number_in, recommend.counts.index)):
            score = formats.number(100 * recommend.leaning.net, signed=True)
            was = f"; was {formats.number(100 * before[1].leaning.net, signed=True)}" if before else ""
            figures.append(Figure("Recommendation score", score, f"from −100 to +100{was}"))
        else:
            earlier = before and (before[0], before[1].leaning.positive)
            figures.append(_share_figure("Would recommend", recommend.leaning.positive, earlier, formats))
    if renewal := renewal_in(survey):
        expected, low, high = map(formats.percent, renewal.share)
        figures.append(Figure("Likely to renew", expected, f"likely {low} to {high}"))
    return tuple(figures)


def _share_figure(label: str, share: Share, before: tuple[Survey, Share] | None, formats: Formats) -> Figure:
    note = f"± {points(share.margin)}"
    if before:
        survey, earlier = before
        move = (
            "was"
            if not share.differs_from(earlier)
            else "up from"
            if share.value > earlier.value
            else "down from"
        )
        note = f"{note}; {move} {formats.percent(earlier.value)} in {formats.month(survey.last_day)}"
    return Figure(label, formats.percent(share.value), note)


def _notices(survey: Survey) -> tuple[Notice, ...]:
    return tuple(filter(None, [unknown_answers(survey)]))
