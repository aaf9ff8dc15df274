"""Every mood model on the same matches and votes: `python packaging/studies/score_mood_models.py FOLDER`.

FOLDER holds cases.json, whose `cases` each name a file of `matches`, and votes in a file named after their
`moods` (survey_moods.csv for "survey"). Each vote names its club.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from manager_desk.engine.league.elo import home_edges
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.mood.fans import Fans, MoodOptions
from manager_desk.engine.mood.hmms import HMM_SPECS
from manager_desk.engine.mood.polls import Votes
from manager_desk.engine.mood.results import edge_from_odds, favouritism
from manager_desk.engine.mood.scoring import (
    COMPARED_BY_PART,
    PARTS,
    leave_club_out,
    scores_by_part,
    walk_forward,
)


def score_models(matches: pd.DataFrame, votes: pd.DataFrame) -> None:
    clubs = [Fans(matches, club, Votes.of(votes, club), MoodOptions()) for club in votes.club.unique()]
    backtests = [walk_forward(fans) for fans in clubs]
    scores = {name: pd.DataFrame([club[name].scores for club in backtests]) for name in backtests[0]}
    print(f"Walk-forward, over {len(clubs)} club(s)", over_all_polls(scores), sep="\n")
    tests = {name: leave_club_out(clubs, spec).drop(columns="club") for name, spec in HMM_SPECS.items()}
    print("The paper's test", over_all_polls(tests), sep="\n")
    by_part = [scores_by_part(fans) for fans in clubs]
    for part in PARTS:
        tested = [club[part] for club in by_part if part in club]
        scores = {name: pd.DataFrame([club[name] for club in tested]) for name in COMPARED_BY_PART if tested}
        print(f"Only {part}, over {len(tested)} club(s)", over_all_polls(scores), sep="\n")


def score_elo(matches: pd.DataFrame) -> None:
    by_elo = {
        "after the first season": home_edges(matches)[matches.year > matches.year.min()],
        "from each season alone": pd.concat(home_edges(season) for _, season in matches.groupby("year")),
    }
    for name, edges in by_elo.items():
        by_odds = edge_from_odds(matches)[edges.index].dropna()
        near = np.abs(favouritism(edges[by_odds.index].to_numpy()) - favouritism(by_odds.to_numpy())) <= 1
        print(f"Elo within one class of the odds: {near.mean():.1%} of {len(near)} matches {name}")


def over_all_polls(by_model: dict[str, pd.DataFrame]) -> str:
    """A line for each model, from its row for each club."""
    lines = {
        name: clubs.apply(np.average, weights=clubs.polls).to_dict() | {"polls": clubs.polls.sum()}
        for name, clubs in by_model.items()
    }
    return pd.DataFrame.from_dict(lines, orient="index").round(3).to_string()


def main(folder: Path) -> None:
    for case in json.loads((folder / "cases.json").read_text("utf-8"))["cases"]:
        print(f"\n{case['moods'].capitalize()}")
        matches = tidy_matches(pd.read_csv(folder / case["matches"]))
        score_models(matches, pd.read_csv(folder / f"{case['moods']}_moods.csv"))
        score_elo(matches)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
