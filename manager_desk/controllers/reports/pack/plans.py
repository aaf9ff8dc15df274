"""The board pack's plans that are still to be decided."""

from typing import TYPE_CHECKING

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.plans.report import plan_section
from manager_desk.controllers.reports.pack.chapter import Chapter
from manager_desk.controllers.reports.plans import is_confidential, plan_parts
from manager_desk.controllers.sections import Section
from manager_desk.engine.plans.changes import is_a_what_if
from manager_desk.errors import NeedsData
from manager_desk.formats import listed
from manager_desk.queries.plans.outcomes import open_plans
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

MOST_PLANS = 3  # the latest; any other is only named


def plans_chapter(club: Club, paper: "Paper", *, confidential: bool) -> Chapter:
    """Unless the pack is `confidential`, plans about players are only counted."""
    names = [name for name, plan in open_plans(club).items() if plan.changes]
    if not names:
        raise NeedsData("No plan is waiting for a decision.")
    shown = [name for name in names if confidential or not is_confidential(club, name)]
    plans = [plan_section(club, name) for name in shown[-MOST_PLANS:]]
    parts = [part for plan in plans for part in plan_parts(paper, f"Plan: {plan.title}", plan)]
    if others := shown[:-MOST_PLANS]:
        parts = paper.with_note(parts, f"Earlier plans that are also open: {listed(others)}.")
    matters = [_matter(club, plan) for plan in plans]
    if withheld := len(names) - len(shown):
        what = "a change" if withheld == 1 else "changes"
        matters.append(f"Whether to go ahead with {what} to the squad. The terms are kept out of this pack.")
    return Chapter(parts, to_decide=tuple(map(Notice, matters)))


def _matter(club: Club, plan: Section) -> str:
    is_a_choice = not is_a_what_if(open_plans(club)[plan.title].changes)
    question = "Whether to go ahead with" if is_a_choice else "How to prepare for"
    return f"{question} “{plan.title}”. {plan.headline.sentence}"
