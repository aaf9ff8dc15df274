"""The play-off matches that have been listed, as ties, and what they show of a league's play-offs."""

from dataclasses import dataclass

import pandas as pd
from msgspec.structs import replace

from manager_desk.engine.league.guessing.knockouts import is_a_leg, rounds_before_final
from manager_desk.engine.league.matches import matches_of, pair_names
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.standings import Results, clubs_in

USUAL_PLACES = 4
MID_TABLE_POINTS = 0.45  # of those on offer: what an average side takes, with a quarter of matches drawn
_FIRST_TIES = {  # by number of clubs, the seeds that can meet in the first tie that one of them plays
    4: {(1, 4), (2, 3)},
    6: {(3, 6), (4, 5), *((bye, other) for bye in (1, 2) for other in (3, 4, 5, 6))},
}


@dataclass(frozen=True)
class PlayOffTie:
    legs: pd.DataFrame  # tidy matches, in order of date
    for_promotion: bool  # or else it is against relegation

    @property
    def clubs(self) -> tuple[str, str]:
        """The first leg's hosts come first."""
        return self.legs.home.iloc[0], self.legs.away.iloc[0]

    @property
    def rounds_before_final(self) -> int | None:
        """As far as its name says."""
        return rounds_before_final(self._name)

    @property
    def has_two_legs(self) -> bool:
        return len(self.legs) > 1 or is_a_leg(self._name)

    @property
    def stated_winner(self) -> str | None:
        named = self.legs.advanced.iloc[-1]
        return named if named in self.clubs else None

    def lead(self, club: str) -> int:
        """The club's goals less its opponent's, so far."""
        return int(Results.played(self.legs).margins(club).sum())

    @property
    def _name(self) -> str:
        return " ".join(self.legs[["competition", "round"]].iloc[0].dropna())


def listed_ties(
    matches: pd.DataFrame, table: pd.DataFrame, club: str, rules: LeagueRules
) -> tuple[PlayOffTie, ...]:
    """Those of a season's play-off matches in which a club of the table plays, the earliest first.

    A tie is for promotion if its sides did well in the league. A club's own log shows only its own record.
    """
    share = table.points / (rules.points_for_win * table.played.clip(lower=1))
    is_whole = table.played.median() >= table.played[club] / 2
    did_well = table.position <= (len(table) + 1) / 2 if is_whole else share >= MID_TABLE_POINTS
    matches = matches_of(matches, table.index)
    ties = []
    for _, legs in matches.groupby(pair_names(matches), sort=False):
        members = table.index.intersection(list(clubs_in(legs)))
        ties.append(PlayOffTie(legs, bool(did_well[club] if club in members else did_well[members].any())))
    return tuple(ties)


def rules_shown(
    rules: LeagueRules, ties: tuple[PlayOffTie, ...], positions: pd.Series, *, are_set: bool
) -> LeagueRules:
    """The rules, with play-offs added where there are ties but no places.

    `positions` are by club, and blank if unknown. Unless the rules `are_set`, the places of automatic
    promotion and relegation give way to the ties.
    """
    rising = [tie for tie in ties if tie.for_promotion and not rules.play_off_places]
    falling = [tie for tie in ties if not tie.for_promotion and not rules.relegation_play_off_places]
    if rising:
        above, places, guests = _promotion_play_offs(rising, positions, rules.promotion_places)
        above = rules.promotion_places if are_set else above
        rules = replace(rules, promotion_places=above, play_off_places=places, play_off_guests=guests)
    if falling:
        members, guests = _entrants(falling, positions)
        below = rules.relegation_places if are_set or members.hasnans else len(positions) - int(members.max())
        rules = replace(
            rules, relegation_places=below, relegation_play_off_places=len(members), relegation_guests=guests
        )
    doubled = [tie for tie in (*rising, *falling) if tie.has_two_legs]
    if doubled and rules.play_off_shape == "one leg":
        is_throughout = doubled[-1] is ties[-1] and doubled[-1].rounds_before_final != 1
        rules = replace(rules, play_off_shape="two legs" if is_throughout else "two legs, neutral final")
    return rules


def _promotion_play_offs(
    ties: list[PlayOffTie], positions: pd.Series, usual_above: int
) -> tuple[int, int, int]:
    """The automatic places, play-off places and guests of the usual shape that fits those ties best."""
    members, guests = _entrants(ties, positions)
    if members.hasnans:
        return usual_above, len(members) if guests else max(USUAL_PLACES, len(members)), guests
    best = int(members.min())
    spread = int(members.max()) - best + 1
    if guests:
        return best - 1, spread, guests
    first = sorted(members[list(ties[0].clubs)].astype(int))
    for places, pairs in _FIRST_TIES.items():
        for above in sorted(range(best), key=lambda each: abs(each - usual_above)):
            if members.max() <= above + places and (first[0] - above, first[1] - above) in pairs:
                return above, places, 0
    above = min(usual_above, best - 1)
    return above, max(USUAL_PLACES, int(members.max()) - above), 0


def _entrants(ties: list[PlayOffTie], positions: pd.Series) -> tuple[pd.Series, int]:
    """The positions of the league's own clubs in those ties, and how many others there are."""
    named = {club for tie in ties for club in tie.clubs}
    members = positions[positions.index.isin(named)]
    return members, len(named) - len(members)
