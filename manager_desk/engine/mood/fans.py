"""All that the models know about one club's fans."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.mood.milestones import Milestone
from manager_desk.engine.mood.polls import Polls, Votes, leaders, turnout
from manager_desk.engine.mood.results import fans_log, league_zones

DEFAULT_MODEL = "Surprise"


@dataclass(frozen=True)
class MoodOptions:
    """The numbers are the paper's, for Brazil's Série A."""

    model: str = DEFAULT_MODEL
    rout: int = 3
    top_zone: int = 4
    bottom_zone: int = 4
    points_for_win: int = 3
    allow_for_wins: bool = True  # fans vote more after them


@dataclass(frozen=True)
class Fans:
    tidy: pd.DataFrame  # every club's matches
    club: str
    votes: Votes
    settings: MoodOptions
    milestones: tuple[Milestone, ...] = ()  # the earliest first
    rivals: frozenset[str] = frozenset()  # a match with one is a derby
    part: Callable[[pd.DataFrame], pd.Series] | None = None  # picks the only matches to look at

    @cached_property
    def log(self) -> pd.DataFrame:
        return fans_log(self.tidy, self.club, self.rivals)

    @cached_property
    def played(self) -> pd.DataFrame:
        played = self.log[self.log.played]
        return played[self.part(played)] if self.part else played

    def only(self, part: Callable[[pd.DataFrame], pd.Series]) -> "Fans":
        """With just the matches that it picks from the log, and the votes that followed them."""
        is_picked = np.r_[False, part(self.played)]
        follows_one = is_picked[np.searchsorted(self.days, self.votes.days, side="right")]
        return replace(self, votes=self.votes.only(follows_one), part=part)

    @cached_property
    def days(self) -> np.ndarray:
        return self.played.day.to_numpy()

    @cached_property
    def results(self) -> np.ndarray:
        return self.played.result.to_numpy(int)

    @cached_property
    def zones(self) -> np.ndarray:
        rules = self.settings
        return league_zones(
            self.tidy, self.club, self.days, rules.top_zone, rules.bottom_zone, rules.points_for_win
        )

    @cached_property
    def polls(self) -> Polls:
        return Polls.gather(self.votes, self.days)

    @cached_property
    def labels(self) -> np.ndarray:
        return self.polls.labels(len(self.days))

    @cached_property
    def polled(self) -> np.ndarray:
        """Whether each match had its poll."""
        return self.labels.sum(axis=1) > 0

    @cached_property
    def turnout(self) -> np.ndarray:
        """How much the fans vote after a defeat, a draw and a win, as multiples of the average."""
        own = self.polls.first_week
        return turnout(self.results[self.polls.matches[own]], self.polls.counts[own].sum(axis=1))

    def training_labels(self, before: int) -> np.ndarray:
        """The labels before that match, weighted up where their kind of result is seldom polled."""
        labels = self.labels[:before]
        results = self.results[:before]
        if not self.settings.allow_for_wins:
            return labels
        first = self.polled.argmax()
        return labels / turnout(results[first:], self.polled[first:before])[results + 1, None]

    def voted_moods(self, day: int) -> list[int]:
        """The most voted mood of the seven days up to that one: several in a tie, none without votes."""
        week = self.votes.in_week_to(day)
        counts = self.votes.counts[week]
        if self.settings.allow_for_wins:
            usual = np.r_[1, self.turnout[self.results + 1]]
            counts = counts / usual[np.searchsorted(self.days, self.votes.days[week], side="right"), None]
        return np.flatnonzero(leaders(counts.sum(axis=0))).tolist() if len(counts) else []

    def votes_after(self, position: int) -> np.ndarray:
        """Each mood's votes in the poll of the played match at that position."""
        return self.polls.counts[self.polls.first_week & (self.polls.matches == position)].sum(axis=0)

    def fresh_votes(self, day: int) -> np.ndarray:
        """Each mood's votes in the seven days up to that one, and since the last match."""
        fresh = self.votes.in_week_to(day) & (self.votes.days >= self.days[-1:, None]).all(axis=0)
        return self.votes.counts[fresh].sum(axis=0)
