"""The reasons for one player's verdict."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import radar
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.squad.assessment import Assessment, labels, rated_squad
from manager_desk.controllers.squad.form import PROVISIONAL_RANGE
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.explanation import (
    TRAINING_GAIN,
    fired_rules,
    key_marks,
    next_mark,
    training_gains,
)
from manager_desk.engine.squad.football import CLASSES, ROLE_NAMES, SCORES
from manager_desk.engine.squad.rules import class_of
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import Judging

SCORE_NAMES = {score: score.removesuffix("_score").capitalize() for score in SCORES}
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


@dataclass(frozen=True)
class Reasons:
    player: int
    choices: dict[int, str]
    headline: Headline
    chart: Chart
    rules: pd.DataFrame
    positions: dict[str, str]  # the best, each with its rating
    training: dict[str, str]  # marks, each with what it would add
    training_title: str


def reasons(club: Club, player: int | None) -> Reasons:
    """Of that player, or else of the best."""
    squad = rated_squad(club)
    number = club.formats.number
    scale = club.document(Judging).scale
    passed_over = _no_verdict(squad, player)
    if player is None or player not in squad.rated.index:
        player = int(squad.rated.index[0])
    own = squad.rated.loc[player]
    stored = club.squad.loc[[player]]
    method = squad.standard.method
    wanted = key_marks(own.role, method)
    shape = (
        pd.DataFrame({"has": squad.ratings.marks.loc[player, wanted.index], "needs": wanted}) * scale / 100
    )
    shape.index = pd.Index([PLAYERS[mark].title for mark in wanted.index])
    rules = fired_rules(own, method).loc[lambda fired: fired.weight >= SLIGHT_RULE]
    rules = rules.assign(
        **{name: [CLASSES[rank] for rank in rules[name]] for name in [*SCORES, "conclusion"]}
    )
    best = squad.ratings.by_role.loc[player].nlargest(3)
    gains = training_gains(stored, method).head(3)
    headline = _headline(club, squad, own, stored)
    return Reasons(
        player,
        labels(squad.rated),
        replace(headline, notices=passed_over + headline.notices),
        radar(f"Marks for {ROLE_NAMES[own.role]}", own["name"], shape.has, shape.needs, scale),
        rules,
        {ROLE_NAMES[role].capitalize(): number(rating, 1) for role, rating in best.items()},
        {PLAYERS[mark].title: number(gain, 1, signed=True) for mark, gain in gains.items()},
        f"Training a mark up by {number(TRAINING_GAIN * scale / 100, None)}",
    )


def _no_verdict(squad: Assessment, player: int | None) -> tuple[Notice, ...]:
    if player not in squad.everyone.index or player in squad.rated.index:
        return ()
    asked = squad.everyone.loc[player]
    why = "has no marks to go on" if asked.here else "is not at the club"
    return (Notice(f"{asked['name']} {why}, so this is your best player instead.", "warning"),)


def _headline(club: Club, squad: Assessment, own: pd.Series, stored: pd.DataFrame) -> Headline:
    number = club.formats.number
    standard = squad.standard
    scores = own[SCORES].astype(float).rename(SCORE_NAMES)
    ranks = class_of(scores.round(1).to_numpy(), standard.method.par)
    sentence = (
        f"{own.verdict}: {own['name']} is {own.grade.lower()} at {ROLE_NAMES[own.role]}, with a rating of "
        f"{number(own.rating, 1)}. You select from {number(standard.threshold, None)}."
    )
    figures = (
        Figure(f"{name} score", number(score, 1), CLASSES[rank], "bad" if rank == 0 else "plain")
        for (name, score), rank in zip(scores.items(), ranks, strict=True)
    )
    wanted = next_mark(stored, own.role, standard.method) if own.high - own.low > PROVISIONAL_RANGE else None
    if wanted is None:
        return Headline(sentence, tuple(figures))
    doubt = (
        f"Blank marks are estimated, so the rating could be {number(own.low)} to {number(own.high)}. "
        f"A mark for {PLAYERS[wanted].title.lower()} would narrow that most."
    )
    return Headline(sentence, tuple(figures), (Notice(doubt),))
