"""The club as one job sees it. It notes all that the job reads, so no page has to list what it watches."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from datetime import date
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import pandas as pd

from manager_desk.engine.league.hindsight import play_offs_awaiting
from manager_desk.engine.league.matches import fixtures_from, matches_around, tidy_matches
from manager_desk.formats import Formats
from manager_desk.progress import Progress, unwatched
from manager_desk.records.desk import VIEW, Desk
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.storage.change import Reader, sources
from manager_desk.storage.documents import D, tag_of
from manager_desk.storage.history import RENAMED_CLUBS, part
from manager_desk.storage.identities import CLUB_NAMES, Identities, Label, label_key
from manager_desk.storage.stored import Stored

P = ParamSpec("P")
A = TypeVar("A")


def remembered(work_out: Callable[Concatenate["Club", P], A]) -> Callable[Concatenate["Club", P], A]:
    """Keep an answer until something that it read changes, so that every tab shows the same figure.

    Further arguments must be hashable, and callers must not alter the answer.
    """

    @wraps(work_out)
    def answer(club: "Club", /, *args: P.args, **kwargs: P.kwargs) -> A:
        question = (work_out, args, tuple(kwargs.items()))
        if known := club.desk.recall(question):
            club.stamps = {**known[0], **club.stamps}
            return known[1]
        club.progress(0)  # a job that is no longer wanted stops between questions
        inner = Club(club.desk, club.progress)
        try:
            result = work_out(inner, *args, **kwargs)
        finally:
            club.stamps = inner.stamps | club.stamps
        club.desk.remember(question, inner.stamps, result)
        return result

    return answer


class Club:
    """Frames are indexed by row id, and hide what lies after View > As of."""

    def __init__(self, desk: Desk, progress: Progress = unwatched) -> None:
        self.desk = desk
        self.progress = progress
        self.stamps: dict[str, Hashable] = {}

    @property
    def today(self) -> pd.Timestamp:
        self._note([VIEW])
        return pd.Timestamp(self.desk.today)

    @property
    def as_of(self) -> date | None:
        self._note([VIEW])
        return self.desk.as_of

    @property
    def profile(self) -> Profile:
        return self.document(Profile)

    @property
    def formats(self) -> Formats:
        return replace(self.desk.formats, currency=self.profile.currency)

    @property
    @remembered
    def name(self) -> str:
        """The club's name as the tables spell it. Blank until the user has said which club is theirs."""
        given = self.profile.name
        with self.desk.file.reading() as reader:
            label = reader.known_names(CLUB_NAMES).get(label_key((given,)))
            self._note([RENAMED_CLUBS if label else CLUB_NAMES.aliases])
        return (label[0] if label else given) or ""

    @property
    def known_clubs(self) -> list[str]:
        return sorted({str(label[0]) for label in self.names(CLUB_NAMES).values()})

    @remembered
    def names(self, identities: Identities) -> dict[str, Label]:
        """The present label behind the `label_key` of every spelling that the file knows."""
        with self.desk.file.reading() as reader:
            self._note([identities.table, identities.aliases])
            return reader.known_names(identities)

    @property
    @remembered
    def matches(self) -> pd.DataFrame:
        """The matches that bear on the club, as `tidy_matches` leaves them. `table` has every one.

        A play-off that is listed before the league has decided who is in it does not count yet.
        """
        matches = tidy_matches(matches_around(self.table(MATCHES), self.name))
        return matches.drop(play_offs_awaiting(fixtures_from(matches, self.today)))

    @property
    def grounds(self) -> pd.DataFrame:
        return self.table(GROUNDS)

    @property
    def squad(self) -> pd.DataFrame:
        """The club's players, including those who have left."""
        return self.table(PLAYERS, "squad")

    @property
    def scouted(self) -> pd.DataFrame:
        return self.table(PLAYERS, "scouted")

    @property
    def ledger(self) -> pd.DataFrame:
        """With each row's `line_id`."""
        return self.table(LEDGER)

    @property
    def votes(self) -> pd.DataFrame:
        """Every club's votes, with `club` filled in."""
        return self.table(VOTES).fillna({"club": self.name})

    def table(self, table: Stored, pool: str | None = None) -> pd.DataFrame:
        self._note([VIEW])
        rows = self.stored(table, pool).copy(deep=False)
        return table.known(rows, pd.Timestamp(self.desk.as_of)) if self.desk.as_of else rows

    def stored(self, table: Stored, pool: str | None = None) -> pd.DataFrame:
        """The table whole, whatever As of says."""
        return _rows(self, table, pool)

    def document(self, kind: type[D], key: str = "") -> D:
        """The stored document, or else its defaults."""
        return self.documents(kind).get(key) or kind()

    def documents(self, kind: type[D]) -> dict[str, D]:
        return _documents(self, kind)

    def _note(self, names: Iterable[str]) -> None:
        for source in names:
            self.stamps.setdefault(source, self.desk.stamp(source))


@remembered
def _rows(club: Club, table: Stored, pool: str | None) -> pd.DataFrame:
    def read(reader: Reader) -> pd.DataFrame:
        rows = reader.read(table, pool)
        club._note(sources(table, pool))
        return rows

    return club.desk.file.read_patiently(read, club.progress)


@remembered
def _documents(club: Club, kind: type[D]) -> dict[str, D]:
    with club.desk.file.reading() as reader:
        club._note([part("documents", tag_of(kind))])
        return reader.documents(kind)
