"""The playing budget: what the contracts commit, against the budget and the books, and the room for more."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.budget import wage_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.pence import with_pence
from manager_desk.controllers.finance.wording import tone_of
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day
from manager_desk.formats import counted, listed
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import overdraft_limit
from manager_desk.queries.finance.playing_budget import (
    PlayingBudget,
    accepted_risk,
    pay_terms,
    playing_budget,
    spending_room,
)
from manager_desk.records.club import Club

BREAKDOWNS = {"players": "By player", "weeks": "By week", "months": "Against the books"}
NOTICEABLE = 0.1  # of the booked pay: a smaller difference from the contracts is only a matter of pay days


def _money(name: str, label: str = "", meaning: str = "") -> Column:
    return Column(name, Kind.MONEY, label, meaning)


BY_PLAYER = Table(
    "pay by player",
    (
        Column("name"),
        _money("wage", "A week"),
        Column("contract_ends", Kind.DATE, "Until"),
        Column("weeks", Kind.INTEGER, "Weeks left", "Paid weeks in this financial year"),
        _money("wages", "Wages left"),
        _money("bonuses", "Bonuses", "If the player appears and scores as often as so far"),
    ),
)
BY_WEEK = Table(
    "pay by week",
    (
        Column("day", Kind.DATE, "Week to"),
        Column("players", Kind.INTEGER, "Players paid"),
        _money("wages"),
        _money("bonuses", meaning="As earned, or else as expected"),
        _money("total"),
    ),
)
BY_PERIOD = Table(
    "pay by period",
    (
        Column("period"),
        _money("booked", "In the books"),
        _money("contracts"),
        _money("committed", meaning="The books where they have it, and otherwise the contracts"),
        _money("forecast", meaning="As in Year and forecast, which goes by the books alone"),
        _money("budget"),
    ),
)


@dataclass(frozen=True)
class PlayingView:
    headline: Headline
    sheet: TitledTable
    chart: Chart | None
    settings: dict[str, float | None]  # the overdraft limit and the accepted risk
    basis: str


def playing_view(club: Club, breakdown: str = "players") -> PlayingView:
    budget = playing_budget(club)
    bill = budget.bill
    weeks = pd.DataFrame({"wages": bill.wages.sum(), "bonuses": bill.bonuses.sum()})
    has_contracts = len(budget.players) > 0
    if breakdown == "players" and has_contracts:
        sheet = _by_player(club, budget)
    elif breakdown == "weeks" and has_contracts:
        rows = weeks.assign(day=weeks.index, players=(bill.wages > 0).sum(), total=weeks.sum(axis=1))
        rows["tone"] = pd.Series("muted", rows.index[rows.day < club.today])
        sheet = TitledTable("Pay week by week", BY_WEEK, rows[rows.total > 0].reset_index(drop=True))
    else:
        sheet = _by_period(club, budget)
    return PlayingView(
        Headline(_sentence(club, budget), _figures(club, budget), _notices(club, budget)),
        with_pence(club.formats, sheet),
        wage_chart("Pay each week", weeks, club.today) if has_contracts else None,
        {"overdraft_limit": overdraft_limit(club) or None, "accepted_risk": accepted_risk(club)},
        _basis(club, budget),
    )


def contracts_notices(club: Club, year: int) -> tuple[Notice, ...]:
    """For that year's forecast, where the contracts come to another sum."""
    if not (club.squad.wage > 0).any() or (budget := playing_budget(club)).year != year:
        return ()
    sentence = _forecast_sentence(club, budget)
    return (Notice(sentence, "plain", PageId.BUDGET, "playing"),) if sentence else ()


def _forecast_sentence(club: Club, budget: PlayingBudget) -> str:
    """How the committed pay leads to the forecast's. Blank if they are the same."""
    if budget.forecast is None or not (gap := budget.forecast - budget.committed):
        return ""
    money = club.formats.money
    return (
        f"The forecast has {money(budget.forecast)} of players' pay, going by the books. "
        f"That is {money(abs(gap))} {'more' if gap > 0 else 'less'} "
        f"than the {money(budget.committed)} committed under today's contracts."
    )


def _sentence(club: Club, budget: PlayingBudget) -> str:
    formats = club.formats
    room = spending_room(club)
    if room is None and not budget.committed:
        return "Type your players' weekly wages, or import their contracts, to see what they commit you to."
    if room is None:
        name = calendar(club).name(budget.year, 12)
        return f"The players' pay comes to {formats.money(budget.committed)} in {name}."
    danger = "passing its overdraft limit" if overdraft_limit(club) else "an overdraft"
    risk = formats.percent(room.risk)
    if not room.weekly:
        return f"The club cannot add to its wages: the chance of {danger} is already over {risk}."
    until = formats.day(pay_terms(club).season_ends, year=False)
    return (
        f"The club can add {formats.money(room.weekly)} a week to {until}, "
        f"and keep the chance of {danger} under {risk}."
    )


