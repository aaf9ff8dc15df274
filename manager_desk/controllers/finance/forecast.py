"""The forecast of any line or total, by month, quarter or year."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import forecast_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.finance.accounts import account_names, cautions
from manager_desk.controllers.finance.new_division import division_notices
from manager_desk.controllers.finance.wording import TOTALS, about, likely
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import PERIOD_NAMES, first_day
from manager_desk.engine.finance.line_sums import expected_by_span, is_idle, sum_path
from manager_desk.engine.finance.lines import SIDES, is_bank_balance
from manager_desk.engine.finance.projection import LineModel, Projection
from manager_desk.engine.rounding import whole, whole_parts
from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.formats import counted
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.projection import projection
from manager_desk.records.club import Club

SHOWN_AHEAD = {1: 12, 3: 4, 12: 2}  # spans, by their length in months
SHOWN_BEHIND = {1: 36, 3: 16, 12: 12}
_MODELS = {
    LineModel.MATCHES: "It follows the fixture list, the crowd forecast and your prices.",
    LineModel.PAYROLL: "It runs at its present rate, on the club's own calendar.",
    LineModel.INSTALMENTS: "It comes in the same months as in earlier years, at its present level.",
    LineModel.STATISTICAL: "It follows its own past and its season.",
    LineModel.NONE: "Nothing in it is expected again.",
}
_KINDS = {
    "cash only": "It moves the bank balance but not the result.",
    "non-cash": "It counts in the result but not in the bank balance.",
    "transfer": "It moves money between the club's own accounts, so it is in no total.",
}


@dataclass(frozen=True)
class LineForecast:
    headline: Headline
    chart: Chart
    sheet: TitledTable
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
    basis: str = ""
    line_id: int | None = None
    is_level: bool = False
    is_total: bool = False


def forecast(club: Club, key: str = "", length: int = 0) -> LineForecast:
    """`key` is among the answer's subjects, and `length` is 1, 3 or 12 months."""
    projected = projection(club)
    books = projected.books
    months = calendar(club)
    subjects = _subjects(club, projected)
    lengths = {each: f"By {name}" for each, name in PERIOD_NAMES.items() if each >= books.step}
    key = key if key in subjects else next(iter(subjects))
    length = length if length in lengths else books.step
    subject = subjects[key]
    first = months.start_of(months.open_from, length)
    starts = first + length * np.arange(-SHOWN_BEHIND[length], SHOWN_AHEAD[length])
    starts = starts[starts >= min(books.first, first)]
    path = sum_path(projected, subject.weights, starts, length).assign(
        day=list(map(first_day, starts.tolist())),
        name=[months.name(start, length) for start in starts],
        ahead=starts >= first,
        month=lambda rows: rows.day,
    )
    basis = [f"From {counted(books.closed, books.period_name)} of books.", subject.basis]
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
        " ".join(basis).strip(),
    )


def _headline(club: Club, subject: Subject, coming: pd.Series) -> Headline:
    projected = projection(club)
    months = calendar(club)
    formats = club.formats
    money = subject.unit is None

    def figure(label: str, row: pd.Series) -> Figure:
        return Figure(
            label, about(formats, row.expected, money=money), likely(formats, row.low, row.high, money=money)
        )

    years = sum_path(projected, subject.weights, months.open_from + np.array([-12, 0]), 12)
    figures = [figure(coming["name"], coming)] if months.step < 12 else []
    figures.append(figure(f"Year to {months.month(months.open_from + 11)}", years.iloc[1]))
    if projected.books.closed >= projected.books.season and years.expected.notna().all():
        figures.append(figure(f"Year to {months.month(months.open_from - 1)}", years.iloc[0]))
    amount = about(formats, years.expected.iloc[1], money=money)
    over = "on average over" if subject.is_level else "in"
    sentence = f"{subject.name}: expect about {amount} {over} the year from {months.month(months.open_from)}."
    return Headline(sentence, tuple(figures), cautions(club) + division_notices(club))


