"""What storing one sheet does to one table: the rows that are new, that change and that go."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.books import HALF_A_PENNY
from manager_desk.engine.surveys.questions import Questionnaire
from manager_desk.importing.labels import Labels
from manager_desk.importing.sources import Source
from manager_desk.sheets.sheet import Doubt, Proof, Question
from manager_desk.storage.stored import Stored

SLACK = 1e-9  # floating point's
NEW = -1  # in place of the id of a row that is not stored yet
DELETED = "deleted"  # the key of the question about rows that the user has deleted
_YOU_DELETED = "You deleted this from the club file."
_DAY_COLUMNS = ("date", "period")


class Offer(NamedTuple):
    """The rows that a sheet has for one table, indexed by their numbers on the sheet."""

    number: int  # the source's place among the choices
    source: Source
    table: Stored
    rows: pd.DataFrame
    doubts: tuple[Doubt, ...] = ()
    proofs: tuple[Proof, ...] = ()
    is_exported: bool = False
    tickets: pd.DataFrame | None = None  # those of a gate log's matches, indexed likewise
    survey: Questionnaire | None = None
    shirts: pd.Series | None = None  # those in a playing record, indexed as the rows
    superseded: tuple[int, ...] = ()  # stored rows of a side sheet, whose money a fuller sheet has
    overlaps: frozenset[str] = frozenset()  # the titles of such side sheets and fuller ones

    def was_last_imported(self, imports: pd.DataFrame) -> bool:
        """Whether the latest import of its sheet read these very rows."""
        own = imports[(imports.title == self.source.title) & (imports.holds == self.table.name)]
        return len(own) > 0 and own.digest.iloc[-1] == self.digest

    def is_own(self, titles: pd.Series) -> pd.Series:
        """Which of the titles are this sheet's. Cells pasted today are not those of last week."""
        return (titles == self.source.title) & (self.source.path is not None)

    @property
    def days(self) -> pd.Series:
        return days_of(self.rows)

    @property
    def digest(self) -> str:
        """The same for the same rows, in any order."""
        frames = [self.rows] if self.tickets is None else [self.rows, self.tickets]
        hashes = [pd.util.hash_pandas_object(each, index=False, categorize=False) for each in frames]
        return f"{pd.concat(hashes).sum():x}"


@dataclass(frozen=True)
class Terms:
    """What a comparison needs besides the rows."""

    labels: Labels
    club: str
    today: pd.Timestamp
    sheet_wins: bool = False  # in a conflict


@dataclass(frozen=True, eq=False)
class Withdrawal:
    """Stored rows that have left their sheet, by id."""

    removed: pd.DataFrame = field(default_factory=pd.DataFrame)
    cleared: pd.DataFrame = field(default_factory=pd.DataFrame)  # these lose the one column named by `figure`
    kept: pd.DataFrame = field(default_factory=pd.DataFrame)  # because the user has changed them


@dataclass(frozen=True, eq=False)
class Comparison:
    offer: Offer
    rows: pd.DataFrame  # the sheet's, numbered from 0
    sheet_rows: np.ndarray  # where each is on the sheet
    ids: pd.Series  # the stored row that each is or was, or NEW
    before: pd.DataFrame  # the stored rows among those, by the sheet's numbering
    after: pd.DataFrame
    changed: pd.DataFrame  # which of their cells
    conflicts: pd.DataFrame
    doubts: tuple[Doubt, ...]
    is_covered: pd.Series  # which rows of money fall in a period that the club file already covers
    questions: tuple[Question, ...] = ()
    withdrawal: Withdrawal = field(default_factory=Withdrawal)
    last_id: int = 0  # the table's highest before the import; later rows came from its other sheets
    same_accounts: tuple[tuple[str, str], ...] = ()  # a bank account, and another name for it
    restored: tuple[int, ...] = ()  # the deleted transactions that come back
    read_as: Mapping[str, str] = field(default_factory=dict)  # the player for whom a name on the sheet stands
    newcomers: pd.DataFrame = field(default_factory=pd.DataFrame)  # players who join the squad with it
    shirts: Mapping[int, int] = field(default_factory=dict)  # by id, for squad members who have none yet

    @classmethod
    def of_new_rows(cls, offer: Offer, rows: pd.DataFrame, doubts: Iterable[Doubt] = ()) -> Self:
        """`rows` are indexed by their numbers on the sheet, and none of them is stored."""
        numbered = rows.reset_index(drop=True)
        nothing = numbered.iloc[:0]
        return cls(
            offer,
            numbered,
            rows.index.to_numpy(),
            ids=pd.Series(NEW, numbered.index),
            before=nothing,
            after=nothing,
            changed=nothing.notna(),
            conflicts=nothing.notna(),
            doubts=(*doubts, *offer.doubts),
            is_covered=pd.Series(False, numbered.index),
        )

    @property
    def table(self) -> Stored:
        return self.offer.table

    @property
    def added(self) -> np.ndarray:
        """Which of the rows are new, by number."""
        return np.flatnonzero(self.ids == NEW)

    @property
    def has_news(self) -> bool:
        withdrawn = len(self.withdrawal.removed) + len(self.withdrawal.cleared)
        return bool(len(self.added) or len(self.updates) or withdrawn or self.same_accounts or self.shirts)

    @property
    def is_shared(self) -> pd.Series:
        """Which of the rows only repeat what another sheet of the same import gave."""
        return (self.ids[self.before.index] > self.last_id) & ~self.is_new_figure

    @property
    def is_new_figure(self) -> pd.Series:
        """Which stored rows of accounts only gain a figure, as a month's budget gains its actual amount."""
        is_blank = self.before[self.changed.columns].isna()
        gains = (self.changed & is_blank).filter(["value", "budget"]).any(axis="columns")
        return gains & ~(self.changed & ~is_blank).any(axis="columns")

    @property
    def updates(self) -> pd.DataFrame:
        """By id, with only the columns in which something changes."""
        rows = self.after.loc[self.changed.any(axis="columns"), self.changed.any()]
        return rows.set_axis(pd.Index(self.ids[rows.index]))


def days_of(rows: pd.DataFrame) -> pd.Series:
    """The day or period of each row. Players and grounds have none."""
    name = next((name for name in _DAY_COLUMNS if name in rows), None)
    return rows[name] if name else pd.Series(pd.NaT, rows.index, "datetime64[us]")


def same_cells(column: Column, first: pd.Series, second: pd.Series) -> pd.Series:
    """Two blanks are not the same. Money is stored rounded."""
    if column.kind.is_numeric:
        return (first - second).abs() <= (HALF_A_PENNY if column.kind is Kind.MONEY else 0) + SLACK
    return first == second


def ask_about_deleted(offer: Offer, sheet_rows: np.ndarray) -> tuple[list[Question], list[Doubt]]:
    """The rows stay deleted, unless they are all of the sheet. The doubts are those that stay deleted."""
    if not len(sheet_rows):
        return [], []
    usual = "restore" if len(sheet_rows) == len(offer.rows) else "keep"
    answer = offer.source.answers.get(DELETED, usual)
    text = (
        f"The sheet still has {len(sheet_rows):,} of the rows that you deleted here. Should they come back?"
    )
    choices = {"keep": "No, leave them out", "restore": "Yes, bring them back"}
    doubts = [Doubt(row, "", "", _YOU_DELETED, left_out=True) for row in sheet_rows if answer == "keep"]
    return [Question(DELETED, text, choices, answer)], doubts
