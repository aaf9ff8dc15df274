"""Where one season ends and the next begins.

The months alone cannot tell: Austria rests longer in winter than in summer, and Japan pauses for two months
in a World Cup year. So every break is a possible end of a season, and dynamic programming picks the cuts
with the best score. The score adds up, as log odds:

- for each cut, the length of its break, for the time of year;
- for each season, whether it fits in a year, does not run from spring to spring, and begins
  about a year after the last;
- return matches, which are at the other ground within a season, but at either ground in the next;
- newcomers, who do not appear in the middle of a season.
"""

import math

import numpy as np
import pandas as pd

# Lengths are in days. They and the log odds are by judgement, and packaging/studies/season_guess.py
# checks them on real leagues.
SHORTEST_BREAK = 14  # Russia had 17 days between two seasons in 2020
SUMMER_BREAK = 65  # a break this long is as likely as not to end a season
WINTER_BREAK = 110
OTHER_BREAK = 150
USUAL_SPAN = 335  # few seasons last longer
LONGEST_SPAN = 400
SHORTEST_CYCLE = 250  # from one close season to the next


OTHER_GROUND = math.log(0.9 / 0.5)
SAME_GROUND = math.log(0.1 / 0.5)
HOME_LOG_WEIGHT = 0.25  # a list of home matches has no return matches, and says less by its repeats
NEWCOMERS = -4.0  # and again for each doubling of their matches, up to three times in all
SPRING_TO_SPRING = -5.0
LEAST_ODDS = -8.0

_STOPPAGE = np.array(["2020-03-12", "2020-06-12"], "datetime64[D]").astype(int)  # when hardly anyone played
_SUMMER = (152, 232)  # days of the year: June to late August
_WINTER = (354, 397)  # Christmas to the end of January


class Schedule:
    """Matches in order of date, in blocks that the breaks separate. A season is a run of blocks."""

    def __init__(self, days: np.ndarray, sides: np.ndarray, known: np.ndarray) -> None:
        self.days = days
        self.months = days.astype("datetime64[D]").astype("datetime64[M]").astype(int)
        self.playing_days = days - (days.clip(*_STOPPAGE) - _STOPPAGE[0])
        self.edges = np.r_[0, self._breaks(known), len(days)]
        self.blocks = len(self.edges) - 1
        block = np.repeat(np.arange(self.blocks), np.diff(self.edges))
        self.appearances = np.zeros((self.blocks, sides.max() + 1), int)
        np.add.at(self.appearances, (block, sides), 1)
        self.pair = pd.factorize(sides.min(axis=0) * (sides.max() + 1) + sides.max(axis=0))[0]
        self.earlier_meetings, self.ground_odds = _rematches(self.pair, sides[0])
        # A whole league's matches are not independent evidence, so they count as two clubs' would.
        self.ground_odds *= min(1, 2 * self.appearances.sum(axis=0).max() / len(days))

    def season_starts(self) -> np.ndarray:
        """The position of the first match of each season but the first."""
        before = self.days[self.edges[1:-1] - 1]
        after = self.days[self.edges[1:-1]]
        lengths = np.diff(self.playing_days)[self.edges[1:-1] - 1]
        cut_odds = np.r_[0, _cut_odds(before, after, lengths), 0]
        cut_days = np.r_[-np.inf, (before + after) / 2, np.inf]
        best = np.r_[0, np.full(self.blocks, -np.inf)]
        began = np.zeros(self.blocks + 1, int)
        met = np.zeros(self.pair.max() + 1, int)
        for first in range(self.blocks):
            odds = self._season_odds(first, met)
            ends = first + 1 + np.arange(len(odds))
            too_soon = np.maximum(SHORTEST_CYCLE - (cut_days[ends] - cut_days[first]), 0)
            score = best[first] + odds + cut_odds[ends] - too_soon / 5
            better = score > best[ends]
            best[ends[better]] = score[better]
            began[ends[better]] = first
            np.add.at(met, self.pair[self.edges[first] : self.edges[first + 1]], 1)
        starts = [began[-1]]
        while starts[-1]:
            starts.append(began[starts[-1]])
        return self.edges[starts[-2::-1]]

    def _breaks(self, known: np.ndarray) -> np.ndarray:
        """The position of each match that may open a season. Where play never stops, July does."""
        july_years = (self.months - 6) // 12
        breaks = np.flatnonzero((np.diff(self.days) >= SHORTEST_BREAK) | (np.diff(july_years) > 0)) + 1
        inside = (self.days[breaks - 1, None] >= known[:, 0]) & (self.days[breaks, None] <= known[:, 1])
        return breaks[~inside.any(axis=1)]

    def _season_odds(self, first: int, met: np.ndarray) -> np.ndarray:
        """Of a season that opens with that block, for each block that could close it.

        `met` is how often each pair of clubs has met before it.
        """
        start = self.edges[first]
        spans = self.playing_days[self.edges[first + 1 :] - 1] - self.playing_days[start]
        count = max(1, int(np.searchsorted(spans, LONGEST_SPAN, "right")))
        stops = self.edges[first + 1 : first + 1 + count]
        rows = slice(start, stops[-1])
        meetings = self.earlier_meetings[rows] - met[self.pair[rows]]
        grounds = np.cumsum(self.ground_odds[rows] * ((meetings == 1) | (meetings == 3)))[stops - start - 1]
        newcomers = np.maximum.accumulate(_newcomers(self.appearances[first : first + count]))
        too_long = np.maximum(spans[:count] - USUAL_SPAN, 0)
        months = self.months[stops - 1] - self.months[start] // 12 * 12  # from its first January
        is_spring_to_spring = (self.months[start] % 12 < 5) & (months > 12)
        return grounds + NEWCOMERS * newcomers + SPRING_TO_SPRING * is_spring_to_spring - too_long / 8


