"""Build the application that needs no Python, in dist/, and check that it writes a board pack."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QImageReader

from manager_desk.records.opening import SAMPLE_CLUB
from manager_desk.shipped import MANUAL, RESOURCES

HERE = Path(__file__).parent
BUILD = HERE.parents[1] / "build"
DIST = HERE.parents[1] / "dist"
APPLICATION = DIST / "manager-desk"
REGISTRATION = {
    "linux": ["register.sh", "manager-desk.desktop", "manager-desk.xml"],
    "win32": ["register.cmd"],
}
# Stripping everything would break the libraries that their wheels have patched.
WITH_DEBUG_SYMBOLS = ("libpython*", "python3*/**/*.so", "kiwisolver/*.so", "fontTools/**/*.so", "regex/*.so")


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    QImageReader(str(RESOURCES / "icons" / "app.svg")).read().save(str(BUILD / "icon.png"))
    folders = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    PyInstaller.__main__.run(
        [str(HERE / "manager-desk.spec"), "--noconfirm", "--log-level", "WARN", *folders]
    )
    for name in REGISTRATION.get(sys.platform, []):
        shutil.copy(HERE / name, APPLICATION)
    if sys.platform == "linux":
        unstripped = [
            file for pattern in WITH_DEBUG_SYMBOLS for file in APPLICATION.glob(f"_internal/{pattern}")
        ]
        subprocess.run(["strip", "--strip-debug", *unstripped], check=True)
    gather_licences(APPLICATION / "licences")
    with tempfile.TemporaryDirectory() as scratch:
        club = shutil.copy(SAMPLE_CLUB, scratch)
        subprocess.run([APPLICATION / "manager-desk", "report", club, Path(scratch, "pack.pdf")], check=True)
    size = sum(file.lstat().st_size for file in APPLICATION.rglob("*"))
    print(f"Built {APPLICATION}: {size / 1e6:.0f} MB")


def gather_licences(folder: Path) -> None:
    """Python's, Qt's and, on Debian and Ubuntu, those of the system libraries that were bundled."""
    shutil.copytree(MANUAL / "licences", folder)
    for place in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for licence in Path(place).glob("LICENSE.txt"):
            shutil.copy(licence, folder / "Python.txt")
    if shutil.which("dpkg"):
        libraries = [f"*/{library.name}" for library in APPLICATION.glob("_internal/lib*.so*")]
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            for licence in Path("/usr/share/doc", package).glob("copyright"):
                shutil.copy(licence, folder / f"{package}.txt")


if __name__ == "__main__":
    main()
