import pandas as pd
import pytest

from manager_desk.errors import DeskError
from manager_desk.queries.squad.team import next_team
from manager_desk.records.absences import ABSENCES, rule_out
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.players import PAST_MARKS, PLAYERS, merge_players
from manager_desk.records.team_sheets import Pins, save_sheet, set_pins

SPRING = pd.Timestamp("2025-03-01")
AUTUMN = pd.Timestamp("2025-10-01")


def add(desk, *players):
    return desk.apply(Edit("Add", lambda change: change.add(PLAYERS, players)))


@pytest.mark.parametrize("keep_the_older", [True, False])
def test_a_merged_player_has_the_later_marks_and_keeps_the_earlier_on_record(desk, keep_the_older):
    older = {"name": "Jo Ray", "wage": 100, "pace": 50, "shooting": 40, "marked_on": SPRING}
    newer = {"name": "J. Ray", "wage": 120, "positions": "ST", "pace": 60, "marked_on": AUTUMN}
    kept, dropped = (older, newer) if keep_the_older else (newer, older)
    keep, drop = add(desk, kept, dropped)
    desk.apply(merge_players(keep, drop))
    (player,) = Club(desk).squad.to_dict("records")
    assert [player[name] for name in ("name", "wage", "positions")] == [kept["name"], kept["wage"], "ST"]
    assert [player[name] for name in ("pace", "shooting", "marked_on")] == [60, 40, AUTUMN]
    past = Club(desk).table(PAST_MARKS)
    assert past[["player_id", "marked_on", "pace"]].to_numpy().tolist() == [[keep, SPRING, 50]]


def test_marks_of_one_day_are_joined_and_the_kept_players_stand(desk):
    keep, drop = add(desk, {"name": "A", "pace": 50}, {"name": "B", "pace": 60, "shooting": 70})
    desk.apply(merge_players(keep, drop))
    assert Club(desk).squad[["pace", "shooting"]].to_numpy().tolist() == [[50, 70]]
    assert Club(desk).table(PAST_MARKS).empty


def test_absences_earlier_marks_pins_and_shirts_follow_a_merged_player(sample_desk):
    club = Club(sample_desk)
    team = next_team(club)
    drop = team.side.picks["GK"]
    earlier_marks = (club.table(PAST_MARKS).player_id == drop).sum()
    (keep,) = add(sample_desk, {"name": "The keeper"})
    sample_desk.apply(save_sheet(team.match_id, team.shirts, sample_desk.today))
    sample_desk.apply(set_pins(team.match_id, "4-4-2", {drop: "GK"}, sample_desk.today))
    sample_desk.apply(rule_out(drop, {"reason": "away", "since": None, "back": None}, sample_desk.today))
    sample_desk.apply(merge_players(keep, drop))
    assert club.document(Pins, str(team.match_id)).places == {keep: "GK"}
    assert next_team(club).as_saved.picks["GK"] == club.table(ABSENCES).player_id.iloc[-1] == keep
    assert (club.table(PAST_MARKS).player_id == keep).sum() == earlier_marks > 0


def test_a_sheet_that_names_both_does_not_name_one_player_twice(sample_desk):
    team = next_team(Club(sample_desk))
    sample_desk.apply(save_sheet(team.match_id, team.shirts, sample_desk.today))
    sample_desk.apply(merge_players(*team.shirts.player_id[1:3].astype(int)))
    assert next_team(Club(sample_desk)).shirts.player_id.dropna().is_unique


def test_a_merge_needs_two_players_who_exist(desk):
    (player,) = add(desk, {"name": "A"})
    with pytest.raises(DeskError, match="two different"):
        merge_players(player, player)
    with pytest.raises(DeskError, match="deleted"):
        desk.apply(merge_players(player, player + 1))
