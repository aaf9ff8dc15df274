"""What adopting a plan would store."""

from manager_desk.engine.plans.changes import Changes, CupRun, Division
from manager_desk.errors import DeskError
from manager_desk.queries.plans.live import live_changes
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.queries.plans.prices import price_rows
from manager_desk.queries.plans.team import lifts, squad_moves
from manager_desk.records.adopting import Adoption, is_an_absence
from manager_desk.records.club import Club


def adoption(club: Club, changes: Changes) -> Adoption:
    """Raises DeskError for a plan that cannot be made real."""
    places = live_changes(club, changes)
    live = tuple(changes[place] for place in places)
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
    transfers = squad_moves([change for place, change in places.items() if not is_an_absence(changes[place])])
    outcome = plan_outcome(club, changes)
    # The forecasts work out the takings of its crowds afresh, at whatever the prices come to be.
    payments = outcome.payments[~outcome.payments.from_crowds].drop(columns="from_crowds")
    return Adoption(
        changes, live, payments, lifts(club, transfers), price_rows(club, live), outcome.added_crowds
    )
