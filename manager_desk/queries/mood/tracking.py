"""The one fitted mood model that every page and tab reads, and what it says of today."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.mood.fans import Fans, MoodOptions
from manager_desk.engine.mood.milestones import STAKES, MilestoneKind, TableZone, in_the_news
from manager_desk.engine.mood.polls import FULL_POLL
from manager_desk.engine.mood.results import day_number
from manager_desk.engine.mood.scale import (
    HAPPY,
    MOOD_CHANCES,
    UNHAPPY,
    happy_share,
    is_divided,
    is_mixed,
    median_mood,
)
from manager_desk.engine.mood.streaks import Derby, LatestResults, latest_results, recent_derby
from manager_desk.engine.mood.tracking import MoodTracker
from manager_desk.engine.mood.trends import TrendDirection, direction
from manager_desk.errors import NeedsData
from manager_desk.queries.league.matches import matches_seen_by
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import this_season
from manager_desk.queries.mood.milestones import CupProgress, cup_run, milestones, place_at_stake
from manager_desk.queries.mood.rivals import rivals
from manager_desk.queries.mood.votes import has_neutral_votes, votes_of
from manager_desk.queries.own_log import own_matches
from manager_desk.records.club import Club, remembered
from manager_desk.records.mood import MoodSettings


@dataclass(frozen=True)
class FreshPoll:
    """What the votes since the last match, and within the week, have said, if there were enough of them."""

    is_divided: bool
    steps_below_expected: int  # negative if they are brighter than the model had the mood


@dataclass(frozen=True)
class CurrentMood:
    step: int  # its place on the scale
    chances: np.ndarray
    split: np.ndarray  # the share of the fans in each mood
    direction: TrendDirection
    poll: FreshPoll | None
    results: LatestResults | None  # None before the first
    days_since_match: int
    milestones: list[MilestoneKind]  # while they are news
    place: TableZone | None
    are_places_assumed: bool
    cup_run: CupProgress | None
    derby: Derby | None  # before the last match

    @property
    def is_mixed(self) -> bool:
        return self.poll.is_divided if self.poll else is_mixed(self.chances)

    @property
    def is_happy(self) -> bool:
        return self.step <= HAPPY and not self.is_mixed

    @property
    def is_against_last_result(self) -> bool:
        """With no poll since: happy after a defeat, or unhappy after a win."""
        if self.poll or self.results is None or self.is_mixed:
            return False
        result = self.results.result
        return (result < 0 and self.step <= HAPPY) or (result > 0 and self.step >= UNHAPPY)


@remembered
def fans_of(club: Club, name: str) -> Fans:
    chosen = club.document(MoodSettings)
    rules = this_season(club).rules
    options = MoodOptions(
        model=chosen.model,
        rout=chosen.rout,
        top_zone=chosen.top_zone or max(rules.promotion_places + rules.play_off_places, 1),
        bottom_zone=chosen.bottom_zone or rules.relegation_places,
        points_for_win=rules.points_for_win,
        allow_for_wins=chosen.allow_for_wins,
    )
    fans = Fans(matches_seen_by(club, name), name, votes_of(club, name), options)
    return replace(fans, milestones=milestones(club), rivals=rivals(club)) if name == club.name else fans


def own_fans(club: Club) -> Fans:
    return fans_of(club, club.name)


@remembered
def tracker(club: Club) -> MoodTracker:
    """NeedsData unless the club has a result or a recent vote."""
    fans = own_fans(club)
    if fans.played.empty and not has_recent_votes(club):
        own_matches(club)  # with no matches at all, this says what to bring in
        raise NeedsData("The mood follows results. Enter the score of at least one match.", "matches")
    return MoodTracker.fit(fans)


def today(club: Club) -> int:
    """As the mood models count days."""
    return int(day_number(club.today))


def has_recent_votes(club: Club) -> bool:
    return bool(own_fans(club).votes.are_recent(today(club)))


@remembered
def current_mood(club: Club) -> CurrentMood:
    fitted = tracker(club)
    fans = fitted.fans
    day = today(club)
    has_results = not fans.played.empty
    knows_stakes = has_results and fitted.is_default
    place = place_at_stake(club) if knows_stakes else None
    stake = STAKES[place] if place else 0
    step, chances = fitted.on(day, stake)
    poll = None
    if (votes := fans.fresh_votes(day)).sum() >= FULL_POLL:
        foreseen = fitted.surprise.explained()[-1] if fans.polls.is_survey[-1] else fitted.model.on(day)
        shortfall = int(median_mood(votes / votes.sum()) - median_mood(foreseen)) if has_results else 0
        is_neutral = HAPPY < step < UNHAPPY and has_neutral_votes(club)
        poll = FreshPoll(is_divided(votes / votes.sum(), step) or is_neutral, shortfall)
    league_days = fans.days[fans.played.kind == "league"]
    return CurrentMood(
        step=step,
        chances=chances,
        split=fitted.split_on(day, stake),
        direction=direction(fitted.surprise, day),
        poll=poll,
        results=latest_results(fans) if has_results else None,
        days_since_match=day - int(fans.days[-1]) if has_results else 0,
        milestones=in_the_news(fans.milestones, league_days, day) if knows_stakes else [],
        place=place,
        are_places_assumed=not season_settings(club, current_season(club)).has_rules,
        cup_run=cup_run(club) if knows_stakes else None,
        derby=recent_derby(fans) if knows_stakes else None,
    )


def happy_chance(club: Club) -> float:
    """That the main mood today is good or great."""
    return happy_share(current_mood(club).chances)


@remembered
def played_moods(club: Club) -> pd.DataFrame:
    """The played rows of `fans_log`, with the `reaction` to each, the `trend`, and the step most `voted`.

    The MOOD_CHANCES are the standing mood's. Whether it is `from_votes` is as in the TIMELINE.
    """
    fitted = tracker(club)
    fans = fitted.fans
    if fans.played.empty:
        raise NeedsData("This page follows the results. Enter the score of at least one match.", "matches")
    voted = np.where(fans.polled, fans.labels.argmax(axis=1), np.nan)
    standing = pd.DataFrame(fitted.standing_track(), fans.played.index, MOOD_CHANCES.names)
    return fans.played.join([standing, fitted.timeline[["reaction", "trend", "from_votes"]]]).assign(
        voted=voted
    )
