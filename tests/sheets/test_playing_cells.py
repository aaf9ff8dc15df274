import pytest

from manager_desk.sheets.cells.appearances import GridEntry, read_entry
from manager_desk.sheets.cells.scorers import read_scorers
from manager_desk.sheets.forms.playing.headings import Heading, read_heading


@pytest.mark.parametrize(
    ("cell", "entry"),
    [
        (90.0, GridEntry(number=90)),
        ("90 Y", GridEntry(number=90, yellow=1)),
        ("6 G", GridEntry(number=6, goals=1)),
        ("32 GGY", GridEntry(number=32, goals=2, yellow=1)),
        ("90 2G 1A", GridEntry(number=90, goals=2, assists=1)),
        ("90 Gx3", GridEntry(number=90, goals=3)),
        ("90 G 23'", GridEntry(number=90, goals=1)),
        ("90 (2)", GridEntry(number=90, goals=2)),
        ("90 (7.5)", GridEntry(number=90, rating=7.5)),
        ("90+4", GridEntry(number=90)),
        ("90 mins (c)", GridEntry(number=90)),
        ("55 YY", GridEntry(number=55, yellow=2, red=1)),
        ("X", GridEntry("played")),
        ("X2", GridEntry("played", goals=2)),
        ("xg", GridEntry("played", goals=1)),
        ("✓ ⚽⚽ 🟨", GridEntry("played", goals=2, yellow=1)),
        ("sub 70", GridEntry("sub", number=70)),
        ("S70", GridEntry("start or sub", number=70)),
        ("on 70'", GridEntry("sub", on=70)),
        ("sub off 61", GridEntry("start", off=61)),
        ("46-90", GridEntry("sub", on=46, off=90)),
        ("Start R 33", GridEntry("start", red=1, off=33)),
        ("Unused sub", GridEntry("unused")),
        ("inj", GridEntry("out")),
        ("CB", GridEntry(position="CB")),
    ],
)
def test_a_players_cell(cell, entry):
    assert read_entry(cell) == entry


@pytest.mark.parametrize(
    "cell", ["£5", "1200", "1.114,28", "45.50", "4-4-2", "2-1", "maybe", "50%", "-3", "x" * 100]
)
def test_other_cells_are_no_appearance(cell):
    with pytest.raises(ValueError):
        read_entry(cell)


@pytest.mark.parametrize(
    ("cell", "goals"),
    [
        ("Smith 2, Jones (pen), og", "Smith 2|Jones 1|og 1"),
        ("Smith (2), Jones x3 & Lee", "Smith 2|Jones 3|Lee 1"),
        ("Smith 23', 45+2' (pen), Jones 88'", "Smith 2|Jones 1"),
        ("Smith (23, 67 pen); O'Neill (5)", "Smith 2|O'Neill 5"),
        ("Smith 2 (1 pen), Campbell-Brown", "Smith 2|Campbell-Brown 1"),
        ("Smith 2 (12, 40) Jones (77)", "Smith 2|Jones 1"),
        ("23' Smith, 67' J. Jones", "Smith 1|J. Jones 1"),
        ("Brown (og), own goal, Lee o.g. 12", "og 1|og 1|og 1"),
        ("Smith, J 2, Taylor (R), P. Lee (p)", "Smith J 2|Taylor R 1|P. Lee 1"),
        ("Smith hat-trick and Fox\nde la Cruz", "Smith 3|Fox 1|de la Cruz 1"),
        ("Smith (Jones), Lee", "Smith 1|Lee 1"),
    ],
)
def test_a_list_of_scorers(cell, goals):
    found = [f"{'og' if s.is_own_goal else s.name} {s.goals(numbers_count=True)}" for s in read_scorers(cell)]
    assert "|".join(found) == goals


@pytest.mark.parametrize(
    ("cells", "heading"),
    [
        (["14/11 St (H)"], Heading("14/11", "St", "home")),
        (["Sat 8 Aug v Sutton"], Heading("Sat 8 Aug", "Sutton", "home")),
        (["St Neots (A) 8/8 W 2-1"], Heading("8/8", "St Neots", "away")),
        (["8 Aug", "Eastby Utd", "A"], Heading("8 Aug", "Eastby Utd", "away")),
        (["Match 12"], Heading(number=12)),
    ],
)
def test_a_matchs_heading(cells, heading):
    assert read_heading(cells) == heading
