"""The board pack's results since the last one, the league, and the crowds."""

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd

from manager_desk.charts.attendance.crowds import forecast_chart
from manager_desk.controllers.answers import Figure
from manager_desk.controllers.attendance.view import likely
from manager_desk.controllers.reports.contents import CHART_HEIGHT, opening, printed_table
from manager_desk.controllers.reports.football import (
    average_crowds,
    crowd_figure,
    fixtures_sheet,
    latest_season,
    league_figure,
    league_sentence,
    league_sheet,
    record_in_words,
    results_sheet,
    season_log,
)
from manager_desk.controllers.reports.pack.chapter import Chapter, PackSection
from manager_desk.engine.interval import Interval
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, ordinal
from manager_desk.queries.attendance import coming_crowds, ground_limit, season_crowd
from manager_desk.queries.league.finish import finish
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.summary import season_summary
from manager_desk.queries.own_log import own_matches
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

COMING_FIXTURES = 5
CHARTED_CROWDS = 24
WORTH_TELLING = 0.05  # a chance of promotion or relegation


def results_chapter(club: Club, paper: "Paper", since: date) -> Chapter:
    log = own_matches(club)
    season = latest_season(club) or ""
    results = log[log.outcome.notna() & (log.date >= pd.Timestamp(since))]
    competitive = results[results.kind != "friendly"]
    day = club.formats.day(since)
    league = league_sentence(club, season)
    if season == current_season(club) and (outlook := _outlook(club)):
        league += f" {outlook}"
    lately = f"No competitive result is recorded since {day}."
    if len(competitive):
        count = counted(len(competitive), "competitive match")
        lately = f"In {count} since {day}, the team {record_in_words(competitive)}."
    parts = opening(paper, PackSection.RESULTS.value, f"{lately} {league}")
    parts += printed_table(paper, results_sheet(club, f"Results since {day}", results), toned=["result"])
    parts += printed_table(paper, league_sheet(club, season))
    coming = fixtures_from(log, club.today).head(COMING_FIXTURES)
    parts += printed_table(paper, fixtures_sheet(club, "The next fixtures", coming))
    parts[-1].keepWithNext = False
    return Chapter(parts, league, league_figure(club, season))


def crowds_chapter(club: Club, paper: "Paper") -> Chapter:
    formats = club.formats
    log = own_matches(club)
    past = log[log.at_home & (log.attendance > 0)]
    season = next(iter(past.season[past.kind == "league"][-1:]), None)
    now, before = average_crowds(club, season)
    if now is None:
        raise NeedsData("No league crowd is recorded.", "matches")
    sentence = f"League crowds average {formats.number(now.people)} in {now.season}"
    sentence += f", against {formats.number(before.people)} in {before.season}." if before else "."
    homes = season_log(club, season).loc[lambda rows: rows.at_home]
    best = homes.loc[[homes.attendance.idxmax()]].iloc[0]
    figures = [
        crowd_figure(club, season),
        Figure("Largest crowd", formats.number(best.attendance), best.opponent),
    ]
    ahead = coming_crowds(club).loc[lambda rows: ~rows.index.isin(past.index)]
    basis = ""
    if len(ahead):
        first = ahead.iloc[0]
        crowd = formats.number(first.forecast)
        day = formats.day(first.date, year=False)
        sentence += f" About {crowd} are expected against {first.away} on {day}."
        total = season_crowd(club)
        figures += [
            Figure(
                f"Next at home, {day}",
                crowd,
                likely(formats, Interval(first.forecast, first.low, first.high)),
            ),
            Figure(
                f"Total for {current_season(club)}",
                formats.number(total.expected),
                likely(formats, total),
            ),
        ]
        basis = "The forecasts rest on the club's past crowds, its results and the day of each match."
    parts = opening(paper, PackSection.CROWDS.value, sentence, figures)
    parts += paper.chart(forecast_chart(past.tail(CHARTED_CROWDS), ahead, ground_limit(club)), CHART_HEIGHT)
    return Chapter(paper.with_note(parts, basis), sentence, figures[0])


def _outlook(club: Club) -> str:
    """Chances are given only under rules that the club has set, since usual ones may not be its league's."""
    with suppress(NeedsData):
        summary = season_summary(club)
        if summary.final_points is None or (end := finish(club, ())).is_over:
            return ""
        points = counted(int(end.points.expected), "point")
        if summary.position is None:
            return f"They should end on about {points}."
        sentence = f"They should finish around {ordinal(int(end.position.expected))}, on about {points}."
        chances = {"promotion": summary.promotion, "relegation": summary.relegation}
        told = [
            f"The chance of {fate} is {club.formats.chance(chance)}."
            for fate, chance in chances.items()
            if chance and chance >= WORTH_TELLING and season_settings(club, summary.name).has_rules
        ]
        return " ".join([sentence, *told])
    return ""
