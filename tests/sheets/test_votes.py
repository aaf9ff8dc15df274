import pytest

POLLS = {
    "a list": "Date,Mood\n13/9/25,Great\n13/9/25,great 😀\n13/9/25,5 - Great\n13/9/25,A bit worried",
    "a neutral column": "Date,Very happy,Neutral\n13/09/2025,3,1",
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


def test_of_several_columns_the_one_about_the_team_gives_the_mood(read):
    text = "Date,Club,Catering,Raffle,{}\n2025-09-13,,Bad,Bad,Good\n2025-09-13,,Good,Bad,Great"
    assert read(text.format("The team")).lines("mood votes") == ["good|1", "great|1"]
    assert list(read(text.format("Tombola")).asks) == ["mood"]
