"""What is asked of an absence, a ban and the club's rules for bans."""

import re
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from manager_desk.controllers.squad.absences import competition_names
from manager_desk.controllers.squad.wording import labels
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.availability import CUP_TIED, DOUBTFUL, ONE_DAY, OUT, PATTERNS, SUSPENDED
from manager_desk.errors import BadValue
from manager_desk.queries.own_log import coming_fixtures, own_log
from manager_desk.records.absences import ABSENCES, MOST_BOOKINGS, set_discipline
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Record

REASONS = {
    "injured": "Injured",
    "ill": "Ill",
    "working": "Working",
    "away": "Away",
    SUSPENDED: "Banned",
    CUP_TIED: "Cup-tied",
    DOUBTFUL: "Doubtful",
    OUT: "Unavailable",
}
MISSES: dict[str | None, str] = {None: "Every match"}
MISSES |= {pattern: f"Only {pattern}" for pattern in PATTERNS}
ASKED = ABSENCES.only("reason", "since", "back", "matches", "competition_id", "pattern")
BAN_LENGTH = replace(ABSENCES["matches"], required=True, help="0 if there is no ban")
RULES = (
    replace(BAN_LENGTH, name="red_card_matches", label="Matches for a red card", help=""),
    Column("bookings", Kind.TEXT, "Bookings that bring a ban", "Such as 5, 10, 15; blank if they never do"),
)


@dataclass(frozen=True)
class AbsenceChoices:
    players: dict[int, str]
    first_day: pd.Timestamp  # that a new absence can cost a match
    competitions: dict[int, str]  # this season's
    cups: dict[int, str]


def absence_choices(club: Club) -> AbsenceChoices:
    log = own_log(club)
    has_played_today = (log.played & (log.date == club.today)).any()
    season = log[
        log.season.isin([*coming_fixtures(club).season, *log.season[-1:]]) & (log.kind != "friendly")
    ]
    names = competition_names(club)
    return AbsenceChoices(
        labels(club.squad[~(club.squad.left <= club.today)]),
        club.today + ONE_DAY if has_played_today else club.today,
        {int(each): names[each] for each in season.competition_id},
        {int(each): names[each] for each in season.competition_id[season.kind == "cup"]},
    )


def fields_for(reason: str) -> set[str]:
    """The names of those of ASKED that such an absence has."""
    own = {SUSPENDED: {"matches", "competition_id"}, CUP_TIED: {"competition_id"}}.get(reason, {"pattern"})
    return {"reason", "since", "back"} | own


def absence_cells(values: Record) -> dict[str, Any]:
    """What the form holds, without whatever was typed for another reason."""
    cells = {**values, **dict.fromkeys(set(ASKED.names) - fields_for(values["reason"]))}
    if cells["matches"] and not cells["since"]:
        raise BadValue("A ban needs the day from which its matches count.", "since")
    return cells


def set_rules(values: Record) -> Edit:
    """From the cells of RULES."""
    words = re.findall(r"[^\s,;]+", values["bookings"] or "")
    if not all(word.isdecimal() and 1 <= int(word) <= MOST_BOOKINGS for word in words):
        raise BadValue(f"Give numbers of bookings from 1 to {MOST_BOOKINGS}, such as 5, 10, 15.", "bookings")
    return set_discipline(int(values["red_card_matches"]), [int(word) for word in words])
