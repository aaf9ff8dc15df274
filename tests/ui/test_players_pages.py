from datetime import date

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.contracts import contract_notices
from manager_desk.controllers.squad.wording import with_verdicts
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.record import own_appearances, register
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.players import PLAYERS, PlayerEdits
from tests.clipping import clipped
from tests.manager import LEFT


def club(manager):
    return Club(manager.session.desk)


def squad(manager):
    return with_verdicts(assess(club(manager)).everyone)


def figures(page):
    return {figure.label: figure.value for figure in page.headline.shown.figures}


def players(manager, view):
    page = manager.visit("Squad", "Players")
    manager.click(view)
    return page


def open_new(manager, **cells):
    (player,) = manager.session.apply(PlayerEdits().edit({}, [cells]))
    manager.session.go_to(PageId.PLAYER, player)
    manager.wait()
    return manager.page


def test_a_seasons_totals_are_its_appearances_added_up_and_export(manager, tmp_path):
    page = manager.visit("Squad", "Players")
    manager.pick("Competition", "Heartland Trophy")
    rows = own_appearances(club(manager)).query("kind == 'cup' and played")
    with manager.saving_to(tmp_path / "totals.csv"):
        manager.click("Export…", page.totals)
    saved = pd.read_csv(tmp_path / "totals.csv", index_col=0).dropna(subset="Minutes")
    assert dict(saved.Minutes) == dict(rows.groupby("player").minutes.sum())
    manager.pick("Season", "2025-26")
    assert page.headline.shown.sentence.startswith("In 2025-26, ")


def test_a_name_opens_the_players_page_with_the_same_figures(manager):
    grid = manager.visit("Squad", "Players").totals.grid
    first = grid.rows.shown.iloc[0]
    cell = grid.visualRect(grid.rows.index(0, 0))
    QTest.mouseClick(grid.viewport(), LEFT, pos=cell.adjusted(0, 0, 24 - cell.width(), 0).center())
    manager.wait()
    assert manager.page.player.currentText().startswith(first.player)
    assert figures(manager.page)["Played in 2026-27"] == f"{first.played:.0f}"


@pytest.mark.parametrize(
    ("title", "views"),
    [
        ("Players", ("Verdicts", "Contracts", "Every mark")),
        ("Player", ("Every match", "Why this verdict", "Compare")),
    ],
)
def test_no_view_clips(manager, title, views):
    page = manager.visit("Squad", title)
    for view in views:
        manager.click(view)
        assert (view, page.failure, clipped(page)) == (view, "", [])


def test_a_mark_typed_in_the_table_reaches_the_rating_and_its_reasons(manager):
    page = players(manager, "Every mark")
    player = page.table.grid.rows.ids[3]
    before = squad(manager)
    manager.type_cells(page.table, 3, "reactions", "99")
    assert squad(manager).rating[player] > before.rating[player]
    manager.session.go_to(PageId.PLAYER, player)
    manager.wait()
    manager.click("Why this verdict")
    reasons = manager.page.answer.detail
    assert len(reasons.training) == len(reasons.positions) == 3
    assert f"That counts as {reasons.rules.conclusion.iloc[0].lower()}." in manager.words
    manager.click("Show the rules")
    assert manager.control("The rules that decided it").rows.frame.weight.sum() == pytest.approx(1, abs=0.05)


def test_one_overall_mark_gives_one_provisional_rating_and_no_more(manager):
    page = open_new(manager, name="Cy Low", positions="ST", overall=70)
    assert "Provisional rating" in figures(page)
    manager.click("Why this verdict")
    assert page.answer.detail is None
    manager.click("Compare")
    assert not any("Cy Low" in text for text in page.comparison.chart.surface.picture.hover_texts)


def test_a_player_with_marks_and_no_record_opens_on_the_reasons(manager):
    open_new(manager, name="Cy Low", positions="ST", overall=70, pace=80)
    assert "What decided it" in manager.words


def test_a_young_player_is_never_rejected(manager):
    page = open_new(manager, name="Di Young", positions="ST", overall=20, age=15)
    assert page.headline.shown.sentence.startswith("Di Young is not ready yet")
    assert squad(manager).iloc[-1][["verdict", "grade"]].tolist() == ["Not ready yet", "Developing"]


