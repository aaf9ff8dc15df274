"""The names on a sheet, turned into those under which the club knows its players."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from manager_desk.engine.names import name_key
from manager_desk.importing.player_names import Fit, fit, meant_by
from manager_desk.records.appearances import OWN_APPEARANCES, OWN_SCORERS, OWN_SEASON_TOTALS
from manager_desk.records.players import PLAYERS
from manager_desk.records.training import OWN_TRAINING
from manager_desk.sheets.sheet import Question
from manager_desk.storage.change import Change, Reader

WHO = "who:"  # how the key of a question about a name begins
AS_WRITTEN = ""


@dataclass
class Roster:
    """The club's players, past and present. It notes what it has to ask, given the user's `answers`."""

    squad: pd.DataFrame
    line_ups: pd.DataFrame
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader, answers: Mapping[str, str]) -> "Roster":
        return cls(reader.read(PLAYERS, "squad"), reader.read(OWN_APPEARANCES), answers)

    def players_of(self, rows: pd.DataFrame) -> pd.Series:
        """For rows in which nobody is twice on one `date`, which tells two names apart."""
        known = {name_key(name): name for name in (*self.line_ups.player.unique(), *self.squad.name)}
        days = rows.groupby("player", sort=False).date.agg(set).to_dict()
        meant = {
            name: [known[key]]
            if (key := name_key(name)) in known
            else self._candidates(name, days[name], known.values())
            for name in days
        }
        sure = {name: each[0] for name, each in meant.items() if len(each) == 1}
        for name in [name for name in meant if name_key(name) not in known]:
            taken = {player for other, player in sure.items() if _is_someone_else(name, other, days)}
            meant[name] = [player for player in meant[name] if player not in taken]
        names = {name: self._settle(name, players, f"Who is “{name}”?") for name, players in meant.items()}
        return rows.player.map(names).astype("str")

    def scorers_of(self, rows: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
        """Of two namesakes, it is the one who is known to have scored that day, or else to have played."""
        played = self.line_ups[self.line_ups.minutes != 0]
        signs = [
            each.dropna(subset="player").groupby("date").player.agg(set).to_dict()
            for each in (played[played.goals > 0], stored, played)
        ]
        known = {*self.squad.name, *played.player}

        def player(name: str, day: pd.Timestamp) -> str:
            players = self._candidates(name, {day}, signs[-1].get(day, ()), only=True) or self._candidates(
                name, {day}, known
            )
            for sign in signs:
                players = [each for each in players if each in sign.get(day, ())] or players
            text = f"Who is the “{name}” who scored on {day.day} {day:%b %Y}?"
            return self._settle(name, players, text, day.date())

        named = rows.dropna(subset="player")
        return pd.Series(list(map(player, named.player, named.date)), named.index, "str").reindex(rows.index)

    def _candidates(
        self, name: str, days: set[pd.Timestamp], others: Iterable[str], *, only: bool = False
    ) -> list[str]:
        """Those at the club then come before the `others`, unless `only` those count."""
        squad = self.squad
        dated = [day for day in days if pd.notna(day)]
        if dated:
            squad = squad[~(squad.joined > max(dated)) & ~(squad.left < min(dated))]
        everyone = meant_by(name, sorted(others))
        is_exact = bool(everyone) and fit(name, everyone[0]) is Fit.SAME
        return (
            everyone
            if only or is_exact
            else meant_by(name, squad.name) or [each for each in everyone if each not in set(self.squad.name)]
        )

    def _settle(self, name: str, players: list[str], text: str, day: date | None = None) -> str:
        """One goal may stay under the bare surname. A whole record may not, so that has to be answered."""
        if len(players) < 2:
            return next(iter(players), name)
        key = f"{WHO}{name} on {day}" if day else f"{WHO}{name}"
        choices = {player: player for player in sorted(players)} | {
            AS_WRITTEN: "Not known" if day else "Someone else"
        }
        given = self.answers.get(key, self.answers.get(f"{WHO}{name}"))
        answer = given if given in choices else AS_WRITTEN if day else None
        self.questions.append(Question(key, text, choices, answer))
        return answer or name


def _is_someone_else(name: str, other: str, days: dict[str, set[pd.Timestamp]]) -> bool:
    """Two names that share a day are two players, and so are two that do not fit each other."""
    return name != other and bool(days[name] & days[other] or fit(name, other) is Fit.NONE)


def tie_to_squad(change: Change) -> None:
    """Give the squad's names to the record that came before it, as a scorer's "Smith" may have."""
    roster = Roster.read(change, {})
    for table in (OWN_APPEARANCES, OWN_TRAINING, OWN_SEASON_TOTALS, OWN_SCORERS):
        rows = change.read(table)
        loose = rows.player.notna() & rows.player_id.isna()
        if not loose.any():
            continue
        if table is OWN_SCORERS:
            names = Roster.read(change, {}).scorers_of(rows[loose], rows[~loose])
        else:
            squad_alone = Roster(roster.squad, roster.line_ups.iloc[:0])
            names = squad_alone.players_of(rows.assign(date=rows.get("date", rows.get("season"))))[loose]
        change.update(table, names[names != rows.player[loose]].to_frame("player"))
