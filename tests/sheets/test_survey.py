import pytest

from manager_desk.sheets.cells.stances import stance_of, stances
from manager_desk.sheets.finding import find_tables
from manager_desk.sheets.forms.survey.subjects import Subject, subject_of
from manager_desk.sheets.opening import open_pasted

STAMPS = {
    "Timestamp,How are you feeling?": ("9/13/2025 17:04:01", "A bit worried"),
    "Marca temporal,¿Cómo te sientes?": ("13/09/2025 17:04:01", "Preocupada"),
    "Zeitstempel,Wie ist die Stimmung?": ("13.09.2025 17:04:01", "Sehr gut"),
    "Tidstämpel,Hur känns det?": ("2025-09-13 kl. 17.04.01", "Orolig"),
    "Timestamp,Mood": ("2025-09-13T17:04:59Z", "great 😀"),
    "Timestamp,How did Saturday's game leave you feeling?": ("2025/09/13 5:04:00 PM GMT+1", "Good"),
    "Timestamp,How do you feel about Home Town?": ("45913.7112", "Happy"),
}


@pytest.mark.parametrize(("header", "reply"), STAMPS.items())
def test_a_reply_has_its_day_its_minute_and_a_mood_that_needs_no_asking(read, header, reply):
    sheet = read(header + f"\n{','.join(reply)}" * 2)
    assert sheet.lines("date time said") == [f"2025-09-13|17:04|{reply[1]}"] * 2
    assert not sheet.worries


@pytest.mark.parametrize(
    ("answer", "stance"),
    [
        ("Very satisfied", "very positive"),
        ("Somewhat dissatisfied", "negative"),
        ("Strongly disagree", "very negative"),
        ("Neither agree nor disagree", "neutral"),
        ("Not so good", "negative"),
        ("Not at all happy", "very negative"),
        ("Not bad", "neutral"),
        ("Sehr unzufrieden", "very negative"),
        ("Good - we are on the up", "positive"),
        ("Don't know", "no opinion"),
        ("😡", "very negative"),
        ("Good pies but bad queue", None),
    ],
)
def test_worded_answers(answer, stance):
    assert stance_of(answer) == stance


@pytest.mark.parametrize(
    ("question", "kind", "expected"),
    [
        ("Rate us", "rating", {"2": "negative", "3": "neutral", "5": "very positive"}),
        ("Rate us out of 10", "rating", {"2": "very negative", "5": "neutral"}),
        ("Rate us (1 = very happy, 5 = very unhappy)", "mood", {"1": "very positive", "4": "negative"}),
        ("Rate us from 1 (excellent) to 5 (poor)", "mood", {"1": "very positive", "4": "negative"}),
        ("Rate us", "mood", {"1 - Great": "very positive", "2": "positive", "5 - Awful": "very negative"}),
        ("Recommend us? (0-10)", "recommend", {"6": "negative", "8": "neutral", "9": "positive"}),
        ("Renew?", "renew", {"Yes, definitely": "positive", "Don't know": "neutral", "No": "negative"}),
    ],
)
def test_scales(question, kind, expected):
    assert stances(question, kind, list(expected)) == expected


def test_a_number_off_the_stated_scale_is_unknown():
    assert "7" not in stances("Rate us (1-5)", "rating", ["3", "7"])


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("Overall, how satisfied are you with the season so far?", Subject.MOOD),
        ("On a scale of 1 to 10, how happy are you with the team?", Subject.MOOD),
        ("How do you feel about the club's raffle?", Subject.PERHAPS_MOOD),
        ("How do you feel about the club's food?", Subject.OTHER),
    ],
)
def test_only_the_club_or_the_team_is_the_mood(question, subject):
    assert subject_of(question) is subject


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Name,Are you available on Saturday?\n2025-09-13 17:00,Al,Yes\n2025-09-13 17:05,Cy,No",
        "Date,Opponent,Score,How did we play?\n2025-09-13,Eastby,2-1,Good\n2025-09-20,Westby,0-1,Bad",
        "Date,Bar,Food\n2025-09-13,412.5,180\n2025-09-20,390,215",
        "Timestamp,Description,Amount\n2025-09-13 17:00,Tea,2\n2025-09-13 17:05,Pie,4",
    ],
)
def test_other_sheets_are_not_surveys(text):
    assert [found.table for found in find_tables(open_pasted(text)[0])] != ["replies"]
