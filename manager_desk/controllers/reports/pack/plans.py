"""The board pack's plans that are still to be decided."""

from typing import TYPE_CHECKING

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.plans.report import plan_section
from manager_desk.controllers.reports.pack.chapter import Chapter
from manager_desk.controllers.reports.plans import is_confidential, plan_parts
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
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
    matters = [f"Whether to adopt the plan “{plan.title}”. {plan.headline.sentence}" for plan in plans]
    if withheld := len(names) - len(shown):
        matters.append(
            f"Whether to adopt {counted(withheld, 'plan')} about players, whose terms are confidential."
        )
    return Chapter(parts, to_decide=tuple(map(Notice, matters)))
