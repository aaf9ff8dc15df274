from datetime import date

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manager_desk.records.club import Club
from manager_desk.records.finance import FinanceSettings
from manager_desk.records.imports import KnownPayments
from manager_desk.records.ledger import LEDGER, LINES


def test_rules_are_remembered(club):
    text = "Date,Description,Amount\n15/07/2025,SumUp 88,40\n17/07/2025,Council,-30"
    club.take(text, rules=(("sumup", "Bar"),))
    club.take(text.replace("/07/", "/08/"), "august.csv")
    assert club.stored(LEDGER).indicator.tolist() == ["Bar", "Council"] * 2


def statement(*payments):
    return "Date,Description,Amount\n" + "\n".join(
        f"2025-07-{day},{words},{amount}" for day, words, amount in payments
    )


def test_statements_add_up_and_overlaps_count_once(club):
    first = statement((13, "Bar", 40), (14, "Bar", 5), (14, "Bar", 5))
    club.take(first)
    club.take(statement((14, "Bar", 5), (14, "Bar", 5), (20, "Bar", 100)))
    club.take(statement((14, "Bar", 1000), (21, "Bar", 2000)))  # another account, under the same file name
    assert club.take(first, "again.csv") == [0, 0, 1, 0]
    assert club.stored(LEDGER).value.tolist() == [3150]


def test_a_corrected_transaction_replaces_itself_and_a_correction_here_stays(club):
    club.take(statement((13, "Bar", 40), (14, "Bar", 5), (15, "Bar", 1)))
    club.edit(lambda change: change.update(LEDGER, {club.stored(LEDGER).index[0]: {"value": 146}}))
    club.refresh(statement((13, "Bar", 40), (14, "Bar", 50), (15, "Bar", 1)))
    assert club.stored(LEDGER).value.tolist() == [191]


@pytest.mark.parametrize(("answer", "amount"), [("keep", 500), ("add", 540), ("replace", 40)])
def test_transactions_ask_about_a_month_that_the_books_hold(club, answer, amount):
    club.take("Line,Jul 2025,Aug 2025\nBar,500,600", "books.csv")
    assert [question.key for question in club.look(statement((13, "Bar", 40))).plan.open_questions] == [
        "held"
    ]
    for _ in range(2):
        club.take(statement((13, "Bar", 40)), answers={"held": answer})
        assert club.stored(LEDGER).value.tolist() == [amount, 600]


def total(club):
    """Income less costs."""
    ledger = club.stored(LEDGER)
    return ledger.value.where(ledger.side != "cost", -ledger.value).sum()


def asked(club, text, name):
    return {question.key: question.answer for question in club.look(text, name).plan.readings[0].questions}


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
    assert asked(club, savings, "savings.csv") == {"repeats": None}
    for _ in range(2):
        club.take(savings, "savings.csv", lambda source: source.answered("repeats", answer))
    assert total(club) == expected


def test_a_statement_cut_in_mid_day_is_the_same_account(club):
    club.take(statement((13, "Bar", 40), (14, "Bar", 5)))
    later = statement((14, "Bar", 5), (14, "Bar", 6), (14, "Bar", 7), (20, "Bar", 100))
    assert asked(club, later, "later.csv") == {"repeats": "same"}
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


def test_transactions_that_the_first_version_stored_are_still_known(club):
    def as_then(change):
        rows = change.document(KnownPayments).rows
        columns = {name: cells for name, cells in rows.columns.items() if name != "run"}
        columns["value"] = tuple(-5 if value == 5 else value for value in columns["value"])
        change.update(LEDGER, {change.read(LEDGER).value.idxmin(): {"value": -5}})
        change.save(KnownPayments(rows=msgspec.structs.replace(rows, columns=columns)))

    club.take(CURRENT)
    club.edit(as_then)
    club.take(statement((25, "Account fee", -2)), "later.csv")
    club.take(CURRENT, "copy.csv")
    assert total(club) == 343


PAID_OUT = "Date,Details,Paid out,Paid in,Balance\n2025-07-13,Gate,,100,1100\n2025-07-28,Charges,5,,1095"
SIGNED = """Date,Details,Amount,Balance
2025-07-28,Interest,2,517
2025-07-28,Charges,-5,515
2025-07-14,Lottery,20,520"""


def test_costs_add_up_whichever_way_each_bank_signs_them(club):
    club.take(PAID_OUT)
    club.take(SIGNED, "savings.csv")
    club.take(statement((29, "Charges", -1)), "card.csv")
    assert club.stored(LEDGER).set_index("indicator").value["Charges"] == 11


def test_the_last_balance_of_each_account_makes_the_bank_balance(club):
    def balance():
        settings = Club(club.desk).document(FinanceSettings)
        return settings.balance, str(settings.balance_on)

    club.take(PAID_OUT, answers={"balance": "no"})
    assert balance()[0] is None
    club.take(SIGNED, "savings.csv")
    assert balance() == (1095 + 517, "2025-07-28")
    club.take("Date,Details,Amount,Balance\n2025-08-13,Gate,50,1145", "august.csv")
    assert balance() == (1145 + 517, "2025-08-13")
    club.edit(lambda change: change.amend(FinanceSettings, balance=9, balance_on=date(2025, 9, 1)))
    club.take(PAID_OUT)
    assert balance() == (9, "2025-09-01")


def test_the_month_in_a_description_makes_no_new_line(club):
    club.take(statement((13, "COACH WAGES JUN", -600), (27, "July coach wages", -600), (28, "Night out", -9)))
    assert club.stored(LEDGER).value.tolist() == [1200, 9]
    assert club.stored(LEDGER).indicator.tolist() == ["COACH WAGES", "Night out"]


def test_a_new_rule_leaves_no_empty_lines(club):
    text = statement((13, "Ann Lee", -60), (27, "Bo Lind", -40), (28, "Gate", 500))
    club.take(text)
    club.take(text, rules=(("ann", "Wages"), ("bo", "Wages")))
    assert club.stored(LEDGER).value.tolist() == [500, 100]
    assert club.stored(LINES).indicator.tolist() == ["Gate", "Wages"]
