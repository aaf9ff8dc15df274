"""Each figure has its true months, whether a header gives them or only a title."""

import pytest

LINES = "\nIncome\nGate,{0}\nExpenses\nWages,{0}"


def periods(sheet):
    return list(dict.fromkeys(sheet.lines("period months")))


@pytest.mark.parametrize(
    ("title", "headers", "wanted"),
    [
        ("", "Jan–Jun 2025,Jul–Dec 2025", "2025-01-01|6 2025-07-01|6"),
        ("", "Jul 24 - Jun 25", "2024-07-01|12"),
        ("", "01/07/2025 - 30/11/2025", "2025-07-01|5"),
        ("", "H1 2025,H2 2025", "2025-01-01|6 2025-07-01|6"),
        ("", "Q1 2024/25,Q3 2024/25", "2024-07-01|3 2025-01-01|3"),
        ("", "Jul–Sep 2025,Oct 2025", "2025-07-01|3 2025-10-01|1"),
        ("", "Jul 2025,Agust 2025,Sep 2025", "2025-07-01|1 2025-08-01|1 2025-09-01|1"),
        ("", "Dec,Jan,2024/25", "2024-12-01|1 2025-01-01|1"),
        ("", "Year ended 31 March 2025", "2024-04-01|12"),
        ("Annual report 2024/25", "2025,2024", "2024-07-01|12 2023-07-01|12"),
        ("2024/25", "Q1,Q2,Q3", "2024-07-01|3 2024-10-01|3 2025-01-01|3"),
        ("Year ended 31 May 2025", "Q1 2024/25,Q2 2024/25", "2024-06-01|3 2024-09-01|3"),
        ("For the year ended 30 June 2025", "2025,2024", "2024-07-01|12 2023-07-01|12"),
        ("For the year ended 30 June 2025", "30 Jun 2025", "2024-07-01|12"),
        ("For the year ended 30 June 2025", "May 2025,Jun 2025", "2025-05-01|1 2025-06-01|1"),
        ("For the 6 months ended 31 December 2025", "Dec 2025,Dec 2024", "2025-07-01|6 2024-07-01|6"),
        ("For the month ended 31 December 2025", "31 Dec 2025,31 Dec 2024", "2025-12-01|1 2024-12-01|1"),
        ("Year to 5 April 2025", "This year,Last year", "2024-04-01|12"),
        ("July - December 2025", "First team,Youth,Total", "2025-07-01|6"),
        ("Exercice clos le 30 juin 2025", "Montant", "2024-07-01|12"),
        ("Vom 01.07.2025 bis 31.10.2025", "Betrag", "2025-07-01|4"),
        ("Management accounts November 2025", "Actual", "2025-11-01|1"),
        ("Accounts 2025/26 as at 30 November 2025", "Actual", "2025-07-01|5"),
    ],
)
def test_periods_of_every_length(read, title, headers, wanted):
    figures = ",".join(str(100 + column) for column in range(headers.count(",") + 1))
    assert periods(read(f"{title}\nAccount,{headers}{LINES.format(figures)}")) == wanted.split()


VARIANCE_REPORTS = {
    "Xero": "Account,Dec 2025,Overall Budget,Variance,Jul-Dec 2025,Overall Budget,Variance",
    "bare": "Account,Actual,Budget,Var GBP,YTD Actual,YTD Budget,Var GBP",
    "two rows": ",Month,,,Year to date,,\n,Actual,Budget,Variance,Actual,Budget,Variance",
    "German": "Konto,Ist Dez 2025,Plan,Abweichung,Ist kumuliert,Plan kumuliert,Abweichung",
}


@pytest.mark.parametrize("header", VARIANCE_REPORTS.values(), ids=VARIANCE_REPORTS)
def test_a_variance_report_gives_the_month_and_its_budget_and_no_more(read, header):
    figures = LINES.format("1000,1100,-100,6000,6600,-600")
    sheet = read(f"Budget Variance\nFor the month ended 31 December 2025\n\n{header}{figures}")
    assert sheet.lines("period months value budget") == ["2025-12-01|1|1000|1100"] * 2


