"""The season's main figures."""

from dataclasses import dataclass, replace

from manager_desk.engine.interval import Interval
from manager_desk.queries.league.calendar import season_length
from manager_desk.queries.league.finish import finish, has_evidence, knows_chances
from manager_desk.queries.league.seasons import current_season, require_season
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club


@dataclass(frozen=True)
class SeasonSummary:
    """The position and the chances need the other clubs' results; a club in the play-offs has its chances."""

    name: str
    clubs: int
    played: int
    points: int
    position: int | None = None
    final_points: Interval[float] | None = None
    promotion: float | None = None
    relegation: float | None = None


def season_summary(club: Club) -> SeasonSummary:
    name = require_season(club, current_season(club))
    season = this_season(club)
    summary = SeasonSummary(name, len(season.table), int(season.own.played), int(season.own.points))
    if not season_length(club) or not has_evidence(club):
        return summary
    end = finish(club, ())
    if not knows_chances(club):
        return replace(summary, final_points=end.points)
    chances = {zone: float(each[club.name]) for zone, each in end.zone_chances.items()}
    return replace(
        summary,
        position=int(season.own.position) if summary.played and season.rivals == "known" else None,
        final_points=end.points,
        promotion=chances.get("promotion", 0.0),
        relegation=chances.get("relegation", 0.0),
    )
