"""Forecasts of past matches, each from what was known on its morning, beside the crowds that came."""

import pandas as pd

from manager_desk.engine.attendance.advance_sales import with_sales
from manager_desk.engine.attendance.alternatives import CrowdMethod
from manager_desk.engine.attendance.backtest import CrowdErrors, backtest, errors_by_method
from manager_desk.engine.attendance.crowds import CROWD_FORECASTS
from manager_desk.engine.attendance.other_clubs import ordinary_crowd
from manager_desk.engine.columns import Table
from manager_desk.engine.interval import Interval
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.forecasts import (
    OWN_FIGURES,
    coming,
    features,
    homes,
    morning_crowd,
    own_figures,
    sales_updates,
)
from manager_desk.records.attendance import KEPT_FORECASTS, PaperModels
from manager_desk.records.club import Club, remembered
from manager_desk.records.matches import MATCHES

LATEST_CROWDS = 19  # about a season's
TRACK_RECORD = Table(
    "track record",
    (*MATCHES.only("date", "away", "attendance").columns, *CROWD_FORECASTS.columns, *OWN_FIGURES.columns),
)


def match_crowd(club: Club, match_id: int) -> Interval[float] | None:
    """The forecast of a coming home match, or of a past one as it stood that morning, if there was one."""
    ahead = coming(club)
    if match_id in ahead.fixtures.index:
        return ahead.crowds.interval(ahead.position(match_id))
    return _morning_forecast(club, match_id) if match_id in homes(club).index else None


@remembered
def track_record(club: Club) -> pd.DataFrame:
    """As TRACK_RECORD, by match id: the latest crowds, and any with a saved forecast or an own figure."""
    matches = homes(club)
    matches = matches[ordinary_crowd(matches)]
    own = own_figures(club)
    wanted = [*matches.index[-LATEST_CROWDS:], *own.index, *_kept_forecasts(club)]
    ids = matches.index[matches.index.isin(wanted)].tolist()
    forecasts = {}
    for done, match_id in enumerate(ids):
        club.progress(done / len(ids))
        if forecast := _morning_forecast(club, match_id):
            forecasts[match_id] = forecast
    figures = pd.DataFrame(list(forecasts.values()), list(forecasts), CROWD_FORECASTS.names)
    return TRACK_RECORD.conform(matches.join(figures, how="inner").join(own))


@remembered
def backtested(club: Club) -> pd.DataFrame:
    """As BACKTEST, with each match's `date` and `away`."""
    rows = backtest(features(club), club.document(PaperModels).settings, club.progress)
    return rows.join(homes(club)[["date", "away"]], on="match")


def method_errors(club: Club) -> dict[CrowdMethod, CrowdErrors]:
    return errors_by_method(backtested(club))


def _morning_forecast(club: Club, match_id: int) -> Interval[float] | None:
    if kept := _kept_forecasts(club).get(match_id):
        return kept
    try:
        crowd = morning_crowd(club, match_id)
    except NeedsData:  # the club's first crowd
        return None
    return with_sales(crowd, sales_updates(club, features(club).among([match_id]), crowd)).interval()


@remembered
def _kept_forecasts(club: Club) -> dict[int, Interval[float]]:
    """By match id, the last forecast that was saved by the day of the match."""
    kept = club.table(KEPT_FORECASTS).astype({"match_id": "int64"}).sort_values("made_on")
    in_time = kept[kept.made_on <= kept.match_id.map(homes(club).date).astype(kept.made_on.dtype)]
    figures = in_time[CROWD_FORECASTS.names].to_numpy().tolist()
    return {match: Interval(*each) for match, each in zip(in_time.match_id, figures, strict=True)}
