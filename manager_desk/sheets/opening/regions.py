"""What a file leaves unsaid and a country tells: its code page and its time zone."""

import locale
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.core import default_locale, get_global

WESTERN = "cp1252"
# The countries whose Windows writes Latin letters in another code page.
_LATIN_PAGES = {
    "cp1250": ("AL", "BA", "CZ", "HR", "HU", "MD", "ME", "PL", "RO", "RS", "SI", "SK", "XK"),
    "cp1254": ("AZ", "TR"),
    "cp1257": ("EE", "LT", "LV"),
}


def latin_code_page(country: str) -> str:
    """That of the country, such as "PL", or of this computer if none is given."""
    if not country and locale.getencoding() in _LATIN_PAGES:
        return locale.getencoding()
    country = country or (default_locale() or "").rpartition("_")[2]
    return next((page for page, countries in _LATIN_PAGES.items() if country in countries), WESTERN)


def local_time(moment: datetime, country: str) -> datetime:
    """By the country's clocks if they all agree, or else by this computer's."""
    zones = get_global("territory_zones").get(country, ())
    clocks = {moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for zone in zones}
    return clocks.pop() if len(clocks) == 1 else moment.astimezone().replace(tzinfo=None)
