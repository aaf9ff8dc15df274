"""A team for one match: the best eleven and its bench, around the players that the manager has pinned."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import BENCH, FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, pick_bench, pick_lineup, rank_formations
from manager_desk.engine.squad.shirts import SHIRTS


@dataclass(frozen=True)
class PickedTeam:
    available: Candidates
    formations: list[Lineup]  # without pins, the best first
    lineup: Lineup
    bench: list[int]
    pins: dict[int, str]  # those that could be honoured

    @property
    def points_behind(self) -> dict[str, float]:
        """How far each formation's total is below the best one's, without pins."""
        return {each.formation: self.formations[0].total - each.total for each in self.formations}

    @property
    def cost_of_pins(self) -> float:
        unpinned = next(each for each in self.formations if each.formation == self.lineup.formation)
        return unpinned.total - self.lineup.total

    def shirts(self, players: pd.DataFrame) -> pd.DataFrame:
        """As SHIRTS. `players` gives each one's `name`, and the `rating` that is shown for a substitute."""
        rows: list[tuple[str | None, int | None, float]] = []
        for place in FORMATIONS[self.lineup.formation]:
            player = self.lineup.picks.get(place)
            rows.append((place, player, np.nan if player is None else self.available.at(player, place)[0]))
        rows += [(None, player, players.rating[player]) for player in self.bench]
        shirts = pd.DataFrame(rows, columns=["place", "player_id", "rating"]).astype({"player_id": float})
        return SHIRTS.conform(
            shirts.assign(name=shirts.player_id.map(players.name), formation=self.lineup.formation)
        )


def pick_team(
    available: Candidates, formation: str | None, pins: Mapping[int, str], bench: int
) -> PickedTeam:
    """In that formation, or else the best. `pins` gives a place or BENCH by player."""
    formations = rank_formations(available)
    formation = formation if formation and formation in FORMATIONS else formations[0].formation
    places = (*FORMATIONS[formation], BENCH)
    pins = {player: place for player, place in pins.items() if place in places and player in available.ids}
    benched = [player for player, place in pins.items() if place == BENCH]
    held = {place: player for player, place in pins.items() if place != BENCH}
    lineup = pick_lineup(available.only(~available.ids.isin(benched)), formation, held)
    return PickedTeam(available, formations, lineup, pick_bench(available, lineup, bench, benched), pins)
