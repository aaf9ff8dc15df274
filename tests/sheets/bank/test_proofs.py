"""A statement's own balances and totals choose its reading, and say how well that agrees."""

STATEMENT = """
Date,Description,Paid out,Paid in,Balance
14/03/2025,Gate money,,800.00,1800.00
16/03/2025,Balance,600.00,,1200.00
17/03/2025,Net,140.00,,1060.00
18/03/2025,TOTAL,60.00,,1000.00
20/03/2025,Profit,,260.00,1260.00
"""
TITLED = """
Opening balance,100.00
Closing balance: £150.00

Date,Description,Amount
14/03/2025,Quillan,500.00
15/03/2025,Wemble,-450.00
"""


def texts(sheet):
    return [proof.text for proof in sheet.proofs]


def test_payments_that_sound_like_totals_are_payments(read):
    sheet = read(STATEMENT)
    assert sheet.lines("value") == ["800", "-600", "-140", "-60", "260"]
    assert texts(sheet) == [
        "5 transactions take the balance from £1,000.00 to £1,260.00, as the statement says."
    ]
    without_balances = "\n".join(line.rpartition(",")[0] for line in STATEMENT.splitlines())
    assert read(without_balances).lines("value") == sheet.lines("value")


def test_a_gap_is_reported_without_stopping(read):
    sheet = read(STATEMENT.replace("17/03/2025,Net,140.00,,1060.00\n", ""))
    assert sheet.lines("value") == ["800", "-600", "-60", "260"]
    assert [(proof.agrees, proof.row) for proof in sheet.proofs] == [(True, None), (False, 4)]
    assert texts(sheet)[1].endswith("lead to £1,140.00. Money out of £140.00 seems to be missing.")


def test_balances_are_filled_in_from_the_opening_or_the_closing_one(read):
    assert read(TITLED).lines("balance") == ["600", "150"]
    for line in ("Opening balance,100.00", "Closing balance: £150.00"):
        assert read(TITLED.replace(line, "Home Town")).lines("balance") == ["600", "150"]


def test_if_no_reading_agrees_the_first_difference_is_asked_about(read):
    text = TITLED.replace("150.00", "200.00")
    difference = "The closing balance is £200.00, but the transactions lead to £150.00."
    assert difference in read(text).asks["disagrees"].text
    assert read(text, disagrees="accept").lines("value") == ["500", "-450"]


def test_the_balance_chooses_the_column_of_amounts(read):
    running = read("""
        Date,Description,Amount,Charged,Balance
        14/03/2025,Gate,500,500,600
        15/03/2025,Hotel,-900,-75,525
        16/03/2025,Ferry,-240,-20,505
    """)
    assert running.lines("value") == ["500", "-75", "-20"]
    closing = read(
        TITLED.replace("Amount", "Amount,Charged").replace("500.00", "7,500").replace("-450.00", "-9,-450")
    )
    assert closing.lines("value") == ["500", "-450"]


def test_the_balance_gives_the_signs(read):
    sheet = read("""
        Date,Description,Type,Amount,Balance
        14/03/2025,Quillan,BGC,500,1500
        15/03/2025,Wemble,FPO,450,1050
        16/03/2025,Quillan,BGC,50,1100
    """)
    assert sheet.lines("value") == ["500", "-450", "50"]


def test_the_balance_gives_the_order_of_day_and_month(read):
    sheet = read("Date,Details,Amount,Balance\n03/04/2025,Quillan,500,1500\n04/03/2025,Wemble,-450,1050")
    assert sheet.lines("date") == ["2025-03-04", "2025-04-03"]


def test_a_row_that_the_balance_passes_over_is_listed(read):
    sheet = read(STATEMENT.replace("17/03/2025", "16/03/2025,Wemble,450.00,,\n17/03/2025"))
    assert len(sheet.lines("value")) == 5
    assert [(doubt.row, doubt.reason) for doubt in sheet.worries] == [
        (4, "The balance passes over this row.")
    ]


