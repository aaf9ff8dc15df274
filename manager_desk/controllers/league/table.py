"""The league table: from results, from a pasted table, or from both."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.league.matches import name_matches
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.standings import RECORD
from manager_desk.formats import counted, listed, ordinal
from manager_desk.queries.league.matches import guessed_cup_ties
from manager_desk.queries.league.seasons import (
    SeasonSettings,
    require_season,
    season_settings,
    seasons_on_offer,
)
from manager_desk.queries.league.table import clubs_left_out, league_season, rows_of_season
from manager_desk.records.club import Club
from manager_desk.records.league import rule_cells
from manager_desk.records.seasons.tables import COMPETITIONS, DEDUCTIONS, PASTED_TABLES, RULES

TIE_BREAK = COMPETITIONS["tie_breakers"]
RULE_FIELDS = tuple(
    replace(rule, required=rule.name != "home_matches") for rule in RULES if rule is not TIE_BREAK
)
TIE_BREAKERS = {
    "difference,scored": "Goal difference",
    "head to head,difference,scored": "Head to head, then difference",
    "difference,scored,head to head": "Difference, goals, head to head",
    "won,difference,scored": "Wins, then difference",
    "scored,difference": "Goals scored",
}
STANDINGS = Table(
    "league table",
    (
        Column("position", Kind.INTEGER),
        *PASTED_TABLES.only("club", *RECORD).columns,
        Column("zone", Kind.CHOICE, choices=("promotion", "play-offs", "relegation")),
    ),
)


@dataclass(frozen=True)
class Standings:
    headline: Headline
    rows: pd.DataFrame
    seasons: list[str]
    season: str
    settings: SeasonSettings
    deductions: pd.DataFrame
    is_pasted: bool


def standings(club: Club, wanted: str | None = None) -> Standings:
    seasons, name = seasons_on_offer(club, wanted)
    name = require_season(club, name)
    season = league_season(club, name)
    zones = pd.Series(season.rules.zones(len(season.table)), season.table.index)
    rows = season.table.assign(zone=zones[zones != ""])
    rows = rows.assign(club=rows.index, tone=pd.Series("good", [club.name])).set_index("position", drop=False)
    warnings = (rivals_missing(season), left_out_of_table(club, name))
    notices = [Notice(text, "warning") for text in warnings if text]
    if len(ties := guessed_cup_ties(club, name)):
        text = f"Between two divisions, so taken for a cup tie: {name_matches(ties, club.formats)}."
        notices.append(Notice(text, "plain", PageId.SEASONS))
    if season.rivals == "unknown":
        rows = rows.iloc[:0]
    return Standings(
        Headline(standing(club, season), notices=tuple(notices)),
        rows,
        seasons,
        name,
        season_settings(club, name),
        rows_of_season(club, DEDUCTIONS, name),
        not rows_of_season(club, PASTED_TABLES, name).empty,
    )


def rule_values(settings: SeasonSettings) -> dict[str, Any]:
    """The settings as a form of the rules shows them."""
    return rule_cells(settings.rules) | {"home_matches": settings.home_matches}


def standing(club: Club, season: LeagueSeason) -> str:
    """Such as "Eastby are 3rd of 20, with 40 points from 21 matches." """
    own = season.own
    record = f"{counted(int(own.points), 'point')} from {counted(int(own.played), 'match')}"
    if not own.played:
        return f"{club.name} have not played in the league yet."
    if season.rivals != "known":
        return f"{club.name} have {record}."
    return f"{club.name} are {ordinal(int(own.position))} of {len(season.table)}, with {record}."


def rivals_missing(season: LeagueSeason) -> str:
    """Why positions are withheld and what would bring them back, or blank."""
    if season.rivals == "unknown":
        return "Positions need the other clubs' results. Paste the league table, or import their matches."
    if season.rivals == "known":
        return ""
    behind = round(season.matches_behind)
    return f"Other clubs' results are {behind} matches behind yours. For positions, paste a newer table."


def left_out_of_table(club: Club, season: str) -> str:
    """Names the clubs whose matches or deductions the table cannot count, or is blank."""
    if not (absent := clubs_left_out(club, season)):
        return ""
    if league_season(club, season).pasted is None:
        return f"Not in the league table: {listed(absent)}. If spelt another way there, merge them in Names."
    return f"Not in the league table: {listed(absent)}. Paste it again, and pair any other spellings."
