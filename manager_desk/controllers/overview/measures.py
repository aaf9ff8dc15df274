"""The outlook's figures, worded once for the Overview, the what-ifs and the board pack."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Tone
from manager_desk.controllers.finance.cash_flow import lowest_figure
from manager_desk.controllers.finance.wording import about, likely
from manager_desk.controllers.overview import prospects
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.prospects import Supposition, finish, this_season
from manager_desk.controllers.pages import TabId
from manager_desk.engine.league.season import Season
from manager_desk.formats import Formats, ordinal, roughly

WORRYING, ALARMING = 0.2, 0.5  # chances of relegation


class Measure(NamedTuple):
    """A figure, the amount behind it, and how to word a difference in that amount."""

    figure: Figure
    amount: float = 0
    difference: Callable[[float], str] = lambda _: ""


def measures(enquiry: Enquiry, supposed: Supposition = ()) -> dict[str, Measure]:
    """Whichever can be had of: points, position, each of `zone_chances`, crowd, result and cash."""
    club, formats = enquiry.club, enquiry.club.formats
    found = dict(_league(this_season(club), finish(club, supposed), formats))
    if crowd := enquiry.ask(TabId.ATTENDANCE, prospects.total_crowd, supposed):
        exact = crowd.low == crowd.high
        middle, low, high = (formats.number(end if exact else roughly(end)) for end in crowd)
        figure = Figure("Total crowd", middle, "as recorded" if exact else f"likely {low} to {high}")
        found["crowd"] = Measure(figure, crowd.middle, lambda by: formats.number(roughly(by, 2), signed=True))
    if result := enquiry.ask(TabId.FINANCE, prospects.year_end_result, supposed):
        figure = Figure("Year-end result", about(formats, result.middle), likely(formats, *result[1:]))
        found["result"] = _money(figure, result.middle, formats)
    if cash := enquiry.ask(TabId.FINANCE, prospects.lowest_cash, supposed):
        found["cash"] = _money(lowest_figure(club, "Lowest cash", *cash), cash.middle, formats)
    return found


def zone_places(season: Season) -> dict[str, np.ndarray]:
    """The positions in each zone that the league has. Where nobody is promoted, the prize is the title."""
    zones = season.rules.zones(len(season.table))
    places = {zone: np.flatnonzero(zones == zone) + 1 for zone in dict.fromkeys(zones.tolist()) if zone}
    return places if "promotion" in places else {"title": np.array([1]), **places}


def zone_chances(season: Season, chances: pd.DataFrame) -> pd.DataFrame:
    """Each club's chance of each of the `zone_places`."""
    return pd.DataFrame({zone: chances[places].sum(axis=1) for zone, places in zone_places(season).items()})


def place_span(first: int, last: int) -> str:
    """Such as "2nd to 7th", or just "1st"."""
    return ordinal(first) if first == last else f"{ordinal(first)} to {ordinal(last)}"


def _league(season: Season, end: prospects.Finish, formats: Formats) -> Iterator[tuple[str, Measure]]:
    own = end.clubs.loc[season.club]
    points = Figure("Final points", formats.number(own.points), _likely(own, "points", formats.number))
    yield "points", Measure(points, own["mean"], lambda by: formats.number(by, 1, signed=True))
    if season.rivals != "known":
        return
    place = Figure("Final position", ordinal(int(own.position)), _likely(own, "position", ordinal))
    mean_place = end.chances.loc[season.club] @ end.chances.columns
    yield "position", Measure(place, -mean_place, lambda by: f"{formats.number(by, 1, signed=True)} places")
    chances = zone_chances(season, end.chances).loc[season.club]
    for zone, places in zone_places(season).items():
        chance, note = chances[zone], f"finishing {place_span(places[0], places[-1])}"
        is_open = len(end.path) > 1 or 0 < round(chance, 6) < 1
        value = formats.chance(chance) if is_open else "Yes" if chance else "No"
        figure = Figure(zone.capitalize(), value, note, _zone_tone(zone, chance))
        yield zone, Measure(figure, chance, lambda by: formats.percent(by, signed=True))


def _likely(own: pd.Series, name: str, word: Callable[[int], str]) -> str:
    low, high = int(own[f"{name}_low"]), int(own[f"{name}_high"])
    return f"likely {word(low)} to {word(high)}" if low < high else ""


def _zone_tone(zone: str, chance: float) -> Tone:
    if zone == "relegation":
        return "bad" if chance >= ALARMING else "warning" if chance >= WORRYING else "plain"
    return "good" if chance >= 0.5 else "plain"


def _money(figure: Figure, amount: float, formats: Formats) -> Measure:
    figure = replace(figure, tone="bad" if amount < 0 else "plain")
    return Measure(figure, amount, lambda by: formats.money(roughly(by, 2), signed=True))
