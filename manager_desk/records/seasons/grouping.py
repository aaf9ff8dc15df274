"""Keeping a season's competitions in step with its matches.

What a sheet or the user has said of a match stands. The rest is guessed again as matches arrive, since a
season's first rounds do not yet show its divisions. A competition keeps its row, and so its rules.
"""

from typing import Any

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


def read_placements(change: Change) -> pd.DataFrame:
    """Every match in order of date, for the engine's guesses. Clubs are ids, and guessed kinds are blank."""
    matches = change.read(PLACEMENTS).rename(columns={"home_id": "home", "away_id": "away"})
    labels = labels_of(matches.competition_id, change.read(COMPETITIONS), change.read(SEASONS))
    is_guess = matches.stated_kind.isna() & labels.competition.isna() & labels.tier.isna()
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
    matches["kind"] = guessed.kind
    groups = sorted((rows for _, rows in matches.groupby(guessed.competition_id)), key=len, reverse=True)
    free = stored.copy()
    unused = stored.index.difference(change.read(PLACEMENTS).competition_id.dropna().astype("int64"))
    own = _own_club_id(change)
    placed = matches.competition_id.copy()
    for rows in groups:
        placed[rows.index] = found = _competition_of(change, rows, stored, free, unused, own)
        free = free.drop(found, errors="ignore")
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
        if same.kind.nunique() == 1:
            matches.loc[rows.index, "kind"] = rows.kind.fillna(same.kind.iloc[0])
        if same.tier.nunique() == 1 and rows.tier.nunique() <= 1:
            matches.loc[rows.index, "tier"] = same.tier.max()


def _competition_of(
    change: Change,
    rows: pd.DataFrame,
    stored: pd.DataFrame,
    free: pd.DataFrame,
    unused: pd.Index,
    own: int | None,
) -> int:
    """The row for one competition's matches: the one most of them had, one awaiting them, or a new one."""
    labels = (
        rows[["season_id", "competition", "kind", "tier"]].bfill().iloc[0].rename({"competition": "name"})
    )
    former = rows.competition_id.value_counts().index.astype("int64")
    alike = free[(free.season_id == labels.season_id) & (free.kind == labels.kind)]
    is_same_name = alike.name == labels["name"]
    is_own_league = labels.kind == "league" and bool(((rows.home == own) | (rows.away == own)).any())
    candidates = [
        *former.intersection(alike.index[alike.name.isna() | is_same_name], sort=False),
        *alike.index[is_same_name | is_own_league].intersection(unused),
    ]
    if not candidates:
        rules = _rules_among(stored.loc[former]) if labels.kind == "league" else {}
        return change.add(COMPETITIONS, [{**labels, **rules}])[0]
    found = int(candidates[0])
    row = stored.loc[found]
    news = dict(labels[["name", "tier"]][row[["name", "tier"]].isna()].dropna())
    if pd.notna(row["name"]) and pd.notna(labels["name"]) and row["name"] != labels["name"]:
        news["alias"] = labels["name"]
    if news:
        change.update(COMPETITIONS, {found: news})
    return found


def _drop_emptied(change: Change, before: pd.Series, after: pd.Series) -> None:
    """Delete the competitions that have lost all their matches. Their rules go to a league that has none."""
    emptied = before[before.notna() & ~before.isin(after)].astype("int64")
    if emptied.empty:
        return
    stored = change.read(COMPETITIONS)
    for heir, former in emptied.groupby(after.astype("int64")):
        if stored.kind[heir] == "league" and pd.isna(stored.points_for_win[heir]):
            change.update(COMPETITIONS, {int(str(heir)): _rules_among(stored.loc[former.unique()])})
    change.delete(COMPETITIONS, emptied.unique().tolist())


def _rules_among(competitions: pd.DataFrame) -> dict[str, Any]:
    """Those of the first that has any."""
    ruled = competitions.loc[competitions.points_for_win.notna(), RULE_NAMES]
    return dict(ruled.iloc[0]) if len(ruled) else {}
