"""Print the tables of docs/methods/mood.md: every mood model on the same matches and votes.

python packaging/studies/score_mood_models.py MATCHES.csv VOTES.csv

Both files have the columns of the tables of those names, and the votes name their club.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from manager_desk.engine.league.elo import home_edges
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.mood.fans import Fans, MoodOptions
from manager_desk.engine.mood.hmms import HMM_SPECS
from manager_desk.engine.mood.polls import Votes
from manager_desk.engine.mood.results import edge_from_odds, favouritism
from manager_desk.engine.mood.scoring import leave_club_out, walk_forward


def main() -> None:
    parser = argparse.ArgumentParser(description="Score every mood model.")
    parser.add_argument("matches", type=Path)
    parser.add_argument("votes", type=Path)
    paths = parser.parse_args()
    matches = tidy_matches(pd.read_csv(paths.matches))
    votes = pd.read_csv(paths.votes)
    clubs = [Fans(matches, club, Votes.of(votes, club), MoodOptions()) for club in votes.club.unique()]
    trials = [walk_forward(fans) for fans in clubs]
    scores = {name: pd.DataFrame(club[name].scores for club in trials) for name in trials[0]}
    print("Walk-forward", over_all_polls(scores), sep="\n")
    tests = {name: leave_club_out(clubs, chain).drop(columns="club") for name, chain in HMM_SPECS.items()}
    print("\nThe paper's test", over_all_polls(tests), sep="\n")
    by_odds = edge_from_odds(matches)[matches.year > matches.year.min()].dropna()
    near = np.abs(favouritism(home_edges(matches)[by_odds.index]) - favouritism(by_odds)) <= 1
    print(
        f"\nElo within one class of the odds: {near.mean():.1%} of {len(near)} matches after the first season"
    )


def over_all_polls(by_model: dict[str, pd.DataFrame]) -> str:
    """A line for each model, from its row for each club."""
    lines = {
        name: clubs.apply(np.average, weights=clubs.polls).to_dict() | {"polls": clubs.polls.sum()}
        for name, clubs in by_model.items()
    }
    return pd.DataFrame.from_dict(lines, orient="index").round(3).to_string()


if __name__ == "__main__":
    main()
