"""The preview of a picture to post."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.reports.posters import SIZES, PictureKind, picture, picture_subjects
from manager_desk.records.club import Club
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.reports.preview import Draft, PreviewDialog, Recipe, as_image
from manager_desk.ui.session import Session

TALLEST = 600  # of the picture on screen


class PictureDialog(PreviewDialog):
    kinds: Mapping[str, str] = {".png": "Picture"}
    save_words = "Save…"

    def __init__(self, parent: QWidget, session: Session, kind: PictureKind, subject: Any = None) -> None:
        super().__init__(parent, session, "Picture to post")
        self._kind = Picker("Picture", {each: each.value for each in PictureKind})
        self._kind.set_value(kind)
        self._kind.edited.connect(self._change_kind)
        self._subject = Picker("Of", {subject: ""})
        self._subject.hide()  # until there is something to choose
        self._subject.edited.connect(self.refresh)
        self._shape = Picker(
            "Shape", {name: f"{name}, {size[0]} × {size[1]}" for name, size in SIZES.items()}
        )
        self._shape.edited.connect(self.refresh)
        self.buttons.insertWidget(2, button("Copy", self._copy))
        about = label("It holds no ratings, wages, money or reasons for absence.", "muted")
        self.lay_out(about, self._kind, self._subject, self._shape)

    def recipe(self) -> Recipe:
        kind = self._kind.value()
        wanted = self._subject.value()
        shape = self._shape.value()

        def draft(club: Club) -> Draft:
            post = picture(club, kind, wanted, shape)
            name = f"{post.name} {shape.lower()}"
            return Draft(post.printout, name, post.caution, picture_subjects(club, kind, wanted))

        return draft

    def shown_width(self) -> int:
        width, height = SIZES[self._shape.value()]
        return min(self.page_width, TALLEST * width // height)

    def show_draft(self, draft: Draft) -> None:
        self._subject.set_choices(draft.extra.names)
        self._subject.set_value(draft.extra.chosen)
        self._subject.setVisible(bool(draft.extra.names))

    def saved(self) -> None:
        """It stays open, since the other shape is often wanted too."""
        self.message.say("The picture is saved.", "good")

    def _change_kind(self) -> None:
        self._subject.set_choices({})
        self._subject.hide()
        self.refresh()

    def _copy(self) -> None:
        self.hand_out(lambda draft: as_image(draft.printout.pages()[0]), self._copied)

    def _copied(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self.message.say("The picture is copied. Paste it into your post.", "good")
