"""The crowds on record, and those that are missing or look wrong."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.attendance.outliers import CrowdOutlier, crowd_outliers
from manager_desk.engine.attendance.tickets import mean_by_admission, people_by_type, ticket_types
from manager_desk.queries.attendance.forecasts import features, forecaster, homes
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.club import Club, remembered
from manager_desk.records.tickets import TICKETS

RECENT = pd.Timedelta(days=365)  # older outliers hardly bear on the forecast, and some are simply true


class TicketSummary(NamedTuple):
    types: dict[str, str]  # the admission of each
    is_imported: bool  # whether any came from a sheet
    people: pd.DataFrame  # past matches in order of date × types
    disagreeing: list[int]  # the matches whose tickets do not add up to their crowd
    season: str  # the latest that has any tickets
    means: dict[str, float]  # people a league match in that season, by admission


def past_homes(club: Club) -> pd.DataFrame:
    """The `homes` that have a crowd, or could have one by now."""
    matches = homes(club)
    return matches[matches.played | matches.attendance.notna() | (matches.date < club.today)]


def ticket_summary(club: Club) -> TicketSummary:
    matches = past_homes(club)
    tickets = club.table(TICKETS).dropna(subset="people")
    tickets = tickets[tickets.match_id.isin(matches.index)]
    matches = matches[matches.index.isin(tickets.match_id)]
    people = people_by_type(tickets).reindex(matches.index)
    season = matches.season.iloc[-1] if len(matches) else ""
    latest = matches[matches.season == season]
    is_league = latest.kind == "league"  # season tickets seldom cover cup ties
    averaged = latest[is_league] if is_league.any() else latest
    return TicketSummary(
        ticket_types(tickets),
        bool(tickets.imported.notna().any()),
        people,
        matches.index[people.sum(axis="columns") != matches.attendance].tolist(),
        season,
        mean_by_admission(tickets[tickets.match_id.isin(averaged.index)]),
    )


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
