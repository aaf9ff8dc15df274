"""The squad in the order in which it is picked."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, candidates
from manager_desk.engine.squad.ranking import (
    RankingBasis,
    by_marks,
    by_record,
    choose_basis,
    covering_as_in,
    in_usual_shape,
)
from manager_desk.queries.squad.assessment import assess_anyone
from manager_desk.queries.squad.recent import (
    chances_of_starting,
    known_positions,
    recent_form,
    recent_line_ups,
)
from manager_desk.queries.squad.selection import selection
from manager_desk.records.club import Club, remembered
from manager_desk.records.squad import Judging

SHAPE_MATCHES = 6  # enough that one makeshift side does not change the usual formation


@dataclass(frozen=True)
class SquadRanking:
    basis: RankingBasis
    candidates: Candidates  # of everyone. Their ratings decide picks, and are not for showing
    formation: str | None  # the chosen one, or else the record's; None for whichever suits the ratings


@remembered
def ranking(club: Club) -> SquadRanking:
    everyone = assess_anyone(club).everyone
    placed = _placed(club)
    chances = chances_of_starting(club)
    basis = choose_basis(everyone.rating.notna() & everyone.here, chances.where(everyone.here, 0))
    if basis is RankingBasis.POSITIONS:
        return SquadRanking(basis, by_record(placed, chances.to_numpy()), _chosen_formation(club))
    if basis is RankingBasis.RECORD:
        sides = _recent_sides(club)
        ranked = covering_as_in(by_record(placed, chances.to_numpy()), sides)
        return SquadRanking(basis, ranked, sides[-1].formation)
    form = recent_form(club).adjustment.reindex(placed.ids, fill_value=0)
    return SquadRanking(basis, by_marks(placed, form.to_numpy(), chances.to_numpy()), _chosen_formation(club))


def _chosen_formation(club: Club) -> str | None:
    formation = selection(club).formation
    return formation if formation in FORMATIONS else None


@remembered
def _recent_sides(club: Club) -> list[Lineup]:
    line_ups = recent_line_ups(club)
    elevens = line_ups[line_ups.started == 1].groupby("date").player.agg(list).tail(SHAPE_MATCHES)
    return in_usual_shape(_placed(club), elevens.tolist() or [[]], _chosen_formation(club))


@remembered
def _placed(club: Club) -> Candidates:
    players = pd.DataFrame({"positions": known_positions(club)})
    return candidates(players, assess_anyone(club).ratings, club.document(Judging).keep_positions)
