"""A club's record in a season, in every competition but friendlies."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.tallies import outcomes

FORM_MATCHES = 5


@dataclass(frozen=True)
class SeasonRecord:
    won: int
    drawn: int
    lost: int
    form: list[int]  # 1, 0 or −1 for each of the last few, the latest last
    crowds: int  # how many home crowds are recorded
    average_crowd: float


def season_record(log: pd.DataFrame) -> SeasonRecord:
    """From the season's `club_log`."""
    log = log[log.kind != "friendly"]
    results = outcomes(log).tolist()
    crowds = log.attendance[log.at_home & (log.attendance > 0)]
    return SeasonRecord(
        won=results.count(1),
        drawn=results.count(0),
        lost=results.count(-1),
        form=results[-FORM_MATCHES:],
        crowds=len(crowds),
        average_crowd=crowds.mean(),
    )
