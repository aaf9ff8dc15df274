"""Sorting a season's matches into its competitions. What a match says of itself is always believed."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.engine.league.guessing.divisions import (
    OUTSIDER,
    find_divisions,
    find_groups,
    meetings_between,
)
from manager_desk.engine.league.guessing.knockouts import is_knockout, is_play_off

UNLABELLED = -1
MOST_CUP_HOMES = 6  # a competition in which one club is at home more often in a year is a league


def with_knockouts(matches: pd.DataFrame) -> pd.Series:
    """The `kind` column, filled in where the round or the competition names a knockout round.

    That is a play-off if it is called one, or is played in a league's name. Otherwise it is a cup tie.
    """
    if matches.kind.notna().all():
        return matches.kind
    is_tie, is_called_play_off = (
        np.logical_or(
            *(map_distinct(matches[name], says, False).astype(bool) for name in ("round", "competition"))
        )
        for says in (is_knockout, is_play_off)
    )
    if is_tie.any():
        rest = matches[~is_tie & (matches.kind.fillna("league") == "league")]
        homes = rest.groupby(["competition", "home", rest.date.dt.year]).size()
        leagues = homes.index.get_level_values("competition")[homes > MOST_CUP_HOMES]
        is_called_play_off |= is_tie & matches.competition.isin(leagues).to_numpy()
    is_blank = matches.kind.isna()
    return matches.kind.mask(is_blank & is_tie, "cup").mask(is_blank & is_called_play_off, "play-off")


def guess_competitions(matches: pd.DataFrame) -> pd.DataFrame:
    """Each match's `kind`, and a `competition_id` that it shares with the others of its competition.

    Every match has its `season`. Any of `kind`, `competition` and `tier` may be blank.
    """
    names = np.concatenate([matches.home.to_numpy(object), matches.away.to_numpy(object)])
    sides = pd.factorize(names)[0].reshape(2, -1)
    seasons = pd.factorize(matches.season)[0]
    labels = pd.factorize(matches.competition)[0]
    tiers = matches.tier.fillna(0).to_numpy(int)
    kinds = matches.kind.fillna("").to_numpy("U8")
    groups = np.zeros(len(matches), int)
    for season in np.unique(seasons):
        rows = np.flatnonzero(seasons == season)
        labels[rows] = _with_tiers(labels[rows], tiers[rows])
        kinds[rows] = _kinds_by_label(sides[:, rows], labels[rows], kinds[rows])
        league = rows[np.isin(kinds[rows], ["league", ""])]
        labels[league], groups[league], is_tie = _leagues(sides[:, league], labels[league])
        kinds[league] = np.where(is_tie & (kinds[league] == ""), "cup", "league")
        ties = league[kinds[league] == "cup"]
        labels[ties] = UNLABELLED
        groups[ties] = 0
    ids = pd.MultiIndex.from_arrays([seasons, kinds, labels, groups]).codes
    numbers = pd.factorize(np.ravel_multi_index(ids, [each.max(initial=0) + 1 for each in ids]))[0]
    return pd.DataFrame({"kind": pd.array(kinds, "str"), "competition_id": numbers}, matches.index)


def _with_tiers(names: np.ndarray, tiers: np.ndarray) -> np.ndarray:
    """A label for each name and tier. A blank tier is the one that the name has elsewhere."""
    for name in np.unique(names[(tiers == 0) & (names != UNLABELLED)]):
        stated = tiers[(names == name) & (tiers > 0)]
        if len(stated):
            tiers[(names == name) & (tiers == 0)] = np.bincount(stated).argmax()
    return np.where((names == UNLABELLED) & (tiers == 0), UNLABELLED, (names + 1) * 100 + tiers)


def _kinds_by_label(sides: np.ndarray, labels: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """A labelled match of no kind is in a league, unless the others of that label are not."""
    for label in np.unique(labels[(kinds == "") & (labels != UNLABELLED)]):
        rows = labels == label
        stated = set(kinds[rows]) - {""}
        unsaid = rows & (kinds == "")
        if stated == {"friendly"}:
            kinds[unsaid] = "friendly"
        elif "league" not in stated and _looks_like_a_cup(sides, labels, kinds, label):
            kinds[unsaid] = "cup"
        else:
            kinds[unsaid] = "league"
    return kinds


def _looks_like_a_cup(sides: np.ndarray, labels: np.ndarray, kinds: np.ndarray, label: int) -> bool:
    """Most of its matches are cup ties, or it sets a club against strangers to that club's league."""
    rows = labels == label
    if (kinds[rows] == "cup").mean() >= 0.5:
        return True
    played = np.bincount(sides[:, rows].ravel())
    is_its_own = (sides == played.argmax()).any(axis=0)
    elsewhere = labels[is_its_own & ~rows & np.isin(kinds, ["league", ""])]
    if not len(elsewhere):
        return False
    others, counts = np.unique(elsewhere, return_counts=True)
    members, met = np.unique(sides[:, labels == others[counts.argmax()]], return_counts=True)
    has_strangers = not np.isin(sides[:, rows], members).all()
    return bool(has_strangers and np.median(met) >= 2 and counts.max() >= 2 * played.max())


def _leagues(sides: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For matches that may be in a league: the label, the group within it, and whether it seems a cup tie.

    An unlabelled match takes the label under which its sides usually play.
    """
    groups = np.zeros(len(labels), int)
    is_tie = np.zeros(len(labels), bool)
    blank = labels == UNLABELLED
    if blank.any():
        clubs = _renumbered(sides)
        home, away = find_divisions(meetings_between(clubs))[clubs]
        is_tie = blank & ((home != away) | (home == OUTSIDER))
        groups = np.where(home == OUTSIDER, away, home)
        labels = np.where(blank, _usual_labels(clubs, labels, groups), labels)
    for label in np.unique(labels[labels != UNLABELLED]):
        rows = (labels == label) & ~is_tie
        clubs = _renumbered(sides[:, rows])
        home, away = find_groups(meetings_between(clubs))[clubs]
        groups[rows] = np.where(home == OUTSIDER, away, home)
    return labels, groups, is_tie


def _usual_labels(clubs: np.ndarray, labels: np.ndarray, divisions: np.ndarray) -> np.ndarray:
    """For each match, the label that its two sides have most, or else its division; or UNLABELLED."""
    known = labels != UNLABELLED
    if not known.any():
        return labels
    distinct, codes = np.unique(labels[known], return_inverse=True)
    by_club = np.zeros((clubs.max() + 1, len(distinct)))
    np.add.at(by_club, (clubs[:, known], codes), 1)
    by_division = np.zeros((divisions.max() + 2, len(distinct)))
    np.add.at(by_division, (divisions[known], codes), 1 / (len(codes) + 1))
    votes = by_club[clubs].sum(axis=0) + by_division[divisions]
    return np.where(votes.any(axis=1), distinct[votes.argmax(axis=1)], UNLABELLED)


def _renumbered(sides: np.ndarray) -> np.ndarray:
    return np.unique(sides, return_inverse=True)[1].reshape(sides.shape)
