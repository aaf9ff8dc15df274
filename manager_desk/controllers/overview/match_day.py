"""What is expected of one match, and afterwards how that turned out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.break_even import MatchProfit
from manager_desk.engine.interval import Interval
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import Formats, is_blank
from manager_desk.queries.attendance import match_crowd
from manager_desk.queries.finance.break_even import match_profit
from manager_desk.queries.league.match_day import matches_awaiting_entry, own_chances
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES, MatchEdits

SCORE = tuple(
    replace(MATCHES["home_goals"], name=name, label=label, required=True)
    for name, label in (("goals_for", "Our goals"), ("goals_against", "Their goals"))
)
GATE = MATCHES.only("attendance", "revenue", "expenses").columns
PLAYED_ON = Column("played_on", Kind.DATE, "Played on", "The day to which it was put off", required=True)
EARLY = Column("early", Kind.FLAG, "This match's day has not come, but save its result all the same")


@dataclass(frozen=True)
class MatchForecast:
    """`match` is a row of the club's log. Any of the rest may be None."""

    match: pd.Series
    chances: np.ndarray | None  # win, draw, defeat
    crowd: Interval | None
    money: MatchProfit | None

    def name(self, formats: Formats, today: date) -> str:
        match = self.match
        if is_postponed(match):
            state = "postponed"
        elif match.played:
            state = "no crowd yet" if match.at_home and is_blank(match.attendance) else "already entered"
        else:
            state = "still to come" if is_early(match, today) else "no result yet"
        return f"{opponent_and_place(match)}, {formats.day(match.date, weekday=True, year=False)}: {state}"


def is_postponed(match: pd.Series) -> bool:
    return bool(match.status == "postponed")


def is_early(match: pd.Series, today: date) -> bool:
    return bool(match.date.date() > today and not match.played and not is_postponed(match))


def forecast(enquiry: Enquiry, match: pd.Series) -> MatchForecast:
    match_id = int(str(match.name))
    is_coming = not (match.played or is_postponed(match))
    chances = enquiry.ask(TabId.MATCHES, own_chances, match_id) if is_coming else None
    crowd = enquiry.ask(TabId.ATTENDANCE, match_crowd, match_id) if match.at_home else None
    terms = (match.kind == "cup", match.competition_id)
    money = crowd and enquiry.ask(TabId.FINANCE, match_profit, crowd.expected, *terms)
    return MatchForecast(match, chances, crowd, money)


def matches_to_enter(club: Club) -> list[MatchForecast]:
    offered = matches_awaiting_entry(club)
    if offered.empty:
        raise DeskError("There is no match to enter yet. Add it on the Matches tab.")
    return [forecast(Enquiry(club), match) for _, match in offered.iterrows()]


def record_match(match: pd.Series, values: Mapping[str, Any], today: date, as_of: date | None) -> Edit:
    """`values` holds the `SCORE`, and whichever of the `GATE`, `PLAYED_ON` and `EARLY` the match needs."""
    if is_early(match, today) and not values[EARLY.name]:
        raise BadValue("This match is still to come. Choose another, or tick the box to save it.", EARLY.name)
    goals = [values[column.name] for column in SCORE][:: 1 if match.at_home else -1]
    cells = dict(zip(("home_goals", "away_goals"), goals, strict=True))
    cells |= {column.name: values[column.name] for column in GATE if match.at_home}
    if is_postponed(match):
        cells["date"] = values[PLAYED_ON.name]
        if cells["date"].date() > today:
            raise BadValue("That day has not come yet.", PLAYED_ON.name)
    return replace(MatchEdits(as_of=as_of).edit({int(str(match.name)): cells}), label="Enter the match")


def review(before: MatchForecast, values: Mapping[str, Any], formats: Formats) -> Headline:
    """How the forecast did, now that these values are known."""
    scored, conceded = (int(values[column.name]) for column in SCORE)
    outcome = 1 - int(np.sign(scored - conceded))
    word = ("win", "draw", "defeat")[outcome]
    score = f"{scored}–{conceded}"
    chance = (
        ""
        if before.chances is None
        else f"the chance of a {word} was {formats.chance(before.chances[outcome])}"
    )
    figures = [Figure("Result", score, chance, ("good", "plain", "bad")[outcome])]
    sentence = f"{('Won', 'Drew', 'Lost')[outcome]} {score} against {before.match.opponent}."
    if not before.match.at_home:
        return Headline(sentence, tuple(figures))
    if not is_blank(crowd := values["attendance"]):
        note = "too few earlier crowds to forecast it"
        if expected := before.crowd:
            middle, low, high = map(formats.number, expected)
            side = "below" if crowd < expected.low else "above" if crowd > expected.high else "inside"
            note = f"{formats.number(crowd - expected.expected, signed=True)} on the forecast of {middle}"
            sentence += f" The crowd was {side} its likely range of {low} to {high}."
        figures.append(Figure("Crowd", formats.number(crowd), note))
    amounts = (before.money.takings, before.money.cost) if before.money else (None, None)
    for column, amount in zip(GATE[1:], amounts, strict=True):
        if not is_blank(values[column.name]):
            note = "" if amount is None else f"the forecast was {about(formats, amount)}"
            figures.append(Figure(column.title, formats.money(values[column.name]), note))
    return Headline(sentence, tuple(figures))
