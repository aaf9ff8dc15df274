"""Where every club may finish, and the outlook's part of the board pack."""

from dataclasses import replace

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.league.table import rivals_missing, standing
from manager_desk.controllers.overview.measures import place_span
from manager_desk.controllers.overview.outlook import (
    Outlook,
    cautions,
    rules_wanted,
    season_outlook,
)
from manager_desk.controllers.overview.questions import QUESTIONS
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.simulation import SEASONS
from manager_desk.formats import SLIGHTEST_CHANCE, counted
from manager_desk.queries.league.chances import training_matches
from manager_desk.queries.league.finish import finish, require_league_matches
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club

_COLUMNS = (
    Column("club", Kind.CLUB),
    Column("now", Kind.INTEGER, "Position now"),
    Column("played", Kind.INTEGER),
    Column("points_now", Kind.INTEGER),
    Column("points", Kind.INTEGER, "Final points"),
    Column("points_low", Kind.INTEGER, "Likely from"),
    Column("points_high", Kind.INTEGER, "Likely to"),
    Column("finish", label="Likely finish"),
)


def final_table(club: Club) -> tuple[Headline, TitledTable | None]:
    """There is no sheet while the other clubs' results are missing."""
    require_league_matches(club)
    season = this_season(club)
    end = finish(club, ())
    if missing := rivals_missing(season):
        notice = Notice(missing, "warning", PageId.LEAGUE_TABLE)
        return Headline(standing(club, season), notices=(notice,)), None
    zones = end.zone_chances
    table = season.table
    shown = zones.where(zones > SLIGHTEST_CHANCE).clip(upper=1 if end.is_over else 0.99)
    finishes = [place_span(*ends) for ends in end.clubs[["position_low", "position_high"]].to_numpy(int)]
    rows = end.clubs.join(shown).assign(
        club=table.index, now=table.position, played=table.played, points_now=table.points, finish=finishes
    )
    rows["tone"] = pd.Series("good", [club.name])
    rows = rows.assign(group=table.group).sort_values(
        ["group", "points", "position_mean"], ascending=[True, False, True]
    )
    columns = (
        *_COLUMNS,
        *(Column(zone, Kind.SHARE, zone.capitalize(), help="Blank is under 1%") for zone in map(str, zones)),
    )
    favourite = end.chances[1].idxmax()
    chance = end.chances[1].max()
    sentence = f"{favourite} are the likeliest champions, with a chance of {club.formats.chance(chance)}."
    if end.is_over and chance == 1:
        sentence = f"{favourite} finished top."
    headline = Headline(sentence, notices=rules_wanted(club))
    return headline, TitledTable("The likely final table", Table("final table", columns), rows)


def season_page(club: Club, question: str, match_id: int | None) -> Outlook:
    """The answer to one of the `QUESTIONS`. What it has had to assume is a footnote, and no notice."""
    outlook = season_outlook(club, "stands" if question == "table" else question, match_id)
    offered = {"stands": True, "table": not rivals_missing(this_season(club))}
    assumed = [each for each in cautions(club) if each.tone == "plain"]
    notices = tuple(notice for notice in outlook.headline.notices if notice not in assumed)
    outlook = replace(
        outlook,
        headline=replace(outlook.headline, notices=notices),
        questions=tuple(each for each in QUESTIONS if offered.get(each, bool(outlook.matches))),
        assumptions=" ".join(each.text for each in assumed),
    )
    if question != "table":
        return outlook
    headline, sheet = final_table(club)
    return replace(outlook, headline=headline, charts=(), sheet=sheet) if sheet else outlook


def section(club: Club) -> Section:
    outlook = season_outlook(club)
    sheets = filter(None, [outlook.sheet, final_table(club)[1]])
    assumed = [each.text for each in cautions(club) if each.tone == "plain"]
    return Section(
        "Season outlook", outlook.headline, outlook.charts, tuple(sheets), " ".join([basis(club), *assumed])
    )


def basis(club: Club) -> str:
    matches = training_matches(club)
    pasted = this_season(club).pasted
    sources = f"{counted(int(matches.played.sum()), 'result')}, the latest counting most"
    if matches.odds_home.notna().any():
        sources += ", and on the bookmakers' odds"
    if pasted is not None:
        sources += f", and on the league table of {club.formats.day(pasted.date.max())}"
    return (
        f"The rest of the season, with any play-offs, is played {SEASONS:,} times. "
        f"Each side's strength rests on {sources}. "
        "Your own absences count at once, and other clubs' once they show in results. "
        "Ranges hold four seasons in five."
    )
