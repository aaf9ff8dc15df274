"""Accounts whose header or title is spread over the sheet."""


def test_lines_under_merged_sides_are_each_read_and_the_bank_is_no_cost(read):
    sheet = read(
        """
        ,Money in,,,Money out,,,
        Month,Gate,Bar,Total in,Wages,Travel,Total out,Bank
        Oct 2025,510,320,830,415,62,477,1353
        Nov 2025,480,295,775,430,88,518,1610
        """
    )
    assert sheet.rows.groupby("side").value.sum().to_dict() == {"income": 1605, "cost": 995}


def test_a_bare_quarter_among_months_is_their_sum(read):
    sheet = read(",Oct 2025,Nov 2025,Dec 2025,Q2\nGate,510,320,100,930\nWages,95,61,70,226")
    assert sheet.lines("value") == ["510", "320", "100", "95", "61", "70"]


def test_a_title_is_for_both_of_two_lists_side_by_side(read):
    sheet = read("October 2025\nIncome,£,,Expenditure,£\nGate,510,,Wages,415\nBar,320,,Travel,62")
    assert sheet.lines("period") == ["2025-10-01"] * 4


def test_a_last_line_that_moves_with_the_result_is_the_bank(read):
    sheet = read(",Sep 2025,Oct 2025,Nov 2025\nGate,510,320,100\nWages,95,61,70\nBank,1415,1674,1704")
    assert set(sheet.lines("indicator")) == {"Gate", "Wages"}
