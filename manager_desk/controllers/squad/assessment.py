"""The squad rated and judged once, for every page to share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.squad.availability import ages, at_the_club
from manager_desk.engine.squad.football import CLASSES
from manager_desk.engine.squad.level import suited_par, suited_threshold
from manager_desk.engine.squad.lineup import Candidates, candidates
from manager_desk.engine.squad.network import shipped_network
from manager_desk.engine.squad.ratings import RatingMethod, Ratings, rate
from manager_desk.engine.squad.rules import class_of
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club, remembered
from manager_desk.records.squad import CoachWeights, Judging, SuitedLevel

SELECT = "Select"
REJECT = "Reject"
NOT_RATED = "Not rated"


@dataclass(frozen=True)
class SelectionStandard:
    method: RatingMethod
    threshold: float

    def judge(self, own: pd.DataFrame) -> pd.DataFrame:
        """With `grade` and `verdict` added. Both follow the rating as it is shown, to one decimal."""
        shown = own.rating.round(1)
        grade = pd.Series(np.array(CLASSES)[class_of(shown.to_numpy(), self.method.par)], own.index)
        verdict = np.select([shown.isna(), shown >= self.threshold], [NOT_RATED, SELECT], REJECT)
        return own.assign(grade=grade.where(shown.notna()), verdict=verdict)


@dataclass(frozen=True)
class Assessment:
    everyone: pd.DataFrame  # stored rows with today's `age` and `here`, their ratings, grade and verdict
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

    def among(self, ids: pd.Index) -> Candidates:
        return self.candidates.only(self.candidates.ids.isin(ids))


@remembered
def pool_ratings(club: Club, pool: str, method: RatingMethod) -> Ratings:
    return rate(club.squad if pool == "squad" else club.scouted, method, club.progress)


@remembered
def suited_level(club: Club) -> SuitedLevel:
    held = club.document(SuitedLevel)
    if (
        held.par and held.rated == _present_ratings(club, RatingMethod(held.par)).count()
    ):  # the pages reuse these
        return held
    ratings = _present_ratings(club, RatingMethod()).dropna()
    return SuitedLevel(rated=len(ratings), par=suited_par(ratings))


@remembered
def selection_standard(club: Club) -> SelectionStandard:
    judging = club.document(Judging)
    steps = club.document(CoachWeights).steps
    eye = steps if len(steps) == shipped_network().parameters.shape[1] else ()
    par = suited_level(club).par if judging.par is None else judging.par
    method = RatingMethod(par, eye, judging.paper, judging.learning_rate)
    threshold = judging.par if judging.threshold is None else judging.threshold
    if threshold is None:
        threshold = suited_threshold(_present_ratings(club, method), par)
    return SelectionStandard(method, threshold)


@remembered
def assess_anyone(club: Club) -> Assessment:
    """Even of an empty squad."""
    squad = club.squad
    standard = selection_standard(club)
    ratings = pool_ratings(club, "squad", standard.method)
    today = squad.assign(age=ages(squad, club.today), here=at_the_club(squad, club.today))
    everyone = pd.concat([today, standard.judge(ratings.own)], axis="columns")
    return Assessment(
        everyone, ratings, candidates(squad, ratings, club.document(Judging).keep_positions), standard
    )


def assess(club: Club) -> Assessment:
    if club.squad.empty:
        raise NeedsData(
            "Bring in your players. A name, a position and one overall mark are enough.", "players"
        )
    return assess_anyone(club)


def rated_squad(club: Club) -> Assessment:
    """For the pages that have nothing to show without a rating."""
    squad = assess(club)
    if squad.rated.empty:
        raise NeedsData(
            "None of your players is rated yet. One overall mark each is enough to start.", "players"
        )
    return squad


def labels(players: pd.DataFrame) -> dict[int, str]:
    """For lists to choose from, in alphabetical order: such as "Sam Ashford (CB)"."""
    named = {
        player: f"{name} ({listed.partition(',')[0]})" if listed else name
        for player, name, listed in players[["name", "positions"]].fillna("").itertuples()
    }
    return dict(
        sorted(told_apart(pd.Series(named, dtype="str")).items(), key=lambda item: item[1].casefold())
    )


def told_apart(names: pd.Series) -> pd.Series:
    """Namesakes are numbered in the order in which they were entered."""
    if names.is_unique:
        return names
    number = names.sort_index().groupby(names).cumcount() + 1
    return names.mask(names.duplicated(keep=False), names + " #" + number.astype(str))


def _present_ratings(club: Club, method: RatingMethod) -> pd.Series:
    return pool_ratings(club, "squad", method).own.rating[at_the_club(club.squad, club.today)]
