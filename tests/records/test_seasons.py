from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.league.matches import matches_of, tidy_matches
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.standings import league_table
from manager_desk.errors import DeskError
from manager_desk.queries.league.matches import doubtful_matches
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.summary import season_summary
from manager_desk.queries.league.table import league_season, this_season
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.league import (
    DeductionEdits,
    save_league_table,
    set_rules,
)
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.season_edits import CompetitionEdits, SeasonEdits, move_matches
from manager_desk.records.seasons.tables import COMPETITIONS, DEDUCTIONS, SEASONS
from tests.invented_league import CALENDARS, FIRST_DAY, invented_county, invented_league, invented_seasons

US = "Home Town"
LEAGUE = invented_league().replace("Club 0", US).drop(columns="season")
AUSTRIA = (
    invented_seasons(CALENDARS["Austria"], seasons=2).replace("Club 0", US).assign(home_goals=1, away_goals=1)
)


def add(desk, matches):
    desk.apply(Edit("Load", lambda change: change.add(MATCHES, matches)))
    return Club(desk)


def penalise(club, season, **deduction):
    """Six points off the club, and two for a win."""
    settings = season_settings(club, season)
    club.desk.apply(set_rules(settings.season_id, settings.rules, {"points_for_win": 2}))
    club.desk.apply(
        DeductionEdits(season_id=settings.season_id).edit({}, [{"club": US, "points": 6, **deduction}])
    )
    return settings.season_id


def is_penalised(club, season):
    league = league_season(club, season)
    return league.own.points == 2 * league.own.won + league.own.drawn - 6


def sizes(club):
    return dict(club.stored(MATCHES).groupby("season").size())


@pytest.mark.parametrize("country", ["Austria", "Russia", "Sweden"])
def test_a_log_typed_match_by_match_ends_in_the_right_seasons_with_its_deduction(desk, country):
    log = matches_of(invented_seasons(CALENDARS[country], 8, seasons=2), ["Club 0"]).replace("Club 0", US)
    typed = log.drop(columns="season").assign(home_goals=1, away_goals=0)
    club = add(desk, typed.head(1))
    penalise(club, current_season(club))
    for number in range(1, len(typed)):
        add(desk, typed.iloc[[number]])
    assert club.stored(MATCHES).season.tolist() == log.season.tolist()
    assert [is_penalised(club, name) for name in log.season.unique()] == [True, False]


def test_divisions_come_apart_as_weekly_results_arrive_and_keep_their_rules(desk):
    county = invented_county(2, ties=2).replace("Club 0", US)
    for number, (_, day) in enumerate(county.groupby("date")):
        club = add(desk, day)
        if number == 0:
            penalise(club, "2020-21")
    assert len(this_season(club).table) == 12
    assert is_penalised(club, "2020-21")
    assert sorted(club.stored(COMPETITIONS).kind) == ["cup", "league", "league"]


def test_renamed_seasons_and_competitions_are_still_known_to_the_sheet(desk):
    sheet = LEAGUE.assign(season="20/21", competition="E3", tier=4)
    club = add(desk, sheet.head(60))
    season_id = penalise(club, "20/21")
    desk.apply(SeasonEdits().edit({season_id: {"name": "Centenary"}}))
    desk.apply(CompetitionEdits().edit({1: {"name": "League Two", "tier": 5}}))
    add(desk, sheet.iloc[60:].assign(season="2020-2021"))
    labels = club.stored(MATCHES)[["season", "competition", "tier"]].drop_duplicates()
    assert labels.to_numpy().tolist() == [["Centenary", "League Two", 5]]
    assert is_penalised(club, "Centenary")


def test_a_sheet_that_names_what_was_guessed_takes_nothing_away(desk):
    club = add(desk, LEAGUE)
    penalise(club, "2020-21")
    labels = club.stored(MATCHES)[[]].assign(season="Season 9", competition="North")
    desk.apply(Edit("Import", lambda change: change.update(MATCHES, labels)))
    assert (club.stored(SEASONS).name.tolist(), club.stored(COMPETITIONS).name.tolist()) == (
        ["Season 9"],
        ["North"],
    )
    assert is_penalised(club, "Season 9")


def test_a_league_under_two_names_has_one_table_and_keeps_its_rules(desk):
    club = add(desk, LEAGUE.head(30).assign(competition="NPL Midlands"))
    penalise(club, "2020-21")
    add(desk, LEAGUE.iloc[30:].assign(competition="Midlands Division"))
    assert this_season(club).table.played.tolist() == [22] * 12
    assert is_penalised(club, "2020-21")


