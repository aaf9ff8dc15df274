"""The names on a sheet, turned into those under which the club knows its players."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

import pandas as pd

from manager_desk.engine.appearances import is_bare_card, is_loose_card
from manager_desk.engine.names import name_key
from manager_desk.engine.squad.record import seasons_of_days
from manager_desk.importing.player_names import Fit, fit, is_fuller, meant_by
from manager_desk.records.appearances import OWN_APPEARANCES, OWN_SCORERS, OWN_SEASON_TOTALS
from manager_desk.records.players import PLAYERS
from manager_desk.records.seasons.tables import SEASONS
from manager_desk.records.training import OWN_TRAINING
from manager_desk.sheets.cells.nicknames import nicknames_in
from manager_desk.sheets.sheet import Question
from manager_desk.storage.change import Change, Reader

WHO = "who:"  # how the key of a question about a name begins
AS_WRITTEN = ""
LONG_AGO = pd.Timedelta(days=2 * 365)  # before the latest result


@dataclass
class Roster:
    """The club's players, past and present. It notes what it has to ask, given the user's `answers`."""

    squad: pd.DataFrame
    line_ups: pd.DataFrame
    answers: Mapping[str, str] = field(default_factory=dict)
    totals: pd.DataFrame = field(default_factory=lambda: OWN_SEASON_TOTALS.conform(pd.DataFrame()))
    seasons: pd.DataFrame = field(default_factory=lambda: SEASONS.conform(pd.DataFrame()))
    questions: list[Question] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader, answers: Mapping[str, str]) -> "Roster":
        rows = reader.read(OWN_APPEARANCES)
        return cls(
            reader.read(PLAYERS, "squad"),
            rows[~is_loose_card(rows)],
            answers,
            reader.read(OWN_SEASON_TOTALS),
            reader.read(SEASONS),
        )

    def nicknamed(self, name: str) -> set[str]:
        """The players who are known by it."""
        return self._by_nickname.get(name_key(name), set())

    def appearances_of(self, rows: pd.DataFrame) -> pd.Series:
        """A list of cards is like one of scorers: each name is of someone who played that day."""
        is_card = is_bare_card(rows)
        if not is_card.any():
            return self.players_of(rows)
        line_ups = rows[~is_card].assign(player=self.players_of(rows[~is_card]))
        known = replace(self, line_ups=pd.concat([self.line_ups, line_ups]))
        return pd.concat([line_ups.player, known._named_in_matches(rows[is_card], "had a card")])

    def players_of(self, rows: pd.DataFrame) -> pd.Series:
        """For rows in which nobody is twice on one `date`, which tells two names apart."""
        on_record = (*self.totals.player.unique(), *self.line_ups.player.unique())
        known = {name_key(name): name for name in (*on_record, *self.squad.name)}
        days = _days_by_name(rows)
        meant = {name: [known[key]] for name in days if (key := name_key(name)) in known}
        unknown = [name for name in days if name not in meant]
        for name in unknown:
            fuller = [other for other in unknown if is_fuller(other, name) and not days[name] & days[other]]
            meant[name] = self._candidates(name, days[name], known.values()) or meant_by(
                name, fuller, Fit.SHORT
            )
        sure = {name: each[0] for name, each in meant.items() if len(each) == 1}
        for name in filter(meant.get, unknown):
            taken = {player for other, player in sure.items() if self._is_someone_else(name, other, days)}
            meant[name] = [player for player in meant[name] if player not in taken]
        names = {name: self._settle(name, players, f"Who is “{name}”?") for name, players in meant.items()}
        return rows.player.map(names).astype("str")

    def scorers_of(self, rows: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
        """Of two namesakes, it is the one who is known to have scored that day, or else to have played."""
        return self._named_in_matches(rows, "scored", self.line_ups[self.line_ups.goals > 0], stored)

    def _named_in_matches(self, rows: pd.DataFrame, deed: str, *likely: pd.DataFrame) -> pd.Series:
        """Of two namesakes who played, it is the one whom the `likely` rows name on that day."""
        played = self.line_ups[self.line_ups.minutes != 0]
        sides = _names_by_day(played)
        signs = list(map(_names_by_day, likely))
        known = {*self.squad.name, *played.player}
        long_ago = pd.concat([each.date for each in (rows, *likely)]).max() - LONG_AGO
        used = self._used_in_season(rows.date)

        def at_the_club(name: str, day: pd.Timestamp) -> list[str]:
            if day < long_ago:  # that Smith is not today's, unless the squad list says so
                players = meant_by(name, known, Fit.SAME) or meant_by(
                    name, self.squad.name[self.squad.joined <= day]
                )
            else:
                players = self._candidates(name, {day}, known)
            return self._meant_by(name, [*players, *meant_by(name, used.get(day, ()), Fit.SHORT)])

        def player(name: str, day: pd.Timestamp) -> str:
            players = self._meant_by(name, sides.get(day, ())) or at_the_club(name, day)
            for sign in signs:
                players = [each for each in players if each in sign.get(day, ())] or players
            text = f"Who is the “{name}” who {deed} on {day.day} {day:%b %Y}?"
            return self._settle(name, players, text, day.date())

        named = rows.dropna(subset="player")
        return pd.Series(list(map(player, named.player, named.date)), named.index, "str").reindex(rows.index)

    def _used_in_season(self, days: pd.Series) -> dict[Any, set[str]]:
        """By day, those who have totals for its season. They may be all that names a leaver in full."""
        days = days.dropna().drop_duplicates()
        seasons = pd.DataFrame({"date": days, "season": seasons_of_days(days, self.seasons)})
        return _names_by_day(seasons.merge(self.totals[["season", "player"]]))

    def _candidates(self, name: str, days: set[pd.Timestamp], known: Collection[str]) -> list[str]:
        """The same name, or else those at the club on these days, or else those only in its record."""
        squad = self.squad
        if dated := [day for day in days if pd.notna(day)]:
            squad = squad[~(squad.joined > max(dated)) & ~(squad.left < min(dated))]
        unlisted = set(known).difference(self.squad.name)
        return (
            meant_by(name, known, Fit.SAME)
            or self._meant_by(name, squad.name)
            or meant_by(name, unlisted, Fit.SHORT)
        )

    @cached_property
    def _by_nickname(self) -> dict[str, set[str]]:
        players: dict[str, set[str]] = {}
        for player, notes in zip(self.squad.name, self.squad.notes.fillna(""), strict=True):
            for nickname in nicknames_in(notes):
                players.setdefault(name_key(nickname), set()).add(player)
        return players

    def _meant_by(self, name: str, players: Iterable[str]) -> list[str]:
        """A nickname fits its player as well as a surname does."""
        players = set(players)
        nicknamed = self.nicknamed(name) & players
        return sorted(nicknamed.union(meant_by(name, players, Fit.SHORT if nicknamed else Fit.LOOSE)))

    def _is_someone_else(self, name: str, other: str, days: dict[str, set[pd.Timestamp]]) -> bool:
        """Two names that share a day are two players, and so are two that do not fit each other."""
        may_be_one = fit(name, other) is not Fit.NONE or self.nicknamed(name) or self.nicknamed(other)
        return name != other and bool(days[name] & days[other] or not may_be_one)

    def _settle(self, name: str, players: list[str], text: str, day: date | None = None) -> str:
        """One goal may stay under the bare surname. A whole record may not, so that has to be answered."""
        if len(players) < 2:
            return next(iter(players), name)
        key = f"{WHO}{name} on {day}" if day else f"{WHO}{name}"
        choices = {player: player for player in players}
        choices[AS_WRITTEN] = "Not known" if day else "Someone else"
        given = self.answers.get(key, self.answers.get(f"{WHO}{name}"))
        answer = given if given in choices else AS_WRITTEN if day else None
        self.questions.append(Question(key, text, choices, answer))
        return answer or name


def _days_by_name(rows: pd.DataFrame) -> dict[Any, set[Any]]:
    """Rows without dates count as being of one day."""
    if "date" not in rows:
        return {name: {pd.NaT} for name in rows.player}
    return rows.groupby("player", sort=False).date.agg(set).to_dict()


def _names_by_day(rows: pd.DataFrame) -> dict[Any, set[str]]:
    return rows.dropna(subset="player").groupby("date").player.agg(set).to_dict()


def tie_to_squad(change: Change) -> None:
    """Give the club's full names to the record that came before them, as a scorer's "Smith" may have."""
    squad_alone = Roster(change.read(PLAYERS, "squad"), OWN_APPEARANCES.conform(pd.DataFrame()))
    named_by_squad = () if squad_alone.squad.empty else (OWN_APPEARANCES, OWN_TRAINING, OWN_SEASON_TOTALS)
    for table in (*named_by_squad, OWN_SCORERS):
        rows = change.read(table)
        loose = rows.player.notna() & rows.player_id.isna()
        if not loose.any():
            continue
        if table is OWN_SCORERS:
            names = Roster.read(change, {}).scorers_of(rows[loose], rows[~loose])
        else:
            names = squad_alone.players_of(rows)[loose]
        change.update(table, names[names != rows.player[loose]].to_frame("player"))
