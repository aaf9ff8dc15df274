"""What a cup has paid, and what the rest of a run could bring beyond the forecast of the books.

That forecast holds the gate of each listed home tie, and nothing else of a cup. So here are the prizes, the
club's share of away gates, and the gates of ties that have no day yet.
"""

from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.rounds import round_key, rounds_after
from manager_desk.engine.league.ties import Tie, TieState

PRIZES = ["winners_prize", "losers_prize"]
RUN = Table(
    "cup run",
    (
        Column("round"),
        Column("state", Kind.CHOICE, help="Blank for a round not yet reached", choices=get_args(TieState)),
        Column("prize_row", Kind.INTEGER, help="The label of its row in the list of prizes"),
        *(Column(name, Kind.MONEY) for name in PRIZES),
        Column("reach", Kind.SHARE, help="The chance of playing in it; blank once it is over"),
        Column("win", Kind.SHARE, help="The chance of going through, if it is played"),
        Column("gate", Kind.MONEY, help="What playing it would add to the forecast"),
    ),
)


class TieGates(NamedTuple):
    """What one tie leaves the club, after costs and the sharing of the gate."""

    home: float
    away: float


@dataclass(frozen=True)
class CupProspects:
    ties: list[Tie]
    rounds: pd.DataFrame  # RUN: one row for each of the ties, and then those ahead

    @property
    def ahead(self) -> pd.DataFrame:
        """The rounds that are not over. After an exit there are none."""
        return self.rounds[self.rounds.reach.notna()]

    @property
    def reached(self) -> str:
        """The round that the club is in, or else the last that it played."""
        return self.ahead["round"].iloc[0] if len(self.ahead) else self.ties[-1].round

    @property
    def prizes_won(self) -> float:
        rounds = self.rounds
        won = rounds.winners_prize[rounds.state == "won"].sum()
        return float(won + rounds.losers_prize[rounds.state == "lost"].sum())

    @property
    def expected(self) -> float:
        """The mean of what is still to come."""
        ahead = self.ahead.fillna(dict.fromkeys(PRIZES, 0))
        prize = ahead.win * ahead.winners_prize + (1 - ahead.win) * ahead.losers_prize
        return float((ahead.reach * (ahead.gate + prize)).sum())


def cup_run(
    ties: list[Tie], prizes: pd.DataFrame, chances: tuple[float, float], gates: TieGates, is_over: bool
) -> CupProspects:
    """`prizes` has `round` and the `PRIZES`. `chances` are of winning the latest tie, and each later one.

    Nothing lies ahead of a run that `is_over`, whatever its last result.
    """
    reached = [tie.round for tie in ties]
    is_alive = ties[-1].state not in ("lost", "unplaced") and not is_over
    later = rounds_after(reached, prizes["round"].tolist()) if is_alive else []
    rows: list[dict[str, object]] = [{"round": tie.round, "state": tie.state} for tie in ties]
    if is_alive and ties[-1].state != "won":
        rows[-1] |= {"win": chances[0], "gate": _unforecast_gates(ties[-1], gates)}
    rows += [{"round": name, "win": chances[1], "gate": np.mean(gates)} for name in later]
    rounds = RUN.conform(pd.DataFrame(rows))

    row_of = {round_key(name): label for label, name in prizes["round"].items()}
    rounds["prize_row"] = rounds["round"].map(lambda name: row_of.get(round_key(name))).astype(float)
    rounds[PRIZES] = prizes[PRIZES].reindex(rounds.prize_row).to_numpy()
    ahead = rounds[rounds.win.notna()]
    rounds["reach"] = ahead.win.cumprod().shift(fill_value=1)
    return CupProspects(ties, rounds)


def _unforecast_gates(tie: Tie, gates: TieGates) -> float:
    matches = tie.to_play
    is_undated = matches.at_home & matches.status.notna()
    return float(gates.home * is_undated.sum() + gates.away * (~matches.at_home).sum())
