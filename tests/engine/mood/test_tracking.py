import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine import track_mood
from manager_desk.engine.mood.fans import MoodOptions
from manager_desk.engine.mood.scale import STEPS
from manager_desk.engine.mood.tracking import MODELS, MoodTracker
from manager_desk.engine.tables import MOODS
from manager_desk.errors import BadValue, DeskError, NeedsData
from tests.invented_fans import US, fans, following, league, polls, run_of

EVERY_MODEL = pytest.mark.parametrize("model", MODELS)
MATCHES = league(2)
VOTES = following(MATCHES)


def gloom(matches, votes=None):
    """The expected step after the last match, from 0 for great to 5 for terrible."""
    return track_mood(matches, US, votes=votes)[list(MOODS)].iloc[-1] @ STEPS


def test_the_first_match_has_the_formulas_values():
    row = track_mood(run_of(2, odds_home=2, odds_draw=4, odds_away=4), US).iloc[0]
    assert row.reaction == pytest.approx(1 + 2 / 3 - 0.25)
    assert row.trend == pytest.approx(row.reaction * (1 - 0.5 ** (1 / 6)))
    assert (row.mood, row.from_votes) == ("good", False)


def test_a_better_score_leaves_a_better_mood_up_to_three_goals():
    levels = [gloom(run_of(0, margin)) for margin in range(-4, 5)]
    assert levels == sorted(levels, reverse=True)
    assert len(set(levels)) == 7


def test_a_defeat_hurts_favourites_more():
    assert gloom(run_of(-1, odds_home=1.3, odds_away=9)) > gloom(run_of(-1, odds_home=9, odds_away=1.3)) + 0.5


def test_going_through_on_a_heavy_defeat_beats_going_out_on_a_big_win():
    through = run_of(-4, kind="cup", advanced=US)
    out = run_of(4, kind="cup", advanced="Side 0")
    assert gloom(through) < gloom(run_of(0)) < gloom(out)


def test_a_friendly_matters_less():
    assert gloom(run_of(0)) < gloom(run_of(-3, kind="friendly")) < gloom(run_of(-1))


@EVERY_MODEL
def test_the_close_season_calms_the_mood(model):
    slump = pd.concat([MATCHES, run_of(-3, -3, -3, start="2026-04-25")], ignore_index=True)
    tracker = MoodTracker.fit(fans(slump, VOTES, model=model))
    soon, later = (tracker.on(tracker.fans.days[-1] + wait)[1] @ STEPS for wait in (10, 90))
    assert soon > later > 2


def test_last_seasons_slump_is_mostly_forgotten():
    resumed, unbroken = (
        track_mood(pd.concat([run_of(*[-2] * 8), run_of(0, start=day)]), US).trend.iloc[-1]
        for day in ("2026-01-01", "2025-09-27")
    )
    assert unbroken / 3 < resumed < 0


def test_votes_teach_the_clubs_own_level_and_recent_ones_count_most():
    draws = run_of(*[0] * 20)
    souring = ["great"] * 10 + ["terrible"] * 10
    cheering = ["terrible"] * 10 + ["great"] * 10
    assert gloom(draws, polls(draws.date, souring)) > gloom(draws) + 1
    assert gloom(draws, polls(draws.date, cheering)) < gloom(draws) - 1


def test_fans_who_ignore_results_flatten_the_reaction():
    matches = run_of(*[3, -3] * 20)
    track = track_mood(matches, US, votes=polls(matches.date, ["worry"] * 40))
    assert track.mood.head(1).tolist() == ["great"]
    assert set(track.mood.tail(4)) == {"worry"}


def test_a_poll_counts_by_its_size_up_to_a_limit():
    draws = run_of(*[0] * 6)

    def after(last_poll):
        return gloom(draws, polls(draws.date[:5], ["good"] * 4 + ["terrible"], [50] * 4 + [last_poll]))

    assert after(1) < after(5) < after(50) == after(5000)


@EVERY_MODEL
@pytest.mark.parametrize("day", ["2024-08-20", "2024-12-14", "2025-08-02", "2025-11-30"])
def test_a_later_match_or_vote_never_changes_an_earlier_mood(model, day):
    settings = MoodOptions(model=model, top_zone=2, bottom_zone=2)
    then = track_mood(MATCHES[MATCHES.date <= day], US, votes=VOTES[VOTES.date <= day], settings=settings)
    now = track_mood(MATCHES, US, votes=VOTES, settings=settings)
    pd.testing.assert_frame_equal(then, now[now.date <= day])


