"""This season's cup run: a tie won on penalties, another won outright, and a quarter-final to come."""

import pandas as pd

from manager_desk.records.cups import CUP_ROUNDS, CUP_TERMS
from manager_desk.records.matches import MATCHES
from manager_desk.storage.change import Change
from sample_club.league import CLUB

NAME = "Heartland Trophy"
TIES = (  # all away, so that the books hold every home match's takings
    ("2026-10-13", "First round", "Tansley Heath", 1, 1),
    ("2026-11-17", "Second round", "Upwold Rovers", 0, 2),
    ("2027-02-02", "Quarter-final", "Vexford City", None, None),
)
PRIZES = {
    "First round": (750, 250),
    "Second round": (1500, 500),
    "Quarter-final": (3000, 1000),
    "Semi-final": (6000, 2000),
    "Final": (12000, 6000),
}


def invent(change: Change) -> None:
    ties = pd.DataFrame(TIES, columns=["date", "round", "home", "home_goals", "away_goals"])
    ties = ties.assign(date=pd.to_datetime(ties.date), kickoff="19:45", away=CLUB)
    ids = change.add(MATCHES, ties.assign(competition=NAME, kind="cup"))
    change.update(MATCHES, {ids[0]: {"advanced": CLUB, "decided": "penalties"}})
    cup = {"competition_id": int(change.read_rows(MATCHES, ids).competition_id.iloc[0])}
    change.add(CUP_TERMS, [{**cup, "gate_share": 0.45}])
    rounds = {
        name: {**cup, "round": name, "winners_prize": won, "losers_prize": lost}
        for name, (won, lost) in PRIZES.items()
    }
    rounds["Quarter-final"]["divisions_above"] = 1
    change.add(CUP_ROUNDS, list(rounds.values()))
