from unittest.mock import patch

import pandas as pd
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from manager_desk.controllers import finance
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.own_log import next_match, own_log
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MatchEdits
from tests.ui.views import open_view


def test_a_new_club_goes_from_the_checklist_to_exported_charts(newcomer, tmp_path):
    assert "0 of 7 done" in newcomer.words
    newcomer.click("Type it in")
    today = pd.Timestamp(newcomer.session.desk.today)
    newcomer.type_cells(newcomer.page.table, -1, "date", f"{today:%Y-%m-%d}", "Home Town", "A & <B>")
    newcomer.visit("Overview")
    assert "Next: A & <B>, at home today." in newcomer.words
    for side in ("home_goals", "away_goals"):
        newcomer.type_cells(newcomer.visit("Matches").table, 0, side, "1")
    newcomer.visit("Overview", "Season")
    with newcomer.saving_to(tmp_path / "points.svg"):
        newcomer.click("Export…")
    assert (tmp_path / "points.svg").stat().st_size > 1000
    with patch.object(QFileDialog, "getExistingDirectory", return_value=str(tmp_path)):
        newcomer.choose("File", "Export", "All charts")
    assert list(tmp_path.glob("*Points through the season.png"))


def test_what_needs_attention_opens_its_page_and_what_ifs_take_one_click(manager):
    first = manager.page.answer.attention[0]
    manager.click(f"{first.action or first.page.title} ›", within=manager.page.tasks)
    assert manager.page.id is first.page
    manager.visit("Overview", "Season")
    manager.click("If we win the next three")
    assert "If we win all three, expect an average finish" in manager.words
    manager.pick("Match", "Pennyford")
    assert "Beating Pennyford, rather than losing, is worth" in manager.words


def test_the_arrow_keys_move_between_the_what_ifs(manager):
    manager.visit("Overview", "Season")
    manager.click("Final table")
    assert "likeliest champions" in manager.words
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Right)
    manager.wait()
    assert "If we win all three, expect" in manager.words


def test_after_the_match_one_form_saves_it_and_shows_how_the_forecast_did(manager):
    club = Club(manager.session.desk)
    match = next_match(club)
    chance = club.formats.chance(manager.page.answer.chances[0])
    crowd = manager.page.answer.tiles[0].value
    manager.click("After the match…")
    picker = manager.control("Match")
    assert picker.currentText().endswith("already entered")
    manager.pick("Match", picker.itemText(picker.count() - 1))
    manager.click("Save")
    assert "Our goals cannot be blank" in manager.words
    for name, text in {"Our goals": "2", "Their goals": "1", "Crowd": "3,100", "Takings": "30000"}.items():
        manager.fill(name, text)
    manager.click("Save")
    assert "This match is still to come" in manager.words
    manager.click("Save it before its day")
    manager.click("Save")
    assert "above its likely range" in manager.words
    assert f"a win was {chance}" in manager.words and f"forecast of {crowd}" in manager.words
    manager.click("Close")
    assert club.matches.loc[match.name, ["home_goals", "attendance", "revenue"]].tolist() == [2, 3100, 30000]
    assert match.opponent not in manager.page.sentence.text()


def test_next_season_starts_as_one_undo_step(manager):
    def state():
        club = Club(manager.session.desk)
        return len(club.matches), club.squad.left.count(), club.stored(LEDGER).budget.count()

    before, prices = state(), finance.ticket_prices(Club(manager.session.desk))
    open_view(manager, "Seasons")
    manager.click("Start next season…")
    manager.control("Fixtures").setPlainText("Date\tHome\tAway\n21 Aug 2027\tWrenfield Town\tNewby")
    manager.control("Leavers").item(0).setCheckState(Qt.CheckState.Checked)
    for name, text in {"Tier": "5", prices.ticket.iloc[0]: "20", "Income rises by (%)": "10"}.items():
        manager.fill(name, text)
    manager.click("Start the season")
    assert manager.dialog is None
    assert all(now > then for now, then in zip(state(), before, strict=True))
    club = Club(manager.session.desk)
    assert club.matches.iloc[-1][["season", "tier"]].tolist() == ["2027-28", 5]
    manager.session.desk.as_of = pd.Timestamp("2027-09-01").date()
    assert 20 in finance.ticket_prices(club).price.tolist()
    manager.session.desk.as_of = None
    manager.choose("Edit", "Undo: Start 2027-28")
    assert state() == before


def test_the_exported_team_names_the_club(manager, tmp_path):
    with manager.saving_to(tmp_path / "team.pdf"):
        manager.click("Export…", within=manager.page.team)
    assert "Wrenfield Town" in PdfReader(tmp_path / "team.pdf").pages[0].extract_text()
    assert "The XI: " in manager.words


def test_a_failed_export_says_so(newcomer, tmp_path):
    with newcomer.saving_to(tmp_path / "no such folder" / "tables.xlsx"):
        newcomer.choose("File", "Export", "All tables")
    assert "tables.xlsx could not be saved" in newcomer.words


def test_every_link_of_the_week_has_a_name_of_its_own(manager):
    buttons = [each for each in manager.page.findChildren(QPushButton) if each.isVisible()]
    names = [each.accessibleName() or each.text() for each in buttons]
    assert [each.text() for each in buttons].count("›") > 1
    assert len(set(names)) == len(names)


def test_the_next_season_can_be_started_on_the_evening_of_the_last_match(newcomer):
    table = newcomer.visit("Matches").table
    newcomer.type_cells(table, -1, "date", "4 May 2026", "Home Town", "Eastby", "2")
    newcomer.type_cells(table, 0, "away_goals", "0")
    newcomer.session.set_as_of(pd.Timestamp("2026-05-04").date())
    ended = current_season(Club(newcomer.session.desk))
    open_view(newcomer, "Seasons")
    newcomer.click("Start next season…")
    newcomer.click("Start the season")
    assert newcomer.dialog is None
    assert current_season(Club(newcomer.session.desk)) not in (ended, None)


def test_an_unrecorded_match_heads_the_list_and_its_button_opens_the_form(manager):
    log = own_log(Club(manager.session.desk))
    last = log[log.played].iloc[-1]
    manager.session.apply(MatchEdits().edit({last.name: {"home_goals": None, "away_goals": None}}))
    manager.wait()
    assert last.opponent in manager.page.answer.attention[0].text
    manager.click("Record it ›")
    manager.fill("Our goals", "7")
    manager.fill("Their goals", "0")
    manager.click("Save")
    assert own_log(Club(manager.session.desk)).goals_for[last.name] == 7
    assert "No result" not in manager.page.answer.attention[0].text


def test_a_card_that_changed_while_the_page_was_hidden_is_asked_again(manager):
    manager.visit("Attendance")
    manager.click("Your figure…")
    manager.fill("Your figure", "2,400")
    manager.fill("Reason", "Schools day")
    manager.click("Save")
    assert manager.visit("Overview").answer.tiles[0].value == "2,400"


def test_a_club_with_no_sheets_is_led_to_paste_its_fixtures_and_type_its_squad(newcomer):
    for way_in in ("Paste the fixtures…", "Type the squad…"):
        newcomer.click(way_in)
        assert newcomer.dialog is not None, way_in
        newcomer.dialog.reject()
        newcomer.wait()
    QTest.mouseClick(newcomer.control("Type it in: The squad"), Qt.MouseButton.LeftButton)
    newcomer.wait()
    newcomer.dialog.reject()
    QTest.mouseClick(newcomer.control("Type it in: Match takings and costs"), Qt.MouseButton.LeftButton)
    newcomer.wait()
    assert "revenue" in newcomer.page.table.grid.rows.table.names
