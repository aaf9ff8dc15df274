"""Players' contracts, and a warning before one ends."""

from typing import Any

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.views import PlayersView
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.availability import at_the_club
from manager_desk.engine.squad.contracts import ending_soon
from manager_desk.formats import Formats, counted, is_blank, listed
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS

MOST_NAMED = 3
TERMS = PLAYERS.only(
    "status", "wage", "weeks_paid", "appearance_money", "goal_money", "value", "contract_ends"
)


def contract_notices(club: Club, among: pd.DataFrame | None = None) -> list[Notice]:
    """One for each day on which any of the squad's end, or any of those players'. The earliest is first."""
    squad = club.squad if among is None else among
    ending = squad[ending_soon(squad, club.today)]
    return [_notice(club, players) for _, players in ending.groupby("contract_ends")]


def contracts_headline(club: Club) -> Headline:
    here = club.squad[at_the_club(club.squad, club.today)]
    formats = club.formats
    if here[TERMS.names].isna().all(axis=None):
        return Headline("No terms are given yet. Type or paste them into the table, or import a sheet.")
    signed = here[here.status.isin(["contract", "loan"]) | here.contract_ends.notna()]
    verb = "has" if len(signed) == 1 else "have"
    sentence = f"Of your {counted(len(here), 'player')}, {len(signed)} {verb} a contract or a loan."
    figures = []
    if here.wage.count():
        figures.append(
            Figure(
                "Wages a week", formats.money(here.wage.sum()), f"for {counted(here.wage.count(), 'player')}"
            )
        )
    if len(coming := here[here.contract_ends >= club.today]):
        first = coming[coming.contract_ends == coming.contract_ends.min()]
        tone: Tone = "warning" if ending_soon(first, club.today).any() else "plain"
        figures.append(Figure("Next to end", formats.day(first.contract_ends.iloc[0]), _named(first), tone))
    if here.value.count():
        figures.append(
            Figure("Value", formats.money(here.value.sum()), f"of {counted(here.value.count(), 'player')}")
        )
    return Headline(sentence, tuple(figures))


def terms_in_words(player: pd.Series, formats: Formats) -> dict[str, str]:
    """Those that are given, by their titles."""
    return {
        spec.title: _said(spec, player[spec.name], formats)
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
    text = f"The contracts of {_named(players)} {'ended' if is_over else 'end'} on {day}."
    return Notice(text, "warning", PageId.PLAYERS, PlayersView.CONTRACTS)


def _named(players: pd.DataFrame) -> str:
    return listed(players.name.tolist()) if len(players) <= MOST_NAMED else counted(len(players), "player")


def _said(spec: Column, value: Any, formats: Formats) -> str:
    return formats.money(value, exact=value % 1 > 0) if spec.kind is Kind.MONEY else formats.cell(spec, value)
