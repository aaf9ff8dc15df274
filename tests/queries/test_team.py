import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.overview.after_match import with_record
from manager_desk.controllers.squad import attention, next_team_sheet, planning, team_news
from manager_desk.controllers.squad.absences import absence_history
from manager_desk.controllers.squad.differences import changes_from_last
from manager_desk.controllers.squad.recent import form_figure, form_sentence
from manager_desk.controllers.squad.team_page import team_page
from manager_desk.engine import forecast_starters
from manager_desk.engine.squad.worth import PLACE_LEAD, Newcomer
from manager_desk.queries.league.chances import line_up_shifts
from manager_desk.queries.league.finish import finish
from manager_desk.queries.league.match_day import own_chances
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad import next_lineup
from manager_desk.queries.squad.assessment import player_edits
from manager_desk.queries.squad.availability import availability, close_to_a_ban, open_absences
from manager_desk.queries.squad.match_record import record_draft
from manager_desk.queries.squad.recent import chances_of_starting
from manager_desk.queries.squad.record import own_appearances
from manager_desk.queries.squad.selection import pins_for
from manager_desk.queries.squad.team import next_team, strongest_team, team_for
from manager_desk.queries.squad.worth import side_shift, worth_of_change, worth_of_scouted
from manager_desk.records import opening
from manager_desk.records.absences import confirm_ban, rule_out, set_discipline
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.matches import MatchEdits
from manager_desk.records.players import PLAYERS, PlayerEdits
from tests.invented_players import invent_players
from tests.invented_record import CENTRE_BACK, COMING, FIRST_ELEVEN, PLAYED, RESERVE_CENTRE_BACK, load_record

SENT_OFF = [(PLAYED, CENTRE_BACK, "red")]


def eleven(club, match=COMING[0]):
    return set(team_for(club, match).side.picks.values())


def missed(club, player=CENTRE_BACK):
    return [match for match in COMING if player in availability(club).out_of(match)]


def injure(desk, *players):
    desk.apply(rule_out(players, {"reason": "injured", "since": pd.Timestamp(desk.today)}, desk.today))


@pytest.mark.parametrize("columns", [{}, {"positions": None}, {"overall": [None] * 13 + [70] * 3}])
def test_without_marks_the_record_picks_the_side(desk, columns):
    club = load_record(desk, **columns)
    assert eleven(club) == FIRST_ELEVEN
    forecast = forecast_starters(own_appearances(club), club.name, club.today).set_index("player").chance
    assert chances_of_starting(club)[CENTRE_BACK] == pytest.approx(forecast[f"Player {CENTRE_BACK}"])
    assert bool(team_page(club, None).headline.notices) == ("positions" in columns)
    assert "Give each player one overall mark" in planning.depth_plan(club).headline.notices[0].text


def test_the_team_sheet_counts_the_starts_that_were_made(desk):
    starts = team_page(load_record(desk), None).rows.starts
    matches = min(PLAYED, 6)
    assert starts[CENTRE_BACK] == f"{matches} of {matches}"
    assert starts[RESERVE_CENTRE_BACK] == f"0 of {matches}"


def test_a_change_at_half_time_is_not_counted_as_two_starts(desk):
    club = load_record(desk)
    minutes = dict.fromkeys(FIRST_ELEVEN, 90) | {CENTRE_BACK: 45, RESERVE_CENTRE_BACK: 45}
    rows = [{"date": club.today, "player": f"Player {n}", "minutes": each} for n, each in minutes.items()]
    desk.apply(Edit("Add", lambda change: change.add(APPEARANCES, rows)))
    starts = team_page(Club(desk), None).rows.starts
    assert starts[[CENTRE_BACK, RESERVE_CENTRE_BACK]].tolist() == ["5–6 of 6", "0–1 of 6"]


def test_a_regular_without_marks_is_not_dropped_for_a_weak_reserve_who_has_them(desk):
    assert eleven(load_record(desk, overall=[70, 70, None] + [70] * 8 + [55] * 5)) == FIRST_ELEVEN


def test_a_red_card_costs_the_next_match_and_the_regular_then_returns(desk):
    club = load_record(desk, SENT_OFF)
    assert next_lineup(club).unavailable == [f"Player {CENTRE_BACK}"]
    assert eleven(club) == FIRST_ELEVEN ^ {CENTRE_BACK, RESERVE_CENTRE_BACK}
    assert "Cards suggest a ban for Player 3" in attention(club)[0].text
    assert eleven(club, COMING[1]) == FIRST_ELEVEN


