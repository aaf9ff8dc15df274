"""The gate by ticket type, and the tickets sold in advance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from manager_desk.engine.attendance.advance_sales import SALES_COUNTS
from manager_desk.engine.attendance.tickets import TICKET_COUNTS
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.prices import ticket_key
from manager_desk.engine.names import name_key
from manager_desk.errors import BadValue
from manager_desk.formats import is_blank
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.finance import PRICES
from manager_desk.records.matches import MATCH_ID, MATCHES
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored, always, from_day

# A row is known once its match has been played, which only a query that joins the two can tell.
TICKETS = Stored(
    "tickets",
    (MATCH_ID, *TICKET_COUNTS.columns, Column("imported", Kind.INTEGER)),
    "ticket count",
    known=always,
)
ADVANCE_SALES = Stored(
    "advance_sales",
    (MATCH_ID, SALES_COUNTS["sold"], Column("counted_on", Kind.DATE, required=True)),
    "count of sales",
    known=from_day("counted_on"),
)


@dataclass(frozen=True)
class TicketEdits(RowEdits):
    """A table with a row for each match. `types` gives the ticket type and admission of each column."""

    table: Stored = TICKETS
    can_add: bool = False
    can_delete: bool = False
    types: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        for match_id, cells in changed.items():
            _save_counts(change, match_id, {self.types[name]: people for name, people in cells.items()})
        return []


def add_ticket_type(match_id: int, values: Record) -> Edit:
    """`values` is a row of TICKET_COUNTS. A type exists for as long as some match has it."""

    def save(change: Change) -> None:
        if name_key(values["ticket"]) in map(name_key, change.read(TICKETS).dropna(subset="people").ticket):
            raise BadValue("There is already a ticket type of that name.", "ticket")
        people = 0 if is_blank(values["people"]) else values["people"]
        _save_counts(change, match_id, {(values["ticket"], values["admission"]): people})

    return Edit("Add ticket type", save)


def store_imported_tickets(change: Change, tickets: pd.DataFrame) -> None:
    """`tickets` has a `match_id` beside TICKET_COUNTS. What the sheet has not changed is left alone.

    It may also have each ticket's `price`, where the sheet's headings give one.
    """
    stored = change.read(TICKETS)
    spellings = {name_key(name): name for name in stored.ticket}
    tickets = tickets.assign(ticket=[spellings.get(name_key(name), name) for name in tickets.ticket])
    days = change.read(MATCHES).date
    tickets = tickets[tickets.match_id.isin(days.index)]  # the user may have deleted some
    if "price" in tickets:
        _store_prices(change, tickets.assign(since=tickets.match_id.map(days)))
    tickets = tickets.groupby(["match_id", "ticket"], as_index=False, sort=False).agg(
        admission=("admission", "first"), people=("people", "sum"), imported=("people", "sum")
    )
    known = stored.reset_index()[["id", "match_id", "ticket", "imported"]].astype({"match_id": "int64"})
    paired = tickets.merge(known, "left", ["match_id", "ticket"], suffixes=("", "_before"))
    changed = paired[paired.id.notna() & (paired.imported != paired.imported_before)]
    change.update(TICKETS, changed[["people", "imported"]].set_axis(changed.id.astype("int64")))
    change.add(TICKETS, paired.loc[paired.id.isna(), TICKETS.names])


def set_advance_sales(match_id: int, values: Record, day: date) -> Edit:
    """`values` holds `sold` and `counted_on`. `day` is the one being viewed. A blank withdraws that count."""
    counted_on = pd.Timestamp(values["counted_on"])
    if counted_on > pd.Timestamp(day):
        raise BadValue("That day has not come yet.", "counted_on")

    def save(change: Change) -> None:
        if counted_on > change.read_rows(MATCHES, [match_id]).date.iloc[0]:
            raise BadValue("Advance sales are counted on the day of the match at the latest.", "counted_on")
        counts = change.read(ADVANCE_SALES)
        change.delete(
            ADVANCE_SALES, counts.index[(counts.match_id == match_id) & (counts.counted_on == counted_on)]
        )
        if not is_blank(values["sold"]):
            change.add(ADVANCE_SALES, [{**values, "match_id": match_id}])

    return Edit("Record advance sales", save)


def _store_prices(change: Change, tickets: pd.DataFrame) -> None:
    """Each price that the list lacks, from the first match at which it was charged."""
    listed = change.read(PRICES)
    paid = tickets[(tickets.admission == "paid") & (tickets.price > 0)]
    spellings = {ticket_key(name): name for name in listed.ticket}
    paid = paid.assign(ticket=[spellings.get(ticket_key(name), name) for name in paid.ticket])
    firsts = paid.sort_values("since", kind="stable").drop_duplicates(["ticket", "price"])
    known = set(zip(listed.ticket, listed.price, strict=True))
    is_new = [each not in known for each in zip(firsts.ticket, firsts.price, strict=True)]
    change.add(PRICES, PRICES.conform(firsts.loc[is_new]))


def _save_counts(change: Change, match_id: int, counts: Mapping[tuple[str, str], float | None]) -> None:
    """The match's crowd, and how many paid, follow the tickets unless they were given some other way."""
    before = _tickets_of(change, match_id)
    for (ticket, admission), people in counts.items():
        if rows := before.index[before.ticket == ticket].tolist():
            change.update(TICKETS, {rows[0]: {"people": people}})
        else:
            row = {"match_id": match_id, "ticket": ticket, "admission": admission, "people": people}
            change.add(TICKETS, [row])
    match = change.read_rows(MATCHES, [match_id]).iloc[0]
    old = _totals(before)
    new = _totals(_tickets_of(change, match_id))
    follows = {name: is_blank(match[name]) or match[name] == old[name] for name in new}
    # While only some of a known crowd's tickets are typed, they do not say how many paid.
    is_whole = follows["attendance"] or match.attendance == new["attendance"]
    follows["paying"] &= is_whole or not is_blank(match.paying)
    change.update(MATCHES, {match_id: {name: total for name, total in new.items() if follows[name]}})


def _tickets_of(change: Change, match_id: int) -> pd.DataFrame:
    tickets = change.read(TICKETS)
    return tickets[tickets.match_id == match_id]


def _totals(tickets: pd.DataFrame) -> dict[str, float | None]:
    crowd = tickets.people.sum()
    paying = tickets.people[tickets.admission == "paid"].sum()
    return {"attendance": crowd or None, "paying": paying if crowd else None}
