"""The squad beyond the next match: its depth, its ages, its wages and its progress."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad import planning as charts
from manager_desk.charts.squad.pitch import Shirt, pitch
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.squad.assessment import assess
from manager_desk.controllers.squad.selection import strongest_team
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import PLACES, POSITION_NAMES
from manager_desk.engine.squad.planning import Cover, Depth, depth_chart, going_wage
from manager_desk.engine.squad.ratings import rate
from manager_desk.formats import counted, listed
from manager_desk.records.club import Club, remembered
from manager_desk.records.players import PAST_MARKS, PLAYERS
from manager_desk.records.squad import RATING

PRIME = (24, 29)  # ages, by judgement
UNEVEN_PAY = 1.05  # between the best and the worst value, below which nobody is singled out
MOST_NAMED = 3  # positions in a sentence
DEPTH = Table(
    "depth chart",
    (Column("place"), Column("cover", label="State"), Column("name", label="First choice"), Column("deputy")),
)
AGES = Table("ages", (*PLAYERS.only("name", "positions", "age").columns, RATING))
WAGES = Table(
    "wages",
    (
        Column("name"),
        RATING,
        Column("wage", Kind.MONEY, decimals=0),
        Column(
            "going", Kind.MONEY, "Going rate", "What such a rating is usually paid in this squad", decimals=0
        ),
    ),
)
PROGRESS = Table(
    "progress",
    (Column("name"), RATING, Column("change", Kind.NUMBER, decimals=1), Column("since", Kind.DATE)),
)
_TONES = {
    Cover.EMPTY: "bad",
    Cover.NONE: "bad",
    Cover.WEAK: "warning",
    Cover.THIN: "warning",
    Cover.SOUND: "good",
}


@dataclass(frozen=True)
class Plan:
    headline: Headline
    chart: Chart | None
    table: Table
    rows: pd.DataFrame


@remembered
def depths(club: Club) -> list[Depth]:
    return depth_chart(*strongest_team(club), assess(club).standard.threshold)


def positions_with(club: Club, *covers: Cover) -> list[str]:
    found = (POSITION_NAMES[PLACES[depth.place].position] for depth in depths(club) if depth.cover in covers)
    return list(dict.fromkeys(found))


def depth_plan(club: Club) -> Plan:
    names = assess(club).everyone.name
    shirts = []
    rows = []
    for depth in depths(club):
        state = depth.cover.value
        tone = _TONES[depth.cover]
        queue: list[str] = [] if depth.first is None else names[[depth.first, *depth.deputies]].tolist()
        hover = "\n".join([state, *(f"{rank}. {name}" for rank, name in enumerate(queue, 1))])
        shirts.append(Shirt(depth.place, PLACES[depth.place].position, tuple(queue[:2]), hover, tone))
        first, deputy, *_ = (*queue, None, None)
        rows.append((depth.place, state, first, deputy, None if depth.cover is Cover.SOUND else tone))
    chart = pitch("First choices and their deputies", tuple(shirts))
    return Plan(_depth_headline(club), chart, DEPTH, pd.DataFrame(rows, columns=[*DEPTH.names, "tone"]))


def _depth_headline(club: Club) -> Headline:
    bare = positions_with(club, Cover.EMPTY, Cover.NONE)
    weak = positions_with(club, Cover.WEAK)
    thin = positions_with(club, Cover.THIN)
    worries = "; ".join(
        f"{words} at {listed(where) if len(where) <= MOST_NAMED else counted(len(where), 'position')}"
        for words, where in (("uncovered", bare), ("weak", weak), ("thin", thin))
        if where
    )
    figures = (
        Figure("Uncovered", str(len(bare)), "nobody to step in", "bad" if bare else "plain"),
        Figure("Weak", str(len(weak)), "first choice below your threshold", "warning" if weak else "plain"),
        Figure("Thin", str(len(thin)), "the deputy is far behind", "warning" if thin else "plain"),
    )
    formation = strongest_team(club)[1].formation
    return Headline(f"With everyone fit, your {formation} is {worries or 'covered everywhere'}.", figures)


def age_plan(club: Club) -> Plan:
    number = club.formats.number
    players = assess(club).players.dropna(subset="age")
    if players.empty:
        return Plan(
            Headline("Give your players ages or dates of birth to see the profile."), None, AGES, players
        )
    players = players.assign(starts=players.index.isin(strongest_team(club)[1].picks.values()))
    young = players.age < PRIME[0]
    old = players.age > PRIME[1]
    figures = tuple(
        Figure(title, number(among.sum()), f"{(among & players.starts).sum()} in the best XI")
        for title, among in (
            (f"Under {PRIME[0]}", young),
            ("In their prime", ~young & ~old),
            (f"Over {PRIME[1]}", old),
        )
    )
    starters = number(players.age[players.starts].mean(), 1)
    sentence = f"The squad's average age is {number(players.age.mean(), 1)}"
    sentence += f", and the best XI's is {starters}." if starters else "."
    rows = players.sort_values("age", ascending=False, kind="stable")
    return Plan(Headline(sentence, figures), charts.age_profile(players, PRIME), AGES, rows)


def wage_plan(club: Club) -> Plan:
    squad = assess(club)
    money = club.formats.money
    players = squad.rated[squad.rated.wage > 0]
    wages = squad.players.wage
    if players.empty:
        advice = Headline("Give your players marks and wages to see who is good value.")
        return Plan(advice, None, WAGES, players)
    players = players.assign(going=going_wage(players.rating, players.wage), tone=None)
    ratio = players.wage / players.going
    figures = [Figure("Weekly wages", money(wages.sum()), f"for {counted(wages.count(), 'player')}")]
    sentence = "Wages are in line with ratings."
    if ratio.max() >= UNEVEN_PAY * ratio.min():
        bargain = ratio.idxmin()
        dearest = ratio.idxmax()
        players["tone"] = pd.Series({bargain: "good", dearest: "bad"})
        sentence = f"{players.name[bargain]} is the best value, and {players.name[dearest]} the worst."
        for title, player in (("Best value", players.loc[bargain]), ("Worst value", players.loc[dearest])):
            figures.append(
                Figure(title, money(player.wage), f"{player['name']}; going rate {money(player.going)}")
            )
    rows = players.sort_values("wage", ascending=False, kind="stable")
    chart = charts.rating_against_wage("Rating against wage", players)
    return Plan(Headline(sentence, tuple(figures)), chart, WAGES, rows)


def progress_plan(club: Club, player: int | None) -> Plan:
    """The chart picks out that player, or else the most improved."""
    history = _history(club)
    number = club.formats.number
    if history.empty:
        return Plan(Headline("Give your players marks to follow their progress."), None, PROGRESS, history)
    by_player = history.groupby("player_id")
    first = by_player.first()
    rows = by_player.last()
    rows = rows.assign(change=(rows.rating - first.rating).where(by_player.size() > 1), since=first.marked_on)
    rows = rows.sort_values("change", ascending=False, kind="stable")
    chart = charts.progress(history, player if player is not None and player in rows.index else rows.index[0])
    moved = rows.change.dropna()
    if moved.empty:
        sentence = "Nobody has been marked twice yet. Change a player's marks on a later day to see progress."
        return Plan(Headline(sentence), chart, PROGRESS, rows)
    top = rows.iloc[0]
    figures = (
        Figure("Improved", number((moved >= 1).sum()), "by a point or more", "good"),
        Figure("Declined", number((moved <= -1).sum()), "by a point or more"),
        Figure(
            "Average change", number(moved.mean(), 1, signed=True), f"over {counted(len(moved), 'player')}"
        ),
    )
    rise = f"{number(top.change, 1, signed=True)} since {club.formats.month(top.since)}"
    sentence = f"{top['name']} has come on most: {rise}."
    return Plan(
        Headline(sentence if top.change > 0 else "Nobody's rating has risen.", figures), chart, PROGRESS, rows
    )


@remembered
def _history(club: Club) -> pd.DataFrame:
    """Every dated set of marks, rated at the player's present position by the present method."""
    squad = assess(club)
    past = club.table(PAST_MARKS)
    past = past.astype({"player_id": int}).join(
        squad.rated[["name", "positions"]], on="player_id", how="inner"
    )
    past["rating"] = rate(past, squad.standard.method).own.rating
    present = squad.rated.assign(player_id=squad.rated.index).fillna({"marked_on": club.today})
    history = pd.concat([each[["player_id", "name", "marked_on", "rating"]] for each in (past, present)])
    return history.dropna().sort_values("marked_on", kind="stable")
