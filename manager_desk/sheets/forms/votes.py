"""Votes: tallies by count or by share, with the moods down or across, or a plain list of them."""

import re
from functools import partial

import numpy as np
import pandas as pd

from manager_desk.engine.surveys.questions import MOOD_OF
from manager_desk.engine.tables import MOODS, VOTES
from manager_desk.formats import counted
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, read_choice, read_word, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.figures import read_counts, read_figures
from manager_desk.sheets.forms.form import NAMED_SHARE, Form, Role, find_by_values, roles_of, unnamed
from manager_desk.sheets.forms.survey.subjects import QuestionSubject, subject_of
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Doubt, Sheet

USUAL_POLL = 100  # how many a set of shares stands for when the sheet does not say
POLL_SIZES = (10, 25, 50, 100, 250, 500, 1000)
ROUNDING = 0.03  # how far shares that were rounded may add up from the whole


def read_mood(cell: Cell) -> str:
    """From "Worried", "5 - Great 😀" or "A bit worried". A comment that merely holds such a word is none."""
    answer = re.split(r"(?<=[^\W\d])(?: [-–—] |: | \()", text_of(cell))[0]  # without its explanation
    words = [word for word in vocabulary.words_of(answer) if word.isalpha()]
    while words and vocabulary.meaning("degree", words[0]) and not accepts(_mood, " ".join(words)):
        del words[0]
    return _mood(" ".join(words))


def _mood(cell: Cell) -> str:
    """The middle of a five-point scale counts as it does in a survey."""
    words = text_of(cell)
    is_neutral = any(vocabulary.meaning("neutral", text) for text in (words, words.partition(" ")[0]))
    return MOOD_OF["neutral"] if is_neutral else read_choice(VOTES["mood"], words)


ROLES = {
    **roles_of(VOTES),
    "mood": Role("Mood", read_mood, many=True, weight=1),
    "voters": Role("How many voted", read_count),
    **{mood: Role(f"Votes for {mood}", read_count, many=True, weight=1) for mood in MOODS},
    "day_votes": Role("One day's votes", read_count, many=True, weight=1.1),  # says more than a period
}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    roles = {column: role for column, role in roles.items() if role not in MOODS}
    if moods := _moods_across(layout):
        # Beside a column for each mood, "Responses" is how many voted, and says more than "Total".
        dropped = ("mood", "voters") if "votes" in roles.values() else ("mood",)
        roles = {
            c: role.replace("votes", "voters") for c, role in roles.items() if role not in dropped
        } | moods
    else:
        answered = [
            column
            for column in unnamed(layout, roles, read_mood)
            if subject_of(layout.headers[column]) is not QuestionSubject.OTHER
            and not layout.holds(column, partial(read_word, "neutral"), 1)
        ]
        roles |= dict.fromkeys(answered, "mood")  # a survey may have several
    find_by_values(layout, roles, "date", is_whole_date)
    if "mood" in roles.values() and "date" not in roles.values():
        days = [column for column in unnamed(layout, roles, read_count) if is_whole_date(layout.own[column])]
        roles |= dict.fromkeys(days, "day_votes")
    return roles


def _moods_across(layout: Layout) -> dict[int, str]:
    """The columns that are each one mood's. Counts are preferred to the percentages beside them."""
    headers = (vocabulary.without("tally", text_of(header)) for header in layout.own)
    moods = {
        column: read_mood(header)
        for column, header in enumerate(headers)
        if accepts(read_mood, header) and layout.share(column, is_wording) < NAMED_SHARE
    }
    counts = {column: mood for column, mood in moods.items() if "%" not in layout.headers[column]}
    return (counts or moods) if len(set(moods.values())) > 1 else {}


def _is_complete(roles: set[str]) -> bool:
    return {"mood", "day_votes"} <= roles or ("date" in roles and bool(roles & {"mood", *MOODS}))


def _read(sheet: Sheet) -> pd.DataFrame:
    _choose_question(sheet)
    sheet.take_headings()
    sheet.drop_totals("date", "mood")
    tallies = sorted(column for column, role in sheet.roles.items() if role in (*MOODS, "day_votes", "votes"))
    votes = _countable(sheet, _one_mood_a_row(sheet, tallies))
    if len(tallies) > 1:
        votes = votes[votes.votes.notna()]
    if tallies and not sheet.is_exported:
        votes["votes"] = _counts(sheet, votes, tallies)
    whole = votes[["date", "mood", "votes"]].notna().all(axis="columns")
    same = votes[whole].groupby(["date", "mood", "club"], dropna=False).votes
    summed = votes[whole].assign(votes=same.transform("sum").to_numpy())[same.cumcount().to_numpy() == 0]
    sheet.count_in(votes.index[whole])
    return pd.concat([summed, votes[~whole]])


