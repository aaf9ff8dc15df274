import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from manager_desk.engine.finance.ahp import measured_judgements, rank_options
from manager_desk.engine.plans.changes import Build, Sponsor
from manager_desk.records.plans import add_plan, delete_plan


def figures(page):
    return {figure.label: figure.value for figure in page.headline.shown.figures}


def test_a_decision_is_reached_by_answering_questions(newcomer):
    page = newcomer.visit("Finance", "Decisions")
    newcomer.click("New decision…")
    newcomer.fill("What is to be decided", "Fireworks")
    QTest.keyClick(newcomer.control("What is to be decided"), Qt.Key.Key_Tab)
    assert newcomer.dialog.focusWidget() is newcomer.control("Options")
    newcomer.control("Options").setPlainText("Go ahead")
    newcomer.click("Save")
    assert "List from 2" in newcomer.words
    newcomer.control("Options").setPlainText("Go ahead\nDo nothing")
    newcomer.control("Criteria").setPlainText("Money\nFans\nEffort")
    newcomer.click("Save")
    for answer in ("Money, clearly", "Effort, clearly", "Fans, clearly", *["Go ahead, a little"] * 3):
        newcomer.pick("Your answer", answer)
    assert "Go ahead is the best choice" in newcomer.words
    assert "Think again about: Which matters more" in newcomer.words
    assert figures(page)["First"] == "75%"
    page.table.select(1)
    newcomer.pick("Your answer", "Money, overwhelmingly")
    page.table.select(2)
    newcomer.pick("Your answer", "Fans, a little")
    assert figures(page)["Your answers agree"] == "Yes"


def test_an_arrow_key_opens_the_answers_and_gives_none(manager):
    page = manager.visit("Finance", "Decisions")
    before = page.answer.decision
    QTest.keyClick(page.reply, Qt.Key.Key_Down)
    assert page.reply.view().isVisible()
    page.reply.hidePopup()
    manager.wait()
    assert page.answer.decision == before


def test_plans_answer_the_measurable_questions_until_the_manager_overrules_them(manager):
    manager.session.apply(add_plan("A sponsor", [Sponsor(amount=20_000)]))
    manager.session.apply(add_plan("A stand", [Build(cost=90_000)]))
    page = manager.visit("Finance", "Decisions")
    manager.click("Weigh up my plans…")
    manager.fill("What is to be decided", "This spring")
    manager.control("Options").setPlainText("A stand\nA sponsor\nDo nothing")
    manager.control("Criteria").setPlainText("Profit\nLow risk\nGoodwill")
    manager.click("Save")
    rows = page.answer.sheet.rows
    assert set(rows.about[rows.ratio.isna()]) == {"What matters most", "Goodwill"}
    assert "Change in profit: +£40,000 against £0" in rows.answer.tolist()
    assert "A sponsor leads so far" in manager.words
    page.table.select(rows.index[rows.about == "Profit"][0])
    manager.pick("Your answer", "A stand, clearly")
    assert "A stand, clearly" in page.answer.sheet.rows.answer.tolist()
    manager.session.apply(delete_plan("A sponsor"))
    manager.wait()
    assert "judge it yourself: A sponsor" in manager.words


def test_figures_give_consistent_answers_and_a_trifle_stays_a_trifle():
    figures = {"A": 30_000, "B": 15_000, "C": 0}
    judgements = measured_judgements(("Profit",), figures, 30_000)
    assert list(judgements.values()) == pytest.approx([3, 9, 3])
    assert rank_options([("Profit",)], list(figures), judgements).scores == pytest.approx(
        [9 / 13, 3 / 13, 1 / 13]
    )
    assert measured_judgements((), {"A": 5, "B": 0}, 30_000)[(), "A", "B"] == pytest.approx(1, abs=0.001)
