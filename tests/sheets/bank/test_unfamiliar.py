"""Statements whose words are not all known are read by their arithmetic, or draw a question."""

import pytest

TRUTH = ["1250.5", "-340", "480", "-95"]
ROWS = """14/09/2025,Gate,1250.50
15/09/2025,Coach,-340.00
16/09/2025,Bar,480.00
17/09/2025,Referee,-95.00
"""
HEADER = "Date,Details,Amount\n"


@pytest.mark.parametrize("headers", ["Gutschrift in CHF;Lastschrift in CHF", "Kredyt;Obciążenie"])
def test_money_in_may_come_before_money_out_that_has_a_minus(read, headers):
    sheet = read(f"""
        Datum;Text;{headers};Saldo
        14.09.2025;Gate;1250.50;;4250.50
        15.09.2025;Coach;;-340.00;3910.50
        16.09.2025;Bar;480.00;;4390.50
        17.09.2025;Referee;;-95.00;4295.50
    """)
    assert sheet.lines("value") == TRUTH
    assert [proof.agrees for proof in sheet.proofs] == [True]


def test_a_balance_takes_its_sign_from_the_next_column(read):
    sheet = read("""
        Date,Details,Amount,D/C,Balance,D/C
        14/09/2025,Gate,1250.50,C,250.50,C
        15/09/2025,Coach,340.00,D,89.50,D
        16/09/2025,Bar,480.00,C,390.50,C
    """)
    assert sheet.lines("value balance") == ["1250.5|250.5", "-340|-89.5", "480|390.5"]


def test_a_wrong_sign_is_not_passed_off_as_a_missing_row(read):
    sheet = read("""
        Date,Details,Paid out,Paid in,Balance
        14/09/2025,Gate,,500,600
        15/09/2025,Coach,340,,260
        16/09/2025,Bar,480,,740
        17/09/2025,Referee,95,,645
    """)
    assert "row 4" in sheet.asks["disagrees"].text


@pytest.mark.parametrize(("header", "wanted"), [("Sterling", ["-100", "-250"]), ("Miles", ["-120", "-300"])])
def test_the_total_chooses_between_two_columns_of_money(read, header, wanted):
    sheet = read(f"""
        Date,Details,Amount,{header}
        14/09/2025,Hotel,-120,-100
        15/09/2025,Ferry,-300,-250
        ,Total,,-350
    """)
    assert sheet.lines("value") == wanted


def test_a_column_in_the_club_s_currency_is_preferred_to_one_in_several(read):
    sheet = read("""
        Date,Details,Amount,Currency,Sterling
        14/09/2025,Hotel,-120,EUR,-100
        15/09/2025,Gate,300,GBP,300
    """)
    assert sheet.lines("value") == ["-100", "300"]


@pytest.mark.parametrize("title", ["", "Treasurer: Miles Taylor\n", "The Thousand Club\n"])
def test_a_name_is_no_scale(read, title):
    assert read(title + HEADER + ROWS.replace("Gate", "Miles Taylor")).lines("value") == TRUTH


def test_a_first_row_that_speaks_of_a_balance_is_asked_about(read):
    text = f"{HEADER}13/09/2025,Saldo początkowe,3000.00\n{ROWS}"
    assert "summary" in read(text).asks
    assert read(text, summary="summary").lines("value") == TRUTH


def test_a_cash_book_may_close_on_the_side_that_makes_both_equal(read):
    text = """
        Date,Details,In,Out
        13/09/2025,Float,300,
        14/09/2025,Gate,125,
        15/09/2025,Coach,,34
        30/09/2025,Left in tin,,391
    """
    assert "summary" in read(text).asks
    assert read(text, summary="balances").lines("value balance") == ["125|425", "-34|391"]


def test_amounts_in_pence(read):
    text = "Date,Details,amount_pence\n" + ROWS.replace(".", "")
    assert read(text).lines("value") == TRUTH
    assert read(text, scale="1").lines("value")[0] == "125050"


def test_rows_under_a_heading_of_pending_ones_are_left_out(read):
    pending = f"Pending transactions\n{HEADER}18/09/2025,Kit,-90.00\n"
    assert read(f"{HEADER}{ROWS}\n{pending}").lines("value") == TRUTH
    assert read(f"{pending}\nPosted transactions\n{HEADER}{ROWS}").lines("value") == TRUTH


def test_rows_that_add_up_their_months_are_totals(read):
    text = f"{HEADER}{ROWS}30/09/2025,Wrzesień,1295.50\n"
    assert read(text + text.removeprefix(HEADER).replace("/09/", "/10/")).lines("value") == TRUTH * 2


def test_a_last_row_that_adds_up_the_others_is_asked_about(read):
    text = f"{HEADER}13/09/2025,Primo,3000.00\n{ROWS}30/09/2025,Ultimo,4295.50\n"
    assert "summary" in read(text).asks
    assert read(text, summary="balances").lines("value") == TRUTH
    assert read(text, summary="balances").lines("balance")[-1] == "4295.5"
    assert read(text, summary="summary").lines("value") == ["3000", *TRUTH]


def test_a_transfer_of_all_that_is_left_is_a_payment(read):
    assert read(f"{HEADER}{ROWS}30/09/2025,To savings,-1295.50\n").lines("value") == [*TRUTH, "-1295.5"]


def test_an_opening_balance_may_be_named_in_a_column_of_types(read):
    rows = "".join(f"Other,{row}\n" for row in ROWS.splitlines())
    assert read(f"Type,{HEADER}Opening balance,13/09/2025,Current,3000\n{rows}").lines("value") == TRUTH


def test_a_budget_beside_each_payment_does_not_make_accounts_of_them(read):
    sheet = read("Date,Item,Amount,Budgeted\n" + ROWS.replace("\n", ",100\n"))
    assert (sheet.table.name, sheet.lines("value")) == ("transactions", TRUTH)
    assert sheet.unused == ["Budgeted"]


def test_an_amount_that_a_comma_has_split_is_read_whole(read):
    assert read(HEADER + ROWS.replace("1250", "1,250")).lines("value") == TRUTH
    assert read(f"{HEADER}14/09/2025,Wages,-1,800\n15/09/2025,Gate,480").lines("value") == ["-1800", "480"]


def test_no_currency_is_found_inside_a_word(read):
    sheet = read("Dato,Tekst,Beløb,Saldo\n14/09/2025,Gate,5.00,9.00\n15/09/2025,Bar,-2.00,7.00")
    assert "from £4.00 to £7.00" in sheet.proofs[0].text


def test_mostly_positive_amounts_that_sound_like_purchases_are_asked_about(read):
    text = """
        Date,Description,Amount,Category
        09/14/2025,SHELL OIL,64.20,Fuel
        09/18/2025,AMAZON,120.00,Merchandise
        09/22/2025,IBIS,210.00,Travel
        09/25/2025,DIRECTPAY,-300.00,Account
    """
    assert "signs" in read(text).asks
    assert read(text, signs="reversed").lines("value") == ["-64.2", "-120", "-210", "300"]
