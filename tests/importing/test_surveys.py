from contextlib import closing

import pandas as pd
import pytest

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.errors import DeskError
from manager_desk.queries.exports import exported_rows
from manager_desk.queries.mood import latest_poll
from manager_desk.queries.mood.surveys import surveys
from manager_desk.queries.mood.tracking import own_fans
from manager_desk.records.club import Club
from manager_desk.records.mood import VOTES
from manager_desk.records.opening import open_club
from manager_desk.sheets.writing import save_table
from tests.invented_surveys import (
    CATERING,
    COMMENT,
    FEELINGS,
    FOLLOW,
    LAYOUTS,
    MOOD,
    RENEW,
    google_forms,
    replies,
    saved,
)

every_layout = pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)


class Importer:
    def __init__(self, club_file):
        self.club_file = club_file

    def __call__(self, lines, name="survey.csv", columns=(), **answers):
        lines = [line.split(",") for line in lines.split("\n")] if isinstance(lines, str) else lines
        sheet = saved(lines, self.club_file.with_name(name))
        outcome, self.notes = import_sheets(self.club_file, [sheet], Options(answers, columns=columns))
        return outcome

    def ask(self, question):
        desk = open_club(self.club_file)
        with closing(desk.file):
            return question(Club(desk))

    @property
    def sizes(self):
        return [len(survey.dates) for survey in self.ask(surveys)]

    @property
    def kinds(self):
        return [question.kind for question in self.ask(surveys)[-1].questions]

    @property
    def votes(self):
        return self.ask(own_fans).votes.counts.sum()


@pytest.fixture
def bring(empty_file):
    return Importer(empty_file)


@every_layout
def test_each_tools_export_gives_the_counts_of_the_file(bring, layout):
    rows = replies()
    bring(layout(rows))
    (survey,) = bring.ask(surveys)
    assert bring.kinds == ["rating", "mood", "recommend", "renew", "several", "comment"]
    counts = {question.text: question.counts.to_dict() for question in survey.questions}
    assert counts == {
        q: rows[q].explode().replace("", None).value_counts().to_dict() for q in rows.columns[3:]
    }
    happy, unhappy = (
        rows[MOOD].str.fullmatch(f"(Very )?{word}", False).mean() for word in ("happy", "unhappy")
    )
    assert bring.ask(latest_poll) == (rows.when.max().normalize(), 40, happy, unhappy)


@every_layout
def test_nothing_that_says_who_replied_reaches_the_club_file(bring, layout):
    rows = replies()
    rows.loc[0, COMMENT] = "Ring 07700 900123 or write to zebedee@example.org about the £1,200 in 2024-2025"
    lines = layout(rows)
    told = [(header, "comment") for header in lines[0] if header in ("Email", "Email Address", "Name")]
    bring(lines, columns=told)
    stored = bring.club_file.read_bytes().lower()
    assert not [word for word in (b"zebedee", b"quill", b"192.0.2", b"114000", b"900123") if word in stored]
    assert "ring [phone number] or write to [e-mail address] about the £1,200 in 2024-2025".encode() in stored


@every_layout
def test_a_grown_export_adds_only_its_new_replies(bring, layout):
    rows = replies(60)
    bring(layout(rows.head(25)))
    assert bring(layout(rows), "survey (1).csv") == "Added 35 survey responses."
    assert bring(layout(rows.head(25))) == "Nothing was new."
    assert bring.sizes == [60]


def test_the_same_replies_are_known_in_another_layout_and_time_zone(bring):
    rows = replies()
    for hours, layout in enumerate(LAYOUTS):
        bring(layout(rows.assign(when=rows.when + pd.Timedelta(hours=hours))), f"{hours}.csv")
    assert bring.sizes == [40]


def test_a_reworded_question_a_tidied_answer_and_a_dropped_column_lose_and_double_nothing(bring):
    rows = replies()
    bring(google_forms(rows))
    rows.loc[3, COMMENT] = "Tidied"
    later = rows.rename(columns={MOOD: "How do you feel about the team?"}).drop(columns=RENEW)
    assert bring(google_forms(later)) == "Updated 1 survey response."
    (survey,) = bring.ask(surveys)
    assert [len(survey.asking(kind).answers) for kind in ("mood", "renew")] == [40, 40]
    assert (len(survey.questions), survey.asking("comment").counts["Tidied"]) == (6, 1)


