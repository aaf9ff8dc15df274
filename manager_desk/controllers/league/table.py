"""The league table: from results, from a pasted table, or from both."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.club import Club, remembered
from manager_desk.controllers.desk import Edit
from manager_desk.controllers.league_settings import SeasonSettings, league_rules, season_settings
from manager_desk.controllers.matches import require_season, seasons_on_offer
from manager_desk.controllers.profile import Profile
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.pasted import PASTED_TABLES, read_league_table
from manager_desk.engine.league.season import Season, season_so_far
from manager_desk.engine.league.standings import RECORD, clubs_in, division
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import counted, listed, ordinal
from manager_desk.storage.change import Change
from manager_desk.storage.identities import CLUB_NAMES, label_key

PAGE = ("Matches", "League table")
STANDINGS = Table(
    "league table",
    (
        Column("position", Kind.INTEGER),
        *PASTED_TABLES.only("club", *RECORD).columns,
        Column("zone", Kind.CHOICE, choices=("promotion", "play-offs", "relegation")),
    ),
)
DEDUCTIONS = Table(
    "deductions",
    (
        Column("season", required=True),
        Column("club", Kind.CLUB, required=True),
        Column("points", Kind.INTEGER, "Points taken", required=True, low=-200, high=200),
        Column("date", Kind.DATE, "From", "A table pasted on or after this day already shows the deduction"),
    ),
    "deduction",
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


@remembered
def league_season(club: Club, season: str) -> Season:
    pasted = _of_season(club, PASTED_TABLES, season)
    matches, latest = division(club.matches, club.name, season), pasted[pasted.date == pasted.date.max()]
    deductions = _of_season(club, DEDUCTIONS, season)
    return season_so_far(matches, club.name, league_rules(club, season), latest, deductions)


def standings(club: Club, wanted: str | None = None) -> Standings:
    seasons, name = seasons_on_offer(club, wanted)
    name = require_season(club, name)
    season = league_season(club, name)
    rows = season.table.assign(zone=season.rules.zones(len(season.table))).replace({"zone": {"": None}})
    rows = rows.assign(club=rows.index, tone=pd.Series("good", [club.name])).set_index("position", drop=False)
    deductions = club.stored(DEDUCTIONS).loc[lambda rows: rows.season == name]
    warnings = (rivals_missing(club, season), _misspelt(season, deductions))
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


def paste_table(season: str, day: pd.Timestamp, text: str, points_for_win: int) -> Edit:
    """It takes the place of any table of that day or later."""
    table = read_league_table(text, points_for_win)

    def save(change: Change) -> None:
        if day.date() > change.today:
            raise BadValue("The date of the table cannot be later than today.", "date")
        known, own = change.known_names(CLUB_NAMES), change.document(Profile).name
        labels = [known.get(label_key((name,)), label_key((name,))) for name in (own, *table.club)]
        if labels[0] not in labels[1:]:
            raise DeskError(
                f"{own} is not in this table. If it is spelt another way there, correct it above."
            )
        old = change.read(PASTED_TABLES)
        change.delete(PASTED_TABLES, old.index[(old.season == season) & (old.date >= day)])
        change.add(PASTED_TABLES, table.assign(season=season, date=day))

    return Edit("Paste league table", save)


def forget_pasted_tables(season: str) -> Edit:
    return Edit(
        "Remove pasted league table", lambda change: change.delete_where(PASTED_TABLES, "season", season)
    )


def _of_season(club: Club, table: Table, season: str) -> pd.DataFrame:
    rows = club.stored(table)
    return rows[(rows.season == season) & ~(rows.date > club.today)]


def _misspelt(season: Season, deductions: pd.DataFrame) -> str:
    """Names the clubs whose matches or deductions the table cannot count."""
    if not (absent := sorted({*clubs_in(season.matches), *deductions.club} - set(season.table.index))):
        return ""
    return f"Not in the table: {listed(absent)}. If spelt another way there, merge them in Names."
