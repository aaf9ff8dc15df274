"""What is asked about each kind of change, what it starts from, and the change that the answers make."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from msgspec.structs import asdict

from manager_desk.controllers.mood.renewal import renewal_notice
from manager_desk.controllers.plans.descriptions import GROUPS, STANDARDS
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.lines import is_money
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    Crowds,
    CupRun,
    Departure,
    Division,
    Lose,
    PlanChange,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
)
from manager_desk.errors import BadValue, NeedsData
from manager_desk.formats import is_blank
from manager_desk.queries.finance.prices import ticket_types
from manager_desk.queries.plans.circumstances import (
    AskingTerms,
    asking_terms,
    circumstances,
    next_season_starts,
)
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS


def _sum(name: str, label: str, help: str = "", *, required: bool = False) -> Column:
    return Column(name, Kind.MONEY, label, help, required=required, low=0, high=1e12)


def _rise(label: str, *, required: bool = False) -> Column:
    return Column("rise", Kind.SHARE, label, "Negative for a fall", required=required, low=-1, high=10)


_SINCE = Column("since", Kind.DATE, "From", "Blank for at once")
_UNTIL = Column("until", Kind.DATE, "Until", "The last day; blank for good")
_ON = replace(_SINCE, label="On")
_PLAYER = Column("player", Kind.INTEGER)
_EVERY = Column("every", label="How often")
_TERMS = (
    _sum("wage", "Wage a week"),
    _sum("fee", "Fee"),
    _SINCE,
    _UNTIL,
    Column("weeks_paid", Kind.INTEGER, "Weeks paid a year", "Blank for all of them", low=1, high=53),
    _sum("appearance_money", "Appearance money", "Counted for every match"),
    _sum("goal_money", "Goal money", "Counted for the goals that are usual in that position"),
)
_HOW_OFTEN = {"once": "Once", "week": "Every week", "month": "Every month", "year": "Every year"}
_NONE_IF_BLANK = ("fee", "wage", "appearance_money", "goal_money", "pay_off", "grant", "earns", "prize")
_NEWCOMER = (Column("name"), PLAYERS["positions"], Column("steps", label="How good"))
_FORMS: dict[type[PlanChange], tuple[str, str, tuple[Column, ...]]] = {
    Sign: ("Sign a player", "", (_PLAYER, *_TERMS)),
    Sell: (
        "Sell or lend out a player",
        "The wage is saved. Give an end only for a loan.",
        (_PLAYER, _sum("fee", "Fee"), _SINCE, _UNTIL),
    ),
    Release: (
        "Release a player",
        "The wage is saved.",
        (_PLAYER, _sum("pay_off", "To pay up the contract"), _SINCE),
    ),
    Lose: ("Lose a player", "Such as to injury. The wage is still paid.", (_PLAYER, _SINCE, _UNTIL)),
    Prices: (
        "Change ticket prices",
        "Give a new price or a change in %.",
        (Column("ticket"), _sum("price", "New price"), _rise("Change in %"), _SINCE, _UNTIL),
    ),
    SeasonTickets: (
        "Change season ticket prices",
        "",
        (
            Column("ticket"),
            replace(_sum("old_price", "Price now", required=True), low=0.01, high=1e9),
            replace(_sum("price", "New price", required=True), low=0.01, high=1e9),
            Column(
                "sold", Kind.SHARE, "Sold, as % of this season's", "Renewals and new holders", low=0, high=10
            ),
            replace(_SINCE, label="On sale from"),
        ),
    ),
    ChangeLine: (
        "Change a line of the books",
        "Give a change in %, or an amount to add. A cut is negative.",
        (
            Column("line"),
            _rise("Change in %"),
            Column("amount", Kind.MONEY, "Amount to add"),
            _EVERY,
            _SINCE,
            _UNTIL,
        ),
    ),
    Sponsor: (
        "Win or lose a sponsor",
        "Start it on the day when a payment falls due.",
        (
            Column("is_lost", label="Won or lost"),
            Column("name", label="Sponsor"),
            _sum("amount", "Amount", required=True),
            _EVERY,
            _SINCE,
            _UNTIL,
        ),
    ),
    Build: (
        "Build something",
        "It is paid for month by month, out of cash. Only what it later earns or costs is in the result.",
        (
            Column("name", label="What"),
            _sum("cost", "Cost", required=True),
            _sum("grant", "Grant", "Received when it is finished"),
            Column(
                "earns", Kind.MONEY, "Then brings in a year", "After its running costs; negative if it loses"
            ),
            replace(_SINCE, label="Starts"),
            replace(_UNTIL, label="Finished", help="Blank if it is paid for at once"),
        ),
    ),
    Borrow: (
        "Borrow",
        "A loan is cash, not profit. It is repaid monthly, and only the interest is in the result.",
        (
            replace(_sum("amount", "Amount", required=True), low=0.01),
            Column("interest", Kind.SHARE, "Interest a year (%)", low=0, high=1),
            Column("months", Kind.INTEGER, "Months to repay", required=True, low=1, high=480),
            _ON,
        ),
    ),
    Crowds: ("Suppose other crowds", "", (_rise("Change in %", required=True), _SINCE, _UNTIL)),
    Division: ("Suppose another division", "", (_rise("Crowds, change in %"), _SINCE)),
    CupRun: (
        "Suppose a cup run",
        "Beyond the ties that are in the fixture list.",
        (
            Column("home_ties", Kind.INTEGER, "More home ties", low=0, high=30),
            _sum("prize", "Prize money"),
            _SINCE,
        ),
    ),
}


@dataclass(frozen=True)
class ChangeForm:
    kind: type[PlanChange]
    title: str
    introduction: str
    columns: tuple[Column, ...]
    values: dict[str, Any]  # those that are not asked about stay as they are
    choices: dict[str, Mapping[Any, str]] = field(
        default_factory=dict
    )  # by column, for those that are picked
    season_prices: Mapping[str, float] = field(default_factory=dict)
    asking: AskingTerms | None = None  # where a scouted player is picked

    def terms_of(self, player: int) -> dict[str, Any]:
        return _blank_zeros(asdict(self.asking.signing(player))) if self.asking else {}

    def change(self, typed: Mapping[str, Any]) -> PlanChange:
        """Raises BadValue where the answers contradict each other."""
        values = {name: value for name, value in (self.values | dict(typed)).items() if not is_blank(value)}
        for column in self.columns:
            if column.name in values and column.kind is Kind.INTEGER:
                values[column.name] = int(values[column.name])
            elif column.name in values and column.kind is Kind.DATE:
                values[column.name] = pd.Timestamp(values[column.name]).date()
        if self.kind is SeasonTickets and values.get("ticket") in self.season_prices:
            values["old_price"] = self.season_prices[values["ticket"]]
        return _checked(self.kind(**values))


def new_change_form(club: Club, kind: type[PlanChange], player: int | None = None) -> ChangeForm:
    """For a signing, `player` is a scouted one, or None for somebody who is to be described."""
    values: dict[str, Any] = {"since": club.today.date()}
    if kind is Sign:
        values = asdict(asking_terms(club).signing(player))
    elif kind is SeasonTickets:
        on_sale = min(circumstances(club).season_ends.replace(day=1), next_season_starts(club))
        values["since"] = max(on_sale, club.today).date()
    elif kind in (Sponsor, ChangeLine):
        values["every"] = "year" if kind is Sponsor else "month"
    return _form(club, kind, values)


def scouted_signing_form(club: Club) -> ChangeForm:
    if club.scouted.empty:
        raise NeedsData("Nobody is on the scouting list. Choose “Sign someone else…” to describe a player.")
    return new_change_form(club, Sign, int(club.scouted.name.sort_values().index[0]))


def form_to_edit(club: Club, change: PlanChange) -> ChangeForm:
    values = asdict(change)
    if isinstance(change, Prices | ChangeLine):  # it has a rise or else an amount
        values |= {name: values[name] or None for name in ("rise", "amount") if name in values}
    return _form(club, type(change), values)


def _form(club: Club, kind: type[PlanChange], values: dict[str, Any]) -> ChangeForm:
    title, introduction, columns = _FORMS[kind]
    form = ChangeForm(kind, title, introduction, columns, _blank_zeros(values), {"every": _HOW_OFTEN})
    if kind is Sign and values["player"] is None:
        return replace(form, columns=(*_NEWCOMER, *_TERMS), choices={"steps": STANDARDS})
    if kind is Sign:
        scouted = _players(club.scouted, values["player"])
        return replace(form, choices={"player": scouted}, asking=asking_terms(club))
    if issubclass(kind, Departure):
        squad = club.squad[~(club.squad.left <= club.today)]
        return replace(form, choices={"player": _players(squad, values.get("player"))})
    if kind is Prices:
        names = ticket_types(club).loc[lambda types: ~types.is_season].index
        return replace(
            form,
            choices={"ticket": {None: "Every ticket at the gate"} | dict(zip(names, names, strict=True))},
        )
    if kind is SeasonTickets:
        return _season_ticket_form(club, form)
    if kind is ChangeLine:
        return replace(form, choices=form.choices | {"line": _lines(club)})
    if kind is Sponsor:
        return replace(form, choices=form.choices | {"is_lost": {False: "Won", True: "Lost"}})
    return form


def _season_ticket_form(club: Club, form: ChangeForm) -> ChangeForm:
    listed = ticket_types(club).loc[lambda types: types.is_season & (types.price > 0)]
    prices = dict(zip(listed.index, listed.price, strict=True))
    names = {name: f"{name}, now {club.formats.money(price, exact=True)}" for name, price in prices.items()}
    not_asked = "old_price" if prices else "ticket"
    survey = renewal_notice(club)
    introduction = "Leave the number sold blank if only the price should decide it."
    return replace(
        form,
        introduction=f"{introduction} {survey.text}" if survey else introduction,
        columns=tuple(column for column in form.columns if column.name != not_asked),
        choices={"ticket": names},
        season_prices=prices,
    )


def _players(players: pd.DataFrame, chosen: int | None) -> dict[Any, str]:
    if chosen is not None and chosen not in players.index:
        raise NeedsData("That player has since been signed, or has left or been deleted.")
    if players.empty:
        raise NeedsData("The squad has no players yet.", "players")
    return players.name.sort_values().to_dict()


def _lines(club: Club) -> dict[Any, str]:
    given = circumstances(club)
    if given.projection is None:
        raise NeedsData("Bring in the books first, so that there are lines to change.", "ledger")
    lines = given.projection.books.lines
    lines = lines[is_money(lines) & (lines.kind != "transfer") & (lines.index > 0)]
    names = lines.indicator.where(
        ~lines.indicator.duplicated(keep=False), lines.indicator + " (" + lines.side + ")"
    )
    return names.sort_values().to_dict() | GROUPS


def _blank_zeros(values: dict[str, Any]) -> dict[str, Any]:
    return {name: None if name in _NONE_IF_BLANK and not value else value for name, value in values.items()}


def _checked(change: PlanChange) -> PlanChange:
    if isinstance(change, Prices):
        if (change.price is None) == (not change.rise):
            raise BadValue("Fill in either the new price or the change in %.", "price")
        if change.price is not None and change.ticket is None:
            raise BadValue("For every ticket at once, give a change in %.", "price")
    if isinstance(change, ChangeLine) and bool(change.rise) == bool(change.amount):
        raise BadValue("Fill in either the change in % or the amount.", "amount")
    if isinstance(change, Build) and change.grant > change.cost:
        raise BadValue("The grant cannot be more than the cost.", "grant")
    if isinstance(change, CupRun) and not (change.home_ties or change.prize):
        raise BadValue("Give a number of home ties, or some prize money.", "home_ties")
    return change
