"""The club's knockout ties, in cups and play-offs."""

from manager_desk.engine.league.matches import matches_of
from manager_desk.engine.league.rounds import round_key
from manager_desk.engine.league.ties import Tie, knockout_matches, ties_in
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered
from manager_desk.records.cups import CUP_ROUNDS


@remembered
def season_ties(club: Club, season: str | None) -> dict[int, list[Tie]]:
    """By competition id."""
    log = own_log(club)
    groups = knockout_matches(log[log.season == season]).groupby("competition_id", sort=False)
    return {int(matches.competition_id.iloc[0]): ties_in(matches) for _, matches in groups}


@remembered
def unknown_opponents(club: Club) -> dict[int, Tie]:
    """By competition id, each open cup tie with a side that has no league match this season or last."""
    runs = season_ties(club, current_season(club))
    league = club.matches[club.matches.kind == "league"]
    return {
        number: tie
        for number, (*_, tie) in runs.items()
        if tie.state == "open"
        and tie.last.kind == "cup"
        and not tie.is_group
        and not (matches_of(league, [tie.last.opponent]).year >= tie.last.year - 1).any()
    }


def divisions_above(club: Club) -> dict[str, int]:
    """How far above the club's division each of the `unknown_opponents` plays, where that has been given."""
    given = {}
    for number, tie in unknown_opponents(club).items():
        rounds = club.table(CUP_ROUNDS).dropna(subset="divisions_above")
        for _, row in rounds[rounds.competition_id == number].iterrows():
            if round_key(row["round"]) == round_key(tie.round):
                given[tie.last.opponent] = int(row.divisions_above)
    return given


def level_ties(club: Club, season: str | None = None) -> list[Tie]:
    """Those that were drawn, with no word of what happened next. By default, this season's."""
    runs = season_ties(club, season or current_season(club)).values()
    return [ties[-1] for ties in runs if ties[-1].state == "level"]


def level_tie_of(club: Club, match_id: int) -> Tie | None:
    """The tie that this match has left level, if it has."""
    ties = level_ties(club, own_log(club).season[match_id])
    return next((tie for tie in ties if match_id in tie.matches.index), None)
