"""The parts of the program that the first screen does without. They load on a worker when first wanted."""

import threading
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from PySide6.QtCore import QObject, Qt

from manager_desk.ui.jobs import Worker

Use = Callable[[ModuleType], object]

# Hold this while importing. Two threads that enter a package by different modules can deadlock,
# which Python ends with an error in one of them.
one_import_at_a_time = threading.RLock()


def load(name: str) -> ModuleType:
    """The module of that name within `manager_desk`. Call it on a worker."""
    with one_import_at_a_time:
        return import_module(f"manager_desk.{name}")


def with_module(parent: QObject, name: str, use: Use) -> None:
    """Load the module in the background, then use it. A second click meanwhile replaces the first."""
    loader = parent.findChild(_Loader, options=Qt.FindChildOption.FindDirectChildrenOnly) or _Loader(parent)
    loader.run(lambda _: load(name), use)


def load_ahead(parent: QObject, name: str) -> None:
    """Use an idle moment to load what the next click will probably want."""
    Worker(parent).run(lambda _: load(name), lambda _: None)


def with_importer(parent: QObject, use: Use) -> None:
    with_module(parent, "ui.importing", use)


def with_reports(parent: QObject, use: Use) -> None:
    with_module(parent, "ui.reports", use)


class _Loader(Worker):
    """An object's one worker for loading."""
