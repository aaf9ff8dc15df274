"""The gate by ticket type, with season-ticket holders and free entries apart from those who paid."""

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import LARGEST_CROWD

ADMISSIONS = ("paid", "season", "free")
TICKET_COUNTS = Table(
    "ticket counts",
    (
        Column("ticket", label="Ticket type", required=True),
        Column("admission", Kind.CHOICE, required=True, choices=ADMISSIONS),
        Column("people", Kind.INTEGER, low=0, high=LARGEST_CROWD),
    ),
)


def ticket_types(tickets: pd.DataFrame) -> dict[str, str]:
    """The admission of each type in TICKET_COUNTS: those that pay first, and then as they occur."""
    types = dict(zip(tickets.ticket, tickets.admission, strict=True))
    return dict(sorted(types.items(), key=lambda item: ADMISSIONS.index(item[1])))


def people_by_type(tickets: pd.DataFrame) -> pd.DataFrame:
    """A row for each `match_id`, and a column for each of the `ticket_types`."""
    people = tickets.pivot_table("people", "match_id", "ticket", "sum")
    return people.reindex(columns=list(ticket_types(tickets))).set_axis(people.index.astype("int64"))


def mean_by_admission(tickets: pd.DataFrame) -> dict[str, float]:
    """How many people a match came in on each of the ADMISSIONS."""
    matches = max(tickets.match_id.nunique(), 1)
    return {each: tickets.people[tickets.admission == each].sum() / matches for each in ADMISSIONS}
