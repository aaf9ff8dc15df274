from datetime import date

import pandas as pd
import pytest

from manager_desk.charts.rendering import save_chart
from manager_desk.charts.squad.names import shortened
from manager_desk.charts.theme import make_theme
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad import attention, next_team_sheet, planning, section
from manager_desk.controllers.squad.accuracy import accuracy
from manager_desk.controllers.squad.players import verdicts
from manager_desk.controllers.squad.scouting import shortlist
from manager_desk.controllers.squad.team import team_sheet
from manager_desk.controllers.squad.team_page import team_page
from manager_desk.errors import BadValue, DeskError, NeedsData
from manager_desk.queries.own_log import coming_fixtures
from manager_desk.queries.squad.assessment import assess, player_edits
from manager_desk.records import team_sheets
from manager_desk.records.absences import rule_out
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS, PlayerEdits
from manager_desk.records.squad import CoachWeights, set_judging
from tests.invented_players import invent_players


def load(desk, players):
    desk.apply(Edit("Load", lambda change: change.add(PLAYERS, players)))
    return Club(desk)


def starters(desk):
    return next_team_sheet(Club(desk)).shirts.dropna(subset="place").set_index("place").player_id


def test_an_empty_club_needs_players_and_no_attention(desk):
    assert attention(Club(desk)) == []
    with pytest.raises(NeedsData):
        section(Club(desk))


@pytest.mark.parametrize(
    "players",
    [
        pd.DataFrame({"name": ["A", "A"]}),
        pd.DataFrame({"name": ["_$<b>^$"], "overall": [0], "wage": [1e12], "age": [4]}),
        invent_players(3, overall=True).assign(left=pd.Timestamp("2001-01-01")),
        invent_players(14, blank=0.9),
    ],
)
def test_thin_squads_answer_in_words_and_draw(desk, players, tmp_path):
    club = load(desk, players)
    plans = planning.depth_plan, planning.age_plan, planning.wage_plan
    answers = [ask(club) for ask in (*plans, verdicts, accuracy, shortlist)] + [
        planning.progress_plan(club, None)
    ]
    said = str([answer.headline for answer in (*answers, team_page(club, None), section(club))])
    assert "nan" not in said
    assert "None" not in said.replace("=None", "")
    for answer in answers:
        if answer.chart:
            save_chart(answer.chart, tmp_path / "chart.svg", make_theme(), club.formats)


def test_with_no_fit_keeper_the_overview_is_told(desk):
    load(desk, invent_players(13))
    desk.apply(rule_out(1, {"reason": "injured"}, desk.today))
    (notice,) = attention(Club(desk))
    assert (notice.text, notice.page) == (
        "No goalkeeper is available, so that place is empty.",
        PageId.TEAM_SHEET,
    )


def test_a_return_before_the_absence_is_refused():
    with pytest.raises(BadValue):
        rule_out(
            1,
            {"reason": "away", "since": pd.Timestamp("2026-02-01"), "back": pd.Timestamp("2026-01-01")},
            date(2026, 1, 1),
        )


def test_the_cup_tied_miss_only_cup_matches_and_leavers_miss_all(sample_desk):
    team = next_team_sheet(Club(sample_desk))
    tied = verdicts(Club(sample_desk)).rows.availability.str.startswith("Cup-tied").idxmax()
    keeper = int(starters(sample_desk)["GK"])
    assert tied in team_page(Club(sample_desk), None).picking.available.ids
    sample_desk.apply(Edit("Cup", lambda change: change.update(MATCHES, {team.match: {"kind": "cup"}})))
    sample_desk.apply(PlayerEdits().edit({keeper: {"left": sample_desk.today}}))
    after = next_team_sheet(Club(sample_desk))
    assert not {tied, keeper} & set(after.shirts.player_id)
    with pytest.raises(DeskError, match="Cup-tied"):
        team_page(Club(sample_desk), None).picking.swap(tied, 10)


def test_settings_that_make_no_sense_are_passed_over(sample_desk):
    before = starters(sample_desk)
    odd = team_sheets.Selection(formation="2-3-5", captains=(9999,))
    sample_desk.apply(team_sheets.set_pins(None, "2-3-5", {9999: "GK", 1: "nowhere"}, sample_desk.today))
    sample_desk.apply(
        Edit("Odd", lambda change: (change.save(odd), change.save(CoachWeights(steps=(1.0, 2.0)))))
    )
    assert starters(sample_desk).equals(before)


def test_a_chosen_level_moves_the_threshold_until_one_is_typed(sample_desk):
    sample_desk.apply(set_judging("par", 75))
    assert not verdicts(Club(sample_desk)).rows.selected.any()
    sample_desk.apply(set_judging("threshold", 1))
    assert verdicts(Club(sample_desk)).rows.selected.all()


