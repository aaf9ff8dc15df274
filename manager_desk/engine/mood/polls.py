"""Fans' votes, gathered into polls."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.results import day_number
from manager_desk.engine.mood.scale import ONE_HOT, STEPS
from manager_desk.engine.tables import MOODS, VOTES
from manager_desk.errors import BadValue

WEEK = 7  # the paper's window: the mood on a day is the most voted of seven days
RECENT_DAYS = 28  # by judgement: with no vote for this long, a mood is only an estimate from results
TURNOUT_PRIOR = 3  # matches of average turnout that each kind of result starts with
# By judgement. A poll teaches the model in proportion to its size, and fully from this many votes:
# beyond that, who chose to vote matters more than how many did.
FULL_POLL = 10
MOST_VOTES = 200  # likewise, that count when today's votes are set against the model
# Until polls say otherwise, each step away from the most voted mood has 40% as many votes.
USUAL_SPLIT = 0.4 ** np.abs(STEPS[:, None] - STEPS)

POLLS = Table(
    "polls",
    (
        Column("date", Kind.DATE),  # of the last vote
        Column("is_survey", Kind.FLAG),
        Column("step", Kind.INTEGER),  # the most voted mood's place on the scale
        *(Column(mood, Kind.NUMBER) for mood in MOODS),  # its votes
    ),
)


@dataclass(frozen=True)
class Votes:
    """One club's votes, a row for each day on which there were any, and one for each survey."""

    days: np.ndarray
    counts: np.ndarray  # rows × moods
    is_survey: np.ndarray

    @classmethod
    def of(cls, votes: pd.DataFrame | None, club: str) -> "Votes":
        """The votes of that club or of no club, or BadValue naming the first unsound row."""
        try:
            votes = VOTES.check(pd.DataFrame() if votes is None else votes)
        except BadValue as error:
            if error.row is None:
                raise
            raise BadValue(f"Row {error.row} of the votes: {error}", error.column, error.row) from error
        votes = votes[(votes.club.fillna(club) == club) & (votes.votes > 0)].sort_values("votes")
        days, places = np.unique(day_number(votes.date), return_inverse=True)
        counts = np.zeros((len(days), len(MOODS)))
        np.add.at(counts, (places, votes.mood.map(MOODS.index).to_numpy(int)), votes.votes.to_numpy())
        return cls(days, counts, np.zeros(len(days), bool))

    def with_survey(self, last_day: int, counts: np.ndarray) -> "Votes":
        """However long it ran, it is known whole on the day of its last reply."""
        place = np.searchsorted(self.days, last_day, side="right")
        return Votes(
            np.insert(self.days, place, last_day),
            np.insert(self.counts, place, counts, axis=0),
            np.insert(self.is_survey, place, True),
        )

    def only(self, rows: np.ndarray) -> "Votes":
        return Votes(self.days[rows], self.counts[rows], self.is_survey[rows])

    def are_recent(self, days: np.ndarray | int) -> np.ndarray:
        """Whether anyone had voted lately, on each of those days."""
        latest = np.r_[-np.inf, self.days][np.searchsorted(self.days, days, side="right")]
        return days - latest <= RECENT_DAYS

    def in_week_to(self, day: int) -> np.ndarray:
        return (self.days > day - WEEK) & (self.days <= day)


