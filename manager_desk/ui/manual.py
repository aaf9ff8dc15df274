"""The manual, read from the files in docs/, and About."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from manager_desk.shipped import MANUAL
from manager_desk.ui.parts.basics import STRETCH, button, column, row
from manager_desk.ui.parts.dialogs import Dialog

CONTENTS = "README"
PICTURE_WIDTH = 760


def show_page(parent: QWidget, page: str) -> None:
    ManualDialog(parent, "Manual", page).show()


def show_about(parent: QWidget) -> None:
    version = import_module("importlib.metadata").version("manager-desk")  # too slow for start-up
    ManualDialog(parent, f"About Manager Desk {version}", "about").show()


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, page: str) -> None:
        super().__init__(parent, title)
        self.browser = _Browser()
        back = button("Back", self.browser.backward)
        back.setEnabled(False)
        self.browser.backwardAvailable.connect(back.setEnabled)
        contents = button("Contents", lambda: self.browser.open_page(CONTENTS))
        buttons = row(back, contents, STRETCH, button("Close", self.reject), gap=8)
        self.setLayout(column((self.browser, 1), buttons, margin=12))
        self.resize(880, 640)
        self.browser.open_page(page)


class _Browser(QTextBrowser):
    """Follows links within the manual, and no others."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Manual")
        self.document().setDocumentMargin(18)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._space_out)

    def open_page(self, name: str) -> None:
        self.setSource(QUrl.fromLocalFile(MANUAL / f"{name}.md"))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not resource:
            return resource
        picture = QImage.fromData(resource)
        picture.setDevicePixelRatio(max(1, picture.width() / PICTURE_WIDTH))
        return picture

    def _follow(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if target.isLocalFile() and (MANUAL / target.toLocalFile()).is_file():
            self.setSource(target)

    def _space_out(self) -> None:
        """Qt's Markdown is cramped, and takes no style sheet."""
        block = self.document().begin()
        while block.isValid():
            shape = block.blockFormat()
            shape.setLineHeight(120, shape.LineHeightTypes.ProportionalHeight.value)
            if shape.headingLevel():
                shape.setTopMargin(18)
            shape.setBottomMargin(3 if block.textList() else 0 if QTextCursor(block).currentTable() else 8)
            if block.previous().textList() and not block.textList():
                shape.setTopMargin(max(shape.topMargin(), 10))
            QTextCursor(block).setBlockFormat(shape)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(5)
                grid.setBorderCollapse(True)
                grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(self.palette().mid())
                table.setFormat(grid)
