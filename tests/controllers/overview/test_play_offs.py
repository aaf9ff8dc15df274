"""From the last weeks of a season, through the play-offs, into the next."""

import pandas as pd
import pytest

from manager_desk.controllers.league.matches import fixtures
from manager_desk.controllers.league.table import standings
from manager_desk.controllers.overview.next_season import propose, start_season
from manager_desk.controllers.overview.outlook import season_outlook
from manager_desk.controllers.overview.week import this_week
from manager_desk.controllers.pages import PageId
from manager_desk.errors import BadValue, NeedsData
from manager_desk.queries.league.calendar import season_length, unlisted_home_matches
from manager_desk.queries.league.finish import possible_home_play_offs
from manager_desk.queries.league.movement import division_changes
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.summary import season_summary
from manager_desk.queries.league.table import this_season
from manager_desk.queries.outlook.money import year_end_result
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.season_edits import SeasonEdits
from manager_desk.records.seasons.tables import SEASONS
from tests.half_a_season import LEAGUE, OWN_LOG, SEASON, US, change_rules, loaded
from tests.invented_league import invented_league
from tests.records.test_appearances import add

_WHOLE = invented_league()
_IS_WON = _WHOLE.home.str[5:].astype(int) < _WHOLE.away.str[5:].astype(int)
LADDER = _WHOLE.assign(home_goals=2.0 * _IS_WON, away_goals=2.0 * ~_IS_WON).replace("Club 3", US)  # 4th
END = LADDER.date.max()
TIES = pd.DataFrame(
    {
        "date": END + pd.to_timedelta([4, 8], "D"),
        "home": ["Club 2", US],
        "away": [US, "Club 4"],
        "home_goals": [1, 3],
        "away_goals": [2, 2],
        "competition": ["Play-off semi-final", "Play-off final"],
    }
)


def after(desk, days):
    desk.as_of = (END + pd.Timedelta(days=days)).date()
    return Club(desk)


def test_the_chance_of_promotion_follows_the_ties_and_the_new_season_waits_for_the_final(desk):
    club = loaded(desk, pd.concat([LADDER, TIES], ignore_index=True), END)
    assert set(club.matches.kind) == {"league", "play-off"}
    chances = [season_summary(after(desk, days)).promotion for days in (1, 5, 9)]
    assert 0 < chances[0] < chances[1] < chances[2] == 1
    assert "are in the play-offs" in season_outlook(after(desk, 5)).headline.sentence
    assert not this_week(after(desk, 5)).is_season_over
    assert "went up by the play-offs" in season_outlook(after(desk, 9)).headline.sentence
    assert this_week(after(desk, 9)).is_season_over
    assert season_summary(after(desk, 9)).played == 22


def test_a_final_that_is_not_listed_yet_may_be_at_home(desk):
    loaded(desk, pd.concat([LADDER, TIES[:1]], ignore_index=True), END)
    possible = possible_home_play_offs(after(desk, 5))
    assert possible.date.tolist() == [END + pd.Timedelta(days=8)]
    assert 0 < possible.chance[0] < 0.5  # only if fifth beats second


def test_promotion_is_proposed_and_lowers_next_seasons_points_without_a_tier(desk):
    loaded(desk, pd.concat([LADDER, TIES], ignore_index=True), END)
    asked = propose(after(desk, 9))
    assert (asked.values["moved"], asked.values["tier"]) == (1, None)
    points = {}
    for move in (1, 0):
        desk.apply(start_season(Club(desk), asked, asked.values | {"moved": move}, [], [], ""))
        assert division_changes(Club(desk))[2021] == move
        points[move] = season_summary(Club(desk)).final_points.expected
        desk.file.undo()
    assert points[1] < points[0] - 5
    with pytest.raises(BadValue) as refusal:
        start_season(Club(desk), asked, asked.values | {"play_off_places": 30}, [], [], "")
    assert refusal.value.column == "play_off_places"


