"""A plan on paper: alone on one page, and as the board pack's last chapter."""

from typing import TYPE_CHECKING

from manager_desk.charts.pdf.printout import Printout
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.plans.report import plan_section
from manager_desk.controllers.reports.contents import club_paper, opening, printed, printed_table
from manager_desk.controllers.sections import Section
from manager_desk.engine.plans.changes import SquadChange
from manager_desk.records.club import Club
from manager_desk.records.plans import Plan

if TYPE_CHECKING:
    from manager_desk.charts.pdf.flow import Parts
    from manager_desk.charts.pdf.paper import Paper

CHART_HEIGHT = 130  # points


def plan_paper(club: Club, name: str) -> Printout:
    paper = club_paper(club)
    parts = plan_parts(paper, name, plan_section(club, name))
    subject = f"A plan for the board, {club.formats.day(club.today)}"
    subject += ". Confidential" * is_confidential(club, name)
    return printed(paper, parts, Enquiry(club), subject)


def is_confidential(club: Club, name: str) -> bool:
    """Whether it would tell what a player is paid, or that one may come or go."""
    return any(isinstance(change, SquadChange) for change in club.documents(Plan)[name].changes)


def plan_parts(paper: "Paper", title: str, plan: Section) -> "Parts":
    headline = plan.headline
    parts = opening(paper, title, headline.sentence, headline.figures)
    parts += [paper.message(notice.text, notice.tone) for notice in headline.notices]
    for sheet in plan.sheets:
        parts += printed_table(paper, sheet)
    for chart in plan.charts:
        parts += paper.chart(chart, CHART_HEIGHT)
    return paper.one_page([*parts, paper.heading("What this assumes"), paper.words(plan.basis, 9)])
