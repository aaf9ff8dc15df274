import subprocess
import sys

from PySide6.QtCore import QObject

from manager_desk.ui import jobs
from manager_desk.ui.loading import with_module

SLOW = ("scipy", "matplotlib", "lightgbm", "manager_desk.importing", "manager_desk.controllers.reports")


def loaded_by(*modules):
    script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_first_screen_loads_no_model_importer_or_report():
    loaded = loaded_by("manager_desk.ui.commands", "manager_desk.ui.tabs.overview")
    assert "manager_desk.controllers.overview.agenda" in loaded
    assert not set(SLOW) & set(loaded)


def test_the_rest_of_this_week_loads_no_matplotlib():
    assert "matplotlib" not in loaded_by("manager_desk.controllers.overview.week")


def test_a_second_click_while_a_module_loads_replaces_the_first(qapp):
    parent, used = QObject(), []
    with_module(parent, "ui.reports", lambda module: used.append(("first", module.__name__)))
    with_module(parent, "ui.reports", lambda module: used.append(("second", module.__name__)))
    jobs.wait_until_quiet()
    assert used == [("second", "manager_desk.ui.reports")]
