"""Players' contracts, and a warning before one ends."""

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import PageId
from manager_desk.engine.squad.contracts import ending_soon
from manager_desk.formats import Formats, counted, is_blank, listed
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS

MOST_NAMED = 3
TERMS = PLAYERS.only(
    "status", "wage", "weeks_paid", "appearance_money", "goal_money", "value", "contract_ends"
)


def contract_notices(club: Club) -> list[Notice]:
    """One for each day on which any end, the earliest first."""
    ending = club.squad[ending_soon(club.squad, club.today)]
    return [_notice(club, players) for _, players in ending.groupby("contract_ends")]


def terms_in_words(player: pd.Series, formats: Formats) -> dict[str, str]:
    """Those that are given, by their titles."""
    return {
        spec.title: formats.cell(spec, player[spec.name])
        for spec in TERMS.columns
        if not is_blank(player[spec.name])
    }


def _notice(club: Club, players: pd.DataFrame) -> Notice:
    ends = players.contract_ends.iloc[0]
    day = club.formats.day(ends, year=False)
    is_over = ends < club.today
    if len(players) == 1:
        deal = "loan" if players.status.iloc[0] == "loan" else "contract"
        text = f"{players.name.iloc[0]}'s {deal} {'ended' if is_over else 'ends'} on {day}."
        return Notice(text, "warning", PageId.PLAYER, int(players.index[0]))
    who = listed(players.name.tolist()) if len(players) <= MOST_NAMED else counted(len(players), "player")
    text = f"The contracts of {who} {'ended' if is_over else 'end'} on {day}."
    return Notice(text, "warning", PageId.PLAYERS)
