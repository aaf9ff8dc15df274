"""A table while it is being read: its columns by role, and the doubts and questions that come up."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.engine.surveys.questions import Questionnaire
from manager_desk.formats import Formats
from manager_desk.progress import Progress, unwatched
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import UNSAVED, Cell, is_nothing, read_word, text_of
from manager_desk.sheets.layout import Layout

Roles = Mapping[int, str]  # what each column of a layout holds
TOTALS = "A row of totals."
HEADING = "A heading or a note."
BALANCE_ROW = "A balance, and not a payment."
FIT_AGAIN = "The sheet says that this player is fit again."
UNREAD = "This row holds nothing that could be stored."
NO_RESULT = "This formula has no saved result. Open the file and save it again."


class Question(NamedTuple):
    """Something that the sheet does not say. Without an `answer`, nothing can be stored."""

    key: str
    text: str
    choices: Mapping[str, str]  # the wording of each answer; none where the answer is a name
    answer: str | None = None


class Doubt(NamedTuple):
    row: int
    column: str
    cell: str
    reason: str
    left_out: bool = False  # the whole row, not only this cell

    @property
    def is_expected(self) -> bool:
        """Whether it is a row that nobody expects to be stored."""
        return self.reason in (HEADING, TOTALS, BALANCE_ROW, FIT_AGAIN)


class UnusedColumn(NamedTuple):
    name: str
    reason: str = ""  # none if it just holds nothing that the table has a place for


class Proof(NamedTuple):
    """What came of holding a reading against one of the sheet's own checks, such as a closing balance."""

    agrees: bool
    text: str  # a whole sentence
    row: int | None = None  # where they first differ


class OwnMatch(NamedTuple):
    day: pd.Timestamp
    opponent: str
    place: str  # home or away
    scored: float  # NaN without a result


@dataclass(frozen=True)
class Context:
    """What the reader knows besides the sheet."""

    today: date
    club: str = ""
    has_squad: bool = False
    is_ours: Callable[[str], bool] = lambda name: False  # whether a name stands for the club
    answers: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)  # a word in a transaction, and its line
    progress: Progress = unwatched
    formats: Formats = field(default_factory=Formats)  # for the figures in proofs and questions
    year_starts: int | None = None  # the first month of the financial year, if it is known
    matches: Sequence[OwnMatch] = ()  # the club's, up to today and in order; only for sheets of players
    season: str = ""  # the latest of those


