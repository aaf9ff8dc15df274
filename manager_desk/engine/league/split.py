"""Leagues that split into an upper and a lower group, which no later result can carry a club out of."""

from itertools import combinations

import numpy as np
import pandas as pd
from msgspec.structs import replace

from manager_desk.engine.league.matches import is_called_off, pair_names, sides_among
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.standings import clubs_in, league_table

USUAL_MEETINGS = 2
SMALLEST_SHOWN_GROUP = 3  # any one round of four clubs looks like two groups of two


def regular_meetings(matches: pd.DataFrame, rules: LeagueRules) -> int:
    """How often each pair meets before any split: as the rules say, or else as the least-met pair does."""
    return rules.meetings or max(USUAL_MEETINGS, min(pair_names(matches).value_counts(), default=0))


def with_split_shown(rules: LeagueRules, matches: pd.DataFrame, last_season: pd.DataFrame) -> LeagueRules:
    """Rules that say nothing of meetings take the split that a division's tidy matches show.

    Until they show one, a league of the same size splits as it did last season.
    """
    if rules.top_group or rules.meetings:
        return rules
    if shown := _split_shown(rules, matches):
        return shown
    if len(clubs_in(matches)) != len(clubs_in(last_season)) or not (
        shown := _split_shown(rules, last_season)
    ):
        return rules
    fewest = pair_names(matches[~is_called_off(matches)]).value_counts().min()
    return rules if fewest > (shown.meetings or 0) else shown


def _split_shown(rules: LeagueRules, matches: pd.DataFrame) -> LeagueRules | None:
    """Every pair meets equally often, and then each of two closed groups plays on."""
    matches = matches[~is_called_off(matches)]
    clubs = pd.Index(sorted(clubs_in(matches)))
    if len(clubs) < 2 * SMALLEST_SHOWN_GROUP:
        return None
    met = np.zeros((len(clubs), len(clubs)), int)
    np.add.at(met, sides_among(matches, clubs), 1)
    met += met.T
    np.fill_diagonal(met, met.max())
    meetings = int(met.min())
    again = int(met.max()) - meetings
    is_first = met[0] > meetings
    is_closed = (met == meetings + again * (is_first[:, None] == is_first)).all()
    if not (
        meetings
        and again in (1, 2)
        and is_closed
        and min(is_first.sum(), (~is_first).sum()) >= SMALLEST_SHOWN_GROUP
    ):
        return None
    leader = league_table(matches[~is_after_split(matches, meetings)], rules).club.iloc[0]
    upper = int((is_first == is_first[clubs.get_loc(leader)]).sum())
    return replace(rules, meetings=meetings, top_group=upper, group_meetings=again)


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
