"""The league table: from results, from a pasted table, or from both."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.league.wording import form_in_letters, name_matches, place_in_words
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.movement import settled_move
from manager_desk.engine.league.record import FORM_MATCHES
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.standings import RECORD
from manager_desk.formats import counted, listed
from manager_desk.queries.league.matches import guessed_cup_ties
from manager_desk.queries.league.movement import division_changes, season_years
from manager_desk.queries.league.seasons import (
    SeasonSettings,
    require_season,
    season_settings,
    seasons_on_offer,
)
from manager_desk.queries.league.table import (
    TableScope,
    clubs_left_out,
    league_season,
    points_deducted,
    rows_of_season,
    table_view,
)
from manager_desk.records.club import Club
from manager_desk.records.league import rule_cells
from manager_desk.records.seasons.tables import COMPETITIONS, DEDUCTIONS, OPTIONAL_RULES, PASTED_TABLES, RULES

_FIELDS = {rule.name: replace(rule, required=rule.name not in OPTIONAL_RULES) for rule in RULES}
TIE_BREAK = _FIELDS["tie_breakers"]
RULE_FIELDS = tuple(
    _FIELDS[name]
    for name in ("points_for_win", "promotion_places", "play_off_places", "relegation_places", "home_matches")
)
FORMAT_FIELDS = tuple(field for field in _FIELDS.values() if field not in (*RULE_FIELDS, TIE_BREAK))
MOVE = replace(
    COMPETITIONS["moved"], label="Since last season", help="Points, crowds and money all follow this"
)
MOVE_CHOICES = {0: "Same level", 1: "Promoted", -1: "Relegated"}
VIEWS = {"overall": "All matches", "home": "Home", "away": "Away", "form": f"Form: last {FORM_MATCHES}"}
TIE_BREAKERS = {
    "difference,scored": "Goal difference",
    "head to head,difference,scored": "Head to head, then difference",
    "difference,scored,head to head": "Difference, goals, head to head",
    "won,difference,scored": "Wins, then difference",
    "scored,difference": "Goals scored",
}
_SHORT_TITLES = {"scored": "For", "conceded": "Against"}
STANDINGS = Table(
    "league table",
    (
        Column("position", Kind.INTEGER, "Place"),
        *(
            replace(each, label=_SHORT_TITLES.get(each.name, ""))
            for each in PASTED_TABLES.only("club", *RECORD).columns
        ),
        Column("note", label="Notes"),
    ),
)
_INITIALS = dict(zip(RECORD, ("P", "W", "D", "L", "F", "A", "GD", "Pts"), strict=True))
ON_SCREEN = Table(
    STANDINGS.name,
    (
        *(
            replace(each, label=_INITIALS[each.name], help=each.title) if each.name in _INITIALS else each
            for each in STANDINGS.columns[:-1]
        ),
        Column("form", label="League form", help="The latest is on the right"),
        STANDINGS["note"],
    ),
)


@dataclass(frozen=True)
class Standings:
    headline: Headline
    rows: pd.DataFrame
    seasons: list[str]
    season: str
    settings: SeasonSettings
    clubs: int | None  # how many the league has, if that is known
    listed_homes: int  # the club's league matches at home, played or not
    moved: int | None  # since the season before
    deductions: pd.DataFrame
    is_pasted: bool


def standings(club: Club, wanted: str | None = None, view: TableScope = "overall") -> Standings:
    seasons, name = seasons_on_offer(club, wanted)
    name = require_season(club, name)
    season = league_season(club, name)
    rows = table_view(club, name, view)
    notes = _notes(season, deduction_notes(club, name)) if view == "overall" else None
    rows = rows.assign(
        note=notes, form=league_form(club, name, view), club=rows.index, tone=pd.Series("good", [club.name])
    )
    rows = rows.set_axis(range(1, len(rows) + 1))
    warnings = (rivals_missing(season), left_out_of_table(club, name))
    notices = [Notice(text, "warning") for text in warnings if text]
    notices += [Notice(text) for text in (assumed_places(club, name), guessed_split(club, name)) if text]
    if len(ties := guessed_cup_ties(club, name)):
        text = f"Between two divisions, so taken for a cup tie: {name_matches(ties, club.formats)}."
        notices.append(Notice(text, "plain", PageId.GROUNDS, Topic.SEASONS))
    if view != "overall" and (season.pasted is not None or season.rivals == "unknown"):
        rows = rows[rows.club == club.name].assign(position=float("nan"))
        notices = [Notice("The other clubs' rows need their results, which a pasted table does not give.")]
    elif season.rivals == "unknown":
        rows = rows[rows.club == club.name].assign(position=float("nan"), note=None)
    return Standings(
        Headline(standing(club, season), notices=tuple(notices)),
        rows,
        seasons,
        name,
        replace(season_settings(club, name), rules=season.rules),
        season.size,
        season.listed_homes,
        division_changes(club).get(season_years(club).get(name, 0)),
        rows_of_season(club, DEDUCTIONS, name),
        not rows_of_season(club, PASTED_TABLES, name).empty,
    )


def deduction_notes(club: Club, season: str) -> dict[str, str]:
    """By club, why its points do not follow from its results."""
    return {
        str(name): f"{counted(abs(int(points)), 'point')} {'deducted' if points > 0 else 'added'}"
        for name, points in points_deducted(club, season).items()
        if points
    }


def _notes(season: LeagueSeason, deductions: dict[str, str]) -> list[str]:
    """For each row: its zone, its group after a split, whether it shares its position, and any deduction."""
    table = season.table
    zones = season.rules.zones(len(table))
    if season.own_ties and (move := settled_move(season)):
        zones[table.index == season.club] = "promoted" if move > 0 else "relegated"
    groups = [("upper group", "lower group")[group] if season.is_split else "" for group in table.group]
    joint = ["joint" if each else "" for each in table.is_joint & (table.played > 0)]
    rows = zip(zones, groups, joint, map(deductions.get, table.index), strict=True)
    return [", ".join(filter(None, parts)).capitalize() for parts in rows]


def league_form(club: Club, season: str, view: TableScope = "overall") -> pd.Series:
    """In letters, by club. A pasted table does not give the other clubs' results, so they have none."""
    league = league_season(club, season)
    form = table_view(club, season, "form" if view == "overall" else view).form.map(form_in_letters)
    return form if league.pasted is None and league.rivals == "known" else form[form.index == club.name]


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
    return f"{club.name} are {place_in_words(own)} of {len(season.table)}, with {record}."


