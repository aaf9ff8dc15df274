import shutil
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manager_desk.controllers.league.names import list_names
from manager_desk.importing.names import merge, rename
from manager_desk.queries.finance.books import described_lines
from manager_desk.queries.imports import origins
from manager_desk.records.bank import TRANSACTIONS, add_line_rule, delete_transactions, reassign_transactions
from manager_desk.records.club import Club
from manager_desk.records.imports import PROOFS, RESTATEMENTS
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.opening import open_club
from manager_desk.storage.identities import ACCOUNT_NAMES
from tests.importing.conftest import Importer, answering


def statement(*payments):
    return "Date,Description,Amount\n" + "\n".join(
        f"2025-07-{day},{words},{amount}" for day, words, amount in payments
    )


def total(club):
    return club.stored(TRANSACTIONS).value.sum()


def by_account(club):
    return club.stored(TRANSACTIONS).groupby("account").value.sum().to_dict()


def test_rules_are_remembered(club):
    text = "Date,Description,Amount\n15/07/2025,SumUp 88,40\n17/07/2025,Council,-30"
    club.take(text, rules=(("sumup", "Bar"),))
    club.take(text.replace("/07/", "/08/"), "august.csv")
    assert club.stored(TRANSACTIONS).line.tolist() == ["Bar", "Council"] * 2


def test_overlapping_statements_count_once_and_leave_the_accounts_alone(club):
    club.take("Line,Jul 2025,Aug 2025\nBar,500,600", "books.csv")
    first = statement((13, "Bar", 40), (14, "Bar", 5), (14, "Bar", 5))
    club.take(first)
    club.take(statement((14, "Bar", 5), (14, "Bar", 5), (20, "Bar", 100)))
    club.take(statement((14, "Bar", 1000), (21, "Bar", 2000)))  # another account, under the same file name
    assert club.take(first, "again.csv") == [0, 0, 3, 0]
    assert by_account(club) == {"sheet": 150, "sheet 2": 3000}
    assert club.stored(LEDGER).value.tolist() == [500, 600]


def test_a_corrected_amount_or_day_keeps_its_row_and_the_line_that_the_user_chose(club):
    club.take(statement((13, "Bar", 40), (14, "Shop", 5), (15, "Gate", 1), (16, "Hall", 7), (19, "Fee", -2)))
    ids = club.stored(TRANSACTIONS).index
    club.desk.apply(reassign_transactions([ids[1]], "Kit", "income"))
    club.refresh(statement((13, "Bar", 40), (14, "Shop", 50), (17, "Gate", 1), (19, "Fee", -2)))
    rows = club.stored(TRANSACTIONS)
    assert rows.index.equals(ids.delete(3))
    assert [rows.value.tolist(), rows.date.dt.day.tolist()] == [[40, 50, 1, -2], [13, 14, 17, 19]]
    assert rows.line.tolist() == ["Bar", "Kit", "Gate", "Fee"]
    restated = club.stored(RESTATEMENTS).set_index("line")[["before", "after"]].fillna(0)
    assert restated.to_dict("index") == {"Hall": {"before": 7, "after": 0}, "Kit": {"before": 5, "after": 50}}


def test_a_deleted_transaction_stays_deleted_until_it_is_asked_for(club):
    text = statement((13, "Bar", 6000), (14, "Gate", 5))
    club.take(text)
    club.desk.apply(delete_transactions(club.stored(TRANSACTIONS).index[:1]))
    assert club.take(text + "\n2025-07-20,Bar,15") == [1, 0, 1, 1]
    assert total(club) == 20
    for _ in range(2):
        club.take(text, change=answering(deleted="restore"))
    assert total(club) == 6020


