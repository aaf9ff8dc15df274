"""Every method tried on a club's own polls, each time knowing only the earlier ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.models.hmm import HiddenMarkov, count
from manager_desk.engine.mood.baselines import BASELINES
from manager_desk.engine.mood.fans import DEFAULT_MODEL, Fans
from manager_desk.engine.mood.hmms import FEWEST_POLLS, HMM_SPECS, HmmModel, HmmSpec, training_sequences
from manager_desk.engine.mood.polls import Polls, Votes
from manager_desk.engine.mood.results import split_by_season
from manager_desk.engine.mood.scale import ONE_HOT, median_mood, ranked_probability_score
from manager_desk.engine.mood.surprise import SurpriseModel
from manager_desk.errors import NeedsData
from manager_desk.progress import Progress, unwatched

RESULTS_ALONE = "Surprise, without votes"
FEWEST_TESTS = 5
LAST_OF_FIRST_HALF = 5  # May
TRAINING_SHARE = 2 / 3  # the paper learns from two seasons and is tested on the third

# The paper's further tests. In Brazil the league has June to December to itself, and cups share the rest.
PARTS: dict[str, Callable[[pd.DataFrame], pd.Series]] = {
    "league": lambda log: log.kind == "league",
    "first_half": lambda log: log.date.dt.month <= LAST_OF_FIRST_HALF,
    "second_half": lambda log: log.date.dt.month > LAST_OF_FIRST_HALF,
}
COMPARED_BY_PART = (DEFAULT_MODEL, "HMM2", "HMM2Z", "SVM2", "SVM2Z")

CLUBS_LEFT_OUT = Table(
    "clubs",
    (
        Column("club", Kind.CLUB),
        Column("polls", Kind.INTEGER, "Polls tested"),
        Column("with_club", Kind.SHARE, "Exact, learning from all clubs"),
        Column("without_club", Kind.SHARE, "Exact, with the club left out"),
    ),
)


class MoodScores(NamedTuple):
    polls: int
    exact: float  # the share in which the median mood was the most voted
    within_one: float
    ranked: float  # the ranked probability score for the most voted mood
    whole: float  # and for how all the votes divided


@dataclass(frozen=True)
class MoodBacktest:
    """How one method did. `hmm` holds its tables, or for other kinds of method those that its moods imply."""

    scores: MoodScores
    confusion: np.ndarray  # polls by the mood voted (rows) and the mood given (columns)
    spec: HmmSpec
    hmm: HiddenMarkov


def walk_forward(
    fans: Fans, progress: Progress = unwatched, methods: Sequence[str] = (*HMM_SPECS, *BASELINES)
) -> dict[str, MoodBacktest]:
    """All methods are scored on the same polls: every match's own, after the first few."""
    wanted = FEWEST_POLLS + FEWEST_TESTS
    held = int(fans.polled.sum())
    if held < wanted:
        raise NeedsData(
            f"To test the mood against your own fans, poll them in the week after each of {wanted} matches. "
            f"So far you have {held or 'none'} of them.",
            "votes",
        )
    default = SurpriseModel.fit(fans.played, fans.polls, fans.milestones).track()
    no_polls = Polls.gather(Votes.of(None, fans.club), fans.days)
    without_votes = SurpriseModel.fit(fans.played, no_polls, fans.milestones).track()
    scores = {DEFAULT_MODEL: _score(fans, default), RESULTS_ALONE: _score(fans, without_votes)}
    for done, name in enumerate(methods):
        progress(done / len(methods))
        if name in BASELINES:
            scores[name] = _score(fans, BASELINES[name](fans))
        elif model := HmmModel.fit(HMM_SPECS[name], fans, default):
            scores[name] = _score(fans, model.track(), model)
    return scores


def scores_by_part(fans: Fans, progress: Progress = unwatched) -> dict[str, dict[str, MoodScores]]:
    """By part and method, learning and tested on that part alone. One with few polls is left out."""
    scores = {}
    for done, (name, part) in enumerate(PARTS.items()):
        progress(done / len(PARTS))
        with suppress(NeedsData):
            tested = walk_forward(fans.only(part), methods=COMPARED_BY_PART[1:])
            scores[name] = {method: tested[method].scores for method in COMPARED_BY_PART}
    return scores


def leave_club_out(clubs: Sequence[Fans], spec: HmmSpec, progress: Progress = unwatched) -> pd.DataFrame:
    """The paper's own test: learn from all clubs' earlier polls, then find each one's later moods by Viterbi.

    As CLUBS_LEFT_OUT: each club's `polls` in the test, and the share hit exactly `with_club` and
    `without_club` in the training set. The last is blank where no other club has polls.
    """
    clubs = [fans for fans in clubs if fans.polled.any()]
    cut = np.quantile(np.concatenate([fans.days[fans.polled] for fans in clubs]), TRAINING_SHARE)
    symbols = {fans.club: spec.symbols(fans) for fans in clubs}
    sequences = {f.club: training_sequences(f, symbols[f.club], int((f.days <= cut).sum())) for f in clubs}

    def fitted(without: str | None) -> HiddenMarkov | None:
        seasons = [
            each for club in sequences if club != without for each in zip(*sequences[club], strict=True)
        ]
        return spec.learn(*zip(*seasons, strict=True)) if seasons else None

    def hits(hmm: HiddenMarkov | None, fans: Fans, tested: np.ndarray) -> float:
        if hmm is None:
            return np.nan
        reached = [season for season in split_by_season(fans.days) if tested[season].any()]
        moods = np.concatenate([hmm.viterbi(symbols[fans.club][season]) for season in reached])
        matches = np.concatenate(reached)
        return fans.labels[matches, moods][tested[matches]].mean()

    everyone = fitted(None)
    rows = []
    for done, fans in enumerate(clubs):
        progress(done / len(clubs))
        if (tested := fans.polled & (fans.days > cut)).any():
            shares = (hits(hmm, fans, tested) for hmm in (everyone, fitted(fans.club)))
            rows.append((fans.club, tested.sum(), *shares))
    return pd.DataFrame(rows, columns=CLUBS_LEFT_OUT.names)


def _score(fans: Fans, track: np.ndarray, model: HmmModel | None = None) -> MoodBacktest:
    polls = fans.polls
    tested = np.flatnonzero(polls.first_week)[FEWEST_POLLS:]
    chances = track[polls.matches[tested]]
    voted = polls.moods[tested]
    given = median_mood(chances)
    shares = np.einsum("pi,pij->pj", chances, polls.splits[tested])
    scores = MoodScores(
        polls=len(tested),
        exact=(given == voted).mean(),
        within_one=(np.abs(given - voted) <= 1).mean(),
        ranked=ranked_probability_score(chances, ONE_HOT[voted]).mean(),
        whole=ranked_probability_score(shares, polls.shares[tested]).mean(),
    )
    confusion = ONE_HOT[voted].T @ ONE_HOT[given]
    if model:
        return MoodBacktest(scores, confusion, model.spec, model.hmm)
    spec = HMM_SPECS["M3"]
    counts = count([ONE_HOT[median_mood(track)]], [spec.symbols(fans)], len(spec.alphabet), order=1)
    return MoodBacktest(scores, confusion, spec, HiddenMarkov.from_counts(counts))
