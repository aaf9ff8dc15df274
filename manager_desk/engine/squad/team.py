"""A side for one match: picking it, changing it, and telling two apart."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.appearances import ELEVEN
from manager_desk.engine.squad.football import BENCH, FORMATIONS, PLACES
from manager_desk.engine.squad.lineup import Candidates, best_lineup, pick_bench, pick_lineup


@dataclass(frozen=True)
class Side:
    formation: str
    players: tuple[int | None, ...]  # at the formation's places, None where one is empty; then the bench

    @classmethod
    def of(cls, formation: str, picks: Mapping[str, int], bench: Collection[int] = ()) -> "Side":
        return cls(formation, (*map(picks.get, FORMATIONS[formation]), *bench))

    @property
    def picks(self) -> dict[str, int]:
        places = zip(FORMATIONS[self.formation], self.players, strict=False)
        return {place: player for place, player in places if player is not None}

    @property
    def bench(self) -> list[int]:
        return [player for player in self.players[ELEVEN:] if player is not None]

    @property
    def places(self) -> dict[int, str]:
        """Each player's place, or BENCH."""
        return {player: place for place, player in self.picks.items()} | dict.fromkeys(self.bench, BENCH)

    def swapped(self, player: int, shirt: int) -> "Side":
        """The player takes the shirt at that index, and its wearer takes whatever the player had."""
        players = [self.players[shirt] if each == player else each for each in self.players]
        players[shirt] = player
        return Side(self.formation, tuple(players))


class TeamChange(NamedTuple):
    place: str | None  # of the one who comes in
    comes_in: int | None
    goes_out: int | None


def pick_side(available: Candidates, formation: str | None, pins: Mapping[int, str], bench: int) -> Side:
    """The best, in that formation or else in any. `pins` gives a place or BENCH by player."""
    formation = formation if formation and formation in FORMATIONS else best_lineup(available).formation
    places = (*FORMATIONS[formation], BENCH)
    pins = {player: place for player, place in pins.items() if place in places and player in available.ids}
    benched = [player for player, place in pins.items() if place == BENCH]
    held = {place: player for player, place in pins.items() if place != BENCH}
    lineup = pick_lineup(available.only(~available.ids.isin(benched)), formation, held)
    return Side.of(formation, lineup.picks, pick_bench(available, lineup, bench, benched))


def with_stand_ins(side: Side, available: Candidates, bench: int) -> Side:
    """The best of the rest take the places of those who cannot play, and nobody else moves."""
    kept = {place: player for place, player in side.picks.items() if player in available.ids}
    lineup = pick_lineup(available, side.formation, kept)
    waiting = set(available.ids) - set(lineup.picks.values())
    seated = [player for player in side.bench if player in waiting][:bench]
    return Side.of(side.formation, lineup.picks, pick_bench(available, lineup, bench, seated))


def arranged(
    squad: Candidates, starters: Collection[int], bench: Collection[int], formation: str | None
) -> Side:
    """Those starters where they fit best, in that formation or else in any. Each gets a place."""
    eleven = squad.among(pd.Index(list(starters)))
    lineup = best_lineup(eleven, formation)
    unplaced = [player for player in eleven.ids.tolist() if player not in lineup.picks.values()]
    return Side.of(lineup.formation, lineup.picks | dict(zip(lineup.empty, unplaced, strict=False)), bench)


def replacements(before: Side, after: Side) -> list[TeamChange]:
    """How the starters differ. Those who come in and go out are paired by the nearness of their places."""
    leaving = {place: player for place, player in before.picks.items() if player not in after.picks.values()}
    joining = {place: player for place, player in after.picks.items() if player not in before.picks.values()}
    paired = []
    for place, vacated in sorted(product(joining, leaving), key=_distance):
        if place in joining and vacated in leaving:
            paired.append(TeamChange(place, joining.pop(place), leaving.pop(vacated)))
    return [
        *paired,
        *(TeamChange(place, player, None) for place, player in joining.items()),
        *(TeamChange(None, None, player) for player in leaving.values()),
    ]


def _distance(places: tuple[str, str]) -> tuple[float, float]:
    """Up the pitch first, since a defender is nearer to any defender than to a midfielder."""
    one, other = (PLACES[place] for place in places)
    return abs(one.up - other.up), abs(one.across - other.across)
