"""Leagues that split into an upper and a lower group, which no later result can carry a club out of."""

from itertools import combinations

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import pair_names
from manager_desk.engine.league.rules import LeagueRules

USUAL_MEETINGS = 2


def regular_meetings(matches: pd.DataFrame, rules: LeagueRules) -> int:
    """How often each pair meets before any split: as the rules say, or else as the least-met pair does."""
    return rules.meetings or max(USUAL_MEETINGS, min(pair_names(matches).value_counts(), default=0))


def is_after_split(matches: pd.DataFrame, meetings: int) -> pd.Series:
    """For matches in order of date: whether the pair has already met that often."""
    return matches.groupby(pair_names(matches)).cumcount() >= meetings


def split_table(table: pd.DataFrame, group_matches: pd.DataFrame, rules: LeagueRules) -> pd.DataFrame:
    """The regular season's table, indexed by club and best first, with its `group` and the points it keeps.

    Clubs that are listed to meet belong together, even if some missing results put them in different halves.
    """
    place = pd.Series(np.arange(len(table)), table.index)
    hosts = group_matches.home.tolist()
    visitors = group_matches.away.tolist()
    met = pd.DataFrame({"club": [*table.index, *hosts, *visitors], "met": [*table.index, *visitors, *hosts]})
    met = met.drop_duplicates()
    company = met.met.map(place).groupby(met.club).mean()[table.index]
    return table.assign(
        group=(company.rank(method="first") > rules.top_group).astype(int),
        points=rules.carried_over(table.points.to_numpy()),
    )


def is_split_already(pasted: pd.DataFrame, regular_length: int, rules: LeagueRules) -> bool:
    """Whether a pasted table counts matches after the split, or shows the halved points."""
    if pasted.played.max() != regular_length:
        return bool(pasted.played.max() > regular_length)
    return rules.split_points != "kept" and bool(pasted.points.sum() < 0.9 * pasted.played.sum())


def possible_group_matches(clubs: pd.Index, regular: pd.DataFrame, meetings: int) -> pd.DataFrame:
    """What each pair would play if they were in one group, first at the ground that has seen less of them."""
    hosted = regular.value_counts(["home", "away"]).to_dict()
    fixtures = []
    for (row, first), (column, second) in combinations(enumerate(clubs), 2):
        surplus = hosted.get((first, second), 0) - hosted.get((second, first), 0)
        pair = (first, second) if (surplus or (row + column) % 2) <= 0 else (second, first)
        fixtures += [pair[::-1] if meeting % 2 else pair for meeting in range(meetings)]
    return pd.DataFrame(fixtures, columns=["home", "away"], dtype="str")
