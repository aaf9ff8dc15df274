"""Balance sheets, trial balances and lists of balances give what is in the bank, and never income."""

import textwrap
from datetime import date

import pytest

from manager_desk.sheets.finding import find_tables
from manager_desk.sheets.opening import open_pasted
from manager_desk.sheets.reading import read_table
from manager_desk.sheets.sheet import Context

HELD = "date balance account"
BOTH = ["2025-12-31|4000|Current account", "2025-12-31|1000|Savings"]
ALL = ["2025-12-31|5000|"]

SHEETS = {
    "Xero": (
        """
        Balance Sheet
        As at 31 December 2025

        ,Account,31 Dec 2025
        Assets
        ,Bank
        ,Barclays 1234,4000
        ,Total Bank,4000
        ,Current Assets
        ,Accounts Receivable,700
        ,Total Current Assets,700
        Total Assets,,4700
        Liabilities
        ,Current Liabilities
        ,Bar current account,200
        ,Bank loan,1000
        ,Deferred Income,300
        Total Liabilities,,1500
        Equity
        ,Cash reserves,3200
        """,
        ["2025-12-31|4000|Barclays 1234", "2025-12-31|-200|Bar current account"],
    ),
    "QuickBooks": (
        """
        Balance Sheet
        "As of December 15, 2025"

        Distribution account,Total
        Assets
        Bank Accounts
        Checking,"1,201.00"
        Youth,800.00
        Total for Bank Accounts,"$2,001.00"
        Credit Cards
        Mastercard,157.72
        Equity
        Net Income,"1,843.28"
        """,
        ["2025-12-15|1201|Checking", "2025-12-15|800|Youth"],
    ),
    "Sage": (
        "Balance Sheet\nFrom: Brought Forward,To: December 2025\n,Period,,Year to Date,\nCurrent Assets\n"
        "Debtors,100,,700,\nBank Account,-400,,5000,\n,,-300,,5700",
        ALL,
    ),
    "no title": (
        ",31 Dec 2025\nEquipment,9000\nStock,50\nCash at bank and in hand,5000\nCreditors,(1500)",
        ALL,
    ),
    "a sum above its parts": (
        "Balance sheet\n,Dec 2025\nCash at bank,5000\nCurrent account,4000\nSavings,1000\nDebtors,20",
        BOTH,
    ),
    "German, side by side": (
        "Bilanz zum 31.12.2025\nAktiva;EUR;Passiva;EUR\nSachanlagen;900,00;Eigenkapital;2.900,00\n"
        "Bankguthaben;5.000,00;Bankdarlehen;3.000,00",
        ALL,
    ),
    "Spanish, with last year": (
        "Balance de situación a 30/06/2025\nCuenta;2025;2024\nACTIVO\nTesorería;1.500,00;900,00\n"
        "PASIVO\nDeudas con bancos;2.000,00;2.500,00",
        ["2025-06-30|1500|", "2024-06-30|900|"],
    ),
    "a list": (
        'Date,Balance\n30/11/2025,"£1,200.50"\n15/12/2025,-300',
        ["2025-11-30|1200.5|", "2025-12-15|-300|"],
    ),
    "a list of accounts": (
        "As at,Account,Closing balance\nDec 2025,Current account,4000\nDec 2025,Savings,1000",
        BOTH,
    ),
    "a column for each account": ("Month,Current account,Savings,Total\nDec 2025,4000,1000,5000", BOTH),
    "Excel's numbers for days": ("Date,Balance\n45992,70\n46022,5000", ["2025-12-01|70|", *ALL]),
    "one row": ("Line,Nov 2025,Dec 2025\nBank balance,70,5000", ["2025-11-30|70|", *ALL]),
}


def beside(text, **answers):
    """The reading of the sheet's one table, and the balances that it states beside it."""
    (grid,) = open_pasted(textwrap.dedent(text).lstrip("\n"))
    (found,) = find_tables(grid)
    reading = read_table(found, Context(date(2026, 1, 15), answers=answers))
    return reading, [(f"{day:%Y-%m-%d}", balance) for day, balance, _ in reading.balances.to_numpy()]


@pytest.mark.parametrize(("text", "wanted"), SHEETS.values(), ids=SHEETS)
def test_only_bank_and_cash_are_taken(read, text, wanted):
    sheet = read(text)
    assert sheet.tables == ["balances"]
    assert sheet.lines(HELD) == wanted
    assert all(proof.agrees for proof in sheet.proofs)


