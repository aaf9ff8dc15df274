"""The names that books give to a month, a quarter, a year or any other run of months."""

import calendar
import re
from datetime import date
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import LONGEST_DATE, date_parts, is_whole_date
from manager_desk.sheets.cells.text import Cell, text_of

SEASON_STARTS = 7  # "2024/25" is taken to run from July, as most clubs' financial years do
MID_MONTH = (
    15  # a year that begins on 6 April is counted from April, and one that begins on the 28th from May
)
_YEAR = r"(?:19|20)[0-9]{2}"
_SEASON = re.compile(rf"({_YEAR}|[0-9]{{2}}) ?[/–-] ?({_YEAR}|[0-9]{{2}})")
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+")
_IN_FIGURES = re.compile(
    rf"(?<![0-9/.])(?:(?P<year>{_YEAR})-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})"
    rf"|(?P<first>[0-9]{{1,2}})(?P<mark>[/.-])(?P<second>[0-9]{{1,2}})(?P=mark)(?P<last>{_YEAR}|[0-9]{{2}})"
    rf"|(?P<alone>[0-9]{{1,2}})[/.](?P<of>{_YEAR}))(?![0-9])"
)
# These are searched for in what `_spelt` makes of a text, where July is "M7".
_GAP = r" (?:[^\W\dM]+ ){0,3}"
_ANY_YEAR = rf"{_YEAR}|\d\d"
_RANGES = [
    re.compile(rf"\b{pattern}\b")
    for pattern in (
        rf"(?P<first>\d\d?) M(?P<start>\d+)(?: (?P<since>{_ANY_YEAR}))?{_GAP}"
        rf"(?P<last>\d\d?) M(?P<end>\d+) (?P<year>{_ANY_YEAR})",
        rf"M(?P<start>\d+) (?P<first>\d\d?)(?: (?P<since>{_YEAR}))?{_GAP}"
        rf"M(?P<end>\d+) (?P<last>\d\d?) (?P<year>{_YEAR})",
        rf"M(?P<start>\d+)(?: (?P<since>{_ANY_YEAR}))?{_GAP}M(?P<end>\d+)(?: (?P<year>{_ANY_YEAR}))?",
    )
]
_DAY = re.compile(rf"\b(?:(?P<before>\d\d?) )?M(?P<month>\d+)(?: (?P<after>\d\d?))? (?P<year>{_YEAR})\b")
_LENGTHS = {"month": 1, "quarter": 3, "half": 6, "nine": 9, "year": 12}


class Basis(Enum):
    """How far a period's name fixes its months."""

    MONTHS = auto()  # "Jul 2025", "Q3 2025"
    SEASON = auto()  # "2025/26", "Q1 2025/26": counted from `SEASON_STARTS`, until the books say otherwise
    YEAR = auto()  # "2026", "Q1 FY26", "Q1", "Period 1": counted from January, likewise


class Period(NamedTuple):
    year: int | None  # as written: it may have two digits
    month: int
    months: int = 1
    basis: Basis = Basis.MONTHS


def read_period(cell: Cell) -> Period:
    """Such as "Jul", "Jul-25", "2025-07", "Q3 2025", "Jul–Dec 2026", "Q1 2025/26" or "FY2025". Not a day."""
    if (period := _period(cell)) is None:
        raise ValueError(cell)
    return period


def is_period(cell: Cell) -> bool:
    """Whether it names a day, or any run of months."""
    return _period(cell) is not None or is_whole_date(cell)


def read_season(cell: Cell) -> Period:
    """Such as "2024/25"."""
    if (season := _season(text_of(cell).casefold())) is None:
        raise ValueError(cell)
    return season


def years_in(title: str) -> list[int]:
    """The years that a title names. "2025/26" and "25/26" name two."""
    years = set(map(int, re.findall(rf"(?<![0-9]){_YEAR}(?![0-9])", title)))
    for first, second in re.findall(rf"(?<![0-9/.-]){_SEASON.pattern}(?![0-9/.-]?[0-9])", title):
        if (int(first) + 1 - int(second)) % 100 == 0:
            year = _in_full(first)
            years |= {year, year + 1}
    return sorted(years)


