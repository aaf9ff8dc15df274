"""The dialogs that rule players out, confirm a ban and set the club's rules for bans."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pandas as pd

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad import absence_form
from manager_desk.controllers.squad.absence_form import ASKED, AbsenceChoices, absence_cells, absence_choices
from manager_desk.engine.columns import Column
from manager_desk.engine.squad.availability import CUP_TIED
from manager_desk.errors import BadValue
from manager_desk.formats import counted, is_blank
from manager_desk.records.absences import Discipline, change_absence, confirm_ban, rule_out
from manager_desk.records.edits import Edit
from manager_desk.ui.page import Page
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView


class AbsenceDialog(FormDialog):
    """It shows the fields that the chosen reason has."""

    def __init__(
        self,
        page: Page[Any],
        title: str,
        to_edit: Callable[[dict[str, Any]], Edit],
        values: Mapping[str, Any],
        choices: AbsenceChoices,
    ) -> None:
        super().__init__(page, page.session, title, (), lambda typed: to_edit(absence_cells(typed)))
        self._choices = choices
        self._reason = Picker("Reason", absence_form.REASONS)
        self._competition = Picker("Competition")
        pickers = {
            "reason": self._reason,
            "competition_id": self._competition,
            "pattern": Picker("Misses", absence_form.MISSES),
        }
        if "player_id" in values:
            self.form.add(
                Column("player_id", label="Player"), Picker("Player", {None: "", **choices.players})
            )
        for column in ASKED.columns:
            self.form.add(column, pickers.get(column.name))
        self._reason.edited.connect(self._follow_reason)
        self._reason.set_value(values.get("reason"))
        self._follow_reason()
        self.form.set_values({"since": choices.first_day, **values})

    def _follow_reason(self) -> None:
        reason = self._reason.value()
        if reason == CUP_TIED:
            self._competition.set_choices({**self._choices.cups, None: "Every cup"})
            self._competition.setCurrentIndex(0)
        else:
            self._competition.set_choices({None: "Every competition", **self._choices.competitions})
            self._competition.set_value(None)
        for name in ASKED.names:
            self.form.set_shown(name, name in absence_form.fields_for(reason))


def absence_actions(page: Page[Any], table: TableView) -> dict[str, Callable[[], None]]:
    """For a table of players."""
    return {
        "Rule out…": rule_out_chosen(page, table),
        "Availability": partial(page.session.go_to, PageId.AVAILABILITY),
    }


def rule_out_chosen(page: Page[Any], table: TableView) -> Callable[[], None]:
    """An action on the table's selected players. Unless there are several, the dialog asks who."""

    def to_edit(players: list[int], values: dict[str, Any]) -> Edit:
        if not (chosen := players if len(players) > 1 else values["player_id"]):
            raise BadValue("Choose a player.", "player_id")
        return rule_out(chosen, values, page.session.desk.today)

    def ask() -> None:
        players = table.grid.selected_ids
        if len(players) > 1:
            _open(page, f"Rule out {counted(len(players), 'player')}", partial(to_edit, players), {})
        else:
            _open(page, "Rule out a player", partial(to_edit, players), {"player_id": table.grid.current_id})

    return ask


def ask_to_change(page: Page[Any], absence_id: int, absence: pd.Series) -> None:
    """`absence` has its stored cells and the player's `name`."""
    if is_blank(absence.card_on):
        values = {name: absence[name] for name in ASKED.names}
        _open(page, f"Change the absence of {absence['name']}", partial(change_absence, absence_id), values)
        return
    day = page.session.formats.day(absence.card_on, year=False)
    cause = (
        f"Sent off on {day}."
        if is_blank(absence.bookings)
        else f"Reached {absence.bookings:.0f} bookings on {day}."
    )
    FormDialog(
        page,
        page.session,
        f"The ban for {absence['name']}",
        [absence_form.BAN_LENGTH],
        lambda values: confirm_ban(int(absence.player_id), absence.card_on, values["matches"]),
        values={"matches": absence.matches},
        introduction=f"{cause} Friendlies and postponed matches do not count towards the ban.",
        verb="Confirm",
    ).open()


def ask_for_rules(page: Page[Any], rules: Discipline) -> None:
    FormDialog(
        page,
        page.session,
        "Rules for bans",
        absence_form.RULES,
        absence_form.set_rules,
        values={"red_card_matches": rules.red_card_matches, "bookings": ", ".join(map(str, rules.bookings))},
        introduction="In a season, the first number of bookings costs one match, the second two, and so on.",
    ).open()


def _open(
    page: Page[Any], title: str, to_edit: Callable[[dict[str, Any]], Edit], values: Mapping[str, Any]
) -> None:
    page.run(
        "Opening",
        absence_choices,
        lambda choices: AbsenceDialog(page, title, to_edit, values, choices).open(),
    )
