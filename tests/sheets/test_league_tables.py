from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.errors import DeskError
from manager_desk.sheets.league_tables import LONGEST_TEXT, MOST_CLUBS, read_league_table

NAMES = ["1860 München", "Schalke 04", "Brighton & Hove", "名古屋"]
RECORDS = [(6, 5, 1, 0, 14, 3), (6, 3, 1, 2, 9, 8), (5, 1, 1, 3, 5, 9), (5, 0, 1, 4, 2, 10)]
POINTS = [16, 10, 4, 1]


def typed(layout):
    return "\n".join(
        layout.format(n=n, name=name, p=p, w=w, d=d, l=lost, f=f, a=a, gd=f - a, pts=points)
        for n, name, (p, w, d, lost, f, a), points in zip(range(1, 5), NAMES, RECORDS, POINTS, strict=True)
    )


@pytest.mark.parametrize(
    ("layout", "holds"),
    [
        ("{n}\t{name}\t{p}\t{w}\t{d}\t{l}\t{f}\t{a}\t{gd:+}\t{pts}", ("drawn", "scored", "difference")),
        ("{n}. {name}  {p} {w} {d} {l} {f}:{a} {pts}  W W L", ("drawn", "scored", "difference")),
        ("{name};{pts};{p};{w};{l};{d};{f};{a}", ("drawn", "scored", "difference")),
        ("{n},{name},{p},{w},{d},{l},{gd},{pts}*", ("drawn", "difference")),
        ("{n} {name} {p} {gd} {pts}", ("difference",)),
        ("{name} {p} {pts}", ()),
        ("{n}\n{name}\n{p}\t{w}\t{d}\t{l}\t{gd}\t{pts}\nWon Lost", ("drawn", "difference")),
        ("{n} {name} (C) {p} {w} {d} {l} {gd} {pts}[a] Relegation to Ligue 2", ("drawn", "difference")),
        ("{n} ▲ {name}* {p} {w} {d} {l} {f} : {a} 1.85 {pts}", ("drawn", "scored", "difference")),
    ],
)
def test_common_layouts_are_read(layout, holds):
    table = read_league_table("Heartland League\nPos Team P W D L Pts\n" + typed(layout))
    assert (table.club.tolist(), table.points.tolist()) == (NAMES, POINTS)
    assert table.played.tolist() == [6, 6, 5, 5]
    truth = {"drawn": [1, 1, 1, 1], "scored": [14, 9, 5, 2], "difference": [11, 1, -4, -8]}
    assert {name: table[name].tolist() for name in truth if table[name].notna().any()} == {
        name: truth[name] for name in holds
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Paste a line for each"),
        ("A 5 9\nB 5 7\nA 5 3", "A is in the table twice"),
        ("A 5 1 9\nB 5 0 7\nC 5 -1 6\nD 5 3", "fewer figures than the others: D 5 3"),
        ("A 5 1\nB 6 7\nC 5 3", "could not be told apart"),
        ("A 2 2 0 0 5\nB 2 1 0 1 1\nC 2 0 0 2 -6", "could not be told apart"),
        ("A 500 9\nB 500 7\nC 500 3", "Played cannot be more than"),
        ("x" * (LONGEST_TEXT + 1), "too long"),
    ],
    ids=range(7),
)
def test_a_table_that_cannot_be_read_says_why(text, reason):
    with pytest.raises(DeskError, match=reason):
        read_league_table(text)


def test_a_title_with_the_season_in_it_is_no_club():
    table = read_league_table("Heartland League 2026-27\n" + typed("{name} {p} {w} {d} {l} {pts}"))
    assert table.club.tolist() == NAMES


def test_two_points_for_a_win_are_not_mistaken_for_goals():
    table = read_league_table("A 6 5 1 0 15 3 11\nB 6 3 1 2 10 8 7\nC 5 1 1 3 4 9 3\nD 5 0 1 4 1 10 1")
    assert table.points.tolist() == [11, 7, 3, 1]


def test_the_largest_league_is_read_and_a_larger_one_refused():
    lines = [f"Club{number} 40 {100 - number}" for number in range(MOST_CLUBS + 1)]
    assert len(read_league_table("\n".join(lines[:-1]))) == MOST_CLUBS
    with pytest.raises(DeskError, match="Paste a line for each"):
        read_league_table("\n".join(lines))