def test_sage_prints_the_period_beside_the_year_so_far(read):
    sheet = read("""
        Date: 05/01/2026,Home Town FC,Page: 1
        From:,"Month 6, December 2025",To:,"Month 6, December 2025"
        Chart of Accounts:,Default Layout of Accounts
        ,Period,,Year to Date,
        Sales
        Gate receipts,1000.00,,6000.00,
        ,,1000.00,,6000.00
        Overheads
        Gross Wages,800.00,,4800.00,
        ,,800.00,,4800.00
        Net Profit/(Loss):,,200.00,,1200.00
    """)
    assert sheet.lines("period months value") == ["2025-12-01|1|1000", "2025-12-01|1|800"]


def test_the_year_so_far_needs_to_know_when_the_year_began(read):
    text = f"Account,YTD Dec 2025{LINES.format(600)}"
    assert list(read(text).asks) == ["year_starts"]
    assert periods(read(text, year_starts="4")) == ["2025-04-01|9"]


@pytest.mark.parametrize(
    "top",
    [
        "Budget 2025/26\nItem,Amount",
        "Budget 2025/26\nApproved August 2025\nItem,£",
        "Line,Approved budget 2025/26",
        "Budget 2025/26,£",
        "Budget for the year ending 30 June 2026",
    ],
)
def test_a_budget_with_one_column_is_for_the_year(read, top):
    assert read(top + LINES.format(1200)).lines("period months value budget") == ["2025-07-01|12||1200"] * 2


def test_a_budget_that_names_no_period_asks_for_one(read):
    text = f"Line,Budget{LINES.format(1200)}"
    assert list(read(text).asks) == ["period"]
    assert periods(read(text, period="Aug 2025 to May 2026")) == ["2025-08-01|10"]


@pytest.mark.parametrize(
    ("budget", "wanted"), [(1250, "2025-07-01|12"), (310, "2025-07-01|3"), (95, "2025-09-01|1")]
)
def test_the_size_of_a_lone_budget_says_what_it_is_for(read, budget, wanted):
    sheet = read(f"Line,Jul 2025,Aug 2025,Sep 2025,Budget{LINES.format(f'100,110,90,{budget}')}")
    assert f"{wanted}|{budget}" in sheet.lines("period months budget")


def test_a_year_under_way_has_its_whole_budget_but_only_its_months_so_far(read):
    sheet = read(
        f"Budget v actual 2025/26\nLine,Budget,Actual to date,Remaining{LINES.format('1200,500,700')}"
    )
    assert sheet.lines("period months value budget")[:2] == ["2025-07-01|12||1200", "2025-07-01|6|500|"]


def test_a_playing_budget_is_a_line(read):
    sheet = read("Month,Gate,Playing budget\nJul 2025,100,80\nAug 2025,120,90")
    assert sheet.lines("indicator value")[2] == "Playing budget|80"


def test_numbered_months_count_from_the_start_of_the_year(read):
    text = f"Account,Period 1,Period 2{LINES.format('1,2')}"
    assert periods(read(f"Year ended 31 May 2025\n{text}")) == ["2024-06-01|1", "2024-07-01|1"]
    assert list(read(text).asks) == ["period"]


def test_zeros_for_months_to_come_are_no_figures(read):
    sheet = read(f"Account,Nov 2025,Dec 2025,Jan 2026,Feb 2026{LINES.format('0,5,0,0')}")
    assert periods(sheet) == ["2025-11-01|1", "2025-12-01|1"]


def test_a_forecast_is_not_what_happened(read):
    mixed = read(f",Dec 2025,Jan 2026,Total\n,Actual,Forecast,{LINES.format('100,110,210')}")
    assert periods(mixed) == ["2025-12-01|1"]
    whole = f"Cash flow forecast\n,Feb 2026,Mar 2026{LINES.format('100,110')}"
    assert list(read(whole).asks) == ["figures"]
    assert read(whole, figures="budget").lines("value budget")[0] == "|100"


def test_a_long_table_may_say_of_each_row_whether_it_is_the_budget(read):
    rows = "\n".join(f"Jul 2025,Gate,{each}" for each in ("Actual,100", "Budget,90", "Variance,10"))
    assert read(f"Month,Line,Type,Amount\n{rows}").lines("value budget") == ["100|90"]


def test_figures_for_months_to_come_are_not_actual_ones(read):
    text = ",Nov 2025,Dec 2025,Jan 2026,Feb 2026\nGate,510,320,400,400\nWages,95,61,70,70"
    assert read(text).lines("value") == ["510", "320", "95", "61"]
    assert len(read(text, future="keep").rows) == 8