def test_a_match_missed_through_a_ban_is_not_held_against_a_regular(desk):
    club = load_record(desk, [(PLAYED - 1, CENTRE_BACK, "red")])
    last = own_appearances(club).query(f"player_id == {CENTRE_BACK}").index[-1]
    desk.apply(RowEdits(APPEARANCES).edit({last: {"player": f"Player {RESERVE_CENTRE_BACK}"}}))
    assert (missed(club), eleven(club)) == ([], FIRST_ELEVEN)
    assert absence_history(club, CENTRE_BACK).rows[["why", "missed"]].to_numpy().tolist() == [
        ["Banned 1 match (red card)", 1]
    ]


@pytest.mark.parametrize(
    "change", [{"status": "postponed"}, {"kind": "friendly"}, {"date": date.today() + timedelta(60)}]
)
def test_a_ban_moves_on_from_a_match_that_cannot_serve_it(desk, change):
    club = load_record(desk, SENT_OFF)
    desk.apply(MatchEdits().edit({COMING[0]: change}))
    assert missed(club) == [COMING[1]]


def test_a_ban_is_confirmed_or_cleared_and_goes_with_its_card(desk):
    club = load_record(desk, SENT_OFF)
    card = own_appearances(club).query("red == 1")
    for matches in (0, 3):
        desk.apply(confirm_ban(CENTRE_BACK, card.date.iloc[0], matches))
        assert missed(club) == COMING[:matches]
        assert (open_absences(club).index > 0).all()
    desk.apply(RowEdits(APPEARANCES).edit({card.index[0]: {"red": 0}}))
    assert missed(club) == []


def test_a_ban_that_is_typed_in_after_a_red_card_is_not_added_to_it(desk):
    club = load_record(desk, SENT_OFF)
    desk.apply(rule_out(CENTRE_BACK, {"reason": "suspended", "since": club.today, "matches": 2}, desk.today))
    assert missed(club) == COMING[:2]


def test_bookings_warn_one_card_before_the_clubs_threshold(desk):
    club = load_record(desk, [(match, CENTRE_BACK, "yellow") for match in (2, 4, 6, PLAYED)])
    assert (close_to_a_ban(club).to_dict(), missed(club)) == ({CENTRE_BACK: 4}, [])
    assert "One booking from a ban: Player 3." in [notice.text for notice in attention(club)]
    desk.apply(set_discipline(1, [4]))
    assert next_team_sheet(club).out == {CENTRE_BACK: "Banned 1 match (4 bookings)"}


def test_match_marks_settle_a_close_call_but_not_a_wide_one(desk):
    club = load_record(desk, overall=[60] * 12 + [61] + [40] * 3)
    marks = own_appearances(club).query(f"player_id == {CENTRE_BACK}").index
    for mark, reserve, plays in ((4, 61, False), (9, 61, True), (10, 68, False)):
        desk.apply(RowEdits(APPEARANCES).edit({row: {"rating": mark} for row in marks}))
        desk.apply(PlayerEdits().edit({RESERVE_CENTRE_BACK: {"overall": reserve}, 4: {"overall": 80}}))
        assert (CENTRE_BACK in eleven(club)) == plays
    assert form_figure(club, CENTRE_BACK).value == "+3.0"
    assert "mark of 10.0 in 8 matches counts +2.0" in form_sentence(club, CENTRE_BACK)


def test_a_pin_ends_with_its_match(desk):
    club = load_record(desk)
    desk.apply(team_page(club, None).picking.swap(RESERVE_CENTRE_BACK, 10))
    desk.apply(team_page(club, None).picking.toggle_pins([RESERVE_CENTRE_BACK]))
    desk.apply(team_page(club, None).picking.take_the_best())
    assert next_team(club).side.picks["LS"] == RESERVE_CENTRE_BACK
    desk.apply(MatchEdits().edit({COMING[0]: {"home_goals": 1, "away_goals": 0}}))
    assert set(next_team(club).side.picks.values()) == FIRST_ELEVEN


def test_a_swap_made_with_no_fixture_holds_for_the_first_one_alone(desk):
    desk.apply(Edit("Load", lambda change: change.add(PLAYERS, invent_players(20))))
    club = Club(desk)
    before = next_team(club).side
    desk.apply(team_page(club, None).picking.swap(before.players[2], 9))
    assert next_team(club).side == before.swapped(before.players[2], 9)
    fixtures = [
        {"date": club.today + timedelta(days), "home": club.name, "away": "Eastby"} for days in (3, 9)
    ]
    first, second = desk.apply(MatchEdits().edit({}, fixtures))
    assert (team_for(club, first).side, team_for(club, second).side) == (
        before.swapped(before.players[2], 9),
        before,
    )


