"""The squad rated and judged once, for every page to share."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from manager_desk.engine.squad.availability import ages, at_the_club
from manager_desk.engine.squad.lineup import Candidates, candidates
from manager_desk.engine.squad.network import shipped_network
from manager_desk.engine.squad.ratings import RatingMethod, Ratings, rate
from manager_desk.engine.squad.standard import SelectionStandard, suited_par, suited_threshold
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club, remembered
from manager_desk.records.players import PAST_MARKS, PLAYERS, PlayerEdits, with_marks_of
from manager_desk.records.squad import CoachWeights, Judging, SuitedLevel


@dataclass(frozen=True)
class SquadAssessment:
    everyone: pd.DataFrame  # as PLAYERS and JUDGED, with today's `age`, and whether each is `here` today
    ratings: Ratings
    candidates: Candidates
    standard: SelectionStandard

    @cached_property
    def players(self) -> pd.DataFrame:
        """Those at the club today, the best first."""
        return self.everyone[self.everyone.here].sort_values("rating", ascending=False, kind="stable")

    @cached_property
    def rated(self) -> pd.DataFrame:
        return self.players.dropna(subset="rating")


@remembered
def players_in(club: Club, pool: str) -> pd.DataFrame:
    """As PLAYERS, with the marks of the day that is being viewed."""
    players = club.table(PLAYERS, pool)
    return with_marks_of(club.today, players, club.stored(PAST_MARKS)) if club.desk.as_of else players


@remembered
def pool_ratings(club: Club, pool: str, method: RatingMethod) -> Ratings:
    return rate(players_in(club, pool), method, club.progress)


@remembered
def suited_level(club: Club) -> SuitedLevel:
    held = club.document(SuitedLevel)
    # Counted at the held level, since those are the ratings that the pages will want.
    if held.par and held.rated == _present_ratings(club, RatingMethod(held.par)).count():
        return held
    ratings = _present_ratings(club, RatingMethod()).dropna()
    return SuitedLevel(rated=len(ratings), par=suited_par(ratings))


@remembered
def selection_standard(club: Club) -> SelectionStandard:
    judging = club.document(Judging)
    steps = club.document(CoachWeights).steps
    fits_network = len(steps) == shipped_network().parameters.shape[1]
    par = suited_level(club).par if judging.par is None else judging.par
    method = RatingMethod(par, steps if fits_network else (), judging.paper, judging.learning_rate)
    threshold = judging.par if judging.threshold is None else judging.threshold
    if threshold is None:
        threshold = suited_threshold(_present_ratings(club, method), par)
    return SelectionStandard(method, threshold)


@remembered
def assess_anyone(club: Club) -> SquadAssessment:
    """Even of an empty squad."""
    ratings = pool_ratings(club, "squad", selection_standard(club).method)
    return assessment(club, players_in(club, "squad"), ratings)


def assessment(club: Club, squad: pd.DataFrame, ratings: Ratings) -> SquadAssessment:
    """Of those players, by the club's standard."""
    standard = selection_standard(club)
    today = squad.assign(age=ages(squad, club.today), here=at_the_club(squad, club.today))
    everyone = pd.concat([today, standard.judge(ratings.own)], axis="columns")
    keep_positions = club.document(Judging).keep_positions
    return SquadAssessment(everyone, ratings, candidates(squad, ratings, keep_positions), standard)


def assess(club: Club) -> SquadAssessment:
    if club.squad.empty:
        raise NeedsData("Bring in your players. Their names are enough to start.", "players")
    return assess_anyone(club)


def player_edits(club: Club) -> PlayerEdits:
    """How typed cells are to be saved, at the club's present scale and level."""
    scale = club.document(Judging).scale
    return PlayerEdits(
        scale=scale,
        level=suited_level(club),
        as_of=club.desk.as_of,
        is_scale_open=scale == 100 and bool(club.squad.marked_on.isna().all()),
    )


def _present_ratings(club: Club, method: RatingMethod) -> pd.Series:
    return pool_ratings(club, "squad", method).own.rating[at_the_club(club.squad, club.today)]
