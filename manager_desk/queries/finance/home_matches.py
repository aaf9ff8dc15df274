"""The home matches as the finance models see them, and what one is worth."""

from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np
import pandas as pd
from msgspec.structs import asdict

from manager_desk.engine.finance.economics import MatchEconomics, fit_statements, match_statements
from manager_desk.engine.finance.match_days import HOME_MATCHES, tax_in_takings
from manager_desk.engine.finance.prices import crowd_response, mean_price, price_levels
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.forecasts import (
    coming_crowds,
    crowd_draws,
    ground_limit,
    play_off_crowd,
    usual_crowd,
    usual_mean,
)
from manager_desk.queries.finance.books import accounts, has_books
from manager_desk.queries.finance.prices import price_lists
from manager_desk.queries.league.calendar import unlisted_home_matches
from manager_desk.queries.league.cup_terms import gate_shares
from manager_desk.queries.league.finish import possible_home_play_offs
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import MatchTerms

DRAWS = 10_000
SEED = 0
TRIAL_RISE = 1.1  # the price rise in terms of which the manager states the crowd's response


class HomeCrowds(NamedTuple):
    usual: tuple[float, float, float]  # with its 80% range; zeros if no crowd is known
    mean: float  # what a usual match counts for in a sum
    limit: float  # infinite if unknown
    coming: pd.DataFrame
    draws: np.ndarray  # draws × coming


@remembered
def crowds(club: Club) -> HomeCrowds:
    try:
        usual, low, high = usual_crowd(club)
        limit = ground_limit(club) or np.inf
        draws = crowd_draws(club, DRAWS, SEED)
        return HomeCrowds((usual, low, high), usual_mean(club), limit, coming_crowds(club), draws)
    except NeedsData:
        no_matches = club.matches.iloc[:0].assign(mean_crowd=0.0, mean_before_plans=0.0, own=np.nan)
        return HomeCrowds((0, 0, 0), 0, np.inf, no_matches, np.zeros((DRAWS, 0)))


@remembered
def home_matches(club: Club) -> pd.DataFrame:
    """HOME_MATCHES: past, coming, unlisted and possible. Empty if no crowd is known."""
    expected = crowds(club)
    matches = club.matches
    has_crowds = expected.usual[0] > 0
    was_staged = matches.status.isna() | (matches.attendance > 0)  # an abandoned match may have had its crowd
    is_past = (matches.home == club.name) & was_staged & ~matches.index.isin(expected.coming.index)
    rows = pd.concat([matches[is_past & has_crowds], matches.loc[expected.coming.index]])
    listed = rows[["date", "season", "revenue", "expenses"]].assign(
        crowd=rows.attendance.fillna(expected.coming.mean_before_plans).fillna(expected.mean),
        settled=rows.index.isin(expected.coming.own.dropna().index) | (rows.special == "closed doors"),
        gate_share=rows.competition_id.map(gate_shares(club)),
        cup=rows.kind == "cup",
        play_off=rows.kind == "play-off",
        friendly=rows.kind == "friendly",
        free=rows.special.isin(["free entry", "closed doors"]) | (rows.revenue == 0),
        coming=rows.index.isin(expected.coming.index),
    )
    days = unlisted_home_matches(club) if has_crowds else pd.DatetimeIndex([])
    unlisted = pd.DataFrame(
        {"date": days, "crowd": float(expected.mean), "assumed": True, "season": current_season(club)}
    )
    parts = [listed, unlisted]
    if has_crowds and len(possible := possible_home_play_offs(club)):
        parts.append(
            possible.assign(
                crowd=play_off_crowd(club), assumed=True, play_off=True, season=current_season(club)
            )
        )
    return pd.concat(map(HOME_MATCHES.conform, parts), ignore_index=True)


@remembered
def statements(club: Club) -> pd.DataFrame:
    return match_statements(club.matches, club.name)


@remembered
def fitted_economics(club: Club) -> MatchEconomics:
    """From past matches alone, restated at today's prices."""
    rows = statements(club)
    levels = price_levels(price_lists(club).match, rows.date, club.today)
    return fit_statements(rows, np.where(levels > 0, levels, 1))  # takings belie a list that says free


@remembered
def economics(club: Club) -> MatchEconomics:
    """Whatever the manager has typed wins over what was fitted."""
    fitted = fitted_economics(club)
    terms = asdict(club.document(MatchTerms))
    typed = {name: value for name, value in terms.items() if value is not None and hasattr(fitted, name)}
    if "tax" not in typed:
        typed["tax"] = tax_in_takings(accounts(club), home_matches(club)) if has_books(club) else 0
    # The sums that past matches paid away are known, so as a share of the gate net of tax they are larger.
    fitted = replace(fitted, gate_share=fitted.gate_share / (1 - typed["tax"]))
    listed = mean_price(price_lists(club).match, club.today)
    if listed and (terms["use_price_list"] or not fitted.ticket):
        return replace(fitted, ticket=listed, **typed)
    # Past takings are known too: if more of the same crowds held season tickets, the others paid more each.
    crowd = statements(club).attendance.median()
    payers = crowd - typed.get("season_tickets", fitted.season_tickets)
    return replace(fitted, ticket=fitted.gate(crowd) / payers if payers > 0 else fitted.ticket, **typed)


@remembered
def price_elasticity(club: Club) -> float:
    """Of the crowd: as the manager assumes, or else as past prices show, or else none."""
    lost = club.document(MatchTerms).crowd_lost
    if lost is not None:
        return log(1 - lost, TRIAL_RISE)
    home = club.matches[(club.matches.home == club.name) & (club.matches.attendance > 0)]
    levels = price_levels(price_lists(club).match, home.date, club.today)
    return crowd_response(home.attendance.to_numpy(), levels) or 0


def crowd_lost(elasticity: float) -> float:
    """To the trial rise, as a share."""
    return 1 - TRIAL_RISE**elasticity
