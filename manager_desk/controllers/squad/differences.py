"""Where the side on show differs from the last match's and from the best available, and why."""

from manager_desk.engine.squad.football import PLACES, POSITION_NAMES
from manager_desk.engine.squad.lineup import PositionFit
from manager_desk.engine.squad.ranking import RankingBasis
from manager_desk.engine.squad.team import TeamChange, replacements
from manager_desk.formats import listed
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.recent import recent_form
from manager_desk.queries.squad.selection import pins_for
from manager_desk.queries.squad.team import available_for, best_side, last_side, team_for
from manager_desk.records.club import Club

MOST_LISTED = 4
SMALLEST_GAP = 0.05  # of rating; less would read 0.0


def changes_from_last(club: Club, match_id: int | None, out: dict[int, str]) -> str:
    """`out` says why each missing player is."""
    last = last_side(club, match_id)
    if last is None:
        return "No earlier line-up has been recorded or saved."
    team = team_for(club, match_id)
    available = available_for(club, match_id).ids
    best = best_side(club, match_id).picks.values()

    def reason(change: TeamChange) -> str:
        if change.goes_out and change.goes_out not in available:
            why = out.get(change.goes_out, "no longer here").partition(" (")[0]
            return why[0].lower() + why[1:]
        if team.saved and (change.comes_in not in best or change.goes_out in best):
            return "your choice"
        return _merit(club, match_id, change)

    changes = [f"{_who(club, change)} ({reason(change)})" for change in replacements(last, team.side)]
    return _sentence("Changes:", changes) if changes else "The eleven is unchanged."


def changes_to_best(club: Club, match_id: int | None) -> str:
    side = team_for(club, match_id).side
    best = best_side(club, match_id)
    changes = [f"{_who(club, each)} ({_merit(club, match_id, each)})" for each in replacements(side, best)]
    if changes:
        return _sentence("It would play", changes)
    if side.picks == best.picks:
        return "This is that side."
    return f"The same eleven, in other places of a {best.formation}."


def _who(club: Club, change: TeamChange) -> str:
    names = club.squad.name
    return f"{names.get(change.comes_in, 'Nobody')} for {names.get(change.goes_out, 'an empty place')}"


def _merit(club: Club, match_id: int | None, change: TeamChange) -> str:
    """Why the better side has the one who comes in."""
    ranked = ranking(club)
    place, comes_in, goes_out = change
    if place is None or comes_in is None or goes_out is None or goes_out not in ranked.candidates.ids:
        return "to make up the eleven"
    if pins_for(club, match_id).places.keys() & {comes_in, goes_out}:
        return "pinned"
    standing, fit = ranked.candidates.at(comes_in, place)
    rival_standing, rival_fit = ranked.candidates.at(goes_out, place)
    unrated: list[str] = []
    if ranked.basis is RankingBasis.MARKS:
        ratings = assess(club).everyone.rating[[comes_in, goes_out]]
        gap = ratings[comes_in] - ratings[goes_out]
        if gap >= SMALLEST_GAP:
            return f"rated {club.formats.number(gap, 1)} higher"
        unrated = club.squad.name[ratings.index[ratings.isna()]].tolist()
    if fit < rival_fit and fit == PositionFit.NATURAL:
        return f"more at home at {POSITION_NAMES[PLACES[place].position]}"
    if unrated:
        return f"a guess, with no marks for {' or '.join(unrated)}"
    if standing > rival_standing:
        if ranked.basis is not RankingBasis.MARKS:
            return "has played more lately"
        form = recent_form(club).adjustment
        is_in_form = form.get(comes_in, 0) > form.get(goes_out, 0)
        return "in better form" if is_in_form else "rated higher at that place"
    return "the others fit better that way"


def _sentence(opening: str, changes: list[str]) -> str:
    return f"{opening} {listed(changes, MOST_LISTED + 1)}."
