"""The club's crowd forecasts, fitted once for every page and tab that uses them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.advance_sales import PastCrowd, SalesUpdate, sales_update, with_sales
from manager_desk.engine.attendance.crowds import CROWD_FORECASTS, CrowdDistribution
from manager_desk.engine.attendance.decomposition import (
    UsualMatch,
    division_effect,
    usual_match,
    usual_play_off,
)
from manager_desk.engine.attendance.features import MatchFeatures, home_matches, match_features
from manager_desk.engine.attendance.forecast import CrowdForecaster, fit_forecaster, known_before
from manager_desk.engine.attendance.form import WELL_KNOWN
from manager_desk.engine.attendance.scenarios import form_shifts, given_results
from manager_desk.engine.attendance.totals import season_total, summed_crowds, unrecorded_crowds
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.interval import Interval
from manager_desk.engine.league.matches import fixtures_from, tidy_matches
from manager_desk.engine.league.standings import Results
from manager_desk.engine.plans.spectators import added_on
from manager_desk.formats import is_blank, roughly
from manager_desk.queries.attendance.adopted import adopted_crowds
from manager_desk.queries.league.calendar import unlisted_home_matches
from manager_desk.queries.league.movement import division_changes
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.attendance import OWN_CROWDS, CrowdSettings, PaperModels
from manager_desk.records.club import Club, remembered
from manager_desk.records.tickets import ADVANCE_SALES

SOON = pd.Timedelta(days=150)
SALES_MEMORY = 38  # matches, or about two seasons
OWN_FIGURES = OWN_CROWDS.only("own", "reason")
COMING_CROWDS = Table(
    "coming crowds",
    (
        *CROWD_FORECASTS.columns,  # these, and `mean_crowd`, follow the manager's own figure
        *OWN_FIGURES.columns,
        Column("modelled", Kind.INTEGER, "Before your figure"),
        Column("sold", Kind.INTEGER, "Sold", "Tickets sold in advance, at the latest count"),
        Column("mean_crowd", Kind.INTEGER),  # for sums
        Column("mean_before_plans", Kind.INTEGER),
        Column("limit", Kind.INTEGER),
        Column("share", Kind.SHARE, "Full", "The forecast as a share of what the ground admits"),
        Column("sell_out", Kind.SHARE, "Chance of a sell-out", "Blank is under 1%"),
    ),
)


@dataclass(frozen=True)
class ComingHomeMatches:
    """Every home fixture from today, in the same order in each field."""

    fixtures: pd.DataFrame
    features: MatchFeatures
    before_sales: CrowdDistribution
    sales: dict[int, SalesUpdate]  # by position, where any are recorded
    before_plans: CrowdDistribution
    modelled: CrowdDistribution  # with the spectators of adopted plans
    crowds: CrowdDistribution  # with the manager's own figures

    def position(self, match_id: int) -> int:
        return self.fixtures.index.tolist().index(match_id)


class NextHomeMatch(NamedTuple):
    date: pd.Timestamp
    opponent: str
    crowd: Interval[float]


class SeasonCrowdParts(NamedTuple):
    """They add up to the season's total."""

    recorded: float
    forecast: float  # the sum of the listed matches' forecasts
    listed_matches: int
    assumed: float  # a usual crowd for each match that has no date, or no crowd on record
    assumed_matches: int
    rest: float  # rounding, and the amount by which mean crowds exceed the forecasts


class CrowdEvidence(NamedTuple):
    """What the forecasts rest on."""

    crowds: int
    own_results: bool
    other_results: bool
    other_crowds: bool
    distances: bool
    default_method: bool


@remembered
def homes(club: Club) -> pd.DataFrame:
    """The club's home matches, as `Club.matches` has them."""
    return home_matches(club.matches, club.name)


@remembered
def features(club: Club) -> MatchFeatures:
    return features_in(club, club.matches)


def features_in(club: Club, matches: pd.DataFrame) -> MatchFeatures:
    return match_features(matches, club.name, club.grounds, club.profile.country, division_changes(club))