def test_a_rule_made_later_moves_all_but_what_was_reassigned(club):
    club.take(statement((13, "SumUp one", 40), (14, "SumUp two", 5), (15, "Council", -9)))
    club.desk.apply(reassign_transactions(club.stored(TRANSACTIONS).index[:1], "Shop", "income"))
    club.desk.apply(add_line_rule("sumup", "Bar", "income"))
    club.take(
        statement((13, "SumUp one", 40), (14, "SumUp two", 5), (15, "Council", -9), (16, "SumUp back", -90))
    )
    rows = club.stored(TRANSACTIONS)
    assert rows.line.tolist() == ["Shop", "Bar", "Council", "Bar"]
    assert club.stored(LINES).side.tolist() == ["cost", "income", "income"]


FEE = (15, "Account fee", -5)
CURRENT = statement((13, "Bar", 40), (14, "Gate", 100), FEE, (16, "Bar", 10), (20, "Gate", 200))
SAVINGS = statement((13, "Interest", 1), FEE, (17, "Grant", 2000), (19, "Grant", 3000))


@pytest.mark.parametrize("name", ["savings.csv", "sheet.csv"], ids=["another name", "the same name"])
def test_the_same_fee_on_two_accounts_counts_twice_however_often_they_are_imported(club, name):
    for _ in range(2):
        club.take(CURRENT)
        club.take(SAVINGS, name)
        assert total(club) == 345 + 4996
    club.take(statement(FEE, (16, "Bar", 10), (20, "Gate", 200), (25, "Gate", 50)), "later.csv")
    assert total(club) == 345 + 4996 + 50


def test_a_transfer_between_two_accounts_comes_to_nothing(club):
    club.take("Date,Details,Amount,Balance\n2025-07-14,Gate,900,900\n2025-07-15,Transfer,-500,400")
    club.take("Date,Details,Amount,Balance\n2025-07-15,Transfer,500,500\n2025-07-16,Fee,-5,495", "b.csv")
    assert total(club) == 895


@pytest.mark.parametrize("day", [15, 31], ids=["mid-month", "month's end"])
@pytest.mark.parametrize(
    ("sign", "first", "second"), [("Balance", 95, 20), ("Account number", 11223344, 55667788)]
)
def test_a_balance_or_an_account_number_tells_accounts_apart(club, day, sign, first, second):
    for cell in (first, second, first, second):
        club.take(f"Date,Description,Amount,{sign}\n2025-07-{day},Account fee,-5,{cell}")
    assert total(club) == -10


def test_a_cash_book_with_a_new_opening_balance_is_the_same_book(club):
    for opening in (0, 50):
        rows = (f"2025-07-{13 + n},Gate,100,{opening + 100 * n}" for n in range(3))
        club.take("\n".join(["Date,Details,Amount,Balance", *rows]), f"book {opening}.csv")
    assert total(club) == 300


@pytest.mark.parametrize(("answer", "expected"), [("same", 346), ("other", 341)])
def test_thin_evidence_is_asked_about_once(club, answer, expected):
    savings = statement(FEE, (20, "Interest", 1))
    club.take(CURRENT)
    assert club.asked(savings, "savings.csv") == {"repeats": None}
    for _ in range(2):
        club.take(savings, "savings.csv", lambda source: source.answered("repeats", answer))
    assert total(club) == expected


def test_a_statement_cut_in_mid_day_is_the_same_account(club):
    club.take(statement((13, "Bar", 40), (14, "Bar", 5)))
    later = statement((14, "Bar", 5), (14, "Bar", 6), (14, "Bar", 7), (20, "Bar", 100))
    assert club.asked(later, "later.csv") == {"repeats": "same"}
    club.take(later, "later.csv")
    assert total(club) == 158


def test_one_long_statement_repeats_several_short_ones(club):
    payments = [(day, "Bar", day) for day in range(13, 25)]
    for number, part in enumerate((payments[:3], payments[8:], payments[1:5], payments, payments[4:7])):
        club.take(statement(*part), f"{number}.csv")
    assert total(club) == sum(range(13, 25))


days = st.integers(13, 22)


