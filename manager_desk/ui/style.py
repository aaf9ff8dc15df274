"""The theme, applied to Qt."""

from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from manager_desk.charts.theme import FONT, Theme, blend, ink_on
from manager_desk.shipped import RESOURCES

APPEARANCES = ("System", "Light", "Dark")


def is_dark(appearance: str) -> bool:
    if appearance == "System":
        return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return appearance == "Dark"


def request_colour_scheme(appearance: str) -> None:
    """So that the title bar and the system's dialogs match the window."""
    scheme = {"Light": Qt.ColorScheme.Light, "Dark": Qt.ColorScheme.Dark}.get(appearance)
    QGuiApplication.styleHints().setColorScheme(scheme or Qt.ColorScheme.Unknown)


def apply_theme(theme: Theme) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    _prepare(app)
    sheet = _style_sheet(theme)
    if sheet != app.styleSheet():
        app.setPalette(_palette(theme))
        app.setStyleSheet(sheet)
        font = QFont(FONT)
        font.setPixelSize(13)
        app.setFont(font)  # last, since a new style brings back the system's fonts for tables and menus


@cache
def _prepare(app: QApplication) -> None:
    for file in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    app.setStyle("Fusion")


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Base, role.Button, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), blend(theme.card, theme.window, 0.5)),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), ink_on(theme.accent)),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(blend(theme.muted, theme.card, 0.4)))
    return palette


def _style_sheet(theme: Theme) -> str:
    washes = {
        f"{name}_wash": theme.tint(getattr(theme, name)) for name in ("accent", "good", "warning", "bad")
    }
    return Template((RESOURCES / "style.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme) | washes,
        sidebar_muted=blend("#ffffff", theme.sidebar, 0.28),
        sidebar_hover=blend(theme.sidebar, "#ffffff", 0.1),
        on_fill=ink_on(theme.fill),
        fill_pressed=blend(theme.fill, theme.text, 0.2),
        selection=theme.tint(theme.accent, 0.22),
        outline=blend(theme.border, theme.muted, 0.35),
        icons=(RESOURCES / "icons").as_posix(),
        ink="dark" if ink_on(theme.accent) != "#ffffff" else "light",
    )
