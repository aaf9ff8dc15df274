"""Players side by side."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import OUR_RATING, compared
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.squad.assessment import labels, rated_squad, told_apart
from manager_desk.controllers.squad.reasons import SCORE_NAMES
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.ratings import RatingMethod
from manager_desk.engine.squad.training import ratings_without_overall
from manager_desk.errors import DeskError
from manager_desk.formats import Formats
from manager_desk.records.club import Club
from manager_desk.records.squad import RATING

MOST_COMPARED = 5
VIEWS = {"bars": "Scores, as bars", "lines": "Scores, as lines", "overall": "Against the overall mark"}
COMPARED = Table(
    "players compared",
    (
        Column("name"),
        Column("positions"),
        *(Column(score, Kind.NUMBER, name, decimals=1) for score, name in SCORE_NAMES.items()),
        RATING,
        Column("grade", label="Class"),
        Column("verdict"),
    ),
)


@dataclass(frozen=True)
class Comparison:
    headline: Headline
    chart: Chart
    rows: pd.DataFrame
    choices: dict[int, str]


def comparison(club: Club, chosen: list[int], view: str) -> Comparison:
    """Of those players, or else of the best three."""
    squad = rated_squad(club)
    ids = [player for player in dict.fromkeys(chosen) if player in squad.rated.index]
    rows = squad.rated.loc[ids] if ids else squad.rated.head(3)
    rows = rows.assign(name=told_apart(rows.name))
    chart = _against_overall(club, rows, squad.standard.method) if view == "overall" else _scores(rows, view)
    return Comparison(_headline(rows, club.formats), chart, rows, labels(squad.rated))


def _scores(rows: pd.DataFrame, view: str) -> Chart:
    titles = {**SCORE_NAMES, RATING.name: RATING.title}
    values = rows[list(titles)].rename(index=rows.name, columns=titles)
    return compared("Scores and ratings", values, as_lines=view == "lines")


def _against_overall(club: Club, rows: pd.DataFrame, method: RatingMethod) -> Chart:
    ours = ratings_without_overall(club.squad.loc[rows.index], method).own.rating.dropna()
    if ours.empty:
        raise DeskError("None of these players has both an overall mark and other marks to compare it with.")
    both = pd.DataFrame({OUR_RATING: ours, "Overall mark": rows.overall[ours.index]})
    return compared("Our rating against the overall mark", both.rename(rows.name).T, as_lines=False)


def _headline(rows: pd.DataFrame, formats: Formats) -> Headline:
    number = formats.number
    best, *rest = rows.sort_values("rating", ascending=False).itertuples()
    sentence = f"{best.name} rates {number(best.rating, 1)}. Choose another player to compare."
    if rest:
        lead = number(best.rating - rest[0].rating, 1)
        doubt = "" if best.low > rest[0].rating else ", which is too close to call"
        sentence = f"{best.name} leads {rest[0].name} by {lead} points{doubt}."
    figures = (
        Figure(f"Best {name.lower()} score", number(rows[score].max(), 1), rows.name[rows[score].idxmax()])
        for score, name in SCORE_NAMES.items()
    )
    return Headline(sentence, tuple(figures))
