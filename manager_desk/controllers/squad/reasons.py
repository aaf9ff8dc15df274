"""The reasons for one player's verdict."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import radar
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.squad.wording import SCORE_NAMES, class_name, labels, verdict_of
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.explanation import TRAINING_GAIN
from manager_desk.engine.squad.football import CLASSES, ROLE_NAMES, SCORES
from manager_desk.engine.tables import MARKS
from manager_desk.formats import Formats
from manager_desk.queries.squad.assessment import SquadAssessment, rated_squad
from manager_desk.queries.squad.player import RatingExplanation, explain_rating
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
    player: int
    choices: dict[int, str]
    headline: Headline
    chart: Chart
    rules: pd.DataFrame
    positions: dict[str, str]  # the best, each with its rating
    training: dict[str, str]  # marks, each with what it would add
    training_title: str


def reasons(club: Club, player: int | None) -> VerdictReasons:
    """Of that player, or else of the best."""
    squad = rated_squad(club)
    formats = club.formats
    scale = club.document(Judging).scale
    passed_over = _no_verdict(squad, player)
    if player is None or player not in squad.rated.index:
        player = int(squad.rated.index[0])
    found = explain_rating(club, player)
    own = found.own
    role = ROLE_NAMES[own.role]
    sentence = (
        f"{verdict_of(own)}: {own['name']} is {class_name(own).lower()} at {role}, with a rating of "
        f"{formats.number(own.rating, 1)}. You select from {formats.number(squad.standard.threshold, None)}."
    )
    figures = tuple(
        Figure(f"{name} score", formats.number(own[score], 1), CLASSES[rank], "bad" if rank == 0 else "plain")
        for (score, name), rank in zip(SCORE_NAMES.items(), found.score_classes, strict=True)
    )
    rules = found.rules[found.rules.weight >= SLIGHT_RULE]
    return VerdictReasons(
        player,
        labels(squad.rated),
        Headline(sentence, figures, passed_over + _doubt(formats, found)),
        radar(f"Marks for {role}", own["name"], found.marks.rename(MARK_NAMES), found.marks_at_par, scale),
        rules.assign(**{name: [CLASSES[rank] for rank in rules[name]] for name in [*SCORES, "conclusion"]}),
        {
            ROLE_NAMES[each].capitalize(): formats.number(rating, 1)
            for each, rating in found.best_roles.items()
        },
        {MARK_NAMES[mark]: formats.number(gain, 1, signed=True) for mark, gain in found.training.items()},
        f"Training a mark up by {formats.number(TRAINING_GAIN * scale / 100, None)}",
    )


def _no_verdict(squad: SquadAssessment, player: int | None) -> tuple[Notice, ...]:
    if player is None or player not in squad.everyone.index or player in squad.rated.index:
        return ()
    name = squad.everyone.name[player]
    if squad.everyone.here[player]:
        return (Notice(f"{name} has no marks to go on, so this is your best player instead.", "warning"),)
    return (Notice(f"{name} is not at the club, so this is your best player instead.", "warning"),)


def _doubt(formats: Formats, found: RatingExplanation) -> tuple[Notice, ...]:
    if found.next_mark is None:
        return ()
    low = formats.number(found.own.low)
    high = formats.number(found.own.high)
    text = (
        f"Blank marks are estimated, so the rating could be {low} to {high}. "
        f"A mark for {MARK_NAMES[found.next_mark].lower()} would narrow that most."
    )
    return (Notice(text),)
