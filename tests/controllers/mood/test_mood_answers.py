from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.charts.mood.scale import REACTIONS
from manager_desk.charts.rendering import render
from manager_desk.charts.theme import make_theme
from manager_desk.controllers.mood import attention, match_reaction, mood_figure, mood_now, section
from manager_desk.controllers.mood.accuracy import TOPICS, accuracy
from manager_desk.controllers.mood.ahead import next_match_mood
from manager_desk.controllers.mood.seasons import season_mood
from manager_desk.controllers.mood.summary import mood_today
from manager_desk.controllers.mood.wording import summed_up
from manager_desk.controllers.pages import PageId
from manager_desk.engine.mood.scale import summarise
from manager_desk.engine.tables import MOODS
from manager_desk.errors import DeskError, NeedsData
from manager_desk.queries.league.chances import simulated_results
from manager_desk.queries.mood import happy_chance, latest_poll, mood_draws
from manager_desk.queries.mood.ahead import likely_path
from manager_desk.queries.mood.tracking import played_moods, tracker
from manager_desk.records.club import Club
from manager_desk.records.cups import set_cup_terms
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import NOTES, VOTES, PollEdits, change_setting, save_poll
from tests.invented_fans import US, following, polls, run_of

FAVOURITES = {"odds_home": 1.4, "odds_away": 7}


def club_with(desk, matches, votes=(), wait=2):
    """The club, some days after its last result."""
    desk.apply(Edit("Add", lambda change: (change.add(MATCHES, matches), change.add(VOTES, votes))))
    desk.as_of = (matches.dropna(subset="home_goals").date.max() + pd.Timedelta(days=wait)).date()
    return Club(desk)


def words_of(club, headline, *charts):
    figures = [f"{figure.value} {figure.note}" for figure in headline.figures]
    hovers = [
        text for chart in charts for text in render(chart, make_theme(), club.formats, (600, 300)).hover_texts
    ]
    return "\n".join([headline.sentence, *figures, *(notice.text for notice in headline.notices), *hovers])


@pytest.mark.parametrize(
    ("matches", "reason"),
    [
        (run_of(1, -1, -2, **FAVOURITES), "two defeats as favourites"),
        (run_of(-1, -1, 0, -1), "a defeat at home to Side 3, which makes it four without a win this season"),
        (run_of(1, 0, 1, -1), "a defeat at home to Side 3, after three matches unbeaten this season"),
        (run_of(1, 1, 1), "three wins in a row this season"),
        (run_of(0, 1, 1, 1), "three wins in a row"),
        (run_of(-1, 1, 0, 1, -1), "after three matches unbeaten"),
        (run_of(-1, 0, -1, 4), "a big win at home to Side 3, after three matches without a win this season"),
        (run_of(-1, kind="cup", advanced=US), "went through in the cup against Side 0"),
        (run_of(-3, 1, kind=["league", "friendly"]), "a heavy defeat at home to Side 0"),
    ],
)
def test_the_reason_is_the_latest_results_in_a_few_words(desk, matches, reason):
    assert mood_now(club_with(desk, matches)).reason.endswith(reason)


def test_the_close_season_is_the_reason_in_summer(desk):
    now = mood_now(club_with(desk, run_of(-3, -3, -3), wait=70))
    assert now.reason == "No match for 10 weeks, so feelings have cooled"
    assert now.headline.figures[2].value == "Calming"


def test_feelings_that_have_cooled_are_mixed_even_for_fans_whom_polls_have_shown_to_be_predictable(desk):
    matches = run_of(*[2, 0, -2] * 5)
    votes = polls(matches.date, ["great", "worry", "terrible"] * 5)
    assert mood_now(club_with(desk, matches, votes, wait=400)).word == "Mixed"


def test_without_recent_votes_everything_says_so_and_gives_no_percentages(desk):
    matches = pd.concat([run_of(1, 2, start="2024-09-07"), run_of(*[-2] * 6, None, None, **FAVOURITES)])
    club = club_with(desk, matches, polls(["2025-01-01"], ["good"], 50))
    first = mood_today(club)
    pack = section(club)
    assert first.split is None
    assert "estimated from results" in first.headline.sentence
    for answer in (season_mood(club), season_mood(club, other="2024-25")):
        assert "estimated from results" in answer.headline.sentence
        assert "estimated from results" in answer.chart.title
        assert "%" not in words_of(club, answer.headline, answer.chart)
    assert "estimated from results" in pack.basis
    assert [notice.page for notice in pack.headline.notices] == [PageId.MOOD_SEASON, PageId.MOOD_NOW]


def test_votes_count_as_recent_for_four_weeks(desk):
    club = club_with(desk, run_of(1), polls(["2025-08-02"], ["good"], 50), wait=28)
    assert mood_now(club).from_votes
    desk.as_of = date(2025, 8, 31)
    assert not mood_now(Club(desk)).from_votes


