"""Statements laid out as banks, card companies and payment services export them. All figures are invented."""

import pytest

from manager_desk.sheets.finding import find_tables, recognise
from manager_desk.sheets.opening import open_pasted

TRUTH = ["2025-03-14|2500", "2025-03-17|-450", "2025-03-18|-40"]
EXPORTS = {
    "newest first, with the account's number": """
        Number,Date,Account,Amount,Subcategory,Memo
        0,18/03/2025,20-11-22 40556677,-40.00,Card Purchase,FUELWAY
        0,17/03/2025,20-11-22 40556677,-450.00,Bill Payment,WEMBLE
        0,14/03/2025,20-11-22 40556677,2500.00,Counter Credit,QUILLAN
    """,
    "a type that is only sometimes a direction": """
        Details,Posting Date,Description,Amount,Type,Balance
        DEBIT,03/18/2025,FUELWAY,-40.00,DEBIT,
        CHECK,03/17/2025,CHECK 1021,-450.00,CHECK,3050.00
        CREDIT,03/14/2025,QUILLAN,2500.00,CREDIT,3500.00
    """,
    "receipts and payments in a column": """
        Date,Details,Type,Amount
        14/03/2025,Quillan,Receipt,2500
        17/03/2025,Wemble,Payment,450
        18/03/2025,Fuelway,Payment,40
    """,
    "receipts and payments under headings": """
        Date,Details,Amount
        Receipts
        14/03/2025,Quillan,2500
        Payments
        17/03/2025,Wemble,450
        18/03/2025,Fuelway,40
    """,
    "receipts beside payments": """
        Receipts,,,Payments,,
        Date,Details,Amount,Date,Details,Amount
        14/03/2025,Quillan,2500,17/03/2025,Wemble,450
        ,,,18/03/2025,Fuelway,40
    """,
    "cash and bank on each side": """
        ,,Receipts,,Payments,
        Date,Details,Cash,Bank,Cash,Bank
        14/03/2025,Quillan,,2500,,
        17/03/2025,Wemble,,,,450
        18/03/2025,Fuelway,,,40,
    """,
    "no header, and blank columns": """
        03/18/2025,-40.00,*,,FUELWAY
        03/17/2025,-450.00,*,1021,CHECK # 1021
        03/14/2025,2500.00,*,,DEPOSIT
    """,
    "no header, and money in first": """
        14/03/2025,QUILLAN,2500.00,,3500.00
        17/03/2025,WEMBLE,,450.00,3050.00
        18/03/2025,FUELWAY,,40.00,3010.00
    """,
    "a card that marks only its credits": """
        Date,Description,Amount
        14/03/2025,REPAYMENT,2500.00 CR
        17/03/2025,WEMBLE,450.00
        18/03/2025,FUELWAY,40.00
    """,
    "a card with purchases positive, and its debt": """
        Date,Description,Amount,Balance
        14/03/2025,PAYMENT RECEIVED - THANK YOU,-2500.00,0.00
        17/03/2025,WEMBLE,450.00,450.00
        18/03/2025,FUELWAY,40.00,490.00
    """,
    "both parties, and a direction": """
        ID,Status,Direction,Created on,Source name,Source amount (after fees),Source currency,Target name
        T-1,COMPLETED,IN,2025-03-14 10:00:00,Quillan,2500,GBP,Home Town
        T-2,CANCELLED,OUT,2025-03-15 10:00:00,Home Town,450,GBP,Wemble
        T-3,COMPLETED,OUT,2025-03-17 10:00:00,Home Town,450,GBP,Wemble
        T-4,COMPLETED,OUT,2025-03-18 10:00:00,Home Town,40,GBP,Fuelway
    """,
    "German, with S and H under no header": """
        Buchungstag;Verwendungszweck;Umsatz;
        18.03.2025;Tankstelle;40,00;S
        17.03.2025;Bus;450,00;S
        14.03.2025;Beitrag;2.500,00;H

        01.03.2025;Anfangssaldo;100,00;H
        31.03.2025;Endsaldo;2.110,00;H
    """,
    "Dutch": """
        Datum;Naam / Omschrijving;Rekening;Af Bij;Bedrag;Saldo na mutatie
        20250318;Tankstation;NL91BANK0001234567;Af;40,00;2010,00
        20250317;Bus;NL91BANK0001234567;Af;450,00;2050,00
        20250314;Contributie;NL91BANK0001234567;Bij;2500,00;2500,00
    """,
    "Brazilian, overdrawn": """
        Data;Histórico;Valor;Saldo
        01/03/2025;SALDO ANTERIOR;;2.100,00 D
        14/03/2025;PIX RECEBIDO;2.500,00 C;400,00 C
        17/03/2025;ONIBUS;450,00 D;50,00 D
        18/03/2025;TARIFA;40,00 D;90,00 D
    """,
    "a language that is not known": """
        Data operacji;Opis operacji;Kwota;Stan konta
        2025-03-18;Paliwo;-40,00;3 010,00
        2025-03-17;Autokar;-450,00;3 050,00
        2025-03-14;Składki;2 500,00;3 500,00
    """,
    "a bookkeeper's debits": """
        Date,Particulars,Dr,Cr
        01/03/2025,Balance b/d,1000,
        14/03/2025,Gate money,2500,
        17/03/2025,Wages,,450
        18/03/2025,Fuelway,,40
        31/03/2025,Balance c/d,,3010
        ,,3500,3500
    """,
    "two columns with unknown headers": """
        Date,Details,Banked,Drawn,Balance
        14/03/2025,Quillan,2500.00,,3500.00
        17/03/2025,Wemble,,450.00,3050.00
        18/03/2025,Fuelway,,40.00,3010.00
    """,
    "cash in hand at both ends": """
        Date,Details,Receipts,Payments
        01/03/2025,Cash in hand at start,1000,
        14/03/2025,Quillan,2500,
        17/03/2025,Wemble,,450
        18/03/2025,Fuelway,,40
        31/03/2025,Balance c/f to next season,,3010
    """,
    "a journal": """
        Date,Account,Description,Debit,Credit
        14/03/2025,Gate receipts,v Eastby,,2500
        14/03/2025,Bank,v Eastby,2500,
        17/03/2025,Wages,Players,450,
        17/03/2025,Bank,Players,,450
        18/03/2025,Travel,Fuelway,40,
        18/03/2025,Bank,Fuelway,,40
    """,
    "costs and income both positive, under their lines' names": """
        Date,Description,Category,Amount
        14/03/2025,v Eastby,Gate,2500
        17/03/2025,Players,Wages,450
        18/03/2025,Fuelway,Travel,40
    """,
}


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_the_same_payments_in_many_exports(read, text):
    sheet = read(text)
    assert sheet.lines("date value") == TRUTH
    assert all(proof.agrees for proof in sheet.proofs)


