"""Past crowds by ticket type."""

import pandas as pd

from manager_desk.charts.attendance.crowds import ticket_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.attendance.view import DATE, VISITORS, CrowdView
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import LARGEST_CROWD
from manager_desk.formats import counted
from manager_desk.queries.attendance.past import TicketSummary, past_homes, ticket_summary
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES

CHARTED_MATCHES = 30
# On offer to a club that has no gate log to name its own.
FIRST_TYPES = {
    "Adults": "paid",
    "Concessions": "paid",
    "Children": "paid",
    "Season tickets": "season",
    "Free": "free",
}
ADMISSION_NAMES = {"paid": "Paid for the match", "season": "Season-ticket holders", "free": "Free entries"}


def ticket_view(club: Club) -> CrowdView:
    """Its `inputs` give the ticket type and admission of each column that can be typed into."""
    summary = ticket_summary(club)
    matches = past_homes(club)
    types = summary.types if summary.is_imported else FIRST_TYPES | summary.types
    names = {ticket: f"ticket_{number}" for number, ticket in enumerate(types)}
    columns = [
        Column(name, Kind.INTEGER, ticket, low=0, high=LARGEST_CROWD) for ticket, name in names.items()
    ]
    rows = matches.join(summary.people.reindex(columns=list(types)).rename(columns=names))
    rows = rows.assign(tone=pd.Series("warning", summary.disagreeing))
    table = Table("tickets", (DATE, VISITORS, *columns, MATCHES["attendance"]))
    charted = summary.people.tail(CHARTED_MATCHES)
    return CrowdView(
        _headline(club, summary),
        ticket_chart(matches.loc[charted.index], charted),
        TitledTable("Tickets", table, rows[::-1]),
        inputs={names[ticket]: (ticket, admission) for ticket, admission in types.items()},
    )


def _headline(club: Club, summary: TicketSummary) -> Headline:
    crowd = sum(summary.means.values())
    if not crowd:
        return Headline("No tickets are on record yet. Type them into the table, or import a gate log.")
    formats = club.formats
    figures = tuple(
        Figure(
            ADMISSION_NAMES[each], formats.number(people), f"a match, or {formats.percent(people / crowd)}"
        )
        for each, people in summary.means.items()
    )
    paid = formats.percent(summary.means["paid"] / crowd)
    sentence = f"In {summary.season}, {paid} of a usual crowd paid for the match."
    text = f"The tickets do not add up to the crowd in {counted(len(summary.disagreeing), 'match')}."
    return Headline(sentence, figures, (Notice(text, "warning"),) if summary.disagreeing else ())
