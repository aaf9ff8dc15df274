from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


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
