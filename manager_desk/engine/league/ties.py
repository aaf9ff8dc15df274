"""A club's knockout matches gathered into ties, with their replays and second legs."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from manager_desk.engine.league.goals import result_chances
from manager_desk.engine.league.knockout import SHOOT_OUT, chance_through, chance_through_with_replay
from manager_desk.engine.league.matches import is_called_off
from manager_desk.engine.league.rounds import GROUP_STAGE, is_group, plain_round, round_rank, unnamed_round
from manager_desk.engine.league.strengths import Strengths

TieState = Literal["won", "lost", "open", "level", "unplaced"]
"""An open tie has a match to come. A level one was drawn, and what happened next is not known.

A group stage counts as one tie. It is unplaced once it has been played, until a later tie is listed.
"""

THROUGH_A_GROUP = 0.5  # the other clubs' group matches are seldom loaded, and about half of a group go on

AfterADraw = Literal["extra time", "penalties", "replay"]


@dataclass(frozen=True)
class Tie:
    round: str
    matches: pd.DataFrame  # as a `club_log`
    state: TieState

    @property
    def last(self) -> pd.Series:
        return self.matches.iloc[-1]

    @property
    def is_group(self) -> bool:
        return self.round == GROUP_STAGE

    @property
    def to_play(self) -> pd.DataFrame:
        return self.matches[self.matches.outcome.isna() & (self.state == "open")]

    @property
    def lead(self) -> int:
        """The club's, in goals, over the matches played so far."""
        return int((self.matches.goals_for - self.matches.goals_against).sum())


def knockout_matches(log: pd.DataFrame) -> pd.DataFrame:
    return log[~log.kind.isin(["league", "friendly"])]


def ties_in(log: pd.DataFrame) -> list[Tie]:
    """From one competition's `club_log`. A tie is a run of matches with one opponent, in one round."""
    log = log[~(is_called_off(log) & log.duplicated(["home", "away"], keep="last"))]
    ranks = log["round"].map(round_rank, na_action="ignore").astype(float)
    is_new = (log.opponent != log.opponent.shift()) | (ranks.diff().abs() > 0)
    in_group = log["round"].fillna("").map(is_group).astype(bool)
    was_in_group = in_group.shift(fill_value=False)
    is_new = is_new.mask(in_group | was_in_group, in_group != was_in_group)
    runs = [matches for _, matches in log.groupby(is_new.cumsum())]
    ties = []
    for number, matches in enumerate(runs, 1):
        state = _state(matches)
        names = [name for name in map(plain_round, matches["round"].dropna()) if name]
        if in_group[matches.index].all():
            state = "open" if matches.outcome.isna().any() else "unplaced"
            names = [GROUP_STAGE]
        if state in ("level", "unplaced") and number < len(runs):
            state = "won"  # or there would be no later tie
        ties.append(Tie(names[0] if names else unnamed_round(number), matches, state))
    return ties


def tie_chance(tie: Tie, strengths: Strengths, after_a_draw: AfterADraw) -> float:
    """That the club goes through."""
    if tie.is_group and tie.state != "won":
        return THROUGH_A_GROUP
    if tie.state != "open":
        return {"won": 1.0, "lost": 0.0, "level": SHOOT_OUT}[tie.state]
    deciding = tie.to_play.tail(1)
    match = strengths.expected(deciding)
    is_host = bool(deciding.at_home.iloc[0])
    if len(tie.matches) == 1 and after_a_draw == "replay":
        replay = strengths.expected(pd.DataFrame({"home": deciding.away, "away": deciding.home}))
        hosts = chance_through_with_replay(match, replay, extra_time=True)
    else:
        hosts = chance_through(
            match,
            ahead=tie.lead if is_host else -tie.lead,
            first_leg=strengths.expected(tie.to_play.head(1)) if len(tie.to_play) > 1 else None,
            extra_time=after_a_draw != "penalties",
        )
    return float(hosts[0] if is_host else 1 - hosts[0])


def later_round_chance(club: str, strengths: Strengths) -> float:
    """Of beating a side that has not been drawn yet, at either ground.

    It is like the club's league opponents, but those left in a cup have been winning: so at best even.
    """
    fixtures = pd.DataFrame({"home": [club, None], "away": [None, club]})
    at_home, away = result_chances(strengths.expected(fixtures).score_chances())
    win, draw, _ = (at_home + away[::-1]) / 2
    return float(min(win + SHOOT_OUT * draw, 0.5))


def _state(matches: pd.DataFrame) -> TieState:
    last = matches.iloc[-1]
    if pd.notna(last.advanced) and pd.notna(last.outcome):
        return "lost" if last.advanced == last.opponent else "won"
    if matches.outcome.isna().any():
        return "open"
    if last.status == "awarded":
        lead = last.outcome if last.at_home else -last.outcome
    else:
        lead = np.sum(matches.goals_for - matches.goals_against)
    return "won" if lead > 0 else "lost" if lead < 0 else "level"
