"""Every format's table, promotions and relegations, against a plain reference."""

from itertools import combinations, product
from math import ceil, floor
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.league.calendar import league_length
from manager_desk.engine.league.matches import club_log, tidy_matches
from manager_desk.engine.league.movement import settled_move
from manager_desk.engine.league.play_offs import decide_fates
from manager_desk.engine.league.rules import LeagueRules, PlayOffShape, SplitPoints, check_rules
from manager_desk.engine.league.season import season_so_far
from manager_desk.engine.league.simulation import TeamRatings, simulate
from manager_desk.engine.league.split import with_split_shown
from manager_desk.engine.league.standings import form_table, ground_table, league_table
from manager_desk.engine.league.strengths import Strengths
from manager_desk.errors import BadValue
from tests.invented_league import results

CLUBS = list("ABCDEFGHIJKL")
CARRIED = dict(zip(get_args(SplitPoints), (int, lambda p: ceil(p / 2), lambda p: floor(p / 2)), strict=True))


def round_robin(clubs, meetings, random):
    pairs = [pair[:: (-1) ** turn] for turn in range(meetings) for pair in combinations(clubs, 2)]
    return [(home, *random.poisson(1.4, 2), away) for home, away in pairs]


def frame(lines, kind="league", start="2020-08-08"):
    matches = results(*lines).astype({"home_goals": float, "away_goals": float})
    return matches.assign(date=pd.Timestamp(start) + pd.to_timedelta(matches.index, "D"), kind=kind)


def add_up(record, lines):
    """By club: points, goal difference and goals."""
    for home, home_goals, away_goals, away in lines:
        for club, ours, theirs in ((home, home_goals, away_goals), (away, away_goals, home_goals)):
            points, difference, goals = record.get(club, (0, 0, 0))
            earned = 3 if ours > theirs else int(ours == theirs)
            record[club] = (points + earned, difference + ours - theirs, goals + ours)
    return record


def ranked(record):
    return sorted(sorted(record), key=record.get, reverse=True)


def at_the_split(lines, rules):
    record = add_up({}, lines)
    order = ranked(record)
    carried = {club: (CARRIED[rules.split_points](each[0]), *each[1:]) for club, each in record.items()}
    return carried, order[: rules.top_group], order[rules.top_group :]


def places(record, upper):
    keys = {club: (club in upper, *each) for club, each in record.items()}
    return {club: 1 + sum(other > key for other in keys.values()) for club, key in keys.items()}


@pytest.mark.parametrize("meetings", [1, 2, 3, 4])
def test_any_number_of_meetings_gives_the_plain_table_with_joint_positions(meetings):
    for seed in range(10):
        lines = round_robin(CLUBS[:4], meetings, np.random.default_rng(seed))
        season = season_so_far(tidy_matches(frame(lines[:-1])), "A", LeagueRules(meetings=meetings))
        assert season.table.position.to_dict() == places(add_up({}, lines[:-1]), [])
        length = league_length(season, club_log(season.matches, "A").iloc[:0], None)
        assert [set(each) for each in season.unlisted(length).to_numpy()] == [{"C", "D"}]


def test_clubs_that_nothing_separates_share_a_place_and_draw_lots_for_promotion():
    matches = tidy_matches(frame([("A", 1, 1, "B"), ("A", 2, 0, "C"), ("B", 2, 0, "C")]))
    season = season_so_far(matches, "A", LeagueRules(promotion_places=1, relegation_places=0))
    assert season.table.position.tolist() == [1, 1, 3]
    assert season.table.is_joint.tolist() == [True, True, False]
    simulation = simulate(Strengths("ABC"), season, season.fixtures, 0)
    fates = decide_fates(season, season.finish(simulation.results)[1], simulation.ratings)
    assert fates.promoted.mean(axis=1) == pytest.approx([0.5, 0.5, 0], abs=0.02)


SPLITS = [
    LeagueRules(meetings=meetings, top_group=top, group_meetings=again, split_points=points)
    for (meetings, top, again), points in product([(3, 4, 1), (2, 3, 2)], CARRIED)
]