def own_figures(club: Club) -> pd.DataFrame:
    """As OWN_FIGURES, by match id."""
    rows = club.table(OWN_CROWDS)
    return rows[OWN_FIGURES.names].set_axis(rows.match_id.astype("int64"))


def fit_chosen_method(club: Club, matches: MatchFeatures) -> CrowdForecaster:
    chosen = club.document(CrowdSettings)
    paper = club.document(PaperModels).settings if chosen.method != "default" else None
    return fit_forecaster(
        matches, method=chosen.method, settings=paper, typical=chosen.typical, limit=chosen.limit
    )


@remembered
def forecaster(club: Club) -> CrowdForecaster:
    return fit_chosen_method(club, _features_or_placeholder(club))


@remembered
def morning_crowd(club: Club, match_id: int) -> CrowdDistribution:
    """The forecast of a past home match from the crowds before its day, leaving advance sales aside."""
    known = known_before(features(club), match_id)
    return fit_chosen_method(club, known).crowds(known.among([match_id]))


def sales_updates(club: Club, matches: MatchFeatures, crowds: CrowdDistribution) -> dict[int, SalesUpdate]:
    """By position, for those of the matches that have advance sales. Each learns from earlier ones."""
    counts = club.table(ADVANCE_SALES).astype({"match_id": "int64"}).join(homes(club).date, on="match_id")
    counts = counts.assign(days_before=(counts.date - counts.counted_on).dt.days).query("days_before >= 0")
    counted = features(club).counted
    had_forecast = np.searchsorted(counted.day, counted.day) > 0
    teaching = counted[np.isin(counted.match, counts.match_id) & had_forecast]
    updates = {}
    for position in np.flatnonzero(np.isin(matches.match, counts.match_id)).tolist():
        earlier = teaching[teaching.day < matches.day[position]][-SALES_MEMORY:]
        past = {
            match: PastCrowd(morning_crowd(club, match).demand.mean[0], np.log(crowd))
            for match, crowd in zip(earlier.match.tolist(), earlier.crowd, strict=True)
        }
        updates[position] = sales_update(counts, matches.match[position], crowds.demand.mean[position], past)
    return updates


@remembered
def coming(club: Club) -> ComingHomeMatches:
    fixtures = fixtures_from(homes(club), club.today)
    matches = features(club).among(fixtures.index)
    before_sales = forecaster(club).crowds(matches)
    sales = sales_updates(club, matches, before_sales)
    before_plans = with_sales(before_sales, sales)
    modelled = before_plans.with_added(added_on(adopted_crowds(club), fixtures.date))
    own = own_figures(club).own.reindex(fixtures.index)
    return ComingHomeMatches(
        fixtures, matches, before_sales, sales, before_plans, modelled, modelled.overridden(own.to_numpy())
    )


@remembered
def coming_crowds(club: Club) -> pd.DataFrame:
    """Every home fixture from today, with the columns of COMING_CROWDS added."""
    ahead = coming(club)
    crowds = ahead.crowds
    figures = crowds.frame(ahead.fixtures.index).assign(
        modelled=ahead.modelled.forecast,
        sold=[ahead.sales[row].sold if row in ahead.sales else np.nan for row in range(len(ahead.fixtures))],
        mean_crowd=crowds.mean,
        mean_before_plans=np.where(np.isnan(crowds.own), ahead.before_plans.mean, crowds.own),
        limit=crowds.limit,
        share=crowds.share_of_limit,
        sell_out=crowds.sell_out_chance(),
    )
    return ahead.fixtures.join(COMING_CROWDS.conform(figures.join(own_figures(club))))


def crowds_in_view(club: Club) -> pd.DataFrame:
    """The `coming_crowds` of the next match's season, and of the months just after it."""
    crowds = coming_crowds(club)
    return crowds[(crowds.year == crowds.year.min()) | (crowds.date < club.today + SOON)]


def next_home_match(club: Club) -> NextHomeMatch | None:
    ahead = coming(club)
    if ahead.fixtures.empty:
        return None
    match = ahead.fixtures.iloc[0]
    return NextHomeMatch(match.date, match.away, ahead.crowds.interval(0))


@remembered
def usual(club: Club) -> UsualMatch:
    day = (club.today - pd.Timestamp(0)).days
    return usual_match(forecaster(club).model, _features_or_placeholder(club), day, division_changes(club))


