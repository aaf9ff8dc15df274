"""Why a player cannot be picked, in words."""

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.formats import Formats, counted, is_blank
from manager_desk.queries.squad.team import open_absences
from manager_desk.records.club import Club
from manager_desk.records.squad import ABSENCES

ASKED = ABSENCES.only("reason", "since", "back").columns


def in_words(absences: pd.DataFrame, formats: Formats, day: pd.Timestamp) -> dict[int, str]:
    """By player, such as "Injured till 14 Jan"."""
    words: dict[int, list[str]] = {}
    for player, reason, since, back in absences[["player_id", "reason", "since", "back"]].to_numpy():
        starts = f" from {formats.day(since, year=False)}" if since > day else ""
        ends = "" if is_blank(back) else f" till {formats.day(back, year=(back - day).days > 300)}"
        words.setdefault(int(player), []).append(reason.capitalize() + starts + ends)
    return {player: "; ".join(each) for player, each in words.items()}


def statuses(club: Club) -> pd.Series:
    """Every squad member who is out, will be, has left or has yet to join."""
    squad = club.squad
    today = club.today
    day = club.formats.day
    coming = {player: f"Joins {day(when)}" for player, when in squad.joined[squad.joined > today].items()}
    gone = {player: f"Left {day(when)}" for player, when in squad.left[squad.left <= today].items()}
    out = in_words(open_absences(club), club.formats, today)
    return pd.Series(dict([*out.items(), *coming.items(), *gone.items()]), dtype="str")


def yet_to_join(club: Club, day: pd.Timestamp) -> tuple[Notice, ...]:
    if not (later := int((club.squad.joined > day).sum())):
        return ()
    return (Notice(f"This leaves out {counted(later, 'player')} joining after {club.formats.day(day)}."),)
