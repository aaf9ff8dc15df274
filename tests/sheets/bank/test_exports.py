"""What banks, payment services and bookkeeping programs export, with their quirks."""

import pytest

KIT = """
Date,Description,Amount
14/03/2025,Gate money,800.00
15/03/2025,{},-159.99
16/03/2025,Referee,-45.00
"""
JOURNAL = [
    ("2025/03/01", "Opening Balances", "Equity:Opening", -5000),
    ("2025/03/14", "Turnstile", "Income:Gate", -800.5),
    ("2025/03/15", "New Balance", "Expenses:Kit", 159.99),
    ("2025/03/16", "Quillan", "Expenses:Referee", 45),
]


@pytest.mark.parametrize("payee", ["New Balance", "NEW BALANCE 4471", "Übertrag"])
def test_a_payment_that_sounds_like_a_balance_is_a_payment_in_mid_month(read, payee):
    assert read(KIT.format(payee)).lines("value balance") == ["800|", "-159.99|", "-45|"]


def test_at_the_end_of_a_month_it_is_asked_about(read):
    text = KIT.format("New Balance").replace("16/03", "16/04")
    assert list(read(text).asks) == ["summary"]
    assert read(text, summary="payment").lines("value") == ["800", "-159.99", "-45"]


def test_a_journal_without_a_header_gives_each_payment_once_and_capital_is_no_income(read):
    text = "".join(
        f"{day},{payee},{account},{amount:.2f}\n{day},{payee},Assets:Bank,{-amount:.2f}\n"
        for day, payee, account, amount in JOURNAL
    )
    assert read(text).lines("value description line") == [
        "800.5|Turnstile|Income:Gate",
        "-159.99|New Balance|Expenses:Kit",
        "-45|Quillan|Expenses:Referee",
    ]


def test_a_long_journal_that_dates_only_each_first_split(read):
    splits = "".join(
        f"{day}/03/2025,Quillan,Assets:Checking,Checking,-{day}.50\n,,Expenses:Referee,Referee,{day}.50\n" * 2
        for day in range(13, 28)
    )
    rows = read("Date,Description,Full Account Name,Account Name,Amount\n" + splits).rows
    assert (len(rows), rows.value.sum(), set(rows.line)) == (30, -615, {"Expenses:Referee"})


def test_debit_and_credit_in_a_list_of_sales_are_kinds_of_card(read):
    sheet = read("""
        Date,Process as,Description,Total amount,Fee,Payout
        14/03/2025,DEBIT,Bar,20.00,0.50,19.50
        15/03/2025,CREDIT,Bar,30.00,0.70,29.30
    """)
    assert sheet.lines("value line") == ["20|Bar", "-0.5|Fees", "30|Bar", "-0.7|Fees"]


def test_what_was_refunded_is_taken_off_a_sale(read):
    sheet = read("""
        Created,Description,Amount,Amount Refunded,Converted Amount,Converted Amount Refunded,Fee
        2025-03-14,Quiz,20.00,0.00,20.00,0.00,0.50
        2025-03-15,Quiz,30.00,0.00,30.00,0.00,0.70
        2025-03-16,Quiz,40.00,10.00,40.00,10.00,0.80
    """)
    assert sheet.lines("value line")[::2] == ["20|Quiz", "30|Quiz", "30|Quiz"]


def test_receipts_and_payments_may_each_stand_over_cash_and_bank(read):
    sheet = read("""
        Date,Details,Receipts,,Payments,
        ,,Cash,Bank,Cash,Bank
        14/03/2025,Gate,800.00,,,
        15/03/2025,Sponsor,,500.00,,
        16/03/2025,Referee,,,45.00,
        17/03/2025,Rent,,,,650.00
    """)
    assert sheet.lines("value") == ["800", "500", "-45", "-650"]


def test_rows_whose_amounts_are_in_an_unread_column_stop_the_import(read):
    sheet = read("""
        Date,Details,Receipts,Payments,Zettle
        14/03/2025,Gate,800.00,,
        15/03/2025,Bar,,,120.00
        16/03/2025,Referee,,45.00,
        17/03/2025,Bar,,,95.00
    """)
    assert "“Zettle” has figures" in sheet.asks["disagrees"].text


def test_of_the_balances_before_and_after_the_second_is_kept(read):
    sheet = read(
        "20250314;100,00;900,00;800,00;Gate\n20250315;900,00;855,00;-45,00;Referee\n"
        "20250316;855,00;205,00;-650,00;Rent\n"
    )
    assert sheet.lines("value balance") == ["800|900", "-45|855", "-650|205"]


@pytest.mark.parametrize(
    ("title", "balance"),
    [
        ("Solde au 20/03/2025 5 939,50 €", "5939.5"),
        ("Nouveau solde 5 939,50 €", "5939.5"),
        ("Kontostand vom 20.03.2025:;5.939,50 €", "5939.5"),
        ("Solde au 20/03/2025 5 939,50 €\nEntre le 01/03/2025 et le 16/03/2025", ""),
        ("Solde au 20/06/2025 5 939,50 €", ""),
    ],
)
def test_a_balance_in_the_title_closes_a_statement_that_runs_up_to_its_day(read, title, balance):
    text = f"{title}\n\nDate;Libellé;Montant\n14/03/2025;Buvette;800,00\n15/03/2025;Arbitre;-45,00\n"
    assert read(text).lines("balance")[-1] == balance


def test_a_statement_with_a_line_for_each_value(read):
    record = "Date: {}/03/2025\nDescription: {}\nAmount: {}\nBalance: {}\n\t\t\n"
    text = (
        "Account: 12345678\n\n" + record.format(15, "Rent", -650, 250) + record.format(14, "Gate", 800, 900)
    )
    assert read(text + record.format(13, "Bar", 50, 100)).lines("value account") == [
        "50|12345678",
        "800|12345678",
        "-650|12345678",
    ]


def test_the_balances_of_the_cash_box_and_the_bank_are_added(read):
    sheet = read("""
        Date,Details,Cash in,Cash out,Cash balance,Bank in,Bank out,Bank balance
        13/03/2025,Brought forward,,,100.00,,,1000.00
        14/03/2025,Gate,300.00,,400.00,,,
        15/03/2025,Referee,,45.00,355.00,,,1000.00
        16/03/2025,Rent,,,,,650.00,350.00
        17/03/2025,Sponsor,,,355.00,500.00,,850.00
    """)
    assert sheet.lines("value balance") == ["300|1400", "-45|1355", "-650|705", "500|1205"]
    assert [proof.agrees for proof in sheet.proofs] == [True]
