"""The sides' strengths as one club can know them, from its matches and any pasted table."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import appearances, club_log, matches_of
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import Strengths

YEARS_REMEMBERED = 6  # older results no longer move the strengths


def recent_matches(tidy: pd.DataFrame, club: str, season: str | None) -> pd.DataFrame:
    """Those of the club and of every side that it meets, up to that season."""
    own = matches_of(tidy, [club])
    years = own.year[own.season == season]
    year = years.max() if len(years) else own.year.max()
    recent = tidy[tidy.year.between(year - YEARS_REMEMBERED, year)]
    return matches_of(recent, clubs_in(matches_of(recent, [club])))


def fit_strengths(
    recent: pd.DataFrame,
    season: LeagueSeason,
    tier: int | None,
    today: pd.Timestamp,
    divisions_above: Mapping[str, int] | None = None,
) -> Strengths:
    """`tier` is the season's, which may have no matches yet to show that the club has gone up or down.

    `divisions_above` places cup opponents whose own league is not loaded, from the club's division.
    """
    pasted = season.pasted
    fitted = Strengths(clubs_in(recent) | (set() if pasted is None else set(pasted.index)))
    fitted.follow(recent, today)
    if pasted is not None:
        seen = season.matches[season.matches.outcome.notna() & (season.matches.date <= pasted.date.max())]
        unseen = pasted.played - appearances(seen, pasted.index)
        fitted.read_table(pasted, unseen.clip(lower=0))
    log = club_log(recent[recent.kind == "league"], season.club)
    latest = log[log.year == log.year.max()]
    risen = latest.tier.median() - (tier or np.nan)
    fitted.liken_strangers(latest.opponent, np.nan_to_num(risen))
    for opponent, divisions in (divisions_above or {}).items():
        fitted.liken(opponent, latest.opponent, np.nan_to_num(risen) + divisions)
    return fitted