@pytest.mark.parametrize("rules", SPLITS)
def test_a_split_season_that_was_played_gives_the_plain_table(rules):
    for seed in range(4):
        random = np.random.default_rng(seed)
        regular = round_robin(CLUBS[:8], rules.meetings, random)
        record, upper, lower = at_the_split(regular, rules)
        later = [
            line for group in (upper, lower) for line in round_robin(group, rules.group_meetings, random)
        ]
        table = season_so_far(tidy_matches(frame(regular + later)), "A", rules).table
        add_up(record, later)
        assert table.points.to_dict() == {club: each[0] for club, each in record.items()}
        assert table.position.to_dict() == places(record, upper)

        waiting = season_so_far(tidy_matches(frame(regular)), "A", rules)
        assert sorted(map(sorted, waiting.unlisted(0).to_numpy())) == sorted(
            sorted(line[::3]) for line in later
        )

        day = pd.Timestamp("2021-06-01")
        own = tidy_matches(frame([line for line in regular + later if "A" in line]))
        pasted = season_so_far(own, "A", rules, table.reset_index().assign(date=day)).table
        assert pasted[["points", "position"]].equals(table[["points", "position"]])


@pytest.mark.parametrize("rules", SPLITS)
def test_each_simulated_split_ends_as_the_plain_table_would(rules):
    regular = round_robin(CLUBS[:8], rules.meetings, np.random.default_rng(1))
    matches = frame(regular)
    matches.loc[30:, ["home_goals", "away_goals"]] = np.nan
    season = season_so_far(tidy_matches(matches), "A", rules)
    simulation = simulate(Strengths(CLUBS), season, season.fixtures, 0, seasons=20)
    points, positions = season.finish(simulation.results, simulation.group_matches)

    def lines(played, number):
        goals = (played.home_goals[number].tolist(), played.away_goals[number].tolist())
        return list(zip(played.fixtures.home, *goals, played.fixtures.away, strict=True))

    for number in range(20):
        record, upper, _ = at_the_split(regular[:30] + lines(simulation.results, number), rules)
        possible = lines(simulation.group_matches, number)
        add_up(record, [line for line in possible if (line[0] in upper) == (line[3] in upper)])
        assert points[:, number].tolist() == [record[club][0] for club in season.table.index]
        assert positions[:, number].tolist() == [places(record, upper)[club] for club in season.table.index]


LADDER = [(first, 1, 0, second) for first, second in combinations(CLUBS, 2)]  # A is top, and L is last
RATINGS = dict(zip(CLUBS, np.random.default_rng(0).normal(0, 0.25, len(CLUBS)), strict=True))


def finished(rules, play_offs=(), club="D", are_set=True, **columns):
    season = season_so_far(tidy_matches(frame(LADDER)), club, rules)
    if not play_offs:
        return season
    matches = tidy_matches(frame(play_offs, "play-off", "2021-05-01").assign(**columns))
    return season.with_play_offs(matches, rules_are_set=are_set)


def fates_of(season, seasons=20_000):
    positions = np.tile(np.arange(1, 13)[:, None], seasons)
    return decide_fates(
        season, positions, TeamRatings(np.tile([[each] for each in RATINGS.values()], seasons))
    )


def plain_tie(higher, lower, legs, advantage, ratings, random):
    """The winner, the loser, and the score of each leg, with any extra time."""

    def match(home, away, length=1):
        lead = advantage + ratings[home] - ratings[away]
        return np.array([random.poisson(length * np.exp(0.25 + sign * lead)) for sign in (1, -1)])

    first = match(lower, higher) if legs == 2 else np.zeros(2)
    last = match(higher, lower)
    if last[0] + first[1] == last[1] + first[0]:
        last += match(higher, lower, 1 / 3)
    margin = last[0] + first[1] - last[1] - first[0] or random.choice([1, -1])
    return *(higher, lower)[:: int(np.sign(margin))], [(lower, *first, higher), (higher, *last, lower)][
        -legs:
    ]


