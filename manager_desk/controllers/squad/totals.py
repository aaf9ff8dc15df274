"""The squad's appearances, goals and cards in a season, with its top scorers."""

import math
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.record import top_scorers
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.pages import Link, PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.availability import at_the_club
from manager_desk.engine.squad.record import player_keys
from manager_desk.engine.tables import SEASON_TOTALS
from manager_desk.formats import Formats, counted, is_blank, listed
from manager_desk.queries.squad.totals import (
    FORM_MATCHES,
    chosen_tallies,
    recent_marks,
    recent_minutes,
    recorded_seasons,
    squad_totals,
    tallies,
    training_shares,
)
from manager_desk.records.club import Club

LATEST = ""  # in place of a season's name
MOST_NAMED = 3
# To count as the best marked, a player needs so many marks, and this share of the most that anyone has.
FEWEST_MARKS = 3
FEWEST_MARKS_SHARE = 1 / 3
COUNTED = (
    *SEASON_TOTALS.only("played", "starts").columns,
    Column("unsure_starts", Kind.INTEGER, help="Further matches that the player may have started"),
    SEASON_TOTALS["minutes"],
    Column("timed", Kind.INTEGER, "Matches timed", "In how many matches the minutes are known"),
    *SEASON_TOTALS.only("goals", "assists").columns,
    replace(SEASON_TOTALS["yellow"], label="Yellow"),
    replace(SEASON_TOTALS["red"], label="Red"),
    Column("rating", Kind.NUMBER, "Mark", "The average match mark, out of ten", decimals=1),
)
TOTALS = Table(
    "squad totals",
    (
        Column("player"),
        *COUNTED,
        Column("form", help=f"The player's last {FORM_MATCHES} match marks"),
        Column("lately", label="Minutes lately", help=f"In the club's last {FORM_MATCHES} matches"),
        Column("trained", Kind.SHARE, help="The share of training sessions attended"),
    ),
    "player",
)


@dataclass(frozen=True)
class SquadTotals:
    headline: Headline
    table: Table  # TOTALS, without the columns that nothing has filled
    rows: pd.DataFrame
    chart: Chart | None
    season: str | None  # None is every season
    seasons: list[str]
    competition: str | None
    competitions: list[str]


def season_record(club: Club, season: str | None = LATEST, competition: str | None = None) -> SquadTotals:
    """A season or a competition that is not in the record gives way to the latest, and to all."""
    seasons = recorded_seasons(club)
    if season is not None and season not in seasons:
        season = next(iter(seasons), None)
    every = tallies(club)
    competitions = sorted(every.competition[(every.season == season) | (season is None)].dropna().unique())
    competition = competition if competition in competitions else None
    rows = squad_totals(club, season, competition)
    if season in (None, *seasons[:1]):
        rows = _with_unused(rows, club)
    marks = recent_marks(club, season, competition)
    marks = marks[marks.map(len) > 1]  # one mark makes no line
    rows = rows.assign(
        form=marks.map(trend_text),
        lately=recent_minutes(club, season, competition).map(trend_text) if marks.empty else None,
        trained=training_shares(club, season),
        player_id=rows.player_id.astype("Int64"),
    )
    rows = rows.sort_values(
        [_playing_time(rows), "played", "goals", "player"], ascending=[False, False, False, True]
    )
    period = " in ".join(filter(None, (competition, season))) or "all seasons"
    is_undated = chosen_tallies(club, season, competition).is_undated.any()
    notices = (Notice("Some of these figures come from a season's totals, which have no dates."),) * bool(
        is_undated
    )
    return SquadTotals(
        replace(_headline(rows, period, club.formats), notices=notices),
        filled_in(TOTALS, rows),
        rows,
        top_scorers(rows) if rows.goals.sum() else None,
        season,
        seasons,
        competition,
        competitions,
    )


def trend_text(values: list[float]) -> str:
    return " ".join(f"{value:g}" for value in values)


def filled_in(table: Table, rows: pd.DataFrame) -> Table:
    """Without the columns that are wholly blank, but for the first."""
    first, *rest = table.names
    return table.only(first, *(name for name in rest if rows[name].notna().any()))


def _with_unused(rows: pd.DataFrame, club: Club) -> pd.DataFrame:
    """Those at the club who have not played are listed too, greyed."""
    here = club.squad[at_the_club(club.squad, club.today) & ~club.squad.index.isin(rows.player_id)]
    unused = pd.DataFrame({"player": here.name, "player_id": here.index.astype("float64"), "tone": "muted"})
    return pd.concat([rows, unused.set_axis(player_keys(unused))])


def _playing_time(rows: pd.DataFrame) -> str:
    """The column that tells who has played most. Minutes do only if they cover every match."""
    return "minutes" if rows.minutes.any() and rows.timed.isna().all() else "played"


def _headline(rows: pd.DataFrame, period: str, formats: Formats) -> Headline:
    used = int((rows.played > 0).sum())
    if not used and not rows.goals.sum():
        return Headline("Nothing is recorded yet. Use After the match, or import a sheet of appearances.")
    goals = counted(int(rows.goals.sum()), "goal")
    if not used:
        sentence = f"In {period}, your players scored {goals}."
    elif rows.goals.sum():
        sentence = f"In {period}, you used {counted(used, 'player')}, who scored {goals}."
    else:
        sentence = f"In {period}, you used {counted(used, 'player')}."
    measure = _playing_time(rows)
    figures = (
        _leader("Most goals", rows, "goals", formats),
        _leader("Most assists", rows, "assists", formats),
        _leader("Most minutes" if measure == "minutes" else "Most matches", rows, measure, formats),
        _best_marked(rows, formats),
        _leader("Most yellow cards", rows, "yellow", formats),
    )
    return Headline(sentence, tuple(filter(None, figures)))


def _best_marked(rows: pd.DataFrame, formats: Formats) -> Figure | None:
    fewest = max(FEWEST_MARKS, math.ceil(FEWEST_MARKS_SHARE * rows.marked.fillna(0).max()))
    regulars = rows[rows.marked >= fewest]
    best = _leader("Best average mark", regulars, "rating", formats)
    return best and replace(best, note=f"{best.note}, of those with {fewest} marks or more")


def _leader(title: str, rows: pd.DataFrame, column: str, formats: Formats) -> Figure | None:
    most = rows[column].max()
    if not most > 0:
        return None
    shown = partial(formats.cell, TOTALS[column])
    leaders = rows[rows[column].map(shown) == shown(most)]  # level as the table shows them
    names = listed(leaders.player.tolist()) if len(leaders) < MOST_NAMED else counted(len(leaders), "player")
    player = leaders.player_id.astype("float64").iloc[0]
    link = None if len(leaders) > 1 or is_blank(player) else Link(PageId.PLAYER, int(player))
    return Figure(title, shown(most), names, link=link)
