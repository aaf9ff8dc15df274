"""What this computer remembers between starts. None of it is in a club file."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import platformdirs
from PySide6.QtCore import QByteArray, QSettings

from manager_desk import APPLICATION

RECENT_CLUBS = 8


def data_folder() -> Path:
    return platformdirs.user_data_path(APPLICATION, appauthor=False, ensure_exists=True)


def remove_stored_picture() -> None:
    """Version 1.1.0 left a picture of the Overview, with its cash figures, in the cache."""
    with suppress(OSError):
        (platformdirs.user_cache_path(APPLICATION, appauthor=False) / "overview.png").unlink()


def log_folder() -> Path:
    return platformdirs.user_log_path(APPLICATION, appauthor=False, ensure_exists=True)


class Preferences:
    def __init__(self, folder: Path | None = None) -> None:
        file = (folder or platformdirs.user_config_path(APPLICATION, appauthor=False)) / "preferences.ini"
        self._settings = QSettings(str(file), QSettings.Format.IniFormat)

    @property
    def recent(self) -> list[Path]:
        """Club files, the latest first."""
        return [Path(line) for line in self._text("recent").split("\n") if line]

    def opened(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent if other != path)]
        self._settings.setValue("recent", "\n".join(map(str, paths[:RECENT_CLUBS])))

    @property
    def appearance(self) -> str:
        """System, Light or Dark."""
        return self._text("appearance") or "System"

    @appearance.setter
    def appearance(self, name: str) -> None:
        self._settings.setValue("appearance", name)

    def folder(self, purpose: str) -> Path:
        """Where the user last kept club files, exports or imports."""
        folders = (Path(self._text(f"folders/{purpose}") or platformdirs.user_documents_path()), Path.home())
        return next(filter(Path.is_dir, folders), Path())

    def set_folder(self, purpose: str, path: Path) -> None:
        self._settings.setValue(f"folders/{purpose}", str(path))

    @property
    def geometry(self) -> QByteArray:
        return QByteArray.fromBase64(self._text("geometry").encode())

    @geometry.setter
    def geometry(self, saved: QByteArray) -> None:
        self._settings.setValue("geometry", saved.toBase64().toStdString())

    def as_of(self, club_file: Path) -> date | None:
        day = self._text(_as_of_key(club_file))
        return date.fromisoformat(day) if day else None

    def set_as_of(self, club_file: Path, day: date | None) -> None:
        self._settings.setValue(_as_of_key(club_file), day.isoformat() if day else "")

    def _text(self, key: str) -> str:
        return str(self._settings.value(key, ""))


def _as_of_key(club_file: Path) -> str:
    return f"as_of/{bytes(club_file).hex()}"
