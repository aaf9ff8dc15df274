"""The spectators whom adopted plans add to every forecast of crowds and takings."""

from manager_desk.engine.plans.spectators import AddedCrowds
from manager_desk.records.club import Club, remembered
from manager_desk.records.plans import AdoptedCrowds


@remembered
def adopted_crowds(club: Club) -> list[AddedCrowds]:
    """As far as the crowd model has not yet learnt of them from the matches since."""
    plans = club.documents(AdoptedCrowds).values()
    adopted = [plan for plan in plans if plan.adopted_on and plan.adopted_on <= club.today.date()]
    causes = (cause.unlearnt(club.today) for plan in adopted for cause in plan.causes)
    return [cause for cause in causes if cause.adds_any]
