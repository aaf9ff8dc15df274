"""The club's cup runs: how far each has gone, and what more it could bring."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.engine.league.cup_run import CupProspects, TieGates, cup_run
from manager_desk.engine.league.tallies import by_competition
from manager_desk.engine.league.ties import AfterADraw, Tie, later_round_chance, tie_chance
from manager_desk.queries.finance.break_even import match_economics
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.chances import strengths
from manager_desk.queries.league.cup_terms import cup_terms, gate_shares
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.ties import season_ties
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered
from manager_desk.records.cups import CUP_ROUNDS
from manager_desk.records.finance import MatchTerms

TIES_AVERAGED = 6  # the latest home ties, for the crowd of one that has not been drawn


@dataclass(frozen=True)
class Cup:
    name: str | None
    run: CupProspects
    after_a_draw: AfterADraw
    gate_share: float | None  # the cup's own, or else the club's for all cups
    gates: TieGates | None  # None while takings are unknown, and once the run is over


@remembered
def competition_records(club: Club, season: str | None) -> pd.DataFrame:
    """`by_competition`."""
    log = own_log(club)
    return by_competition(log[log.season == season])


@remembered
def cups(club: Club, season: str | None) -> dict[int, Cup]:
    """By competition id."""
    found = season_ties(club, season).items()
    return {number: _cup(club, number, ties) for number, ties in found if ties[0].last.kind == "cup"}


def _cup(club: Club, competition_id: int, ties: list[Tie]) -> Cup:
    last = ties[-1].last
    name = last.competition if pd.notna(last.competition) else None
    after_a_draw = cup_terms(club).after_a_draw.dropna().get(competition_id, "extra time")
    share = gate_shares(club).get(competition_id, club.document(MatchTerms).cup_gate_share)
    has_lapsed = ties[-1].state == "won" and league_is_over(club)  # or the next tie would be listed by now
    is_over = last.season != current_season(club) or ties[-1].state in ("lost", "unplaced") or has_lapsed
    chances = (0.0, 0.0)
    gates = None
    if not is_over:
        fitted = strengths(club)
        chances = (tie_chance(ties[-1], fitted, after_a_draw), later_round_chance(club.name, fitted))
        gates = _tie_gates(club, name, share)
    prizes = club.table(CUP_ROUNDS)
    prizes = prizes[prizes.competition_id == competition_id]
    run = cup_run(ties, prizes, chances, gates or TieGates(0, 0), is_over)
    return Cup(name, run, after_a_draw, share, gates)


def _tie_gates(club: Club, name: str | None, share: float | None) -> TieGates | None:
    """A host's gate is taken to be like the club's own."""
    terms = match_economics(club).in_a_cup_tie()
    crowd = _tie_crowd(club, name)
    if not (terms.ticket and crowd):
        return None
    if share is None:
        return TieGates(terms.profit(crowd), 0)
    return TieGates(replace(terms, gate_share=share).profit(crowd), share * terms.gate(crowd))


def _tie_crowd(club: Club, name: str | None) -> float:
    """As in the club's home ties in that cup, or else as forecast for one, or else as at a usual match."""
    log = own_log(club)
    home = log[log.at_home & (log.kind == "cup") & (log.competition.fillna("") == (name or ""))]
    past = home.attendance[(home.attendance > 0) & home.special.isna()].tail(TIES_AVERAGED)
    coming = crowds(club).coming.mean_crowd.reindex(home.index).dropna()
    return float(next((each.median() for each in (past, coming) if len(each)), crowds(club).mean))
