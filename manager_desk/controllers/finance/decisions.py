"""The Decisions page: the questions to ask, and the ranking that the answers give."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import ranking_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.finance.ahp import Pair, Ranking, judgement, rank_options
from manager_desk.engine.models.hierarchy import CONSISTENT_BELOW, MOST_COMPARED
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.decisions import Measured, measured_criteria
from manager_desk.queries.plans.outcomes import open_plans
from manager_desk.records.club import Club
from manager_desk.records.decisions import Decision, check_decision
from manager_desk.shipped import RESOURCES

CLEAR_LEAD = 1.1  # the best option must score this many times the next for the verdict to name it
_STRENGTHS = {9: "overwhelmingly", 7: "very much", 5: "clearly", 3: "a little"}  # Saaty's scale
_MEASURES = {
    "result": "Change in profit",
    "risk": "Risk to cash",
    "crowd": "Average crowd to come",
    "points": "League points",
    "promotion": "Promotion",
}
QUESTIONS = Table("questions", (Column("about"), Column("choice", label="Which?"), Column("answer")))


@dataclass(frozen=True)
class DecisionView:
    headline: Headline
    names: list[str]
    plans: list[str]  # that could be options
    name: str | None = None
    decision: Decision | None = None
    chart: Chart | None = None
    sheet: TitledTable | None = None  # a row for each question, with its `question`, `pair` and `ratio`
    ask: int | None = None  # the question that most needs an answer


def usual_criteria() -> str:
    return (RESOURCES / "finance" / "criteria.txt").read_text(encoding="utf-8")


def answers_to(pair: Pair) -> dict[float | None, str]:
    """Saaty's ratios in plain words."""
    _, first, second = pair
    for_first = {float(ratio): f"{first}, {words}" for ratio, words in _STRENGTHS.items()}
    for_second = {1 / ratio: f"{second}, {words}" for ratio, words in reversed(_STRENGTHS.items())}
    return {None: "Choose an answer…"} | for_first | {1.0: "About the same"} | for_second


def decision_view(club: Club, name: str | None = None) -> DecisionView:
    decisions = club.documents(Decision)
    plans = list(open_plans(club))[-(MOST_COMPARED - 1) :]
    if not decisions:
        sentence = "Weigh an event or a plan against others, or against doing nothing."
        return DecisionView(Headline(sentence), [], plans)
    name = name if name in decisions else list(decisions)[-1]
    decision = decisions[name]
    check_decision(decision)
    measured = measured_criteria(club, decision)
    from_plans = {
        pair: ratio
        for each in measured.values()
        for pair, ratio in each.judgements.items()
        if judgement(decision.ratios, pair) is None
    }
    ratios = from_plans | decision.ratios
    ranking = rank_options(decision.criteria, decision.options, ratios)
    rows = pd.DataFrame([_question(ranking, pair, judgement(ratios, pair)) for pair in ranking.pairs])
    for number, (path, *options) in enumerate(ranking.pairs):
        if judgement(from_plans, ranking.pairs[number]):
            rows.loc[number, "answer"] = _figures_compared(club.formats, measured[path], options)
    waiting = rows.index[rows.ratio.isna()].tolist()
    agreement, doubtful = _agreement(club.formats, ranking, waiting)
    sentence, figures = _standing(club.formats, decision, ranking, len(waiting), len(rows))
    notices = tuple(
        Notice(f"Some answers contradict each other. Think again about: {question}", "warning")
        for question in rows.question[doubtful]
    )
    if gone := [plan for plan in decision.plans.values() if plan and plan not in open_plans(club)]:
        notices += (
            Notice(f"No longer among your open plans, so you must judge it yourself: {listed(gone)}."),
        )
    return DecisionView(
        Headline(sentence, (*figures, agreement), notices),
        list(decisions),
        plans,
        name,
        decision,
        ranking_chart(name, pd.DataFrame(ranking.main_shares, decision.options)),
        TitledTable("Questions", QUESTIONS, rows.assign(tone=pd.Series("warning", doubtful))),
        next(iter(waiting + doubtful), None),
    )


def _figures_compared(formats: Formats, measured: Measured, options: list[str]) -> str:
    def worded(figure: float) -> str:
        match measured.measure:
            case "result":
                return about(formats, figure, signed=True)
            case "crowd":
                return formats.number(figure)
            case "points":
                return formats.number(figure, 1, signed=True)
        return formats.chance(figure)

    first, second = (worded(measured.figures[option]) for option in options)
    return f"{_MEASURES[measured.measure]}: {first} against {second}"


def _agreement(formats: Formats, ranking: Ranking, waiting: list[int]) -> tuple[Figure, list[int]]:
    """Of the least consistent set of questions that is fully answered, and the one to revisit, if any."""
    paths = [path for path, _, _ in ranking.pairs]
    finished = sorted(set(paths) - {paths[number] for number in waiting})
    if not finished:
        return Figure("Your answers agree", "–"), []
    worst = max(finished, key=lambda path: ranking.judged[path].consistency_ratio)
    _, ratio, revisit = ranking.judged[worst]
    note = f"{formats.percent(ratio)} at odds; {formats.percent(CONSISTENT_BELOW)} is the limit"
    if revisit is None:
        return Figure("Your answers agree", "Yes", note), []
    return Figure("Your answers agree", "No", note, "warning"), [paths.index(worst) + revisit]


def _question(ranking: Ranking, pair: Pair, ratio: float | None) -> dict[str, object]:
    path, first, second = pair
    offered = _nearest_offered(pair, ratio) if ratio else None
    asked = "which is better" if path in ranking.shares else "which matters more"
    return {
        "pair": pair,
        "about": path[-1] if path else "What matters most",
        "choice": f"{first} or {second}",
        "question": f"{f'{path[-1]}: {asked}' if path else asked.capitalize()}, {first} or {second}?",
        "ratio": offered,
        "answer": answers_to(pair)[offered] if offered else "",
    }


def _nearest_offered(pair: Pair, ratio: float) -> float:
    return min(filter(None, answers_to(pair)), key=lambda each: abs(np.log(each / ratio)))


def _standing(
    formats: Formats, decision: Decision, ranking: Ranking, waiting: int, asked: int
) -> tuple[str, list[Figure]]:
    scores = ranking.scores
    best, second = np.argsort(-scores.round(9), kind="stable")[:2]
    leader = decision.options[best]
    runner_up = decision.options[second]
    if waiting == asked:
        sentence = f"Answer {counted(asked, 'question')} to rank the options."
    elif scores[best] < CLEAR_LEAD * scores[second]:
        opening = "So far it" if waiting else "It"
        sentence = f"{opening} is too close to call between {leader} and {runner_up}."
    else:
        sentence = f"{leader} {'leads so far' if waiting else 'is the best choice'}, ahead of {runner_up}."
    return sentence, [
        Figure("First", formats.percent(scores[best]), leader),
        Figure("Second", formats.percent(scores[second]), runner_up),
        Figure("Answered", f"{asked - waiting} of {asked}", "the rest count as equal" if waiting else ""),
    ]
