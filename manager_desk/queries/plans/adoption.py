"""What adopting a plan would store."""

from manager_desk.engine.plans.changes import CupRun, Division
from manager_desk.errors import DeskError
from manager_desk.queries.plans.outcomes import Changes, live_changes, plan_outcome
from manager_desk.queries.plans.prices import price_rows
from manager_desk.queries.plans.team import lifts, squad_moves
from manager_desk.records.adopting import Adoption, is_an_absence
from manager_desk.records.club import Club


def adoption(club: Club, changes: Changes) -> Adoption:
    """Raises DeskError for a plan that cannot be made real."""
    live = tuple(live_changes(club, changes).values())
    if not live:
        raise DeskError("This plan has nothing to adopt.")
    if any(isinstance(change, Division | CupRun) for change in live):
        raise DeskError(
            "Promotion, relegation and a cup run are decided on the pitch, and the forecast takes them in "
            "when they happen. Remove them to adopt the rest of this plan."
        )
    if club.desk.as_of:
        raise DeskError("A plan is adopted on today's figures. Go back to today first.")
    # The team sheet allows for absences by itself.
    transfers = [move for move in squad_moves(live) if not is_an_absence(move)]
    return Adoption(
        changes,
        live,
        plan_outcome(club, changes).payments,
        lifts(club, tuple(transfers)),
        price_rows(club, live),
    )