def _figures(club: Club, budget: PlayingBudget) -> tuple[Figure, ...]:
    formats = club.formats
    name = calendar(club).name(budget.year, 12)
    figures = []
    coming = budget.bill.wages.loc[:, club.today :]
    if coming.size:
        paid = counted(int((coming.iloc[:, 0] > 0).sum()), "player")
        figures.append(Figure("Wages next pay day", formats.money(coming.iloc[:, 0].sum()), paid))
    money = formats.money
    parts = f"{money(budget.booked)} booked + {money(budget.committed - budget.booked)} to come"
    title = f"Committed for {name}" if len(budget.players) else f"Forecast pay for {name}"
    figures.append(Figure(title, money(budget.committed), parts if budget.booked else ""))
    if (unspent := budget.unspent) is not None:
        label = "Left in the budget" if unspent >= 0 else "Over the budget"
        figures.append(
            Figure(label, money(abs(unspent)), f"of {money(budget.committed + unspent)}", tone_of(unspent))
        )
    if room := spending_room(club):
        until = formats.day(pay_terms(club).season_ends, year=False)
        note = f"over {counted(room.weeks, 'paid week')} to {until}"
        figures.append(Figure("The cash allows", money(room.in_all), note, link=Link(PageId.SCOUTING)))
    return tuple(figures)


def _notices(club: Club, budget: PlayingBudget) -> tuple[Notice, ...]:
    if budget.players.empty:
        text = "No player has a wage yet, so only the books are counted. Type wages, or import contracts."
        return (Notice(text, "plain", PageId.PLAYERS),)
    notices = []
    if sentence := _forecast_sentence(club, budget):
        notices.append(Notice(sentence, "plain", PageId.YEAR_END))
    contracts = budget.periods.contracts[budget.periods.booked.notna()].sum()
    if abs(budget.booked - contracts) > NOTICEABLE * budget.booked:
        booked, agreed = map(club.formats.money, (budget.booked, contracts))
        text = f"So far the books show {booked} of players' pay, and the contracts {agreed}. Check both."
        notices.append(Notice(text, "warning"))
    if budget.booked and (unbooked := budget.unbooked_before(club.today)):
        text = (
            f"{club.formats.money(unbooked)} fell due before today and is not in the books yet. "
            "It counts in the year's pay, but not in what each player has left."
        )
        notices.append(Notice(text))
    if spending_room(club) is None:
        text = "With a year of bank statements or month-end balances, this would say how much you can add."
        notices.append(Notice(text, "plain", PageId.CASH))
    return tuple(notices)


def _basis(club: Club, budget: PlayingBudget) -> str:
    sentences = [f"In the books as {listed(budget.lines)}."] if budget.lines else []
    if on_costs := pay_terms(club).on_costs:
        share = club.formats.percent(on_costs)
        sentences.append(f"What you can add allows {share} on top for the employer's taxes and pensions.")
    return " ".join(sentences)


def _by_player(club: Club, budget: PlayingBudget) -> TitledTable:
    wages, bonuses = (each.loc[:, club.today :] for each in budget.bill)
    rows = budget.players.assign(
        weeks=(wages > 0).sum(axis=1), wages=wages.sum(axis=1), bonuses=bonuses.sum(axis=1)
    )
    rows = rows[~(rows.left <= club.today)].sort_values("wages", ascending=False, kind="stable")
    return TitledTable("Still to be paid", _without_blanks(BY_PLAYER, rows), rows)


def _by_period(club: Club, budget: PlayingBudget) -> TitledTable:
    months = calendar(club)
    periods = budget.periods
    if budget.players.empty:
        periods = periods.assign(committed=float("nan"))
    rows = periods.assign(
        period=[months.name(start, months.step) for start in periods.index],
        month=periods.index.map(first_day).where(periods.booked.notna()),
        is_total=False,
    )
    total = periods.sum(min_count=1).to_frame(0).T.assign(period="The year", is_total=True)
    rows = pd.concat([rows, total])
    return TitledTable("Books, contracts and forecast", _without_blanks(BY_PERIOD, rows), rows)


def _without_blanks(table: Table, rows: pd.DataFrame) -> Table:
    return table.only(*(name for name in table.names if rows.empty or rows[name].notna().any()))
