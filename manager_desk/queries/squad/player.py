"""One player: what lies behind the rating, and the rating that some marks would give."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from manager_desk.engine.squad.availability import ages
from manager_desk.engine.squad.explanation import fired_rules, key_marks, next_mark, training_gains
from manager_desk.engine.squad.football import ALL_MARKS, SCORES
from manager_desk.engine.squad.ratings import is_provisional, rate
from manager_desk.engine.squad.rules import class_of
from manager_desk.errors import DeskError
from manager_desk.queries.squad.assessment import (
    SquadAssessment,
    assess,
    assessment,
    players_in,
    selection_standard,
)
from manager_desk.records.club import Club, remembered
from manager_desk.records.players import PLAYERS, on_scale, out_of_100
from manager_desk.records.squad import Judging
from manager_desk.storage.change import Record

BEST_SHOWN = 3  # roles, and marks to train


@dataclass(frozen=True)
class RatingExplanation:
    """Marks are on the club's scale."""

    own: pd.Series  # the player's row of the assessment
    score_classes: list[int]  # the rank of each of the four scores
    marks: pd.Series  # those that matter most in the role
    marks_at_par: pd.Series  # the same, of a typical player at the club's level
    rules: pd.DataFrame  # as `fired_rules` gives them
    best_roles: dict[str, float]
    training: dict[str, float]  # what training each mark would add
    next_mark: str | None  # the blank that would tell most, if the rating is provisional


@dataclass(frozen=True)
class TrialRating:
    own: pd.Series  # as JUDGED, with `age` and `status`
    next_mark: str | None
    estimates: dict[str, int]  # of every mark, on the club's scale


def assessment_with(club: Club, player: int | None) -> SquadAssessment:
    """The squad's, or for a scouted player that of the squad as it would be with them in it."""
    if player is None or player in club.squad.index or player not in club.scouted.index:
        return assess(club)
    return _with_scouted(club, player)


@remembered
def _with_scouted(club: Club, player: int) -> SquadAssessment:
    scouted = players_in(club, "scouted").loc[[player]].drop(columns=["joined", "left"])
    players = PLAYERS.conform(pd.concat([players_in(club, "squad"), scouted]))
    return assessment(club, players, rate(players, selection_standard(club).method))


def explain_rating(club: Club, player: int) -> RatingExplanation:
    """Of a rated player."""
    squad = assessment_with(club, player)
    method = squad.standard.method
    share = club.document(Judging).scale / 100
    own = squad.rated.loc[[player]].iloc[0]
    stored = squad.everyone.loc[[player], PLAYERS.names]
    at_par = key_marks(own.role, method)
    return RatingExplanation(
        own=own,
        score_classes=class_of(own[SCORES].to_numpy(float).round(1), method.par).tolist(),
        marks=squad.ratings.marks.loc[[player], at_par.index].iloc[0] * share,
        marks_at_par=at_par * share,
        rules=fired_rules(own, method),
        best_roles=_by_name(squad.ratings.by_role.loc[[player]].iloc[0].nlargest(BEST_SHOWN)),
        training=_by_name(training_gains(stored, method).head(BEST_SHOWN)),
        next_mark=next_mark(stored, own.role, method) if is_provisional(own) else None,
    )


def player_details(club: Club, player: int, pool: str) -> dict[str, Any]:
    """The player's cells, with today's age, and marks on the club's scale."""
    players = players_in(club, pool)
    if player not in players.index:
        raise DeskError("That player has been deleted.")
    row = on_scale(players.loc[[player]], club.document(Judging).scale)
    return _by_name(row.assign(age=ages(row, club.today)).iloc[0])


def trial_rating(club: Club, values: Record, scale: int) -> TrialRating:
    """From `positions` and marks on that scale, judged by the club's present standard."""
    given = out_of_100(values, scale)
    standard = selection_standard(club)
    player = pd.DataFrame([[given.get(mark) for mark in ALL_MARKS]], columns=ALL_MARKS, dtype=float)
    player["positions"] = pd.Series([given.get("positions")], dtype="str")
    ratings = rate(player, standard.method)
    own = (
        standard.judge(ratings.own).assign(age=_age(values, club.today), status=values.get("status")).iloc[0]
    )
    if pd.isna(own.rating):
        return TrialRating(own, "overall", {})
    estimates = {mark: round(value * scale / 100) for mark, value in _by_name(ratings.marks.iloc[0]).items()}
    return TrialRating(own, next_mark(player, own.role, standard.method), estimates)


def _age(values: Record, today: pd.Timestamp) -> float:
    given = {"born": values.get("born"), "age": values.get("age"), "age_on": today}
    return ages(PLAYERS.only(*given).conform(pd.DataFrame([given])), today).iloc[0]


def _by_name(values: pd.Series) -> dict[str, Any]:
    return dict(zip(values.index, values, strict=True))
