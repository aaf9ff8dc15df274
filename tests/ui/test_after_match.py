from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from manager_desk.controllers.squad.absences import statuses
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad.record import own_appearances, scorers
from manager_desk.records.absences import rule_out
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.ui.tabs.matches.after_match import open_after_match
from tests.clipping import clipped
from tests.manager import LEFT


class Entering:
    """A manager at the form, whose clicks are counted."""

    def __init__(self, manager):
        self.manager = manager
        self.clicks = 0

    def click(self, name):
        self.clicks += 1
        QTest.mouseClick(self.manager.control(name), LEFT)
        self.manager.wait()

    def press(self, text):
        self.clicks += 1
        self.manager.click(text)

    def type(self, text):
        for key in text:
            QTest.keyClick(self.manager.dialog.focusWidget(), key)

    @property
    def names(self):
        """Of the starters, and of the rest."""
        record = self.manager.dialog.line_up.record
        return [p.name for p in record.players], [p.name for p in record.parts if not p.played]


@pytest.fixture
def match(manager):
    """Yesterday's, with no result yet."""
    club = Club(manager.session.desk)
    fixture = {"date": date(2027, 1, 3), "home": "Old Boys", "away": club.name, "kind": "cup"}
    (added,) = manager.session.apply(Edit("Add", lambda change: change.add(MATCHES, [fixture])))
    manager.wait()
    return added


@pytest.fixture
def form(manager, match):
    form = Entering(manager)
    form.press("After the match…")
    return form


def recorded(manager, match):
    rows = own_appearances(Club(manager.session.desk))
    return rows[rows.match_id == match].set_index("player")


def test_three_goals_two_cards_and_three_substitutions_take_at_most_twenty_clicks(manager, match, form):
    eleven, rest = form.names
    form.type("3\t1")
    for name in (eleven[10], eleven[10], eleven[6]):
        form.click(f"Goal for {name}")
    for name in eleven[2:4]:
        form.click(f"Yellow card for {name}")
    for off, on, minute in zip(eleven[8:], rest, ("55", "72", "90"), strict=False):
        form.click(f"Substitute {off}")
        form.click(f"Bring in {on}")
        form.type(minute)
    assert clipped(manager.dialog) == []
    form.press("Save")
    assert form.clicks <= 20

    rows = recorded(manager, match)
    assert rows.minutes[[*eleven[7:], *rest[:3]]].tolist() == [90, 55, 72, 90, 35, 18, 1]
    assert (len(rows), rows.started.sum(), rows.yellow.sum()) == (14, 11, 2)
    assert rows.replaced_id[rest[0]] == rows.player_id[eleven[8]]
    assert scorers(Club(manager.session.desk))[match] == [(eleven[10], 2), (eleven[6], 1)]
    manager.click("Close")
    manager.choose("Edit", "Undo: Enter the match")
    assert recorded(manager, match).empty
    assert not own_log(Club(manager.session.desk)).played[match]


def test_enter_goes_down_the_marks_and_saves_nothing(manager, match, form):
    eleven, _ = form.names
    form.type("1\t0")
    form.click(f"Mark for {eleven[0]}")
    form.type("7\r8\r")
    form.press("Save")
    assert recorded(manager, match).rating[eleven[:2]].tolist() == [7, 8]


def test_a_score_alone_stores_no_guess_at_who_played(manager, match, form):
    form.type("2\t1")
    form.press("Save")
    assert own_log(Club(manager.session.desk)).goals_for[match] == 2
    assert recorded(manager, match).empty


def test_scorers_can_be_saved_without_the_line_up(manager, match, form):
    eleven, _ = form.names
    form.type("2\t0")
    form.click(f"Goal for {eleven[9]}")
    form.click("Own goal by the opponents")
    form.press("This is who played")
    form.press("Save")
    assert recorded(manager, match).empty
    assert scorers(Club(manager.session.desk))[match] == [(eleven[9], 1), (None, 1)]


def test_refusals_are_at_the_field_and_lose_nothing(manager, match, form):
    eleven, rest = form.names
    form.type("1\t0")
    for name in eleven[9:]:
        form.click(f"Goal for {name}")
    form.click(f"Bring in {rest[0]}")
    assert f"{rest[0]} would be the twelfth" in manager.words
    manager.fill(f"Mark for {eleven[0]}", "11")
    form.press("Save")
    assert manager.control(f"Mark for {eleven[0]}").property("tone") == "bad"
    manager.fill(f"Mark for {eleven[0]}", "7.5")
    form.press("Save")
    assert "The scorers have 2 between them, but the score says 1." in manager.words
    assert manager.control("Our goals").property("tone") == "bad"
    form.click(f"Take back: Goal for {eleven[9]}")
    form.click(f"{eleven[1]} did not play")
    form.click(f"Bring in {rest[0]}")
    form.press("Save")
    rows = recorded(manager, match)
    assert (rows.rating[eleven[0]], rows.goals[eleven[10]], rows.goals.sum()) == (7.5, 1, 1)
    assert set(rows.index) == {*eleven, rest[0]} - {eleven[1]}


