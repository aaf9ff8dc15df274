import pandas as pd
import pytest

from manager_desk.charts.rendering import save_chart
from manager_desk.charts.theme import make_theme
from manager_desk.controllers.squad.career import career
from manager_desk.controllers.squad.comparison import comparison
from manager_desk.controllers.squad.player import profile
from manager_desk.controllers.squad.reasons import reasons
from manager_desk.controllers.squad.totals import season_record
from manager_desk.records.appearances import APPEARANCES, SCORERS, SEASON_TOTALS
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from tests.records.test_appearances import add


def test_a_name_that_begins_with_an_underscore_stays_in_the_legend(desk, tmp_path):
    (player,) = add(desk, PLAYERS, {"name": "_Al", "overall": 50, "pace": 50})
    club = Club(desk)
    for chart in (comparison(club, [player]).chart, reasons(club, player).chart):
        save_chart(chart, tmp_path / "chart.svg", make_theme(), club.formats)
        assert "<!-- _Al -->" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_namesakes_can_be_told_apart_in_lists_and_comparisons(desk):
    players = pd.DataFrame({"name": ["Jo Ray", "Al", "Jo Ray"], "positions": "CB", "overall": [40, 50, 70]})
    add(desk, PLAYERS, *players.to_dict("records"))
    assert profile(Club(desk), 1).choices == {2: "Al (CB)", 1: "Jo Ray (CB) #1", 3: "Jo Ray (CB) #2"}
    assert comparison(Club(desk), [1, 3]).rows.name.tolist() == ["Jo Ray #1", "Jo Ray #2"]


@pytest.mark.parametrize(
    ("table", "row", "sentence"),
    [
        (APPEARANCES, {"date": "2025-09-06"}, "Bo has played 1 match in 2025-26."),
        (SCORERS, {"date": "2025-09-06", "goals": 2}, "Bo has scored 2 goals in 2025-26."),
        (
            SEASON_TOTALS,
            {"season": "2025", "played": 9, "goals": 1},
            "Bo has played 9 matches and scored 1 goal in 2025.",
        ),
    ],
    ids=["a name in a line-up", "a scorer", "a season's totals"],
)
def test_a_player_without_marks_has_a_page_from_the_least_of_records(desk, tmp_path, table, row, sentence):
    bo, _ = add(desk, PLAYERS, {"name": "Bo"}, {"name": "Cy"})
    add(desk, table, {"player": "Bo", **row})
    club = Club(desk)
    assert profile(club, bo).headline.sentence == sentence
    assert reasons(club, bo) is None
    assert len(career(club, bo).seasons.rows) == 1
    assert comparison(club, [bo]).rows.name.tolist() == ["Bo", "Cy"]
    assert season_record(club).rows.player.tolist() == ["Bo", "Cy"]
    for chart in filter(None, (career(club, bo).chart, season_record(club).chart)):
        save_chart(chart, tmp_path / "chart.png", make_theme(), club.formats)


def test_a_player_with_nothing_on_record_is_told_what_to_add(desk):
    (bo,) = add(desk, PLAYERS, {"name": "Bo"})
    club = Club(desk)
    assert profile(club, bo).headline.sentence.startswith("Record a match")
    assert career(club, bo).seasons.rows.empty
    assert season_record(club).headline.sentence.startswith("Nothing is recorded yet")


def test_a_scouted_player_has_a_page_and_is_set_beside_the_squads_own(sample_desk):
    club = Club(sample_desk)
    player = int(club.scouted.index[club.scouted.positions == "ST"][0])
    assert profile(club, player).pool == "scouted"
    assert reasons(club, player).sentences
    assert comparison(club, [player]).rows.pool.tolist() == ["scouted", "squad"]


def test_what_decided_it_says_each_thing_once(sample_desk):
    club = Club(sample_desk)
    for found in filter(None, (reasons(club, player) for player in club.squad.index[:8].tolist())):
        openings = [sentence[:12] for sentence in found.sentences]
        assert len(set(openings)) == len(openings)
        assert found.sentences[0].endswith(f"counts as {found.rules.conclusion.iloc[0].lower()}.")
