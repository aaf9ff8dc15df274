import pytest

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.errors import DeskError


@pytest.fixture
def take(tmp_path):
    def run(text, name="sheet.csv", sheet=None, **answers):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return import_sheets(tmp_path / "new.club", [tmp_path / name], Options(answers, sheet=sheet))[0]

    return run


def test_the_header_is_given_by_its_row_on_the_sheet(take):
    text = "\nName,Age,Position\nPlayer,Shirt,Pace\nAna,9,70\nBo,10,60"
    with pytest.raises(DeskError, match="Row 1 is"):
        take(text, header="1")
    assert take(text, header="2") == "Added 3 players."


def test_a_sheet_that_is_not_there_is_named(take):
    with pytest.raises(DeskError, match="no sheet called “Squad”, only “Table 1”"):
        take("<table><tr><td>Name<td>Pace<tr><td>Ana<td>70</table>", sheet="Squad")


def test_a_script_may_give_the_same_answer_about_repeats_every_time(take):
    take("Date,Details,Amount\n2025-07-15,Fee,-5\n2025-07-18,Gate,90")
    savings = "Date,Details,Amount\n2025-07-15,Fee,-5\n2025-07-20,Interest,1"
    with pytest.raises(DeskError, match="--repeats same"):
        take(savings, "savings.csv")
    assert take(savings, "savings.csv", repeats="other") == "Added 2 transactions."
    assert take(savings, "savings.csv", repeats="other") == "Nothing was new."


def test_the_notes_hold_the_totals_and_the_proof(tmp_path):
    (tmp_path / "july.csv").write_text(
        "Date,Details,Amount,Balance\n2025-07-15,Fee,-5,95\n2025-07-18,Gate,90,185"
    )
    _, notes = import_sheets(tmp_path / "new.club", [tmp_path / "july.csv"], Options())
    assert "£90.00 came into “Bank account”, and £5.00 went out." in notes[0]
    assert "from £100.00 to £185.00" in notes[1]