def _choose_question(sheet: Sheet) -> None:
    """The catering may be "good" too. The mood is the answer to the question about the team or the club."""
    columns = sheet.columns("mood")
    if len(columns) < 2:
        return
    layout = sheet.layout
    keys = {"mood", *vocabulary.keys("header", "mood")}
    likely = [c for c in columns if layout.spellings[c] & keys]
    likely = likely or [c for c in columns if subject_of(layout.headers[c]) is QuestionSubject.MOOD]
    choices = {layout.letter(column): layout.name_of(column)[:80] for column in columns}
    usual = layout.letter(likely[0]) if len(likely) == 1 else None
    letter = sheet.ask("mood", "Which question gives the fans' mood?", choices, usual)
    others = [column for column in columns if layout.letter(column) != letter]
    for column in others:
        sheet.skip_column(column, "Another question gives the mood.")
    sheet.roles = {column: role for column, role in sheet.roles.items() if column not in others}


def _one_mood_a_row(sheet: Sheet, tallies: list[int]) -> pd.DataFrame:
    """Where nothing is tallied, each row is one fan's vote."""
    rows = pd.DataFrame(
        {
            "date": read_days(sheet, "date"),
            "mood": sheet.parse("mood", read_mood, f"one of the moods: {', '.join(MOODS)}"),
            "club": sheet.text("club"),
            "voters": read_counts(sheet, "voters"),
            "votes": 1.0,
        }
    )
    headers = [sheet.layout.own[column] for column in sheet.columns("day_votes")]
    days = dict(zip(sheet.columns("day_votes"), read_days(sheet.of_headers(headers), 0), strict=True))
    parts = [
        rows.assign(
            votes=read_figures(sheet, column),
            date=days.get(column, rows.date),
            mood=sheet.roles[column] if sheet.roles[column] in MOODS else rows.mood,
        )
        for column in tallies
    ]
    return pd.concat(parts).sort_index(kind="stable") if parts else rows


def _countable(sheet: Sheet, votes: pd.DataFrame) -> pd.DataFrame:
    """A poll that has lost some of its answers misleads, so the user has to agree to go on without them."""
    unknown = votes.date.notna() & votes.mood.isna() & sheet.text("mood").notna().reindex(votes.index)
    negative = votes.votes < 0
    for row, count in zip(votes.index[negative], votes.votes[negative], strict=True):
        sheet.doubts.append(Doubt(row, "Votes", f"{count:g}", "A count cannot be negative.", left_out=True))
    if faults := (unknown | negative).sum():
        question = (
            f"{counted(faults, 'row')} cannot be counted. Go on without {'it' if faults == 1 else 'them'}?"
        )
        sheet.ask("unreadable", question, {"skip": "Yes, leave out"})
    return votes[~negative]


def _counts(sheet: Sheet, votes: pd.DataFrame, tallies: list[int]) -> pd.Series:
    """Whether the tallies were counts, percentages or fractions of one."""
    polls = votes.groupby(["date", "club"], dropna=False)
    sums = polls.votes.transform("sum")
    voters = polls.voters.transform("max")
    if (
        (polls.voters.transform("min") < voters).any()
        and len(tallies) == 1
        and _is_percentage(sheet, tallies)
    ):
        return votes.voters  # that column counts each mood's voters, not the poll's

    def are_about(figures: pd.Series, whole: int) -> bool:
        return (figures[votes.date.notna()] / whole - 1).abs().max() <= ROUNDING

    are_fractions = (votes.votes % 1 > 0).any() and sums[votes.date.notna()].max() <= 1 + ROUNDING
    are_hundredths = are_about(sums, 100) and voters.notna().any() and not voters.equals(sums)
    if not (are_fractions or are_hundredths or _is_percentage(sheet, tallies)):
        return votes.votes
    whole = 1 if are_fractions else 100
    shares = votes.votes / whole
    counts = (
        shares * (np.nan if are_about(voters, whole) else voters)
    ).round()  # a total of 100% says nothing
    if (counts.notna() | shares.isna()).all():
        return counts
    sizes = {str(size): f"About {size:,}" for size in POLL_SIZES}
    size = sheet.ask("voters", "These are shares. How many fans usually vote?", sizes, str(USUAL_POLL))
    return counts.fillna((shares * int(size)).round(2))


def _is_percentage(sheet: Sheet, tallies: list[int]) -> bool:
    layout = sheet.layout
    return any("%" in text_of(cell) for c in tallies for cell in (layout.headers[c], *layout.samples[c]))


FORM = Form(
    VOTES, ROLES, "a date and a mood, or a date and a column for each mood", _is_complete, _read, _complete
)