def test_new_opponents_after_a_poor_season_mean_relegation(desk):
    poor = LADDER.replace({US: "Club 11", "Club 11": US})
    later = invented_league(suffix=" Athletic").replace("Club 0 Athletic", US)
    later = later.assign(date=later.date + pd.Timedelta(weeks=52), season="2021-22")
    club = loaded(desk, pd.concat([poor, later], ignore_index=True), END + pd.Timedelta(weeks=20))
    assert division_changes(club) == {2021: -1}


@pytest.mark.parametrize("matches", [LEAGUE, OWN_LOG])
def test_a_split_adds_its_matches_to_the_season_and_to_the_gates(desk, matches):
    club = loaded(desk, matches)
    before = season_summary(club).final_points.expected
    change_rules(club, SEASON, {"top_group": 6, "group_meetings": 2})
    assert season_length(club) == 32
    assert len(unlisted_home_matches(club)) == 5
    assert 8 < season_summary(club).final_points.expected - before < 22
    assert season_outlook(club, "worth").charts


def test_the_table_has_home_away_and_form_views(desk):
    club = loaded(desk, LADDER, END)
    home, away, form = (
        standings(club, view=view).rows.set_index("club") for view in ("home", "away", "form")
    )
    assert home.points[US] == away.points[US] == 24
    assert form.form["Club 0"] == "W W W W W"


@pytest.mark.parametrize(("view", "letters"), [("overall", "W L W"), ("home", "W W"), ("away", "L")])
def test_the_form_in_a_table_is_of_the_matches_that_it_counts(desk, view, letters):
    matches = [("2025-09-06", US, "Eastby"), ("2025-09-13", "Eastby", US), ("2025-09-20", US, "Eastby")]
    won_at_home = {"home_goals": 1, "away_goals": 0, "kind": "league"}
    add(
        desk,
        MATCHES,
        *({"date": day, "home": home, "away": away, **won_at_home} for day, home, away in matches),
    )
    assert standings(Club(desk), view=view).rows.set_index("club").form[US] == letters


def test_crowds_without_scores_give_no_forecast_of_points(desk):
    club = loaded(desk, OWN_LOG.drop(columns=["home_goals", "away_goals"]))
    assert this_week(club).season is None
    assert season_summary(club).final_points is None
    with pytest.raises(NeedsData, match="scores"):
        season_outlook(club)


def test_possible_play_off_gates_are_in_the_money(sample_desk):
    club = Club(sample_desk)

    def result_with(places):
        change_rules(club, current_season(club), {"play_off_places": places})
        return year_end_result(club, ()).expected

    assert result_with(0) < result_with(6)
    assert len(possible_home_play_offs(club))


def test_a_club_with_books_and_no_matches_sees_its_money(sample_desk):
    ids = Club(sample_desk).stored(MATCHES).index.tolist()
    sample_desk.apply(MatchEdits().delete(ids))
    for season_id in Club(sample_desk).stored(SEASONS).index.tolist():
        sample_desk.apply(SeasonEdits().delete([season_id]))
    week = this_week(Club(sample_desk))
    assert [tile.link.page for tile in week.tiles] == [PageId.YEAR_END, PageId.CASH]
    assert week.is_new


@pytest.mark.parametrize("own_log_only", [False, True])
def test_play_offs_listed_before_the_league_is_over_count_for_nothing(desk, monkeypatch, own_log_only):
    today = END - pd.Timedelta(days=60)
    matches = pd.concat([LADDER, TIES], ignore_index=True)
    matches.loc[matches.date >= today, ["home_goals", "away_goals"]] = None
    if own_log_only:
        matches = matches[(matches.home == US) | (matches.away == US)]
    monkeypatch.setattr(type(desk), "today", today.date())
    desk.apply(Edit("Load", lambda change: change.add(MATCHES, matches)))
    club = Club(desk)
    assert set(club.matches.kind) == {"league"}
    assert (this_season(club).ties, this_season(club).rules.play_off_places) == ((), 0)
    assert (fixtures(club, None, own_only=True).rows.kind == "play-off").sum() == 2
