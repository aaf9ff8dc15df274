"""Injuries, suspensions and other reasons why a player cannot be picked."""

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.engine.squad.availability import not_over
from manager_desk.errors import BadValue
from manager_desk.formats import Formats, counted, is_blank
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.squad import ABSENCES
from manager_desk.storage.change import Change, Record

ASKED = ABSENCES.only("reason", "since", "back").columns


def in_words(absences: pd.DataFrame, formats: Formats, day: pd.Timestamp) -> pd.Series:
    """By player, such as "Injured till 14 Jan"."""
    words: dict[int, list[str]] = {}
    for player, reason, since, back in absences[ABSENCES.names].to_numpy():
        starts = f" from {formats.day(since, year=False)}" if since > day else ""
        ends = "" if is_blank(back) else f" till {formats.day(back, year=(back - day).days > 300)}"
        words.setdefault(int(player), []).append(reason.capitalize() + starts + ends)
    return pd.Series({player: "; ".join(each) for player, each in words.items()}, dtype="str")


def statuses(club: Club) -> pd.Series:
    """Every squad member who is out, will be, has left or has yet to join."""
    squad = club.squad
    today = club.today
    day = club.formats.day
    coming = {player: f"Joins {day(when)}" for player, when in squad.joined[squad.joined > today].items()}
    gone = {player: f"Left {day(when)}" for player, when in squad.left[squad.left <= today].items()}
    out = in_words(not_over(club.table(ABSENCES), today), club.formats, today)
    return pd.Series(out.to_dict() | coming | gone, dtype="str")


def yet_to_join(club: Club, day: pd.Timestamp) -> tuple[Notice, ...]:
    """Says why they are missing, which under View > As of may be half the squad."""
    if not (later := int((club.squad.joined > day).sum())):
        return ()
    return (Notice(f"This leaves out {counted(later, 'player')} joining after {club.formats.day(day)}."),)


def rule_out(player: int, values: Record) -> Edit:
    if values["since"] and values["back"] and values["back"] <= values["since"]:
        raise BadValue("“Back on” must come after “Out from”.", "back")
    return Edit("Rule a player out", lambda change: change.add(ABSENCES, [{**values, "player_id": player}]))


def bring_back(player: int, today: pd.Timestamp) -> Edit:
    def end(change: Change) -> None:
        absences = not_over(change.read(ABSENCES), today)
        change.delete(ABSENCES, absences.index[absences.player_id == player])

    return Edit("Make a player available", end)
