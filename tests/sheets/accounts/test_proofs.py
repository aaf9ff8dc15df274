"""A statement is read as its own totals bear out, and says so."""

import pytest

WRONG_TOTAL = """
    ,Jul 2025,Aug 2025
    Income
    Gate,1000,1200
    Bar,300,350
    Raffle,45,55
    Total income,1345,1550
    Costs
    Wages,800,800
    Total costs,800,800
    Surplus,545,750
"""


def texts(sheet):
    return [proof.text for proof in sheet.proofs]


def test_sage_has_subtotals_without_names_and_a_result_with_a_long_one(read):
    sheet = read("""
        Profit and Loss (Monthly Breakdown)
        ,Oct 2025,Nov 2025,Dec 2025
        Sales
        Gate receipts,9000,8000,7000
        Bar sales,4000,4000,4000
        ,13000,12000,11000
        Purchases
        Bar stock,2000,2000,2000
        ,2000,2000,2000
        Overheads
        Gross Wages,8000,8000,8000
        ,8000,8000,8000
        Carried to Reserves,3000,2000,1000
    """)
    assert sheet.lines("indicator side")[::3] == [
        "Gate receipts|income",
        "Bar sales|income",
        "Bar stock|cost",
        "Gross Wages|cost",
    ]
    assert texts(sheet) == [
        "For Oct 2025 to Dec 2025, income of £36,000.00 less costs of £30,000.00 leaves a surplus of "
        "£6,000.00, as the sheet says."
    ]
    assert not sheet.worries


def test_a_total_that_forgets_a_line_is_named_and_asked_about(read):
    sheet = read(WRONG_TOTAL)
    assert [tuple(proof) for proof in sheet.proofs] == [
        (
            False,
            "For Aug 2025, “Total income” in row 6 is £1,550.00, but its lines come to £1,605.00. "
            "The difference is the amount of “Raffle”.",
            6,
        )
    ]
    assert list(sheet.asks) == ["disagrees"]
    assert "Raffle|55" in read(WRONG_TOTAL, disagrees="accept").lines("indicator value")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Line,Jul 2025,Aug 2025,Total\nGate,100,200,300\nWages,50,60,140", "“Wages” come to £110.00"),
        ("Month,Gate,Wages\nJul 2025,100,50\nAug 2025,200,60\nTotal,300,140", "“Total” says £140.00"),
        ("Line,Jul 2025,Aug 2025\nGate,100,200\nWages,50,60\nProfit,50,150", "income less costs is £140.00"),
        ("Line,Jul 2025,Aug 2025,Aug 2025\nGate,1,2,3\nWages,5,6,7", "Columns C and D"),
        (
            "Month,Line,Amount\nJul 2025,Gate,100\nJul 2025,Bar,50\nJul 2025,Total income,170",
            "come to £150.00",
        ),
        ("Month,Line,Amount\nJul 2025,Gate,100\nAug 2025,Gate,50\nTotal,,170", "come to £150.00"),
    ],
)
def test_each_kind_of_check_can_disagree(read, text, said):
    assert said in read(text).asks["disagrees"].text


def test_rounding_is_no_disagreement(read):
    sheet = read(
        "£000,Jul 2025,Aug 2025\nGate,101,200\nBar,33,45\nTotal income,135,245\nWages,80,90\nProfit,54,156"
    )
    assert sheet.lines("value")[:2] == ["101000", "200000"]
    assert sheet.proofs[0].agrees


def test_a_sheet_with_no_totals_claims_no_proof(read):
    assert not read("Line,Jul 2025,Aug 2025\nGate,100,200\nWages,50,60").proofs


def test_round_figures_that_add_up_are_subtotals_only_if_the_total_needs_them_to_be(read):
    rows = "Line,2024/25\nTurnstiles,1000\nSeason tickets,2000\nMatchday,3000\nBoards,500\nTotal income,{}"
    assert read(rows.format(3500)).lines("indicator") == ["Turnstiles", "Season tickets", "Boards"]
    assert len(read(rows.format(6500)).rows) == 4


