"""Pictures to post. They are given names, numbers, scores and crowds, and never a rating, reason or sum."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any

import pandas as pd

from manager_desk.charts.pdf.printout import Printout
from manager_desk.controllers import squad
from manager_desk.controllers.league.scorers import scorers_text
from manager_desk.controllers.league.wording import beyond_the_score, competition_name, opponent_and_place
from manager_desk.controllers.reports.contents import club_badge
from manager_desk.controllers.reports.football import league_sheet
from manager_desk.engine.league.matches import fixtures_from, is_called_off
from manager_desk.engine.league.tallies import outcomes
from manager_desk.errors import NeedsData
from manager_desk.formats import is_blank
from manager_desk.queries.league.seasons import current_season, require_season
from manager_desk.queries.own_log import own_matches
from manager_desk.queries.squad.record import own_appearances
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.poster import Poster
    from manager_desk.charts.pdf.poster_subjects import Player

SIZES = {"Square": (1080, 1080), "Wide": (1920, 1080)}  # in pixels
MOST_ON_OFFER = 60
MOST_CLUBS = 24  # of a larger league, those around the club
SHOOT_OUTS = {1: " · Won on penalties", -1: " · Lost on penalties"}
TABLE_COLUMNS = {"played": "P", "won": "W", "drawn": "D", "lost": "L", "difference": "GD", "points": "PTS"}


class PictureKind(Enum):
    LINE_UP = "Line-up"
    RESULT = "Result"
    FIXTURES = "Fixtures"
    TABLE = "Table"


@dataclass(frozen=True)
class PictureSubjects:
    """The matches or months of which there can be a picture, by id or first day. A table has none."""

    names: dict[Any, str]
    chosen: Any


@dataclass(frozen=True)
class Post:
    printout: Printout
    name: str  # for its file
    caution: str = ""


def picture_subjects(club: Club, kind: PictureKind, wanted: Any = None) -> PictureSubjects:
    if kind is PictureKind.TABLE:
        return PictureSubjects({}, None)
    log = own_matches(club)
    coming = fixtures_from(log, club.today)
    if kind is PictureKind.FIXTURES:
        months = log.date.dt.to_period("M").dt.start_time
        names = {month: f"{month:%B %Y}" for month in months.drop_duplicates()[::-1][:MOST_ON_OFFER]}
        usual = months[coming.index[0]] if len(coming) else months.iloc[-1]
        return PictureSubjects(names, wanted if wanted in names else usual)
    if kind is PictureKind.RESULT:
        matches = log[log.outcome.notna()][::-1]
    else:
        recorded = log[log.played & log.index.isin(own_appearances(club).match_id)]
        matches = pd.concat([coming[coming.index.isin([*coming.index[:1], wanted])], recorded[::-1]])
    if matches.empty:
        raise NeedsData(f"There is no {kind.value.lower()} to post yet.", "matches")
    if wanted is not None and wanted not in matches.index:
        raise NeedsData(f"No {kind.value.lower()} is recorded for that match.")
    offered = matches[matches.index.isin([*matches.index[:MOST_ON_OFFER], wanted])]
    names = {
        key: f"{opponent_and_place(each)}, {club.formats.day(each.date)}" for key, each in offered.iterrows()
    }
    return PictureSubjects(names, matches.index[0] if wanted is None else wanted)


def picture(club: Club, kind: PictureKind, subject: Any = None, shape: str = "Square") -> Post:
    """`subject` is one of `picture_subjects`, or None for the usual one."""
    drawers: dict[PictureKind, Callable[[Club, Any, str], Post]] = {
        PictureKind.LINE_UP: _line_up,
        PictureKind.RESULT: _result,
        PictureKind.FIXTURES: _fixtures,
        PictureKind.TABLE: _table,
    }
    return drawers[kind](club, picture_subjects(club, kind, subject).chosen, shape)


def _poster(club: Club, shape: str, title: str, *details: str) -> "Poster":
    from manager_desk.charts.pdf.poster import Poster

    subtitle = " · ".join(filter(None, details))
    return Poster(club_badge(club), club.profile.theme(), SIZES[shape], title, subtitle)


def _line_up(club: Club, match_id: int, shape: str) -> Post:
    from manager_desk.charts.pdf.poster_subjects import draw_line_up

    match = own_matches(club).loc[[match_id]].iloc[0]
    caution = ""
    if match.played:
        starters, bench = _recorded_side(club, match_id)
    else:
        team = squad.team_sheet(club, match_id)
        shirts = team.shirts[team.shirts.player_id.notna()]
        starters = _players(club, shirts[shirts.place.notna()])
        bench = _players(club, shirts[shirts.place.isna()])
        caution = (
            "" if team.saved else "This side is only a suggestion. Save the team sheet before you post it."
        )
    if not starters:
        raise NeedsData("Nobody is down to start that match.", "players")
    when = club.formats.day(match.date, weekday=True, year=False)
    when += "" if is_blank(match.kickoff) else f", {match.kickoff}"
    poster = _poster(club, shape, "Line-up", f"{match.home} v {match.away}", when)
    draw_line_up(poster, starters, bench)
    return Post(poster.print(), f"line-up {match.date.date()}", caution)


def _recorded_side(club: Club, match_id: int) -> "tuple[list[Player], list[Player]]":
    rows = own_appearances(club).loc[lambda each: each.match_id == match_id]
    rows = rows.assign(name=rows.player, number=rows.player_id.map(club.squad["shirt"]), place=None)
    rows = rows.sort_values("number", kind="stable")
    return _players(club, rows[rows.started == 1]), _players(club, rows[rows.started != 1])


def _players(club: Club, rows: pd.DataFrame) -> "list[Player]":
    from manager_desk.charts.pdf.poster_subjects import Player

    return [
        Player(name, club.formats.number(number), bool(captain == 1), None if is_blank(place) else place)
        for name, number, captain, place in zip(
            rows["name"], rows.number, rows.captain, rows.place, strict=True
        )
    ]


def _result(club: Club, match_id: int, shape: str) -> Post:
    from manager_desk.charts.pdf.poster_subjects import PosterScore, draw_result

    formats = club.formats
    match = own_matches(club).loc[[match_id]].iloc[0]
    scorers = scorers_text(club)[match_id].split(", ") if match_id in scorers_text(club) else []
    sides = [
        PosterScore(name, goals or "–", name == club.name, scorers if name == club.name else ())
        for name, goals in zip((match.home, match.away), _goals(club, match), strict=True)
    ]
    notes = [
        beyond_the_score(match),
        f"Crowd {formats.number(match.attendance)}" if match.attendance > 0 else "",
    ]
    title = "Full time" if match.played else "Result"
    poster = _poster(club, shape, title, _occasion(match), formats.day(match.date, weekday=True))
    draw_result(poster, sides[0], sides[1], list(filter(None, notes)))
    return Post(poster.print(), f"result {match.date.date()}")


def _occasion(match: pd.Series) -> str:
    """The competition, with the round of a tie."""
    is_tie = match.kind in ("cup", "play-off") and not is_blank(match["round"])
    return f"{competition_name(match)}, {match['round']}" if is_tie else competition_name(match)


def _shoot_out(club: Club, match: pd.Series) -> int:
    """1 if the club won one, −1 if it lost one, and else 0."""
    if match.decided != "penalties" or is_blank(match.advanced):
        return 0
    return 1 if match.advanced == club.name else -1


def _goals(club: Club, match: pd.Series) -> list[str]:
    """The home side's first. They are blank for a match that was awarded without a score."""
    prefix = "" if match.played else "awarded_"
    return [club.formats.number(match[f"{prefix}{side}_goals"]) for side in ("home", "away")]


