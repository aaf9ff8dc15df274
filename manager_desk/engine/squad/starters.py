"""Who is likely to start a club's next match, from its record of appearances alone.

    chance of starting = logistic(Σ coefficient × feature)

The features are a player's recent starts, minutes and red cards. The coefficients are in
resources/squad/starters.json, which packaging/studies/fit_starters.py writes.
"""

import json
from datetime import date
from functools import cache

import numpy as np
import pandas as pd

from manager_desk.engine.appearances import (
    ELEVEN,
    PlayingRecord,
    playing_record,
    running_means,
    tidy_appearances,
)
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import NeedsData
from manager_desk.shipped import RESOURCES

SHIPPED_COEFFICIENTS = RESOURCES / "squad" / "starters.json"
RECENT_MATCHES = 20  # a player who was in none of them is taken to have left
FORM_HALF_LIFE = 2  # matches
STANDING_HALF_LIFE = 8
STARTERS = Table(
    "starters",
    (
        Column("player", required=True),
        Column("chance", Kind.SHARE, help="Of starting that day", low=0, high=1),
        Column("picked", Kind.FLAG, help="In the likeliest eleven"),
    ),
)


def forecast_starters(appearances: pd.DataFrame, club: str, day: date | str) -> pd.DataFrame:
    """The `STARTERS` among the players of the club's recent matches before that day, the likeliest first.

    Appearances without a club are taken to be this club's. Eleven are picked, or all if there are fewer,
    and just one of them is a keeper if any keeper is known.
    """
    tidy = tidy_appearances(appearances)
    is_own = tidy.club.fillna(club) == club
    past = tidy[is_own & (tidy.date < pd.Timestamp(day).tz_localize(None).normalize())]
    if past.empty:
        raise NeedsData(f"Record who played for {club} in an earlier match to see who is likely to start.")
    return likely_starters(starter_features(past), _shipped_coefficients())


def starting_chances(record: PlayingRecord, is_keeper: np.ndarray) -> pd.Series:
    """The same chances by player, from the record of a club's `recent_appearances`."""
    return _chances(_features(record, is_keeper), _shipped_coefficients())


def excusing(record: PlayingRecord, was_out: np.ndarray) -> PlayingRecord:
    """For a club that knows its absences: they say nothing about whom the manager prefers.

    A match that a player missed while out counts as the one before it did. A sending-off counts as a match
    played to the end, since any ban is known too.
    """
    starts = record.starts.copy()
    time_played = np.where(record.sent_off, np.maximum(record.time_played, starts), record.time_played)
    for match, excused in enumerate((was_out & (time_played == 0))[1:], 1):
        starts[match, excused] = starts[match - 1, excused]
        time_played[match, excused] = time_played[match - 1, excused]
    return record._replace(starts=starts, time_played=time_played, sent_off=np.zeros_like(record.sent_off))


def recent_appearances(past: pd.DataFrame) -> pd.DataFrame:
    return past[past.date >= past.date.drop_duplicates().nlargest(RECENT_MATCHES).min()]


def starter_features(past: pd.DataFrame) -> pd.DataFrame:
    """From one club's tidy appearances, a row for each recent player and a column for each feature."""
    record = playing_record(recent_appearances(past))
    position = past.groupby("player").position.last().reindex(record.players)
    return _features(record, (position == "GK").to_numpy())


def _features(record: PlayingRecord, is_keeper: np.ndarray) -> pd.DataFrame:
    last_but_one = max(len(record.days) - 2, 0)  # a single match stands for the one before it too
    played = record.time_played > 0
    matches_out = np.where(played.any(axis=0), played[::-1].argmax(axis=0), len(played))
    features = {
        "intercept": 1,
        "started_last": record.starts[-1],
        "started_last_but_one": record.starts[last_but_one],
        "played_last": played[-1],
        "time_last": record.time_played[-1],
        "time_lately": running_means(record.time_played, FORM_HALF_LIFE)[-1],
        "time_usually": running_means(record.time_played, STANDING_HALF_LIFE)[-1],
        "log_matches_out": np.log1p(matches_out),
        "sent_off_last": record.sent_off[-1],
        "sent_off_last_but_one": record.sent_off[-2:-1].any(axis=0),
        "keeper": is_keeper,
        "keeper_started_last": is_keeper * record.starts[-1],
    }
    return pd.DataFrame(features, record.players, dtype=float)


def likely_starters(features: pd.DataFrame, coefficients: pd.Series) -> pd.DataFrame:
    """The `STARTERS` that those coefficients give."""
    chance = _chances(features, coefficients).sort_values(ascending=False, kind="stable")
    is_keeper = features.keeper[chance.index] == 1
    keepers = list(chance.index[is_keeper])
    outfield = list(chance.index[~is_keeper])
    eleven = [*keepers[:1], *outfield, *keepers[1:]][:ELEVEN]  # spare keepers only make up the numbers
    starters = {"player": chance.index, "chance": chance.to_numpy(), "picked": chance.index.isin(eleven)}
    return STARTERS.conform(pd.DataFrame(starters))


def _chances(features: pd.DataFrame, coefficients: pd.Series) -> pd.Series:
    return 1 / (1 + np.exp(-(features @ coefficients)))


@cache
def _shipped_coefficients() -> pd.Series:
    return pd.Series(json.loads(SHIPPED_COEFFICIENTS.read_text(encoding="utf-8")))
