"""Ratings against published ones: `python packaging/studies/score_ratings.py FOLDER`.

FOLDER holds cases.json, whose `cases` name CSV files of players that fit_squad.py was not given. Each has
`positions`, every mark and the `overall` rating, which `rate_players` is not shown.
"""

import json
import sys
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from manager_desk.engine import rate_players
from manager_desk.engine.squad.football import KEEPER, LEVELS, ROLES
from manager_desk.engine.squad.network import shipped_network
from manager_desk.engine.squad.ratings import DEFAULT, RatingMethod, rate
from manager_desk.engine.squad.rules import PAR
from manager_desk.engine.squad.training import agreement
from manager_desk.engine.tables import MARKS, PLAYERS, SUMMARY_MARKS

BLANK_SHARE = 0.3
PAPER = RatingMethod(paper=True)


def scores(rated: pd.DataFrame, overall: pd.Series) -> dict[str, float]:
    overall = overall[rated.index]
    return asdict(agreement(rated.rating, overall)) | {
        "covered": overall.between(rated.low, rated.high).mean()
    }


def print_accuracy(players: pd.DataFrame, overall: pd.Series) -> None:
    keepers = players.positions == KEEPER
    blank = np.random.default_rng(0).random((len(players), len(MARKS))) < BLANK_SHARE
    gappy = players[["positions"]].join(players[list(MARKS)].mask(blank))
    by_paper = rate_players(players, method=PAPER)
    tests = {
        "Every mark": rate_players(players),
        "Every mark, keepers": rate_players(players[keepers]),
        f"{BLANK_SHARE:.0%} of marks blank": rate_players(gappy),
        "Summary marks, outfield": rate_players(players.loc[~keepers, ["positions", *SUMMARY_MARKS]]),
        "The paper's method": by_paper,
    }
    table = pd.DataFrame([scores(rated, overall) for rated in tests.values()], list(tests))
    print(table.round(3).to_string())
    print(f"Keepers whom the paper's method rates {PAR} or more: {(by_paper.rating[keepers] >= PAR).sum()}")


def print_level_shifts(players: pd.DataFrame) -> None:
    ratings = [rate_players(players, method=RatingMethod(par)).rating for par in LEVELS]
    shifts = np.abs([higher - lower for lower, higher in pairwise(ratings)])
    print(f"One step of the level moves ratings by {shifts.mean():.2f}, and by {shifts.max():.1f} at most")


def print_hidden_layer(players: pd.DataFrame, overall: pd.Series) -> None:
    """What is lost if every score is left with its linear path alone."""
    rated = rate(PLAYERS.only("positions", "overall", *MARKS).conform(players))
    network = shipped_network()
    linear = replace(network, gains=np.zeros_like(network.gains))
    without = pd.Series(np.nan, players.index)
    for number, role in enumerate(ROLES):
        own = rated.own.role == role
        without[own] = DEFAULT.combine(linear.scores(rated.marks[own].to_numpy(), number), number)
    shift = (without - rated.own.rating).abs().mean()
    error = agreement(without, overall).mean_error
    print(f"Without the hidden layer, ratings move by {shift:.2f} and the mean error is {error:.2f}")


def main(folder: Path) -> None:
    for name in json.loads((folder / "cases.json").read_text("utf-8"))["cases"]:
        table = pd.read_csv(folder / f"{name}.csv")
        players = table[["positions", *MARKS]]
        print(f"\n{name}")
        print_accuracy(players, table.overall)
        print_level_shifts(players)
        print_hidden_layer(players, table.overall)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
