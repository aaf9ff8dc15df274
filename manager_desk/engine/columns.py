"""How a table is declared. One declaration serves checking, storage, editing, import and export."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine import YEARS
from manager_desk.errors import BadValue

EARLIEST_DAY = pd.Timestamp(YEARS[0], 1, 1)
LATEST_DAY = pd.Timestamp(YEARS[-1], 12, 31)
LONGEST_TEXT = 2000
Dtype = Literal["float64", "datetime64[us]", "bool", "str"]


def map_distinct(values: pd.Series, convert: Callable[[Any], Any], blank: Any) -> np.ndarray:
    """Each value converted, with one call for each that differs: a long column holds few."""
    codes, distinct = pd.factorize(values)  # a blank's code is -1
    return np.array([*map(convert, distinct.tolist()), blank], dtype=object)[codes]


class Kind(Enum):
    TEXT = auto()
    CHOICE = auto()  # one of the column's choices
    CHOICES = auto()  # several of them, joined by commas
    CLUB = auto()  # a name, which the club file turns into an identity
    VENUE = auto()
    ACCOUNT = auto()  # at a bank
    TIME = auto()  # "15:00"
    DATE = auto()
    FLAG = auto()  # blank is False
    INTEGER = auto()
    NUMBER = auto()
    SHARE = auto()  # 0 to 1, shown as a percentage
    MONEY = auto()  # whole currency units

    @property
    def is_numeric(self) -> bool:
        return self in (Kind.INTEGER, Kind.NUMBER, Kind.SHARE, Kind.MONEY)


class Problem(NamedTuple):
    row: object
    column: str
    reason: str


@dataclass(frozen=True)
class Column:
    """In a frame, numbers are float64, dates datetime64, flags bool and the rest str. Blank is NaN."""

    name: str
    kind: Kind = Kind.TEXT
    label: str = ""
    help: str = ""
    required: bool = False
    low: float = -1e13  # in hundredths, still exact in a float
    high: float = 1e13
    choices: tuple[str, ...] = ()
    decimals: int | None = None  # as shown; None shows as many as the value needs
    is_chance: bool = False  # a share that is a forecast, and so never reads as certain

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ").capitalize()

    @property
    def dtype(self) -> Dtype:
        if self.kind.is_numeric:
            return "float64"
        if self.kind is Kind.DATE:
            return "datetime64[us]"
        return "bool" if self.kind is Kind.FLAG else "str"

    def conform(self, values: pd.Series) -> pd.Series:
        """The values in this column's dtype."""
        if values.dtype == self.dtype:
            return values
        try:
            if self.kind is Kind.FLAG:
                return values.astype("float64").fillna(0).astype(bool)
            if self.kind is Kind.DATE:
                return pd.to_datetime(values, format="ISO8601").dt.tz_localize(None).astype(self.dtype)
            if self.dtype == "str" and values.dtype.kind == "f" and (values.dropna() % 1 == 0).all():
                values = values.astype("Int64")  # the season 2019 is not "2019.0"
            return values.astype(self.dtype)
        except (TypeError, ValueError, OverflowError) as error:
            raise BadValue(f"{self.title} holds a value of the wrong kind: {error}", self.name) from error

    def _as_typed(self, limit: float) -> str:
        return f"{100 * limit:,.10g}%" if self.kind is Kind.SHARE else f"{limit:,.15g}"

    def faults(self, values: pd.Series) -> Iterator[tuple[ArrayLike, str]]:
        """For each rule of the column, which conformed values break it, and the rule in words."""
        given = pd.notna(values.array)
        numbers = values.to_numpy() if self.kind.is_numeric else np.empty(0)
        if self.required:
            yield ~given, f"{self.title} cannot be blank."
        if self.kind.is_numeric:
            yield numbers < self.low, f"{self.title} cannot be less than {self._as_typed(self.low)}."
            yield numbers > self.high, f"{self.title} cannot be more than {self._as_typed(self.high)}."
        if self.kind is Kind.INTEGER:
            yield given & (numbers != np.floor(numbers)), f"{self.title} must be a whole number."
        elif self.kind is Kind.DATE:
            span = f"{EARLIEST_DAY.year} and {LATEST_DAY.year}"
            yield given & ~values.between(EARLIEST_DAY, LATEST_DAY), f"{self.title} must lie between {span}."
        elif self.kind is Kind.TIME:
            on_the_clock = values.str.fullmatch(r"([01]\d|2[0-3]):[0-5]\d")
            yield given & ~on_the_clock, f"{self.title} must be a time such as 15:00."
        elif self.kind in (Kind.CHOICE, Kind.CHOICES):
            choice = f"(?:{'|'.join(self.choices)})"
            known = values.str.fullmatch(choice if self.kind is Kind.CHOICE else f"{choice}(?:,{choice})*")
            yield given & ~known, f"{self.title} must be among: {', '.join(self.choices)}."
        elif self.dtype == "str":
            yield values.str.len() > LONGEST_TEXT, f"{self.title} is longer than {LONGEST_TEXT:,} characters."


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    row_name: str = "row"

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def names(self) -> list[str]:
        return list(self._by_name)

    def __getitem__(self, name: str) -> Column:
        return self._by_name[name]

    def only(self, *names: str) -> "Table":
        """The same table with just these columns, in this order."""
        return Table(self.name, tuple(self[name] for name in names), self.row_name)

    def conform(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Exactly the declared columns, typed, on the frame's index. Absent ones are blank."""
        columns = {}
        for column in self.columns:
            if column.name in frame:
                columns[column.name] = column.conform(frame[column.name]).array
            elif column.required and len(frame):
                raise BadValue(f"The {self.name} table needs a column for {column.name}.", column.name)
            else:
                blank = False if column.kind is Kind.FLAG else None
                columns[column.name] = pd.Series(blank, range(len(frame)), column.dtype).array
        return pd.DataFrame(columns, index=frame.index)

    def problems(self, frame: pd.DataFrame) -> Iterator[Problem]:
        """Every cell of a conformed frame that breaks its column's rules."""
        rows = frame.index.to_numpy()
        for column in self.columns:
            for broken, reason in column.faults(frame[column.name]):
                for row in rows[np.asarray(broken, bool)].tolist():
                    yield Problem(row, column.name, reason)

    def check(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The conformed frame, or BadValue for its first problem."""
        frame = self.conform(frame)
        for problem in self.problems(frame):
            raise BadValue(problem.reason, problem.column, problem.row)
        return frame