def test_a_form_that_is_used_again_is_another_survey_but_a_straggler_is_not(bring):
    parts = [replies(days=12), replies(1, "2025-10-15"), replies(30, "2025-12-20", seed=1)]
    bring(google_forms(pd.concat(parts[:2], ignore_index=True)))
    bring(google_forms(pd.concat(parts, ignore_index=True)))
    assert (bring.sizes, len(bring.ask(own_fans).polls.days)) == ([41, 30], 2)


def test_exports_of_one_stretch_each_add_up(bring):
    rows = replies()
    bring(google_forms(rows.head(22)), "first.csv")
    bring(google_forms(rows.tail(18)), "rest.csv")
    assert bring.sizes == [40]


def test_a_form_left_open_all_season_counts_week_by_week(bring):
    bring(google_forms(replies(200, days=100)))
    assert len(bring.ask(own_fans).polls.days) > 10


@pytest.mark.parametrize("stamp", ["Timestamp", "Date"])
def test_a_survey_from_one_to_five_is_not_accounts_and_has_no_mood_unless_it_asks(bring, stamp):
    rows = "\n".join(f"2025-09-1{n},{n},{6 - n},3" for n in range(1, 6))
    bring(f"{stamp},Atmosphere,Catering,Value for money\n{rows}")
    assert (bring.kinds, bring.ask(latest_poll)) == (["rating"] * 3, None)


@pytest.mark.parametrize(
    "question", ["How was the catering?", "How happy are you with the club's catering?", "Rate the bar (1-5)"]
)
def test_the_catering_is_never_the_mood(bring, question):
    bring([["Timestamp", question], ["2025-09-13 17:00", "Good"], ["2025-09-13 17:05", "Terrible"]])
    assert (bring.kinds, bring.votes) == (["rating"], 0)


@pytest.mark.parametrize(
    "questions",
    [
        "How do you feel about the team?,How do you feel about the club?",
        "How was the catering?,How do you feel about the raffle?",
    ],
)
def test_a_doubtful_mood_is_asked_about(bring, questions):
    lines = f"Timestamp,{questions}\n2025-09-13 17:00,Good,Bad\n2025-09-13 17:05,Great,Bad"
    with pytest.raises(DeskError, match="Which question gives the fans' mood"):
        bring(lines)
    bring(lines, mood="C")
    assert bring.ask(latest_poll).unhappy == 1
    bring(lines, mood="none")
    assert (bring.sizes, bring.votes) == ([2], 0)


def test_an_unknown_answer_is_listed_and_kept(bring):
    rows = replies()
    rows.loc[[2, 5], MOOD] = "Meh"
    bring(google_forms(rows))
    assert any("rows 4 and 7" in note and "meaning is not known" in note for note in bring.notes)
    assert bring.ask(surveys)[0].mood.unknown.to_dict() == {"Meh": 2}
    assert bring.ask(latest_poll).replies == 40


def test_a_survey_on_paper_is_asked_for_its_day(bring):
    lines = [[MOOD, CATERING], ["Happy", 4], ["Neutral", 2], ["Happy", 4]]
    with pytest.raises(DeskError, match="--closed"):
        bring(lines)
    with pytest.raises(DeskError, match="“soon” is not a date"):
        bring(lines, closed="soon")
    for _ in range(2):
        bring(lines, closed="13 Sep 2025")
    assert bring.ask(latest_poll)[:2] == (pd.Timestamp("2025-09-13"), 3)


def test_several_long_comments_in_one_reply_are_kept_whole(bring):
    essay = "The pies are cold. " * 200 + "End"
    bring(google_forms(replies(5).drop(columns=COMMENT).assign(**{COMMENT: essay, "Why so?": essay})))
    assert [q.answers.iloc[0] for q in bring.ask(surveys)[0].questions[-2:]] == [essay, essay]


def test_a_few_more_undated_replies_for_a_day_are_asked_about(bring):
    def poll(count):
        return [["Date", MOOD], *[["2025-09-13", "Happy"]] * count]

    bring(poll(105))
    with pytest.raises(DeskError, match="--second-poll"):
        bring(poll(3), "more.csv")
    bring(poll(3), "more.csv", second_poll="add")
    assert (bring(poll(3), "more.csv"), bring.sizes) == ("Nothing was new.", [108])


@pytest.mark.parametrize(("answer", "votes"), [("add", 108), ("same", 8)])
def test_three_votes_never_replace_a_days_poll_unasked(bring, answer, votes):
    bring("Date,Mood,Votes\n2025-09-13,Good,100\n2025-09-13,Bad,5", "first.csv")
    second = "Date,Mood,Votes\n2025-09-13,Good,3"
    with pytest.raises(DeskError, match="--second-poll"):
        bring(second, "second.csv")
    bring(second, "second.csv", second_poll=answer)
    bring(second, "second.csv")
    assert bring.votes == votes


