"""What the accounts, the budget and the bank each hold is named and counted once."""

import pandas as pd
import pytest

from manager_desk.controllers.finance.books import books_view
from manager_desk.controllers.finance.budget import matches_view
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.reports import PackChoices, PackSection, write_board_pack
from manager_desk.queries.finance.playing_budget import playing_budget
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.players import PLAYERS
from tests.invented_books import budget, ledger
from tests.printouts import pages

JULY = 2026 * 12 + 6


@pytest.fixture
def budget_without_headings(add):
    add(LEDGER, ledger({"Sponsorship": [4000] * 30}, side="income"))
    add(LEDGER, ledger({"Players' wages": [3000] * 30, "Rent": [500] * 30}, side="cost", group="Overheads"))
    add(LEDGER, budget(**{"Players' wages": 36_000, "Rent and rates": 6000}).assign(side="cost"))


def test_a_budget_line_of_the_same_name_is_not_one_that_the_accounts_lack(club, budget_without_headings):
    view = matches_view(club, JULY)
    assert view.headline.sentence.startswith("The budget has 1 line matched to the accounts under")
    assert view.sheet.rows.stands_for.tolist() == ["Rent", "Players' wages"]


def test_a_line_is_listed_once_under_its_own_name(club, add, budget_without_headings):
    add(PLAYERS, pd.DataFrame({"name": ["Sam Okoro"], "wage": [100.0]}))
    assert playing_budget(club).lines == ["Players' wages"]
    assert "Players' wages" in year_end(club).sheet.rows.line.tolist()
    assert sorted(books_view(club, "value").sheet.rows.indicator) == ["Players' wages", "Rent", "Sponsorship"]


def test_a_one_off_that_only_the_bank_has_is_not_among_those_of_the_result(club, add, tmp_path):
    add(LEDGER, ledger({"Hall hire": [2000] * 30}, side="income"))
    add(LEDGER, ledger({"Repairs": [500] * 28 + [8500, 500]}, side="cost"))
    rows = [(pd.Timestamp("2026-09-14"), "HIGHWORK", -20_000)]
    for month in pd.date_range("2024-07-01", "2026-12-01", freq="MS"):
        rows += [(month.replace(day=5), "FIXIT", -500), (month.replace(day=28), "SLOTBOOK", 2000)]
    statement = pd.DataFrame(rows, columns=["date", "line", "value"]).sort_values("date")
    add(TRANSACTIONS, statement.assign(account="Current", balance=statement.value.cumsum()))
    found = one_offs(club)
    assert found.headline.sentence.startswith("The forecast leaves out 1 one-off, and 1 from the cash only.")
    assert found.sheet.rows.query("in_result").flow.tolist() == [-8000]
    write_board_pack(club, tmp_path / "pack.pdf", PackChoices((PackSection.FORECAST,)))
    text = " ".join(pages(tmp_path / "pack.pdf"))
    assert "Nov 2026 Repairs −£8,000" in text
    assert "HIGHWORK" not in text