def _sheet(club: Club, subjects: dict[str, Subject], coming: pd.DataFrame, length: int) -> TitledTable:
    sign = club.formats.currency_sign
    weights = np.array([subject.weights for subject in subjects.values()])
    sums = expected_by_span(projection(club), weights, coming.index.to_numpy(), length)
    decimals = 0 if np.abs(sums).max() >= 100 else 2
    sums = _adding_up(projection(club), subjects, sums * 10**decimals) / 10**decimals
    rows = pd.DataFrame(sums, list(subjects), coming.name).assign(
        line=[subject.name for subject in subjects.values()],
        unit=[sign if subject.unit is None else subject.unit for subject in subjects.values()],
        is_total=[subject.is_total for subject in subjects.values()],
    )
    titles = coming.name if length > 1 else [coming.name.iloc[0], *coming.day.dt.strftime("%b").iloc[1:]]
    columns = [
        Column(name, Kind.NUMBER, title, decimals=decimals)
        for name, title in zip(coming.name, titles, strict=True)
    ]
    heading = "Forecast of every line"
    if all(subject.unit is None for subject in subjects.values()):
        return TitledTable(f"{heading}, in {sign}", Table("forecast", (Column("line"), *columns)), rows)
    return TitledTable(heading, Table("forecast", (Column("line"), Column("unit"), *columns)), rows)


def _adding_up(projected: Projection, subjects: dict[str, Subject], sums: np.ndarray) -> np.ndarray:
    """Subjects × spans in whole numbers, with each total the sum of its lines."""
    weights = np.array([subject.weights for subject in subjects.values()])
    is_line = np.array([not subject.is_total for subject in subjects.values()])
    by_line = weights[is_line].T @ sums[is_line]
    is_income, is_cost = (projected.weights(side) != 0 for side in SIDES)
    for span in by_line.T:
        result = whole(projected.weights("result") @ span)
        span[is_income] = whole_parts(span[is_income])
        span[is_cost] = whole_parts(span[is_cost], span[is_income].sum() - result)
    return weights @ whole(by_line)


def _subjects(club: Club, projected: Projection) -> dict[str, Subject]:
    """Each side's total, its headings that have several lines, and its lines; the result; then the rest.

    Where the Cash page can follow the bank balance, there is no second forecast of it here.
    """
    lines = projected.books.lines
    is_shown = ~(is_bank_balance(lines) & bool(projected.weights("cash").any())) & ~is_idle(projected)
    listed_under = lines.side.where(projected.weights("result") != 0, "other")
    headings = lines.group.astype("str").str.replace(f"{GROUP_SEPARATOR}.*", "", regex=True)
    lines = lines.assign(name=account_names(club, lines), model=projected.models)
    subjects = {}
    for side, total in zip((*SIDES, "other"), TOTALS, strict=True):
        subjects[total] = Subject(TOTALS[total], projected.weights(total), is_total=True)
        whole = projected.weights(side)
        for heading in headings.dropna().unique():
            weights = whole * (headings == heading).to_numpy()
            if 1 < weights.sum() < whole.sum():
                subjects[f"{side} {heading}"] = Subject(
                    f"{TOTALS[side]} under {heading}", weights, is_total=True
                )
        shown = lines[(listed_under == side) & is_shown]
        for line_id, line in zip(shown.index.tolist(), shown.to_dict("records"), strict=True):
            subjects[f"line {line_id}"] = Subject(
                line["name"],
                (lines.index == line_id) * 1.0,
                unit=line["unit"] if pd.notna(line["unit"]) else None if line["side"] in SIDES else "",
                basis=f"{_MODELS[line['model']]} {_KINDS.get(line['kind'], '')}",
                line_id=line_id if line_id > 0 else None,
                is_level=line["kind"] == "level",
            )
    return {key: subject for key, subject in subjects.items() if subject.weights.any()}
