"""What a change of squad, or of the side for one match, does to the club's chances."""

from functools import partial

import pandas as pd

from manager_desk.engine.appearances import ELEVEN
from manager_desk.engine.squad.lineup import Candidates, best_lineup, candidates, pick_lineup, unnamed_players
from manager_desk.engine.squad.ranking import RankingBasis, by_record
from manager_desk.engine.squad.scouting import gains
from manager_desk.engine.squad.worth import (
    FEWEST_RESERVES,
    PLACE_LEAD,
    RELATIVE_DOUBT,
    Newcomer,
    SquadScale,
    Worth,
    steps_gained,
    steps_of,
)
from manager_desk.queries.squad.assessment import players_in, pool_ratings, selection_standard
from manager_desk.queries.squad.availability import availability
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.recent import chances_of_starting
from manager_desk.queries.squad.selection import pins_for
from manager_desk.queries.squad.team import available_for, saved_sides, side_for, strongest_team
from manager_desk.records.club import Club, remembered
from manager_desk.records.squad import Judging

SETTLED_AFTER = pd.Timedelta(days=90)  # from signing, when a player counts towards the squad's scale
LONG_ABSENCE = pd.Timedelta(days=90)  # by then the results, and so the club's strength, allow for it


@remembered
def worth_of_change(
    club: Club, leaving: tuple[int, ...] = (), joining: tuple[int | Newcomer, ...] = ()
) -> Worth:
    """Of squad members leaving, and scouted players or newcomers joining, all at once.

    A scouted player who cannot be compared with the squad counts as an average starter, with more doubt.
    """
    squad, lineup = strongest_team(club)
    if not lineup.picks:
        return Worth(0, 0)
    in_steps = _scale(club).in_steps
    after, unknown = _changed_squad(club, squad, leaving, joining)
    return Worth.of_steps(steps_gained(in_steps(squad), in_steps(after), lineup.formation), unknown)


@remembered
def absence_shift(
    club: Club, match_id: int, leaving: tuple[int, ...] = (), joining: tuple[int | Newcomer, ...] = ()
) -> float:
    """What those who are out of a coming match take from the best side's lead, after that change of squad."""
    if not availability(club).out_of(match_id) or ranking(club).basis is RankingBasis.POSITIONS:
        return 0

    def best_steps(players: Candidates) -> float:
        squad, _ = _changed_squad(club, players, leaving, joining)
        return steps_of(_scale(club).in_steps(squad), best_lineup(squad, ranking(club).formation).picks)

    lost = best_steps(available_for(club, match_id)) - best_steps(_if_nobody_were_out(club, match_id))
    return Worth.of_steps(min(lost, 0)).lead


@remembered
def worth_of_scouted(club: Club) -> pd.DataFrame:
    """By scouted player: the `lead` and `doubt` of that one signing, its `place`, and whom it `replaces`.

    A row is blank where the player, or the squad, has no marks to compare.
    """
    team, formation, scouted = market_in_steps(club)
    added = gains(team, pick_lineup(team, formation), scouted)
    lead = PLACE_LEAD * added.adds.clip(lower=0)
    worth = added[["place", "replaces"]].assign(lead=lead, doubt=RELATIVE_DOUBT * lead)
    return worth.reindex(club.scouted.index)


def market_in_steps(club: Club) -> tuple[Candidates, str, Candidates]:
    """The squad, its formation and the scouted players who can be compared with it, rated in steps."""
    squad, lineup = strongest_team(club)
    in_steps = _scale(club).in_steps
    return in_steps(squad), lineup.formation, in_steps(_comparable_scouted(club))


@remembered
def side_shift(club: Club, match_id: int) -> float:
    """What the side for a coming match gives away, in log lead, against the club's full strength.

    Absences cost what they take from the best side. The manager's choices cost more only where the side falls
    below the usual one, from whose results the club's strength was learnt.
    """
    is_chosen = match_id in saved_sides(club) or bool(pins_for(club, match_id).places)
    if not is_chosen or ranking(club).basis is RankingBasis.POSITIONS:
        return absence_shift(club, match_id)
    ranked = ranking(club)
    steps = partial(steps_of, _scale(club).in_steps(ranked.candidates))
    squad = _if_nobody_were_out(club, match_id)
    side = side_for(club, match_id)
    usual = steps(best_lineup(squad, ranked.formation).picks)
    if (chances := chances_of_starting(club)[squad.ids]).any():
        usual = min(usual, steps(pick_lineup(by_record(squad, chances.to_numpy()), side.formation).picks))
    return min(absence_shift(club, match_id), Worth.of_steps(steps(side.picks) - usual).lead)


def _changed_squad(
    club: Club, squad: Candidates, leaving: tuple[int, ...], joining: tuple[int | Newcomer, ...]
) -> tuple[Candidates, int]:
    """With the number of those joining whose standard is unknown."""
    staying = squad.only(~squad.ids.isin(leaving))
    if not joining:
        return staying, 0
    ids = pd.Index([player for player in joining if not isinstance(player, Newcomer)], dtype=int)
    scouted = _comparable_scouted(club).among(ids) if len(ids) else squad.among(ids)
    unknown = club.scouted.positions[club.scouted.index.isin(ids.difference(scouted.ids))].fillna("")
    newcomers = [*(player for player in joining if isinstance(player, Newcomer)), *map(Newcomer, unknown)]
    ratings = [_scale(club).rating_at(newcomer.steps) for newcomer in newcomers]
    unnamed = unnamed_players([newcomer.positions for newcomer in newcomers], ratings, squad.penalties)
    return staying.joined(scouted, unnamed), len(unknown)


def _if_nobody_were_out(club: Club, match_id: int) -> Candidates:
    available = available_for(club, match_id).ids
    absences = availability(club).missing(match_id)
    long_gone = absences.player_id[(absences.since < club.today - LONG_ABSENCE) & absences.pattern.isna()]
    missed = strongest_team(club)[0].ids.intersection(list(set(absences.player_id) - set(long_gone)))
    return ranking(club).candidates.among(available.union(missed))


@remembered
def _scale(club: Club) -> SquadScale:
    """Without recent signings, or a good one would stretch the step and so cheapen every other player."""
    squad, lineup = strongest_team(club)
    is_new = squad.ids.isin(club.squad.index[club.squad.joined > club.today - SETTLED_AFTER])
    if is_new.any() and (~is_new).sum() >= ELEVEN + FEWEST_RESERVES:
        squad = squad.only(~is_new)
        lineup = pick_lineup(squad, lineup.formation)
    return SquadScale.of(squad, lineup)


@remembered
def _comparable_scouted(club: Club) -> Candidates:
    """Those with marks, if the squad is picked by marks too."""
    ratings = pool_ratings(club, "scouted", selection_standard(club).method)
    pool = candidates(players_in(club, "scouted"), ratings, club.document(Judging).keep_positions)
    is_comparable = ratings.own.rating.notna().to_numpy() & (ranking(club).basis is RankingBasis.MARKS)
    return pool.only(is_comparable)
