"""The squad in the order in which it is picked."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.squad.lineup import Candidates, candidates
from manager_desk.engine.squad.ranking import Basis, by_marks, by_record, choose_basis
from manager_desk.queries.squad.assessment import assess_anyone
from manager_desk.queries.squad.recent import chances_of_starting, known_positions, recent_form
from manager_desk.records.club import Club, remembered
from manager_desk.records.squad import Judging


@dataclass(frozen=True)
class Ranking:
    basis: Basis
    candidates: Candidates  # of everyone. Their ratings decide picks, and are not for showing


@remembered
def ranking(club: Club) -> Ranking:
    everyone = assess_anyone(club).everyone
    placed = _placed(club)
    chances = chances_of_starting(club)
    basis = choose_basis(everyone.rating.notna() & everyone.here, chances.where(everyone.here, 0))
    if basis is not Basis.MARKS:
        return Ranking(basis, by_record(placed, chances.to_numpy()))
    form = recent_form(club).adjustment.reindex(placed.ids, fill_value=0)
    return Ranking(basis, by_marks(placed, form.to_numpy(), chances.to_numpy()))


@remembered
def _placed(club: Club) -> Candidates:
    players = pd.DataFrame({"positions": known_positions(club)})
    return candidates(players, assess_anyone(club).ratings, club.document(Judging).keep_positions)
