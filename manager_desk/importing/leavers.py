"""The players whom a new squad list leaves out, and who may have left the club."""

from collections.abc import Iterable

import pandas as pd

from manager_desk.importing.comparison import Comparison
from manager_desk.records.club import Club
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.records.players import PLAYERS


def missing_players(club: Club, comparisons: Iterable[Comparison]) -> pd.DataFrame:
    """A list that has been imported before answers only for the players that it had then."""
    lists = [each for each in comparisons if each.table is PLAYERS]
    titles = [each.offer.source.title for each in lists if _is_whole_squad(each.rows)]
    squad = club.stored(PLAYERS, "squad")
    if squad.empty or not titles:
        return squad[:0]
    missing = squad[squad.left.isna()].drop(pd.concat(each.ids for each in lists), errors="ignore")
    imports = club.stored(IMPORTS)
    latest = imports[(imports.holds == PLAYERS.name) & imports.title.isin(titles)].drop_duplicates(
        "title", keep="last"
    )
    if len(latest) < len(set(titles)):
        return missing
    origins = club.stored(origins_of(PLAYERS))
    return missing[missing.index.isin(origins.row_id[origins.import_id.isin(latest.index)])]


def _is_whole_squad(players: pd.DataFrame) -> bool:
    """A list of contracts need not have everyone, and a list to scout has nobody."""
    has_terms = players[["status", "contract_ends"]].notna().any(axis=None)
    is_only_terms = has_terms and players.positions.isna().all()
    return bool((players.pool != "scouted").any() and not is_only_terms)
