"""Players side by side."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import OUR_RATING, compared
from manager_desk.controllers.squad.totals import TOTALS, filled_in
from manager_desk.controllers.squad.wording import (
    SCORE_NAMES,
    told_apart,
    with_verdicts,
)
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.ratings import RATING, has_only_overall
from manager_desk.formats import Formats
from manager_desk.queries.squad.accuracy import against_overall
from manager_desk.queries.squad.player import assessment_with
from manager_desk.queries.squad.totals import latest_totals
from manager_desk.records.club import Club


class ComparisonStyle(Enum):
    BARS = auto()
    LINES = auto()
    OVERALL = auto()


MOST_COMPARED = 5
STYLES = {
    ComparisonStyle.BARS: "Scores, as bars",
    ComparisonStyle.LINES: "Scores, as lines",
    ComparisonStyle.OVERALL: "Against the overall mark",
}
COMPARED = Table(
    "players compared",
    (
        Column("name"),
        RATING,
        Column("verdict"),
        *TOTALS.only("played", "minutes", "timed", "goals", "assists").columns,
        replace(TOTALS["rating"], name="mark"),
    ),
)


@dataclass(frozen=True)
class PlayersCompared:
    sentence: str
    chart: Chart | None
    table: Table  # COMPARED, without the columns that nothing has filled
    rows: pd.DataFrame
    has_scores: bool


def comparison(
    club: Club, chosen: list[int], style: ComparisonStyle = ComparisonStyle.BARS
) -> PlayersCompared:
    """Their ratings, and their record in the latest season. One alone is set beside a rival for the place."""
    everyone = assessment_with(club, chosen[0]).everyone
    chosen = chosen if len(chosen) > 1 else [*chosen, *_rival(everyone, chosen[0])]
    rows = with_verdicts(
        everyone.loc[[player for player in dict.fromkeys(chosen) if player in everyone.index]]
    )
    totals = latest_totals(club).rename(columns={"rating": "mark"})
    rows = rows.assign(name=told_apart(rows.name)).join(totals)
    scored = rows[rows.rating.notna() & ~has_only_overall(rows)]
    chart = _against_overall(club, scored) if style is ComparisonStyle.OVERALL else _scores(scored, style)
    return PlayersCompared(
        _sentence(rows, club.formats), chart, filled_in(COMPARED, rows), rows, not scored.empty
    )


def _rival(everyone: pd.DataFrame, player: int) -> list[int]:
    """The best other player at the club, of the same first position if there is one."""
    first = everyone.positions.str.replace(",.*", "", regex=True)
    others = everyone.assign(is_alike=first == first[player])[everyone.here].drop(player, errors="ignore")
    return others.sort_values(["is_alike", "rating"], ascending=False).index[:1].tolist()


def _scores(rows: pd.DataFrame, style: ComparisonStyle) -> Chart | None:
    if rows.empty:
        return None
    titles = {**SCORE_NAMES, RATING.name: RATING.title}
    values = rows.set_index("name")[list(titles)].rename(columns=titles)
    return compared("Scores and ratings", values, as_lines=style is ComparisonStyle.LINES)


def _against_overall(club: Club, rows: pd.DataFrame) -> Chart | None:
    if rows.empty:
        return None
    pairs = against_overall(club).reindex(rows.index).assign(name=rows.name).dropna()
    if pairs.empty:
        return None
    values = pairs.set_index("name")[["rating", "overall"]].set_axis(
        [OUR_RATING, "Overall mark"], axis="columns"
    )
    return compared("Our rating against the overall mark", values.T, as_lines=False)


def _sentence(rows: pd.DataFrame, formats: Formats) -> str:
    if len(rows) < 2:
        return "Choose another player to compare."
    rated = rows.dropna(subset="rating").sort_values("rating", ascending=False).to_dict("records")
    if len(rated) < 2:
        return "Give both of them marks to compare their ratings too."
    best, second, *_ = rated
    gap = formats.number(best["rating"] - second["rating"], 1)
    lead = f"{best['name']} rates {gap} higher than {second['name']}"
    return f"{lead}." if best["low"] > second["rating"] else f"{lead}, which is too close to call."
