"""Where the files that ship with the program are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "resources").is_dir() else PACKAGE.parent  # installed, or a checkout

RESOURCES = _ROOT / "resources"
MANUAL = _ROOT / "docs"
