"""How the starting elevens move a match's chances.

    missing = the share of the club's recent minutes that was played by those who do not start
    weakening = missing − what the club's earlier elevens were missing
    lead += LINE_UP_EFFECT × (weakening[away] − weakening[home])

A side whose eleven is not known is taken to be as strong as usual.
"""

import numpy as np
import pandas as pd

from manager_desk.engine.appearances import (
    ELEVEN,
    PlayingRecord,
    playing_record,
    running_means,
    tidy_appearances,
)
from manager_desk.engine.league.strengths import Expectation
from manager_desk.errors import BadValue

LINE_UP_EFFECT = 0.63  # in log rates, for a whole side; from packaging/studies/fit_starters.py
MINUTES_HALF_LIFE = 10  # matches
MISSING_HALF_LIFE = 20


def with_line_ups(expected: Expectation, gaps: np.ndarray, effect: float = LINE_UP_EFFECT) -> Expectation:
    """With each lead moved by its `line_up_gaps`, unless odds have set it: they allow for team news."""
    is_unpriced = expected.spread > 0
    return expected._replace(lead=expected.lead + effect * gaps * is_unpriced)


def line_up_gaps(tidy: pd.DataFrame, appearances: pd.DataFrame) -> np.ndarray:
    """For each tidy match, the away side's `weakening` less the home side's."""
    rows = tidy_appearances(appearances)
    if rows.club.isna().any():
        rows["club"] = rows.club.fillna(_own_club(tidy))
    gaps = np.zeros(len(tidy))
    for club, own in rows.groupby("club"):
        on_the_day = weakening(playing_record(own)).reindex(tidy.date, fill_value=0).to_numpy()
        gaps += on_the_day * (tidy.away == club).to_numpy()
        gaps -= on_the_day * (tidy.home == club).to_numpy()
    return gaps


def weakening(record: PlayingRecord) -> pd.Series:
    """By day, how much more of the usual minutes is missing than usual; 0 unless eleven starters are named.

    Starts that were worked out from minutes count only towards later days, as kick-off did not know them.
    """
    usual = running_means(record.time_played, MINUTES_HALF_LIFE)[:-1]
    days = record.days[1:]
    kept = pd.Series((usual * record.starts[1:]).sum(axis=1), days)
    missing = 1 - kept / pd.Series(usual.sum(axis=1), days)
    is_whole = np.isclose(record.starts[1:].sum(axis=1), ELEVEN)
    usually_missing = missing.where(is_whole).ewm(halflife=MISSING_HALF_LIFE).mean().shift()
    is_named = record.named[1:].sum(axis=1) == ELEVEN
    return (missing - usually_missing).where(is_named).fillna(0)


def _own_club(tidy: pd.DataFrame) -> str:
    """The one side that plays in every match, to which appearances without a club belong."""
    played = pd.concat([tidy.home, tidy.away]).value_counts()
    ever_present = played.index[played == len(tidy)]
    if len(ever_present) != 1:
        raise BadValue("Each appearance needs its club, unless the matches are one club's own.", "club")
    return str(ever_present[0])
