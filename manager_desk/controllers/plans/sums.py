"""A plan's effects on profit in whole units, so that its answer, its changes and its table add up."""

from typing import NamedTuple

from manager_desk.engine.plans.changes import Changes
from manager_desk.engine.rounding import whole, whole_parts
from manager_desk.queries.plans.outcomes import PlanOutcome, plan_outcome
from manager_desk.records.club import Club


class PlanSums(NamedTuple):
    by_change: dict[int, float]
    from_form: float
    from_play_offs: float

    @classmethod
    def of(cls, outcome: PlanOutcome) -> "PlanSums":
        play_offs = outcome.play_off_takings
        parts = whole_parts([outcome.takings.expected - play_offs, play_offs, *outcome.by_change.values()])
        from_form, from_play_offs, *direct = parts.tolist()
        return cls(dict(zip(outcome.by_change, direct, strict=True)), from_form, from_play_offs)

    @property
    def direct(self) -> float:
        return sum(self.by_change.values())

    @property
    def takings(self) -> float:
        return self.from_form + self.from_play_offs

    @property
    def gain(self) -> float:
        return self.direct + self.takings


def yearly_results(club: Club, changes: Changes) -> list[float]:
    """Of this year and the next, if there are books. Together they move by the plan's gain."""
    outcome = plan_outcome(club, changes)
    standing = plan_outcome(club, ()).money
    if standing is None or outcome.money is None:
        return []
    before = [result.expected for result in standing.results]
    gains = [result.expected - old for result, old in zip(outcome.money.results, before, strict=True)]
    return (whole(before) + whole_parts(gains, PlanSums.of(outcome).gain)).tolist()
