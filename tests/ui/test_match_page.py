from datetime import timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from manager_desk.controllers.league.scorers import scorers_text
from manager_desk.controllers.overview.match import MatchView, match_report
from manager_desk.controllers.pages import PageId
from manager_desk.queries.league.match_day import chances_at_kickoff, own_chances
from manager_desk.queries.own_log import next_match, own_log
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.finance import MatchTerms
from manager_desk.records.matches import MatchEdits
from tests.clipping import clipped


def figures(report):
    return {
        figure.label: figure for figure in report.lists.get("Beside the forecast", report.headline.figures)
    }


def last_home_match(club):
    log = own_log(club)
    return log[log.played & log.at_home & (log.kind == "league")].iloc[-1]


def test_any_coming_opponent_has_a_record_a_reverse_fixture_and_past_meetings(manager):
    page = manager.visit("Matches", "Match")
    club = Club(manager.session.desk)
    assert page.subject == next_match(club).name
    manager.click("›", within=page)
    fixture = own_log(club).loc[page.subject]
    assert fixture.date > next_match(club).date
    sides = [fixture.opponent, club.name]
    played = club.matches[club.matches.played]
    meetings = played[played.home.isin(sides) & played.away.isin(sides)]
    assert page.table.grid.rows.ids.tolist() == meetings.index[::-1].tolist()
    manager.click("Home and away")
    at_home = played[(played.season == fixture.season) & (played.home == fixture.opponent)]
    record = page.table.grid.rows.shown.set_index("whose").loc["Them at home"]
    assert (record.won, record.scored) == ((at_home.outcome == 1).sum(), at_home.home_goals.sum())
    assert figures(page.answer)["Reverse fixture"].link.subject == meetings.index[-1]


def test_meetings_with_us_alone_are_not_passed_off_as_their_form(newcomer):
    table = newcomer.visit("Matches").table
    newcomer.type_cells(table, -1, "date", "1 Aug 2026", "Home Town", "Eastby", "2")
    newcomer.type_cells(table, 0, "away_goals", "0")
    newcomer.type_cells(table, -1, "date", "1 Aug 2030", "Eastby", "Home Town")
    page = newcomer.visit("Matches", "Match")
    assert "You have met Eastby once, and won." in newcomer.words
    assert page.answer.banner.home.form == ""
    assert page.answer.sheets[MatchView.RECORDS].rows.whose.tolist() == ["Us", "Us at home", "Us away"]


def test_a_fixture_leads_to_its_match_and_back_returns_to_its_row(manager):
    table = manager.visit("Matches").table
    match = last_home_match(Club(manager.session.desk))
    table.select(match.name, "page")
    QTest.keyClick(table.grid, Qt.Key.Key_Return)
    manager.wait()
    assert (manager.page.id, manager.page.subject) == (PageId.MATCH, match.name)
    assert f"{match.home_goals:.0f} – {match.away_goals:.0f}" in manager.words
    assert figures(manager.page.answer)["Crowd"].value == f"{match.attendance:,.0f}"
    assert not clipped(manager.page)
    manager.choose("View", "Back")
    assert manager.page.subject == match.name


def test_the_forecast_beside_a_result_knows_nothing_of_it(sample_desk):
    club = Club(sample_desk)
    match = last_home_match(club)
    before = figures(match_report(club, match.name))
    sample_desk.apply(MatchEdits().edit({match.name: {"home_goals": 9, "attendance": 3000}}))
    report = match_report(Club(sample_desk), match.name)
    after = figures(report)
    assert after["Result"].value.startswith("W 9–") and "above its likely range" in report.headline.sentence
    assert [after[name].note for name in ("Result", "Crowd")] == [before[n].note for n in ("Result", "Crowd")]
    assert match.name not in report.sheets[MatchView.MEETINGS].rows.index


def test_the_chances_beside_a_result_are_close_to_those_shown_the_day_before(sample_desk):
    match = last_home_match(Club(sample_desk))
    afterwards = chances_at_kickoff(Club(sample_desk), match.name)
    sample_desk.as_of = match.date.date() - timedelta(days=1)
    assert afterwards == pytest.approx(own_chances(Club(sample_desk), match.name), abs=0.03)


def test_a_shoot_out_is_told_in_the_list_and_on_the_scoreboard(newcomer):
    table = newcomer.visit("Matches").table
    newcomer.type_cells(table, -1, "date", "1 Aug 2026", "Eastby", "Home Town", "1")
    newcomer.type_cells(table, 0, "away_goals", "1")
    newcomer.pick("Columns", "Ties and awards")
    newcomer.type_cells(table, 0, "advanced", "Home Town")
    newcomer.type_cells(table, 0, "decided", "penalties")
    newcomer.pick("Columns", "Results")
    assert table.grid.rows.shown[["result", "story"]].iloc[0].tolist() == [
        "D 1–1",
        "Won on penalties",
    ]
    newcomer.visit("Matches", "Match")
    assert "Home Town won on penalties" in newcomer.words
    newcomer.visit("Matches", "Fixtures")
    newcomer.pick("Columns", "Ties and awards")
    newcomer.type_cells(table, 0, "home_kicks", "5")
    newcomer.type_cells(table, 0, "away_kicks", "3")
    newcomer.visit("Matches", "Match")
    assert "Eastby won 5–3 on penalties" in newcomer.words


def test_scorers_stand_under_their_own_side(manager):
    club = Club(manager.session.desk)
    page = manager.visit("Matches", "Match")
    for at_home in (True, False):
        match = own_log(club).query("at_home == @at_home and goals_for > 0").index[-1]
        page.show_subject(match)
        manager.wait()
        (scorers,) = (
            each for each in page.banner.findChildren(QLabel) if each.text() == scorers_text(club)[match]
        )
        middle = scorers.mapTo(page.banner, scorers.rect().center()).x()
        assert (middle < page.banner.width() / 3, middle > page.banner.width() * 2 / 3) == (
            at_home,
            not at_home,
        )


def test_takings_are_set_beside_a_figure_that_includes_their_tax(sample_desk):
    match = last_home_match(Club(sample_desk))
    notes = []
    for tax in (0, 0.2):
        sample_desk.apply(amend(MatchTerms, "Tax", {"tax": tax}))
        notes.append(figures(match_report(Club(sample_desk), match.name))["Takings"].note)
    assert notes[0] == notes[1] != ""


def test_a_coming_match_has_its_own_team_and_a_picture_to_post(manager):
    page = manager.visit("Matches", "Match")
    manager.click("›", within=page)
    later = page.subject
    manager.click("Picture to post…")
    manager.dialog.reject()
    manager.click("Team sheet ›")
    assert (manager.page.id, manager.page.subject) == (PageId.TEAM_SHEET, later)
