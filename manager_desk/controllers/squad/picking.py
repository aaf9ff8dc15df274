"""What the manager can do to the side for a match. Each is one step to undo."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date

import pandas as pd

from manager_desk.engine.squad.lineup import Candidates
from manager_desk.engine.squad.team import Side, arranged, with_stand_ins
from manager_desk.errors import DeskError
from manager_desk.records import team_sheets
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Change


@dataclass(frozen=True)
class Picking:
    """A side that the manager has touched is saved whole, so that nothing else in it moves."""

    match: int | None
    today: date
    side: Side
    is_saved: bool
    last: Side | None
    available: Candidates
    out: dict[int, str]  # why, by player
    pins: dict[int, str]
    bench: int  # its usual size
    dress: Callable[..., pd.DataFrame]  # from a side to its SHIRTS

    def swap(self, player: int, shirt: int) -> Edit:
        """The player takes the shirt at that index, and its wearer takes whatever the player had."""
        self._require_available(player)
        return self._keep("Swap two players", self.side.swapped(player, shirt))

    def save(self) -> Edit:
        return self._keep("Save the team sheet", self.side)

    def repeat_last(self) -> Edit:
        if self.last is None:
            raise DeskError("There is no earlier line-up or saved team sheet to repeat.")
        side = with_stand_ins(self.last, self.available, max(self.bench, len(self.last.bench)))
        return self._keep("Pick the same side as last match", side)

    def take_the_best(self) -> Edit:
        """The side then follows the absences again. With no fixture, pins are all that holds it."""
        edit = self._pinning({}) if self.match is None else team_sheets.discard_sheet(self.match)
        return _together("Pick the best available", edit)

    def set_formation(self, formation: str | None) -> Edit:
        """The manager's own eleven is rearranged, and stays the same eleven."""
        edit = team_sheets.set_formation(formation, self.today)
        if self.is_saved:
            side = arranged(self.available, self.side.picks.values(), self.side.bench, formation)
            return _together(edit.label, edit, self._keep("", side))
        return _together(edit.label, edit, team_sheets.set_pins(self.match, formation, self.pins, self.today))

    def set_bench(self, size: int) -> Edit:
        return self._and_save(
            team_sheets.set_bench(size, self.today), with_stand_ins(self.side, self.available, size)
        )

    def make_captain(self, player: int) -> Edit:
        if player not in self.side.picks.values():
            raise DeskError("Choose a captain from those who start.")
        edit = team_sheets.make_captain(player, self.today)
        if not self.is_saved or self.match is None:
            return edit
        shirts = self.dress(self.side, captains=[player])
        return _together(edit.label, edit, team_sheets.save_sheet(self.match, shirts, self.today))

    def toggle_pins(self, players: Collection[int]) -> Edit:
        """Unpin them if all are pinned, or else pin each where they stand."""
        if all(player in self.pins for player in players):
            return self._pinning({who: place for who, place in self.pins.items() if who not in players})
        places = self.side.places
        if not all(player in places for player in players):
            raise DeskError("Only a player who is in the side or on the bench can be pinned.")
        return self._pinning(self.pins | {player: places[player] for player in players})

    def _and_save(self, edit: Edit, side: Side) -> Edit:
        return _together(edit.label, edit, self._keep("", side)) if self.is_saved else edit

    def _keep(self, label: str, side: Side) -> Edit:
        """A pin that the side goes against is dropped."""
        if self.match is None:
            return _together(label, team_sheets.set_pins(None, side.formation, side.places, self.today))
        edits = [team_sheets.save_sheet(self.match, self.dress(side), self.today)]
        if self.pins:
            pins = dict(self.pins.items() & side.places.items())
            edits.append(team_sheets.set_pins(self.match, side.formation, pins, self.today))
        return _together(label, *edits)

    def _pinning(self, pins: dict[int, str]) -> Edit:
        return team_sheets.set_pins(self.match, self.side.formation, pins, self.today)

    def _require_available(self, player: int) -> None:
        if player not in self.available.ids:
            raise DeskError(f"That player cannot be picked: {self.out.get(player, 'not at the club')}.")


def _together(label: str, *edits: Edit) -> Edit:
    def save(change: Change) -> None:
        for edit in edits:
            edit.action(change)

    return Edit(label, save)
