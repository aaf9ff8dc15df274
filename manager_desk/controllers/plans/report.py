"""Plans for the board, each on a page."""

import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.plans.answer import plan_headline
from manager_desk.controllers.plans.caveats import assumptions
from manager_desk.controllers.plans.chain import cash_chart, chain_table
from manager_desk.controllers.plans.descriptions import describe
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.plans.changes import Changes
from manager_desk.errors import NeedsData
from manager_desk.queries.plans.outcomes import open_plans
from manager_desk.records.club import Club

_CHANGES = Table("changes", (Column("change"), Column("terms")), "change")


def plan_section(club: Club, name: str) -> Section:
    """Its answer and cash; its changes and the chain, as two tables; and its assumptions, as the basis."""
    if name not in open_plans(club):
        raise NeedsData("Only a plan that is still to be decided has a paper.")
    changes = open_plans(club)[name].changes
    headline = plan_headline(club, changes)
    warnings = tuple(notice for notice in headline.notices if notice.page is None)
    chart = cash_chart(club, {name: changes})
    return Section(
        name,
        Headline(headline.sentence, headline.figures, warnings),
        (chart,) if chart else (),
        (changes_table(club, "The changes", changes), chain_table(club, {name: changes})),
        " ".join(assumptions(club, changes)),
    )


def changes_table(club: Club, title: str, changes: Changes) -> TitledTable:
    rows = pd.DataFrame([describe(club, change) for change in changes], columns=_CHANGES.names)
    return TitledTable(title, _CHANGES, rows)
