"""What every report is made from."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING

from manager_desk.charts.theme import make_theme
from manager_desk.controllers import attendance, finance, mood, squad
from manager_desk.controllers.answers import Figure
from manager_desk.controllers.finance.statement import StatementSheet
from manager_desk.controllers.overview import final_table
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.sections import Section
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper, Parts

MOST_CARDS = 4  # across a page
SECTIONS = {  # the title of each tab's section
    **{tab: tab.title for tab in (TabId.SQUAD, TabId.ATTENDANCE, TabId.FINANCE, TabId.MOOD)},
    TabId.OVERVIEW: "Season outlook",
}


def sections(
    enquiry: Enquiry, tabs: Iterable[TabId] = SECTIONS, *, confidential: bool
) -> dict[TabId, Section]:
    """Those that can be had. The enquiry notes why any other cannot."""
    writers: dict[TabId, Callable[[Club], Section]] = {
        TabId.SQUAD: partial(squad.section, confidential=confidential),
        TabId.ATTENDANCE: attendance.section,
        TabId.FINANCE: finance.section,
        TabId.MOOD: mood.section,
        TabId.OVERVIEW: final_table.section,
    }
    asked = {tab: enquiry.ask(tab, write) for tab, write in writers.items() if tab in tabs}
    return {tab: section for tab, section in asked.items() if section}


def why_left_out(enquiry: Enquiry, tab: TabId) -> str:
    failure = enquiry.failures.get(tab)
    return failure.text if failure else "The club file has no data for it yet."


def club_paper(club: Club) -> "Paper":
    from manager_desk.charts.pdf.paper import Paper  # slow to import, so not until a job needs it

    profile = club.profile
    return Paper(make_theme(profile.colour), club.formats, profile.colour, profile.crest)


def printed_statement(paper: "Paper", accounts: StatementSheet) -> "Parts":
    from manager_desk.charts.pdf.statement import statement  # as slow to import as Paper

    parts = statement(paper, accounts.title, accounts.table, accounts.rows, accounts.bands, accounts.gains)
    return [*parts, paper.gap(), paper.words(accounts.signature, 9)]


def figure_cards(paper: "Paper", figures: Iterable[Figure]) -> "Parts":
    """In even rows."""
    cards = [(figure.label, figure.value, figure.note, figure.tone) for figure in figures]
    rows = ceil(len(cards) / MOST_CARDS)
    bounds = [ceil(len(cards) * row / rows) for row in range(1, rows + 1)]
    return [part for start, stop in pairwise([0, *bounds]) for part in paper.figures(cards[start:stop])]
