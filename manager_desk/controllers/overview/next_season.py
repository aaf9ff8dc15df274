"""Starting the next season: its division, fixtures, leavers, prices and budget, as one step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from manager_desk.controllers import finance
from manager_desk.controllers.league.table import MOVE_CHOICES, rule_values
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.league.rules import check_rules
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.errors import BadValue, DeskError
from manager_desk.queries.finance.break_even import ticket_prices
from manager_desk.queries.finance.projection import financial_years
from manager_desk.queries.league.next_season import following_season
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import this_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.finance import new_prices
from manager_desk.records.league import rules_from, save_own_league
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.season_edits import begin_season
from manager_desk.records.seasons.tables import RULE_NAMES
from manager_desk.storage.change import Change

DIVISION = (
    Column("season", label="Season", help="Its name, such as 2027-28", required=True),
    Column("begins", Kind.DATE, "Begins", "About when its first match is played", required=True),
    Column("division", help="The name of the league"),
    MATCHES["tier"],
)
BUDGET = tuple(
    Column(name, Kind.SHARE, label, "Leave both blank to draft no budget", low=-1, high=10)
    for name, label in (("income_rise", "Income rises by (%)"), ("cost_rise", "Costs rise by (%)"))
)
HALF_A_SEASON = pd.Timedelta(weeks=26)


@dataclass(frozen=True)
class Proposal:
    """What to ask, filled in as last season was."""

    values: dict[str, Any]  # for the DIVISION and the league's rules
    finding: str  # whether the club went up or down, for the user to confirm
    divisions: dict[int, dict[str, Any]]  # by move, the `division` and `tier` that go with it
    players: dict[int, str]
    prices: pd.DataFrame
    budget_year: tuple[pd.Timestamp, str] | None  # its first day and its name; None without books


def propose(club: Club) -> Proposal:
    settings = season_settings(club, current_season(club))
    following = following_season(club)
    begins = following.begins
    season = this_season(club)
    tier = settings.tier
    divisions = {
        move: {"division": None if move else settings.division, "tier": tier and max(tier - move, 1)}
        for move in MOVE_CHOICES
    }
    move = following.moved or 0
    values = (
        rule_values(replace(settings, rules=season.rules))
        | vars(following)
        | divisions[move]
        | {"moved": move}
    )
    squad = club.squad[~(club.squad.left <= club.today)].sort_values("name")
    years = Enquiry(club).ask(TabId.FINANCE, financial_years) or {}
    nearest = min(years, key=lambda year: abs(first_day(year) - begins), default=None)
    budget_year = None if nearest is None else (first_day(nearest), years[nearest])
    return Proposal(
        values,
        _finding(season, following.moved),
        divisions,
        dict(squad.name),
        ticket_prices(club),
        budget_year,
    )


def _finding(season: LeagueSeason, move: int | None) -> str:
    if move is None:
        return "The table does not show whether you go up or down. Say so here."
    source = "The play-offs" if season.own_ties else "The table and its rules"
    fate = {1: "take you up", 0: "leave you at the same level", -1: "send you down"}[move]
    return f"{source} {fate}. Change that here if it is wrong."


def start_season(
    club: Club,
    asked: Proposal,
    values: Mapping[str, Any],
    prices: Sequence[float],
    leavers: Sequence[int],
    fixtures: str,
) -> Edit:
    """`values` holds the DIVISION, the rules and the BUDGET. `fixtures` is pasted from a spreadsheet."""
    name = values["season"]
    begins = values["begins"]
    old = current_season(club)
    log = own_log(club)
    ended = log.date[log.season == old].max()
    if name == old or (log.date[log.season == name] < begins - HALF_A_SEASON).any():
        raise BadValue(f"There is already a season called {name}.", "season")
    if begins <= ended:
        raise BadValue(
            f"It must begin after the last match of {old}, on {club.formats.day(ended)}.", "begins"
        )
    if not values["home_matches"] and not fixtures.strip():
        raise BadValue(
            "Until there are fixtures, the forecasts need the number of home matches.", "home_matches"
        )
    league = {each: values[each] for each in (*RULE_NAMES, "tier")} | {"name": values["division"]}
    kept = replace(season_settings(club, old), rules=this_season(club).rules)
    league["moved"] = _confirmed_move(values, kept.tier)
    check_rules(
        rules_from(values),
        kept.rules,
        values["home_matches"] + 1 if league["moved"] and values["home_matches"] else this_season(club).size,
    )
    steps = [_import_fixtures(club, fixtures, begins)] if fixtures.strip() else []
    if list(prices) != asked.prices.price.tolist():
        steps.append(new_prices(begins, asked.prices.assign(price=prices)))
    rises = [values.get(column.name) for column in BUDGET]
    if asked.budget_year and any(rise is not None for rise in rises):
        steps.append(finance.draft_budget(club, asked.budget_year[0], *(rise or 0 for rise in rises)))

    def start(change: Change) -> None:
        if old:  # its rules stay as they are now taken to be
            save_own_league(change, kept.season_id, kept.rules, {})
        save_own_league(change, begin_season(change, name, begins), kept.rules, league)
        for step in steps:
            step.action(change)
        left = begins if pd.isna(ended) else ended + pd.Timedelta(days=1)
        change.update(PLAYERS, {player: {"left": left} for player in leavers})

    return Edit(f"Start {name}", start, "before a new season")


def _confirmed_move(values: Mapping[str, Any], old_tier: int | None) -> int:
    """Two tiers that differ say it too."""
    tier = values["tier"]
    if not tier or not old_tier:
        return values["moved"]
    move = (old_tier > tier) - (old_tier < tier)
    if values["moved"] not in (0, move):
        raise BadValue(f"Last season's tier was {old_tier}, and 1 is the top.", "tier")
    return move


def _import_fixtures(club: Club, text: str, begins: pd.Timestamp) -> Edit:
    # The importer takes 0.15 s to load, and the Overview is the first tab.
    from manager_desk.importing.plan import Choices, plan_import
    from manager_desk.importing.sources import open_clipboard
    from manager_desk.importing.storing import to_edit

    plan = plan_import(club, Choices(open_clipboard(club, text).sources))
    readings = list(plan.readings.values())
    if (
        plan.open_questions
        or not readings
        or any(each.table.name != MATCHES.name or each.rows.empty for each in readings)
    ):
        raise DeskError(
            "Those fixtures cannot be read for certain. Give each column a heading, and write dates as "
            "14 Aug 2027; or leave them out here, and use File > Import afterwards."
        )
    first = min(each.rows.date.min() for each in readings)
    if first < begins:
        raise BadValue(f"The first fixture is earlier than that, on {club.formats.day(first)}.", "begins")
    return to_edit(plan)
