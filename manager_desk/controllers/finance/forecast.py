"""The Forecast page: any line or total, by month, quarter or year."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import forecast_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.finance.accounts import cautions, line_names
from manager_desk.controllers.finance.wording import TOTALS, about, likely
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import PERIOD_NAMES, first_day
from manager_desk.engine.finance.lines import SIDES, is_bank_balance
from manager_desk.engine.finance.projection import Band, Projection
from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.formats import counted
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.projection import projection
from manager_desk.records.club import Club

SHOWN_AHEAD = {1: 12, 3: 4, 12: 2}  # spans, by their length in months
SHOWN_BEHIND = {1: 36, 3: 16, 12: 12}
_BASES = {
    "gate": "It follows the fixture list, the crowd forecast and your prices.",
    "match sales": "It follows the fixture list and the crowd forecast.",
    "match cost": "It follows the fixture list and the crowd forecast.",
    "cash only": "It moves the bank balance but not the result. Money in is expected only where you say so.",
    "non-cash": "It counts in the result but not in the bank balance.",
    "transfer": "It moves money between the club's own accounts, so it is in no total.",
}


@dataclass(frozen=True)
class LineForecast:
    headline: Headline
    chart: Chart
    sheet: Sheet
    subjects: dict[str, str]
    subject: str
    lines: dict[int, str]
    line_id: int | None  # if the subject is a line of the books
    lengths: dict[int, str]
    length: int
    basis: str


class Subject(NamedTuple):
    """A line, or a sum of lines."""

    name: str
    weights: np.ndarray
    unit: str | None = None  # None for money
    kind: str = ""
    line_id: int | None = None

    def band(self, projected: Projection, starts: np.ndarray, length: int) -> Band:
        return projected.band(
            self.weights * self.scale(projected, length), projected.spans(starts, starts + length)
        )

    def scale(self, projected: Projection, length: int) -> float:
        """A level is averaged over a span, where anything else is added up."""
        return projected.books.step / length if self.kind == "level" else 1


def forecast(club: Club, key: str = "", length: int = 0) -> LineForecast:
    """`key` is among the answer's subjects, and `length` is 1, 3 or 12 months."""
    projected, months = projection(club), calendar(club)
    books, subjects = projected.books, _subjects(projected)
    lengths = {each: name.capitalize() for each, name in PERIOD_NAMES.items() if each >= books.step}
    key = key if key in subjects else next(iter(subjects))
    length = length if length in lengths else books.step
    subject, first = subjects[key], months.start_of(months.open_from, length)
    starts = first + length * np.arange(-SHOWN_BEHIND[length], SHOWN_AHEAD[length])
    starts = starts[starts >= min(books.first, first)]
    path = pd.DataFrame(subject.band(projected, starts, length)._asdict())
    unknown = np.isnan(books.values[subject.weights != 0, : books.closed]).all(axis=0)
    path[unknown @ projected.spans(starts, starts + length)[: books.closed] >= length / books.step] = np.nan
    names = [months.name(start, length) for start in starts]
    path = path.assign(
        start=starts, day=list(map(first_day, starts.tolist())), name=names, ahead=starts >= first
    )
    return LineForecast(
        _headline(club, subject, path[path.ahead].iloc[0]),
        forecast_chart(f"{subject.name} by {PERIOD_NAMES[length]}", path, subject.unit),
        _sheet(club, subjects, path[path.ahead], length),
        {each: other.name for each, other in subjects.items()},
        key,
        {other.line_id: other.name for other in subjects.values() if other.line_id},
        subject.line_id,
        lengths,
        length,
        f"From {counted(books.closed, books.period_name)} of books. {_BASES.get(subject.kind, '')}".strip(),
    )


def _headline(club: Club, subject: Subject, coming: pd.Series) -> Headline:
    projected, months, formats, money = projection(club), calendar(club), club.formats, subject.unit is None

    def figure(label: str, expected: float, low: float, high: float) -> Figure:
        return Figure(label, about(formats, expected, money=money), likely(formats, low, high, money=money))

    last_year, next_year = np.transpose(subject.band(projected, months.open_from + np.array([-12, 0]), 12))
    figures = [figure(coming["name"], coming.expected, coming.low, coming.high)] if months.step < 12 else []
    figures.append(figure("Next 12 months", *next_year))
    if projected.books.closed >= projected.books.season:
        figures.append(figure("Last 12 months", *last_year))
    amount = about(formats, next_year[0], money=money)
    over = "on average over" if subject.kind == "level" else "in"
    sentence = f"{subject.name}: expect about {amount} {over} the year from {months.month(months.open_from)}."
    return Headline(sentence, tuple(figures), cautions(club))


def _sheet(club: Club, subjects: dict[str, Subject], coming: pd.DataFrame, length: int) -> Sheet:
    projected, sign = projection(club), club.formats.currency_sign
    weights = np.array([subject.weights * subject.scale(projected, length) for subject in subjects.values()])
    sums = projected.expected(weights, projected.spans(coming.start, coming.start + length)).round(2)
    rows = pd.DataFrame(sums, list(subjects), coming.name).assign(
        line=[subject.name for subject in subjects.values()],
        unit=[sign if subject.unit is None else subject.unit for subject in subjects.values()],
    )
    decimals = 0 if np.abs(sums).max() >= 100 else 2
    titles = coming.name if length > 1 else [coming.name.iloc[0], *coming.day.dt.strftime("%b").iloc[1:]]
    columns = [
        Column(name, Kind.NUMBER, title, decimals=decimals)
        for name, title in zip(coming.name, titles, strict=True)
    ]
    heading = "Forecast of every line"
    if all(subject.unit is None for subject in subjects.values()):
        return Sheet(f"{heading}, in {sign}", Table("forecast", (Column("line"), *columns)), rows)
    return Sheet(heading, Table("forecast", (Column("line"), Column("unit"), *columns)), rows)


def _subjects(projected: Projection) -> dict[str, Subject]:
    """Each side's total, its headings that have several lines, and its lines; the result; then the rest.

    Where the Cash page can follow the bank balance, there is no second forecast of it here.
    """
    lines = projected.books.lines
    left_to_cash = is_bank_balance(lines) & projected.weights("cash").any()
    listed_under = lines.side.where(projected.weights("result") != 0, "other")
    lines = lines.assign(name=line_names(lines))
    headings = lines.group.str.replace(f"{GROUP_SEPARATOR}.*", "", regex=True)
    subjects = {}
    for side, total in zip((*SIDES, "other"), TOTALS, strict=True):
        subjects[total] = Subject(TOTALS[total], projected.weights(total))
        whole = projected.weights(side)
        for heading in headings.dropna().unique():
            weights = whole * (headings == heading).to_numpy()
            if 1 < weights.sum() < whole.sum():
                subjects[f"{side} {heading}"] = Subject(f"{TOTALS[side]} under {heading}", weights)
        for line in lines[(listed_under == side) & ~left_to_cash].itertuples():
            unit = line.unit if pd.notna(line.unit) else None if line.side in SIDES else ""
            alone, stored = (lines.index == line.Index) * 1.0, line.Index if line.Index > 0 else None
            subjects[f"line {line.Index}"] = Subject(line.name, alone, unit, line.kind, stored)
    return {key: subject for key, subject in subjects.items() if subject.weights.any()}