def test_a_winning_side_has_no_warnings_unless_the_votes_sour(desk):
    matches = run_of(*[1] * 8, None)
    assert attention(club_with(desk, matches)) == []
    desk.apply(Edit("Add", lambda change: change.add(VOTES, following(matches.tail(4).head(3), gloom=2))))
    assert "three polls are about" in attention(Club(desk))[-1].text


def test_a_season_of_mostly_good_results_is_typically_good(desk):
    headline = season_mood(club_with(desk, run_of(*[2, 2, 2, 2, -1] * 4))).headline
    assert "16 of 20 results pleased the fans, and 4 let them down" in headline.sentence
    assert headline.figures[0].value == "Good"


def test_wins_and_defeats_by_turns_swing_the_reaction_but_not_the_mood(desk):
    club = club_with(desk, run_of(*[2, -2] * 6, None))
    rows = season_mood(club).sheet.rows
    assert set(rows.mood) == {"Mixed"}
    assert set(rows.felt) == {"Pleased", "Let down"}
    assert rows.felt.tolist() == [match_reaction(club, match).value for match in rows.index]
    assert set(next_match_mood(club).rows.mood) <= set(REACTIONS.values())


def test_results_as_expected_leave_mixed_feelings_and_the_last_poll_in_view(desk):
    now = mood_now(club_with(desk, run_of(1, 1, 0, 0, 0, 0), polls(["2025-08-03"], ["good"], 30)))
    assert (now.word, now.figure.tone, now.headline.figures[-1].value) == ("Mixed", "plain", "100% happy")


def test_the_words_name_the_longest_bar():
    assert summed_up(summarise(np.array([0.4, 0.3, 0.2, 0.1, 0, 0]))) == "Good or great"
    assert summed_up(summarise(np.array([0.3, 0.4, 0.2, 0.1, 0, 0]))) == "Good"


@pytest.mark.parametrize(
    ("votes", "word", "warning"),
    [([26, 22, 18], "Mixed", "is sliding"), ([50, 5, 5], "Good", "may not last")],
)
def test_a_slide_does_not_contradict_a_fresh_poll(desk, votes, word, warning):
    matches = run_of(*[-1] * 6)
    poll = pd.DataFrame({"date": matches.date.max(), "mood": ["good", "worry", "sad"], "votes": votes})
    club = club_with(desk, matches, poll)
    assert mood_now(club).word == word
    assert warning in attention(club)[0].text


def test_an_empty_club_needs_matches_and_raises_no_alarm(desk):
    assert attention(Club(desk)) == []
    with pytest.raises(NeedsData) as need:
        section(Club(desk))
    assert need.value.table == "matches"


def test_votes_alone_give_a_mood(desk):
    desk.apply(Edit("Add", lambda change: change.add(VOTES, polls([desk.today], ["bad"], 30))))
    headline = section(Club(desk)).headline
    assert "The fans feel bad" in headline.sentence
    assert not [figure for figure in headline.figures if "results" in figure.note]


@pytest.mark.parametrize(
    ("day", "reason"), [("2025-01-02", "already a poll"), ("2152-01-01", "not come yet")]
)
def test_a_poll_is_not_moved_onto_another_or_into_the_future(desk, day, reason):
    votes = polls(["2025-01-01", "2025-01-02"], ["bad", "good"], 30)
    desk.apply(Edit("Add", lambda change: change.add(VOTES, votes)))
    with pytest.raises(DeskError, match=reason):
        desk.apply(PollEdits().edit({1: {"date": pd.Timestamp(day)}}))
    assert Club(desk).votes.date.tolist() == votes.date.tolist()


def chances_of(club):
    rows = next_match_mood(club).rows
    return dict(zip(rows.result, rows.chance.str.strip("<>%").astype(int), strict=True))


def test_the_outcomes_of_the_next_match_are_all_that_can_happen(sample_desk):
    club = Club(sample_desk)
    assert sum(chances_of(club).values()) == pytest.approx(100, abs=2)
    assert next_match_mood(club).rows.mood.nunique() > 2


def test_a_tie_is_drawn_only_where_there_are_replays(desk):
    away = run_of(None, start="2025-08-09", home="Eastby", away=US, odds_home=9, odds_draw=5, odds_away=1.3)
    club = club_with(desk, pd.concat([run_of(1), away.assign(kind="cup", competition="Vase")]), wait=7)
    assert list(chances_of(club)) == ["Winning the tie", "Losing the tie"]
    assert chances_of(club)["Winning the tie"] > 2 * chances_of(club)["Losing the tie"]
    desk.apply(set_cup_terms(int(club.matches.competition_id.iloc[-1]), {"after_a_draw": "replay"}))
    assert list(chances_of(Club(desk))) == ["Winning the tie", "A draw", "Losing the tie"]