def test_bank_accounts_are_held_against_their_total(read):
    text = SHEETS["QuickBooks"][0]
    assert "£2,001.00" in read(text).proofs[0].text
    assert "its lines come to £1,281.00" in read(text.replace("800.00", "80.00")).asks["disagrees"].text


def test_a_statement_is_no_list_of_balances(read):
    text = (
        "Date;Details;Amount;Balance\n21/06/2025;Referee;190,28 DR;528,26\n24/06/2025;Gate;361,95 CR;890,21"
    )
    assert read(text).tables == ["transactions"]


TWO_MONTHS = ",Jul 2025,Aug 2025\nGate,1000,1200\nWages,800,950"


@pytest.mark.parametrize(
    "text",
    [
        ",Jul 2025,Aug 2025,Sep 2025\nGate,1000,1200,\nWages,800,950,\nBank balance,700,950,950",
        f"{TWO_MONTHS}\nSurplus,200,250\nCurrent account,700,950",
        f"{TWO_MONTHS}\nBalance b/f,500,700\nBalance c/f,700,950",
        f"{TWO_MONTHS}\nProfit,200,250\nBalance sheet\nBank,700,950\nDebtors,5,6",
        "Month,Gate,Wages,Balance\nJul 2025,1000,800,700\nAug 2025,1200,950,950",
    ],
)
def test_a_balance_at_the_foot_of_the_accounts_is_no_line(text):
    reading, balances = beside(text)
    assert set(reading.rows.indicator) == {"Gate", "Wages"}
    assert balances == [("2025-07-31", 700), ("2025-08-31", 950)]


def test_a_trial_balance_with_types_gives_the_year_so_far_and_the_bank():
    text = """
        Trial Balance
        As at 31 December 2025

        Account Code,Account,Account Type,Debit - Year to date,Credit - Year to date,30 Jun 2025
        090,Barclays,Bank,5000.00,,1200
        200,Sales,Revenue,,9100.00,-100
        210,Refunds,Revenue,100.00,,0
        477,Wages,Expense,3000.00,,200
        610,Sponsorship due,Current Asset,1500.00,,0
        820,VAT,Current Liability,,500.00,0
        ,Total,,9600.00,9600.00,0
    """
    reading, balances = beside(text, year_starts="7")
    assert reading.rows[["indicator", "value", "side", "months"]].to_numpy().tolist() == [
        ["Sales", 9100, "income", 6],
        ["Refunds", -100, "income", 6],
        ["Wages", 3000, "cost", 6],
    ]
    assert balances == [("2025-12-31", 5000)]
    assert reading.proofs[0].text == "The debits and the credits each come to £9,600.00, as they should."


def test_without_types_the_codes_tell_trading_from_the_balance_sheet(read):
    text = """
        Period Trial Balance
        From: 01/07/2025 To: 31/12/2025
        N/C,Name,Debit,Credit
        30,Equipment,2500,
        1200,Bank Current Account,2550,
        2100,Creditors Control Account,,1550
        4000,Gate Sales,,6000
        4010,Hall,,500
        7000,Gross Wages,2900,
        7500,Sundries,60,
        7901,Bank Charges,40,
    """
    assert read(text).lines("value side") == ["6000|income", "500|income", "2900|cost", "60|cost", "40|cost"]
    assert "“Sundries”" in read(text.replace("7500", "9500")).asks["accounts"].text
    assert "£8,060.00" in read(text.replace(",60,", ",70,")).asks["disagrees"].text


@pytest.mark.parametrize("title", ["Aged Payables", "Statement of Cash Flows"])
def test_other_reports_of_the_same_money_are_not_accounts(title):
    (grid,) = open_pasted(f"{title}\n{TWO_MONTHS}")
    assert [found.table for found in find_tables(grid)] == [None]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Cash\n06/12/2025,700\n20/12/2025,500",
        "Date,Member,Balance\n06/12/2025,A Jones,70\n20/12/2025,J Smith,50",
        f"{TWO_MONTHS}\nDebtors,5,6",
    ],
)
def test_takings_and_debts_are_not_bank_balances(text):
    (grid,) = open_pasted(text)
    assert "balances" not in [found.table for found in find_tables(grid)]
