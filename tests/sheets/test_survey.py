import pytest

from manager_desk.sheets.cells.stances import stance_of, stances
from manager_desk.sheets.finding import find_tables
from manager_desk.sheets.forms.survey.subjects import QuestionSubject, subject_of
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
        ("Renew?", "renew", {"Yes, definitely": "very positive", "Don't know": "neutral", "No": "negative"}),
    ],
)
def test_scales(question, kind, expected):
    assert stances(question, kind, list(expected)) == expected


def test_a_number_off_the_stated_scale_is_unknown():
    assert "7" not in stances("Rate us (1-5)", "rating", ["3", "7"])


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("Overall, how satisfied are you with the season so far?", QuestionSubject.MOOD),
        ("On a scale of 1 to 10, how happy are you with the team?", QuestionSubject.MOOD),
        ("How do you feel about the club's raffle?", QuestionSubject.PERHAPS_MOOD),
        ("How do you feel about the club's food?", QuestionSubject.OTHER),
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


@pytest.mark.parametrize(
    ("header", "row", "table"),
    [
        ("First name,Surname,Pos,D.O.B.,My rating /10", "Al,{name},CB,1{n}/03/199{n},{n}", "players"),
        ("Name,Position,Rating out of 10", "Al {name},ST,{n}", "players"),
        ("Name,Club,Position,Age,How good is he?", "Al {name},{name} Town,ST,2{n},{n}", "players"),
        ("Date,Opposition,H/A,F,A,Team rating /10", "2025-09-1{n},{name} Town,H,2,1,{n}", "matches"),
        ("Name,Age,How happy are you?", "Al {name},4{n},Happy", "replies"),
        ("Date,Name,Age,Stand,How happy are you?", "2025-09-13,Al {name},4{n},Main,{n}", "replies"),
        ("Date,Stand,How happy are you?", "2025-09-1{n},Main,{n}", "replies"),
    ],
)
def test_one_column_of_opinions_is_weighed_against_the_facts_beside_it(header, row, table):
    names = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"]
    rows = [row.format(name=name, n=n) for n, name in enumerate(names, 3)]
    assert [found.table for found in find_tables(open_pasted("\n".join([header, *rows]))[0])] == [table]


@pytest.mark.parametrize(
    ("question", "kind", "answer", "stance"),
    [
        ("How worried are you about the club? (1 = not at all, 5 = extremely)", "mood", "5", "very negative"),
        ("How frustrated are you with the team?", "mood", "1", "very positive"),
        ("How worried are you? (1 = very unhappy, 5 = very happy)", "mood", "5", "very positive"),
        ("How do you feel? 1 = worried, 5 = chilled", "mood", "5", "very positive"),
        ("How satisfied or dissatisfied are you?", "mood", "5", "very positive"),
        ("How do you feel? 1 - very unhappy, 5 - on top of the world", "mood", "5", "very positive"),
        ("How well do we handle cancelled matches?", "rating", "5", "very positive"),
        ("I am not worried about the future", "rating", "Agree", "positive"),
        ("I am not happy with the team", "rating", "Agree", "negative"),
        ("How unhappy are you?", "mood", "Very unhappy", "very negative"),
        ("I am worried about the future", "rating", "Strongly agree", "very negative"),
        ("I am worried about the future", "rating", "1 - Strongly disagree", "very positive"),
        ("Tickets are too expensive (1 = disagree, 5 = agree)", "rating", "4", "negative"),
        ("Tickets are too expensive", "rating", "Don't know", "no opinion"),
        ("Are you thinking of not renewing?", "renew", "Yes", "negative"),
        ("Are you thinking of not renewing?", "renew", "Maybe", "neutral"),
        ("Will you renew or not?", "renew", "Yes", "positive"),
    ],
)
def test_a_question_that_is_put_negatively_turns_its_scale(question, kind, answer, stance):
    assert stances(question, kind, [answer])[answer] == stance


@pytest.mark.parametrize("day", ["11/0{}/2025", "0{}/11/2025"])
def test_replies_come_on_days_running_whichever_way_their_dates_are_written(read, day):
    sheet = read("Timestamp,Mood" + "".join(f"\n{day.format(n)} 17:04:01,Good" for n in (2, 3, 4)))
    assert sheet.lines("date") == ["2025-11-02", "2025-11-03", "2025-11-04"]
