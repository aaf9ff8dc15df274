"""The crowds on record, and those that are missing or look wrong."""

import pandas as pd

from manager_desk.engine.attendance.outliers import CrowdOutlier, crowd_outliers
from manager_desk.queries.attendance.forecasts import features, forecaster, homes
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.club import Club, remembered

RECENT = pd.Timedelta(days=365)  # older outliers hardly bear on the forecast, and some are simply true


def past_homes(club: Club) -> pd.DataFrame:
    """The `homes` that have a crowd, or could have one by now."""
    matches = homes(club)
    return matches[matches.played | matches.attendance.notna() | (matches.date < club.today)]


def has_crowds(club: Club) -> bool:
    """Whether any recorded crowd is a guide to others."""
    return bool(features(club).counted)


@remembered
def outliers(club: Club) -> dict[int, CrowdOutlier]:
    return crowd_outliers(forecaster(club).model) if has_crowds(club) else {}


def recent_outlier_count(club: Club) -> int:
    return int((homes(club).date[list(outliers(club))] > club.today - RECENT).sum())


def missing_crowd_count(club: Club) -> int:
    """This season's home matches that were played, and have no crowd and no reason for that."""
    matches = homes(club)
    played = matches[matches.played & (matches.season == current_season(club))]
    return int((played.attendance.isna() & played.special.isna()).sum())