@dataclass(frozen=True)
class Polls:
    """A poll is a week's votes, counted from the last match and closed early by the next, or a survey."""

    days: np.ndarray  # of each poll's last vote
    matches: np.ndarray  # the position of the match that it follows, or −1
    first_week: np.ndarray  # whether it is that match's own poll
    counts: np.ndarray  # polls × moods
    moods: np.ndarray  # the most voted; a tie goes to the votes nearest the match
    is_survey: np.ndarray  # which asks for the standing mood, and not about that match

    @classmethod
    def gather(cls, votes: Votes, match_days: np.ndarray) -> "Polls":
        weekly = cls._by_week(votes.only(~votes.is_survey), match_days)
        days = votes.days[votes.is_survey]
        counts = votes.counts[votes.is_survey]
        matches = np.searchsorted(match_days, days, side="right") - 1
        every = np.ones(len(days), bool)
        surveys = cls(days, matches, ~every, counts, counts.argmax(axis=1), every)
        order = np.argsort(np.r_[weekly.days, days], kind="stable")
        both = ([getattr(polls, field.name) for polls in (weekly, surveys)] for field in fields(cls))
        return cls(*(np.concatenate(parts)[order] for parts in both))

    @classmethod
    def _by_week(cls, votes: Votes, match_days: np.ndarray) -> "Polls":
        matches = np.searchsorted(match_days, votes.days, side="right") - 1
        weeks = (votes.days - np.r_[match_days, 0][matches]) // WEEK
        firsts = np.flatnonzero((np.diff(matches, prepend=-2) != 0) | (np.diff(weeks, prepend=0) != 0))
        counts = np.add.reduceat(votes.counts, firsts)
        return cls(
            np.maximum.reduceat(votes.days, firsts),
            matches[firsts],
            ((weeks == 0) & (matches >= 0))[firsts],
            counts,
            most_voted(counts, tie_break=votes.counts[firsts]),
            np.zeros(len(firsts), bool),
        )

    def labels(self, matches: int) -> np.ndarray:
        """Matches × moods: a one for the most voted mood after each match that had a poll."""
        labels = np.zeros((matches, len(MOODS)))
        labels[self.matches[self.first_week]] = ONE_HOT[self.moods[self.first_week]]
        return labels

    def frame(self) -> pd.DataFrame:
        """As POLLS."""
        dates = self.days.astype("datetime64[D]").astype(POLLS["date"].dtype)
        return pd.DataFrame(self.counts, columns=MOODS).assign(
            date=dates, is_survey=self.is_survey, step=self.moods
        )

    @cached_property
    def shares(self) -> np.ndarray:
        return self.counts / self.counts.sum(axis=1, keepdims=True)

    @cached_property
    def weights(self) -> np.ndarray:
        """How much each counts, from 0 to 1. A club whose polls are all small comes to go by those it has."""
        sizes = np.minimum(self.counts.sum(axis=1), FULL_POLL)
        usual = (FULL_POLL + sizes.cumsum() - sizes) / np.arange(1, len(sizes) + 1)
        return np.minimum(sizes / usual, 1)

    @cached_property
    def splits(self) -> np.ndarray:
        """How the fans divide (columns) in each mood (rows), as known before each poll and after the last.

        The chances of the moods times this table is the whole distribution of fans' feelings.
        """
        usual = USUAL_SPLIT / USUAL_SPLIT.sum(axis=1, keepdims=True)
        weighted = self.shares * self.weights[:, None]
        seen = np.vstack([usual[None], ONE_HOT[self.moods][:, :, None] * weighted[:, None]]).cumsum(axis=0)
        return seen / seen.sum(axis=2, keepdims=True)


def leaders(counts: np.ndarray) -> np.ndarray:
    return counts == counts.max(axis=-1, keepdims=True)


def most_voted(counts: np.ndarray, tie_break: np.ndarray) -> np.ndarray:
    return np.where(leaders(counts), tie_break, -1).argmax(axis=-1)


def poll_support(counts: np.ndarray) -> np.ndarray:
    """How far a poll supports each mood as the most popular, from 0 to 1.

    The leader has 1, a mood that nobody chose 0, and the rest exp(−z²/2), where z is the lead over them
    in standard errors: (leader − count) / √(leader + count).
    """
    leader = counts.max()
    return (counts > 0) * np.exp(-((leader - counts) ** 2) / (2 * (leader + counts)))


def turnout(results: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """The amount that follows a defeat, a draw and a win, as multiples of the average, shrunk towards 1."""
    if not amounts.any():
        return np.ones(3)
    kinds = results.astype(int) + 1
    totals = np.bincount(kinds, amounts / amounts.mean(), 3)
    matches = np.bincount(kinds, minlength=3)
    return (totals + TURNOUT_PRIOR) / (matches + TURNOUT_PRIOR)
