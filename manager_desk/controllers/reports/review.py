"""A season on paper, for members and supporters: the table, the players, the crowds and every result."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from manager_desk.charts.attendance.season_crowds import season_crowds_chart
from manager_desk.charts.canvas import Chart
from manager_desk.charts.outlook import POINTS_MARGINS, draw_points
from manager_desk.charts.pdf.printout import Printout
from manager_desk.controllers.answers import Figure
from manager_desk.controllers.league.wording import competition_name
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.reports.contents import (
    CHART_HEIGHT,
    club_paper,
    opening,
    printed,
    printed_table,
)
from manager_desk.controllers.reports.football import (
    crowd_figure,
    is_over,
    league_figure,
    league_sentence,
    league_sheet,
    player_totals,
    record_in_words,
    results_sheet,
    season_log,
    top_scorers,
)
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.highlights import biggest_win, longest_unbeaten_run
from manager_desk.engine.league.tallies import TALLY, by_competition, tally
from manager_desk.engine.outlook.finish import points_so_far
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
from manager_desk.queries.league.table import league_season
from manager_desk.queries.own_log import own_matches
from manager_desk.records.club import Club

if TYPE_CHECKING:
    pass

SHORTEST_RUN = 3  # matches
FEWEST_CHARTED = 4
COMPETITIONS = Table(
    "competitions",
    (Column("competition"), *TALLY.columns, Column("crowd", Kind.INTEGER, "Average home crowd")),
)


def seasons_to_review(club: Club) -> list[str]:
    """Those with a result, the latest first."""
    log = own_matches(club)
    return log.season[log.outcome.notna() & (log.kind != "friendly")].drop_duplicates().tolist()[::-1]


def season_review(club: Club, season: str | None = None) -> Printout:
    """By default, of the latest season with a result. It holds no money, rating or reason for absence."""
    if not (seasons := seasons_to_review(club)):
        raise NeedsData("A season review needs some results.", "matches")
    season = season if season and season in seasons else seasons[0]
    log = season_log(club, season)
    results = log[log.outcome.notna() & (log.kind != "friendly")]
    paper = club_paper(club)
    sentence = league_sentence(club, season)
    sentence += f" In all competitions they {record_in_words(results)}."
    parts = opening(
        paper,
        season if is_over(club, season) else f"{season} so far",
        sentence,
        _figures(club, season, results),
    )
    if highlights := _highlights(club, season, results):
        parts.append(paper.entries(highlights))
    parts += printed_table(paper, _competitions(results))
    points = points_so_far(league_season(club, season))
    if len(points) > FEWEST_CHARTED:
        chart = Chart("League points, match by match", partial(draw_points, points, {}), POINTS_MARGINS)
        parts += paper.chart(chart, CHART_HEIGHT)
    parts += printed_table(paper, league_sheet(club, season))
    if len(crowds := log[log.at_home & (log.attendance > 0)]) >= FEWEST_CHARTED:
        parts += paper.chart(season_crowds_chart(crowds), CHART_HEIGHT)
    parts += printed_table(paper, player_totals(club, season))
    parts += printed_table(paper, results_sheet(club, "Every result", results), toned=["result"])
    return printed(paper, parts, Enquiry(club), f"Season review, {season}")


def _figures(club: Club, season: str, results: pd.DataFrame) -> list[Figure]:
    counts = tally(results)
    return [
        league_figure(club, season),
        Figure("Wins", str(counts["won"]), f"in {counted(counts['played'], 'match')}"),
        Figure("Goals", str(counts["scored"]), f"{counts['conceded']} conceded"),
        crowd_figure(club, season),
    ]


def _highlights(club: Club, season: str, results: pd.DataFrame) -> list[tuple[str, str]]:
    formats = club.formats

    def occasion(match: pd.Series) -> str:
        return f"{'against' if match.at_home else 'at'} {match.opponent} on {formats.day(match.date)}"

    found = []
    if len(best := top_scorers(club, season, 1).rows):
        goals = counted(int(best.goals.iloc[0]), "goal")
        found.append(
            ("Top scorer", f"{listed(best.player.tolist())}, with {goals}{' each' * (len(best) > 1)}")
        )
    if (win := biggest_win(results)) is not None:
        found.append(("Biggest win", f"{win.goals_for:.0f}–{win.goals_against:.0f} {occasion(win)}"))
    if len(run := longest_unbeaten_run(results)) >= SHORTEST_RUN:
        first, last = map(formats.day, run.date.iloc[[0, -1]])
        found.append(("Best run", f"{len(run)} matches unbeaten, from {first} to {last}"))
    if len(homes := results[results.at_home & (results.attendance > 0)]):
        fullest = homes.iloc[int(homes.attendance.argmax())]
        found.append(("Largest crowd", f"{formats.number(fullest.attendance)} {occasion(fullest)}"))
    return found


def _competitions(results: pd.DataFrame) -> TitledTable:
    rows = by_competition(results)
    rows["competition"] = [competition_name(row) for _, row in rows.iterrows()]
    if len(rows) > 1:
        rows = pd.concat(
            [rows, pd.DataFrame([{"competition": "In all", "is_total": True, **tally(results)}])]
        )
    return TitledTable("By competition", COMPETITIONS, rows)
