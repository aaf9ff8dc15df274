import pytest

from manager_desk.controllers.importing.typed_squad import squad_table


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("1. Tom Ash (GK)", ["1|Tom Ash|GK"]),
        ("2 - Kit Oak - RB", ["2|Kit Oak|RB"]),
        ("• Kev O'Neill (c) centre half", ["|Kev O'Neill|centre half"]),
        ("Mo Elm ST 9", ["9|Mo Elm|ST"]),
        ("GK Lee Moss\nDJ Cole", ["|Lee Moss|GK", "|DJ Cole|"]),
        ("Defenders\nKit Oak\nBo Lind LB", ["|Kit Oak|Defenders", "|Bo Lind|LB"]),
        ("Defenders: Kit Oak, Bo Lind", ["|Kit Oak|Defenders", "|Bo Lind|Defenders"]),
        ("Okoro, Sam", ["|Okoro, Sam|"]),
        ("Kit Oak, left back", ["|Kit Oak|left back"]),
    ],
)
def test_a_squad_is_typed_in_many_ways(typed, players):
    assert squad_table(typed).replace("\t", "|").splitlines()[1:] == players
