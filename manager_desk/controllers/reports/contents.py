"""What every report is made from."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from manager_desk.charts.theme import make_theme
from manager_desk.controllers import attendance
from manager_desk.controllers.club import Club
from manager_desk.controllers.overview import final_table
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.reports.on_paper import finance_section, mood_section, squad_section
from manager_desk.controllers.sections import Section

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

SECTIONS = ("Squad", "Attendance", "Finance", "Fan mood", "Season outlook")


def sections(enquiry: Enquiry, titles: Iterable[str] = SECTIONS, *, confidential: bool) -> dict[str, Section]:
    """Those that can be had. The enquiry notes why any other cannot."""
    writers: tuple[Callable[[Club], Section], ...] = (
        partial(squad_section, confidential=confidential),
        attendance.section,
        finance_section,
        mood_section,
        final_table.section,
    )
    asked = {
        title: enquiry.ask(title, write)
        for title, write in zip(SECTIONS, writers, strict=True)
        if title in titles
    }
    return {title: section for title, section in asked.items() if section}


def why_left_out(enquiry: Enquiry, title: str) -> str:
    failure = enquiry.failures.get(title)
    return failure.text if failure else "The club file has no data for it yet."


def club_paper(club: Club) -> "Paper":
    from manager_desk.charts.pdf.paper import Paper  # slow to import, so not until a job needs it

    profile = club.profile
    return Paper(make_theme(profile.colour), club.formats, profile.colour, profile.crest)
