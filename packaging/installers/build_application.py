"""Build the application that needs no Python, in dist/, open its window, and pack it for download."""

import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from manager_desk.shipped import MANUAL, RESOURCES

HERE = Path(__file__).parent
BUILD = HERE.parents[1] / "build"
DIST = HERE.parents[1] / "dist"
APPLICATION = DIST / "manager-desk"
BUNDLE = DIST / "Manager Desk.app"
ICON_PIXELS = 512
LINUX_REGISTRATION = ("register.sh", "manager-desk.desktop", "manager-desk.xml")
# Stripping everything would break the libraries that their wheels have patched.
WITH_DEBUG_SYMBOLS = ("libpython*", "python3*/**/*.so", "kiwisolver/*.so", "fontTools/**/*.so", "regex/*.so")


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icons()
    gather_licences(BUILD / "licences")
    folders = ["--workpath", str(BUILD / sys.platform), "--distpath", str(DIST)]
    PyInstaller.__main__.run(
        [str(HERE / "manager-desk.spec"), "--noconfirm", "--log-level", "WARN", *folders]
    )
    name = f"manager-desk-{version('manager-desk')}-{platform.system()}-{platform.machine()}"
    if sys.platform == "darwin":
        check(BUNDLE / "Contents" / "MacOS" / "manager-desk")
        make_disk_image(DIST / f"{name}.dmg")
    elif sys.platform == "linux":
        finish_for_linux()
        check(APPLICATION / "manager-desk")
        shutil.make_archive(str(DIST / name), "gztar", DIST, APPLICATION.name)
    # On Windows, installer.nsi packs the folder, and check_installer.py opens the installed program.


def draw_icons() -> None:
    drawing = QImageReader(str(RESOURCES / "icons" / "app.svg"))
    drawing.setScaledSize(QSize(ICON_PIXELS, ICON_PIXELS))
    drawing.read().save(str(BUILD / "icon.png"))
    Image.open(BUILD / "icon.png").save(BUILD / "icon.ico")


def check(program: Path) -> None:
    subprocess.run([program, "check", BUILD / "checked"], check=True)


def make_disk_image(path: Path) -> None:
    """The application beside a link to Applications, onto which it is dragged."""
    with tempfile.TemporaryDirectory() as volume:
        shutil.copytree(BUNDLE, Path(volume, BUNDLE.name), symlinks=True)
        Path(volume, "Applications").symlink_to("/Applications")
        options = ["-volname", BUNDLE.stem, "-srcfolder", volume, "-format", "UDZO", "-ov"]
        subprocess.run(["hdiutil", "create", *options, path], check=True)


def finish_for_linux() -> None:
    for name in LINUX_REGISTRATION:
        shutil.copy(HERE / name, APPLICATION)
    unstripped = [file for pattern in WITH_DEBUG_SYMBOLS for file in APPLICATION.glob(f"_internal/{pattern}")]
    subprocess.run(["strip", "--strip-debug", *unstripped], check=True)
    if shutil.which("dpkg"):  # the licences of the system libraries that were bundled
        libraries = [f"*/{library.name}" for library in APPLICATION.glob("_internal/lib*.so*")]
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            for licence in Path("/usr/share/doc", package).glob("copyright"):
                shutil.copy(licence, APPLICATION / "_internal" / "licences" / f"{package}.txt")


def gather_licences(folder: Path) -> None:
    """Python's and Qt's. The other libraries' are in their metadata, which the application carries."""
    shutil.copytree(MANUAL / "licences", folder, dirs_exist_ok=True)
    for place in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for licence in Path(place).glob("LICENSE*.txt"):
            shutil.copy(licence, folder / "Python.txt")


if __name__ == "__main__":
    main()
