"""The fixture list as it stood on an earlier day, without the matches that later events brought about."""

import pandas as pd

from manager_desk.engine.league.matches import pair_names, replays_of
from manager_desk.engine.league.rounds import is_group, is_leg
from manager_desk.engine.league.ties import knockout_matches

POSTPONEMENT_NOTICE = pd.Timedelta(days=7)  # the day of the announcement is not recorded


def listed_on(matches: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """Of matches that have their `competition_id` and results. Only the rows and `status` change."""
    is_announced = (matches.status == "postponed") & (matches.date <= day + POSTPONEMENT_NOTICE)
    is_unforeseen = (matches.date > day) & ~is_announced
    listed = matches.assign(status=matches.status.mask(is_unforeseen))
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

    league = later[later.kind == "league"].melt(["season", "date"], ["home", "away"])
    resumes = league.groupby(["season", "value"]).date.min()
    next_league_day = resumes.reindex(pd.MultiIndex.from_arrays([ties.season, ties.home])).to_numpy()
    follows_the_league = (ties.kind == "play-off") & (ties.date > next_league_day)

    return ties.index[(follows_a_tie | (follows_a_draw & ~has_legs) | follows_the_league) & ~is_group_match]
