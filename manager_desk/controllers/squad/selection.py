"""Picking the team for a match, and the manager's own say in it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.controllers.squad.absences import in_words
from manager_desk.controllers.squad.assessment import assess, assess_anyone
from manager_desk.engine.squad.availability import at_the_club, missing
from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, pick_bench, pick_lineup, rank_formations
from manager_desk.formats import counted
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.records.squad import ABSENCES, BENCH, TEAM_SHEETS, Selection
from manager_desk.storage.change import Change


@dataclass(frozen=True)
class Choice:
    """The best team for a day, around the pins."""

    day: pd.Timestamp
    available: Candidates
    out: pd.Series  # why, by player
    formations: list[Lineup]  # without pins, the best first
    lineup: Lineup
    pins: dict[int, str]  # those that could be honoured
    shirts: pd.DataFrame  # as TEAM_SHEETS, without the match

    @property
    def unpinned(self) -> Lineup:
        return next(lineup for lineup in self.formations if lineup.formation == self.lineup.formation)


@remembered
def choose_team(club: Club, day: pd.Timestamp, cup: bool) -> Choice:
    squad = assess(club)
    selection = club.document(Selection)
    out = in_words(missing(club.table(ABSENCES), day, cup=cup), club.formats, day)
    here = squad.everyone.index[at_the_club(squad.everyone, day)]
    available = squad.among(here.difference(out.index))
    formations = rank_formations(available)
    formation = selection.formation if selection.formation in FORMATIONS else formations[0].formation
    places = FORMATIONS[formation]
    pins = {who: at for who, at in selection.pins.items() if at in (*places, BENCH) and who in available.ids}
    benched = [player for player, place in pins.items() if place == BENCH]
    held = {place: player for player, place in pins.items() if place != BENCH}
    lineup = pick_lineup(available.only(~available.ids.isin(benched)), formation, held)
    starters = zip(places, map(lineup.picks.get, places), strict=True)
    bench = pick_bench(available, lineup, selection.bench, benched)
    shirts = [(place, who, available.at(who, place)[0] if who else np.nan) for place, who in starters]
    subs = [(None, player, squad.everyone.rating[player]) for player in bench]
    frame = pd.DataFrame([*shirts, *subs], columns=["place", "player_id", "rating"])
    ids = frame.player_id.astype(float)
    frame = frame.assign(player_id=ids, name=ids.map(squad.everyone.name), formation=formation)
    return Choice(day, available, out[out.index.isin(here)], formations, lineup, pins, frame)


@remembered
def strongest_team(club: Club) -> tuple[Candidates, Lineup]:
    """For planning: everyone at the club, fit or not, in the chosen formation or else the best."""
    squad = assess_anyone(club)
    formation = club.document(Selection).formation
    everyone = squad.among(squad.players.index)
    lineup = pick_lineup(everyone, formation) if formation in FORMATIONS else rank_formations(everyone)[0]
    return everyone, lineup


def set_formation(formation: str | None) -> Edit:
    """Pins stay wherever the new formation has their place."""

    def save(change: Change) -> None:
        places = [*FORMATIONS[formation], BENCH] if formation else []
        pins = {who: at for who, at in change.document(Selection).pins.items() if at in places}
        change.amend(Selection, formation=formation, pins=pins)

    return Edit("Change formation", save)


def set_bench(size: int) -> Edit:
    return Edit("Change the size of the bench", lambda change: change.amend(Selection, bench=size))


def pin(player: int, place: str, formation: str) -> Edit:
    """Hold the player at that place or on the bench, which holds the formation too."""

    def save(change: Change) -> None:
        others = {
            who: at for who, at in change.document(Selection).pins.items() if at != place or at == BENCH
        }
        change.amend(Selection, formation=formation, pins=others | {player: place})

    return Edit("Pin a player", save)


def unpin(players: Collection[int]) -> Edit:
    def save(change: Change) -> None:
        pins = change.document(Selection).pins
        change.amend(Selection, pins={who: at for who, at in pins.items() if who not in players})

    return Edit(f"Unpin {counted(len(players), 'player')}", save)


def unpin_all() -> Edit:
    return Edit("Unpin everyone", lambda change: change.amend(Selection, pins={}))


def save_sheet(match: int, shirts: pd.DataFrame) -> Edit:
    def save(change: Change) -> None:
        change.delete_where(TEAM_SHEETS, "match_id", match)
        change.add(TEAM_SHEETS, shirts.assign(match_id=match))

    return Edit("Save the team sheet", save)


def discard_sheet(match: int) -> Edit:
    return Edit("Discard the team sheet", lambda change: change.delete_where(TEAM_SHEETS, "match_id", match))
