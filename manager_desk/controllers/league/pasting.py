"""Saving a pasted league table, whose site may spell the clubs in its own way."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.league.standings import clubs_in
from manager_desk.errors import DeskError
from manager_desk.importing.spellings import likeness
from manager_desk.queries.league.seasons import season_settings
from manager_desk.queries.league.table import league_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.league import save_league_table
from manager_desk.records.matches import MATCHES
from manager_desk.sheets import vocabulary
from manager_desk.sheets.league_tables import read_league_table
from manager_desk.storage.change import Change
from manager_desk.storage.identities import CLUB_NAMES, Label, label_key


class Pairing(NamedTuple):
    """What to ask about a table's names."""

    suggested: dict[str, str | None]  # for each doubtful name, the club that it looks like
    clubs: list[str]  # those that any of them could be


@dataclass(frozen=True)
class LeagueClubs:
    """What a pasted table is held against."""

    season: str
    season_id: int
    points_for_win: int
    members: frozenset[str]  # the club, and the others in this season's league matches
    earlier: frozenset[str]  # last season's rivals, and the clubs of the table that was pasted before
    with_matches: frozenset[str]
    spellings: Mapping[str, Label]

    def known_as(self, name: str) -> str:
        return str(self.spellings.get(label_key((name,)), (name,))[0])

    def pair(self, text: str) -> Pairing:
        """A name is suggested for a club only where each is more like the other than like anything else."""
        names = {name: self.known_as(name) for name in read_league_table(text, self.points_for_win).club}
        missing, former = (clubs - set(names.values()) for clubs in (self.members, self.earlier))
        doubtful = [name for name, known in names.items() if known not in self.members]
        alike: dict[tuple[str, str], float] = {
            (name, club): likeness(name, club) for name in doubtful for club in former
        }
        alike |= {(name, club): _likeness_in_a_league(name, club) for name in doubtful for club in missing}
        suggested: dict[str, str | None] = {
            name: club for name, club in alike if _stands_out((name, club), alike)
        }
        others = [name for name in doubtful if missing and name not in suggested]
        return Pairing(suggested | dict.fromkeys(others), sorted(missing) + sorted(former))


def league_clubs(club: Club, season: str) -> LeagueClubs:
    standing = league_season(club, season)
    log = own_log(club)
    members = frozenset({club.name, *clubs_in(standing.matches)})
    before = log[(log.kind == "league") & ~(log.year >= log.year[log.season == season].min())]
    earlier = frozenset({*before.opponent[before.year == before.year.max()], *standing.table.index})
    return LeagueClubs(
        season,
        season_settings(club, season).season_id,
        standing.rules.points_for_win,
        members,
        earlier - members,
        frozenset(clubs_in(club.stored(MATCHES))),
        club.names(CLUB_NAMES),
    )


def paste_table(league: LeagueClubs, day: pd.Timestamp, text: str, pairs: Mapping[str, str]) -> Edit:
    """It takes the place of any table of that day or later.

    `pairs` gives the club that the user says a name stands for. That spelling is remembered, unless it has
    matches of its own, which a league table is no reason to move.
    """
    table = read_league_table(text, league.points_for_win)
    table["club"] = [pairs.get(name) or league.known_as(name) for name in table.club]
    if len(twice := table.club[table.club.duplicated()]):
        raise DeskError(f"Two names in the table both stand for {twice.iloc[0]}. Only one can.")

    def save(change: Change) -> None:
        for name, club in pairs.items():
            if league.known_as(name) not in league.with_matches:
                change.merge(CLUB_NAMES, (club,), (name,))
        save_league_table(change, table, day, league.season_id)

    return Edit("Paste league table", save)


def _likeness_in_a_league(first: str, second: str) -> float:
    """Within one league, "Ladies" or "Reserves" often goes without saying."""
    unsaid = max(likeness(_without_side(first), second), likeness(first, _without_side(second)))
    return likeness(first, second) or 0.75 * unsaid


def _without_side(name: str) -> str:
    return " ".join(word for word in vocabulary.words_of(name) if not vocabulary.meaning("other_side", word))


def _stands_out(pair: tuple[str, str], alike: Mapping[tuple[str, str], float]) -> bool:
    rivals = (
        n for other, n in alike.items() if other != pair and (other[0] == pair[0] or other[1] == pair[1])
    )
    return alike[pair] > 0 and alike[pair] > max(rivals, default=0)