def test_the_pins_of_a_format_1_file_are_for_its_next_match(tmp_path):
    path = shutil.copyfile(Path(__file__).parents[1] / "storage" / "formats" / "1.club", tmp_path / "1.club")
    selection = {"document": "squad_selection", "formation": "4-3-3", "pins": {"1": "GK"}}
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "REPLACE INTO documents (kind, key, body) VALUES ('squad_selection', '', ?)",
            [json.dumps(selection)],
        )
    desk = opening.open_club(path)
    club = Club(desk)
    pins = pins_for(club, next_team(club).match_id)
    desk.file.close()
    assert (pins.formation, pins.places) == ("4-3-3", {1: "GK"})


def test_a_missing_regular_costs_about_one_step_at_one_place_home_or_away(desk):
    club = load_record(desk)
    before = [own_chances(club, match)[0] for match in COMING[:2]]
    assert (line_up_shifts(club).empty, team_news(club, COMING[0])) == (True, "")
    injure(desk, CENTRE_BACK)
    assert line_up_shifts(club).to_numpy() == pytest.approx(PLACE_LEAD * np.array([-1, 1, -1, 1]), rel=0.01)
    injure(desk, 10)
    assert all(own_chances(club, match)[0] < chance for match, chance in zip(COMING, before, strict=False))
    assert team_news(club, COMING[0]).startswith("Without Player 3 and Player 10, the chance of a win is")


def test_no_absence_improves_the_side_and_many_lower_the_outlook(sample_desk):
    club = Club(sample_desk)
    match = next_team(club).match_id
    points = finish(club, ()).points.expected
    shifts = [side_shift(club, match)]
    for player in list(strongest_team(club)[1].picks.values())[::2]:
        injure(sample_desk, player)
        shifts.append(side_shift(club, match))
    assert shifts == sorted(shifts, reverse=True)
    assert finish(club, ()).points.expected < points - 1


@pytest.mark.parametrize("overall", [None, [60] * 11 + [55] * 5, [80] * 11 + [50] * 5])
def test_a_signing_is_valued_in_the_clubs_own_step_whatever_its_scale(desk, overall):
    club = load_record(desk, overall=overall)
    leads = [
        worth_of_change(club, joining=(Newcomer("ST", steps),)).lead / PLACE_LEAD for steps in (-1, 1, 2)
    ]
    assert leads == pytest.approx([0, 1, 2], abs=0.2)
    assert worth_of_change(club, leaving=(CENTRE_BACK,)).lead == pytest.approx(-PLACE_LEAD, rel=0.25)
    assert worth_of_change(club, leaving=(RESERVE_CENTRE_BACK,)).lead == pytest.approx(0)


def test_the_whole_pool_is_valued_as_each_signing_is(sample_desk):
    club = Club(sample_desk)
    pool = worth_of_scouted(club).sort_values("lead", ascending=False)
    assert pool.lead.iloc[0] > 0 == pool.lead.min()
    for player, lead in pool.lead.iloc[::20].dropna().items():
        assert worth_of_change(club, joining=(player,)).lead == pytest.approx(lead, abs=1e-6)


def give_shirt(desk, player, to, matches=1):
    """Rewrite the last few line-ups."""
    rows = own_appearances(Club(desk)).query(f"player_id == {player}").index[-matches:]
    desk.apply(RowEdits(APPEARANCES).edit({row: {"player": f"Player {to}"} for row in rows}))


def test_a_spare_striker_does_not_keep_out_a_reserve_full_back(desk):
    club = load_record(desk)
    day = own_appearances(club).date.max()
    desk.apply(rule_out(10, {"reason": "away", "since": day, "back": day + timedelta(1)}, desk.today))
    give_shirt(desk, 10, to=16)
    injure(desk, 5)
    assert next_team(club).side.picks["LB"] == 14


def test_the_record_keeps_its_shape_when_a_striker_is_out(desk):
    club = load_record(desk)
    give_shirt(desk, 7, to=15)
    injure(desk, 10)
    side = next_team(club).side
    assert (side.formation, {side.picks["RS"], side.picks["LS"]}) == ("4-4-2", {11, 16})


def test_a_regular_keeps_a_place_that_the_list_of_players_does_not_give(desk):
    club = load_record(desk)
    desk.apply(PlayerEdits().edit({CENTRE_BACK: {"positions": "ST"}, 4: {"positions": "ST"}}))
    assert eleven(club) == FIRST_ELEVEN


