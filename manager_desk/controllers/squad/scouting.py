"""The scouting list, ranked by league points for the money, and the best set of signings within it."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.scouting import value_chart
from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.rounding import whole_parts
from manager_desk.engine.squad.football import PLACES, POSITION_NAMES
from manager_desk.engine.squad.ratings import RATING
from manager_desk.engine.squad.scouting import ScoutingLimits, within_limits
from manager_desk.formats import Formats, counted
from manager_desk.queries.finance.playing_budget import pay_terms
from manager_desk.queries.scouting import (
    MoneyToSpend,
    SigningSet,
    best_set,
    matches_to_play,
    money_to_spend,
    scouting_targets,
)
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS

CHARTED = 200
USUAL_SIGNINGS = 3
MOST_SIGNINGS = 5
NO_LIMITS = ScoutingLimits()
_UNKNOWN_STAYS = "Players for whom it is unknown stay listed"
LIMITS = (
    Column("wage", Kind.MONEY, "Weekly wage up to", _UNKNOWN_STAYS, low=0),
    Column("fee", Kind.MONEY, "Fee up to", _UNKNOWN_STAYS, low=0),
    Column("contract_ends", Kind.DATE, "Out of contract by", _UNKNOWN_STAYS),
    Column("age", Kind.INTEGER, "Age up to", _UNKNOWN_STAYS, low=0, high=99),
)
MONEY = Column("money", Kind.MONEY, "Money", "For fees and wages to the season's end", low=0, decimals=0)
TARGETS = Table(
    "scouted players",
    (
        *PLAYERS.only("name", "positions", "age").columns,
        RATING,
        Column("wage", Kind.MONEY, decimals=0),
        Column("fee", Kind.MONEY, decimals=0),
        Column("points", Kind.NUMBER, "League points", "Added by the season's end", decimals=2),
        Column("cost_a_point", Kind.MONEY, help="Fee and pay to the season's end, for each", decimals=0),
        Column("replaces", label="In place of"),
    ),
    "player",
)
NOBODY_SCOUTED = Headline(
    "Import a list of players as your scouting list, or add one, to see who would improve the team."
)


@dataclass(frozen=True)
class Advice:
    """The best use of the money."""

    summary: str
    signings: dict[int, str]  # a line about each player
    usual_money: float | None  # what is spent while none is typed


@dataclass(frozen=True)
class Shortlist:
    headline: Headline
    rows: pd.DataFrame
    table: Table = TARGETS
    chart: Chart | None = None
    advice: Advice | None = None
    has_list: bool = True


def shortlist(
    club: Club, limits: ScoutingLimits = NO_LIMITS, money: float | None = None, most: int = USUAL_SIGNINGS
) -> Shortlist:
    """Without `money`, it spends what the playing budget allows."""
    if club.scouted.empty:
        return Shortlist(NOBODY_SCOUTED, pd.DataFrame(), has_list=False)
    pool = scouting_targets(club)
    rows = within_limits(pool, limits)
    table = TARGETS.only(*(name for name in TARGETS.names if pool[name].notna().any()))
    if pool.points.isna().all():
        text = "To see the league points that each would add, give marks to these players and to your own."
        notice = Notice(text, "plain", PageId.PLAYERS)
        return Shortlist(
            Headline("Your scouted players, the best rated first.", notices=(notice,)), rows, table
        )
    useful = rows[rows.helps]
    rows = rows.assign(tone=rows.helps.map({False: "muted"}))
    if useful.empty:
        return Shortlist(Headline("Nobody within these limits would improve your best XI."), rows, table)
    usual = money_to_spend(club)
    spent = usual.amount if money is None and usual else money
    chosen = None if spent is None else best_set(club, limits, spent, most)
    places = chosen.places if chosen else {}
    priced = useful.dropna(subset="cost").assign(is_chosen=lambda each: each.index.isin(places))
    priced = priced.sort_values("is_chosen", ascending=False, kind="stable").head(CHARTED)
    return Shortlist(
        Headline(_sentence(club, useful.iloc[0])),
        rows,
        table,
        value_chart("Points against cost" + ", the best set in colour" * bool(places), priced, spent)
        if len(priced)
        else None,
        Advice(
            _summary(club, chosen, is_typed=money is not None),
            _signing_lines(club.formats, rows, places),
            usual and usual.amount,
        ),
    )


def _sentence(club: Club, best: pd.Series) -> str:
    formats = club.formats
    gain = f"{_points(formats, best.points)} in {counted(matches_to_play(club), 'match')}"
    if pd.isna(best.cost):
        return f"{best['name']} would add most: {gain}."
    return f"{best['name']} is the best value: {gain}, for {formats.money(best.cost)}."


def _points(formats: Formats, points: float) -> str:
    return f"about {formats.number(points, 1 if points >= 0.1 else 2)} league points"


def _summary(club: Club, chosen: SigningSet | None, *, is_typed: bool) -> str:
    formats = club.formats
    usual = money_to_spend(club)
    if chosen is None:
        return "Type what you can spend, to see the best set of signings."
    source = _source(club, usual) if usual and not is_typed else ""
    if not chosen.places:
        return f"Nobody who would improve the team is within the money. {source}".strip()
    until = formats.day(pay_terms(club).season_ends, year=False)
    low, high = (formats.number(end, 1) for end in chosen.points[1:])
    likely = f" (likely {low} to {high})" if low != high else ""
    cost = formats.money(chosen.cost)
    return f"{cost} to {until} adds {_points(formats, chosen.points.expected)}{likely}. {source}".strip()


def _source(club: Club, money: MoneyToSpend) -> str:
    source = "the cash allows" if money.is_from_cash else "the budget has left"
    on_costs = ", with the employer's costs on top" if pay_terms(club).on_costs else ""
    return f"The money is what {source}{on_costs}."


def _signing_lines(formats: Formats, rows: pd.DataFrame, places: dict[int, str]) -> dict[int, str]:
    """Their costs come to the set's."""
    costs = whole_parts(rows.cost[list(places)])
    return {
        player: f"{rows.name[player]}, {POSITION_NAMES[PLACES[place].position]}: {formats.money(cost)}"
        for (player, place), cost in zip(places.items(), costs, strict=True)
    }
