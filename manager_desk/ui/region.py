"""The computer's regional settings, with whatever the user has customised."""

import re
from typing import Any

from PySide6.QtCore import QLocale


def regional_settings() -> dict[str, Any]:
    """As arguments for `Formats`, which is too slow to import before the window shows."""
    locale = QLocale()
    return {
        "locale_name": locale.name(),
        "set_marks": (locale.decimalPoint(), locale.groupSeparator()),
        "set_month_first": is_month_first(locale.dateFormat(QLocale.FormatType.ShortFormat)),
    }


def is_month_first(pattern: str) -> bool | None:
    """From a pattern such as "dd/MM/yyyy". One that starts with the year does not say how 3/4 is meant."""
    first = re.search("[dMy]", pattern)
    return None if first is None or first[0] == "y" else first[0] == "M"


def country() -> str:
    """Its two-letter code, or blank."""
    code = QLocale.territoryToCode(QLocale().territory())
    return code if code.isalpha() else ""