def test_a_loan_player_is_picked_until_the_loan_ends(desk):
    club = load_record(desk)
    ends = next_team(club).day
    desk.apply(PlayerEdits().edit({CENTRE_BACK: {"status": "loan", "contract_ends": ends}}))
    desk.apply(PlayerEdits().edit({10: {"status": "contract", "contract_ends": ends}}))
    assert eleven(club) == FIRST_ELEVEN
    assert eleven(club, COMING[1]) == FIRST_ELEVEN ^ {CENTRE_BACK, RESERVE_CENTRE_BACK}


def test_a_ban_counts_down(desk):
    club = load_record(desk, [(PLAYED - 1, CENTRE_BACK, "red")])
    desk.apply(set_discipline(3, [5]))
    assert next_team_sheet(club).out == {CENTRE_BACK: "Banned 2 more matches (red card)"}


def test_a_red_card_and_a_fifth_booking_cost_a_match_each_however_often_saved(desk):
    bookings = [(match, CENTRE_BACK, "yellow") for match in (1, 2, 4, 6, PLAYED)]
    club = load_record(desk, bookings + SENT_OFF)
    for _ in range(2):
        record = record_draft(club, PLAYED).record
        desk.apply(
            with_record(Edit("Save", lambda _: None), own_log(club).loc[PLAYED], record, has_line_up=True)
        )
        assert missed(club) == COMING[:2]


def test_the_usual_side_costs_nothing_though_marks_prefer_another(desk):
    club = load_record(desk, overall=[60] * 12 + [75] + [50] * 3)
    assert RESERVE_CENTRE_BACK in eleven(club)
    desk.apply(team_page(club, None).picking.repeat_last())
    assert side_shift(club, COMING[0]) == pytest.approx(0)
    desk.apply(team_page(club, None).picking.swap(16, 10))
    assert side_shift(club, COMING[0]) < 0


def test_a_starter_can_be_swapped_with_someone_who_is_not_on_the_bench(desk):
    club = load_record(desk)
    desk.apply(team_page(club, None).picking.set_bench(1))
    page = team_page(club, None)
    swaps = page.swaps(10)
    assert (next(iter(swaps)), len(swaps)) == ("Sub: Player 12", 15)
    desk.apply(page.picking.swap(*swaps["Player 16"]))
    assert eleven(club) == FIRST_ELEVEN ^ {10, 16}


@pytest.mark.parametrize(("typed", "scale"), [(7, 10), (70, 100)])
def test_the_first_marks_show_their_own_scale(desk, typed, scale):
    club = load_record(desk)
    desk.apply(player_edits(club).edit({1: {"overall": typed}}))
    desk.apply(player_edits(club).edit({2: {"overall": 5}}))
    assert club.squad.overall[[1, 2]].tolist() == [70, 500 / scale]


def test_one_makeshift_side_changes_neither_the_shape_nor_who_can_defend(desk):
    club = load_record(desk)
    give_shirt(desk, CENTRE_BACK, to=16)
    give_shirt(desk, 2, to=15)
    side = next_team(club).side
    assert side.formation == "4-4-2"
    assert {side.picks[place] for place in ("RB", "RCB", "LCB", "LB")} <= {2, 3, 4, 5, 13, 14}


def test_a_change_is_not_put_down_to_form_when_a_player_has_no_marks(desk):
    club = load_record(desk, overall=[70, 70, None] + [70] * 8 + [55] * 5)
    give_shirt(desk, CENTRE_BACK, to=RESERVE_CENTRE_BACK)
    assert changes_from_last(club, COMING[0], {}) == (
        "Changes: Player 3 for Player 13 (a guess, with no marks for Player 3)."
    )


def test_a_reserve_without_marks_does_not_keep_out_a_regular_who_has_modest_ones(desk):
    club = load_record(desk, overall=[75, 75, 58] + [75] * 8 + [50, None, 50, 50, 50])
    give_shirt(desk, 2, to=RESERVE_CENTRE_BACK)
    assert eleven(club) == FIRST_ELEVEN


def test_only_the_change_that_the_manager_made_is_put_down_to_choice(desk):
    club = load_record(desk, overall=[60] * 12 + [75] + [50] * 3)
    desk.apply(team_page(club, None).picking.swap(16, 10))
    changes = changes_from_last(club, COMING[0], {})
    assert changes.count("your choice") == changes.count("higher") == 1
