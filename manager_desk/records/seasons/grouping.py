"""Keeping a season's competitions in step with its matches.

What a sheet or the user has said of a match stands. The rest is guessed again as matches arrive, since a
season's first rounds do not yet show its divisions. A competition keeps its row, and so its rules.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.league.guessing.competitions import guess_competitions, with_knockouts
from manager_desk.engine.names import name_key
from manager_desk.records.profile import Profile
from manager_desk.records.seasons.tables import COMPETITIONS, PLACEMENTS, RULE_NAMES, SEASONS, labels_of
from manager_desk.storage.change import Change
from manager_desk.storage.identities import CLUB_NAMES, label_key
from manager_desk.storage.stored import Stored, always

_CLUB_ALIASES = Stored(CLUB_NAMES.aliases, (Column("key"), Column("owner_id", Kind.INTEGER)), known=always)
Cells = dict[str, Any]


class _Group(NamedTuple):
    """Matches that the engine takes to be one competition."""

    number: int
    labels: Cells  # its season_id and kind, and any name and tier
    former: list[int]  # the competitions that they were in, the commonest first
    is_own_league: bool


def read_placements(change: Change) -> pd.DataFrame:
    """Every match in order of date, for the engine's guesses. Clubs are ids, and guessed kinds are blank.

    A named competition is a league only for want of signs to the contrary, which later matches may bring.
    """
    matches = change.read(PLACEMENTS).rename(columns={"home_id": "home", "away_id": "away"})
    labels = labels_of(matches.competition_id, change.read(COMPETITIONS), change.read(SEASONS))
    is_open = labels.competition.isna() | (labels.kind == "league")
    is_guess = is_open & matches.stated_kind.isna() & labels.tier.isna()
    return matches.join(labels.assign(kind=labels.kind.mask(is_guess))).sort_values("date", kind="stable")


def regroup(change: Change) -> None:
    """Look again at every season, after competitions or clubs have been renamed or merged."""
    matches = read_placements(change)
    file_by_competition(change, matches, matches.index[:0])


def file_by_competition(change: Change, matches: pd.DataFrame, relabelled: pd.Index) -> None:
    """Give whole seasons' matches their competitions. The `relabelled` have labels as a sheet spells them."""
    seasons = change.read(SEASONS)
    stored = change.read(COMPETITIONS)
    matches = matches.assign(season_id=matches.season.map(pd.Series(seasons.index, seasons.name)))
    matches["kind"] = with_knockouts(matches)
    _respell(matches, relabelled, stored)
    guessed = guess_competitions(matches)
    groups = _groups(matches.assign(kind=guessed.kind, group=guessed.competition_id), _own_club_id(change))
    placed = guessed.competition_id.map(_save_groups(change, groups, stored))
    change.update(PLACEMENTS, placed[placed != matches.competition_id].to_frame())
    _drop_emptied(change, matches.competition_id, placed)


def _own_club_id(change: Change) -> int | None:
    aliases = change.read(_CLUB_ALIASES)
    ids = aliases.owner_id[aliases.key == label_key((change.document(Profile).name,))]
    return int(ids.iloc[0]) if len(ids) else None


def _respell(matches: pd.DataFrame, relabelled: pd.Index, stored: pd.DataFrame) -> None:
    """Give the matches that name a stored competition its name, and the kind and tier that it now has."""
    spellings: dict[str, str] = {}
    for (season_id, name), rows in matches.loc[relabelled].groupby(["season_id", "competition"]):
        key = name_key(str(name))
        of_season = stored[stored.season_id == season_id]
        keys = of_season[["name", "alias"]].fillna("").map(name_key)
        same = of_season[keys.name == key] if (keys.name == key).any() else of_season[keys.alias == key]
        spelling = same.name.iloc[0] if len(same) else spellings.setdefault(key, str(name))
        matches.loc[rows.index, "competition"] = spelling
        if same.kind.nunique() == 1 and same.kind.iloc[0] != "league":  # which may have been a guess
            matches.loc[rows.index, "kind"] = rows.kind.fillna(same.kind.iloc[0])
        if same.tier.nunique() == 1 and rows.tier.nunique() <= 1:
            matches.loc[rows.index, "tier"] = same.tier.max()


def _groups(matches: pd.DataFrame, own: int | None) -> list[_Group]:
    """The largest first."""
    labels = matches.groupby("group")[["season_id", "competition", "kind", "tier"]].first()
    labels = labels.rename(columns={"competition": "name"}).loc[matches.group.value_counts().index]
    ours = set(matches.group[((matches.home == own) | (matches.away == own)) & (matches.kind == "league")])
    former = defaultdict(list)
    for number, competition_id in matches[["group", "competition_id"]].value_counts().index:
        former[number].append(int(competition_id))
    return [
        _Group(number, cells, former[number], number in ours) for number, cells in _filled(labels).items()
    ]


def _save_groups(change: Change, groups: list[_Group], competitions: pd.DataFrame) -> dict[int, int]:
    """Each group's competition id. A group that breaks away from a league takes a copy of its rules."""
    stored = _filled(competitions)
    in_use = set(change.read(PLACEMENTS).competition_id.unique())
    free = dict(stored)
    ids = {}
    new = {}
    for group in groups:
        found = _row_for(group, free, unused=[each for each in free if each not in in_use])
        if found is None:
            rules = _rules_among(stored[each] for each in group.former if group.labels["kind"] == "league")
            new[group.number] = group.labels | rules
            continue
        ids[group.number] = found
        row = free.pop(found)
        news = {name: value for name, value in group.labels.items() if name not in row}
        if "name" in row and group.labels.get("name", row["name"]) != row["name"]:
            news["alias"] = group.labels["name"]
        if news:
            change.update(COMPETITIONS, {found: news})
    return ids | dict(zip(new, change.add(COMPETITIONS, list(new.values())), strict=True))


def _row_for(group: _Group, free: dict[int, Cells], unused: list[int]) -> int | None:
    """The competition that most of its matches had, or else one that awaits them."""
    labels = group.labels
    for found in (*group.former, *unused):
        row = free.get(found, {})
        if (row.get("season_id"), row.get("kind")) != (labels["season_id"], labels["kind"]):
            continue
        is_same_name = "name" in row and row["name"] == labels.get("name")
        if is_same_name or ("name" not in row if found in group.former else group.is_own_league):
            return found
    return None


def _drop_emptied(change: Change, before: pd.Series, after: pd.Series) -> None:
    """Delete the competitions that have lost all their matches. Their rules go to a league that has none."""
    emptied = before[before.notna() & ~before.isin(after)].astype("int64")
    if emptied.empty:
        return
    stored = _filled(change.read(COMPETITIONS))
    for former, heir in pd.DataFrame({"former": emptied, "heir": after[emptied.index]}).value_counts().index:
        if stored[heir]["kind"] == "league":
            stored[heir] |= (rules := _rules_among([stored[heir], stored[former]]))
            change.update(COMPETITIONS, {heir: rules})
    change.delete(COMPETITIONS, emptied.unique().tolist())


def _rules_among(competitions: Iterable[Cells]) -> Cells:
    """Those of the first that has any."""
    ruled = next((each for each in competitions if "points_for_win" in each), {})
    return {name: ruled[name] for name in RULE_NAMES if name in ruled}


def _filled(rows: pd.DataFrame) -> dict[int, Cells]:
    """By id, the cells of each row that are not blank."""
    cells = [
        {str(name): value for name, value in row.items() if pd.notna(value)}
        for row in rows.to_dict("records")
    ]
    return dict(zip(rows.index.tolist(), cells, strict=True))
