"""The squad beyond the next match: its depth, its ages, its wages and its progress."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad import planning as charts
from manager_desk.charts.squad.pitch import Shirt, pitch
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.football import PLACES, POSITION_NAMES
from manager_desk.engine.squad.planning import (
    PRIME,
    PROGRESS,
    Cover,
    age_profile,
    best_and_worst_value,
    progress_by_player,
    summarise_progress,
)
from manager_desk.engine.squad.ranking import RankingBasis
from manager_desk.engine.squad.ratings import RATING
from manager_desk.formats import counted, is_blank, listed
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.planning import (
    WAGES,
    depths,
    paid_players,
    players_by_age,
    positions_with,
    rating_history,
)
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.team import strongest_team
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS

MOST_NAMED = 3  # positions in a sentence
DEPTH = Table(
    "depth chart",
    (Column("place"), Column("cover", label="State"), Column("name", label="First choice"), Column("deputy")),
)
AGES = Table("ages", (*PLAYERS.only("name", "positions", "age").columns, RATING))
COVER_WORDS_AND_TONES = {
    Cover.EMPTY: ("Nobody", "bad"),
    Cover.NONE: ("No cover", "bad"),
    Cover.WEAK: ("Weak", "warning"),
    Cover.THIN: ("Thin cover", "warning"),
    Cover.SOUND: ("Covered", "plain"),
}


@dataclass(frozen=True)
class PlanningView:
    headline: Headline
    chart: Chart | None
    sheet: TitledTable


def position_list(positions: list[str]) -> str:
    return listed([POSITION_NAMES[position] for position in positions])


def depth_plan(club: Club) -> PlanningView:
    names = assess(club).everyone.name
    shirts = []
    rows = []
    for depth in depths(club):
        state, tone = COVER_WORDS_AND_TONES[depth.cover]
        queue: list[str] = [] if depth.first is None else names[[depth.first, *depth.deputies]].tolist()
        hover = "\n".join([state, *(f"{rank}. {name}" for rank, name in enumerate(queue, 1))])
        shirts.append(
            Shirt(depth.place, PLACES[depth.place].position, tuple(queue[:2]), hover, tone, depth.first)
        )
        first, deputy, *_ = (*queue, None, None)
        rows.append((depth.place, state, first, deputy, None if depth.cover is Cover.SOUND else tone))
    sheet = TitledTable("Depth chart", DEPTH, pd.DataFrame(rows, columns=[*DEPTH.names, "tone"]))
    return PlanningView(
        _depth_headline(club), pitch("First choices and their deputies", tuple(shirts)), sheet
    )


def _depth_headline(club: Club) -> Headline:
    bare = positions_with(club, Cover.EMPTY, Cover.NONE)
    weak = positions_with(club, Cover.WEAK)
    thin = positions_with(club, Cover.THIN)
    worries = "; ".join(
        f"{words} at {position_list(where) if len(where) <= MOST_NAMED else counted(len(where), 'position')}"
        for words, where in (("uncovered", bare), ("weak", weak), ("thin", thin))
        if where
    )
    figures = (
        Figure("Uncovered", str(len(bare)), "nobody to step in", "bad" if bare else "plain"),
        Figure("Weak", str(len(weak)), "first choice below your standard", "warning" if weak else "plain"),
        Figure("Thin", str(len(thin)), "the deputy is far behind", "warning" if thin else "plain"),
    )
    formation = strongest_team(club)[1].formation
    sentence = f"With everyone fit, your {formation} is {worries or 'covered everywhere'}."
    basis = ranking(club).basis
    if basis is RankingBasis.MARKS:
        return Headline(sentence, figures)
    order = "who has been playing" if basis is RankingBasis.RECORD else "positions alone"
    needs = (
        f"First choices go by {order}. Give each player one overall mark to see where you are weak or thin."
    )
    return Headline(sentence, notices=(Notice(needs, page=PageId.PLAYERS),))


def age_plan(club: Club) -> PlanningView:
    players = players_by_age(club)
    sheet = TitledTable("Ages", AGES, players.sort_values("age", ascending=False, kind="stable"))
    if players.empty:
        return PlanningView(
            Headline("Give your players ages or dates of birth to see the profile."), None, sheet
        )
    number = club.formats.number
    ages = age_profile(players.age, players.starts)
    bands = {f"Under {PRIME[0]}": ages.young, "In their prime": ages.prime, f"Over {PRIME[1]}": ages.old}
    figures = tuple(
        Figure(title, number(n), f"{starters} in the best XI") for title, (n, starters) in bands.items()
    )
    sentence = f"The squad's average age is {number(ages.mean, 1)}"
    sentence += (
        "." if is_blank(ages.starters_mean) else f", and the best XI's is {number(ages.starters_mean, 1)}."
    )
    return PlanningView(Headline(sentence, figures), charts.age_profile(players, PRIME), sheet)


def wage_plan(club: Club) -> PlanningView:
    players = paid_players(club).assign(tone=None)
    if players.empty:
        advice = Headline("Give your players marks and wages to see who is good value.")
        return PlanningView(advice, None, TitledTable("Wages", WAGES, players))
    money = club.formats.money
    wages = assess(club).players.wage
    figures = [Figure("Weekly wages", money(wages.sum()), f"for {counted(wages.count(), 'player')}")]
    sentence = "Wages are in line with ratings."
    if extremes := best_and_worst_value(players.wage, players.going):
        bargain, dearest = extremes
        players["tone"] = pd.Series({bargain: "good", dearest: "bad"})
        sentence = f"{players.name[bargain]} is the best value, and {players.name[dearest]} the worst."
        for title, player in (("Best value", bargain), ("Worst value", dearest)):
            note = f"{players.name[player]}; going rate {money(players.going[player])}"
            figures.append(Figure(title, money(players.wage[player]), note))
    sheet = TitledTable("Wages", WAGES, players.sort_values("wage", ascending=False, kind="stable"))
    chart = charts.rating_against_wage(players)
    return PlanningView(Headline(sentence, tuple(figures)), chart, sheet)


def progress_plan(club: Club, player: int | None) -> PlanningView:
    """The chart picks out that player, or else the most improved."""
    history = rating_history(club)
    rows = progress_by_player(history)
    sheet = TitledTable("Progress", PROGRESS, rows)
    if rows.empty:
        return PlanningView(Headline("Give your players marks to follow their progress."), None, sheet)
    chart = charts.progress(history, player if player is not None and player in rows.index else rows.index[0])
    summary = summarise_progress(rows)
    if not summary.players:
        sentence = "Nobody has been marked twice yet. Change a player's marks on a later day to see progress."
        return PlanningView(Headline(sentence), chart, sheet)
    number = club.formats.number
    figures = (
        Figure("Improved", number(summary.improved), "by 1 or more out of 100", "good"),
        Figure("Declined", number(summary.declined), "by 1 or more out of 100"),
        Figure(
            "Average change",
            number(summary.mean_change, 1, signed=True),
            f"over {counted(summary.players, 'player')}",
        ),
    )
    top = rows.iloc[0]
    rise = f"{number(top.change, 1, signed=True)} since {club.formats.month(top.since)}"
    sentence = f"{top['name']} has come on most: {rise}." if top.change > 0 else "Nobody's rating has risen."
    return PlanningView(Headline(sentence, figures), chart, sheet)
