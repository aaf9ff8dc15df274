"""Print what the Windows Python needs, given pyproject.toml."""

import sys
import tomllib
from pathlib import Path

WINDOWS_ONLY = ("colorama", "pefile", "pywin32-ctypes", "tzdata")  # pip on Linux would leave these out

project = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
print(*project["dependencies"], *extras["test"], *extras["build"], *WINDOWS_ONLY, sep="\n")
