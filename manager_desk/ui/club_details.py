"""The dialogs that start a club and change its details."""

from datetime import date
from functools import partial
from types import SimpleNamespace
from typing import Any

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QImage, QPixmap
from PySide6.QtWidgets import QColorDialog, QWidget

from manager_desk.charts.theme import ink_on
from manager_desk.controllers import details
from manager_desk.engine.columns import Column
from manager_desk.errors import DeskError
from manager_desk.formats import Formats
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.profile import Profile
from manager_desk.storage.club_file import SUFFIX
from manager_desk.ui import region
from manager_desk.ui.opener import ClubOpener
from manager_desk.ui.parts.basics import STRETCH, button, label, row
from manager_desk.ui.parts.dialogs import ask_open_paths, ask_save_path
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.session import Session

CREST_PIXELS = 400


class _DetailsForm(FormDialog):
    def __init__(self, parent: QWidget, session: Any, title: str, values: dict[str, Any], verb: str) -> None:
        super().__init__(parent, session, title, [details.NAME, *details.GROUND], self._edit, verb=verb)
        self._look = {
            part: values.get(part, getattr(Profile(), part)) for part in ("colour", "trim", "crest")
        }
        self.form.add(
            Column("country", help="For public holidays"), Picker("Country", {"": "", **details.countries()})
        )
        self.form.add(Column("currency"), Picker("Currency", details.currencies()))
        self.form.set_values(values)
        self.form.edited.connect(self._follow_country)
        self._colours = {
            part: button(text, partial(self._ask_colour, part))
            for part, text in (("colour", "Club colour…"), ("trim", "Second colour…"))
        }
        self._crest = button("", self._ask_crest)
        self.body.insertLayout(
            self.body.indexOf(self.form) + 1, row(*self._colours.values(), self._crest, STRETCH, gap=8)
        )
        self._show_look()

    def _edit(self, values: dict[str, Any]) -> Edit | None:
        return details.set_details(values | self._look)

    def _follow_country(self, name: str, value: Any) -> None:
        if name == "country" and value:
            self.form.set_values({"currency": details.currency_of(value)})

    def _ask_colour(self, part: str) -> None:
        picker = QColorDialog(self._colour(part), self)
        picker.colorSelected.connect(lambda colour: self._show_look(**{part: colour.name()}))
        picker.open()

    def _ask_crest(self) -> None:
        if self._look["crest"]:
            self._show_look(crest=b"")
            return
        for path in ask_open_paths(self, "Choose the crest", "Pictures (*.png *.jpg *.jpeg *.svg *.gif)")[:1]:
            image = QImage(str(path))
            png = QBuffer()
            if image.isNull():
                self.form.refuse(DeskError(f"{path.name} is not a picture that can be read."))
                return
            fit = Qt.AspectRatioMode.KeepAspectRatio
            smooth = Qt.TransformationMode.SmoothTransformation
            image.scaled(CREST_PIXELS, CREST_PIXELS, fit, smooth).save(png, "PNG")  # type: ignore[call-overload]
            self._show_look(crest=bytes(png.data().data()))

    def _colour(self, part: str) -> QColor:
        return QColor(self._look[part] or ink_on(self._look["colour"]))

    def _show_look(self, **look: Any) -> None:
        self._look |= look
        for part, chooser in self._colours.items():
            swatch = QPixmap(32, 32)
            swatch.fill(self._colour(part))
            chooser.setIcon(swatch)
        self._crest.setText("Remove the crest" if self._look["crest"] else "Crest…")


class DetailsDialog(_DetailsForm):
    def __init__(self, parent: QWidget, session: Session) -> None:
        club = Club(session.desk)
        super().__init__(parent, session, "Club details", details.details(club), "Save")
        name = self.form.fields["name"]
        assert isinstance(name, Entry)
        name.suggest(club.known_clubs)


class NewClubDialog(_DetailsForm):
    """There is no session yet. A form that applies no edit needs only its formats and its day."""

    def __init__(self, window: QWidget, opener: ClubOpener, *, has_sheets: bool = False) -> None:
        formats = Formats(**region.regional_settings())
        country = region.country()
        values = {"country": country, "currency": details.currency_of(country) or "EUR"}
        stand_in = SimpleNamespace(formats=formats, today=date.today())
        super().__init__(window, stand_in, "Start my own club", values, "Create…")
        self._opener = opener
        if has_sheets:
            self.body.insertWidget(
                self.body.indexOf(self.form),
                label("Name your club, and its spreadsheets will be read next.", "muted"),
            )

    def _edit(self, values: dict[str, Any]) -> None:
        edit = super()._edit(values)
        path = ask_save_path(self, "Where shall the club file go?", values["name"], {SUFFIX: "Club file"})
        if path is None:
            raise DeskError("Choose where to keep the club file.")
        if path.exists():
            raise DeskError(f"{path.name} already exists, and is never replaced. Choose another name.")
        self._opener.open(path.stem, lambda opening, formats: opening.start_club(path, edit, formats))
