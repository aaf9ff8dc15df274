"""Hand-made cash books and ordinary exports, with the rows that are no payments."""

import pytest

TRUTH = ["1250.5", "-340", "480", "-95"]
HEADER = "Date,Details,In,Out\n"
ROWS = """14/09/2025,Gate,1250.50,
15/09/2025,Coach,,340.00
16/09/2025,Bar,480.00,
17/09/2025,Referee,,95.00
"""
STATEMENT = """14/09/2025,Gate,1250.50,4250.50
15/09/2025,Coach,-340.00,3910.50
16/09/2025,Bar,480.00,4390.50
17/09/2025,Referee,-95.00,4295.50
"""


@pytest.mark.parametrize("words", ["Smith, J", "SMITH,J", "Smith, Jones, and Lee"])
@pytest.mark.parametrize("text", [HEADER + ROWS, "Date,Details,Amount,Balance\n" + STATEMENT, STATEMENT])
def test_a_comma_without_quotation_marks_stays_in_its_description(read, text, words):
    sheet = read(text.replace("Coach", words))
    assert sheet.lines("value") == TRUTH
    assert sheet.lines("description")[1] == words


def test_a_note_beyond_the_last_column_moves_nothing(read):
    assert read(HEADER + ROWS.replace("340.00", "340.00,ask Jo")).lines("value") == TRUTH


@pytest.mark.parametrize("words", ["PENDING - SHELL", "Declined: hotel", "CANCELLED"])
def test_a_description_may_say_that_nothing_was_paid(read, words):
    assert read(f"{HEADER}{ROWS}18/09/2025,{words},,45.00").lines("value") == TRUTH


@pytest.mark.parametrize(
    "words", ["Cancelled match refunds", "Returned cheque", "Bank", "End of season party"]
)
def test_like_words_are_a_payment(read, words):
    assert read(f"{HEADER}{ROWS}18/09/2025,{words},,45.00").lines("value") == [*TRUTH, "-45"]


@pytest.mark.parametrize(
    ("header", "paid", "unpaid"),
    [
        ("Status", "paid_out", "pending_submission"),
        ("Status", "paid_out", "charged_back"),
        ("Status", "Paid", "Awaiting Payment"),
        ("Paid?", "Yes", "No"),
        ("Account", "Checking", "Accounts Receivable (A/R)"),
    ],
)
def test_a_column_may_say_that_nothing_was_paid(read, header, paid, unpaid):
    rows = ROWS.replace("\n", f",{paid}\n")
    assert read(f"Date,Details,In,Out,{header}\n{rows}18/09/2025,Subs,25,,{unpaid}").lines("value") == TRUTH


@pytest.mark.parametrize(
    "opening",
    [
        "01/09/2025,Funds at start of year,3000,",
        "01/09/2025,Opening balance - current account,2950,\n01/09/2025,Opening balance - petty cash,50,",
    ],
)
def test_what_the_club_began_with_is_no_income(read, opening):
    sheet = read(f"{HEADER}{opening}\n{ROWS}")
    assert sheet.lines("value") == TRUTH
    assert sheet.lines("balance")[-1] == "4295.5"


@pytest.mark.parametrize("words", ["Balance from last season", "Carried over from 2024/25"])
def test_what_is_left_from_before_draws_a_question(read, words):
    text = f"{HEADER}01/09/2025,{words},3000,\n{ROWS}"
    assert "summary" in read(text).asks
    assert read(text, summary="summary").lines("value") == TRUTH


def test_dated_rows_beneath_the_totals_are_no_payments(read):
    foot = """,Totals,1730.50,435.00
30/09/2025,Surplus for period,1295.50,
30/09/2025,Cash at bank,4195.50,
30/09/2025,Cash in hand,100.00,
"""
    sheet = read(HEADER + ROWS + foot)
    assert sheet.lines("value") == TRUTH
    assert sheet.lines("balance")[-1] == "4295.5"


def test_ditto_marks_and_pence(read):
    sheet = read(f"{HEADER}{ROWS}ditto,Stamp,,85p")
    assert sheet.lines("date value")[-1] == "2025-09-17|-0.85"


def test_a_refund_runs_against_unsigned_sales(read):
    sheet = read("""
        Date,Type,Description,Amount
        14/09/2025,Sale,Shirt,40.00
        15/09/2025,Sale,Tickets,100.00
        16/09/2025,Refund,Shirt,40.00
    """)
    assert sheet.lines("value") == ["40", "100", "-40"]


def test_a_general_ledger_counts_each_payment_once(read):
    sheet = read("""
        ,Date,Name,Split,Amount,Balance
        Checking
        ,14/09/2025,Gate,Sales,1250.50,4250.50
        ,15/09/2025,Coach,Travel,-340.00,3910.50
        Total for Checking,,,,910.50,
        Sales
        ,14/09/2025,Gate,Checking,1250.50,1250.50
        Total for Sales,,,,1250.50,
        Travel
        ,15/09/2025,Coach,Checking,340.00,340.00
        Total for Travel,,,,340.00,
    """)
    assert sheet.lines("account value balance") == ["Checking|1250.5|4250.5", "Checking|-340|3910.5"]
