"""The figures by which plans answer a decision's measurable criteria."""

from typing import NamedTuple

from manager_desk.engine.finance.ahp import Pair, Path, branches, measured_judgements
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.plans.outcomes import PlanOutcome, open_plans, plan_outcome
from manager_desk.records.club import Club
from manager_desk.records.decisions import Decision, Measure

# The differences that make one option overwhelmingly better. They are judgements.
OVERWHELMING_SHARE_OF_INCOME = 0.1
OVERWHELMING_SHARE_OF_CROWD = 0.25
OVERWHELMING_CHANCE = 0.3
OVERWHELMING_POINTS = 6


class Measured(NamedTuple):
    measure: Measure
    figures: dict[str, float]  # by option
    judgements: dict[Pair, float]


def measured_criteria(club: Club, decision: Decision) -> dict[Path, Measured]:
    """A plan that has been deleted or adopted has no figures, nor has one that the data cannot follow."""
    plans = open_plans(club)
    outcomes = {
        option: plan_outcome(club, () if name is None else plans[name].changes)
        for option, name in decision.plans.items()
        if name is None or name in plans
    }
    found = {}
    for path in decision.criteria:
        measure = decision.measures.get(path[-1])
        if measure is None or branches(decision.criteria, path):
            continue
        known = {option: _figure(outcome, measure) for option, outcome in outcomes.items()}
        figures = {option: figure for option, figure in known.items() if figure is not None}
        if len(figures) > 1:
            merits = {option: -figure if measure == "risk" else figure for option, figure in figures.items()}
            judgements = measured_judgements(path, merits, _overwhelming(club, measure))
            found[path] = Measured(measure, figures, judgements)
    return found


def _figure(outcome: PlanOutcome, measure: Measure) -> float | None:
    money = outcome.money
    match measure:
        case "result":
            return outcome.gain.expected
        case "risk" if money:
            return money.chance_below_zero if money.chance_past_limit is None else money.chance_past_limit
        case "crowd":
            return outcome.crowd
        case "points" if outcome.points_added:
            return outcome.points_added.expected
        case "promotion" if outcome.league:
            return outcome.league.promotion
    return None


def _overwhelming(club: Club, measure: Measure) -> float:
    standing = plan_outcome(club, ())
    match measure:
        case "result":
            return OVERWHELMING_SHARE_OF_INCOME * year_figures(club).income if standing.money else 0
        case "crowd":
            return OVERWHELMING_SHARE_OF_CROWD * (standing.crowd or 0)
        case "points":
            return OVERWHELMING_POINTS
    return OVERWHELMING_CHANCE
