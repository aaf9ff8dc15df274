# The PyInstaller recipe. packaging/installers/build_application.py runs it, having drawn the icon first.
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

checkout = Path(SPECPATH).parents[1]
icon = None if sys.platform == "linux" else str(checkout / "build" / "icon.png")

found = Analysis(
    [str(checkout / "manager_desk" / "__main__.py")],
    pathex=[str(checkout)],
    datas=[
        (str(checkout / "resources"), "manager_desk/resources"),
        (str(checkout / "docs"), "manager_desk/docs"),
        (str(checkout / "manager_desk" / "storage" / "schema"), "manager_desk/storage/schema"),
        (str(checkout / "build" / "licences"), "licences"),
        *copy_metadata("manager-desk", recursive=True),  # the dependencies' licences are in their metadata
        *collect_data_files("chardet"),
    ],
    hiddenimports=[
        *collect_submodules("manager_desk"),  # tabs and engines load on first use, by name
        *collect_submodules("chardet"),
        *collect_submodules("holidays"),
        *(f"matplotlib.backends.backend_{kind}" for kind in ("agg", "pdf", "svg")),
    ],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    excludes=[
        *("PIL._avif", "PySide6.QtNetwork", "lxml.objectify", "setuptools", "ssl", "tkinter"),
        *(f"scipy.{part}" for part in ("cluster", "integrate", "interpolate", "io", "signal", "stats")),
        *("hypothesis", "mypy", "networkx", "openpyxl", "pytest", "statsmodels", "pypdf"),
    ],
)

# Qt's GTK, embedded and network plug-ins, its software OpenGL, translations, and data that nothing reads.
UNUSED = re.compile(
    r"qgtk3|eglfs|EglFS|egldevice|qvnc|linuxfb|tuiotouch|Qt6Network|opengl32sw|qdirect2d"
    r"|translations|sample_data|RECORD$"
)
found.datas = [entry for entry in found.datas if not UNUSED.search(entry[0])]
found.binaries = [entry for entry in found.binaries if not UNUSED.search(entry[0])]
if sys.platform == "linux":  # and the system libraries that only those plug-ins needed
    system = [entry for entry in found.binaries if re.fullmatch(r"lib(?!python)[^/]*", entry[0])]
    own = [entry for entry in found.binaries if entry not in system]
    needed = {name for _, source, _ in own for name, _ in get_imports(source)}
    found.binaries = own + [entry for entry in system if entry[0] in needed]

modules = PYZ(found.pure)


def program(name, console):
    # Beside each program and not inside it, Windows' two copies of the code are alike, and NSIS packs them once.
    apart = sys.platform == "win32"
    return EXE(
        modules, found.scripts, exclude_binaries=True, append_pkg=not apart, name=name, console=console, icon=icon
    )


# On Windows a program has either a console or none, so the window and the command are two.
programs = [program("manager-desk", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("Manager Desk", console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name="manager-desk")

if sys.platform == "darwin":
    club_files = {"CFBundleTypeName": "Club file", "CFBundleTypeExtensions": ["club"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name="Manager Desk.app",
        icon=icon,
        bundle_identifier="org.managerdesk.ManagerDesk",
        version=version("manager-desk"),
        info_plist={"CFBundleDocumentTypes": [club_files]},
    )
