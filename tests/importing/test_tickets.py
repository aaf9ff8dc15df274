from manager_desk.records.matches import MATCHES
from manager_desk.records.tickets import TICKETS, TicketEdits

LOG = """Date,Opponents,Adults @ £10,U16 @ £2,Season tickets,Comps,Total
16/08/2025,Brinley,113,32,53,14,212
23/08/2025,Corley,142,40,50,19,251
"""


def people(club, ticket):
    tickets = club.stored(TICKETS)
    return tickets.people[tickets.ticket == ticket].tolist()


def test_a_gate_log_keeps_its_ticket_types_without_their_prices(club):
    club.take(LOG)
    first = club.stored(TICKETS).drop_duplicates("ticket")
    assert first[["ticket", "admission", "people"]].to_numpy().tolist() == [
        ["Adults", "paid", 113],
        ["U16", "paid", 32],
        ["Season tickets", "season", 53],
        ["Comps", "free", 14],
    ]


def test_a_refresh_takes_the_sheets_changes_and_leaves_a_correction(club):
    club.take(LOG)
    first = int(club.stored(MATCHES).index[0])
    club.desk.apply(TicketEdits(types={"adults": ("Adults", "paid")}).edit({first: {"adults": 120}}))
    assert club.stored(MATCHES).loc[first, ["attendance", "paying"]].tolist() == [219, 152]
    club.refresh(LOG.replace("142,40", "140,42").replace("£10", "£11"))
    assert people(club, "Adults") == [120, 140]
    assert people(club, "U16") == [32, 42]


def test_tickets_go_with_their_match_and_do_not_bring_it_back(club):
    club.take(LOG)
    club.edit(lambda change: change.delete(MATCHES, change.read(MATCHES).index[:1]))
    club.refresh(LOG.replace("142,40", "140,42"))
    assert people(club, "Adults") == [140]
