"""How far each method's ratings agree with the players' overall marks."""

from dataclasses import replace
from enum import Enum, auto

import pandas as pd

from manager_desk.engine.squad.ratings import RatingMethod
from manager_desk.engine.squad.training import (
    Agreement,
    CoachFit,
    agreement,
    fit_coach_weights,
    ratings_without_overall,
)
from manager_desk.queries.squad.assessment import assess, players_in, selection_standard
from manager_desk.records.club import Club, remembered


class RatingVariant(Enum):
    SHIPPED = auto()
    COACH = auto()
    PAPER = auto()


def against_overall(club: Club) -> pd.DataFrame:
    """The `name`, `overall` mark and `rating` from the other marks alone, of each player who has both."""
    ratings = _ratings_without_overall(club, assess(club).standard.method)
    return players_in(club, "squad")[["name", "overall"]].assign(rating=ratings).dropna()


def variant_in_use(club: Club) -> RatingVariant:
    method = selection_standard(club).method
    if method.paper:
        return RatingVariant.PAPER
    return RatingVariant.COACH if method.coach_steps else RatingVariant.SHIPPED


def agreements(club: Club) -> dict[RatingVariant, Agreement]:
    in_use = selection_standard(club).method
    methods = {
        RatingVariant.SHIPPED: replace(in_use, coach_steps=(), paper=False),
        **({RatingVariant.COACH: replace(in_use, paper=False)} if in_use.coach_steps else {}),
        RatingVariant.PAPER: replace(in_use, coach_steps=(), paper=True),
    }
    overall = against_overall(club).overall
    return {
        variant: agreement(_ratings_without_overall(club, each), overall) for variant, each in methods.items()
    }


def coach_fit(club: Club) -> CoachFit:
    return fit_coach_weights(players_in(club, "squad"), selection_standard(club).method.par, club.progress)


@remembered
def _ratings_without_overall(club: Club, method: RatingMethod) -> pd.Series:
    return ratings_without_overall(players_in(club, "squad"), method).own.rating