def span_in(title: str) -> Period | None:
    """The months that a title spells out: "1 July to 31 December 2026", "the year ended 30 June 2026"."""
    spelt = _spelt(title)
    for pattern in _RANGES:
        if (found := pattern.search(spelt)) and found["year"]:
            return _range(found)
    last = _DAY.search(spelt)
    length = _length_in(spelt[: last.start()]) if last else None
    if not last or not length or vocabulary.mention("reach", title) == "to_date":
        return None
    day = int(last["before"] or last["after"] or 0)
    if not day and not vocabulary.mention("ending", title):
        return None
    end = 12 * int(last["year"]) + int(last["month"]) - (length > 1 and 0 < day < MID_MONTH)
    year, month = divmod(end - length, 12)
    return Period(year, month + 1, length)


def names_in(title: str) -> list[Period]:
    """The periods, each with its year, that a title names among its other words. The shortest is first."""
    words = re.split(r"[\s_,:()]+", _IN_FIGURES.sub(lambda day: day[0] if day["alone"] else " ", title))[:30]
    found = set()
    for start in range(len(words)):
        follows_day = start > 0 and bool(re.fullmatch(r"\d\d?(?:\.|st|nd|rd|th)?", words[start - 1]))
        for count in (1, 2, 3):
            period = _named(" ".join(words[start : start + count]))
            if period and not (follows_day and period.months == 1):
                found.add(period)
    return sorted(found, key=lambda period: (period.months, period.basis is Basis.YEAR, -(period.year or 0)))


def day_in(title: str) -> date | None:
    """The last day that a title names. A month stands for its end."""
    for found in reversed(list(_DAY.finditer(_spelt(title)))):
        year = int(found["year"])
        month = int(found["month"])
        last = calendar.monthrange(year, month)[1]
        day = int(found["before"] or found["after"] or last)
        if 1 <= day <= last:
            return date(year, month, day)
    return None


@lru_cache(maxsize=10_000, typed=True)
def _period(cell: Cell) -> Period | None:
    text = text_of(cell).casefold()
    if not isinstance(cell, str) or text.isdecimal():
        return Period(int(text), 1, 12, Basis.YEAR) if re.fullmatch(_YEAR, text) else None
    if len(text) > LONGEST_DATE:
        return None
    return (
        _quarter_or_year(text) or _month(text) or _season(text) or _whole_range(text) or _part_of_season(text)
    )


def _season(text: str) -> Period | None:
    years = _SEASON.fullmatch(text.removeprefix("fy").strip())
    if not years or (int(years[1]) + 1 - int(years[2])) % 100:
        return None
    return Period(int(years[1]), SEASON_STARTS, 12, Basis.SEASON)


def _named(words: str) -> Period | None:
    """In a title "2010-11" is a season, and a number such as 1920 is part of a club's name."""
    period = _season(words.casefold()) or _period(words)
    if period is None or period.year is None or (period.year < 2000 and period.basis is not Basis.SEASON):
        return None
    return period._replace(year=_in_full(str(period.year)))


def _quarter_or_year(text: str) -> Period | None:
    tokens = _TOKEN.findall(text)
    numbers = sorted(int(token) for token in tokens if token.isdecimal())
    match [word for word in map(_date_word, tokens) if word not in ("filler", "number")], numbers:
        case [("quarter" | "half") as part, *named], [number, *year] if named in ([], ["year"]):
            length = _LENGTHS[part]
            if 1 <= number <= 12 // length and len(year) < 2 and all(map(_is_year, year)):
                basis = Basis.MONTHS if year and not named else Basis.YEAR
                is_clear = year or part == "quarter"  # "H1" may be a half of a match
                first = length * (number - 1) + 1
                return Period(year[0] if year else None, first, length, basis) if is_clear else None
        case ["numbered"], [number] if 1 <= number <= 12:
            return Period(None, number, 1, Basis.YEAR)
        case ["year"], [number] if _is_year(number):
            return Period(number, 1, 12, Basis.YEAR)
    return None


def _date_word(token: str) -> str | None:
    if token.isdecimal():
        return "number"
    if vocabulary.meaning("span", token) == "half":
        return "half"
    return vocabulary.meaning("date_word", token) or vocabulary.meaning("numbered", token)


def _is_year(number: int) -> bool:
    return 10 <= number < 100 or 1900 <= number < 2100