def test_new_dates_move_matches_and_a_shared_name_joins_two_seasons(desk):
    club = add(desk, AUSTRIA.assign(season=AUSTRIA.date.dt.year.astype(str)))
    before = sizes(club)
    first = penalise(club, "2014")
    desk.apply(SeasonEdits().edit({first: {"ends": pd.Timestamp("2015-06-30"), "name": "2014-15"}}))
    desk.apply(SeasonEdits().edit({season_settings(club, "2016").season_id: {"name": "2015"}}))
    assert sizes(club) == {"2014-15": 132, "2015": 132}
    assert is_penalised(club, "2014-15")
    assert len(club.stored(COMPETITIONS)) == 2
    desk.file.undo()
    desk.file.undo()
    assert sizes(club) == before


def test_an_earlier_end_gives_the_later_matches_and_their_deduction_a_season_of_their_own(desk):
    club = add(desk, AUSTRIA[AUSTRIA.date < "2015-12-31"].assign(season="All"))
    season_id = penalise(club, "All", date=pd.Timestamp("2015-09-01"))
    desk.apply(SeasonEdits().edit({season_id: {"ends": pd.Timestamp("2015-06-30")}}))
    assert list(sizes(club)) == ["2015-16", "All"]
    assert (is_penalised(club, "All"), is_penalised(club, "2015-16")) == (False, True)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"ends": pd.Timestamp("2020-01-01")}, "end before it begins"),
        ({"ends": pd.Timestamp("2031-01-01")}, "year and a half"),
        ({"begins": pd.Timestamp("2021-05-01"), "ends": pd.Timestamp("2021-06-01")}, "No match"),
        ({"name": None}, "cannot be blank"),
    ],
)
def test_a_season_that_cannot_be_is_refused(desk, cells, reason):
    club = add(desk, LEAGUE)
    with pytest.raises(DeskError, match=reason):
        desk.apply(SeasonEdits().edit({1: cells}))
    with pytest.raises(DeskError, match="has matches"):
        desk.apply(SeasonEdits().delete([1]))
    assert sizes(club) == {"2020-21": 132}


def test_a_correction_outlasts_later_guesses(desk):
    county = invented_county(2, ties=1).replace("Club 0", US)
    club = add(desk, county.drop(county.index[100:110]))
    ours = matches_of(club.matches, [US]).index[0]
    desk.apply(MatchEdits().edit({ours: {"kind": "friendly"}}))
    cup = club.stored(COMPETITIONS).query("kind == 'cup'").index[0]
    desk.apply(CompetitionEdits().edit({cup: {"kind": "friendly"}}))
    add(desk, county.iloc[100:110])
    assert dict(club.stored(MATCHES).kind.value_counts()) == {"league": 263, "friendly": 2}


def test_matches_move_to_another_competition_and_back(desk):
    club = add(desk, LEAGUE.assign(competition="North", tier=6))
    ids = matches_of(club.matches, [US]).index[:2].tolist()
    desk.apply(move_matches(ids, {"season": "2020-21", "competition": "Shield", "kind": "cup"}))
    desk.apply(MatchEdits().edit({ids[0]: {"competition": "The Jug"}}))
    assert this_season(club).own.played == 20
    desk.apply(MatchEdits().edit({ids[0]: {"kind": "league"}, ids[1]: {"competition": "north"}}))
    assert club.stored(COMPETITIONS)[["name", "tier"]].to_numpy().tolist() == [["North", 6]]
    desk.apply(MatchEdits().edit({ids[0]: {"competition": "County Cup"}, ids[1]: {"tier": 7}}))
    assert (club.matches.kind[ids[0]], season_settings(club, "2020-21").tier) == ("cup", 7)


def test_a_mistyped_year_is_doubted_and_leaves_no_trace_once_corrected(desk):
    club = add(desk, LEAGUE.iloc[:-1])
    (typed,) = desk.apply(
        MatchEdits().edit({}, [{**LEAGUE.iloc[-1], "home": US, "date": pd.Timestamp("2071-01-05")}])
    )
    doubts = doubtful_matches(club)
    assert (doubts.scored_early.index.tolist(), doubts.far_away.index.tolist()) == ([typed], [typed])
    assert current_season(club) == "2020-21"
    desk.apply(MatchEdits().edit({typed: {"date": pd.Timestamp("2021-01-05")}}))
    assert club.stored(SEASONS).name.tolist() == ["2020-21"]


def test_a_season_goes_with_its_last_match_unless_something_hangs_on_it(desk):
    club = add(desk, AUSTRIA)
    penalise(club, "2015-16")
    desk.apply(MatchEdits().delete(club.stored(MATCHES).index.tolist()))
    assert club.stored(SEASONS).name.tolist() == ["2015-16"]
    add(desk, AUSTRIA.drop(columns="season"))
    assert is_penalised(club, "2015-16")


