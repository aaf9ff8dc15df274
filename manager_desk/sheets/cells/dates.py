"""Days and times of day. A day is read in two steps, because "03/04" needs the rest of its column."""

import re
from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, Order] = ("dmy", "mdy")

_EXCEL_EPOCH = date(1899, 12, 30)
_SERIALS = range(15_000, 75_000)  # Excel's numbers for the days of 1941 to 2105
_CLOCK = re.compile(
    r"(?<![\d:])(\d{1,2})(?:(?:[:h]|\.(?=\d\d(?![\d./-])))(\d\d)(?:[:.]\d\d(?:\.\d+)?)?|(?= ?[ap]\.?m\b|h$))"
    r" ?(?:([ap])\.? ?m\b)?"
)
_CLOCK_AFTER_DAY = re.compile(
    r"(?:(?<=\d)t|[ ,])(?=\d{1,2}(?:[:h]\d\d|(?:\.\d\d)? ?[ap]m\b|\.\d\d\S*$(?<!\d\.\d{4})))"
)
_TOKENS = re.compile(r"[0-9]+|[^\W\d]+")
LONGEST_DATE = 80
YEARS_AHEAD = 10  # how far off a two-digit year may lie


class Written(NamedTuple):
    """A day as written. Unless `is_settled`, `day` and `month` are only its first and second numbers."""

    day: int
    month: int
    year: int | None
    is_settled: bool = True
    weekday: int | None = None

    def day_and_month(self, order: Order) -> tuple[int, int]:
        return (self.day, self.month) if self.is_settled or order == "dmy" else (self.month, self.day)

    def on(self, order: Order, latest_year: int) -> date:
        """A two-digit year is the last one that is not after `latest_year`."""
        if self.year is None:
            raise ValueError("no year")
        day, month = self.day_and_month(order)
        return date(full_year(self.year, latest_year), month, day)


def full_year(year: int, latest: int) -> int:
    return year if year >= 100 else latest - (latest - year) % 100


def read_written(cell: Cell) -> Written:
    if isinstance(cell, date):
        return Written(cell.day, cell.month, cell.year)
    text = text_of(cell).casefold()
    if number := re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?|((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})", text):
        return (
            _from_serial(int(number[1]))
            if number[1]
            else _sound(int(number[4]), int(number[3]), int(number[2]))
        )
    if not isinstance(cell, str):
        raise ValueError(cell)
    numbers, months, weekday = date_parts(_split_clock(text)[0])
    match [len(number) for number in numbers], months:
        case [4, 1 | 2, 1 | 2], []:
            return _sound(int(numbers[2]), int(numbers[1]), int(numbers[0]), True, weekday)
        case [4, 1 | 2], [month]:
            return _sound(int(numbers[1]), month, int(numbers[0]), True, weekday)
        case (([1 | 2] | [1 | 2, 2 | 4]), [month]):
            return _sound(int(numbers[0]), month, _year(numbers[1:]), True, weekday)
        case (([1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4]), []):
            return _sound(int(numbers[0]), int(numbers[1]), _year(numbers[2:]), False, weekday)
    raise ValueError(cell)


def is_whole_date(cell: Cell) -> bool:
    """Whether it could be nothing but a date: 45885 and "12.05" may be amounts."""
    if not isinstance(cell, str) or re.fullmatch(r"\s*\d+(?:[.,]\d+)?", cell):
        return isinstance(cell, date)
    try:
        written = read_written(cell)
    except ValueError:
        return False
    return written.year is not None or written.is_settled


def date_parts(text: str) -> tuple[list[str], list[int], int | None]:
    """The numbers, the named months and the weekday in a text that holds nothing else."""
    if len(text) > LONGEST_DATE:
        raise ValueError(text)
    tokens = _TOKENS.findall(re.sub(r"\(.*?\)|^w/?[ce]\b|º", " ", text))
    numbers = [token for token in tokens if token.isascii() and token.isdecimal()]
    words = [token for token in tokens if token not in numbers]
    weekday = None
    if words and (named := vocabulary.meaning("weekday", words[0])):
        # "mar" is Tuesday as well as March.
        others = any(vocabulary.meaning("month", word) for word in words[1:]) or len(numbers) == 3
        if others or not vocabulary.meaning("month", words[0]):
            weekday = int(named)
            words = words[1:]
    months = []
    for word in words:
        if month := vocabulary.meaning("month", word):
            months.append(int(month))
        elif vocabulary.meaning("date_word", word) != "filler" and not vocabulary.meaning("weekday", word):
            raise ValueError(text)
    return numbers, months, weekday


def read_clock(cell: Cell) -> str:
    """A time of day as "15:00", from "3pm", "15.00", "15h30", "1500" or a spreadsheet's own time."""
    if isinstance(cell, float) and 0 <= cell < 1:
        cell = timedelta(minutes=round(cell * 24 * 60))
    if isinstance(cell, timedelta):
        cell = datetime.min + cell % timedelta(days=1)
    if isinstance(cell, datetime | time):
        return f"{cell:%H:%M}"
    text = f"{cell:.2f}" if isinstance(cell, float) and cell < 24 else text_of(cell).casefold()
    found = _CLOCK.match(re.sub(r"^(\d{1,2})(\d\d)$", r"\1:\2", text))
    if not found or (found[3] and int(found[1]) > 12):
        raise ValueError(cell)
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
    return f"{time(hour, int(found[2] or 0)):%H:%M}"


def clock_in(cell: Cell) -> str | None:
    """The time that follows a day in the same cell. Midnight is a spreadsheet's way of giving none."""
    text = _split_clock(text_of(cell).casefold())[1]
    clock = read_clock(text) if text else None
    return None if clock == "00:00" else clock


def _split_clock(text: str) -> tuple[str, str]:
    for start in _CLOCK_AFTER_DAY.finditer(text[:LONGEST_DATE]):
        if any(map(str.isdecimal, text[: start.start()])):  # in "Sa 09.08" the day is still to come
            return text[: start.start()], text[start.end() :]
    return text, ""


def _from_serial(serial: int) -> Written:
    if serial not in _SERIALS:
        raise ValueError(serial)
    return read_written(_EXCEL_EPOCH + timedelta(days=serial))


def _year(numbers: list[str]) -> int | None:
    return int(numbers[0]) if numbers else None


def _sound(
    day: int, month: int, year: int | None, is_settled: bool = True, weekday: int | None = None
) -> Written:
    if not (
        min(day, month) >= 1 and max(day, month) <= 31 and (month if is_settled else min(day, month)) <= 12
    ):
        raise ValueError(day, month)
    return Written(day, month, year, is_settled, weekday)