@settings(max_examples=6, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(days, st.sampled_from(["Bar", "Gate"]), st.integers(1, 3)), min_size=6, max_size=15),
    st.lists(st.tuples(days, days, st.sampled_from(["a.csv", "b.csv"])), min_size=2, max_size=5),
)
def test_any_statements_of_one_account_count_each_transaction_once(club, payments, downloads):
    while club.desk.file.undo_label:
        club.desk.file.undo()
    seen = set()
    for *ends, name in downloads:
        covered = range(min(ends), max(ends) + 1)
        if part := [payment for payment in payments if payment[0] in covered]:
            club.take(statement(*part), name)
            seen.update(covered)
    assert total(club) == sum(amount for day, _, amount in payments if day in seen)


def test_a_correction_saved_under_a_new_name_replaces_the_mistake(club):
    club.take(CURRENT)
    club.take(CURRENT.replace(",100", ",110"), "corrected.csv")
    assert total(club) == 355


def with_balances(opening, month, *payments):
    rows = []
    for day, words, amount in payments:
        opening += amount
        rows.append(f"2025-{month:02}-{day},{words},{amount},{opening}")
    return "\n".join(["Date,Details,Amount,Balance", *rows])


def test_later_statements_continue_their_own_accounts_under_any_name(club):
    club.take(with_balances(1000, 7, (13, "Gate", 100), (28, "Charges", -5)), "current July.csv")
    club.take(with_balances(500, 7, (14, "Lottery", 20), (28, "Charges", -5)), "savings_2025-07.csv")
    for text in (with_balances(515, 8, (13, "Gate", 7)), with_balances(1095, 8, (14, "Lottery", 50))):
        assert club.asked(text, "download.csv") == {}
        club.take(text, "download.csv")
    club.take(
        with_balances(900, 10, (13, "Interest", 1), (14, "Fee", -1)), "savings (1).csv"
    )  # September's is missing
    assert by_account(club) == {"current": 145, "savings": 22}


def test_the_missing_statement_joins_two_that_were_taken_for_two_accounts(club):
    club.take(with_balances(1000, 7, (13, "Gate", 100), (20, "Bar", 10)), "a.csv")
    club.take(with_balances(1500, 9, (13, "Grant", 7), (20, "Hall", 1)), "b.csv")
    assert len(by_account(club)) == 2
    club.take(with_balances(1110, 8, (13, "Gate", 300), (20, "Bar", 90)), "c.csv")
    assert by_account(club) == {"a": 508}


def test_an_account_is_known_with_or_without_its_sort_code_or_any_number(club):
    text = "Date,Description,Amount,Account number\n2025-07-{0},Gate,5,{1}\n2025-07-{0},Bar,6,{1}"
    club.take(statement((13, "Gate", 5), (13, "Bar", 6)), "plain.csv")
    club.take(text.format(13, "12345678"), "numbered.csv")
    club.take(text.format(20, "309457-12345678"), "sorted.csv")
    club.take(text.format(20, "87654321"), "savings.csv")
    assert by_account(club) == {"plain": 22, "87654321": 11}


def test_a_statement_of_only_the_receipts_removes_no_payments(club):
    club.take(CURRENT + "\n2025-07-17,Rent,-70\n2025-07-18,Kit,-30")
    receipts = (
        "Date,Details,Paid in\n2025-07-13,Bar,40\n2025-07-14,Gate,100\n2025-07-16,Bar,10\n2025-07-20,Gate,200"
    )
    club.take(receipts, "receipts.csv", answering(repeats="same"))
    assert total(club) == 245


def test_a_transaction_knows_its_sheet_and_the_sheet_its_proof(club):
    club.take(with_balances(1000, 7, (13, "Gate", 100), (28, "Charges", -5)), "july.csv")
    found = origins(Club(club.desk), TRANSACTIONS)
    assert found[["sheet", "sheet_row"]].to_numpy().tolist() == [["july.csv", 2], ["july.csv", 3]]
    assert club.stored(PROOFS).agrees.tolist() == [True]


