"""The reasons for one player's verdict."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import radar
from manager_desk.controllers.squad.recent import form_sentence
from manager_desk.controllers.squad.wording import DEVELOPING, SCORE_NAMES, is_youth
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.explanation import TRAINING_GAIN
from manager_desk.engine.squad.football import CLASSES, ROLE_NAMES, SCORES
from manager_desk.engine.squad.ratings import has_only_overall
from manager_desk.engine.tables import MARKS
from manager_desk.formats import Formats, listed
from manager_desk.queries.squad.player import RatingExplanation, assessment_with, explain_rating
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import Judging

RULES = Table(
    "rules",
    (
        *(
            Column(score, label=f"{'and' if n else 'If'} {name.lower()} is")
            for n, (score, name) in enumerate(SCORE_NAMES.items())
        ),
        Column("conclusion", label="then the class is"),
        Column("weight", Kind.SHARE, "Counts for", "How much of the rating this rule decides"),
    ),
)
SLIGHT_RULE = 0.005  # would read 0%
MARK_NAMES = {mark: PLAYERS[mark].title for mark in MARKS}


@dataclass(frozen=True)
class VerdictReasons:
    scores: dict[str, str]  # the four, each with its class
    sentences: list[str]  # what the rules concluded, then any doubt, and recent form
    chart: Chart
    rules: pd.DataFrame
    positions: dict[str, str]  # the best, each with its rating
    training: dict[str, str]  # marks, each with what it would add
    training_title: str


def reasons(club: Club, player: int) -> VerdictReasons | None:
    """None for a player who is not rated, or who has just one overall mark: the rest would be made up."""
    rated = assessment_with(club, player).rated
    if player not in rated.index or has_only_overall(rated)[player]:
        return None
    formats = club.formats
    scale = club.document(Judging).scale
    found = explain_rating(club, player)
    own = found.own
    classes = [DEVELOPING, *CLASSES[1:]] if is_youth(rated)[player] else CLASSES
    scores = {
        name: f"{classes[rank]}, {formats.number(own[score])}"
        for (score, name), rank in zip(SCORE_NAMES.items(), found.score_classes, strict=True)
    }
    fired = found.rules[found.rules.weight >= SLIGHT_RULE]
    rules = fired.assign(
        **{name: [classes[rank] for rank in fired[name]] for name in [*SCORES, "conclusion"]}
    )
    marks = found.marks.rename(MARK_NAMES)
    return VerdictReasons(
        scores,
        [
            *_rules_in_words(rules, formats),
            *_best_and_worst(own),
            *_doubt(formats, found),
            *filter(None, [form_sentence(club, player)]),
        ],
        radar(f"Marks for {ROLE_NAMES[own.role]}", own["name"], marks, found.marks_at_par, scale),
        rules,
        {
            ROLE_NAMES[role].capitalize(): formats.number(rating, 1)
            for role, rating in found.best_roles.items()
        },
        {MARK_NAMES[mark]: formats.number(gain, 1, signed=True) for mark, gain in found.training.items()},
        f"Training a mark up by {formats.number(TRAINING_GAIN * scale / 100, None)}",
    )


def _rules_in_words(rules: pd.DataFrame, formats: Formats) -> list[str]:
    """The rule that counted most, and then where they all point, since the rest differ only by a word."""
    leading = rules.iloc[0]
    sentences = [f"{_premise(leading)}. That counts as {leading.conclusion.lower()}."]
    shares = rules.groupby("conclusion").weight.sum().sort_values(ascending=False) / rules.weight.sum()
    if len(shares) > 1:
        parts = [f"{formats.percent(share)} {str(grade).lower()}" for grade, share in shares.items()]
        sentences.append(f"Some scores lie between two classes, so the rating is a blend: {listed(parts)}.")
    return sentences


def _premise(rule: pd.Series) -> str:
    """Scores of one class are named together."""
    by_class: dict[str, list[str]] = {}
    for score, name in SCORE_NAMES.items():
        by_class.setdefault(rule[score].lower(), []).append(name.lower())
    clauses = (
        f"{listed(scores)} {'are' if len(scores) > 1 else 'is'} {grade}" for grade, scores in by_class.items()
    )
    return ", and ".join(clauses).capitalize()


def _best_and_worst(own: pd.Series) -> list[str]:
    scores = own[list(SCORE_NAMES)].astype(float).round().rename(SCORE_NAMES)
    best, worst = str(scores.idxmax()), str(scores.idxmin())
    return [] if best == worst else [f"{best} is the strongest score, and {worst.lower()} the weakest."]


def _doubt(formats: Formats, found: RatingExplanation) -> list[str]:
    if found.next_mark is None:
        return []
    low = formats.number(found.own.low)
    high = formats.number(found.own.high)
    text = (
        f"Blank marks are estimated, so the rating could be {low} to {high}. "
        f"A mark for {MARK_NAMES[found.next_mark].lower()} would narrow that most."
    )
    return [text]