def test_every_way_of_comparing_draws_and_takes_more_players(manager):
    page = manager.visit("Squad", "Player")
    manager.click("Compare")
    seen = set()
    for style in ("Scores, as lines", "Against"):
        manager.pick("Show", style)
        seen.add(page.comparison.chart.surface.picture.hover_texts[0])
    manager.pick("Other player 2", "Zak")
    assert (len(seen), len(page.answer.detail.rows)) == (2, 3)


def test_the_register_is_taken_and_corrected(manager):
    manager.visit("Squad", "Player")
    name = club(manager).squad.name[manager.page.subject]
    for reason in ("Work", None):
        manager.click("Register…")
        manager.click(name)
        if reason:
            manager.fill(f"Why {name} was missing", reason)
        manager.click("Save")
        sessions = register(club(manager))
        today = sessions[sessions.date == club(manager).today]
        assert len(today) == len(club(manager).squad)
        assert today.reason[~today.attended].tolist() == ([reason] if reason else [])


def test_a_contract_is_edited_from_the_players_page_and_its_end_is_announced(manager):
    page = manager.visit("Squad", "Player")
    QTest.mouseClick(manager.control("Edit the contract"), LEFT)
    manager.wait()
    manager.fill("Contract ends", "20 Jan 2027")
    manager.click("Save")
    first = contract_notices(club(manager))[0]
    assert (first.subject, first.text.endswith("contract ends on 20 Jan.")) == (page.subject, True)
    assert first.text in manager.words
    manager.session.set_as_of(date(2026, 10, 1))
    assert contract_notices(club(manager)) == []


def test_marks_are_typed_or_slid_on_the_clubs_scale_and_the_verdict_follows(manager):
    players(manager, "Verdicts")
    manager.pick("Marks are out of", "20")
    manager.click("Add a player…")
    for name, text in (("Name", "Cy Low"), ("Positions", "st"), ("Overall", "6")):
        manager.fill(name, text)
    assert "Reject" in manager.words
    QTest.keyClick(manager.control("Overall slider"), Qt.Key.Key_End)
    QTest.keyClick(manager.control("Overall"), Qt.Key.Key_Down)
    manager.wait()
    assert "· Select" in manager.words
    manager.click("Fill in next: Shooting")
    assert manager.control("Shooting").hasFocus()
    manager.click("Save")
    assert squad(manager).overall.iloc[-1] == 95


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [("Pace", "101", "Pace cannot be more than 100."), ("Positions", "XY", "“XY”")],
)
def test_a_bad_entry_is_refused_at_its_field_and_nothing_typed_is_lost(newcomer, field, text, reason):
    newcomer.visit("Squad")
    newcomer.click("Type it in")
    typed = {"Name": "Dee Ray", field: text, "Shooting": "55"}
    for name, value in typed.items():
        newcomer.fill(name, value)
    assert reason in newcomer.words
    newcomer.click("Save")
    assert reason in newcomer.words
    assert newcomer.control(field).property("tone") == "bad"
    assert {name: newcomer.control(name).text() for name in typed} == typed
    assert Club(newcomer.session.desk).squad.empty


def test_an_age_cannot_be_typed_beside_a_date_of_birth(newcomer):
    newcomer.visit("Squad")
    newcomer.click("Type it in")
    for born, enabled in (("2/3/2004", False), ("", True)):
        newcomer.fill("Born", born)
        assert newcomer.control("Age").isEnabled() == enabled


def test_a_player_who_is_listed_twice_is_merged_and_that_can_be_undone(manager):
    page = players(manager, "Verdicts")
    player = page.table.grid.rows.ids[5]
    name = squad(manager).name[player]
    (double,) = manager.session.apply(
        PlayerEdits().edit({}, [{"name": f"{name.upper()} (c)", "source_id": "7"}])
    )
    manager.wait()
    page.table.select(player)
    manager.click("Merge…")
    assert manager.control("Also listed as").value() == double
    manager.click("Merge")
    assert double not in squad(manager).index
    assert squad(manager).loc[player, ["name", "source_id"]].tolist() == [name, "7"]
    manager.choose("Edit", "Undo: Merge two players")
    assert double in squad(manager).index


def test_no_standard_is_offered_until_someone_is_rated(newcomer):
    newcomer.session.apply(Edit("Add", lambda change: change.add(PLAYERS, pd.DataFrame({"name": ["Bo"]}))))
    newcomer.visit("Squad", "Players")
    assert "Select from" not in newcomer.words and "Marks are out of" in newcomer.words
    newcomer.session.apply(PlayerEdits().edit({1: {"overall": 70}}))
    newcomer.wait()
    assert "Select from" in newcomer.words
