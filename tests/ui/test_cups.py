import pandas as pd
import pytest

from manager_desk.controllers.overview.cups import cup_prospects
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.league.match_day import matches_awaiting_entry, own_chances
from manager_desk.queries.own_log import next_match
from manager_desk.records.club import Club
from manager_desk.records.matches import MatchEdits
from tests.ui.views import open_view


def stored(manager):
    return Club(manager.session.desk).matches


def ties(manager):
    matches = stored(manager)
    return matches[matches.competition == "County Cup"]


def add_tie(manager, day, round_name="Quarter-final", opponent="Eastby"):
    page = open_view(manager, "Cups")
    manager.click("Add a tie…")
    for name, text in {
        "Competition": "County Cup",
        "Round": round_name,
        "Date": day,
        "Opponent": opponent,
    }.items():
        manager.fill(name, text)
    manager.click("We are at home")
    manager.click("Add")
    manager.pick("Cup", "County Cup")
    return page


def enter_score(manager, ours, theirs):
    manager.visit("Overview")
    manager.click("After the match…")
    manager.fill("Our goals", ours)
    manager.fill("Their goals", theirs)
    manager.click("Save")


@pytest.fixture
def drawn(manager):
    add_tie(manager, "3 Jan 2027")
    enter_score(manager, "1", "1")
    assert "The tie with Eastby is level." in manager.words
    return manager


def test_a_run_shows_what_it_could_bring_and_adds_nothing_to_the_forecast(manager):
    page = add_tie(manager, "12 Jan 2027")
    forecast = year_figures(Club(manager.session.desk)).result
    assert page.answer.rounds["round"].tolist() == ["Quarter-final", "Semi-final", "Final"]
    manager.type_cells(page.rounds, 0, "winners_prize", "500", "1000", "2000")
    gates = page.answer.cup.gates
    shown = page.answer.rounds
    assert shown.gate.sum() == pytest.approx(sum(gates), rel=0.01)
    assert shown.total.iloc[[0, -1]].tolist() == [500, 3500 + shown.gate.sum()]
    assert year_figures(Club(manager.session.desk)).result == forecast
    manager.fill("Visitors' share of the gate (%)", "45")
    assert page.answer.cup.gates.home < gates.home
    assert year_figures(Club(manager.session.desk)).result.expected < forecast.expected
    assert page.answer.cup.gates.away > gates.away == 0


def test_a_later_round_is_added_with_its_prize_and_a_round_is_renamed(manager):
    page = add_tie(manager, "12 Jan 2027", "1Q")
    manager.type_cells(page.rounds, -1, "round", "Second qualifying round")
    manager.type_cells(page.rounds, 1, "winners_prize", "3000")
    manager.type_cells(page.rounds, 0, "round", "First qualifying round")
    assert ties(manager)["round"].tolist() == ["First qualifying round"]
    assert page.answer.rounds.winners_prize.fillna(0).tolist() == [0, 3000]
    manager.type_cells(page.rounds, -1, "round", "2Q")
    assert page.rounds.message.text == "That round is listed already."


def test_a_lost_shoot_out_ends_the_run(drawn):
    drawn.pick("Next", "We lost")
    drawn.click("Save")
    assert ties(drawn)[["advanced", "decided"]].iloc[0].tolist() == ["Eastby", "penalties"]
    page = open_view(drawn, "Cups")
    drawn.type_cells(page.rounds, 0, "losers_prize", "250")
    assert "nothing more is expected" in drawn.words
    assert (page.answer.cup.run.prizes_won, page.answer.cup.run.expected) == (250, 0)


def test_a_replay_is_added_at_the_other_ground(drawn):
    drawn.pick("Next", "There is a replay")
    drawn.click("Save")
    assert "Give a day after the drawn match." in drawn.words
    drawn.fill("On", "6 Jan 2027")
    drawn.click("Save")
    first, replay = ties(drawn).itertuples()
    assert (replay.home, replay.round) == ("Eastby", "Quarter-final replay")
    assert replay.competition_id == first.competition_id


def test_extra_time_takes_the_whole_score(drawn):
    drawn.pick("Next", "Extra time")
    drawn.click("Save")
    assert "still level" in drawn.words
    drawn.fill("Our goals in all", "3")
    drawn.click("Save")
    page = open_view(drawn, "Cups")
    assert page.answer.rounds.tie.iloc[0] == "Eastby: won 3–1 after extra time"