def test_one_vote_only_nudges_the_mood_and_a_full_poll_decides_it(desk):
    matches = run_of(*[2] * 8)
    before = happy_chance(club_with(desk, matches))
    poll = {"date": matches.date.max(), "terrible": 1}
    desk.apply(save_poll(poll, US, desk.today))
    assert 0 < before - happy_chance(Club(desk)) < 0.2
    assert mood_now(Club(desk)).figure.tone == "good"
    desk.apply(save_poll(poll | {"terrible": 60}, US, desk.today))
    assert (mood_now(Club(desk)).word, latest_poll(Club(desk)).replies) == ("Terrible", 61)


def test_a_range_that_says_nothing_is_not_given(sample_desk):
    assert mood_figure(Club(sample_desk), "", np.full(6, 1 / 6)).note == "it turns on the results"
    assert mood_figure(Club(sample_desk), "", np.array([0.5, 0.5, 0, 0, 0, 0])).note == "likely great to good"


def test_the_path_is_the_season_outlooks(sample_desk):
    club = Club(sample_desk)
    path = likely_path(club)
    path = path[(path.kind == "league").cummin()]  # the outlook plays no cup ties
    assert len(path) > 2
    seasons = simulated_results(club).of(club.name)
    draws = mood_draws(club, seasons.fixtures.index, seasons.margins(club.name))
    assert path[list(MOODS)].to_numpy() == pytest.approx(draws[: len(path)])


def test_an_earlier_day_looks_the_same_now_as_it_did_then(sample_desk):
    now = played_moods(Club(sample_desk))
    sample_desk.as_of = date(2025, 11, 1)
    then = played_moods(Club(sample_desk))
    pd.testing.assert_frame_equal(then, now.head(len(then)))


def test_the_chosen_model_drives_the_tab(sample_desk):
    before = tracker(Club(sample_desk)).timeline
    sample_desk.apply(change_setting("model", "HMM2Z"))
    after = played_moods(Club(sample_desk))
    assert np.allclose(after.great.head(100), before.great.head(100))  # before the first poll
    assert not np.allclose(after.great.tail(10), before.great.tail(10))
    shapes = [accuracy(Club(sample_desk), view) for view in TOPICS]
    assert [(each.sheet is not None, each.chart is not None) for each in shapes] == [
        (1, 1),
        (0, 1),
        (0, 1),
        (1, 0),
        (1, 0),
    ]


@pytest.mark.parametrize(("name", "value"), [("model", "M9"), ("rout", 1), ("top_zone", 21)])
def test_absurd_settings_are_refused(desk, name, value):
    with pytest.raises(DeskError):
        desk.apply(change_setting(name, value))


def test_the_latest_poll_gives_shares_of_all_its_replies(desk):
    assert latest_poll(Club(desk)) is None
    days = pd.to_datetime(["2025-08-02", "2025-08-02", "2025-08-03", "2025-08-04"])
    votes = pd.DataFrame({"date": days, "mood": ["great", "worry", "good", "bad"], "votes": [50, 20, 20, 10]})
    club = club_with(desk, run_of(1), votes)
    assert latest_poll(club) == (days[-1], 100, pytest.approx(0.7), pytest.approx(0.1))
    assert happy_chance(club) > 0.9


def test_a_later_note_is_not_shown_as_of_an_earlier_day(sample_desk):
    assert len(Club(sample_desk).table(NOTES)) == 4
    sample_desk.as_of = date(2025, 9, 2)
    assert season_mood(Club(sample_desk)).notes.note.tolist() == ["Top scorer sold", "Head coach sacked"]


def poll_after(matches, **counts):
    day = matches.date.max() + pd.Timedelta(days=1)
    return [{"date": day, "mood": mood, "votes": votes} for mood, votes in counts.items()]


@pytest.mark.parametrize(("votes", "reaction"), [(30, "Good"), (3, "Let down")])
def test_a_full_poll_outranks_the_reaction_that_the_result_suggests(desk, votes, reaction):
    matches = run_of(0, odds_draw=5, **FAVOURITES)
    now = mood_now(club_with(desk, matches, poll_after(matches, good=votes)))
    assert now.headline.figures[1].value == reaction


@pytest.mark.parametrize(
    ("counts", "word"),
    [
        ({"good": 25, "worry": 18, "bad": 46, "terrible": 32}, "Bad"),
        ({"good": 40, "sad": 25, "bad": 35}, "Mixed"),
        ({"great": 30, "good": 30, "bad": 40}, "Mixed"),
    ],
)
def test_a_majority_decides_a_poll_unless_the_most_voted_mood_is_against_it(desk, counts, word):
    matches = run_of(0)
    assert mood_now(club_with(desk, matches, poll_after(matches, **counts))).word == word


def test_a_shoot_out_is_a_draw_and_a_walkover_ends_a_run_as_in_the_clubs_form(desk):
    matches = run_of(0, -1, 1, -1, -1, kind=["cup", *["league"] * 4])
    club = club_with(
        desk, matches.assign(advanced=[US, None, US, None, None], status=[None, None, "awarded", None, None])
    )
    assert season_mood(club).sheet.rows.letter.tolist() == ["L", "L", "L", "D"]
    assert "two defeats" in mood_now(club).reason
