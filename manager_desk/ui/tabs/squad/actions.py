"""What the Squad pages share: acting on a table's chosen player."""

from collections.abc import Callable
from typing import Any

from manager_desk.controllers.squad.wording import labels, likely_double
from manager_desk.engine.columns import Column
from manager_desk.records.players import merge_players
from manager_desk.ui.page import Page
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView


def for_chosen(page: Page[Any], table: TableView, action: Callable[[int], object]) -> Callable[[], None]:
    """An action on the table's current player, which asks for one if there is none."""

    def act() -> None:
        if table.grid.current_id is None:
            page.message.say("Click a player in the table first.", "plain", {"Dismiss": page.message.hide})
        else:
            page.message.hide()
            action(table.grid.current_id)

    return act


def ask_to_merge(page: Page[Any], table: TableView, keep: int) -> None:
    """Offer the other selected row, or else the most similar name."""
    players = table.grid.rows.frame
    kept = players.name[keep]
    names = labels(players)
    del names[keep]
    if not names:
        page.message.say("There is nobody else to merge with.", "plain", {"Dismiss": page.message.hide})
        return
    selected = [player for player in table.grid.selected_ids if player != keep]
    words = (
        f"For one player who is listed twice. The name {kept} stays, with the details, marks and absences of "
        "both. Edit > Undo takes it back."
    )
    dialog = FormDialog(
        page,
        page.session,
        "Merge two players",
        (),
        lambda values: merge_players(keep, values["double"]),
        introduction=words,
        verb="Merge",
    )
    dialog.form.add(Column("double", label="Also listed as"), Picker("Also listed as", names))
    dialog.form.set_values({"double": selected[0] if selected else likely_double(players.name, keep)})
    dialog.open()
