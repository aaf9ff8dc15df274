"""The mood through a season, with the manager's notes, and one season against another."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.scale import MIXED, WORDS, titled
from manager_desk.charts.mood.timeline import seasons_chart, timeline_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.model import played_moods, poll_rows, tracker
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.scale import ANGRY, HAPPY, ONE_HOT, interpolated_median, is_mixed, median_mood
from manager_desk.engine.tables import MOODS
from manager_desk.formats import counted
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
RUNNING_MATCHES = 5
ALIKE = 0.25  # of a step between moods: closer seasons are much the same
SUMMER = pd.Timedelta(days=120)  # how long before its first match a note still belongs to a season


@dataclass(frozen=True)
class SeasonMood:
    headline: Headline
    chart: Chart
    sheet: Sheet
    seasons: list[str]  # the latest first
    season: str
    notes: pd.DataFrame


@dataclass(frozen=True)
class Comparison:
    headline: Headline
    chart: Chart
    sheet: Sheet
    seasons: list[str]
    chosen: tuple[str, str]


def mood_sheet(title: str, moods: pd.DataFrame, *about: Column) -> Sheet:
    """Rows from `in_words`. Those that are only estimated from results give no percentages."""
    columns = [Column("date", Kind.DATE), *about, Column("mood")]
    if moods.from_votes.any():
        columns += [Column(mood, Kind.SHARE, word) for mood, word in zip(MOODS, WORDS, strict=True)]
    else:
        columns.append(Column("likely", label="Likely range"))
    table = Table("moods", (*columns, Column("basis", label="Rests on")))
    return Sheet(title, table, moods.assign(**moods[list(MOODS)].where(moods.from_votes, axis=0)))


def season_mood(club: Club, season: str | None = None) -> SeasonMood:
    everything = played_moods(club)
    notes = club.table(NOTES).sort_values("date")
    polls = poll_rows(club)
    seasons = _latest_first(everything)
    season = season if season and season in seasons else seasons[0]
    moods = everything[everything.season == season]
    first, last = moods.date.iloc[[0, -1]]
    end = club.today if season == seasons[0] else last
    begin = max([first - SUMMER, *everything.date[everything.date < first].tail(1)])
    polls = polls[polls.date.between(first, last + pd.Timedelta(weeks=1))]
    noted = notes[(notes.date > begin) & (notes.date <= end)]
    chart = timeline_chart(f"The mood in {season}", moods, polls, noted)
    summary = _summary(moods)
    levels = _levels(moods)
    high = moods.loc[levels.idxmin()]
    low = moods.loc[levels.idxmax()]
    sentence = (
        f"In {season} the fans were happy after {summary['happy']} of {counted(len(moods), 'match')}, "
        f"and angry after {summary['angry'] or 'none'}"
    )
    figures = (
        Figure(
            "Typical mood",
            summary["typical"],
            f"with {counted(len(polls), 'poll')}" if len(polls) else "no polls",
        ),
        Figure("High point", high.mood, high.label),
        Figure("Low point", low.mood, low.label),
    )
    headline = Headline(f"{titled(sentence, moods.from_votes.any())}.", figures)
    fans = tracker(club).fans
    voted = pd.Series(np.array(WORDS)[fans.labels.argmax(axis=1)], everything.index).where(fans.polled)
    about = [Column("match", label="Opponent"), Column("score")]
    if len(polls):
        about.append(Column("voted", label="Voted", help="The most voted mood in the week after the match"))
    sheet = mood_sheet("Mood after each match", moods.assign(voted=voted)[::-1], *about)
    return SeasonMood(headline, chart, sheet, seasons, season, notes[::-1])


def compare_seasons(club: Club, season: str | None = None, other: str | None = None) -> Comparison:
    """By default, the latest season against the one before."""
    everything = played_moods(club)
    seasons = _latest_first(everything)
    season = season if season and season in seasons else seasons[0]
    if not other or other == season or other not in seasons:
        other = seasons[(seasons.index(season) + 1) % len(seasons)]
    moods = {name: everything[everything.season == name] for name in seasons}
    pair = {name: moods[name] for name in (season, other)}
    from_votes = all(rows.from_votes.any() for rows in pair.values())
    chart = seasons_chart({name: _running(rows) for name, rows in moods.items()}, (season, other), from_votes)
    summaries = pd.DataFrame({"season": name, **_summary(rows)} for name, rows in moods.items())
    sheet = Sheet("Mood by season", SEASONS, summaries)
    return Comparison(_at_the_same_stage(pair, from_votes), chart, sheet, seasons, (season, other))


def _at_the_same_stage(pair: dict[str, pd.DataFrame], from_votes: bool) -> Headline:
    if len(pair) == 1:
        return Headline("Bring in an earlier season's results to compare this one with.")
    stage = min(map(len, pair.values()))
    figures = []
    levels = []
    for name, moods in pair.items():
        summary = _summary(moods.head(stage))
        levels.append(_levels(moods.head(stage)).mean())
        counts = f"happy after {summary['happy']}, angry after {summary['angry']}"
        figures.append(Figure(f"Typical in {name}", summary["typical"], counts))
        latest = counted(min(stage, RUNNING_MATCHES), "match")
        figures.append(Figure(f"By that stage of {name}", summary["latest"], f"of the last {latest}"))
    gap = levels[0] - levels[1]
    verdict = "about as happy" if abs(gap) < ALIKE else "happier" if gap < 0 else "less happy"
    seasons = (" as in " if abs(gap) < ALIKE else " than in ").join(pair)
    sentence = f"Over the first {counted(stage, 'match')}, the fans were {verdict} in {seasons}"
    return Headline(f"{titled(sentence, from_votes)}.", tuple(figures))


def _latest_first(moods: pd.DataFrame) -> list[str]:
    return moods.season[::-1].unique().tolist()


def _levels(moods: pd.DataFrame) -> pd.Series:
    """The place on the scale after each match, as the timeline draws it."""
    return pd.Series(interpolated_median(moods[list(MOODS)].to_numpy()), moods.index)


def _running(moods: pd.DataFrame) -> pd.Series:
    return _levels(moods).rolling(RUNNING_MATCHES, min_periods=1).mean()


def _typical(moods: pd.DataFrame) -> str:
    """The middle match's mood. An average would let a few bad days drag a happy season down to worried."""
    shares = ONE_HOT[moods.step].mean(axis=0)
    return MIXED if is_mixed(shares) else WORDS[median_mood(shares)]


def _summary(moods: pd.DataFrame) -> dict[str, Any]:
    return {
        "matches": len(moods),
        "typical": _typical(moods),
        "happy": int((moods.step <= HAPPY).sum()),
        "angry": int((moods.step >= ANGRY).sum()),
        "latest": f"Happy after {(moods.step.tail(RUNNING_MATCHES) <= HAPPY).sum() or 'none'}",
        "basis": moods.basis.mode().iloc[0],
    }
