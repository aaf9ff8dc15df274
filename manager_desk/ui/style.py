"""The theme, applied to Qt."""

from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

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
    stylist = _stylist()
    sheet = _style_sheet(theme)
    if sheet != stylist.sheet:
        QApplication.setPalette(_palette(theme))
        stylist.change(sheet)


def follow_theme(*regions: QWidget) -> None:
    """Keep these parts of the window, and all that they hold, in the theme. None should hold another."""
    for region in regions:
        _stylist().take_on(region)


class _Stylist(QObject):
    """Restyles what is on show at once, and the rest as it appears.

    One style sheet for the whole application would take over a second to change, once every page is built.
    """

    def __init__(self) -> None:
        super().__init__()
        self.sheet = ""
        self._regions: list[QWidget] = []

    def take_on(self, region: QWidget) -> None:
        self._regions = [*filter(isValid, self._regions), region]
        region.setStyleSheet(self.sheet)
        region.installEventFilter(self)

    def change(self, sheet: str) -> None:
        self.sheet = sheet
        for region in filter(isValid, self._regions):
            if region.isVisible():
                region.setStyleSheet(sheet)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_appearing = event.type() == QEvent.Type.Show
        if is_appearing and isinstance(watched, QWidget) and watched.styleSheet() != self.sheet:
            watched.setStyleSheet(self.sheet)
        return False


@cache
def _stylist() -> _Stylist:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    for file in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    font = QFont(FONT)
    font.setPixelSize(13)
    app.setStyle("Fusion")
    app.setFont(font)  # last, since a new style brings back the system's fonts for tables and menus
    return _Stylist()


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
    shades = {
        "sidebar_muted": blend("#ffffff", theme.sidebar, 0.28),
        "sidebar_hover": blend(theme.sidebar, "#ffffff", 0.1),
        "on_fill": ink_on(theme.fill),
        "fill_pressed": blend(theme.fill, theme.text, 0.2),
        "selection": theme.tint(theme.accent, 0.22),
        "outline": blend(theme.border, theme.muted, 0.35),
        "ink": "dark" if ink_on(theme.accent) != "#ffffff" else "light",
    }
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    return sheet.substitute(asdict(theme) | washes | shades, icons=(RESOURCES / "icons").as_posix())
