"""The mood through a season, with the manager's notes, and one season against another."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.scale import MIXED, WORDS, titled
from manager_desk.charts.mood.timeline import seasons_chart, timeline_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.wording import (
    pleased_and_let_down,
    reaction_to,
    rests_on,
    results_in_words,
)
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.seasons import at_the_same_stage, happier, levels, running_levels, typical_mood
from manager_desk.formats import counted
from manager_desk.queries.mood.seasons import moods_by_season, season_events
from manager_desk.records.club import Club
from manager_desk.records.mood import NOTES, MoodSettings

SEASONS = Table(
    "seasons",
    (
        Column("season"),
        Column("matches", Kind.INTEGER),
        Column("typical", label="Typical mood"),
        Column("pleased", Kind.INTEGER, "Pleased them", "Results that were better than expected"),
        Column("let_down", Kind.INTEGER, "Let them down", "Results that were worse than expected"),
        Column("basis", label="Rests on"),
    ),
)
MATCHES = Table(
    "moods",
    (
        Column("date", Kind.DATE),
        Column("match", label="Opponent"),
        Column("badge", label="Result"),
        Column("felt", label="Reaction", help="To the result, against what was expected"),
        Column(
            "mood",
            label="Mood after",
            help="From the run of results and earlier polls. Mood now also counts the table and later votes",
        ),
        Column("voted", label="They voted", help="The most voted mood in the week after the match"),
    ),
)
FEWEST_MATCHES = 3  # for a season to have a high point and a low point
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
    moods["felt"] = [reaction_to(match, _rout(club))[0] for _, match in moods.iterrows()]
    events = season_events(club, season)
    polls = len(events.polls)
    pleased, let_down = pleased_and_let_down(moods, _rout(club))
    sentence = (
        f"In {season}, {pleased or 'none'} of {counted(len(moods), 'result')} pleased the fans, "
        f"and {let_down or 'none'} let them down"
    )
    figures = [
        Figure("Typical mood", _typical(moods), f"with {counted(polls, 'poll')}" if polls else "no polls")
    ]
    if len(moods) >= FEWEST_MATCHES:
        figures.append(_match_figure("High point", moods.iloc[[int(levels(moods).argmin())]]))
        figures.append(_match_figure("Low point", moods.iloc[[int(levels(moods).argmax())]]))
    seasons = list(moods_by_season(club))
    for before in seasons[seasons.index(season) + 1 :][:1]:
        now, then = at_the_same_stage(moods, moods_by_season(club)[before])
        note = f"over the first {counted(len(now), 'match')}"
        link = Link(PageId.MOOD_SEASON, (season, before))
        figures.append(Figure(f"Against {before}", VERDICTS[happier(now, then)], note, link=link))
    table = MATCHES if moods.voted.notna().any() else MATCHES.only(*MATCHES.names[:-1])
    return (
        Headline(f"{titled(sentence, bool(moods.from_votes.any()))}.", tuple(figures)),
        timeline_chart(f"The mood in {season}", moods, events.polls, events.notes),
        TitledTable("After each match", table, moods[::-1]),
    )


def _match_figure(label: str, match: pd.DataFrame) -> Figure:
    return Figure(
        label, match.mood.item(), f"after {match.label.item()}", link=Link(PageId.MATCH, int(match.index[0]))
    )


def _compared(club: Club, season: str, other: str) -> tuple[Headline, Chart, TitledTable]:
    moods = moods_by_season(club)
    from_votes = all(moods[name].from_votes.any() for name in (season, other))
    courses = {name: running_levels(rows) for name, rows in moods.items()}
    rows = pd.DataFrame(
        [_season_row(club, name, rows) for name, rows in moods.items()], columns=SEASONS.names
    )
    return (
        _stage_headline(club, season, other, from_votes),
        seasons_chart(courses, (season, other), from_votes),
        TitledTable("Mood by season", SEASONS, rows),
    )


def _stage_headline(club: Club, first: str, second: str, from_votes: bool) -> Headline:
    stages = at_the_same_stage(moods_by_season(club)[first], moods_by_season(club)[second])
    length = len(stages[0])
    figures = []
    for name, moods in zip((first, second), stages, strict=True):
        pleased, let_down = pleased_and_let_down(moods, _rout(club))
        note = f"and {let_down or 'none'} let them down"
        figures.append(Figure(f"Typical in {name}", _typical(moods), "up to that stage"))
        figures.append(Figure(f"Results that pleased them, {name}", f"{pleased} of {length}", note))
    sentence = COMPARISONS[happier(*stages)].format(
        matches=counted(length, "match"), first=first, second=second
    )
    return Headline(f"{titled(sentence, from_votes)}.", tuple(figures))


def _season_row(club: Club, season: str, moods: pd.DataFrame) -> tuple[object, ...]:
    basis = rests_on(moods.from_votes.mean() > 0.5)
    return season, len(moods), _typical(moods), *pleased_and_let_down(moods, _rout(club)), basis


def _rout(club: Club) -> int:
    return club.document(MoodSettings).rout


def _typical(moods: pd.DataFrame) -> str:
    mood = typical_mood(moods)
    return MIXED if mood.is_mixed else WORDS[mood.median]
