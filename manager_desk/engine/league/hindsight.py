"""The fixture list as it stood on an earlier day, without the matches that later events brought about."""

import pandas as pd

from manager_desk.engine.league.matches import pair_names, replays_of
from manager_desk.engine.league.rounds import is_group, is_leg
from manager_desk.engine.league.ties import knockout_matches

NOTICE = pd.Timedelta(days=7)  # of a postponement or a special occasion, whose announcement has no date


def listed_on(matches: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """Of matches that have their `competition_id` and results. Results are left as they are."""
    is_far_off = matches.date > day + NOTICE
    is_unforeseen = is_far_off | ((matches.date > day) & (matches.status != "postponed"))
    listed = matches.assign(
        status=matches.status.mask(is_unforeseen),
        special=matches.special.mask(is_far_off & matches.attendance.notna()),  # with no crowd, it is a plan
    )
    called_off = is_unforeseen & matches.status.isin(["postponed", "abandoned"])
    unknown = replays_of(listed, called_off).union(_undrawn_ties(matches, day))
    return listed.drop(unknown)


def _undrawn_ties(matches: pd.DataFrame, day: pd.Timestamp) -> pd.Index:
    """Those that waited on a later result: of the league, of the round before, or of a drawn match."""
    later = matches[matches.date > day].sort_values("date")
    ties = knockout_matches(later)
    if ties.empty:
        return ties.index
    is_group_match = ties["round"].fillna("").map(is_group)
    ties = ties.assign(pair=pair_names(ties))
    sides = ties.melt(["competition_id", "date", "pair"], ["home", "away"], ignore_index=False)
    sides = sides.sort_values("date")
    first_pair = sides.groupby(["competition_id", "value"]).pair.transform("first")
    follows_a_tie = ties.index.isin(sides.index[sides.pair != first_pair])

    meetings = [ties.competition_id, ties.pair]
    follows_a_draw = (ties.home_goals == ties.away_goals).groupby(meetings).shift(fill_value=False)
    has_legs = ties["round"].fillna("").map(is_leg) | (ties.kind == "play-off")

    follows_the_league = ties.index.isin(play_offs_awaiting(later))
    return ties.index[(follows_a_tie | (follows_a_draw & ~has_legs) | follows_the_league) & ~is_group_match]


def play_offs_awaiting(coming: pd.DataFrame) -> pd.Index:
    """Of matches to come, the play-offs that cannot be known yet: a side has a league match to play first."""
    play_offs = coming[coming.kind == "play-off"]
    if play_offs.empty:
        return play_offs.index
    sides = coming.melt(["season", "kind", "date"], ["home", "away"], value_name="side", ignore_index=False)
    league_days = sides.date.where(sides.kind == "league")
    resumes = league_days.groupby([sides.season.to_numpy(), sides.side.to_numpy()]).transform("min")
    return sides.index[(sides.kind == "play-off") & (sides.date > resumes)].unique()