def test_a_drawn_tie_goes_on_asking_until_it_is_settled(drawn):
    drawn.click("Cancel")
    assert "The tie with Eastby was drawn." in drawn.words
    page = drawn.visit("Matches", "Fixtures")
    drawn.click("What happened next?")
    drawn.pick("Next", "We won")
    drawn.click("Save")
    assert page.drawn.text == ""


def test_prizes_outlast_a_new_date_and_come_back_with_an_undone_deletion(manager):
    page = add_tie(manager, "12 Jan 2027")
    manager.type_cells(page.rounds, 0, "winners_prize", "500")
    fixtures = manager.visit("Matches", "Fixtures").table
    manager.type_cells(fixtures, fixtures.grid.rows.row_of(ties(manager).index[0]), "date", "19 Jan 2027")
    fixtures.select(ties(manager).index[0])
    manager.click("Delete")
    assert ties(manager).empty
    manager.choose("Edit", "Undo")
    open_view(manager, "Cups")
    assert page.answer.rounds.winners_prize.iloc[0] == 500


def test_a_run_with_no_tie_listed_lapses_when_the_league_is_over(drawn):
    drawn.pick("Next", "We won")
    drawn.click("Save")
    desk = drawn.session.desk
    assert any("County Cup: on average a run adds" in each.text for each in cup_prospects(Club(desk)))
    matches = stored(drawn)
    results = {number: {"home_goals": 1, "away_goals": 0} for number in matches.index[~matches.played]}
    drawn.session.apply(MatchEdits().edit(results))
    assert cup_prospects(Club(desk)) == []


def test_a_strangers_division_moves_the_tie_on_every_page_and_not_the_league(manager):
    page = add_tie(manager, "12 Jan 2027")
    assert "until you give their division" in manager.words
    tie = int(ties(manager).index[0])
    league_match = int(next_match(Club(manager.session.desk)).name)
    chances = []
    for division in ("2 divisions below", "The same level", "2 divisions above"):
        manager.pick("Their division", division)
        club = Club(manager.session.desk)
        through = page.answer.cup.run.ahead.win.iloc[0]
        chances.append((through, own_chances(club, tie)[0], own_chances(club, league_match)[0]))
    through, win, in_the_league = zip(*chances, strict=True)
    assert through[0] > through[1] + 0.1 > through[2] + 0.2
    assert win[0] > win[1] > win[2]
    assert len(set(in_the_league)) == 1
    assert "until you give their division" not in manager.words


def test_a_defeat_in_a_group_is_no_exit(manager):
    add_tie(manager, "3 Jan 2027", "Group A")
    page = add_tie(manager, "12 Jan 2027", "Group A", "Westby")
    enter_score(manager, "0", "1")
    manager.click("Close")
    open_view(manager, "Cups")
    assert page.answer.rounds.tie.iloc[0] == "Won 0, drawn 0, lost 1; 1 to play"
    assert "you play Westby" in manager.words


def test_a_play_off_waits_for_its_league_and_is_told_apart_from_it(manager):
    page = open_view(manager, "Cups")
    manager.click("Add a tie…")
    manager.pick("Kind", "Play-off")
    typed = {
        "Competition": "Heartland League",
        "Round": "Final",
        "Date": "15 May 2027",
        "Opponent": "Harnsea",
    }
    for name, text in typed.items():
        manager.fill(name, text)
    manager.click("Add")
    assert "Not counted until the league is over" in manager.words
    manager.session.set_as_of(pd.Timestamp("2027-05-14").date())
    manager.wait()
    assert page.answer.records.competition.tolist()[::2] == ["Heartland League", "Heartland League play-offs"]


def test_as_of_a_match_day_that_match_is_the_one_to_enter(manager):
    coming = next_match(Club(manager.session.desk))
    manager.session.set_as_of(coming.date.date())
    assert matches_awaiting_entry(Club(manager.session.desk)).index[0] == coming.name


def test_a_shoot_outs_score_must_agree_with_who_won_it(drawn):
    drawn.pick("Next", "We lost")
    drawn.fill("Our penalties", "5")
    drawn.fill("Their penalties", "4")
    drawn.click("Save")
    assert "By those penalties you won." in drawn.words
    drawn.fill("Our penalties", "3")
    drawn.click("Save")
    assert ties(drawn)[["advanced", "home_kicks", "away_kicks"]].iloc[0].tolist() == ["Eastby", 3, 4]