def test_a_card_statements_debt_is_a_negative_balance(read):
    assert read(EXPORTS["a card with purchases positive, and its debt"]).lines("balance")[-1] == "-490"


@pytest.mark.parametrize("repayment", ["PAYMENT", "DIRECT DEBIT", "THANK YOU FOR PAYING"])
def test_what_may_be_a_card_statement_is_asked_about(read, repayment):
    text = f"Date,Details,Amount\n13/02/2025,DEPOT,125\n14/02/2025,DINER,89\n24/02/2025,{repayment},-200"
    assert list(read(text).asks) == ["signs"]
    assert read(text, signs="reversed").lines("value") == ["-125", "-89", "200"]


def test_money_is_named_after_the_other_party(read):
    assert read(EXPORTS["both parties, and a direction"]).lines("line") == ["Quillan", "Wemble", "Fuelway"]


def test_rows_keep_the_banks_order_within_a_day(read):
    sheet = read("Date,Details,Amount\n15/03/2025,C,3\n14/03/2025,B,-2\n14/03/2025,A,1")
    assert sheet.lines("description") == ["A", "B", "C"]


def test_the_account_is_taken_from_a_column_or_a_title(read):
    rows = "Date,Details,Amount\n14/03/2025,Gate,5\n15/03/2025,Bus,-2"
    assert read(rows).lines("account") == ["", ""]
    assert read(f"Account number:,12345678\n\n{rows}").lines("account")[0] == "12345678"
    named = read("Date,Account Name,Details,Amount\n14/03/2025,Main,Gate,5\n15/03/2025,Main,Bus,-2")
    assert named.lines("account line") == ["Main|Gate", "Main|Bus"]
    assert read("Date;Account;Details;Amount\n14/03/2025;12.345.678;Bus;-2").lines("account") == ["12345678"]


def test_the_other_partys_account_is_not_the_clubs(read):
    sheet = read("""
        Date,Payee,Account number,Amount
        14/03/2025,Quillan,DE11222233334444,2500
        17/03/2025,Wemble,DE55666677778888,-450
        18/03/2025,Fuelway,,-40
    """)
    assert sheet.lines("account") == ["", "", ""]


def test_a_column_called_account_may_name_lines(read):
    sheet = read("Date,Account,Details,Amount\n14/03/2025,Gate,Eastby,5\n15/03/2025,Travel,Bus,-2")
    assert sheet.lines("account line") == ["|Gate", "|Travel"]


