from datetime import date, timedelta

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from manager_desk.controllers.attendance.coming import Aspect
from manager_desk.controllers.pages import PageId
from manager_desk.queries.attendance.forecasts import coming_crowds
from manager_desk.queries.attendance.past import past_homes
from manager_desk.records.club import Club
from manager_desk.ui.tabs.attendance import PAGES
from manager_desk.ui.tabs.attendance.accuracy import TOPICS
from tests.clipping import clipped


def crowds(manager):
    return coming_crowds(Club(manager.session.desk))


def figures(manager):
    return {figure.label: figure.value for figure in manager.page.headline.shown.figures}


def test_from_an_empty_club_to_an_exported_chart(newcomer, tmp_path):
    page = newcomer.visit("Attendance")
    assert "how many usually come" in page.empty.text
    newcomer.fill("Typical home crowd", "300")
    assert "No home match is coming up" in newcomer.words
    fixtures = newcomer.visit("Matches").table
    newcomer.type_cells(fixtures, -1, "date", str(date.today() + timedelta(days=9)), "Home Town", "Eastby")
    for kind in PAGES:
        assert not newcomer.visit("Attendance", kind.id.title).failure
    assert "can be tested once" in newcomer.words and newcomer.control("Show")
    newcomer.visit("Attendance", "Coming matches")
    assert "against Eastby" in newcomer.words and "your typical crowd" in newcomer.words
    newcomer.click("Whole season")
    with newcomer.saving_to(tmp_path / "crowds.png"):
        newcomer.click("Export…", within=page.season.chart)
    assert (tmp_path / "crowds.png").stat().st_size > 5000


def test_the_next_match_leads_and_looking_writes_nothing(manager):
    before = manager.session.desk.file.path.read_bytes()
    manager.visit("Attendance")
    match = crowds(manager).iloc[0]
    assert f"Expect {match.forecast:,.0f} against {match.away}" in manager.words
    assert {"Share of capacity", "Chance of a sell-out", "Total for 2026-27"} < set(figures(manager))
    assert manager.session.desk.file.path.read_bytes() == before


def test_an_own_figure_is_refused_without_a_reason_and_can_be_undone(manager):
    page = manager.visit("Attendance")
    page.table.select(crowds(manager).index[2])
    manager.click("Your figure…")
    manager.fill("Your figure", "2,400")
    manager.click("Save")
    assert "Give a reason" in manager.words
    manager.fill("Reason", "Schools <b>day</b>")
    manager.click("Save")
    assert crowds(manager).forecast.iloc[2] == 2400
    manager.choose("Edit", "Undo: Set your own crowd figure")
    assert crowds(manager).own.isna().all()


def test_a_match_is_put_behind_closed_doors_and_the_limit_is_fixed(manager):
    manager.visit("Attendance")
    manager.click("Special…")
    manager.pick("Special", "Closed doors")
    manager.click("Save")
    assert "behind closed doors" in manager.words
    manager.click("Limit…")
    manager.fill("Most allowed in", "1500")
    manager.click("Save")
    assert crowds(manager).high.max() == 1500
    for aspect in Aspect:
        manager.click(aspect.value)
        assert not manager.page.failure


def test_why_and_the_plan_follow_the_chosen_match(manager):
    second = crowds(manager).iloc[1]
    page = manager.visit("Attendance")
    page.table.select(second.name)
    for title in ("Whole season", "Why this number", "Match-day plan"):
        manager.click(title)
        assert f"against {second.away}" in manager.words
        assert not clipped(page), title
    manager.click("As a table")
    assert page.plan.table.grid.rows.shown.expected.iloc[0] == second.forecast
    manager.fill("Programmes per 100 fans", "100")
    assert figures(manager)["Programmes"] == f"{second.high:,.0f}"
    manager.pick("Caution", "Enough 3 times in 4")
    assert "The chance of more is 25%" in manager.words
    manager.fill("Fans to a steward", "0")
    assert "cannot be less than 1" in manager.words


