import calendar

import pytest

AMOUNT = "period indicator value side"
BOOKS = [
    "2025-12-01|Gate|1200|income",
    "2026-01-01|Gate|1500.5|income",
    "2025-12-01|Wages|900|cost",
    "2026-01-01|Wages|950|cost",
]

FORMS = {
    "across": """
        Account,Dec 2025,Jan 2026,Total
        Income
        Gate,"1,200.00","1,500.50","2,700.50"
        Total Income,1200,1500.5,2700.5
        Less Operating Expenses
        Wages,900,950,1850
        Total Operating Expenses,900,950,1850
        Net Profit,300,550.5,850.5
    """,
    "thousands": """
        Accounts 2025/26 (£'000)
        ,Dec,Jan,YTD
        Gate,1.2,1.5005,2.7005
        Wages,0.9,0.95,1.85
        Profit/(loss),0.3,0.5505,0.8505
    """,
    "units under the months": ",Dec-25,Jan-26\n,£000,£000\nGate,1.2,1.5005\nWages,0.9,0.95",
    "year ended": "Year ended 31 May 2026\nItem,December,January\nGate,1200,1500.5\nWages,900,950",
    "years above months": ",2025,2026\n,Dec,Jan\nGate,1200,1500.5\nWages,900,950",
    "codes and notes": """
        Code,Account,12/2025,01/2026,Comment
        4000,Gate,1200,1500.5,good
        7000,Wages,900,950,
    """,
    "month ends": "Account,31 Dec 2025,31 Jan 2026\nGate,1200,1500.5\nWages,900,950",
    "sections in a column": """
        Type,Line,2025-12,2026-01
        Income,Gate,1200,1500.5
        ,Total,1200,1500.5
        Costs,Wages,900,950
        ,Total,900,950
    """,
    "a header for each side": """
        2025/26
        Income,Dec,Jan,Feb
        Gate,1200,1500.5,
        ,1200,1500.5,

        Expenditure,Dec,Jan,Feb
        Wages,900,950,
        ,900,950,
    """,
    "a block for each year": """
        Line,Oct 2025,Nov 2025,Dec 2025
        Gate,,,1200
        Wages,,,900

        Line,Jan 2026,Feb 2026,Mar 2026
        Gate,1500.5,,
        Wages,950,,
    """,
    "side by side": "Income,Dec 2025,Jan 2026,,Costs,Dec 2025,Jan 2026\nGate,1200,1500.5,,Wages,900,950",
    "indented by columns": """
        ,,,Dec 25,Jan 26,TOTAL
        Ordinary Income/Expense
        ,Income
        ,,Gate,1200,1500.5,2700.5
        ,Total Income,,1200,1500.5,2700.5
        ,Expense
        ,,Wages,900,950,1850
        ,Total Expense,,900,950,1850
        Net Ordinary Income,,,300,550.5,850.5
    """,
    "a column of years": "Year,Month,Gate,Wages\n2025,Dec,1200,900\n2026,Jan,1500.5,950",
    "names on the right": "Jan 2026,Dec 2025,Account\n1500.5,1200,Gate\n950,900,Wages",
    "down": """
        Month,Gate,Total income,Wages,Surplus
        Dec 2025,1200,1200,900,300
        Jan 2026,1500.5,1500.5,950,550.5
        Feb 2026,,,,
        Total,2700.5,2700.5,1850,850.5
    """,
    "down under sides": """
        Season 2025-26
        ,Income,,Expenditure,
        Month,Gate,Total,Wages,Total
        December,1200,1200,900,900
        January,1500.5,1500.5,950,950
    """,
    "down by first days": "Date,Gate,Wages\n01/12/2025,1200,900\n01/01/2026,1500.5,950",
    "long": """
        Month,Category,Amount
        2025-12,Gate,1200
        2026-01,Gate,1500.5
        2025-12,Wages,900
        2026-01,Wages,950
    """,
    "german": """
        Konto;Dez 25;Jan 26;Summe
        Einnahmen
        Gate;1.200,00 €;1.500,50 €;2.700,50 €
        Summe Einnahmen;1.200,00 €;1.500,50 €;
        Ausgaben
        Wages;900,00 €;950,00 €;
        Ergebnis;300,00 €;550,50 €;
    """,
    "spanish": """
        Concepto;dic-25;ene-26
        Ingresos
        Gate;1.200;1.500,5
        Total ingresos;1.200;1.500,5
        Gastos
        Wages;900;950
        Total gastos;900;950
        Resultado;300;550,5
    """,
    "french": """
        Exercice 2025-2026
        Poste;déc.;janv.
        Recettes
        Gate;1 200;1 500,50
        Dépenses
        Wages;900;950
        Total des dépenses;900;950
    """,
    "swedish": """
        Belopp i tkr
        Konto;dec 2025;jan 2026
        Intäkter
        Gate;1,2;1,5005
        Kostnader
        Wages;0,9;0,95
        Summa kostnader;0,9;0,95
    """,
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_the_same_books_in_many_forms(read, text):
    sheet = read(text)
    assert sorted(sheet.lines(AMOUNT)) == sorted(BOOKS)
    assert set(sheet.lines("months")) == {"1"}


BUDGETS = {
    "under each month": """
        ,Jul 2025,,,Aug 2025,,
        ,Actual,Budget,Variance,Actual,Budget,Variance
        Gate,120,100,20,,110,
    """,
    "above the months": ",Actual,,Budget,\n,Jul 2025,Aug 2025,Jul 2025,Aug 2025\nGate,120,,100,110",
    "in one header": """
        2025/26
        Line,Jul actual,Jul budget,Aug actual,Aug budget,Annual budget
        Gate,120,100,,110,1300
    """,
    "beside each month": "Line,Jul 2025,Budget,Aug 2025,Budget\nGate,120,100,,110",
    "in rows": "Line,,Jul 2025,Aug 2025\nGate,Actual,120,\n,Budget,100,110\n,Variance,20,",
    "down": "Month,Gate,Gate budget\nJul 2025,120,100\nAug 2025,,110",
    "long": "Period,Line,Actual,Budget\nJul 2025,Gate,120,100\nAug 2025,Gate,,110",
}


@pytest.mark.parametrize("text", BUDGETS.values(), ids=BUDGETS)
def test_budgets_stay_apart_from_what_happened(read, text):
    assert read(text).lines("period indicator value budget") == [
        "2025-07-01|Gate|120|100",
        "2025-08-01|Gate||110",
    ]


def test_a_sheet_called_a_budget_is_one(read):
    assert read("Budget 2025/26\n,Jul,Aug\nGate,100,110").lines("value budget") == ["|100", "|110"]


def test_totals_are_told_from_lines_that_only_sound_like_them(read):
    sheet = read("""
        ,Jul 2025,Aug 2025,Sep 2025
        Income
        Total Energies sponsorship,500,500,500
        Turnstiles,100,200,300
        Season tickets,10,30,70
        Matchday,110,230,370
        Net transfer fees,(250),-,40
        Total income,360,730,910
        Costs
        Net repairs,5,6,7
        Turnstiles,1,2,3
        Total running costs,6,8,10
        Surplus,354,722,900
        Margin,98%,99%,99%
        Members,210,215,220
    """)
    assert sheet.lines("indicator value side unit")[::3] == [
        "Total Energies sponsorship|500|income|",
        "Turnstiles|100|income|",
        "Season tickets|10|income|",
        "Net transfer fees|-250|income|",
        "Net repairs|5|cost|",
        "Turnstiles|1|cost|",
        "Members|210|other|people",
    ]


def test_a_parent_that_shows_its_childrens_sum_is_their_group(read):
    sheet = read("""
        Line,Jul 2025,Aug 2025
        Revenue,60,90
          Tickets,30,50
            Adults,20,35
            Children,10,15
          Shop,30,40
        Expenses,25,25
          Rent,25,25
    """)
    assert sheet.lines("side group indicator")[::2] == [
        "income|Tickets|Adults",
        "income|Tickets|Children",
        "income||Shop",
        "cost||Rent",
    ]


def test_the_surplus_tells_the_sides_of_lines_with_unknown_names(read):
    sheet = read(",Jul 2025,Aug 2025\nAlpha,50,60\nBeta,5,9\nGamma,(30),(20)\nResult,25,49")
    assert sheet.lines("value side")[::2] == ["50|income", "5|income", "-30|cost"]


@pytest.mark.parametrize(
    ("headers", "periods"),
    [
        ("Q1 2025,Q2 2025", ["2025-01-01|3", "2025-04-01|3"]),
        ("Jan-Mar 2025,Apr-Jun 2025", ["2025-01-01|3", "2025-04-01|3"]),
        ("2024,2025", ["2024-01-01|12", "2025-01-01|12"]),
        ("2010-11,2011-12", ["2010-07-01|12", "2011-07-01|12"]),
        ("30 Jun 2025,30 Jun 2024", ["2024-07-01|12", "2023-07-01|12"]),
        ("Mar 2025,Q1 2025", ["2025-03-01|1"]),
    ],
)
def test_quarters_and_years(read, headers, periods):
    assert read(f"Account,{headers}\nGate,5,6\nWages,7,8").lines("period months")[: len(periods)] == periods


def test_several_entities_ask_which_is_yours(read):
    text = """
        entity,period,indicator,value
        Aby,2024-01-01,Expenses:Kit:Boots,5
        Bby,2024-01-01,Revenue: dues,7
        Bby,2025-01-01,Revenue: dues,8
    """
    assert list(read(text).asks["entity"].choices) == ["Aby", "Bby"]
    assert read(text, entity="Aby").lines("side group months") == ["cost|Kit|12"]
    assert read(text.replace("Bby", "Home Town")).lines("value side") == ["7|income", "8|income"]


def test_a_decimal_mark_that_nothing_settles_is_asked_about(read):
    text = "Line,Jul 2025,Aug 2025\nGate,1.250,2.500"
    assert "1.250" in read(text).asks["decimal"].text
    assert read(text, decimal="comma").lines("value") == ["1250", "2500"]
    assert read(f"{text}\nWages,0.5,1").lines("value")[0] == "1.25"


def test_amounts_that_look_like_excels_days_are_amounts(read):
    sheet = read("Account,Dec 2025,Nov 2025\nTurnover\nGate,41801.17,36678.53\nBar,30260.05,40543.66")
    assert sheet.lines("period value")[:2] == ["2025-12-01|41801.17", "2025-11-01|36678.53"]


def test_two_years_of_months_without_years_run_on(read):
    months = [calendar.month_abbr[(6 + number) % 12 + 1] for number in range(14)]
    sheet = read("\n".join(["From 2024", "Month,Gate", *(f"{month},5" for month in months)]))
    assert sheet.lines("period value")[::6] == ["2024-07-01|5", "2025-01-01|5", "2025-07-01|5"]


def test_a_single_period_is_taken_from_the_title(read):
    sheet = read("January - December 2025\n\nAccount,Total\nIncome\nGate,1200")
    assert sheet.lines("period months value") == ["2025-01-01|12|1200"]


def test_a_row_that_gives_the_unit_is_no_group(read):
    sheet = read(",2023/24,2024/25\n£m,,\nMatchday,1.2,1.35\nShop,0.8,0.9")
    assert sheet.lines("value group")[0] == "1200000|"
