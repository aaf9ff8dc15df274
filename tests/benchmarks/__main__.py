"""Run the benchmarks: `python -m tests.benchmarks [AREA ...]`. They print a Markdown table."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

AREAS = (
    "start",
    "importing",
    "squad",
    "team",
    "attendance",
    "finance",
    "mood",
    "outlook",
    "paper",
    "plans",
    "window",
)


def line(timing):
    def cost(seconds, megabytes):
        time = f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
        return f"{time}, {megabytes:.0f} MB" if megabytes else time

    peer = ratio = ""
    if timing.peer_seconds:
        peer = f"{timing.peer}: {cost(timing.peer_seconds, timing.peer_megabytes)}"
        ratio = f"{timing.seconds / timing.peer_seconds:.2g}"
    return f"| {timing.job} | {cost(timing.seconds, timing.megabytes)} | {peer} | {ratio} |"


def main(areas):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.path.append(str(Path(__file__).parents[2] / "packaging"))
    from PySide6.QtWidgets import QApplication

    from manager_desk.app import keep_the_window_live
    from tests.folders import private_folders

    keep_the_window_live(QApplication([]))
    for area in areas:
        print(f"\n| {area} | Manager Desk | peer | ratio |\n|---|---|---|---|")
        with tempfile.TemporaryDirectory() as scratch, private_folders(Path(scratch)):
            for timing in import_module(f"tests.benchmarks.{area}").measure(Path(scratch)):
                print(line(timing), flush=True)


main(sys.argv[1:] or AREAS)