def test_the_last_cost_of_a_club_that_breaks_even_is_no_result(read):
    sheet = read("Line,2024/25\nIncome\nSubs,10437.55\nCosts\nWages,8000.11\nRent,2437.44")
    assert sheet.lines("indicator") == ["Subs", "Wages", "Rent"]


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ("Pitch hire,510\nBar supplies,120\nWages,200\nSurplus,190", "510|income 120|cost 200|cost"),
        ("Gate,-1000\nHall,-50\nWages,800\nNet profit,-250", "1000|income 50|income 800|cost"),
        ("Gate,1000\nWages,1300\nDeficit,300", "1000|income 1300|cost"),
        ("Income\nGate,1000\nLess refunds,50\nTotal income,950", "1000|income -50|income"),
        ("Sales,900\nPurchases\nStock,-200\nOverheads\nRent,300\nProfit,400", "900|income 200|cost 300|cost"),
        ("Opening balance,500\nGate,1000\nElm,830\nClosing balance,670", "1000|income 830|cost"),
        ("Total income,100\nTotal expenditure,60\nSurplus,40", "100|income 60|cost"),
    ],
)
def test_the_totals_settle_sides_and_signs(read, rows, wanted):
    sheet = read(f"Line,Jul 2025\n{rows}")
    assert sheet.lines("value side") == wanted.split()
    assert sheet.proofs[0].agrees


def test_published_accounts_have_a_result_at_every_step(read):
    sheet = read("""
        Profit and loss account for the year ended 30 June 2025
        ,Notes,2025,2024
        ,,£,£
        Turnover,2,500000,450000
        Cost of sales,,(200000),(190000)
        Gross profit,,300000,260000
        Administrative expenses,,(250000),(270000)
        Other operating income,,10000,5000
        Operating profit/(loss),3,60000,(5000)
        Tax on profit,,(11000),-
        Profit/(loss) for the financial year,,49000,(5000)
    """)
    assert sheet.lines("period months indicator value side")[::2] == [
        "2024-07-01|12|Turnover|500000|income",
        "2024-07-01|12|Cost of sales|-200000|cost",
        "2024-07-01|12|Administrative expenses|-250000|cost",
        "2024-07-01|12|Other operating income|10000|income",
        "2024-07-01|12|Tax on profit|-11000|cost",
    ]


def test_a_treasurer_puts_items_in_one_column_and_sums_in_the_next(read):
    sheet = read("""
        Home Town FC
        Income and expenditure account for the year ended 31 May 2025
        Income
        Gate,2000
        Subs,3000,5000
        Expenditure
        Pitch,1200
        Kit,300,1500
        Excess for the year,,3500
    """)
    assert sheet.lines("indicator value group") == ["Gate|2000|", "Subs|3000|", "Pitch|1200|", "Kit|300|"]
    assert set(sheet.lines("period months")) == {"2024-06-01|12"}


def test_receipts_and_payments_stand_side_by_side_with_their_balances(read):
    sheet = read("""
        Receipts and payments 2024/25
        Receipts,£,Payments,£
        Balance b/f,1000,Pitch hire,1200
        Subs,3000,Referees,450
        Raffle,250,Balance c/f,2600
        Total,4250,Total,4250
    """)
    assert sheet.lines("value side") == ["3000|income", "250|income", "1200|cost", "450|cost"]
    assert sheet.proofs[0].agrees


def test_ratios_parts_and_notes_are_listed_and_never_added(read):
    sheet = read("""
        Line,Jul 2025,Aug 2025
        Sales 20%,1000,1200
        Wages,800,900
        of which players,700,750
        Surplus,200,300
        Wages as % of turnover,0.8,0.75
        Gate money owed,40,10
    """)
    assert sheet.lines("indicator")[::2] == ["Sales 20%", "Wages"]
    assert [doubt.row for doubt in sheet.worries] == [4, 6, 7]