def test_a_second_booking_is_a_sending_off_that_ends_the_minutes_and_brings_a_ban(manager, match, form):
    name = form.names[0][4]
    form.type("0\t1")
    form.click(f"Yellow card for {name}")
    form.click(f"Yellow card for {name}")
    manager.fill(f"Minute when {name} was sent off", "61")
    manager.fill(f"The ban for {name}", "3")
    form.press("Save")
    assert recorded(manager, match).loc[name, ["yellow", "red", "minutes"]].tolist() == [2, 1, 61]
    player = recorded(manager, match).player_id[name]
    assert statuses(Club(manager.session.desk))[player] == "Banned 3 matches (red card)"
    manager.click("Close")
    manager.choose("Edit", "Undo: Enter the match")
    assert player not in statuses(Club(manager.session.desk))


def test_an_old_match_opens_as_recorded_and_only_the_correction_changes(manager):
    match = int(own_appearances(Club(manager.session.desk)).match_id.iloc[0])
    before = recorded(manager, match)
    open_after_match(manager.page, match)
    manager.wait()
    manager.fill(f"Mark for {before.index[3]}", "2")
    manager.click("Save")
    before.loc[before.index[3], "rating"] = 2
    assert manager.dialog is None
    assert recorded(manager, match).equals(before)


def test_a_club_with_only_names_records_a_postponed_match_on_its_new_day(newcomer):
    def invent(change):
        change.add(PLAYERS, [{"name": name} for name in ("Al & Co", "Bo", "Bo")])
        fixture = {"date": "2025-09-06", "home": "Home Town", "away": "Visitors", "status": "postponed"}
        return change.add(MATCHES, [fixture])

    (match,) = newcomer.session.apply(Edit("Add", invent))
    open_after_match(newcomer.page, match)
    newcomer.wait()
    form = Entering(newcomer)
    for name in form.names[1]:
        form.click(f"Bring in {name}")
    for name, text in (("Played on", "9 Sep 2025"), ("Our goals", "1"), ("Their goals", "0")):
        newcomer.fill(name, text)
    form.click("Goal for Al & Co")
    form.press("Save")
    rows = recorded(newcomer, match)
    assert (rows.player_id.nunique(), rows.goals["Al & Co"], set(rows.date.dt.day)) == (3, 1, {9})


def test_a_red_card_goes_to_its_minute_and_escape_asks_before_losing_it(manager, form):
    editor = manager.dialog.line_up
    form.click(f"Red card for {form.names[0][3]}")
    form.type("70")
    assert editor.record.players[3].sent_off_in == 70
    QTest.keyClick(manager.dialog, Qt.Key.Key_Escape)
    assert "Leave without saving?" in manager.words
    manager.click("Cancel")
    assert editor.isVisible()
    QTest.keyClick(manager.dialog, Qt.Key.Key_Escape)
    manager.click("Leave")
    assert manager.dialog is None


def test_bringing_on_someone_who_was_out_is_pointed_out(manager, match):
    club = Club(manager.session.desk)
    player = club.squad.index[0]
    manager.session.apply(rule_out(player, {"reason": "cup-tied"}, date(2027, 1, 1)))
    form = Entering(manager)
    form.press("After the match…")
    form.click(f"Substitute {form.names[0][5]}")
    form.click(f"Bring in {club.squad.name[player]}")
    assert f"{club.squad.name[player]} was down as out of this match." in manager.words


def test_one_scorer_too_many_is_marked_before_saving_and_cleared_by_the_score(manager, form):
    eleven, _ = form.names
    score = manager.control("Our goals")
    form.type("1\t0")
    for name in eleven[9:]:
        form.click(f"Goal for {name}")
    assert score.property("tone") == "bad"
    assert "The scorers have 2 between them, but the score says 1." in manager.words
    manager.fill("Our goals", "2")
    assert score.property("tone") == "plain"


def test_an_altered_team_is_no_longer_called_the_expected_eleven(manager, form):
    eleven, rest = form.names
    assert "The expected eleven" in manager.words
    form.click(f"Substitute {eleven[5]}")
    form.click(f"Bring in {rest[0]}")
    assert "The expected eleven" not in manager.words


def test_a_level_tie_takes_its_shoot_out_until_the_score_is_corrected(manager, match, form):
    def stored():
        return own_log(Club(manager.session.desk)).loc[match, ["home_kicks", "away_kicks", "advanced"]]

    form.type("1\t1\t4\t4")
    form.press("Save")
    assert "A shoot-out cannot end level." in manager.words
    manager.fill("Their penalties", "2")
    assert clipped(manager.dialog) == []
    form.press("Save")
    assert "You won the shoot-out 4–2." in manager.words
    assert stored().tolist() == [2, 4, Club(manager.session.desk).name]
    manager.click("Close")
    open_after_match(manager.page, match)
    manager.wait()
    assert manager.control("Our penalties").text() == "4"
    manager.fill("Our goals", "0")
    form.press("Save")
    assert stored().isna().all()