def _month(text: str) -> Period | None:
    try:
        numbers, months, _ = date_parts(text)
    except ValueError:
        return None
    match [len(number) for number in numbers], months:
        case (([] | [2 | 4]), [month]):
            return Period(int(numbers[0]) if numbers else None, month)
        case [1 | 2, 1 | 2, 4], [month] if int(numbers[0]) == 1:  # "Jul 1-27, 2025", the month so far
            return Period(int(numbers[2]), month)
        case (([4, 1 | 2] | [1 | 2, 4]), []):
            month, year = sorted(map(int, numbers))
            if 1 <= month <= 12 and re.fullmatch(_YEAR, str(year)) and not re.search(r"\d{4}[.,]\d$", text):
                return Period(year, month)
    return None


def _part_of_season(text: str) -> Period | None:
    """Such as "Q1 2025/26" and "Jan 25/26"."""
    season = _SEASON.search(text)
    if not season or (int(season[1]) + 1 - int(season[2])) % 100:
        return None
    year = _in_full(season[1])
    rest = f"{text[: season.start()]} {text[season.end() :]}"
    if (month := _month(rest)) and month.year is None:
        return Period(year + (month.month < SEASON_STARTS), month.month)
    part = _quarter_or_year(f"{rest} {year}")
    if part is None or part.months == 12:
        return part and Period(year, SEASON_STARTS, 12, Basis.SEASON)
    later, month_index = divmod(SEASON_STARTS - 1 + part.month - 1, 12)
    return Period(year + later, month_index + 1, part.months, Basis.SEASON)


def _whole_range(text: str) -> Period | None:
    months = sum(bool(vocabulary.meaning("month", token)) for token in _TOKEN.findall(text))
    if months + len(_IN_FIGURES.findall(text)) != 2:
        return None
    spelt = " ".join(word for word in _spelt(text).split() if not vocabulary.meaning("until", word))
    if re.search(r"[^\dM ]", spelt):
        return None
    return next((_range(found) for pattern in _RANGES if (found := pattern.fullmatch(spelt))), None)


def _range(found: re.Match[str]) -> Period | None:
    """None if it is longer than a year, or only a few days."""
    first_day = int(found.groupdict().get("first") or 1)
    last_day = int(found.groupdict().get("last") or 31)
    start = int(found["start"]) - 1
    end = int(found["end"])
    if found["year"]:
        end += 12 * _in_full(found["year"])
        start += 12 * _in_full(found["since"] or found["year"])
    if start >= end and not found["since"]:
        start -= 12
    if first_day > 1:
        start += first_day > MID_MONTH
        end -= last_day < MID_MONTH
    months = end - start
    if not 1 <= months <= 12 or (first_day > 1 and months < 3):
        return None
    return Period(start // 12 if found["year"] else None, start % 12 + 1, months)


def _length_in(words: str) -> int | None:
    """Of "the 6 months" or "the year"."""
    for number, word in re.findall(r"\b(\d\d?) (\w+)", words):
        if vocabulary.meaning("span", word) == "month" and 1 <= int(number) <= 12:
            return int(number)
    spoken = " ".join(word for word in words.split() if len(word) > 1)
    return _LENGTHS.get(vocabulary.mention("span", spoken) or "")


def _spelt(text: str) -> str:
    """The text's words and numbers, with July as "M7" however it was written."""
    text = text[: vocabulary.LONGEST_PHRASE].casefold()
    is_month_first = any(int(day["second"] or 0) > 12 for day in _IN_FIGURES.finditer(text))

    def in_words(day: re.Match[str]) -> str:
        first, second = day.group("second", "first") if is_month_first else day.group("first", "second")
        month = int(day["month"] or second or day["alone"])
        year = _in_full(day["year"] or day["last"] or day["of"])
        return (
            f" {day['day'] or first or ''} {vocabulary.keys('month', str(month))[0]} {year} "
            if 0 < month < 13
            else " "
        )

    words = []
    for token in _TOKEN.findall(_IN_FIGURES.sub(in_words, text)):
        if month := vocabulary.meaning("month", token):
            words.append(f"M{month}")
        elif token.isdecimal() or vocabulary.meaning("date_word", token) != "filler":
            words.append(token)
    return re.sub(
        r"\bmonth \d\d? (?=M\d+ \d{4} to|M\d+ \d{4}$)", "", " ".join(words)
    )  # Sage numbers its months


def _in_full(year: str) -> int:
    return int(year) + (2000 if len(year) <= 2 else 0)
