"""The mood through a season, with the manager's notes, and one season against another."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.scale import MIXED, WORDS, titled
from manager_desk.charts.mood.timeline import seasons_chart, timeline_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.wording import rests_on, results_in_words
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.seasons import (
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
        Column("basis", label="Rests on"),
    ),
)
MATCHES = Table(
    "moods",
    (
        Column("date", Kind.DATE),
        Column("match", label="Opponent"),
        Column("badge", label="Result"),
        Column("mood", label="Likely reaction", help="From the result and the earlier polls"),
        Column("voted", label="They voted", help="The most voted mood in the week after the match"),
    ),
)
VERDICTS = {1: "Happier", 0: "Much the same", -1: "Less happy"}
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
    other: str | None  # that it is compared with
    notes: pd.DataFrame  # all of them, as NOTES


def season_mood(club: Club, season: str | None = None, other: str | None = None) -> SeasonMood:
    """By default, of the latest season: match by match, or else against the `other`."""
    seasons = list(moods_by_season(club))
    season = season if season and season in seasons else seasons[0]
    other = other if other in seasons and other != season else None
    parts = _compared(club, season, other) if other else _match_by_match(club, season)
    return SeasonMood(*parts, seasons, season, other, club.table(NOTES).sort_values("date")[::-1])


def _match_by_match(club: Club, season: str) -> tuple[Headline, Chart, TitledTable]:
    moods = results_in_words(moods_by_season(club)[season])
    events = season_events(club, season)
    summary = season_moods(moods)
    polls = len(events.polls)
    sentence = (
        f"In {season} the fans were happy after {summary.happy or 'none'} of "
        f"{counted(summary.matches, 'match')}, and angry after {summary.angry or 'none'}"
    )
    figures = [
        Figure("Typical mood", _typical(summary), f"with {counted(polls, 'poll')}" if polls else "no polls"),
        _match_figure("High point", moods.iloc[[int(levels(moods).argmin())]]),
        _match_figure("Low point", moods.iloc[[int(levels(moods).argmax())]]),
    ]
    seasons = list(moods_by_season(club))
    for before in seasons[seasons.index(season) + 1 :][:1]:
        compared = at_the_same_stage(moods, moods_by_season(club)[before])
        note = f"over the first {counted(compared.first.matches, 'match')}"
        link = Link(PageId.MOOD_SEASON, (season, before))
        figures.append(Figure(f"Against {before}", VERDICTS[compared.happier], note, link=link))
    table = MATCHES if moods.voted.notna().any() else MATCHES.only(*MATCHES.names[:-1])
    return (
        Headline(f"{titled(sentence, bool(moods.from_votes.any()))}.", tuple(figures)),
        timeline_chart(f"The mood in {season}", moods, events.polls, events.notes),
        TitledTable("After each match", table, moods[::-1]),
    )


def _match_figure(label: str, match: pd.DataFrame) -> Figure:
    return Figure(label, match.mood.item(), match.label.item(), link=Link(PageId.MATCH, int(match.index[0])))


def _compared(club: Club, season: str, other: str) -> tuple[Headline, Chart, TitledTable]:
    moods = moods_by_season(club)
    from_votes = all(moods[name].from_votes.any() for name in (season, other))
    courses = {name: running_levels(rows) for name, rows in moods.items()}
    rows = pd.DataFrame([_season_row(name, rows) for name, rows in moods.items()], columns=SEASONS.names)
    return (
        _stage_headline(at_the_same_stage(moods[season], moods[other]), season, other, from_votes),
        seasons_chart(courses, (season, other), from_votes),
        TitledTable("Mood by season", SEASONS, rows),
    )


def _stage_headline(compared: StageComparison, first: str, second: str, from_votes: bool) -> Headline:
    stage = compared.first.matches
    figures = []
    for name, summary in ((first, compared.first), (second, compared.second)):
        figures.append(Figure(f"Typical in {name}", _typical(summary), "up to that stage"))
        angry = f"and angry after {summary.angry or 'none'}"
        figures.append(Figure(f"Matches that left them happy, {name}", f"{summary.happy} of {stage}", angry))
    sentence = COMPARISONS[compared.happier].format(
        matches=counted(stage, "match"), first=first, second=second
    )
    return Headline(f"{titled(sentence, from_votes)}.", tuple(figures))


def _season_row(season: str, moods: pd.DataFrame) -> tuple[object, ...]:
    summary = season_moods(moods)
    basis = rests_on(moods.from_votes.mean() > 0.5)
    return season, summary.matches, _typical(summary), summary.happy, summary.angry, basis


def _typical(summary: SeasonMoods) -> str:
    return MIXED if summary.typical.is_mixed else WORDS[summary.typical.median]
