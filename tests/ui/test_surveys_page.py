from datetime import date

import pandas as pd
import pytest
from PySide6.QtTest import QTest

from manager_desk.controllers.mood import attention, section
from manager_desk.controllers.mood.renewal import renewal_notice
from manager_desk.queries.mood import latest_poll
from manager_desk.queries.mood.surveys import surveys
from manager_desk.records.club import Club
from tests.clipping import clipped
from tests.invented_surveys import CATERING, COMMENT, FOLLOW, MOOD, RENEW, google_forms, replies, saved

TAB = "Fan mood"
ODD = "<b>=SUM(A1)</b> & $5 pies$ '); DROP TABLE surveys; --"


@pytest.fixture
def rows():
    rows = pd.concat([replies(80), replies(100, "2025-12-13", seed=1)], ignore_index=True)
    rows.loc[[170, 171], MOOD] = "Meh $x^$"
    rows.loc[179, COMMENT] = ODD
    return rows


@pytest.fixture
def page(newcomer, rows, tmp_path):
    newcomer.session.set_as_of(date(2026, 1, 10))
    newcomer.visit(TAB, "Surveys")
    with newcomer.opening(saved(google_forms(rows), tmp_path / "survey.csv")):
        newcomer.click("Import a survey…")
    newcomer.click("Import")
    return newcomer.visit(TAB, "Surveys")


def test_the_shares_on_the_page_are_a_count_of_the_file(newcomer, page, rows):
    newcomer.pick("Question", RENEW)
    shown = page.answers.table.grid.rows.frame.set_index("answer")
    now, before = (part[RENEW].value_counts(normalize=True) for part in (rows[80:], rows[:80]))
    assert shown.share.to_dict() == pytest.approx(now.to_dict())
    assert shown.index.tolist() == ["Yes", "Not sure", "No"]
    change = int(shown.change["Yes"].strip(" *").replace("−", "-"))
    assert change == round(100 * now["Yes"]) - round(100 * before["Yes"])
    assert now["Yes"] + now["Not sure"] / 2 == pytest.approx(0.525)
    assert "About 53%" in renewal_notice(Club(newcomer.session.desk)).text  # a half rounds up
    newcomer.pick("Survey", "Survey of September 2025")
    assert "Of 80 replies" in newcomer.words


def test_an_unknown_answer_is_given_its_meaning(newcomer, page):
    desk = newcomer.session.desk
    assert "Say what “Meh $x^$” should count as: 2 replies" in attention(Club(desk))[-1].text
    unhappy = latest_poll(Club(desk)).unhappy
    table = page.answers.table
    newcomer.type_cells(table, 5, "stance", "Negative")
    assert "Say what" not in newcomer.words
    assert latest_poll(Club(desk)).unhappy == pytest.approx(unhappy + 0.02)


def test_another_question_is_made_the_mood(newcomer, page, rows):
    newcomer.pick("Question", CATERING)
    newcomer.pick("What the question asks for", "The fans' mood")
    assert latest_poll(Club(newcomer.session.desk)).happy == (rows[CATERING][80:] >= "4").mean()
    newcomer.choose("File", "Refresh")
    assert page.answer.survey.mood.text == CATERING


def test_comments_are_searched_read_as_text_and_grouped_by_the_clubs_own_words(newcomer, page, rows):
    newcomer.click("Comments")
    view = page.comments
    view.topics.select("The manager")
    newcomer.wait()
    assert len(view.comments.grid.rows.frame) == rows[COMMENT][80:].str.contains("manager").sum()
    view.topics.select("Everything")
    QTest.keyClicks(view.search, "drop PIES")
    newcomer.wait()
    view.comments.select(0)
    assert f"“{ODD}”" in view.reader.text()
    newcomer.click("Add words…")
    newcomer.fill("Topic", "Sums")
    newcomer.fill("Your words", "drop tab*, nonesuch")
    newcomer.click("Save")
    assert view.topics.grid.rows.frame.writers["Sums"] == 1


def test_a_survey_is_renamed_deleted_and_brought_back(newcomer, page):
    newcomer.click("Details…")
    newcomer.fill("Name", "Christmas")
    newcomer.click("Save")
    newcomer.click("Delete survey")
    assert list(page.answer.names.values()) == ["Survey of September 2025"]
    newcomer.choose("Edit", "Undo")
    assert (page.answer.survey.name, len(page.answer.survey.dates)) == ("Christmas", 100)


def test_a_deleted_survey_comes_back_only_when_it_is_imported_on_purpose(newcomer, page, rows, tmp_path):
    for left in (1, 0):
        newcomer.click("Delete survey")
        newcomer.choose("File", "Refresh")
        if newcomer.dialog:
            newcomer.dialog.accept()
        assert len(surveys(Club(newcomer.session.desk))) == left
    with newcomer.opening(tmp_path / "survey.csv"):
        newcomer.click("Import a survey…")
    newcomer.click("Import")
    assert [len(each.dates) for each in surveys(Club(newcomer.session.desk))] == [80, 100]


def test_a_sheet_that_has_grown_brings_its_new_replies_and_no_deleted_ones(newcomer, page, rows, tmp_path):
    newcomer.click("Delete survey")
    with newcomer.opening(
        saved(google_forms(pd.concat([rows, replies(9, "2025-12-20")])), tmp_path / "2.csv")
    ):
        newcomer.click("Import a survey…")
    newcomer.click("Import")
    assert [len(each.dates) for each in surveys(Club(newcomer.session.desk))] == [80, 9]


def test_the_replies_are_exported_with_a_column_for_each_question(newcomer, page, rows, tmp_path):
    with newcomer.saving_to(tmp_path / "out.xlsx"):
        newcomer.click("Export replies…")
    exported = pd.read_excel(tmp_path / "out.xlsx", engine="calamine")
    assert exported[MOOD].tolist() == rows[MOOD][80:].tolist()
    assert exported[COMMENT].iloc[-1] == ODD


def test_a_question_with_options_has_their_chart(newcomer, page):
    newcomer.pick("Question", FOLLOW)
    assert page.answers.chart.chart.title == "What fans chose"


def test_every_view_of_the_sample_club_fits_and_says_what_has_changed(manager):
    page = manager.visit(TAB, "Surveys")
    for view in ("Quick polls", "Answers", "Comments"):
        manager.click(view)
        assert clipped(page) == []
    assert "than the happy about prices. Rising since the last survey: prices." in manager.words
    questions, topics = section(Club(manager.session.desk)).sheets
    assert (len(questions.rows), topics.rows.topic.iloc[0]) == (4, "Prices")