def test_a_table_can_come_before_any_match(desk):
    day = FIRST_DAY + pd.Timedelta(weeks=10)
    table = league_table(tidy_matches(LEAGUE[LEAGUE.date <= day]), LeagueRules())
    desk.apply(Edit("Import", lambda change: save_league_table(change, table, day)))
    desk.as_of = day.date()
    assert (season_summary(Club(desk)).name, season_summary(Club(desk)).clubs) == ("2020-21", 12)
    club = add(desk, matches_of(LEAGUE, [US]))
    assert (len(club.stored(SEASONS)), this_season(club).rivals) == (1, "known")


def test_nothing_that_happened_later_is_known_on_an_earlier_day(desk):
    day = FIRST_DAY + pd.Timedelta(weeks=8, days=1)
    desk.as_of = day.date()
    club = add(desk, LEAGUE)
    before = season_summary(club)
    first, second = matches_of(club.matches[club.matches.date > day], [US]).index[:2]
    desk.apply(
        MatchEdits().edit({first: {"status": "abandoned"}, second: {"status": "awarded", "advanced": US}})
    )
    add(desk, club.stored(MATCHES).loc[[first], ["home", "away"]].assign(date=pd.Timestamp("2021-01-05")))
    later = day + pd.Timedelta(weeks=2)
    desk.apply(DeductionEdits(season_id=1).edit({}, [{"club": US, "points": 3, "date": later}]))
    desk.apply(DeductionEdits(season_id=1).edit({}, [{"club": US, "points": 1}]))
    table = league_table(tidy_matches(LEAGUE), LeagueRules())
    desk.apply(Edit("Paste", lambda change: save_league_table(change, table, later)))
    assert season_summary(club) == before
    assert club.table(DEDUCTIONS).empty


def random_edit(club, random):
    def pick(values):
        return values[random.integers(len(values))]

    matches = club.stored(MATCHES)
    day = pd.Timestamp("2014-06-01") + pd.Timedelta(days=int(random.integers(900)))
    name = pick(["2014-15", "15/16", "2015", "Old", None])
    label = pick(
        [
            {"season": name},
            {"competition": pick(["North", "FAV", "County Cup", None])},
            {"kind": pick(["league", "cup", "friendly", None])},
            {"tier": pick([3, 4, None])},
            {"date": day},
            {"round": "Final"},
        ]
    )
    some = random.permutation(matches.index)[: pick([1, 1, 5, 60])].tolist()
    return pick(
        [
            MatchEdits().edit(dict.fromkeys(some, label)),
            MatchEdits().edit({}, [{"date": day, "home": US, "away": pick(["Club 1", "Others"]), **label}]),
            MatchEdits().delete(some[:5]),
            SeasonEdits().edit(
                {pick(club.stored(SEASONS).index): pick([{"name": name}, {"begins": day}, {"ends": day}])}
            ),
            SeasonEdits().edit({}, [{"name": name, "begins": day, "ends": day + pd.Timedelta(days=200)}]),
            CompetitionEdits().edit(
                {
                    pick(club.stored(COMPETITIONS).index): pick(
                        [{"name": name}, {"kind": "cup"}, {"kind": "league"}]
                    )
                }
            ),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_corrections_loses_a_matchs_place_or_a_deduction(desk, seed):
    random = np.random.default_rng(seed)
    club = add(desk, AUSTRIA.drop(columns="season"))
    penalise(club, "2015-16")
    for _ in range(25):
        with suppress(DeskError):
            desk.apply(random_edit(club, random))
        assert club.stored(MATCHES)[["season", "kind", "competition_id"]].notna().all(axis=None)
        assert club.stored(DEDUCTIONS).points.tolist() == [6]
        assert this_season(club).club == US


def shield_tie():
    return pd.DataFrame([{"date": FIRST_DAY, "home": US, "away": "Strangers", "competition": "Shield"}])


def shield_kinds(desk):
    return Club(desk).stored(MATCHES).query("competition == 'Shield'").kind.tolist()


def test_a_competition_that_came_first_is_no_league_once_the_real_one_arrives(desk):
    add(desk, shield_tie())
    assert shield_kinds(desk) == ["league"]
    add(desk, LEAGUE.assign(competition="Premier"))
    assert shield_kinds(desk) == ["cup"]


@pytest.mark.parametrize(("is_typed", "kind"), [(False, "cup"), (True, "league")])
def test_a_guessed_kind_that_comes_back_with_a_name_stands_only_if_it_was_typed(desk, is_typed, kind):
    ids = add(desk, shield_tie().drop(columns="competition")).stored(MATCHES).index.tolist()
    labels = {"competition": "Shield", "kind": "league"}
    imported = Edit("Load", lambda change: change.update(MATCHES, dict.fromkeys(ids, labels)))
    desk.apply(move_matches(ids, labels) if is_typed else imported)
    add(desk, LEAGUE.assign(competition="Premier"))
    assert shield_kinds(desk) == [kind]
