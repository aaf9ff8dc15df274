"""Play-offs, played out in every simulated season.

The best seeds have any byes, and in each round the best of the rest meets the worst and is at home last.
A tie that is really listed takes the place of a simulated one. Where a league's own clubs play to avoid
relegation, it is the loser who goes on to the next round.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.league.knockout import SHOOT_OUT, chance_through
from manager_desk.engine.league.play_off_ties import PlayOffTie
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.simulation import TeamRatings
from manager_desk.engine.league.strengths import Expectation

_GAPS = np.linspace(-2, 2, 41)  # between two ratings; the chance of winning a tie is interpolated on these


@dataclass(frozen=True)
class Fates:
    """Each is clubs × seasons, in the order of the table."""

    promoted: np.ndarray
    relegated: np.ndarray
    in_play_offs: np.ndarray
    in_relegation_play_offs: np.ndarray
    home_matches: dict[int, float]  # the chance that the club hosts an unlisted match, by match day from 0


def decide_fates(season: LeagueSeason, positions: np.ndarray, ratings: TeamRatings, seed: int = 0) -> Fates:
    """`positions` are the final ones (clubs × seasons). A club that is in play-offs takes no other place."""
    random = np.random.default_rng(seed)
    zones = season.rules.zones(len(season.table))
    upper = _Bracket(season, positions, ratings, random, for_promotion=True)
    lower = _Bracket(season, positions, ratings, random, for_promotion=False)
    won = upper.play()
    last_left = lower.play()
    lost = last_left if lower.losers_go_on else lower.entered & ~last_left
    is_settled = ~upper.entered & ~lower.entered
    return Fates(
        promoted=((zones == "promotion")[positions - 1] & is_settled) | (won & (not season.is_top_division)),
        relegated=((zones == "relegation")[positions - 1] & is_settled) | lost,
        in_play_offs=upper.entered,
        in_relegation_play_offs=lower.entered,
        home_matches={day: upper.hosted[day] + lower.hosted[day] for day in {*upper.hosted, *lower.hosted}},
    )


class _Bracket:
    """One set of play-offs. Sides are numbered: the table's clubs, and then the guests."""

    def __init__(
        self,
        season: LeagueSeason,
        positions: np.ndarray,
        ratings: TeamRatings,
        random: np.random.Generator,
        *,
        for_promotion: bool,
    ) -> None:
        rules = season.rules
        clubs = season.table.index
        zone = "play-offs" if for_promotion else "relegation play-offs"
        places = np.flatnonzero(rules.zones(len(clubs)) == zone) + 1
        self.ties = [tie for tie in season.ties if tie.for_promotion == for_promotion]
        self.entered = np.zeros(positions.shape, bool)
        self.hosted: dict[int, float] = defaultdict(float)
        self.losers_go_on = False
        self.field = np.empty((0, positions.shape[1]), int)
        if not len(places):
            return
        named = pd.Index([club for tie in self.ties for club in tie.clubs], dtype="str").unique()
        self.names = clubs.append(named.difference(clubs))
        stated = rules.play_off_guests if for_promotion else rules.relegation_guests
        due = max(stated, int(len(places) == 1))  # a club cannot play itself
        guests = max(due, len(self.names) - len(clubs))
        self.losers_go_on = not for_promotion and not due
        self.shape = rules.play_off_shape
        self.own = clubs.get_loc(season.club)
        self.ratings = ratings
        self.random = random
        self.seasons = np.arange(positions.shape[1])

        def with_guests(values: np.ndarray, theirs: np.ndarray | int) -> np.ndarray:
            return np.vstack([values, np.broadcast_to(theirs, (guests, len(self.seasons)))])

        distance = abs(positions - positions.clip(places[0], places[-1]))
        # Nothing is known of a guest, so it is taken to be like the clubs that it joins.
        self.strength = with_guests(ratings.values, (ratings.values * (distance == 0)).sum(0) / len(places))
        self.seeds = with_guests(positions, 0 if for_promotion else len(clubs) + 1)
        claim = with_guests(distance, -1)
        claim[self.names.get_indexer(named)] = -2
        self.field = claim.argsort(axis=0, kind="stable")[: max(len(places) + due, len(named))]
        self.entered = self._marked(self.field)

    def play(self) -> np.ndarray:
        """Clubs × seasons: which is the last one left."""
        field = self.field
        if not len(field):
            return self.entered
        rounds = (len(field) - 1).bit_length()
        day = 0
        for number, listed in enumerate(self._listed_by_round(rounds)):
            is_final = number == rounds - 1
            is_neutral = is_final and self.shape.endswith("neutral final")
            legs = 2 if self.shape.startswith("two legs") and not is_neutral else 1
            count = len(field) - 2 ** (rounds - number - 1)
            listed = listed[-count:]
            others = self._seeded(field, last=[club for tie in listed for club in tie.clubs])
            others = others[: len(field) - 2 * len(listed)]
            byes = len(field) - 2 * count
            going_on = [*others[:byes], *(self._play_listed(tie, legs, is_neutral, day) for tie in listed)]
            for pair in range(count - len(listed)):
                sides = (others[byes + pair], others[-1 - pair])
                hosts, visitors = sides[::-1] if self.losers_go_on else sides
                going_on.append(self._play_tie(hosts, visitors, legs, is_neutral))
                for leg, side in enumerate([visitors, hosts][-legs:] * (not is_neutral)):
                    self.hosted[day + leg] += (side == self.own).mean()
            field = np.array(going_on)
            day += legs
        return self._marked(field)

    def _listed_by_round(self, rounds: int) -> list[list[PlayOffTie]]:
        """A tie is in the round that it names, or else in the first that both of its sides have reached."""
        byes = self._seeded(self.field, last=[])[: 2**rounds - len(self.field), 0]
        reached = {club: int(side in byes) for side, club in enumerate(self.names)}
        by_round: list[list[PlayOffTie]] = [[] for _ in range(rounds)]
        for tie in self.ties:
            before_final = tie.rounds_before_final
            number = (
                max(reached[club] for club in tie.clubs)
                if before_final is None
                else rounds - 1 - before_final
            )
            by_round[min(max(number, 0), rounds - 1)].append(tie)
            reached |= dict.fromkeys(tie.clubs, number + 1)
        return by_round

    def _play_listed(self, tie: PlayOffTie, legs: int, is_neutral: bool, day: int) -> np.ndarray:
        """The side that goes on, in each season."""
        legs = 2 if tie.has_two_legs else legs
        hosts, visitors = tie.clubs[::-1] if legs == 2 else tie.clubs
        sides = [np.full(len(self.seasons), self.names.get_loc(club)) for club in (hosts, visitors)]
        after = tie.legs.date.max()
        again = {club for each in self.ties if each.legs.date.min() > after for club in each.clubs}
        if (hosts in again) != (visitors in again):
            return sides[visitors in again]
        left = max(0, legs - tie.legs.outcome.count())
        if tie.stated_winner:
            return sides[(tie.stated_winner == visitors) != self.losers_go_on]
        if len(tie.legs) < legs:
            self.hosted[day + 1] += float(sides[0][0] == self.own)
        return self._play_tie(sides[0], sides[1], left, is_neutral, tie.lead(hosts))

    def _play_tie(
        self, hosts: np.ndarray, visitors: np.ndarray, legs: int, is_neutral: bool, ahead: int = 0
    ) -> np.ndarray:
        """The side that goes on, with so many legs left. The hosts are those of the last leg."""

        def leg(gaps: np.ndarray) -> Expectation:
            lead = gaps + self.ratings.advantage * (not is_neutral)
            return Expectation(np.full_like(gaps, self.ratings.level), lead, np.zeros_like(gaps))

        if legs:
            curve = chance_through(leg(_GAPS), ahead=ahead, first_leg=leg(-_GAPS) if legs == 2 else None)
        else:
            curve = np.full_like(_GAPS, ahead > 0 if ahead else SHOOT_OUT)
        gap = self.strength[hosts, self.seasons] - self.strength[visitors, self.seasons]
        hosts_win = self.random.random(len(gap)) < np.interp(gap, _GAPS, curve)
        return np.where(hosts_win != self.losers_go_on, hosts, visitors)

    def _seeded(self, field: np.ndarray, last: list[str]) -> np.ndarray:
        """Each season's sides, with those first that the table has put nearest to the end, but for `last`."""
        seeds = self.seeds[field, self.seasons] * (-1 if self.losers_go_on else 1)
        is_last = np.isin(field, self.names.get_indexer(pd.Index(last)))
        return np.take_along_axis(field, np.lexsort([seeds, is_last], axis=0), axis=0)

    def _marked(self, field: np.ndarray) -> np.ndarray:
        marks = np.zeros(self.seeds.shape, bool)
        marks[field, self.seasons] = True
        return marks[: len(self.entered)]