@st.composite
def copied_tables(draw):
    """A true table of at least three rounds, perhaps with a deduction, and its text on some site."""
    random, size = np.random.default_rng(draw(st.integers(0, 2**32))), draw(st.integers(6, 24))
    rounds, win = draw(st.integers(3, 46)), draw(st.sampled_from([3, 2]))
    sides = np.hstack([random.permutation(size)[: size // 2 * 2].reshape(2, -1) for _ in range(rounds)])
    f = random.poisson(1.4, sides.shape)
    games = {"p": f >= 0, "w": f > f[::-1], "d": f == f[::-1], "l": f < f[::-1], "f": f, "a": f[::-1]}
    table = pd.DataFrame({key: np.bincount(sides.flat, each.flat, size) for key, each in games.items()})
    table = table.astype(int).assign(name=[*NAMES, *(f"Town {chr(65 + n)}" for n in range(size - 4))])
    table = table.assign(gd=table.f - table.a, pts=win * table.w + table.d)
    table.loc[0, "pts"] -= draw(st.sampled_from([0, 3, 12]))
    table = table.sort_values(["pts", "gd"], ascending=False).assign(n=range(1, size + 1))
    parts = (
        ["", "{n} ", "{n}. ", "{n}\n", "{n} ▼ "],
        ["{name} ", "{name}\n", "{name}* ", "{name} (R) "],
        [
            "{p} {w} {d} {l} {f} {a} {gd:+} {pts}",
            "{p} {w} {d} {l} {f}-{a} {pts}",
            "{p} {w} {l} {d} {gd} {pts}",
            "{pts} {p} {w} {d} {l} {f} {a} {gd}",
        ],
    )
    layout = "".join(draw(st.sampled_from(each)) for each in parts)
    layout += draw(st.sampled_from(["", "*", "\nW D L", " 1.50"]))
    layout = layout.replace(" ", draw(st.sampled_from([" ", "\t", ",", ";", " | ", "\xa0"])))
    return table, "\r\n".join(layout.format(**row) for row in table.to_dict("records"))


@given(copied_tables())
def test_a_true_table_is_read_rightly_however_it_is_laid_out(copied):
    truth, text = copied
    found = read_league_table(text)[["club", "played", "points", "difference"]]
    assert found.to_numpy().tolist() == truth[["name", "p", "pts", "gd"]].to_numpy().tolist()


WORDS = st.text(max_size=5) | st.sampled_from(
    ["*", "-", "(C)", "1.5", "1st", "9999", "-9999", "\n", "▲", "٣"]
)
FIGURES = st.lists(st.integers(-3, 9).map(str), min_size=2, max_size=9)


@given(st.lists(st.tuples(st.lists(WORDS, max_size=3), FIGURES), max_size=6), st.integers(2, 9))
def test_any_text_is_read_or_refused(rows, width):
    with suppress(DeskError):
        table = read_league_table("\n".join(" ".join(name + (figures * 5)[:width]) for name, figures in rows))
        assert table.club.is_unique and table.club.str.strip().all() and (table.played >= 0).all()


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Team,P,W,D,L,F,A,Pts\n1,Aby,4,3,0,1,9,3,9\n2,Bby,4,1,1,2,4,6,4\n3,Cby,4,1,1,2,3,7,4",
        "1,Aby (C),4,3,0,1,9,3,6,9\n2,Bby,4,1,1,2,4,6,-2,4\n3,Cby,4,1,1,2,3,7,-4,4",
        "Verein;Sp.;S;U;N;Tore;Pkt.\n1. Aby;4;3;0;1;9:3;9\n2. Bby;4;1;1;2;4:6;4\n3. Cby;4;1;1;2;3:7;4",
        "1\nAby\n4 3 0 1 9 3 9\n2\nBby\n4 1 1 2 4 6 4\n3\nCby\n4 1 1 2 3 7 4",
        "Club,Pts,J,G,N,P,Bp,Bc\nAby,9,4,3,0,1,9,3\nBby,4,4,1,1,2,4,6\nCby,4,4,1,1,2,3,7",
    ],
)
def test_a_table_in_a_file_is_known_by_its_arithmetic(read, text):
    sheet = read(text)
    wanted = ["Aby|4|3|0|9|6|9", "Bby|4|1|1|4|-2|4", "Cby|4|1|1|3|-4|4"]
    assert sheet.lines("club played won drawn scored difference points") == wanted
    assert sheet.proofs[0].agrees


def test_a_table_in_a_file_that_does_not_add_up_is_asked_about(read):
    sheet = read("Team,P,W,D,L,Pts\nAby,4,3,0,1,9\nBby,4,1,1,3,4\nCby,4,1,1,2,4")
    assert "row 3" in sheet.asks["disagrees"].text
