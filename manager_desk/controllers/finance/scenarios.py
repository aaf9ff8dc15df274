"""The Scenarios page: saved what-ifs, compared with the forecast as it stands."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import scenario_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.cash_flow import WORRYING
from manager_desk.controllers.finance.new_division import MOVES, division_notices
from manager_desk.controllers.finance.wording import about, better_or_worse
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day, month_ends
from manager_desk.formats import Formats
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.finance.new_division import unbooked_division
from manager_desk.queries.finance.scenarios import AS_THINGS_STAND, scenario_outcomes
from manager_desk.records.club import Club, remembered
from manager_desk.records.forecasting import SCENARIOS
from manager_desk.shipped import RESOURCES


@dataclass(frozen=True)
class Scenarios:
    headline: Headline
    chart: Chart
    sheet: TitledTable
    starting_values: dict[str, dict[str, Any]]  # of each preset


@cache
def presets() -> dict[str, dict[str, Any]]:
    return tomllib.loads((RESOURCES / "finance" / "scenarios.toml").read_text(encoding="utf-8"))


def preset(name: str, next_year: pd.Timestamp) -> dict[str, Any]:
    values = presets()[name]
    return {**values, "name": name, "since": next_year if values.get("next_year") else None}


def _starting_values(club: Club) -> dict[str, dict[str, Any]]:
    """A move that has happened starts from its own date, and its crowds are in the forecast already."""
    next_year = first_day(calendar(club).year + 12)
    found = {name: preset(name, next_year) for name in presets()}
    if new := unbooked_division(club):
        found[MOVES[new.move]]["since"] = first_day(new.since)
        if crowds(club).mean:
            found[MOVES[new.move]]["crowd"] = None
    return found


def _notices(club: Club) -> tuple[Notice, ...]:
    new = unbooked_division(club)
    if new is None:
        return ()
    name = MOVES[new.move]
    saved = club.table(SCENARIOS)
    if crowds(club).mean and saved.crowd[saved.name == name].fillna(0).any():
        text = (
            f"The forecast now has the new division's crowds. Clear the crowd in {name}, or it counts twice."
        )
        return (Notice(text, "warning"),)
    return division_notices(club, None)


@remembered
def scenarios(club: Club) -> Scenarios:
    months = calendar(club)
    summary, paths = scenario_outcomes(club)
    rows = club.table(SCENARIOS).reindex(summary.index).fillna({"name": "As things stand"}).join(summary)
    years = [months.name(year, 12) for year in (months.year, months.year + 12)]
    until = months.month(paths.columns[-1])
    columns = [
        Column("name", label="Scenario"),
        Column("this_year", Kind.MONEY, f"Result {years[0]}", decimals=0),
        Column("next_year", Kind.MONEY, f"Result {years[1]}", decimals=0),
        Column("difference", Kind.MONEY, "Better by", "Over both years", decimals=0),
    ]
    title = "Change in the bank balance in each scenario"
    if "lowest" in rows:
        title = "Bank balance in each scenario"
        columns.append(Column("lowest", Kind.MONEY, f"Lowest cash to {until}", decimals=0))
        rows["tone"] = pd.Series("warning", rows.index[rows.chance >= rows.chance.iloc[0] + WORRYING])
        if rows.chance.notna().any():
            columns.append(Column("chance", Kind.SHARE, "Chance below zero", f"At a month's end, to {until}"))
    return Scenarios(
        replace(_headline(club.formats, rows, years), notices=_notices(club)),
        scenario_chart(title, month_ends(paths.columns.to_numpy() + 1), rows.name.tolist(), paths.to_numpy()),
        TitledTable("Scenarios compared", Table("scenarios", tuple(columns), "scenario"), rows),
        _starting_values(club),
    )


def _headline(formats: Formats, rows: pd.DataFrame, years: list[str]) -> Headline:
    results = rows[["this_year", "next_year"]].to_numpy()[0]
    figures = [
        Figure(f"Result {year}", about(formats, result), "as things stand")
        for year, result in zip(years, results, strict=True)
    ]
    ranked = rows.drop(AS_THINGS_STAND).sort_values("difference", kind="stable")
    if ranked.empty:
        return Headline(
            "Add a scenario to see what it would do to the result and the bank balance.", tuple(figures)
        )
    labels = ("Worst over both years", "Best over both years") if len(ranked) > 1 else ("Over both years",)
    for label, row in zip(labels, ranked.iloc[[0, -1]].to_dict("records"), strict=False):
        figures.append(Figure(label, about(formats, row["difference"], signed=True), row["name"]))
    most = ranked.iloc[ranked.difference.abs().argmax()]
    outcome = f"{better_or_worse(formats, most.difference)} off by the end of {years[1]}"
    return Headline(f"{most['name']} would leave the club {outcome}.", tuple(figures))
