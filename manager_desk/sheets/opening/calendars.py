"""A calendar in the iCalendar format (.ics), as a grid with a row for each event."""

from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from icalendar import Calendar, Component

from manager_desk.progress import Progress
from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.grid import Grid, Unreadable, rectangle
from manager_desk.sheets.opening.regions import local_time

_HEADER = ("Date", "Fixture", "Ground", "Status")
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError)
_zones = cache(available_timezones)


def read_calendar(text: str, country: str, progress: Progress) -> list[Grid]:
    try:
        calendars = Calendar.from_ical(text.encode(), multiple=True)  # a str could be taken for a path
        rows = [
            _row(event, str(calendar.get("X-WR-TIMEZONE", "")), country)
            for calendar in calendars
            for event in calendar.walk("VEVENT")
        ]
    except _FAULTS as error:
        raise Unreadable("is a damaged calendar. Download it again.") from error
    if not rows:
        raise Unreadable("is a calendar with no events in it, or has been cut short.")
    return [Grid("", rectangle([_HEADER, *rows], len(rows), progress))]


def _row(event: Component, zone: str, country: str) -> list[Cell]:
    start = _local(event.decoded("DTSTART"), zone, country) if "DTSTART" in event else ""
    summary, location, status = (
        str(event.get(name, "")).strip() for name in ("SUMMARY", "LOCATION", "STATUS")
    )
    return [start, summary, location.partition(",")[0], status]  # the ground, without its address


def _local(start: date, zone: str, country: str) -> date:
    """A time with a zone of its own is the ground's already. One in UTC has to be moved there."""
    if not isinstance(start, datetime):
        return start
    if start.tzname() != UTC.tzname(None):
        return start.replace(tzinfo=None)
    if zone != "UTC" and zone in _zones():
        return start.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    return local_time(start, country)
