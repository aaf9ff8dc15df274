"""A line that has had no money yet is no heading, and moves no other line."""

import pytest


def accounts(rows):
    """In `rows`, a name before "=" has an amount, and nothing between two bars is a blank row."""
    cells = (
        f"{row[:-1]},{137 + 41 * n * n}" if row.endswith("=") else f"{row},"
        for n, row in enumerate(rows.split("|"))
    )
    return "\n".join(["Item,Oct 2025", *cells])


@pytest.mark.parametrize(
    "rows",
    [
        "Gate=|Grants|Bar=|Wages=|Kit|Travel=",
        "Income|Season tickets|Gate=|Cup run|Bar=|Costs|Wages=|Travel=|Fines",
        "Income|Gate=|Subs paid|Bar=|Costs|Wages=|Interest received|Travel=",
        "Income|Gate=||Grants||Bar=||Costs||Wages=||Kit||Travel=",
    ],
)
def test_an_empty_line_heads_nothing(read, rows):
    sheet = read(accounts(rows))
    assert sheet.lines("indicator side") == ["Gate|income", "Bar|income", "Wages|cost", "Travel|cost"]
    assert set(sheet.lines("group")) == {""}


@pytest.mark.parametrize(
    "rows",
    [
        "Costs|Team|Wages=|Physio|Travel=||Ground|Rent=|Repairs|Water=",
        "Costs|TEAM|Wages=|Physio|Travel=|GROUND|Rent=|Repairs|Water=",
        "Costs|Team|Wages=|Travel=|Ground|Rent=|Water=",
    ],
)
def test_headings_outlast_the_empty_lines_under_them(read, rows):
    groups = read(accounts(rows)).lines("group")
    assert [group.lower() for group in groups] == ["team"] * 2 + ["ground"] * 2


@pytest.mark.parametrize("total", ["Sub-total", "Total", ""])
def test_the_first_of_a_sides_totalled_groups_keeps_its_heading(read, total):
    sheet = read(
        f"Item,Oct 2025\nCosts,\nTeam,\nWages,910\nTravel,135\n{total},1045\n"
        f"Ground,\nRent,420\nWater,63\n{total},483\nTotal costs,1528\n"
    )
    assert sheet.lines("group") == ["Team", "Team", "Ground", "Ground"]


@pytest.mark.parametrize("heading", ["Running costs", "Team"])
def test_an_empty_first_line_heads_nothing_where_the_total_ends_its_side(read, heading):
    sheet = read(
        f"Item,Oct 2025\nIncome,\nGrants,\nGate,910\nBar,135\nTotal,1045\n"
        f"{heading},\nWages,420\nTravel,63\nTotal,483\n"
    )
    assert sheet.lines("group")[:2] == ["", ""]


def test_a_nil_total_shows_a_line(read):
    sheet = read(
        ",Oct 2025,Nov 2025,Total\nIncome\nGrants,,,0\nGate,510,320,830\nCup run,,,0\nBar,95,61,156\n"
    )
    assert set(sheet.lines("group")) == {""}
