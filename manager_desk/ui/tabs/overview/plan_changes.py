"""Asking for the terms of a change, and putting it in a plan."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton

from manager_desk.controllers.plans.forms import (
    ChangeForm,
    form_to_edit,
    new_change_form,
    scouted_signing_form,
)
from manager_desk.controllers.plans.page import name_for
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    Crowds,
    CupRun,
    Lose,
    PlanChange,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
)
from manager_desk.queries.plans.circumstances import asking_terms, new_division_changes
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.plans import add_changes, add_plan, check_changes, replace_change
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog

Offer = Callable[[Club], ChangeForm | Sequence[PlanChange]]  # a form to fill in, or changes that are ready
_OFFERS: tuple[dict[str, Offer], ...] = (
    {
        "Sign a scouted player…": scouted_signing_form,
        "Sign someone else…": partial(new_change_form, kind=Sign),
        "Sell or lend out a player…": partial(new_change_form, kind=Sell),
        "Release a player…": partial(new_change_form, kind=Release),
        "Lose a player…": partial(new_change_form, kind=Lose),
    },
    {
        "Change ticket prices…": partial(new_change_form, kind=Prices),
        "Change season ticket prices…": partial(new_change_form, kind=SeasonTickets),
        "Change a line of the books…": partial(new_change_form, kind=ChangeLine),
        "Win or lose a sponsor…": partial(new_change_form, kind=Sponsor),
        "Build something…": partial(new_change_form, kind=Build),
        "Borrow…": partial(new_change_form, kind=Borrow),
    },
    {
        "Suppose promotion": partial(new_division_changes, move=1),
        "Suppose relegation": partial(new_division_changes, move=-1),
        "Suppose a cup run…": partial(new_change_form, kind=CupRun),
        "Suppose other crowds…": partial(new_change_form, kind=Crowds),
    },
)


class ChangeAsker:
    """A plan of None stands for a new one, which the page shows once it is made."""

    def __init__(self, page: Page[Any]) -> None:
        self._page = page

    def menu_button(self, text: str, plan: Callable[[], str | None], role: str = "") -> QPushButton:
        def take_up(offer: Offer) -> None:
            self._take_up(offer, plan())

        opener = button(text, role=role)
        menu = QMenu(opener)
        for group in _OFFERS:
            menu.addSeparator()
            for wording, offer in group.items():
                menu.addAction(wording, partial(take_up, offer))
        opener.setMenu(menu)
        return opener

    def sign(self, players: Sequence[int | None]) -> None:
        """One player's terms are asked for. Several are taken on the terms in the scouting list."""
        if len(players) == 1:
            self._take_up(partial(new_change_form, kind=Sign, player=players[0]), None)
        else:
            self._take_up(lambda club: list(map(asking_terms(club).signing, players)), None)

    def edit(self, plan: str, number: int, change: PlanChange) -> None:
        save = partial(replace_change, plan, number)
        self._page.run("Preparing", partial(form_to_edit, change=change), partial(self._ask, save=save))

    def _take_up(self, offer: Offer, plan: str | None) -> None:
        def go_on(offered: ChangeForm | Sequence[PlanChange]) -> None:
            if isinstance(offered, ChangeForm):
                self._ask(offered, lambda change: self._adding(plan, [change]))
            elif edit := self._adding(plan, offered):
                self._page.apply(edit)

        self._page.run("Preparing", offer, go_on)

    def _adding(self, plan: str | None, changes: Sequence[PlanChange]) -> Edit | None:
        """A new plan is saved a moment later, since naming it reads the club."""
        if plan is not None:
            return add_changes(plan, changes)
        check_changes(changes)
        self._page.run("Saving", lambda club: add_plan(name_for(club, changes), changes), self._start)
        return None

    def _start(self, new_plan: Edit) -> None:
        with self._page.message.refusals():
            self._page.show_subject(self._page.session.apply(new_plan))

    def _ask(self, form: ChangeForm, save: Callable[[PlanChange], Edit | None]) -> None:
        page = self._page
        dialog = FormDialog(
            page,
            page.session,
            form.title,
            (),
            lambda values: save(form.change(values)),
            introduction=form.introduction,
        )
        for column in form.columns:
            choices = form.choices.get(column.name)
            dialog.form.add(column, Picker(column.title, choices) if choices else None)
        dialog.form.set_values(form.values)
        if form.asking:
            dialog.form.fields["player"].edited.connect(partial(self._offer_terms, dialog, form))
        next(iter(dialog.form.fields.values())).setFocus()
        dialog.open()

    def _offer_terms(self, dialog: FormDialog, form: ChangeForm) -> None:
        dialog.form.set_values(form.terms_of(dialog.form.fields["player"].value()))
