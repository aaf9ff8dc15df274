"""The Plans page: one plan's answer and changes, with up to two others beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.plans.answer import SLIGHTEST_POINTS, plan_headline
from manager_desk.controllers.plans.caveats import assumptions
from manager_desk.controllers.plans.chain import cash_chart, chain_table
from manager_desk.controllers.plans.descriptions import Description, describe, player_name
from manager_desk.controllers.plans.figures import standing_figures
from manager_desk.controllers.plans.sums import PlanSums
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.plans.changes import Changes, PlanChange, Sign
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.plans.adoption import adoption
from manager_desk.queries.plans.outcomes import open_plans, plan_outcome
from manager_desk.records.adopting import adopt_plan
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.plans import Plan


@dataclass(frozen=True)
class PlansView:
    names: dict[str, str]  # of every plan, as the list shows it
    others: list[str]  # the open plans with which this one can be compared
    name: str | None
    plan: Plan
    descriptions: list[Description]  # of its changes
    effects: dict[int, str]  # by place, where there are several: what each adds to the result
    headline: Headline
    chain: TitledTable
    chart: Chart | None
    assumptions: dict[str, str]  # under their headings
    compared: int  # how many plans the chain has


def plans_view(club: Club, name: str | None = None, beside: Sequence[str | None] = ()) -> PlansView:
    """Where no plan has that name, it shows the first that is open."""
    everything = club.documents(Plan)
    undecided = open_plans(club)
    standing = plan_outcome(club, ())
    if not everything and standing.league is None and standing.money is None:
        raise NeedsData(
            "A plan is tried against the club's fixtures and books. Bring in either to start.", "matches"
        )
    name = name if name in everything else next(iter(undecided or everything), None)
    plan = everything.get(name or "", Plan())
    shown = {each: undecided[each].changes for each in (name, *beside) if each in undecided}
    return PlansView(
        names={each: each if each in undecided else f"{each} (adopted)" for each in undecided | everything},
        others=[each for each in undecided if each != name],
        name=name,
        plan=plan,
        descriptions=[describe(club, change) for change in plan.changes],
        effects=_effects(club, plan),
        headline=_headline(club, name, plan, shown),
        chain=chain_table(club, shown),
        chart=cash_chart(club, shown),
        assumptions=_assumptions(club, shown),
        compared=len(shown),
    )


def adoption_edit(club: Club, name: str) -> Edit:
    changes = club.document(Plan, name).changes
    return adopt_plan(name, adoption(club, changes), plan_headline(club, changes).sentence)


def name_for(club: Club, changes: Sequence[PlanChange]) -> str:
    """For a new plan."""
    if len(changes) > 1 and all(isinstance(change, Sign) for change in changes):
        first = player_name(club, changes[0]) if isinstance(changes[0], Sign) else ""
        return f"Sign {first} and {counted(len(changes) - 1, 'other')}"
    return describe(club, changes[0]).title


def _assumptions(club: Club, plans: Mapping[str, Changes]) -> dict[str, str]:
    """Each plan's own, then those that all of them share."""
    said = {name: assumptions(club, changes) for name, changes in plans.items()}
    shared = [text for text in next(iter(said.values()), []) if all(text in each for each in said.values())]
    groups = {
        f"“{name}” assumes": [text for text in each if text not in shared] for name, each in said.items()
    }
    groups["Each assumes" if len(plans) > 1 else "What it assumes"] = shared
    return {heading: " ".join(texts) for heading, texts in groups.items() if texts}


def _effects(club: Club, plan: Plan) -> dict[int, str]:
    if plan.adopted_on or len(plan.changes) == 1:
        return {}
    amounts = PlanSums.of(plan_outcome(club, plan.changes)).by_change
    return {place: club.formats.money(amount, signed=True) for place, amount in amounts.items() if amount}


def _headline(club: Club, name: str | None, plan: Plan, shown: Mapping[str, Changes]) -> Headline:
    if name is None:
        sentence = (
            "Try a signing, a price, a loan or another division, and see where it leads before you decide."
        )
        return Headline(sentence, standing_figures(club))
    if plan.adopted_on:
        sentence = f"Adopted on {club.formats.day(plan.adopted_on)}, so it is part of things as they stand."
        return Headline(
            sentence, standing_figures(club), (Notice(f"What it promised then: {plan.promised}"),)
        )
    headline = plan_headline(club, plan.changes)
    return (
        replace(headline, notices=(*headline.notices, _comparison(club, shown)))
        if len(shown) > 1
        else headline
    )


def _comparison(club: Club, plans: Mapping[str, Changes]) -> Notice:
    outcomes = {name: plan_outcome(club, changes) for name, changes in plans.items()}
    richest = max(outcomes, key=lambda name: outcomes[name].gain.expected)
    points = {name: each.points_added.expected for name, each in outcomes.items() if each.points_added}
    if not points or max(points.values()) - min(points.values()) < SLIGHTEST_POINTS:
        return Notice(f"Of these, “{richest}” gives the best result.")
    strongest = max(points, key=lambda name: (points[name], name == richest))
    if strongest == richest:
        return Notice(f"Of these, “{richest}” gives both the best result and the most points.")
    return Notice(f"Of these, “{richest}” gives the best result, and “{strongest}” the most points.")