def test_a_far_better_striker_plays_in_defence_only_if_positions_are_let_go(desk):
    positions = ["GK", "RB", "CB", "CB", "LB", "RM", "CM", "CM", "LM", "ST", "ST", "ST"]
    marks = {"defending": [50] * 9 + [80] * 3, "pace": [50] * 9 + [70] * 3, "passing": 50}
    load(desk, pd.DataFrame({"name": list("ABCDEFGHIJKL"), "positions": positions, **marks}))
    desk.apply(team_sheets.set_formation("4-4-2", desk.today))
    assert set(starters(desk).drop(["RS", "LS"])) == set(range(1, 10))
    desk.apply(set_judging("keep_positions", False))
    assert {10, 11, 12} < set(starters(desk))


def test_a_player_who_covers_has_the_same_rating_there_on_every_page(desk):
    club = load(desk, invent_players(1).assign(positions="CF"))
    desk.apply(team_sheets.set_pins(None, "4-2-3-1", {1: "CAM"}, desk.today))
    assert team_page(club, None).rows.rating[1] == assess(club).ratings.by_role.CAM[1]


def test_players_who_join_later_are_accounted_for(desk):
    club = load(desk, invent_players(14).assign(joined=[None] * 12 + [pd.Timestamp("2099-01-01")] * 2))
    for page in (verdicts(club), team_page(club, None)):
        assert "leaves out 2 players joining after" in page.headline.notices[-1].text


def test_the_team_sheet_names_the_club_and_tells_namesakes_apart(sample_desk):
    assert next_team_sheet(Club(sample_desk)).chart.title.startswith(f"{Club(sample_desk).name} v ")
    short = shortened(["L. Suárez", "Denis Suárez", "Jordi Alba"], 6)
    assert list(short.values()) == ["L. Suárez", "D. Suárez", "Alba"]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Samuel John Ashford", "S. Ashford"),
        ("Willem Jan van der Berg", "W. van der Berg"),
        ("Gethin Llewellyn ap Siôn", "G. ap Siôn"),
        ("Ben Featherstone", "Ben Featherstone"),
        ("Ben Featherstonehall", "Featherstonehall"),
        ("Thomas Edward Ray Jr.", "T. Ray Jr."),
        ("Thomas Edward Ray, Jr.", "T. Ray, Jr."),
        ("Ashford, Samuel John", "S. Ashford"),
        ("Featherstonehaugh", "Featherstonehau…"),
    ],
)
def test_a_shortened_name_keeps_the_surname(name, short):
    assert shortened([name], 16) == {name: short}


def test_an_edited_mark_never_moves_the_level_but_a_new_player_may(desk):
    load(desk, pd.DataFrame({"name": ["A"], "positions": ["CB"], "overall": [58]}))
    desk.apply(player_edits(Club(desk)).edit({1: {"overall": 64}}))
    assert verdicts(Club(desk)).standard.method.par == 55
    desk.apply(player_edits(Club(desk)).edit({}, [{"name": "B", "overall": 66}]))
    assert verdicts(Club(desk)).standard.method.par == 65


def test_nobody_is_singled_out_when_wages_follow_ratings(desk):
    plan = planning.wage_plan(load(desk, pd.DataFrame({"name": ["A", "B"], "overall": 50, "wage": 100})))
    assert [figure.label for figure in plan.headline.figures] == ["Weekly wages"]
    assert plan.sheet.rows.tone.isna().all()


def test_a_saved_side_keeps_its_shape_and_says_who_stands_in(sample_desk):
    club = Club(sample_desk)
    team = next_team_sheet(club)
    sample_desk.apply(team_sheets.save_sheet(team.match, team.shirts, sample_desk.today))
    sample_desk.apply(rule_out(int(team.shirts.player_id[0]), {"reason": "ill"}, sample_desk.today))
    sample_desk.apply(team_sheets.set_formation("3-5-2", sample_desk.today))
    kept = next_team_sheet(club)
    assert (kept.saved, kept.formation) == (True, team.formation)
    assert kept.shirts.name[1:11].equals(team.shirts.name[1:11])
    assert f"{kept.shirts.name[0]} for {team.shirts.name[0]}" in attention(club)[0].text


def test_the_sheet_of_a_match_that_is_over_outlives_its_players(sample_desk):
    club = Club(sample_desk)
    team = next_team_sheet(club)
    sample_desk.apply(team_sheets.save_sheet(team.match, team.shirts, sample_desk.today))
    sample_desk.apply(
        Edit("Won", lambda change: change.update(MATCHES, {team.match: {"home_goals": 1, "away_goals": 0}}))
    )
    sample_desk.apply(PlayerEdits().delete([int(team.shirts.player_id[0])]))
    assert team_page(club, team.match).team.sheet.rows.to_csv() == team.sheet.rows.to_csv()


def test_the_pitch_names_the_home_side_first(sample_desk):
    club = Club(sample_desk)
    away = coming_fixtures(club).query("not at_home").iloc[0]
    assert team_sheet(club, int(away.name)).chart.title.startswith(f"{away.opponent} v {club.name}, ")
