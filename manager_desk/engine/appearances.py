"""The appearances table made ready for the models: who played in each of a club's matches, and how long."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.tables import APPEARANCES

ELEVEN = 11
FULL_MATCH = 90
STARTER_MINUTES = 85  # in place of blank minutes: about the professional game's averages
SUBSTITUTE_MINUTES = 20
TIDY_APPEARANCES = APPEARANCES.only("date", "player", "club", "position", "started", "minutes", "red")


class PlayingRecord(NamedTuple):
    """One club's appearances. Each array is matches × players, the earliest match first."""

    days: pd.DatetimeIndex
    players: pd.Index
    named: np.ndarray  # true where the table itself says that the player started
    starts: np.ndarray  # 1 or 0, or between them where it cannot be told
    time_played: np.ndarray  # as a share of the match
    sent_off: np.ndarray


def tidy_appearances(appearances: pd.DataFrame) -> pd.DataFrame:
    """As `TIDY_APPEARANCES`, checked and in order of date."""
    tidy = TIDY_APPEARANCES.check(appearances)
    tidy["date"] = tidy.date.dt.normalize()
    return tidy.sort_values(TIDY_APPEARANCES.names, ignore_index=True)


def playing_record(tidy: pd.DataFrame) -> PlayingRecord:
    """From one club's tidy appearances. A player who is listed twice on a day counts once."""
    rows = tidy.groupby(["date", "player"], as_index=False)[["started", "minutes", "red"]].max()
    match, days = pd.factorize(rows.date, sort=True)
    player, players = pd.factorize(rows.player, sort=True)

    def grid(values: pd.Series) -> np.ndarray:
        cells = np.zeros((len(days), len(players)), values.dtype.name)
        cells[match, player] = values
        return cells

    starts = rows.started.fillna(_likely_starts(rows))
    minutes = rows.minutes.fillna(starts * STARTER_MINUTES + (1 - starts) * SUBSTITUTE_MINUTES)
    return PlayingRecord(
        days=pd.DatetimeIndex(days),
        players=pd.Index(players),
        named=grid(rows.started == 1),
        starts=grid(starts),
        time_played=grid(minutes.clip(upper=FULL_MATCH) / FULL_MATCH),
        sent_off=grid(rows.red == 1),
    )


def with_starts(line_ups: pd.DataFrame) -> pd.DataFrame:
    """One club's appearances, with `started` filled in wherever the minutes settle it, and with `played`."""
    likely = _likely_starts(line_ups)
    started = line_ups.started.fillna(likely.where(likely.isin([0, 1])))
    return line_ups.assign(started=started, played=(started == 1) | (line_ups.minutes != 0))


def is_bare_card(rows: pd.DataFrame) -> pd.Series:
    """Which appearances tell of a card and of nothing else, as a list of bookings does."""
    says_more = rows[["started", "minutes", "goals", "assists", "rating"]].notna().any(axis="columns")
    return ((rows.yellow > 0) | (rows.red > 0)) & ~says_more


def is_loose_card(rows: pd.DataFrame) -> pd.Series:
    """Which of one club's appearances are of a day that has cards but no line-up."""
    return ~rows.date.isin(rows.date[~is_bare_card(rows)])


def running_means(values: np.ndarray, half_life: float) -> np.ndarray:
    """For each match (row), the exponentially weighted mean of that row and those before it."""
    return pd.DataFrame(values).ewm(halflife=half_life).mean().to_numpy()


def _likely_starts(rows: pd.DataFrame) -> pd.Series:
    """Where `started` is blank, the eleven's open places go to those who played longest. Ties share them."""
    open_places = ELEVEN - rows.started.groupby(rows.date).transform("sum")
    is_candidate = rows.started.isna() & (rows.minutes != 0)
    minutes = rows.minutes.fillna(STARTER_MINUTES).where(is_candidate).groupby(rows.date)
    ahead = minutes.rank(method="min", ascending=False) - 1
    tied = minutes.rank(method="max", ascending=False) - ahead
    return ((open_places - ahead) / tied).clip(0, 1).fillna(0)