def usual_crowd(club: Club) -> Interval[float]:
    """For a home league match with no named opponent or date."""
    return _usual_crowds(club).interval()


def crowd_had_it_stayed(club: Club) -> float:
    """The usual crowd without the promotion or relegation, if any, with which its season began."""
    return roughly(
        usual_crowd(club).expected / np.exp(division_effect(forecaster(club).model, usual(club).features))
    )


def usual_mean(club: Club) -> float:
    """What such a match counts for in a sum."""
    return float(_usual_crowds(club).mean[0])


def play_off_crowd(club: Club) -> float:
    """What a home play-off match that is not listed yet counts for in a sum."""
    fitted = forecaster(club)
    return float(usual_play_off(fitted.model, usual(club)).crowds(fitted).mean[0])


def ground_limit(club: Club) -> float | None:
    """The most that the club's own ground admits, or None if that is unknown."""
    limit = float(_usual_crowds(club).limit[0])
    return None if is_blank(limit) else limit


@remembered
def season_crowd(club: Club) -> Interval[float]:
    """This season's home crowds added up, rounded unless that would hide the range."""
    ahead = coming(club)
    to_come = summed_crowds(ahead.crowds, (ahead.fixtures.season == current_season(club)).to_numpy())
    to_come = Interval(*(end + _added_to_unlisted(club) for end in to_come))
    unlisted = len(unlisted_home_matches(club))
    total = season_total(_past_homes(club), to_come, unlisted, usual(club), forecaster(club))
    rounded = Interval(*map(roughly, total))
    return rounded if rounded.low < rounded.high else total


def season_crowd_parts(club: Club) -> SeasonCrowdParts:
    past = _past_homes(club)
    crowds = coming_crowds(club)
    listed = crowds.forecast[crowds.season == current_season(club)]
    unknown = len(unlisted_home_matches(club)) + unrecorded_crowds(past)
    recorded = past.attendance.sum()
    assumed = unknown * usual_crowd(club).expected + _added_to_unlisted(club)
    rest = round(season_crowd(club).expected) - recorded - listed.sum() - assumed
    return SeasonCrowdParts(recorded, listed.sum(), len(listed), assumed, unknown, rest)


def crowd_draws(club: Club, count: int, seed: int, results: Results | None = None) -> np.ndarray:
    """Possible crowds, count × the fixtures of `coming_crowds`. `results` holds `count` simulated seasons."""
    ahead = coming(club)
    if results is None or ahead.fixtures.empty:
        return ahead.crowds.draws(count, seed)
    fitted = forecaster(club)
    shifts = form_shifts(fitted.model, ahead.features, club.matches, results)
    return given_results(ahead.crowds, fitted, ahead.features, ahead.sales).draws(count, seed, shifts)


def crowd_evidence(club: Club) -> CrowdEvidence:
    fitted = forecaster(club)
    matches = coming(club).features
    return CrowdEvidence(
        crowds=len(fitted.model.past),
        own_results=bool(club.matches.played.any()),
        other_results=bool((matches.opponent_known > WELL_KNOWN).any()),
        other_crowds=bool(matches.visitor_lift_known.any()),
        distances=bool(np.isfinite(matches.km).any()),
        default_method=fitted.alternative is None,
    )


def _past_homes(club: Club) -> pd.DataFrame:
    """This season's."""
    matches = homes(club)
    return matches[matches.season == current_season(club)].drop(coming(club).fixtures.index, errors="ignore")


def _added_to_unlisted(club: Club) -> int:
    return round(added_on(adopted_crowds(club), unlisted_home_matches(club).to_series()).sum())


def _usual_crowds(club: Club) -> CrowdDistribution:
    return usual(club).crowds(forecaster(club))


def _features_or_placeholder(club: Club) -> MatchFeatures:
    """A club with no home match listed still has a ground and a typical crowd."""
    if len(homes(club)):
        return features(club)
    placeholder = pd.DataFrame({"date": [club.today], "home": club.name, "away": "?"})
    return features_in(club, tidy_matches(placeholder))
