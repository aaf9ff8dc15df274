"""After the match: what the form opens with, the one edit that it saves, and how the forecast did."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.match_day import MatchForecast, forecast, is_early, is_postponed
from manager_desk.controllers.squad.absences import in_words
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.match_record import MatchRecord
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import Formats, is_blank
from manager_desk.queries.league.match_day import matches_awaiting_entry
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad.availability import availability
from manager_desk.queries.squad.match_record import LineUpSource, RecordDraft, record_draft
from manager_desk.records.appearances import store_record
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.forecasts import KeptForecast, forecast_key
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.shoot_outs import OUR_KICKS_FIRST, kick_cells
from manager_desk.storage.change import Change

SCORE = tuple(
    replace(MATCHES["home_goals"], name=name, label=label, required=True)
    for name, label in (("goals_for", "Our goals"), ("goals_against", "Their goals"))
)
GATE = MATCHES.only("attendance", "revenue", "expenses").columns
PLAYED_ON = Column("played_on", Kind.DATE, "Played on", "The day to which it was put off", required=True)
EARLY = Column("early", Kind.FLAG, "Save it before its day")
SOURCE_NOTES = {
    LineUpSource.RECORD: "As it was recorded",
    LineUpSource.SAVED_SHEET: "From your team sheet",
    LineUpSource.EXPECTED: "The expected eleven",
}
ALTERED_NOTE = "With your changes"


@dataclass(frozen=True)
class MatchEntry:
    forecast: MatchForecast
    draft: RecordDraft
    out: dict[int, str]  # why, by player


def matches_to_enter(club: Club) -> list[MatchForecast]:
    offered = matches_awaiting_entry(club)
    if offered.empty:
        raise DeskError("There is no match to enter yet. Add it on the Matches tab.")
    return [forecast(Enquiry(club), match) for _, match in offered.iterrows()]


def match_entries(club: Club, match_id: int | None) -> list[MatchEntry]:
    """That match, or else those that are waiting to be entered."""
    log = own_log(club)
    if match_id is None:
        offered = matches_to_enter(club)
    elif match_id in log.index:
        offered = [forecast(Enquiry(club), log.loc[[match_id]].iloc[0])]
    else:
        raise DeskError("That is not one of your club's matches.")
    return [_entry(club, each) for each in offered]


def _entry(club: Club, before: MatchForecast) -> MatchEntry:
    match_id = int(str(before.match.name))
    out = in_words(club, availability(club).missing(match_id), before.match.date)
    return MatchEntry(before, record_draft(club, match_id), out)


def may_have_shoot_out(match: pd.Series, scored: float | None, conceded: float | None) -> bool:
    """After a draw outside the league, or a stored score that had one, such as a second leg's."""
    is_as_stored = (scored, conceded) == (match.goals_for, match.goals_against)
    is_level = scored is not None and scored == conceded
    return (is_level and match.kind != "league") or (is_as_stored and match.decided == "penalties")


def record_match(before: MatchForecast, values: Mapping[str, Any], today: date, as_of: date | None) -> Edit:
    """`values` holds the `SCORE`, and whichever of the form's other fields the match needs."""
    match = before.match
    if is_early(match, today) and not values[EARLY.name]:
        raise BadValue("This match is still to come. Choose another, or tick the box to save it.", EARLY.name)
    goals = [values[column.name] for column in SCORE][:: 1 if match.at_home else -1]
    cells = dict(zip(("home_goals", "away_goals"), goals, strict=True))
    cells |= {column.name: values[column.name] for column in GATE if match.at_home}
    if may_have_shoot_out(match, *(values[column.name] for column in SCORE)):
        cells |= kick_cells(match, values)
    if is_postponed(match):
        cells["date"] = values[PLAYED_ON.name]
        if cells["date"].date() > today:
            raise BadValue("That day has not come yet.", PLAYED_ON.name)
    result = MatchEdits(as_of=as_of).edit({int(str(match.name)): cells})

    def save(change: Change) -> None:
        result.action(change)
        if before.chances is not None:
            crowd = tuple(map(float, before.crowd or ()))
            change.save(KeptForecast(tuple(before.chances.tolist()), crowd), forecast_key(match))

    return replace(result, label="Enter the match", action=save)


def with_record(result: Edit, match: pd.Series, record: MatchRecord, *, has_line_up: bool) -> Edit:
    """The edit that saves a result, saving who played and any ban in the same step."""
    record = deepcopy(record)  # an edit that the file will not take is kept, while the form goes on

    def save(change: Change) -> None:
        result.action(change)
        match_id = int(str(match.name))
        day = change.read_rows(MATCHES, [match_id]).date.iloc[0]  # a postponed match has just been given it
        store_record(change, match_id, day, match.opponent, record, has_line_up=has_line_up)

    return Edit(result.label, save)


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
    ours, theirs = (values.get(column.name) for column in OUR_KICKS_FIRST)
    if ours is not None and theirs is not None and may_have_shoot_out(before.match, scored, conceded):
        kicks = f"{max(ours, theirs):.0f}–{min(ours, theirs):.0f}"
        sentence += f" You {'won' if ours > theirs else 'lost'} the shoot-out {kicks}."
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
    amounts = (before.takings, before.money.cost) if before.money else (None, None)
    for column, amount in zip(GATE[1:], amounts, strict=True):
        if not is_blank(values[column.name]):
            note = "" if amount is None else f"the forecast was {about(formats, amount)}"
            figures.append(Figure(column.title, formats.money(values[column.name]), note))
    return Headline(sentence, tuple(figures))
