from PySide6.QtWidgets import QPushButton

from manager_desk.controllers.pages import PageId
from manager_desk.engine.plans.changes import Sign
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.squad.worth import worth_of_scouted
from manager_desk.records.club import Club
from tests.clipping import clipped


def menu(manager, name):
    return next(each for each in manager.page.findChildren(QPushButton) if each.text() == name).menu()


def offer(manager, name, start):
    next(action for action in menu(manager, name).actions() if action.text().startswith(start)).trigger()
    manager.wait()


def test_a_scouted_player_is_priced_adopted_and_taken_back(manager):
    club = Club(manager.session.desk)
    target = int(worth_of_scouted(club).lead.nlargest(2).index[-1])
    name = club.scouted.name[target]
    before = year_figures(club).result.expected
    manager.session.go_to(PageId.PLANS, (Sign(player=target),))
    manager.wait()
    assert manager.control("Player").currentText() == name
    for field, text in {"Wage a week": "400", "Fee": "1000", "Until": "3 Jan 2027"}.items():
        manager.fill(field, text)
    manager.click("Save")
    assert manager.control("Until").property("tone") == "bad"
    manager.fill("Until", "2 May 2027")
    manager.fill("Weeks paid a year", "")
    manager.click("Save")
    page = manager.page
    assert page.headline.shown.sentence.startswith(f"{name} costs £7,800 to May 2027 and should bring back £")
    assert "league points" in page.headline.shown.sentence

    offer(manager, "Add a change…", "Sign a scouted")
    manager.pick("Player", name)
    manager.click("Save")
    assert manager.control("Player").property("tone") == "bad"
    manager.click("Cancel")

    manager.click("Adopt…")
    manager.click("Adopt")
    assert page.headline.shown.sentence.startswith("Adopted on 4 Jan 2027")
    assert before - 7800 < year_figures(club).result.expected < before - 4000
    manager.choose("Edit", "Undo")
    assert (year_figures(club).result.expected, target in club.scouted.index) == (before, True)


def test_every_kind_of_change_is_added_and_can_be_saved_again_unchanged(manager):
    typed = {
        "Sign someone": {"Name": "A trialist", "Wage a week": "150"},
        "Sell": {"Fee": "2000"},
        "Change ticket": {"Change in %": "10"},
        "Change season": {"New price": "230"},
        "Change a line": {"Amount to add": "-50"},
        "Win or lose": {"Amount": "5000"},
        "Build": {"Cost": "8000"},
        "Borrow": {"Amount": "8000", "Months to repay": "24"},
        "Suppose a cup": {"More home ties": "2"},
        "Suppose other": {"Change in %": "-5"},
    }
    page = manager.visit("Overview", "Plans")
    for number, (kind, fields) in enumerate(typed.items()):
        offer(manager, "Add a change…" if number else "New plan…", kind)
        for field, text in fields.items():
            manager.fill(field, text)
        assert not clipped(manager.dialog)
        manager.click("Save")
        assert manager.dialog is None, manager.words
    plan = page.answer.plan
    assert (page.subject, len(page.answer.effects)) == (
        "Sign A trialist",
        len(typed) - 2,
    )  # two are only cash
    for described in page.answer.descriptions:
        manager.control(f"Edit {described.title}").click()
        manager.wait()
        manager.click("Save")
    assert page.answer.plan == plan
    manager.click("Remove")
    assert page.answer.plan.changes == plan.changes[1:]


def test_a_season_ticket_change_offers_the_survey_and_its_plan_has_a_paper(manager):
    manager.visit("Overview", "Plans")
    offer(manager, "New plan…", "Change season")
    assert "of fans will renew" in manager.words
    manager.fill("New price", "240")
    manager.click("Save")
    manager.click("Paper for the board…")
    assert manager.dialog is not None


def test_three_plans_stand_side_by_side_and_one_is_renamed_and_deleted(manager):
    page = manager.visit("Overview", "Plans")
    offer(manager, "New plan…", "Suppose relegation")
    manager.pick("Compare with", "Season tickets")
    manager.pick("And with", "Floodlights")
    titles = [column.title for column in page.answer.chain.table.columns]
    assert titles[1:-1] == [
        "As things stand",
        "Relegation",
        "Season tickets at £240",
        "Floodlights, on a loan",
    ]
    assert not clipped(page)
    manager.click("Rename…")
    manager.fill("Name of the plan", "Floodlights, on a loan")
    manager.click("Save")
    assert "already a plan" in manager.words
    manager.fill("Name of the plan", "The worst")
    manager.click("Save")
    assert page.subject == "The worst"
    manager.click("Delete")
    assert "The worst" not in page.answer.names