def rivals_missing(season: LeagueSeason) -> str:
    """Why positions are withheld and what would bring them back, or blank."""
    if season.rivals == "unknown":
        return "Positions need the other clubs' results. Paste the league table, or import their matches."
    if season.rivals == "known":
        return ""
    behind = round(season.matches_behind)
    return f"Other clubs' results are {behind} matches behind yours. For positions, paste a newer table."


def assumed_places(club: Club, season: str | None) -> str:
    """Says how many clubs go up and down if the league's rules have not been set, or is blank."""
    league = league_season(club, season or "")
    if season_settings(club, season).has_rules or league.rivals != "known":
        return ""
    up, down = league.rules.promotion_places, league.rules.relegation_places
    places = f"{up or 'none'} up and {down or 'none'} down"
    return f"Until you set the league's rules, the places are assumed: {places}."


def guessed_split(club: Club, season: str) -> str:
    """Says so if the split is not in the rules but taken from the fixtures, or is blank."""
    upper = league_season(club, season).rules.top_group
    if upper == season_settings(club, season).rules.top_group:
        return ""
    return f"Going by the fixtures, the top {upper} split from the rest. Points are taken to be kept."


def left_out_of_table(club: Club, season: str) -> str:
    """Names the clubs whose matches or deductions the table cannot count, or is blank."""
    if not (absent := clubs_left_out(club, season)):
        return ""
    if league_season(club, season).pasted is None:
        return f"Not in the league table: {listed(absent)}. Merge any other spelling in Clubs and grounds."
    return f"Not in the league table: {listed(absent)}. Paste it again, and pair any other spellings."
