"""The club's crowd forecasts, fitted once for every page and tab that uses them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.crowds import Crowds, ground_limits
from manager_desk.engine.attendance.forecast import Forecaster, fit_forecaster
from manager_desk.engine.attendance.occasions import Occasions, describe, home_matches
from manager_desk.engine.attendance.reasons import Usual, usual_match
from manager_desk.engine.attendance.scenarios import form_shifts
from manager_desk.engine.league.matches import fixtures_from, tidy_matches
from manager_desk.engine.league.standings import Results
from manager_desk.formats import is_blank
from manager_desk.records.attendance import CrowdSettings, PaperModels, own_figures
from manager_desk.records.club import Club, remembered

SOON = pd.Timedelta(days=150)


class CrowdRange(NamedTuple):
    forecast: float
    low: float
    high: float


@dataclass(frozen=True)
class Coming:
    """Every home fixture from today."""

    fixtures: pd.DataFrame
    occasions: Occasions
    modelled: Crowds
    crowds: Crowds  # with the manager's own figures


@remembered
def homes(club: Club) -> pd.DataFrame:
    return home_matches(club.matches, club.name)


@remembered
def occasions(club: Club) -> Occasions:
    return occasions_in(club, club.matches)


def occasions_in(club: Club, matches: pd.DataFrame) -> Occasions:
    return describe(matches, club.name, club.grounds, club.profile.country)


@remembered
def forecaster(club: Club) -> Forecaster:
    chosen = club.document(CrowdSettings)
    paper = club.document(PaperModels).settings if chosen.method != "default" else None
    return fit_forecaster(
        _occasions_or_a_blank(club),
        method=chosen.method,
        settings=paper,
        typical=chosen.typical,
        limit=chosen.limit,
    )


@remembered
def coming(club: Club) -> Coming:
    fixtures = fixtures_from(homes(club), club.today)
    matches, own = occasions(club).among(fixtures.index), own_figures(club).reindex(fixtures.index)
    modelled = forecaster(club).crowds(matches)
    return Coming(fixtures.join(own), matches, modelled, modelled.overridden(own.own.to_numpy()))


@remembered
def coming_crowds(club: Club) -> pd.DataFrame:
    """By match id: date, away, forecast, low, high, limit, share, sell_out, modelled, own and reason.

    Also `mean_crowd`, for sums. It, `forecast` and the range follow the manager's `own` figure, if any.
    """
    ahead = coming(club)
    crowds = ahead.crowds
    return ahead.fixtures.join(crowds.frame(ahead.fixtures.index)).assign(
        mean_crowd=crowds.mean,
        limit=crowds.limit,
        share=crowds.forecast / np.maximum(crowds.limit, 1),
        sell_out=crowds.sell_out_chance(),
        modelled=ahead.modelled.forecast,
    )


def crowds_in_view(club: Club) -> pd.DataFrame:
    """The `coming_crowds` of the next match's season, and of the months just after it."""
    crowds = coming_crowds(club)
    return crowds[(crowds.year == crowds.year.min()) | (crowds.date < club.today + SOON)]


@remembered
def usual(club: Club) -> Usual:
    day = (club.today - pd.Timestamp(0)).days
    return usual_match(forecaster(club).model, _occasions_or_a_blank(club), day)


def usual_crowd(club: Club) -> CrowdRange:
    """For a home league match with no named opponent or date."""
    crowds = _usual_crowds(club)
    return CrowdRange(float(crowds.forecast[0]), float(crowds.low[0]), float(crowds.high[0]))


def usual_mean(club: Club) -> float:
    """What such a match counts for in a sum."""
    return float(_usual_crowds(club).mean[0])


def ground_limit(club: Club) -> float | None:
    """The most that the club's own ground admits, or None if that is unknown."""
    limit = float(_usual_crowds(club).limit[0])
    return None if is_blank(limit) else limit


def crowd_draws(club: Club, count: int, seed: int, results: Results | None = None) -> np.ndarray:
    """Possible crowds, count × the fixtures of `coming_crowds`. `results` holds `count` simulated seasons."""
    ahead, fitted = coming(club), forecaster(club)
    if results is None or ahead.fixtures.empty:
        return ahead.crowds.draws(count, seed)
    # The forecast allows for not knowing the results. These seasons know theirs.
    knowing = fitted.crowds(replace(ahead.occasions, unplayed=0 * ahead.occasions.unplayed)).demand
    crowds = replace(ahead.crowds, demand=knowing._replace(mean=ahead.crowds.demand.mean))
    return crowds.draws(count, seed, form_shifts(fitted.model, ahead.occasions, club.matches, results))


def _usual_crowds(club: Club) -> Crowds:
    fitted, ordinary = forecaster(club), usual(club)
    return Crowds(ordinary.demand, ground_limits(fitted.model, ordinary.occasion, fitted.fixed_limit))


def _occasions_or_a_blank(club: Club) -> Occasions:
    """A club with no home match listed still has a ground and a typical crowd."""
    if len(homes(club)):
        return occasions(club)
    blank = pd.DataFrame({"date": [club.today], "home": club.name, "away": "?"})
    return occasions_in(club, tidy_matches(blank))