def _fixtures(club: Club, month: pd.Timestamp, shape: str) -> Post:
    from manager_desk.charts.pdf.poster_subjects import PosterFixture, draw_fixtures

    log = own_matches(club)
    log = log[log.date.dt.to_period("M") == month.to_period("M")]
    results = outcomes(log)
    fixtures = [
        PosterFixture(
            f"{match.date:%a}",
            str(match.date.day),
            match.home,
            match.away,
            match.at_home,
            _occasion(match) + SHOOT_OUTS.get(_shoot_out(club, match), ""),
            match.status.capitalize() if is_off else _news(club, match),
            _shoot_out(club, match) or results.get(match_id),
        )
        for (match_id, match), is_off in zip(log.iterrows(), is_called_off(log), strict=True)
    ]
    poster = _poster(
        club, shape, f"{month:%B}", "Fixtures and results" if len(results) else "Fixtures", str(month.year)
    )
    draw_fixtures(poster, fixtures)
    return Post(poster.print(), f"fixtures {month:%Y-%m}")


def _news(club: Club, match: pd.Series) -> str:
    if pd.isna(match.outcome):
        return "" if is_blank(match.kickoff) else match.kickoff
    goals = _goals(club, match)
    if not all(goals):
        return "Awarded"
    return "–".join(goals)


def _table(club: Club, _: None, shape: str) -> Post:
    from manager_desk.charts.pdf.poster_subjects import Standing, draw_table

    formats = club.formats
    if (sheet := league_sheet(club, require_season(club, current_season(club)))) is None:
        raise NeedsData(
            "A table needs the other clubs' latest results. Paste the league table, or import them."
        )
    rows = sheet.rows
    top = max(0, min(int(rows.is_ours.argmax()) - MOST_CLUBS // 2, len(rows) - MOST_CLUBS))
    standings = [
        Standing(
            formats.number(row["position"]),
            row["club"],
            [formats.number(row[name], signed=name == "difference") for name in TABLE_COLUMNS],
            row["is_ours"],
        )
        for row in rows.iloc[top : top + MOST_CLUBS].to_dict("records")
    ]
    poster = _poster(club, shape, "The table", sheet.title, formats.day(club.today))
    draw_table(poster, list(TABLE_COLUMNS.values()), standings)
    return Post(poster.print(), f"table {club.today.date()}")
