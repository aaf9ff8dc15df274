"""On Windows: install from the given installer, use the program, install over it, and uninstall.

It replaces, and then removes, any Manager Desk that this user has installed.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import platformdirs
from build_application import BUILD

from manager_desk import APPLICATION
from manager_desk.records.opening import SAMPLE_CLUB

LARGEST_INSTALLER = 150_000_000  # bytes
UNINSTALLING_SECONDS = 120


def main(installer: Path) -> None:
    installed = Path(os.environ["LOCALAPPDATA"], "Programs", APPLICATION)
    program = installed / f"{APPLICATION}.exe"
    shortcut = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{APPLICATION}.lnk")
    evidence = BUILD / "installed"
    require(installer.stat().st_size <= LARGEST_INSTALLER, "the installer is at most 150 MB")

    subprocess.run([installer, "/S"], check=True)
    require(shortcut.exists(), "the Start menu has an entry")
    require(str(program) in club_file_command(), "a club file opens the program")
    subprocess.run([program, "check", evidence], check=True)
    require((evidence / "Board pack.pdf").exists(), f"the window drew every page and a pack, in {evidence}")

    club = Path(shutil.copy(SAMPLE_CLUB, installed))  # the worst place for one
    setting = platformdirs.user_config_path(APPLICATION, appauthor=False, ensure_exists=True) / "kept.ini"
    setting.touch()
    subprocess.run([installer, "/S"], check=True)
    subprocess.run([installed / "manager-desk.exe", "figures", club], check=True, capture_output=True)

    subprocess.run([installed / "Uninstall.exe", "/S"], check=True)
    deadline = time.monotonic() + UNINSTALLING_SECONDS
    while club_file_command() and time.monotonic() < deadline:  # it goes on in a copy of itself
        time.sleep(0.5)
    require(not club_file_command() and not shortcut.exists(), "uninstalling removes the entry and the type")
    require(list(installed.iterdir()) == [club], "uninstalling removes the program and nothing else")
    require(club.read_bytes() == SAMPLE_CLUB.read_bytes(), "the club file is untouched")
    require(setting.exists(), "the settings are kept")
    setting.unlink()
    club.unlink()
    installed.rmdir()
    print(f"{installer.name}: {installer.stat().st_size / 1e6:.0f} MB")


def club_file_command() -> str:
    """What a double click on a club file runs; blank if nothing."""
    key = r"HKCU\Software\Classes\ManagerDesk.Club\shell\open\command"
    found = subprocess.run(["reg", "query", key], capture_output=True, text=True)
    return "" if found.returncode else found.stdout


def require(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"It is not true that {claim}.")
    print(f"Checked: {claim}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
