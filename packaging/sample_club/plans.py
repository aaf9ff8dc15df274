"""Three plans that the board is weighing."""

from datetime import date
from typing import cast

from manager_desk.engine.plans.changes import Borrow, Build, PlanChange, SeasonTickets
from manager_desk.queries.plans.circumstances import asking_terms
from manager_desk.queries.squad.worth import worth_of_scouted
from manager_desk.records.club import Club
from manager_desk.records.desk import Desk
from manager_desk.records.plans import add_plan

SUMMER = date(2027, 5, 1)


def invent(desk: Desk) -> None:
    club = Club(desk)
    best = int(cast(int, worth_of_scouted(club).lead.idxmax()))
    lights = Build(
        name="New floodlights", cost=60_000, grant=24_000, earns=4_800, since=SUMMER, until=date(2027, 7, 31)
    )
    plans: dict[str, list[PlanChange]] = {
        f"Sign {club.scouted.name[best]}": [asking_terms(club).signing(best)],
        "Season tickets at £240": [SeasonTickets(old_price=210, price=240, sold=0.95, since=SUMMER)],
        "Floodlights, on a loan": [lights, Borrow(amount=36_000, interest=0.075, months=60, since=SUMMER)],
    }
    for name, changes in plans.items():
        desk.apply(add_plan(name, changes))
