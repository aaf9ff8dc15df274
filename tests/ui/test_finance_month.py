"""The treasurer's month, by clicks: management accounts, closing, transactions, the budget and ratios."""

from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.ledger import LEDGER
from manager_desk.ui.parts.table_view import TableView
from tests.invented_books import ledger


def row_of(table, line):
    return table.grid.rows.shown.line.tolist().index(line)


def cell(table, line, column):
    return table.grid.rows.shown[column].iloc[row_of(table, line)]


def test_a_figure_opens_the_rows_behind_it(manager):
    table = manager.visit("Finance").accounts
    rows = table.grid.rows
    index = rows.index(row_of(table, "Gate receipts"), rows.table.names.index("to_date_actual"))
    QTest.mouseClick(
        table.grid.viewport(), Qt.MouseButton.LeftButton, pos=table.grid.visualRect(index).center()
    )
    manager.wait()
    assert "Gate receipts, Jul 2026 to Dec 2026, actual" in manager.words
    behind = manager.dialog.findChild(TableView).grid.rows.shown
    assert round(behind.actual.sum(), 2) == cell(table, "Gate receipts", "to_date_actual")


def test_a_comment_is_typed_beside_its_variance_and_can_be_undone(manager):
    table = manager.visit("Finance").accounts
    manager.type_cells(table, row_of(table, "Club shop"), "comment", "A new <b>kit</b>")
    manager.pick("Month", "Nov 2026")
    assert table.grid.rows.shown.comment.isna().all()
    manager.pick("Month", "Dec 2026")
    assert cell(table, "Club shop", "comment") == "A new <b>kit</b>"
    manager.choose("Edit", "Undo: Edit comment")
    assert "A new <b>kit</b>" not in set(table.grid.rows.shown.comment)


def test_a_month_is_signed_off_and_a_later_change_to_it_is_shown(manager):
    page = manager.visit("Finance")
    manager.click("Close the month")
    assert "to £61,412.67" in manager.words
    manager.click("Sign off…")
    manager.click("Sign off")
    assert "Signed by" in manager.dialog.form.message.text
    manager.fill("Signed by", "The treasurer")
    manager.click("Sign off")
    assert "Dec 2026 is closed. Signed off by The treasurer on 4 Jan 2027." in manager.words
    rows = Club(manager.session.desk).ledger
    rent = rows.index[(rows.indicator == "Rent and rates") & (rows.period == "2026-08-01")][0]
    manager.session.apply(RowEdits(LEDGER).edit({rent: {"value": 2600}}))
    manager.wait()
    assert "Dec 2026 needs signing again." in manager.words
    assert page.closing.changes.grid.rows.shown.iloc[0].tolist() == [
        "Aug 2026",
        "Rent and rates",
        -2500,
        -2600,
        -100,
    ]


def test_the_start_of_the_year_is_asked_once(newcomer):
    newcomer.session.apply(
        RowEdits(LEDGER).edit({}, ledger({"Bar": [10] * 6}, "2020-12-01").to_dict("records"))
    )
    newcomer.visit("Finance")
    assert "Does your financial year start in July?" in newcomer.words
    newcomer.click("That is right")
    assert "Does your financial year" not in newcomer.words
    newcomer.pick("The financial year starts in", "Year starts in October")
    assert "The year to date shows a profit of £30" in newcomer.words


def test_transactions_are_searched_reassigned_ruled_and_deleted(manager):
    def stored(description):
        rows = Club(manager.session.desk).table(TRANSACTIONS)
        return rows.line[rows.description == description]

    table = manager.visit("Finance", "Books").transactions.table
    manager.click("Transactions")
    manager.fill("Filter Transactions", "county energy")
    assert "24 transactions: £0.00 in" in manager.words
    table.grid.go_to(0)
    manager.click("Reassign…")
    manager.fill("Line", "pitch and repairs")
    manager.click("Save")
    table.grid.go_to(1)
    manager.click("Make a rule…")
    assert "It applies to 23 stored transactions" in manager.words
    manager.fill("Line", "Electricity")
    manager.click("Save")
    assert stored("COUNTY ENERGY").value_counts().to_dict() == {"Electricity": 23, "Pitch and repairs": 1}
    manager.click("Delete", table)
    assert len(stored("COUNTY ENERGY")) == 23


def test_a_budget_is_built_from_the_forecast_and_saved(manager):
    page = manager.visit("Finance", "Budget")
    table = page.draft
    wages = cell(table, "Player wages", "forecast")
    result = cell(table, "Profit or loss", "budget")
    cash = page.answer.content.figures[1].value
    manager.type_cells(table, row_of(table, "Player wages"), "share", "50")
    assert abs(cell(table, "Profit or loss", "budget") - (result - wages / 2)) <= 1
    assert page.answer.content.figures[1].value != cash
    manager.click("Save as the budget")
    assert "The budget for 2027-28 makes a loss" in manager.words
    manager.pick("Financial year", "2026-27")
    manager.click("Save as the budget")
    assert "Replace the saved budget?" in manager.words


def test_a_budget_line_is_matched_by_ticking_lines(newcomer):
    rows = ledger({"Rent": [100] * 6, "Water": [10] * 6}, "2020-12-01").to_dict("records")
    rows.append(
        {"indicator": "Premises", "side": "cost", "period": "2020-07-01", "months": 12, "budget": 1200}
    )
    newcomer.session.set_as_of(date(2021, 1, 4))
    newcomer.session.apply(RowEdits(LEDGER).edit({}, rows))
    page = newcomer.visit("Finance", "Budget")
    newcomer.click("Match its lines to the accounts")
    newcomer.click("Change…")
    for number in range(2):
        newcomer.control("Lines of the accounts").item(number).setCheckState(Qt.CheckState.Checked)
    newcomer.click("Save")
    assert page.matches.grid.rows.shown.stands_for.tolist() == ["Rent and Water"]


def test_the_headroom_follows_the_leagues_limit(manager):
    manager.visit("Finance")
    manager.click("Ratios")
    assert "under the league's limit" in manager.words
    manager.fill("League's limit (% of turnover)", "30")
    assert "over the league's limit" in manager.words