def plain_play_offs(clubs, shape, ratings, random, losers_go_on=False):
    """The last club left of three, four or six, given best first; and each match with its winner."""
    left = clubs[::-1] if losers_go_on else clubs
    order = left
    played = []
    while len(left) > 1:
        byes = {3: 1, 6: 2}.get(len(left), 0)
        is_neutral = len(left) == 2 and "neutral" in shape
        legs = 2 if "two" in shape and not is_neutral else 1
        playing = left[byes:]
        left = left[:byes]
        for pair in zip(playing[: len(playing) // 2], playing[::-1], strict=False):
            sides = sorted(pair, key=clubs.index)
            winner, loser, lines = plain_tie(*sides, legs, 0 if is_neutral else 0.14, ratings, random)
            left.append(loser if losers_go_on else winner)
            played += [(line, winner if line is lines[-1] else None) for line in lines]
        left.sort(key=order.index)
    return left[0], played


@pytest.mark.parametrize(("size", "shape"), list(product([4, 6], get_args(PlayOffShape))))
def test_play_offs_go_as_often_as_plain_ones_and_those_played_stand(size, shape):
    rules = LeagueRules(
        promotion_places=1,
        play_off_places=size,
        relegation_places=1,
        relegation_play_off_places=4,
        play_off_shape=shape,
    )
    random = np.random.default_rng(size)
    fates = fates_of(finished(rules))
    for found, clubs, is_lower in (
        (fates.promoted, CLUBS[1 : size + 1], False),
        (fates.relegated, CLUBS[7:11], True),
    ):
        trials = [plain_play_offs(clubs, shape, RATINGS, random, is_lower) for _ in range(2500)]
        shares = (
            pd.Series([last for last, _ in trials]).value_counts(normalize=True).reindex(CLUBS, fill_value=0)
        )
        shares["L" if is_lower else "A"] = 1
        assert found.mean(axis=1) == pytest.approx(shares.to_numpy(), abs=0.035)
        assert (found.sum(axis=0) == 2).all()
        for last, played in trials[:3]:
            lines, winners = zip(*played, strict=True)
            known = fates_of(finished(rules, lines, advanced=winners), 50)
            assert (known.relegated if is_lower else known.promoted)[CLUBS.index(last)].all()


def test_against_clubs_from_below_only_the_winner_stays_up():
    rules = LeagueRules(
        relegation_places=1, relegation_play_off_places=1, relegation_guests=3, play_off_shape="two legs"
    )
    random = np.random.default_rng(0)
    clubs = ["K", "x", "y", "z"]
    stays = [
        plain_play_offs(clubs, "two legs", dict.fromkeys(clubs, 0), random)[0] == "K" for _ in range(3000)
    ]
    assert fates_of(finished(rules)).relegated[10].mean() == pytest.approx(1 - np.mean(stays), abs=0.03)


def test_a_first_leg_counts_and_the_second_is_still_to_be_hosted():
    rules = LeagueRules(promotion_places=1, play_off_places=2, play_off_shape="two legs")
    fates = fates_of(finished(rules, [("C", 0, 4, "B")], club="B"))
    assert 0.95 < fates.promoted[1].mean() < 1
    assert fates.home_matches == {1: 1}


def test_a_club_hosts_its_semi_final_and_perhaps_the_final():
    fates = fates_of(finished(LeagueRules(promotion_places=1, play_off_places=4), club="B"))
    assert fates.home_matches[0] == 1
    assert fates.promoted[1].mean() < fates.home_matches[1] < 1


@pytest.mark.parametrize(
    ("lines", "rounds", "move"),
    [
        ([("C", 1, 2, "D")], ["SF"], None),
        ([("C", 2, 1, "D")], ["SF"], 0),
        ([("C", 1, 1, "D"), ("D", 3, 2, "E")], ["Semi-final", "Final"], 1),
        ([("C", 1, 2, "D"), ("D", 3, 2, "E")], None, 1),
        ([("D", 3, 2, "E")], ["Final"], 1),
        ([("D", 0, 1, "C")], ["Semi-final, 1st leg"], None),
        ([("C", 1, 2, "D"), ("D", np.nan, np.nan, "E")], None, None),
    ],
)
def test_a_clubs_own_play_off_matches_are_enough_with_no_rules_set(lines, rounds, move):
    assert settled_move(finished(LeagueRules(), lines, are_set=False, round=rounds)) == move


def test_the_ties_show_where_the_play_off_places_lie():
    rules = finished(LeagueRules(), [("C", 1, 2, "D")], are_set=False).rules
    assert (rules.promotion_places, rules.play_off_places) == (1, 4)
    lost = finished(LeagueRules(), [("x", 1, 0, "J"), ("J", 1, 1, "x")], club="J", are_set=False)
    assert (lost.rules.relegation_places, settled_move(lost)) == (2, -1)


@pytest.mark.parametrize(
    "change",
    [
        {"play_off_places": 8},
        {"relegation_places": 11},
        {"top_group": 11},
        {"top_group": 1},
        {"relegation_guests": 1},
    ],
)
def test_rules_that_cannot_work_are_refused_at_their_field(change):
    with pytest.raises(BadValue) as refusal:
        check_rules(LeagueRules(**change), LeagueRules(), 12)
    assert refusal.value.column in change


def test_home_and_away_add_up_to_the_table_and_form_counts_the_last_matches():
    lines = round_robin(CLUBS[:6], 2, np.random.default_rng(0))
    matches = tidy_matches(frame(lines))
    clubs = pd.Index(CLUBS[:6])
    home, away = (
        ground_table(matches, clubs, LeagueRules(), 5, at_home=side).set_index("club")
        for side in (True, False)
    )
    assert (home.played == 5).all()
    assert (home.points + away.points).to_dict() == league_table(matches, LeagueRules()).set_index(
        "club"
    ).points.to_dict()
    for row in form_table(matches, clubs, LeagueRules(), 3).itertuples():
        points = add_up({}, [line for line in lines if row.club in line][-3:])[row.club][0]
        assert row.points == points == 3 * row.form.count(1) + row.form.count(0)


@pytest.mark.parametrize("meetings", [2, 3, 4])
def test_a_postponed_match_is_played_once_however_often_the_pair_meets(meetings):
    matches = frame(round_robin(CLUBS[:4], meetings, np.random.default_rng(0))).assign(status=None)
    matches.loc[0, "status"] = "postponed"
    assert season_so_far(tidy_matches(matches), "A", LeagueRules()).fixtures.index.tolist() == [0]
    matches.loc[99] = {**matches.loc[0], "status": None, "date": pd.Timestamp("2021-01-01")}
    assert season_so_far(tidy_matches(matches), "A", LeagueRules()).fixtures.empty


@pytest.mark.parametrize(
    ("competition", "stage", "kind"),
    [
        ("North League", "Final", "play-off"),
        ("North Play-off SF", None, "play-off"),
        ("Bowl", "Final", "cup"),
    ],
)
def test_a_knockout_round_in_the_leagues_name_is_a_play_off(competition, stage, kind):
    league = frame(LADDER, None).assign(competition="North League")
    tie = frame([("C", 1, 2, "D")], None, "2021-05-01").assign(competition=competition, round=stage)
    assert tidy_matches(pd.concat([league, tie], ignore_index=True)).kind.iloc[-1] == kind


@pytest.mark.parametrize("rules", [rules for rules in SPLITS if rules.split_points == "kept"])
def test_a_split_is_seen_in_the_fixtures_and_expected_again(rules):
    random = np.random.default_rng(0)
    regular = round_robin(CLUBS[:8], rules.meetings, random)
    _, *groups = at_the_split(regular, rules)
    later = [line for group in groups for line in round_robin(group, rules.group_meetings, random)]
    whole = tidy_matches(frame(regular + later))
    begun = whole[: len(regular)]
    assert with_split_shown(LeagueRules(), whole, whole[:0]) == rules
    assert with_split_shown(LeagueRules(), begun, whole) == rules
    assert with_split_shown(LeagueRules(), begun, begun) == LeagueRules()