@EVERY_MODEL
def test_the_forecast_for_a_result_is_the_mood_once_it_has_happened(model):
    last = MATCHES.date.max()
    matches = pd.concat([MATCHES, run_of(2, start=last + pd.Timedelta(days=7))], ignore_index=True)
    votes = VOTES[VOTES.date < last - pd.Timedelta(days=7)]
    happened = MoodTracker.fit(fans(matches, votes, model=model))
    if model == "HMM2Z":
        happened.fans.zones[-1] = happened.fans.zones[-2]
        happened = MoodTracker.fit(happened.fans)
    forecast = MoodTracker.fit(fans(MATCHES, votes, model=model)).model.after(
        happened.fans.log.tail(1), np.array([[2]])
    )
    assert forecast[0] == pytest.approx(happened.model.track()[-1])


@EVERY_MODEL
def test_many_draws_are_the_average_of_each(model):
    matches = pd.concat([MATCHES, run_of(None, None, None, start="2026-05-01")], ignore_index=True)
    tracker = MoodTracker.fit(fans(matches, VOTES, model=model))
    fixtures = tracker.fans.log.tail(3)
    margins = np.array([[1, 0, -3], [-1, 4, 0]])
    each = [tracker.model.after(fixtures, draw[None]) for draw in margins]
    assert tracker.model.after(fixtures, margins) == pytest.approx(np.mean(each, axis=0))


def test_the_weeks_poll_has_the_last_word_until_the_next_match():
    poll = polls(["2025-08-03"] * 3, ["bad", "terrible", "sad"], [40, 36, 5])
    tracker = MoodTracker.fit(fans(run_of(3), poll))
    mood, chances = tracker.on(tracker.fans.days[0] + 2)
    assert MOODS[mood] == "bad"
    assert 0.4 < chances[5] < chances[4] < 0.6
    assert tracker.split_on(tracker.fans.days[0] + 2)[4] == pytest.approx(40 / 81, abs=0.03)
    overtaken = MoodTracker.fit(fans(run_of(3, 3), poll))
    day = overtaken.fans.days[1]
    assert overtaken.on(day)[1] == pytest.approx(overtaken.surprise.standing(day))
    assert overtaken.on(day)[0] < mood


@EVERY_MODEL
def test_row_order_duplicates_and_other_clubs_votes_do_not_matter(model):
    settings = MoodOptions(model=model)
    matches = pd.concat([MATCHES, MATCHES.head(30)]).sample(frac=1, random_state=1)
    votes = pd.concat([VOTES, following(MATCHES, "Side 1")]).sample(frac=1, random_state=1)
    pd.testing.assert_frame_equal(
        track_mood(matches, US, votes=votes, settings=settings),
        track_mood(MATCHES, US, votes=VOTES, settings=settings),
    )


@given(
    margins=st.lists(st.integers(-199, 199), min_size=1, max_size=25),
    odds=st.sampled_from([None, 0, 1, 1.001, 1e4, np.inf]),
    votes=st.lists(
        st.tuples(st.integers(-400, 600), st.sampled_from(MOODS), st.sampled_from([0, 1e-300, 1, 1e9]))
    ),
    model=st.sampled_from(MODELS),
)
def test_any_sound_data_give_six_chances_that_add_up_to_one(margins, odds, votes, model):
    rows = pd.DataFrame(votes, columns=["date", "mood", "votes"])
    rows["date"] = pd.Timestamp("2025-08-02") + pd.to_timedelta(rows.date, "D")
    tracker = MoodTracker.fit(fans(run_of(*margins, odds_home=odds), rows, model=model))
    chances = np.vstack([tracker.timeline[list(MOODS)], tracker.on(tracker.fans.days[-1] + 3)[1]])
    assert len(chances) == len(margins) + 1
    assert (chances >= 0).all()
    assert chances.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("mood", MOODS)
def test_the_same_vote_for_years_ends_in_that_mood(mood):
    draws = run_of(*[0] * 300)
    assert track_mood(draws, US, votes=polls(draws.date, [mood] * 300)).mood.iloc[-1] == mood


@pytest.mark.parametrize(
    "matches", [pd.DataFrame(), run_of(None, None), run_of(1, home="Others"), run_of(1, date=None, away=None)]
)
def test_no_results_is_a_named_error(matches):
    with pytest.raises(NeedsData, match="none for Home Town"):
        track_mood(matches, US)


@pytest.mark.parametrize(
    ("mood", "votes", "reason"),
    [("livid", 1, "must be among"), ("sad", -2, "less than 0"), (None, 1, "blank")],
)
def test_unsound_votes_are_refused_with_their_row(mood, votes, reason):
    with pytest.raises(BadValue, match=f"Row 1 of the votes: .*{reason}"):
        track_mood(run_of(1), US, votes=polls(["2025-08-02"] * 2, ["good", mood], [3, votes]))


def test_an_unknown_model_is_refused():
    with pytest.raises(DeskError, match="no mood model called M9"):
        track_mood(run_of(1), US, settings=MoodOptions(model="M9"))