def test_a_fee_is_a_transaction_of_its_own(read):
    sheet = read("""
        Date,Name,Status,Currency,Gross,Fee,Net,Balance,Balance Impact
        14/03/2025,J Smith,Completed,GBP,25.00,-0.93,24.07,24.07,Credit
        15/03/2025,Kit Ltd,Pending,GBP,-10.00,0.00,-10.00,24.07,Memo
        16/03/2025,K Meier,Completed,EUR,30.00,-1.00,29.00,29.00,Credit
        17/03/2025,Withdrawal,Pending,GBP,-20.00,0.00,-20.00,4.07,Debit
    """)
    assert sheet.lines("line value balance") == ["J Smith|25|25", "Fees|-0.93|24.07", "Withdrawal|-20|4.07"]
    assert [(doubt.row, doubt.cell) for doubt in sheet.worries] == [(3, "Pending"), (4, "EUR")]


def test_a_column_of_fees_is_found_by_the_balance(read):
    text = (
        "Date,Details,Amount,Levy,Balance\n14/03/2025,A,50,0,50\n15/03/2025,B,-20,1,29\n16/03/2025,C,9,2,36"
    )
    assert read(text).lines("value") == ["50", "-20", "-1", "9", "-2"]


def test_a_fee_that_the_balance_shows_to_be_included_is_not_taken_twice(read):
    sheet = read("Date,Details,Amount,Fee,Balance\n14/03/2025,Gate,50,0,50\n15/03/2025,Bus,-21,1,29")
    assert sheet.lines("value") == ["50", "-21"]


def test_foreign_currencies_are_left_out_or_asked_about(read):
    text = "Date,Details,Amount\n14/03/2025,Gate,£80.00\n15/03/2025,Hotel,SEK -950.00\n16/03/2025,Bus,-£4.00"
    assert read(text).lines("value") == ["80", "-4"]
    abroad = text.replace("£", "€")
    assert list(read(abroad).asks["currency"].choices) == ["EUR", "SEK"]
    assert read(abroad, currency="SEK").lines("value") == ["-950"]


def test_a_currency_that_only_says_what_the_shop_charged_in_changes_nothing(read):
    sheet = read("""
        Date,Details,Amount,Currency,Balance
        14/03/2025,Gate,80,GBP,80
        15/03/2025,Hotel,-70,SEK,10
        16/03/2025,Bus,-4,GBP,6
    """)
    assert sheet.lines("value") == ["80", "-70", "-4"]


def test_amounts_with_nothing_to_show_their_way_are_asked_about(read):
    text = "Date,Details,Amount\n14/03/2025,Quillan,80\n15/03/2025,Wemble,70"
    assert list(read(text).asks) == ["signs"]
    assert read(text, signs="out").lines("value") == ["-80", "-70"]
    assert read(text.replace("Details", "Merchant")).lines("value") == ["-80", "-70"]


def test_a_cash_books_columns_are_its_lines(read):
    sheet = read("""
        Date,Details,Receipts,Payments,Balance,Gate,Bar,Wages
        14/03/2025,v Eastby,700,,800,500,200,
        15/03/2025,Players,,450,350,,,450
        16/03/2025,Council,,50,300,,,
    """)
    assert sheet.lines("line value balance") == [
        "Gate|500|600",
        "Bar|200|800",
        "Wages|-450|350",
        "Council|-50|300",
    ]
    alone = read("Date,Details,Gate,Wages\n06/12/2025,Eastby,700,\n17/01/2026,Upby,1500.5,950")
    assert alone.lines("line value") == ["Gate|700", "Gate|1500.5", "Wages|-950"]


def test_transactions_listed_under_their_lines_have_no_bank_balance(read):
    sheet = read("""
        ,Date,Name,Amount,Balance
        Income
        Gate receipts
        ,03/14/2025,v Eastby,500.00,500.00
        ,03/21/2025,v Westby,300.00,800.00
        Total for Gate receipts,,,800.00,
        Expenses
        Wages
        ,03/15/2025,J Smith,450.00,450.00
        Total for Wages,,,450.00,
        Net Income,,,350.00,
    """)
    assert sheet.lines("line value balance") == ["Gate receipts|500|", "Wages|-450|", "Gate receipts|300|"]
    assert "Balance" in sheet.unused


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Date,Details,Paid in,Paid out\n31/03/2025,Laundry,,90\n31/03/2025,Tickets,150,", "transactions"),
        ("Date,Line,Amount\n31/03/2025,Gate,90\n30/04/2025,Gate,150", "ledger"),
        ("Month,Description,Amount\nJul-25,Gate,90\nAug-25,Gate,150", "ledger"),
        ("Date,Description,Amount\n30/06/2024,Gate,90\n30/06/2025,Gate,150", "ledger"),
    ],
)
def test_days_are_told_from_periods(read, text, table):
    assert read(text).tables == [table]


def test_a_statement_that_is_asked_for_as_a_ledger_is_still_a_statement():
    (grid,) = open_pasted("Date,Details,Amount\n14/03/2025,Gate,5\n15/03/2025,Bus,-2")
    assert recognise(find_tables(grid)[0].layout, "ledger").table == "transactions"