def test_exported_votes_count_the_replies_and_come_back_without_doubling(bring, tmp_path):
    bring(google_forms(replies()))
    exported = bring.ask(lambda club: exported_rows(club, VOTES))
    save_table(VOTES, exported, tmp_path / "votes.csv")
    import_sheets(bring.club_file, [tmp_path / "votes.csv"], Options())
    assert (exported.votes.sum(), bring.votes) == (40, 40)


def test_votes_that_were_counted_from_an_earlier_export_give_way_to_its_replies(bring):
    rows = replies(80)
    moods = dict(zip(FEELINGS, ("great", "good", None, "bad", "terrible"), strict=True))
    earlier = rows.head(50).groupby([rows.when.dt.date, rows[MOOD].map(moods)]).size()
    bring([["Date", "Mood", "Votes"], *earlier.reset_index().to_numpy().tolist()], "votes.csv")
    bring(google_forms(rows))
    assert bring.votes == 80


def test_names_under_any_header_are_left_out_even_if_they_repeat_or_are_long(bring):
    regulars = [f"zebedee {letter}" for letter in "abcdefgh"]
    rows = [
        [
            f"2025-09-{day} 17:0{n}",
            name,
            f"Zebedee José García de la Quill {name[-1]}{day}",
            "Happy",
            f"pies {day}{n}",
        ]
        for day in (13, 20, 27)
        for n, name in enumerate(regulars)
    ]
    bring([["Timestamp", "And you are?", "To whom do we post it?", MOOD, "What could we improve?"], *rows])
    assert bring.kinds == ["mood", "comment"]


def test_a_typed_answer_is_one_answer_in_any_case_and_under_a_row_of_group_names(bring):
    typed = [("Happy", "4"), ("Happy", "4.0"), ("HAPPY", "4"), ("happy.", "４")]
    bring(
        [
            ["About", "Feelings", ""],
            ["Timestamp", MOOD, CATERING],
            *(["2025-09-13 17:00", *each] for each in typed),
        ]
    )
    assert [each.counts.to_dict() for each in bring.ask(surveys)[0].questions] == [{"Happy": 4}, {"4": 4}]


def test_options_are_counted_one_by_one(bring):
    bring(google_forms(replies()))
    question = next(each for each in bring.ask(surveys)[0].questions if each.text == FOLLOW)
    assert set(question.counts.index) == {"Website", "Radio", "Local paper"}


def test_a_fans_name_is_kept_neither_under_a_numbered_header_nor_as_a_signature(bring):
    rows = replies()
    rows[COMMENT] = [f"The queue is far too long. Cheers, {name.upper()}" for name in rows.name]
    rows["Name2"] = ["Ottoline", "Peregrine"] * 20
    for layout in LAYOUTS:
        bring(layout(rows), f"{layout.__name__}.csv")
    kept = bring.club_file.read_bytes().lower()
    assert b"cheers, [name]" in kept
    assert not any(name in kept for name in (b"zebedee", b"quill", b"ottoline"))


def test_a_ranking_counts_what_each_fan_put_first(bring):
    rows = replies().assign(Priorities=["Stand;Youth;Bar;"] * 30 + ["Youth;Bar;Stand;"] * 10)
    bring(google_forms(rows))
    assert bring.ask(surveys)[0].questions[-1].counts.to_dict() == {"Stand": 30, "Youth": 10, "Bar": 0}


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Tea hut (Responses) - Form Responses 1.csv", "Tea hut (Sep 2025)"),
        ("autumn_survey(1-40) (2).csv", "Autumn survey (Sep 2025)"),
        ("Survey responses 2.csv", "Survey of September 2025"),
    ],
)
def test_a_survey_takes_the_name_of_its_form(bring, file, name):
    bring(google_forms(replies()), file)
    assert bring.ask(surveys)[0].name == name


def test_a_survey_whose_every_reply_is_left_out_stores_none(club):
    text = f"Timestamp,{MOOD}\n" + "not a day,Happy\nnor this,Unhappy\n" * 3

    def as_survey(source):
        return source.as_table("replies").with_role(0, "date")

    added, *_ = club.take(text, change=as_survey)
    assert added == 0
    assert not surveys(Club(club.desk))
