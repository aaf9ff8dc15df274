"""The league table: from results, from a pasted table, or from both."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.season import Season
from manager_desk.engine.league.standings import RECORD, clubs_in
from manager_desk.formats import counted, listed, ordinal
from manager_desk.queries.league.seasons import (
    require_season,
    season_settings,
    seasons_on_offer,
)
from manager_desk.queries.league.table import _of_season, league_season
from manager_desk.records.club import Club
from manager_desk.records.league import DEDUCTIONS, PASTED_TABLES, SeasonSettings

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
    rows = season.table.assign(zone=season.rules.zones(len(season.table))).replace({"zone": {"": None}})
    rows = rows.assign(club=rows.index, tone=pd.Series("good", [club.name])).set_index("position", drop=False)
    deductions = club.stored(DEDUCTIONS).loc[lambda rows: rows.season == name]
    warnings = (rivals_missing(club, season), left_out_of_table(club, season, name))
    notices = tuple(Notice(text, "warning") for text in warnings if text)
    if season.rivals == "unknown":
        rows = rows.iloc[:0]
    return Standings(
        Headline(standing(club, season), notices=notices),
        rows,
        seasons,
        name,
        season_settings(club, name),
        deductions,
        bool((club.stored(PASTED_TABLES).season == name).any()),
    )


def standing(club: Club, season: Season) -> str:
    """Such as "Eastby are 3rd of 20, with 40 points from 21 matches." """
    own = season.own
    record = f"{counted(int(own.points), 'point')} from {counted(int(own.played), 'match')}"
    if not own.played:
        return f"{club.name} have not played in the league yet."
    if season.rivals != "known":
        return f"{club.name} have {record}."
    return f"{club.name} are {ordinal(int(own.position))} of {len(season.table)}, with {record}."


def rivals_missing(club: Club, season: Season) -> str:
    """Why positions are withheld and what would bring them back, or blank."""
    if season.rivals == "unknown":
        return "Positions need the other clubs' results. Paste the league table, or import their matches."
    if season.rivals == "known":
        return ""
    behind = round(season.own.played - season.table.played.drop(club.name).mean())
    return f"Other clubs' results are {behind} matches behind yours. For positions, paste a newer table."


def left_out_of_table(club: Club, season: Season, name: str) -> str:
    """Names the clubs whose matches or deductions the table cannot count, or is blank."""
    named = {*clubs_in(season.matches), *_of_season(club, DEDUCTIONS, name).club}
    if not (absent := sorted(named - set(season.table.index))):
        return ""
    advice = "paste it again and pair the names" if season.pasted is not None else "merge them in Names"
    return f"Not in the league table: {listed(absent)}. If spelt another way there, {advice}."
