"""What the Squad pages share: acting on a table's chosen player."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from manager_desk.controllers.squad.absences import ASKED, bring_back, rule_out
from manager_desk.ui.page import Page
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


def absence_actions(page: Page[Any], table: TableView) -> dict[str, Callable[[], None]]:
    def ask(player: int) -> None:
        title = f"Rule out {table.grid.rows.frame.name[player]}"
        today = page.session.desk.today
        to_edit = partial(rule_out, player)
        FormDialog(page, page.session, title, ASKED, to_edit, values={"since": today}).open()

    def end(player: int) -> None:
        page.apply(bring_back(player, pd.Timestamp(page.session.desk.today)))

    return {"Rule out…": for_chosen(page, table, ask), "Available": for_chosen(page, table, end)}
