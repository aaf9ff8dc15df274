import subprocess
import sys

from PySide6.QtCore import QObject

from manager_desk.ui import jobs
from manager_desk.ui.loading import with_module

SLOW = ("scipy", "matplotlib", "lightgbm", "manager_desk.importing", "manager_desk.controllers.reports")


def test_the_first_screen_loads_no_model_importer_or_report():
    script = "import sys, manager_desk.ui.commands, manager_desk.ui.tabs.overview; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "manager_desk.controllers.overview.agenda" in loaded.split()
    assert not set(SLOW) & set(loaded.split())


def test_a_second_click_while_a_module_loads_replaces_the_first(qapp):
    parent, used = QObject(), []
    with_module(parent, "ui.reports", lambda module: used.append(("first", module.__name__)))
    with_module(parent, "ui.reports", lambda module: used.append(("second", module.__name__)))
    jobs.wait_until_quiet()
    assert used == [("second", "manager_desk.ui.reports")]
