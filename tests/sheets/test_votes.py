import pytest

POLLS = {
    "a row for each fan": """
        Timestamp,Name,How are you feeling?
        9/13/2025 17:00:01,Al,Great
        9/13/2025 23:59:00,Bo,great 😀
        9/13/2025 18:00:00,Cy,5 - Great
        9/13/2025 18:10:00,Di,A bit worried
    """,
    "spanish form": """
        Marca temporal,¿Cómo te sientes?
        13/09/2025 17:00:01,Genial
        13/09/2025 17:03:01,Genial
        13/09/2025 17:04:01,Genial
        13/09/2025 17:05:01,Preocupada
    """,
    "german form": """
        Zeitstempel;Wie ist die Stimmung?
        13.09.2025 17:00:01;Sehr gut
        13.09.2025 17:00:02;Sehr gut
        13.09.2025 17:00:03;Super
        13.09.2025 17:00:04;Besorgt
    """,
    "swedish form": """
        Tidstämpel,Hur känns det?
        2025-09-13 kl. 17.00.01,Fantastiskt
        2025-09-13 kl. 17.01.01,Toppen
        2025-09-13 kl. 17.02.01,Toppen
        2025-09-13 kl. 17.03.01,Orolig
    """,
    "long tally": "Date,Mood,Count\n13 Sep 2025,Great,3\n13 Sep 2025,Worried,1\nTotal,,4",
    "long tally with a score": "date,club,mood,votes,score\n2025-09-13,,great,3,8.5\n2025-09-13,,worry,1,5.5",
    "long shares": "Date,Mood,Share,Respondents\n13 Sep 2025,Great,75%,4\n13 Sep 2025,Worried,25%,4",
    "shares beside counts": "Date,Mood,Share,Responses\n13 Sep 2025,Great,75%,3\n13 Sep 2025,Worried,25%,1",
    "shares and their total": "Date,Great,Worried,Total,Responses\n13/09/2025,75%,25%,100%,4",
    "wide tally": "Week,Great,Worried,Total\n13/09/2025,3,1,4",
    "wide percentages": "Date,Great %,Worried %,Responses\n13/09/2025,75,25,4",
    "wide percentages unmarked": "Date,Votes,Great,Worried\n13/09/2025,4,75,25",
    "wide fractions": "Date,Great,Worry,n\n13/09/2025,0.75,0.25,4",
    "counts beside shares": "Date,Great,Great %,Worry,Worry %\n13/09/2025,3,75%,1,25%",
    "moods down": "Mood,13/09/2025,20/09/2025,Total\nGreat,3,,3\nWorried,1,,1\nTotal,4,,4",
    "french tally": "Semaine;Très bien;Inquiet\n13/09/2025;3;1",
}


@pytest.mark.parametrize("text", POLLS.values(), ids=POLLS)
def test_the_same_poll_in_many_forms(read, text):
    assert read(text).lines("date mood votes") == ["2025-09-13|great|3", "2025-09-13|worry|1"]


def test_shares_of_an_unknown_number_are_of_a_hundred_unless_told(read):
    text = "Date,Good,Bad,Total\n13/09/2025,60%,40%,100%"
    assert read(text).lines("votes") == ["60", "40"]
    assert read(text, voters="10").lines("votes") == ["6", "4"]


def test_a_comment_is_not_a_vote(read):
    sheet = read(
        """
            Timestamp,Comments,Mood
            2025/09/13 5:00:00 PM GMT+1,Good pies but bad queue,Sad
            2025/09/13 5:01:00 PM GMT+1,Great,Meh
        """,
        unreadable="skip",
    )
    assert sheet.lines("mood votes") == ["sad|1"]
    assert [(doubt.row, doubt.cell) for doubt in sheet.doubts] == [(3, "Meh")]


def test_of_several_questions_the_one_about_the_team_gives_the_mood(read):
    text = "Timestamp,How was the catering?,{}\n2025-09-13 17:10,Bad,Good\n2025-09-13 17:20,Good,Great"
    sheet = read(text.format("How do you feel about the team?"))
    assert (sheet.lines("mood votes"), sheet.unused) == (["good|1", "great|1"], ["How was the catering?"])
    assert list(read(text.format("And the parking?")).asks) == ["mood"]
    assert read(text.format("And the parking?"), mood="B").lines("mood votes") == ["bad|1", "good|1"]


def test_a_five_point_survey_is_recognised_and_its_neutral_replies_are_listed(read):
    answers = ["Happy", "Neutral", "Neither happy nor unhappy", "Very unhappy"]
    sheet = read("Timestamp,How is the club doing?\n" + "".join(f"2025-09-13,{each}\n" for each in answers))
    assert sheet.lines("mood votes") == ["good|1", "terrible|1"]
    assert [doubt.row for doubt in sheet.worries] == [3, 4]
