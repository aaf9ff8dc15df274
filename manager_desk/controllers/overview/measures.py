"""The outlook's figures, worded once for the Overview, the what-ifs and the board pack."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from manager_desk.controllers.answers import Figure, Tone
from manager_desk.controllers.finance.cash_flow import lowest_figure
from manager_desk.controllers.finance.wording import about, likely, span
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import Link, PageId, TabId
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.interval import Interval
from manager_desk.engine.league.simulation import AssumedResults
from manager_desk.engine.outlook.finish import PLAY_OFFS_FOR, Finish
from manager_desk.engine.rounding import whole
from manager_desk.formats import Formats, ordinal, roughly
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.projection import financial_years
from manager_desk.queries.league.finish import finish
from manager_desk.queries.league.table import this_season
from manager_desk.queries.outlook.money import lowest_cash, year_end_result
from manager_desk.queries.outlook.supporters import total_crowd

LIKELY = 0.5
WORRYING = 0.2  # chance of relegation


@dataclass(frozen=True)
class Measure:
    """A figure and the amount behind it. Those that cannot be compared have no amount."""

    figure: Figure
    amount: float | None = None
    shown: float | None = None  # the amount as the figure rounds it, so that differences subtract
    written: Callable[..., str] = str  # takes `signed`
    span: str = ""  # its likely range, such as "3,900 to 4,800"

    def gain_over(self, other: "Measure") -> float | None:
        return None if self.shown is None or other.shown is None else self.shown - other.shown


def measures(enquiry: Enquiry, assumed: AssumedResults = ()) -> dict[str, Measure]:
    """Whichever can be had of: points, position, each zone of the table, crowd, result and cash."""
    club = enquiry.club
    formats = club.formats
    end = finish(club, assumed)
    points = Figure("Final points", formats.number(end.points.expected), _likely(end.points, formats.number))
    mean = end.clubs.points_mean[club.name]
    found = {"points": Measure(points, mean, round(end.points.expected), formats.number)}
    if this_season(club).rivals == "known":
        found |= {
            "position": _position(end, formats),
            **_zones(end, formats, end.zone_chances.columns.tolist()),
        }
    elif ties := this_season(club).own_ties:
        found |= _zones(end, formats, ["promotion" if ties[0].for_promotion else "relegation"])
    if crowd := enquiry.ask(TabId.ATTENDANCE, total_crowd, assumed):
        found["crowd"] = _crowd(crowd, formats)
    return found | money_measures(enquiry, assumed)


def money_measures(enquiry: Enquiry, assumed: AssumedResults = ()) -> dict[str, Measure]:
    """Whichever can be had of the financial year's result and the lowest cash of the next twelve months."""
    club = enquiry.club
    formats = club.formats
    found = {}
    if result := enquiry.ask(TabId.FINANCE, year_end_result, assumed):
        label = f"Result, {financial_years(club)[calendar(club).year]}"
        figure = Figure(label, about(formats, result.expected), likely(formats, *result[1:]))
        found["result"] = _money(figure, result, formats, PageId.YEAR_END)
    if cash := enquiry.ask(TabId.FINANCE, lowest_cash, assumed):
        month = cash_outlook(club).lowest_month
        label = (
            "Cash low, now" if month is None else f"Lowest month-end cash, {formats.month(first_day(month))}"
        )
        found["cash"] = _money(lowest_figure(club, label, *cash), cash, formats, PageId.CASH)
    return found


def place_span(first: int, last: int) -> str:
    """Such as "2nd to 7th", "1st or 2nd", or just "1st"."""
    if first == last:
        return ordinal(first)
    return f"{ordinal(first)} {'or' if last == first + 1 else 'to'} {ordinal(last)}"


def _position(end: Finish, formats: Formats) -> Measure:
    """The place shown is a whole one. A gain is in the mean place, so it says that it is an average."""

    def places_gained(count: float, *, signed: bool = False) -> str:
        places = f"{formats.number(count, 1, signed=signed)} places"
        return f"{places} on average" if signed else places

    place = Figure("Final position", ordinal(int(end.position.expected)), _likely(end.position, ordinal))
    mean = end.clubs.position_mean[end.club]
    return Measure(place, -mean, -round(mean, 1), places_gained)


def _zones(end: Finish, formats: Formats, zones: list[str]) -> dict[str, Measure]:
    found = {}
    for zone in end.zone_chances.columns.intersection(zones):
        chance = end.zone_chances[zone][end.club]
        is_settled = end.is_over and chance in (0, 1)
        value = ("Yes" if chance else "No") if is_settled else formats.chance(chance)
        figure = Figure(zone.capitalize(), value, _ways_into(zone, end), _zone_tone(zone, chance))
        found[zone] = Measure(figure, chance, whole(100 * chance) / 100, formats.percent)
    return found


def _ways_into(zone: str, end: Finish) -> str:
    has_play_offs = PLAY_OFFS_FOR.get(zone) in end.zones
    if zone not in end.zones or (has_play_offs and end.zone_chances[PLAY_OFFS_FOR[zone]][end.club] == 1):
        return "by the play-offs"
    places = place_span(end.zones[zone][0], end.zones[zone][-1])
    return f"{places}, or by the play-offs" if has_play_offs else f"finishing {places}"


def _likely(interval: Interval[float], word: Callable[[int], str]) -> str:
    return (
        f"likely {word(int(interval.low))} to {word(int(interval.high))}"
        if interval.low < interval.high
        else ""
    )


def _zone_tone(zone: str, chance: float) -> Tone:
    if zone in ("relegation", "relegation play-offs"):
        return "bad" if chance >= LIKELY else "warning" if chance >= WORRYING else "plain"
    return "good" if chance >= LIKELY else "plain"


def _crowd(crowd: Interval[float], formats: Formats) -> Measure:
    is_exact = crowd.low == crowd.high
    expected, low, high = (formats.number(end if is_exact else roughly(end)) for end in crowd)
    figure = Figure(
        "Total crowd",
        expected,
        "as recorded" if is_exact else f"likely {low} to {high}",
        link=Link(PageId.COMING_MATCHES),
    )
    shown = crowd.expected if is_exact else roughly(crowd.expected)
    return Measure(figure, crowd.expected, shown, formats.number, "" if is_exact else f"{low} to {high}")


def _money(figure: Figure, amount: Interval[float], formats: Formats, workings: PageId) -> Measure:
    figure = replace(figure, tone="bad" if amount.expected < 0 else "plain", link=Link(workings))
    is_exact = figure.value == formats.money(amount.expected)  # as a known bank balance is
    shown = whole(amount.expected) if is_exact else roughly(amount.expected)
    return Measure(figure, amount.expected, shown, formats.money, span(formats, amount.low, amount.high))
