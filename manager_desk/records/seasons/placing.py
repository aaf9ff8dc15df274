"""Giving stored matches their seasons. A season is guessed once, when its match is stored."""

import pandas as pd

from manager_desk.engine.league.guessing.competitions import with_knockouts
from manager_desk.engine.league.guessing.seasons import guess_seasons, season_key, season_names, season_spans
from manager_desk.records.seasons.grouping import file_by_competition, read_placements
from manager_desk.records.seasons.tables import COMPETITIONS, DEDUCTIONS, PASTED_TABLES, PLACEMENTS, SEASONS
from manager_desk.storage.change import Change

LABELS = ["season", "competition", "kind", "tier"]


def place_matches(change: Change, labels: pd.DataFrame) -> None:
    """Put the matches with these ids where their `LABELS` say, and guess what is blank."""
    labels = labels.assign(season=_stored_names(change, labels.season))
    matches = read_placements(change)
    was_in = matches.season[labels.index]
    matches.loc[labels.index, LABELS] = labels[LABELS]
    is_named = matches.season.notna()
    spans = change.read(SEASONS).set_index("name")
    matches["season"] = guess_seasons(matches.assign(kind=with_knockouts(matches)), spans)
    now_in = matches.season[labels.index]
    moves = now_in.groupby(was_in[was_in != now_in]).agg(lambda names: names.mode().iloc[0])
    touched = matches[matches.season.isin([*now_in, *moves.index])]
    _save_seasons(change, touched, named=set(matches.season[is_named]), shrunk=set(moves.index))
    file_by_competition(change, touched, labels.index)
    for old, new in moves[~moves.index.isin(matches.season)].items():
        absorb_season(change, str(old), new)
    _rename_guessed_seasons(change)


def find_season(seasons: pd.DataFrame, name: str) -> int | None:
    """The id of the season that has that name or alias, however its years are written."""
    for column in ("name", "alias"):
        for season_id, known in seasons[column].dropna().items():
            if season_key(known) == season_key(name):
                return int(str(season_id))
    return None


def absorb_season(change: Change, old: str, new: str) -> None:
    """Delete a season that has no matches left, and hand all that hangs on it to another."""
    seasons = change.read(SEASONS)
    ids = dict(zip(seasons.name, seasons.index, strict=True))
    for table in (COMPETITIONS, DEDUCTIONS, PASTED_TABLES):
        rows = change.read(table)
        change.update(table, rows.loc[rows.season_id == ids[old], []].assign(season_id=ids[new]))
    change.delete(SEASONS, [ids[old]])


def _stored_names(change: Change, season: pd.Series) -> pd.Series:
    """Each match's season as the file spells it.

    An unknown name is another name of the stored season in whose dates it falls, if no other claims that.
    """
    seasons = change.read(SEASONS)
    given = season.value_counts().index
    found = {name: find_season(seasons, name) for name in given}
    for name in [name for name in given if found[name] is None]:
        dates = change.read_rows(PLACEMENTS, season.index[season == name]).date
        middle = dates.quantile(0.5, interpolation="lower")
        holds = (
            (seasons.begins <= middle) & (seasons.ends >= middle) & ~seasons.index.isin(list(found.values()))
        )
        if holds.any():
            season_id = found[name] = int(seasons.index[holds][0])
            if pd.isna(seasons.alias[season_id]):
                seasons.loc[season_id, "name"] = name
            change.update(SEASONS, {season_id: {"name": seasons.name[season_id], "alias": name}})
    spellings: dict[str, str] = {}
    names = {
        name: spellings.setdefault(season_key(name), name) if season_id is None else seasons.name[season_id]
        for name, season_id in found.items()
    }
    return season.map(names).astype("str")


def _save_seasons(change: Change, matches: pd.DataFrame, named: set[str], shrunk: set[str]) -> None:
    """Add the new seasons. The others grow to hold their matches, or shrink to those that remain."""
    seasons = change.read(SEASONS)
    spans = season_spans(matches)
    new = spans[~spans.index.isin(seasons.name)].reset_index(names="name")
    change.add(SEASONS, new.assign(alias=new.name.where(new.name.isin(named))))
    known = seasons[seasons.name.isin(spans.index)]
    spans = spans.loc[known.name].set_axis(known.index)
    keeps_dates = ~known.name.isin(shrunk)
    spans["begins"] = spans.begins.mask(keeps_dates & (known.begins < spans.begins), known.begins)
    spans["ends"] = spans.ends.mask(keeps_dates & (known.ends > spans.ends), known.ends)
    change.update(SEASONS, spans)


def _rename_guessed_seasons(change: Change) -> None:
    """A first autumn may turn out to be half of "2026-27" or the end of "2026". Nothing hangs on the name."""
    seasons = change.read(SEASONS).sort_values("begins")
    better = pd.Series(season_names(seasons), seasons.index, name="name")
    is_free = ~better.isin(seasons.name) & ~better.duplicated()
    change.update(SEASONS, better[seasons.alias.isna() & is_free].to_frame())
