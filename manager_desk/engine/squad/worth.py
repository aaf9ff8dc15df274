"""What a side is worth, as a shift in the log lead that gives a match's chances.

A coach's marks have their own scale, so each player is measured in the club's *step*: how far its first team
is above its reserves.

    steps = (a player's value at a place − the first team's mean) ÷ the step, from −2 to +3
    lead = STEP_LEAD × the eleven's mean steps

The slope that line_ups.py fits is larger. It predicts well because a changed side also signals a match that
matters less, so it must not value a player.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from manager_desk.engine.appearances import ELEVEN
from manager_desk.engine.squad.lineup import Candidates, Lineup, PositionFit, column_of, pick_lineup

# A whole side's step is about 0.65 goals a match, and a lead of d makes 2.6 × d goals at 1.3 goals a side.
STEP_LEAD = 0.25
PLACE_LEAD = STEP_LEAD / ELEVEN
RELATIVE_DOUBT = 0.43  # goals a match for a rating were 0.13, with a 95% range of 0.03 to 0.25
POINTS_A_LEAD = 1.8  # a match, between even sides
USUAL_STEP = 5  # of rating, as at professional clubs; for a squad with too few reserves to tell
SMALLEST_STEP = 3  # or a squad that is marked all alike would make any signing a wonder
FEWEST_RESERVES = 3
LOWEST_STEPS = -2  # whoever can be found to fill an empty place
HIGHEST_STEPS = 3

Leads = TypeVar("Leads", float, np.ndarray, pd.Series)


class Worth(NamedTuple):
    lead: float  # added to the side's log lead in every match
    doubt: float  # its standard deviation

    @classmethod
    def of_steps(cls, steps: float, unknown_players: int = 0) -> "Worth":
        """From steps summed over the places. A player of unknown standard could be a step either way."""
        lead = PLACE_LEAD * steps
        return cls(lead, float(np.hypot(RELATIVE_DOUBT * lead, PLACE_LEAD * np.sqrt(unknown_players))))


class Newcomer(NamedTuple):
    """A player who is known only by position and standard."""

    positions: str = ""  # such as "CB,RB"; blank for wherever the eleven is weakest
    steps: float = 0  # 0 is as good as the average starter, 1 a step better, and −1 a reserve


def points_a_match(lead: Leads) -> Leads:
    return POINTS_A_LEAD * lead


@dataclass(frozen=True)
class SquadScale:
    first_team: float  # its mean rating
    step: float

    @classmethod
    def of(cls, squad: Candidates, lineup: Lineup) -> "SquadScale":
        """Each player counts at the position that suits them best."""
        best = np.where(squad.fit == PositionFit.WRONG_END, -np.inf, squad.value)
        at_best = best.max(axis=1) + squad.penalties[squad.fit.min(axis=1)]
        starts = squad.ids.isin(lineup.picks.values())
        first_team = float(at_best[starts].mean()) if starts.any() else 0
        reserves = np.sort(at_best[~starts])[-ELEVEN:]
        step = first_team - reserves.mean() if len(reserves) >= FEWEST_RESERVES else USUAL_STEP
        return cls(first_team, max(step, SMALLEST_STEP))

    def in_steps(self, players: Candidates) -> Candidates:
        """Rated in steps above an empty place, with any penalty for the position already taken off."""
        steps = ((players.value - self.first_team) / self.step).clip(LOWEST_STEPS, HIGHEST_STEPS)
        return replace(players, rating=steps - LOWEST_STEPS, penalties=np.zeros(len(PositionFit)))

    def rating_at(self, steps: float) -> float:
        return self.first_team + steps * self.step


def steps_of(squad: Candidates, picks: Mapping[str, int]) -> float:
    """The total of an eleven, from a squad that is rated `in_steps`."""
    rows = squad.ids.get_indexer(pd.Index(list(picks.values())))
    return float(squad.rating[rows, [column_of(place) for place in picks]].sum())


def steps_gained(before: Candidates, after: Candidates, formation: str) -> float:
    """By the best eleven, between two squads that are rated `in_steps`."""
    return pick_lineup(after, formation).total - pick_lineup(before, formation).total