class Sheet:
    """Series are indexed by row number on the sheet, and a cell that is blank or unreadable is missing."""

    def __init__(self, layout: Layout, table: Table, roles: Roles, context: Context) -> None:
        self.layout = layout
        self.table = table
        self.roles = roles
        self.context = context
        self.is_exported = bool(layout.exported_columns(table))  # then every cell means what it says
        self.questions: dict[str, Question] = {}
        self.doubts: list[Doubt] = []
        self.proofs: list[Proof] = []
        self.uses_rules = False  # whether descriptions were grouped into lines
        self.balances: pd.DataFrame | None = None  # rows of BALANCES that stand beside another table
        self.tickets: pd.DataFrame | None = None  # rows of TICKET_COUNTS, by the sheet row of their match
        self.shirts: pd.Series | None = None  # in a playing record, the number in each sheet row
        self.year_began: pd.Timestamp | None = None  # the first day of the financial year that accounts show
        self.survey: Questionnaire | None = None  # the questions and answers of a sheet of replies
        self.beside: dict[Table, pd.DataFrame] = {}  # rows of other tables, such as scorers, by sheet row
        self.counted_in: set[int] = set()
        self.skipped_columns: dict[int, str] = {}
        self._columns_read = 0
        block = layout.block
        start = layout.at + 1
        self.body = block.cells[start:]
        self.rows = pd.Index(block.rows[start:])
        self._filled = block.filled[start:]
        for header in block.cells[max(0, layout.at - any(layout.over)) : start]:
            self._drop_repeats_of(header)

    def __contains__(self, role: str) -> bool:
        return role in self.roles.values()

    def columns(self, role: str) -> list[int]:
        return sorted(column for column, given in self.roles.items() if given == role)

    def header(self, role: str) -> str:
        return " ".join(self.layout.headers[column] for column in self.columns(role))

    def cells(self, source: str | int) -> pd.Series:
        """The column with that role or at that place. A role that no column has is all blank."""
        column = self._column(source)
        return pd.Series("" if column is None else self.body[:, column], self.rows, dtype=object)

    def parse(self, source: str | int, parser: Callable[[Cell], Any], wanted: str = "") -> pd.Series:
        """Each different cell is parsed once. If `wanted` says what was expected, failures are doubts."""
        values, codes = self.parse_distinct(source, parser, wanted)
        return pd.Series(values[codes], self.rows, dtype=object)

    def parse_distinct(
        self, source: str | int, parser: Callable[[Cell], Any], wanted: str = ""
    ) -> tuple[np.ndarray, np.ndarray]:
        """As `parse`, but returns the value of each different cell, and which of them each row has."""
        column = self._column(source)
        if column is None:
            return np.array([None]), np.zeros(len(self.rows), int)
        self._columns_read += 1
        self.context.progress(self._columns_read / (self._columns_read + len(self.roles)))
        codes, distinct = pd.factorize(self.body[:, column], use_na_sentinel=False)
        values = np.full(len(distinct), None, dtype=object)
        failed = np.zeros(len(distinct), bool)
        for number, cell in enumerate(distinct):
            if not number % 5000:
                self.context.progress(self._columns_read / (self._columns_read + len(self.roles)))
            try:
                values[number] = None if cell == "" else parser(cell)
            except (ValueError, OverflowError):
                failed[number] = not is_nothing(cell) or cell == UNSAVED
        if wanted and failed.any():
            self.doubt(failed[codes], source, f"This is not {wanted}.")
        return values, codes

    def text(self, source: str | int) -> pd.Series:
        if self.is_exported:
            return self.parse(source, lambda cell: cell.strip() if isinstance(cell, str) else text_of(cell))
        return self.parse(source, lambda cell: None if is_nothing(cell) or cell == UNSAVED else text_of(cell))

    def words(self, source: str | int, group: str, wanted: str = "") -> pd.Series:
        return self.parse(source, partial(read_word, group, language=self.language(source, group)), wanted)

    def language(self, source: str | int, group: str) -> str:
        """The language of one column's words, which need not be that of the headers."""
        column = self._column(source)
        sample = [] if column is None else self.layout.samples[column]
        return vocabulary.best_language(map(text_of, sample), [group], self.layout.language)

    def ask(self, key: str, text: str, choices: Mapping[str, str], usual: str | None = None) -> str:
        """The user's answer, or else the `usual` one. With neither, reading goes on with a stand-in."""
        given = self.context.answers.get(key)
        answer = given if given in choices or (given and not choices) else usual
        if key not in self.questions or (answer is None and self.questions[key].answer is not None):
            self.questions[key] = Question(key, text, choices, answer)
        return next(iter(choices), "?") if answer is None else answer

    def doubt(self, where: Any, source: str | int, reason: str, *, left_out: bool = False) -> None:
        """Record a doubt about the column's cell in each row that the mask picks."""
        column = self._column(source)
        name = "" if column is None else self.layout.name_of(column)
        picked = self.cells(source)[np.asarray(where, bool)]
        for row, cell in zip(picked.index, picked, strict=True):
            if cell == UNSAVED:
                self.doubts.append(Doubt(row, name, "", NO_RESULT, left_out))
            else:
                self.doubts.append(Doubt(row, name, text_of(cell)[:100], reason, left_out))

    def prove(self, proof: Proof) -> None:
        self.proofs.append(proof)

    def count_in(self, rows: Iterable[int]) -> None:
        """Vouch for rows that have none of their own in the result, such as those added into another."""
        self.counted_in.update(rows)

    def skip_column(self, column: int, reason: str) -> None:
        self.skipped_columns[column] = reason

    def keep(self, where: Any) -> None:
        where = np.asarray(where, bool)
        if not where.all():
            self.body = self.body[where]
            self.rows = self.rows[where]
            self._filled = self._filled[where]

    def leave_out(self, where: Any, source: str | int, reason: str) -> None:
        self.doubt(where, source, reason, left_out=True)
        self.keep(~np.asarray(where, bool))

    def take_headings(self, but: Callable[[np.ndarray], bool] = lambda cells: False) -> pd.Series:
        """Drop the rows that hold a single cell. Returns the one that each other row stands under.

        A row whose cells pass `but` is no heading.
        """
        alone = self._filled == 1
        alone[alone] = [not but(cells) for cells in self.body[alone]]
        headings = pd.Series(None, self.rows, dtype=object)
        lone_cells = self.body[alone]
        headings[alone] = lone_cells[lone_cells != ""]
        for row, cell in zip(self.rows[alone], headings[alone], strict=True):
            self.doubts.append(Doubt(row, "", text_of(cell)[:100], HEADING, left_out=True))
        self.keep(~alone)
        return headings.ffill()[~alone]

    def drop_totals(self, *roles: str) -> None:
        """Leave out the rows that say "Total" or the like in the first column or in one of these."""
        for source in {0, *(column for role in roles for column in self.columns(role))}:
            self.leave_out(self.parse(source, says_total).eq(True), source, TOTALS)

    def on_trial(self) -> "Sheet":
        """A copy on which columns can be read without leaving doubts or questions behind."""
        trial = copy(self)
        trial.doubts = []
        trial.questions = {}
        return trial

    def of_headers(self, headers: list[Cell]) -> "Sheet":
        """The same sheet with those headers as its only column, for dates that run across the top."""
        turned = copy(self)
        turned.roles = {}
        turned.rows = pd.RangeIndex(len(headers))
        turned.body = np.array(headers, dtype=object)[:, None]
        turned.doubts = []
        return turned

    def _drop_repeats_of(self, header: np.ndarray) -> None:
        repeats = np.arange(len(self.body))
        for column in np.flatnonzero(header != ""):
            cells = self.body[repeats, column]
            key = text_of(header[column]).casefold()
            same = [cell for cell in set(cells) if text_of(cell).casefold() == key]
            repeats = repeats[pd.Series(cells, dtype=object).isin(same).to_numpy()]
        self.leave_out(np.isin(np.arange(len(self.body)), repeats), 0, HEADING)

    def _column(self, source: str | int) -> int | None:
        return source if isinstance(source, int) else next(iter(self.columns(source)), None)


def part(parsed: pd.Series, number: int) -> pd.Series:
    """From cells that were each parsed into several things, the one at that place."""
    return parsed.map(lambda things: things and things[number]).astype(object)


def says_total(cell: Cell) -> bool:
    """Such as "Total" and "Total (25 players)", but not a payment to "TOTAL 1234"."""
    return isinstance(cell, str) and bool(vocabulary.meaning("total", cell.partition("(")[0]))
