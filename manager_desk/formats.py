"""Numbers, money and dates as the user reads them. Anything unknown or infinite is blank."""

import math
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from babel import Locale, UnknownLocaleError, numbers

from manager_desk.engine.columns import Column, Kind

DEFAULT_LOCALE = "en_GB"
SLIGHTEST_CHANCE = 0.005  # any less would read 0%


def is_blank(value: Any) -> bool:
    return value is None or value != value or (isinstance(value, float) and math.isinf(value))


def counted(count: int, one: str, many: str = "") -> str:
    """Such as "1 match" and "3 matches"."""
    plural = many or one + ("es" if one.endswith(("ch", "s")) else "s")
    return f"{count:,} {one if count == 1 else plural}"


def listed(words: list[str], most: int | None = None) -> str:
    """Such as "A, B and C", or in at most three parts "A, B and 4 more"."""
    if most is not None and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def initials(name: str) -> str:
    """At most three, for a club without a crest."""
    return "".join(word[0] for word in name.split() if word[0].isalpha())[:3].upper()


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def roughly(value: float, figures: int = 3) -> float:
    """A forecast without false precision: 4,312 is 4,310. Never finer than a whole number.

    It starts from the whole number, so that it comes out the same from a figure's card as from its pence.
    """
    if is_blank(value) or value == 0:
        return value
    return round(round(value, 0), min(0, figures - 1 - math.floor(math.log10(abs(value)))))


@dataclass(frozen=True)
class Formats:
    """Words are English. The rest follows the locale, but for what the user has set otherwise."""

    locale_name: str = DEFAULT_LOCALE
    currency: str = "GBP"
    set_marks: tuple[str, str] | None = None  # for decimals and for thousands
    set_month_first: bool | None = None

    @cached_property
    def locale(self) -> Locale:
        try:
            return Locale.parse(DEFAULT_LOCALE if self.locale_name == "C" else self.locale_name)
        except (UnknownLocaleError, ValueError):
            return Locale.parse(DEFAULT_LOCALE)

    @cached_property
    def decimal_mark(self) -> str:
        return self.separators[ord(".")]

    @cached_property
    def separators(self) -> dict[int, str]:
        """For `str.translate`: from Python's 1,234.5 to the locale's."""
        usual = numbers.get_decimal_symbol(self.locale), numbers.get_group_symbol(self.locale)
        decimal, thousands = self.set_marks or usual
        return str.maketrans({",": thousands, ".": decimal})

    @cached_property
    def month_first(self) -> bool:
        """Whether people there write 3/4 for 4 March. Writing 2027-03-04, as Swedes do, is no sign of it."""
        if self.set_month_first is not None:
            return self.set_month_first
        with_year = self.locale.date_formats["short"]
        without = self.locale.datetime_skeletons["Md"]
        return with_year.pattern.startswith("M") or without.pattern.startswith(("M/", "M."))

    @cached_property
    def currency_sign(self) -> str:
        return numbers.get_currency_symbol(self.currency, self.locale)

    def number(self, value: float, decimals: int | None = 0, *, signed: bool = False) -> str:
        """With `decimals=None`, as many as the value needs, up to six."""
        if is_blank(value):
            return ""
        places = 6 if decimals is None else decimals
        rounded = _rounded(value, places)
        digits = f"{min(abs(rounded), 1e20):,.{places}f}"
        if decimals is None:
            digits = digits.rstrip("0").rstrip(".")
        return _sign(rounded, signed) + digits.translate(self.separators)

    def money(self, value: float, *, exact: bool = False, signed: bool = False) -> str:
        """In whole units, or to the penny if `exact`."""
        if is_blank(value):
            return ""
        decimals = 2 if exact and (numbers.get_currency_precision(self.currency) or value % 1) else 0
        rounded = _rounded(value, decimals)
        return _sign(rounded, signed) + self._with_currency(self.number(abs(rounded), decimals))

    def short(self, value: float, *, money: bool = False) -> str:
        """For axes and large figures: 950, 12.5k, £1.25m."""
        if is_blank(value):
            return ""
        size = float(f"{abs(value):.3g}")
        scale, suffix = next(unit for unit in _UNITS if size >= unit[0] or unit[0] == 1)
        digits = self.number(size / scale, None) + suffix
        return _sign(value, False) + (self._with_currency(digits) if money else digits)

    def percent(self, share: float, decimals: int = 0, *, signed: bool = False) -> str:
        return "" if is_blank(share) else f"{self.number(100 * share, decimals, signed=signed)}%"

    def chance(self, share: float) -> str:
        """A forecast is never certain, so it never reads 0% or 100%."""
        if is_blank(share):
            return ""
        if share < SLIGHTEST_CHANCE:
            return "under 1%"
        return "over 99%" if share > 1 - SLIGHTEST_CHANCE else self.percent(share)

    def day(self, day: date, *, weekday: bool = False, year: bool = True) -> str:
        if is_blank(day):
            return ""
        return f"{f'{day:%a} ' if weekday else ''}{day.day} {day:%b}{f' {day.year}' if year else ''}"

    def month(self, day: date) -> str:
        return "" if is_blank(day) else f"{day:%b %Y}"

    def cell(self, column: Column, value: Any) -> str:
        """A value as its table shows it."""
        if is_blank(value):
            return ""
        match column.kind:
            case Kind.DATE:
                return self.day(value)
            case Kind.FLAG:
                return "Yes" if value else ""
            case Kind.MONEY:
                return self.money(value, exact=column.decimals != 0)
            case Kind.SHARE if column.is_chance:
                return self.chance(value)
            case Kind.SHARE:
                return self.percent(value, column.decimals or 0)
            case Kind.INTEGER | Kind.NUMBER:
                return self.number(value, 0 if column.kind is Kind.INTEGER else column.decimals)
            case Kind.CHOICE:
                return value[:1].upper() + value[1:]
        return str(value)

    def _with_currency(self, digits: str) -> str:
        pattern = self.locale.currency_formats["standard"]
        return (pattern.prefix[0] + digits + pattern.suffix[0]).replace("¤", self.currency_sign)


DEFAULT_FORMATS = Formats()
_UNITS = ((1e9, "bn"), (1e6, "m"), (1e3, "k"), (1, ""))


def _rounded(value: float, decimals: int) -> float:
    """A half goes away from zero, as in a spreadsheet. Python's own goes to the even neighbour."""
    value = float(value)
    return value if value.is_integer() else round(math.nextafter(value, 2 * value), decimals)


def _sign(value: float, always: bool) -> str:
    return "−" if value < 0 else "+" if always and value > 0 else ""