def test_a_wrong_total_cannot_pass_for_a_line_in_place_of_its_own(read):
    sheet = read(
        "Line,Jul 2025\nGate,900\nTotal income,900\nElm,150\nCedar,277\nTotal costs,400\nSurplus,500"
    )
    assert "its lines come to £427.00" in sheet.asks["disagrees"].text


def test_amounts_marked_dr_and_cr(read):
    sheet = read("""
        Account,Oct 2025,Nov 2025
        Income
        Gate receipts,"1,830.00 Cr",885.00 Cr
        Bar takings,240.50 Cr,10.00 Dr
        Total income,"2,070.50 Cr",875.00 Cr
        Expenses
        Wages,800.00 Dr,900.00 Dr
        Total expenses,800.00 Dr,900.00 Dr
        Net profit,"1,270.50 Cr",25.00 Dr
    """)
    assert sheet.rows.groupby("side").value.sum().to_dict() == {"cost": 1700, "income": 2945.5}
    assert [proof.agrees for proof in sheet.proofs] == [True]


def test_round_totals_in_an_unknown_language_are_known_by_agreeing_together(read):
    sheet = read("""
        Pozycja,2025-09,2025-10
        Bilety,3000,3200
        Bufet,1400,1500
        Razem przychody,4400,4700
        Płace,2500,2600
        Przejazdy,700,900
        Razem koszty,3200,3500
        Wynik,1200,1200
    """)
    assert sheet.lines("indicator side")[::2] == [
        "Bilety|income",
        "Bufet|income",
        "Płace|cost",
        "Przejazdy|cost",
    ]


def test_an_unknown_column_as_large_as_the_budget_is_asked_about(read):
    text = """
        Management accounts October 2025
        ,Target,Achieved,Over/(under)
        Gate,6000,6200,200
        Wages,5000,5100,100
    """
    assert "“Achieved”" in read(text).asks["figures"].text
    assert read(text, figures="actual").lines("value budget") == ["6200|6000", "5100|5000"]
    assert read(text, figures="budget").lines("value budget") == ["|6000", "|5000"]


def test_two_halves_with_one_total_may_be_a_balance_sheet(read):
    text = """
        Bilans,Sep 2025,Oct 2025
        Stadion,50000,50000
        Bank,6825,8050
        Razem,56825,58050
        Kredyt,3000,2900
        Fundusz,53825,55150
        Razem,56825,58050
    """
    assert "accounts" in read(text).asks
    assert read(text, accounts="standing").lines("value") == []
    assert len(read(text, accounts="trading").lines("value")) == 8


@pytest.mark.parametrize("title", ["Cifras en miles", "Miles de euros", "£ thousand", "Belopp tkr"])
def test_a_scale_in_words(read, title):
    assert read(f"{title}\n,Jul 2025,Aug 2025\nGate,3,4").lines("value") == ["3000", "4000"]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_line_with_no_amounts_is_no_heading_of_those_beneath_it(read, place):
    lines = ["Gate,1000,1200", "Bar,300,350", "Sponsorship,45,55"]
    lines.insert(place, "Season tickets,,")
    costs = ["Costs", "Wages,800,800", "Insurance,,", "Rent,100,100", "Repairs,,", "Travel,20,30"]
    sheet = read("\n".join([",Jan 2025,Feb 2025", "Income", *lines, "Total income,1345,1605", *costs]))
    assert sheet.lines("indicator")[::2] == ["Gate", "Bar", "Sponsorship", "Wages", "Rent", "Travel"]
    assert sheet.rows.group.isna().all()


def test_a_section_that_is_divided_from_its_start_keeps_its_headings(read):
    sheet = read("""
        ,Jan 2025,Feb 2025
        Income
        Match days
        Gate,1000,1200
        Bar,300,350
        Commercial
        Sponsorship,45,55
        Total income,1345,1605
    """)
    assert sheet.rows.group.nunique() == 2
