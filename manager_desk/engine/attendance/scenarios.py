"""Crowds if things go otherwise: another day or opponent, or other results. Nothing here refits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.advance_sales import SalesUpdate, with_sales
from manager_desk.engine.attendance.crowds import CrowdDistribution
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.forecast import CrowdForecaster
from manager_desk.engine.attendance.form import PAR, PRIOR_MATCHES, RUN, league_matches, points_share
from manager_desk.engine.attendance.model import CrowdModel
from manager_desk.engine.attendance.trailing_sums import day_numbers
from manager_desk.engine.league.matches import club_log
from manager_desk.engine.league.standings import Results


class Run(NamedTuple):
    """The club's last `length` league matches, all ending with the same goal difference."""

    length: int = 0
    margin: int = 0


def rearranged(
    tidy: pd.DataFrame, match: int, day: pd.Timestamp, kickoff: str | None, away: str
) -> pd.DataFrame:
    """The matches, with one given this date, kick-off and opponent."""
    clash = (tidy.date == day) & (tidy.home == tidy.home[match]) & (tidy.index != match)
    changed = tidy[~clash].copy()
    changed.loc[match, ["date", "kickoff", "away"]] = day, kickoff, away
    return changed.sort_values("date", kind="stable")


def after_a_run(tidy: pd.DataFrame, club: str, match: int, run: Run) -> pd.DataFrame:
    """The matches, with that run of results before this one, as far as its season has matches for it."""
    log = club_log(league_matches(tidy), club)
    before = log[(log.date < tidy.date[match]) & (log.year == tidy.year[match])].tail(run.length)
    lead = np.where(before.at_home, run.margin, -run.margin)
    changed = tidy.copy()
    changed.loc[before.index, ["home_goals", "away_goals"]] = np.maximum([lead, -lead], 0).T.astype(float)
    return changed


def form_shifts(model: CrowdModel, coming: MatchFeatures, tidy: pd.DataFrame, results: Results) -> np.ndarray:
    """How far each simulated season's results move the log of each coming crowd, seasons × matches."""
    homes = tidy.loc[coming.match]
    fixtures = results.fixtures
    day = coming.day
    year = tidy.year.reindex(fixtures.index).to_numpy()
    days = day_numbers(fixtures.date)[:, None]
    earlier = (days < day) & (year[:, None] == coming.year)
    own_days = day_numbers(club_log(league_matches(tidy), homes.home.iloc[0]).date)
    in_the_run = np.searchsorted(own_days, day) - np.searchsorted(own_days, days) <= RUN
    clubs = np.concatenate([homes.home, homes.away, homes.home])
    counts = np.hstack([earlier, earlier, earlier & in_the_run])
    # Each sum of points is linear in the results, so all seasons take one matrix product.
    at_home, away = (
        counts & (side.to_numpy(object)[:, None] == clubs) for side in (fixtures.home, fixtures.away)
    )
    shares = (
        points_share(results.home_goals, results.away_goals),
        points_share(results.away_goals, results.home_goals),
    )
    points = sum(share @ side.astype(np.float32) for share, side in zip(shares, (at_home, away), strict=True))
    expected = PAR + np.concatenate([coming.own_form, coming.opponent_form, coming.own_form])
    own, opponent, run = np.split(points - expected * (at_home | away).sum(axis=0), 3, axis=1)
    simulated = replace(
        coming,
        own_form=coming.own_form + own / (coming.own_matches + PRIOR_MATCHES),
        opponent_form=coming.opponent_form + opponent / (coming.opponent_matches + PRIOR_MATCHES),
        run=coming.run + run / RUN,
    )
    return model.form_effect(simulated) - model.form_effect(coming)


def given_results(
    crowds: CrowdDistribution,
    forecaster: CrowdForecaster,
    coming: MatchFeatures,
    sales: Mapping[int, SalesUpdate],
) -> CrowdDistribution:
    """The same crowds without the variance that is due to unknown results, which `form_shifts` puts back."""
    narrower = with_sales(forecaster.crowds(replace(coming, unplayed=0 * coming.unplayed)), sales).demand
    return replace(crowds, demand=narrower._replace(mean=crowds.demand.mean))