def test_a_new_rule_leaves_no_empty_lines(club):
    text = statement((13, "Ann Lee", -60), (27, "Bo Lind", -40), (28, "Gate", 500))
    club.take(text)
    club.take(text, rules=(("ann", "Wages"), ("bo", "Wages")))
    assert club.stored(LINES).indicator.tolist() == ["Gate", "Wages"]


def test_statements_that_format_1_stored_are_not_doubled(tmp_path):
    old = Path(__file__).parents[1] / "storage" / "formats" / "1-with-statements.club"
    with closing((desk := open_club(shutil.copyfile(old, tmp_path / "old.club"))).file):
        club = Importer(desk, tmp_path)
        before = club.stored(TRANSACTIONS)
        for account, rows in before.groupby("account"):
            sheet = pd.DataFrame(
                {
                    "Date": rows.date,
                    "Details": "As printed: " + rows.description,
                    "Paid in": rows.value.clip(lower=0),
                    "Paid out": -rows.value.clip(upper=0),
                }
            )
            if account.isdigit():
                sheet["Account number"] = f"12{account}"
            club.take(sheet.to_csv(index=False), "download.csv" if account.isdigit() else account)
        after = club.stored(TRANSACTIONS)
    assert after[["date", "value", "account"]].equals(before[["date", "value", "account"]])
    assert after.description.str.startswith("As printed").all()


def test_a_statement_withdraws_nothing_from_one_that_it_does_not_repeat(club):
    club.take(with_balances(1000, 7, (13, "Gate", 100), (14, "Fee", -5)), "download.csv")
    club.take(
        with_balances(50, 7, (20, "Gate", 9), (21, "Fee", -6)), "download.csv", answering(repeats="same")
    )
    club.take(with_balances(1000, 7, (13, "Gate", 100), (14, "Fee", -5), (28, "Bar", 1)), "download.csv")
    assert total(club) == 99


def test_merging_two_accounts_that_are_one_counts_their_overlap_once(club):
    club.take(statement((13, "Bar", 40), (14, "Fee", -5)), "current.csv")
    club.take(statement((14, "Fee", -5), (20, "Bar", 100)), "later.csv", answering(repeats="other"))
    assert by_account(club) == {"current": 35, "later": 95}
    club.desk.apply(merge(ACCOUNT_NAMES, ("current",), ("later",)))
    club.desk.apply(rename(ACCOUNT_NAMES, ("current",), "Main account"))
    assert by_account(club) == {"Main account": 135}
    assert list_names(Club(club.desk), ACCOUNT_NAMES).rows.uses.tolist() == [3]


@pytest.mark.parametrize("order", [1, -1], ids=["bank first", "accounts first"])
def test_a_line_is_spelt_as_in_the_accounts(club, order):
    sheets = [
        (statement((14, "SEASON TICKETS", 90), (15, "100 CLUB", 40), (16, "Ref", -5)), "bank.csv"),
        (
            "Period,Indicator,Side,Value\n2025-07,Season tickets,income,90\n2025-07,100 Club,income,40",
            "a.csv",
        ),
    ]
    for sheet in sheets[::order]:
        club.take(*sheet)
    assert sorted(club.stored(LINES).indicator) == ["100 Club", "Ref", "Season tickets"]
    assert club.take(*sheets[0]) == [0, 0, 3, 0]
    assert sorted(club.stored(LINES).indicator) == ["100 Club", "Ref", "Season tickets"]


def test_a_transfer_to_an_own_account_is_no_cost_but_one_to_a_stranger_is(club):
    club.take(
        "Date,Account Number,Description,Amount\n"
        "2025-07-14,70553311,TFR TO 40118822,-500\n"
        "2025-07-14,40118822,TFR FROM 70553311,500\n"
        "2025-07-15,70553311,TFR TO 99887766,-80\n"
    )
    assert described_lines(Club(club.desk)).set_index("indicator").kind.to_dict() == {
        "TFR TO 40118822": "transfer",
        "TFR FROM 70553311": "transfer",
        "TFR TO 99887766": "ordinary",
    }
