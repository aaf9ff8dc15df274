"""Fixtures, results and grounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.errors import DeskError
from manager_desk.records.edits import RowEdits
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored, always

KNOWN_AFTER_THE_MATCH = (
    *("home_goals", "away_goals", "advanced", "attendance", "paying", "revenue", "expenses"),
    *("odds_home", "odds_draw", "odds_away", "bets_home", "bets_away"),  # these reflect later form
)


def _matches_known(matches: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """Later matches are still fixtures."""
    is_past = matches.date <= day
    return matches.assign(**{name: matches[name].where(is_past) for name in KNOWN_AFTER_THE_MATCH})


MATCHES = Stored.of(tables.MATCHES, known=_matches_known)
GROUNDS = Stored.of(tables.GROUNDS, known=always)
_SCORE = ["home_goals", "away_goals"]


@dataclass(frozen=True)
class MatchEdits(RowEdits):
    """`as_of` is the day after which results are hidden, and so must not be typed over."""

    table: Stored = MATCHES
    as_of: date | None = None

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = change.read_rows(MATCHES, changed)
        cells = {row: self._completed(stored.loc[row], typed) for row, typed in changed.items()}
        return super().save(change, cells, added)

    def _completed(self, match: pd.Series, typed: Record) -> Record:
        """A postponed match that is given a new day or a score is on again."""
        if self.as_of and match.date.date() > self.as_of and typed.keys() & set(KNOWN_AFTER_THE_MATCH):
            raise DeskError("That match lies after the As of day. Go back to today to change it.")
        is_on = any(typed.get(name) is not None for name in ("date", *_SCORE))
        return {"status": None, **typed} if match.status == "postponed" and is_on else typed


@dataclass(frozen=True)
class GroundEdits(RowEdits):
    """`unlisted` names the club of each row that is on screen but not stored. Their ids are negative."""

    table: Stored = GROUNDS
    unlisted: Mapping[int, str] = field(default_factory=dict)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = {self._stored_row(change, row): cells for row, cells in changed.items()}
        return super().save(change, stored, added)

    def _stored_row(self, change: Change, row: int) -> int:
        if row > 0:
            return row
        clubs, name = change.read(GROUNDS).club, self.unlisted[row]
        return (clubs.index[clubs == name].tolist() or change.add(GROUNDS, [{"club": name}]))[0]
