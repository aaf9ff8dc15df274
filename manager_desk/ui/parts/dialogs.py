"""Small questions, and asking where a file is. Only the system's file dialogs block."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMainWindow, QWidget

from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.preferences import Preferences
from manager_desk.ui.style import follow_theme


class Dialog(QDialog):
    """Shown with `open()`, and deleted when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        follow_theme(self)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def tell(
    parent: QWidget, title: str, text: str, actions: Mapping[str, Callable[[], object]] | None = None
) -> None:
    """Say something, and offer what can be done about it. The last action is the advised one."""
    dialog = Dialog(parent, title)
    buttons = [button("Cancel" if actions else "Close", dialog.reject)]
    for name, action in (actions or {}).items():
        buttons.append(button(name, dialog.accept))
        buttons[-1].clicked.connect(lambda *_, action=action: action())
    buttons[-1].setDefault(True)
    buttons[-1].setProperty("role", "primary")
    dialog.setLayout(column(label(title, "sentence"), label(text), row(STRETCH, *buttons, gap=8), margin=20))
    dialog.setMinimumWidth(460)
    dialog.open()


def ask_save_path(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix, such as {".png": "Picture"}. The path always has one of them."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    purpose = "clubs" if ".club" in kinds else "exports"
    suggestion = Preferences().folder(purpose) / (
        re.sub(r'[\\/:*?"<>|\s]+', " ", name).strip() + next(iter(kinds))
    )
    chosen, chosen_filter = QFileDialog.getSaveFileName(
        _styled(parent), title, str(suggestion), ";;".join(filters)
    )
    if not chosen:
        return None
    path = Path(chosen)
    Preferences().set_folder(purpose, path.parent)
    if path.suffix.lower() in kinds:
        return path
    path = Path(chosen + filters.get(chosen_filter, next(iter(kinds))))
    # The system asked about replacing the name as typed, not this one.
    return ask_save_path(parent, f"{path.name} already exists", path.stem, kinds) if path.exists() else path


def ask_open_paths(parent: QWidget, title: str, name_filter: str) -> list[Path]:
    purpose = "clubs" if "*.club" in name_filter else "imports"
    chosen, _ = QFileDialog.getOpenFileNames(
        _styled(parent), title, str(Preferences().folder(purpose)), name_filter
    )
    if chosen:
        Preferences().set_folder(purpose, Path(chosen[0]).parent)
    return list(map(Path, chosen))


def ask_folder(parent: QWidget, title: str, purpose: str = "exports") -> Path | None:
    chosen = QFileDialog.getExistingDirectory(_styled(parent), title, str(Preferences().folder(purpose)))
    return Path(chosen) if chosen else None


def _styled(parent: QWidget) -> QWidget:
    """Qt's own file dialog takes its parent's style sheet, and the main window has none."""
    return parent.menuBar() if isinstance(parent, QMainWindow) else parent