def test_a_payment_entered_late_leaves_the_latest_balance_last(read):
    sheet = read("""
        Date,Details,Amount,Balance
        14/03/2025,Gate,500,500
        20/03/2025,Bus,-100,400
        25/03/2025,Kit,-10,390
        16/03/2025,Referee,-45,345
    """)
    assert sheet.lines("description balance") == ["Gate|500", "Referee|455", "Bus|355", "Kit|345"]


def test_a_days_closing_balance_may_stand_on_all_its_rows(read):
    sheet = read("Date,Details,Amount,Balance\n13/03/2025,A,5,5\n14/03/2025,B,7,9\n14/03/2025,C,-3,9")
    assert sheet.lines("balance") == ["5", "12", "9"]
    assert [proof.agrees for proof in sheet.proofs] == [True]


def test_a_paper_statement_dates_and_balances_each_day_once(read):
    sheet = read("""
        Date,Details,Paid out,Paid in,Balance
        01 Mar 25,BALANCE BROUGHT FORWARD,,,100.00
        14 Mar 25,Gate,,500.00,
        ,TOTAL,45.00,,
        ,Referee,15.00,,540.00
        17 Mar 25,Bus,60.00,,
        ,Laundry,20.00,,460.00
        ,BALANCE CARRIED FORWARD,,,460.00
    """)
    assert sheet.lines("date balance")[1::3] == ["2025-03-14|555", "2025-03-17|460"]
    assert not sheet.worries


def test_each_account_on_a_sheet_is_proved_alone(read):
    sheet = read("""
        Date,Account number,Details,Amount,Balance
        14/03/2025,11111111,Gate,500,600
        14/03/2025,22222222,Interest,5,9005
        15/03/2025,11111111,Bus,-100,500
        16/03/2025,22222222,Interest,5,9010
    """)
    assert [text.split(" balance ")[1] for text in texts(sheet)] == [
        "of 11111111 from £100.00 to £500.00, as the statement says.",
        "of 22222222 from £9,000.00 to £9,010.00, as the statement says.",
    ]


def test_totals_are_checked_and_never_stored(read):
    text = "Date,Details,In,Out\n14/03/2025,Gate,500,\n15/03/2025,Bar,70,\n16/03/2025,Bus,,45\n"
    for total in (",Totals,570,45", ",,570,45", "31/03/2025,Total for March,570,45", "Total,,570,"):
        sheet = read(text + total)
        assert sheet.lines("value") == ["500", "70", "-45"]
        assert texts(sheet) == ["The transactions add up to the sheet's total."]
    wrong = read(text + ",Totals,580,45")
    assert "row 5 is £580.00, but the rows above it add up to £570.00" in wrong.asks["disagrees"].text


def test_a_first_row_called_balance_is_asked_about_if_nothing_settles_it(read):
    text = "Date,Details,In,Out\n13/03/2025,Balance,4000,\n14/03/2025,Bus,,45"
    assert list(read(text).asks) == ["summary"]
    assert read(text, summary="summary").lines("value balance") == ["-45|3955"]
    assert read(text, summary="payment").lines("value") == ["4000", "-45"]


def test_every_row_is_stored_or_has_its_own_reason(read):
    sheet = read("""
        Date,Details,Amount,State
        14/03/2025,Gate,500,Completed
        15/03/2025,Bus,-45,Declined
        16/03/2025,Bar,n/a,Completed
        17/03/2025,Kit,-4O,Completed
        31/02/2025,Nets,-12,Completed
        18/03/2025,Laundry,-9,Completed
    """)
    assert sheet.lines("value") == ["500", "-9"]
    assert [(doubt.row, doubt.reason) for doubt in sheet.worries if doubt.left_out] == [
        (3, "This payment has not gone through."),
        (4, "This transaction has no amount."),
        (5, "This is not a number."),
        (6, "There is no such day."),
    ]
