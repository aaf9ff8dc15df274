"""The mood through a season, with the manager's notes, and one season against another."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.scale import MIXED, WORDS, titled
from manager_desk.charts.mood.timeline import seasons_chart, timeline_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.wording import mood_sheet, rests_on, results_in_words
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.seasons import (
    RUNNING_MATCHES,
    SeasonMoods,
    StageComparison,
    at_the_same_stage,
    levels,
    running_levels,
    season_moods,
)
from manager_desk.formats import counted
from manager_desk.queries.mood.seasons import moods_by_season, season_events
from manager_desk.records.club import Club
from manager_desk.records.mood import NOTES

SEASONS = Table(
    "seasons",
    (
        Column("season"),
        Column("matches", Kind.INTEGER),
        Column("typical", label="Typical mood"),
        Column("happy", Kind.INTEGER, "Left them happy", "Matches after which the mood was good or great"),
        Column("angry", Kind.INTEGER, "Left them angry", "Matches after which it was bad or terrible"),
        Column("latest", label="Last five matches"),
        Column("basis", label="Rests on"),
    ),
)
VOTED = Column("voted", help="The most voted mood in the week after the match")
COMPARISONS = {
    1: "Over the first {matches}, the fans were happier in {first} than in {second}",
    0: "Over the first {matches}, the fans were about as happy in {first} as in {second}",
    -1: "Over the first {matches}, the fans were less happy in {first} than in {second}",
}


@dataclass(frozen=True)
class SeasonMood:
    headline: Headline
    chart: Chart
    sheet: TitledTable
    seasons: list[str]  # the latest first
    season: str
    notes: pd.DataFrame  # all of them, as NOTES


@dataclass(frozen=True)
class SeasonsCompared:
    headline: Headline
    chart: Chart
    sheet: TitledTable
    seasons: list[str]
    chosen: tuple[str, str]


def season_mood(club: Club, season: str | None = None) -> SeasonMood:
    """By default, of the latest season."""
    seasons = list(moods_by_season(club))
    season = season if season and season in seasons else seasons[0]
    moods = results_in_words(moods_by_season(club)[season])
    events = season_events(club, season)
    summary = season_moods(moods)
    high = moods.iloc[levels(moods).argmin()]
    low = moods.iloc[levels(moods).argmax()]
    polls = len(events.polls)
    sentence = (
        f"In {season} the fans were happy after {summary.happy} of {counted(summary.matches, 'match')}, "
        f"and angry after {summary.angry or 'none'}"
    )
    figures = (
        Figure("Typical mood", _typical(summary), f"with {counted(polls, 'poll')}" if polls else "no polls"),
        Figure("High point", high.mood, high.label),
        Figure("Low point", low.mood, low.label),
    )
    about = (Column("match", label="Opponent"), Column("score"), *([VOTED] if polls else []))
    return SeasonMood(
        Headline(f"{titled(sentence, bool(moods.from_votes.any()))}.", figures),
        timeline_chart(f"The mood in {season}", moods, events.polls, events.notes),
        mood_sheet("Mood after each match", moods[::-1], *about),
        seasons,
        season,
        club.table(NOTES).sort_values("date")[::-1],
    )


def compare_seasons(club: Club, season: str | None = None, other: str | None = None) -> SeasonsCompared:
    """By default, the latest season against the one before."""
    moods = moods_by_season(club)
    seasons = list(moods)
    season = season if season and season in seasons else seasons[0]
    if not other or other == season or other not in seasons:
        other = seasons[(seasons.index(season) + 1) % len(seasons)]
    from_votes = all(moods[name].from_votes.any() for name in (season, other))
    headline = Headline("Bring in an earlier season's results to compare this one with.")
    if other != season:
        headline = _stage_headline(at_the_same_stage(moods[season], moods[other]), season, other, from_votes)
    chart = seasons_chart(
        {name: running_levels(rows) for name, rows in moods.items()}, (season, other), from_votes
    )
    rows = pd.DataFrame([_season_row(name, rows) for name, rows in moods.items()], columns=SEASONS.names)
    return SeasonsCompared(
        headline, chart, TitledTable("Mood by season", SEASONS, rows), seasons, (season, other)
    )


def _stage_headline(compared: StageComparison, first: str, second: str, from_votes: bool) -> Headline:
    stage = compared.first.matches
    lately = f"of the last {counted(min(stage, RUNNING_MATCHES), 'match')}"
    figures = []
    for name, summary in ((first, compared.first), (second, compared.second)):
        counts = f"happy after {summary.happy}, angry after {summary.angry}"
        figures.append(Figure(f"Typical in {name}", _typical(summary), counts))
        figures.append(Figure(f"By that stage of {name}", _lately(summary), lately))
    sentence = COMPARISONS[compared.happier].format(
        matches=counted(stage, "match"), first=first, second=second
    )
    return Headline(f"{titled(sentence, from_votes)}.", tuple(figures))


def _season_row(season: str, moods: pd.DataFrame) -> tuple[object, ...]:
    summary = season_moods(moods)
    basis = rests_on(moods.from_votes.mean() > 0.5)
    return season, summary.matches, _typical(summary), summary.happy, summary.angry, _lately(summary), basis


def _typical(summary: SeasonMoods) -> str:
    return MIXED if summary.typical.is_mixed else WORDS[summary.typical.median]


def _lately(summary: SeasonMoods) -> str:
    return f"Happy after {summary.happy_lately or 'none'}"