def _rematches(pair: np.ndarray, home: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each match: how often the pair has met before, and the log odds that its ground gives."""
    order = np.argsort(pair, kind="stable")
    earlier = np.empty(len(pair), int)
    earlier[order] = np.arange(len(pair)) - np.searchsorted(pair[order], pair[order])
    is_reversed = np.empty(len(pair), bool)
    is_reversed[order] = home[order] != np.roll(home[order], 1)
    weight = 1 if (is_reversed & (earlier > 0)).any() else HOME_LOG_WEIGHT
    return earlier, weight * np.where(is_reversed, OTHER_GROUND, SAME_GROUND)


def _newcomers(appearances: np.ndarray) -> np.ndarray:
    """For each block (rows): how surely, from 0 to 3, new clubs (columns) join those seen twice.

    Stray cup opponents come all year. By Good and Turing's rule, the share of clubs seen once says how
    many such strangers to expect.
    """
    before = appearances.cumsum(axis=0) - appearances
    seen_once = (before == 1).sum(axis=1)
    is_settled = seen_once < 0.3 * (before > 0).sum(axis=1)
    expected = seen_once / before.sum(axis=1).clip(1)
    strangers = (appearances * (before == 0)).sum(axis=1)
    are_many = strangers / appearances.sum(axis=1) > 2 * expected + 0.015
    return is_settled * are_many * np.log2(strangers.clip(2, 8))


def _cut_odds(before: np.ndarray, after: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The log odds that a break from one day to another ends a season, by its length and time of year."""
    day_of_year = before - before.astype("datetime64[D]").astype("datetime64[Y]").astype("M8[D]").astype(int)

    def touches(first: int, last: int) -> np.ndarray:
        return (last - day_of_year) % 365 <= after - before + last - first

    even = np.select([touches(*_SUMMER), touches(*_WINTER)], [SUMMER_BREAK, WINTER_BREAK], OTHER_BREAK)
    return np.maximum(3 * np.log(lengths.clip(1) / even), LEAST_ODDS)