def test_what_if_compares_and_goes_back(manager):
    manager.visit("Attendance")
    manager.click("What if")
    manager.fill("Date", "12/1/2027")
    manager.pick("Results before it", "Lost the last 5")
    assert "fewer people" in manager.words
    manager.fill("Date", "12/1/2021")
    assert "from today" in manager.words
    manager.click("Back to the plan")
    assert figures(manager)["Difference"] == "0"


def test_a_suspect_crowd_is_listed_first_until_it_is_marked_special(manager):
    page = manager.visit("Attendance", "Past crowds")
    manager.type_cells(page.table, 3, "attendance", "160")
    assert "typing error" in page.table.grid.rows.shown.note.iloc[0]
    page.table.grid.type_in({(0, 4): "restricted"})
    manager.wait()
    assert "None of the recent ones looks wrong" in manager.words


def test_every_method_is_compared_and_can_be_looked_into_and_chosen(manager):
    page = manager.visit("Attendance", "How good is this?")
    assert "usually within" in manager.words
    assert page.table.grid.rows.ids[0] == "default" and len(page.table.grid.rows.ids) == 6
    page.table.select("anfis")
    manager.wait()
    assert page.chart.chart.title.startswith("ANFIS")
    for topic in list(TOPICS.values())[1:]:
        manager.pick("Show", topic)
        assert not page.failure
    rules = len(page.table.grid.rows.ids)
    manager.fill("Range of influence", "0.4")
    assert len(page.table.grid.rows.ids) > rules
    manager.click("Use the paper's settings")
    assert len(page.table.grid.rows.ids) == rules
    before = crowds(manager).forecast
    manager.pick("Method in use", "Neural network")
    manager.visit("Attendance", "Coming matches")
    assert "the method that you chose" in manager.words
    assert crowds(manager).forecast.tolist() != pytest.approx(before.tolist())


def test_tickets_are_typed_by_type_and_held_against_the_crowd(manager):
    page = manager.visit("Attendance", "Past crowds")
    manager.pick("Show", "By ticket type")
    assert "No tickets are on record" in manager.words
    crowd = int(past_homes(Club(manager.session.desk)).attendance.iloc[-1])
    manager.type_cells(page.table, 0, "ticket_0", str(crowd - 300))
    assert "do not add up to the crowd in 1 match" in manager.words
    manager.type_cells(page.table, 0, "ticket_3", "260")
    page.table.select(past_homes(Club(manager.session.desk)).index[-1])
    manager.click("New type…")
    manager.fill("Ticket type", "Away fans")
    manager.pick("Admission", "paid")
    manager.fill("At this match", "40")
    manager.click("Save")
    assert "do not add up" not in manager.words
    assert figures(manager)["Season-ticket holders"] == "260"
    assert past_homes(Club(manager.session.desk)).attendance.iloc[-1] == crowd


def test_advance_sales_are_recorded_and_wait_for_enough_matches(manager):
    manager.visit("Attendance")
    forecast = crowds(manager).forecast.iloc[0]
    manager.click("Advance sales…")
    manager.fill("Sold so far", "420")
    manager.click("Save")
    assert "Sold so far: 420. Sales will count once 6 earlier matches" in manager.words
    assert crowds(manager)[["sold", "forecast"]].iloc[0].tolist() == [420, forecast]
    manager.visit("Attendance", "Past crowds")
    manager.click("Advance sales…")
    manager.fill("Sold so far", "380")
    manager.click("Save")
    assert manager.dialog is None


def test_a_past_crowds_point_opens_its_match(manager):
    surface = manager.visit("Attendance", "Past crowds").chart.surface
    QTest.mouseClick(surface, Qt.MouseButton.LeftButton, pos=QPointF(*surface.picture.hover_at[-1]).toPoint())
    manager.wait()
    assert manager.page.id is PageId.MATCH
    assert manager.page.subject == past_homes(Club(manager.session.desk)).index[-1]
