"""Three plans that the board is weighing."""

from datetime import date

from manager_desk.engine.plans.changes import Borrow, Build, SeasonTickets, Sign
from manager_desk.records.plans import add_plan
from manager_desk.records.players import PLAYERS
from manager_desk.storage.change import Change

SEASON_ENDS = date(2027, 5, 1)
SUMMER = date(2027, 5, 1)


def invent(change: Change) -> None:
    scouted = change.read(PLAYERS, "scouted")
    strikers = scouted[scouted.positions.str.startswith("ST")]
    striker = int(
        strikers.select_dtypes("number")
        .filter(regex="finishing|shooting|pace|dribbling")
        .mean(axis=1)
        .idxmax()
    )
    signing = Sign(player=striker, since=change.today, until=SEASON_ENDS, wage=float(scouted.wage[striker]))
    lights = Build(
        name="New floodlights", cost=60_000, grant=24_000, earns=4_800, since=SUMMER, until=date(2027, 7, 31)
    )
    plans = {
        "A striker until May": [signing],
        "Season tickets at £240": [SeasonTickets(old_price=210, price=240, sold=0.95, since=SUMMER)],
        "Floodlights, on a loan": [lights, Borrow(amount=36_000, interest=0.075, months=60, since=SUMMER)],
    }
    for name, changes in plans.items():
        add_plan(name, changes).action(change)
