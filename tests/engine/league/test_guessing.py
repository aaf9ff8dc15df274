import pandas as pd
import pytest

from manager_desk.engine.league.matches import matches_around, matches_of, tidy_matches
from manager_desk.engine.league.standings import clubs_in, division
from tests.invented_league import (
    CALENDARS,
    FIRST_DAY,
    invented_county,
    invented_league,
    invented_seasons,
    results,
)

US = "Club 0"
SHAPES = pytest.mark.parametrize(("clubs", "meetings"), [(16, 2), (10, 4)], ids=["twice", "four times"])


def guessed(matches):
    return tidy_matches(matches.drop(columns="season")).season.sort_index()


@SHAPES
@pytest.mark.parametrize("turnover", [0, 1, 3])
@pytest.mark.parametrize("country", CALENDARS)
def test_seasons_are_found_in_a_whole_league_and_in_one_clubs_log(country, turnover, clubs, meetings):
    league = invented_seasons(CALENDARS[country], clubs, meetings, turnover=turnover)
    for matches in (league, matches_of(league, [US])):
        assert guessed(matches).tolist() == matches.season.tolist()


@SHAPES
@pytest.mark.parametrize("country", CALENDARS)
def test_records_may_begin_and_end_in_the_middle_of_a_season(country, clubs, meetings):
    league = invented_seasons(CALENDARS[country], clubs, meetings, seasons=2)
    for first, last in [(0, 0.2), (0, 0.4), (0, 0.5), (0, 0.6), (0, 0.9), (0.15, 0.7), (0.35, 1)]:
        part = league.iloc[int(first * len(league)) : int(last * len(league))]
        for matches in (part, matches_of(part, [US])):
            assert guessed(matches).tolist() == matches.season.tolist(), (first, last, len(matches))
    straddling = league.iloc[int(0.3 * len(league)) : int(0.8 * len(league))]  # one log may not settle this
    assert guessed(straddling).tolist() == straddling.season.tolist()


@pytest.mark.parametrize(
    ("resumes", "ends", "next_begins"), [("06-17", "07-26", "09-12"), ("06-19", "07-22", "08-08")]
)
def test_the_season_that_stopped_in_2020_is_one_season(resumes, ends, next_begins):
    league = invented_seasons(CALENDARS["Poland"], 16, first_year=2018)
    for season, after, first, last in (
        ("2019-20", "2020-03-12", f"2020-{resumes}", f"2020-{ends}"),
        ("2020-21", "2020-07-01", f"2020-{next_begins}", "2021-05-20"),
    ):
        moved = (league.season == season) & (league.date > after)
        rounds = league.date[moved].rank(method="dense").astype(int) - 1
        league.loc[moved, "date"] = pd.date_range(first, last, rounds.max() + 1).normalize()[rounds]
    for matches in (league, matches_of(league, [US]), league[league.date < "2020-07-01"]):
        assert guessed(matches).tolist() == matches.season.tolist()


def test_friendlies_open_a_season_and_a_cup_final_closes_one():
    league = invented_seasons(CALENDARS["England"], seasons=2).drop(columns="season")
    others = pd.DataFrame(
        {"date": ["2015-05-30", "2015-07-08", "2016-11-15"], "kind": ["cup", "friendly", "friendly"]}
    ).assign(home=US, away="Strangers", date=lambda rows: pd.to_datetime(rows.date))
    seasons = tidy_matches(pd.concat([league, others], ignore_index=True)).season.sort_index()
    assert seasons.tail(3).tolist() == ["2014-15", "2015-16", "2016-17"]


@pytest.mark.parametrize("ties", [1, 3, 12])
@pytest.mark.parametrize("weeks", [9, 22])
def test_unlabelled_cup_ties_do_not_merge_divisions(ties, weeks):
    county = invented_county(2, ties=ties)
    tidy = tidy_matches(county[county.date < FIRST_DAY + pd.Timedelta(weeks=weeks)])
    assert clubs_in(division(tidy, US, "2020-21")) == clubs_in(invented_league())
    assert (tidy.kind == "cup").sum() == ties


@pytest.mark.parametrize("clubs", [4, 8, 12, 18, 24])
def test_one_division_is_never_split_whatever_its_stage(clubs):
    league = invented_league(clubs)
    for day in league.date.unique():
        tidy = tidy_matches(league[league.date <= day])
        assert (tidy.competition_id.nunique(), set(tidy.kind)) == (1, {"league"}), day


def test_a_side_from_outside_the_league_is_a_cup_opponent():
    tie = results((US, 4, 0, "Strangers")).assign(date=FIRST_DAY + pd.Timedelta(days=3))
    assert tidy_matches(pd.concat([invented_league(), tie], ignore_index=True)).kind.iloc[6] == "cup"


def test_a_county_falls_into_its_divisions_and_the_models_see_little_more_than_one():
    tidy = tidy_matches(invented_county(41, ties=300))
    assert tidy[tidy.kind == "league"].groupby("competition_id").size().tolist() == [132] * 41
    assert len(matches_around(tidy, US)) < 2 * 132


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *(
            (name, "cup")
            for name in ("Final", "Semi-finals", "Quarter final, 2nd leg", "Round of 16", "Halbfinale")
        ),
        *((name, "league") for name in ("Matchday 22", "Final round", "Final day", "16")),
    ],
)
def test_knockout_rounds_stay_out_of_the_league(name, kind):
    assert tidy_matches(results(("A", 1, 0, "B")).assign(round=name)).kind.tolist() == [kind]


def test_a_named_competition_against_strangers_is_a_cup_in_a_clubs_log():
    log = matches_of(invented_league(), [US]).assign(competition="WLP")
    ties = results((US, 1, 0, "Strangers"), ("Others", 2, 0, US)).assign(competition="FAV")
    tidy = tidy_matches(pd.concat([log, ties], ignore_index=True))
    assert dict(tidy.groupby("competition").kind.first()) == {"FAV": "cup", "WLP": "league"}


def test_what_a_match_says_of_itself_is_believed():
    county = invented_county(2, ties=1).assign(kind="league")
    assert set(tidy_matches(county).kind) == {"league"}
