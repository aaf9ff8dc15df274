"""What every report is made from. ReportLab is slow to import, so nothing loads it until a job needs it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.finance.statement import StatementSheet
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.sections import TitledTable
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.crest import Badge
    from manager_desk.charts.pdf.flow import Parts
    from manager_desk.charts.pdf.paper import Paper
    from manager_desk.charts.pdf.printout import Printout

MOST_CARDS = 4  # across a page
CHART_HEIGHT = 165  # points
UNNAMED = "Your club"


def club_badge(club: Club) -> "Badge":
    from manager_desk.charts.pdf.crest import Badge

    profile = club.profile
    return Badge(club.name or UNNAMED, profile.colour, profile.theme().trim, profile.crest)


def club_paper(club: Club) -> "Paper":
    from manager_desk.charts.pdf.paper import Paper

    return Paper(club.profile.theme(), club.formats, club_badge(club), club.progress)


def printed(paper: "Paper", parts: "Parts", enquiry: Enquiry, subject: str) -> "Printout":
    """With whatever the enquiry could not work out."""
    printout = paper.print(parts, enquiry.club.name or UNNAMED, subject)
    return replace(printout, failures=tuple(failure.text for failure in enquiry.failures.values()))


def printed_table(
    paper: "Paper", sheet: TitledTable | None, *, half: bool = False, toned: Collection[str] = ()
) -> "Parts":
    if sheet is None:
        return []
    return paper.table(sheet.title, sheet.table, sheet.rows, paper.half if half else paper.width, toned)


def side_by_side(paper: "Paper", left: TitledTable | None, right: TitledTable | None) -> "Parts":
    """One that is alone takes the whole width."""
    sheets = [sheet for sheet in (left, right) if sheet and len(sheet.rows)]
    if len(sheets) < 2:
        return [part for sheet in sheets for part in printed_table(paper, sheet)]
    return [paper.beside(printed_table(paper, left, half=True), printed_table(paper, right, half=True))]


def printed_statement(paper: "Paper", accounts: StatementSheet, footnote: str) -> "Parts":
    from manager_desk.charts.pdf.statement import statement

    return statement(
        paper, accounts.title, accounts.table, accounts.rows, accounts.bands, accounts.gains, footnote
    )


def figure_cards(paper: "Paper", figures: Iterable[Figure]) -> "Parts":
    """One row, of the first few that are known."""
    known = [(each.label, each.value, each.note, each.tone) for each in figures if each.is_known]
    return paper.figures(known[:MOST_CARDS])


def opening(paper: "Paper", title: str, answer: str, figures: Iterable[Figure] = ()) -> "Parts":
    """A section's title, answer and figures, which stay on the page of whatever follows them."""
    parts = [paper.title(title), paper.lead(answer), *figure_cards(paper, figures)]
    parts[-1].keepWithNext = True
    return parts
