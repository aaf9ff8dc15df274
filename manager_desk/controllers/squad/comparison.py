"""Players side by side."""

from dataclasses import dataclass
from enum import Enum, auto

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import OUR_RATING, compared
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.squad.wording import (
    CLASS_AND_VERDICT,
    SCORE_NAMES,
    labels,
    told_apart,
    with_verdicts,
)
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.ratings import RATING, RATINGS
from manager_desk.errors import DeskError
from manager_desk.formats import Formats
from manager_desk.queries.squad.accuracy import against_overall
from manager_desk.queries.squad.assessment import rated_squad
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
    (Column("name"), Column("positions"), *RATINGS.only(*SCORE_NAMES).columns, RATING, *CLASS_AND_VERDICT),
)


@dataclass(frozen=True)
class PlayersCompared:
    headline: Headline
    chart: Chart
    rows: pd.DataFrame
    choices: dict[int, str]


def comparison(
    club: Club, chosen: list[int], style: ComparisonStyle = ComparisonStyle.BARS
) -> PlayersCompared:
    """Of those players, or else of the best three."""
    rated = rated_squad(club).rated
    ids = [player for player in dict.fromkeys(chosen) if player in rated.index]
    rows = with_verdicts(rated.loc[ids] if ids else rated.head(3))
    rows = rows.assign(name=told_apart(rows.name))
    chart = _against_overall(club, rows) if style is ComparisonStyle.OVERALL else _scores(rows, style)
    return PlayersCompared(_headline(rows, club.formats), chart, rows, labels(rated))


def _scores(rows: pd.DataFrame, style: ComparisonStyle) -> Chart:
    titles = {**SCORE_NAMES, RATING.name: RATING.title}
    values = rows.set_index("name")[list(titles)].rename(columns=titles)
    return compared("Scores and ratings", values, as_lines=style is ComparisonStyle.LINES)


def _against_overall(club: Club, rows: pd.DataFrame) -> Chart:
    pairs = against_overall(club).reindex(rows.index).assign(name=rows.name).dropna()
    if pairs.empty:
        raise DeskError("None of these players has both an overall mark and other marks to compare it with.")
    values = pairs.set_index("name")[["rating", "overall"]].set_axis(
        [OUR_RATING, "Overall mark"], axis="columns"
    )
    return compared("Our rating against the overall mark", values.T, as_lines=False)


def _headline(rows: pd.DataFrame, formats: Formats) -> Headline:
    number = formats.number
    best, *rest = rows.sort_values("rating", ascending=False).to_dict("records")
    sentence = f"{best['name']} rates {number(best['rating'], 1)}. Choose another player to compare."
    if rest:
        gap = number(best["rating"] - rest[0]["rating"], 1)
        lead = f"{best['name']} leads {rest[0]['name']} by {gap} points"
        sentence = f"{lead}." if best["low"] > rest[0]["rating"] else f"{lead}, which is too close to call."
    figures = (
        Figure(
            f"Best {name.lower()} score", number(rows[score].max(), 1), rows.name.iloc[rows[score].argmax()]
        )
        for score, name in SCORE_NAMES.items()
    )
    return Headline(sentence, tuple(figures))
