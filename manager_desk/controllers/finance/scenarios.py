"""The Scenarios page: saved what-ifs, compared with the forecast as it stands."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.paths import scenario_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.finance.cash_flow import WORRYING, balance_draws, bank, flows_since_balance
from manager_desk.controllers.finance.wording import about, better_or_worse
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day, month_ends
from manager_desk.engine.finance.scenarios import scenario_effect
from manager_desk.formats import Formats
from manager_desk.queries.finance.books import calendar, present_day
from manager_desk.queries.finance.break_even import match_economics
from manager_desk.queries.finance.home_matches import crowds, price_response
from manager_desk.queries.finance.projection import projection
from manager_desk.records.club import Club, remembered
from manager_desk.records.forecasting import SCENARIOS
from manager_desk.shipped import RESOURCES

AS_THINGS_STAND = 0  # the id of the row that changes nothing
_CASH_COLUMNS = (
    Column("lowest", Kind.MONEY, "Lowest cash", "In the next 12 months", decimals=0),
    Column("chance", Kind.SHARE, "Chance below zero", "In the next 12 months"),
)


@dataclass(frozen=True)
class Scenarios:
    headline: Headline
    chart: Chart
    sheet: Sheet
    next_year: pd.Timestamp


@cache
def presets() -> dict[str, dict[str, Any]]:
    return tomllib.loads((RESOURCES / "finance" / "scenarios.toml").read_text(encoding="utf-8"))


def preset(name: str, next_year: pd.Timestamp) -> dict[str, Any]:
    values = presets().get(name, {})
    return {**values, "name": name, "since": next_year if values.get("next_year") else None}


@remembered
def scenarios(club: Club) -> Scenarios:
    projected, months, expected, known = projection(club), calendar(club), crowds(club), bank(club)
    balance, coming = known.balance, known.times[1:].astype(int)
    unchanged = SCENARIOS.conform(pd.DataFrame({"name": ["As things stand"]}, [AS_THINGS_STAND]))
    rows = pd.concat([unchanged, club.table(SCENARIOS)])
    terms = present_day(club), match_economics(club), expected.mean, expected.limit, price_response(club)[0]
    effects = [scenario_effect(projected, row, *terms) for _, row in rows.iterrows()]

    def with_each(total: str, starts: ArrayLike, ends: ArrayLike) -> np.ndarray:
        flows = flows_since_balance(club) if total == "cash" else projected
        as_it_stands = flows.expected(projected.weights(total), projected.spans(starts, ends))
        return np.round([as_it_stands + effect.between(projected, starts, ends) for effect in effects], 2)

    years, ends = months.year + np.array([0, 12]), np.arange(coming[0], max(coming[-1], months.year + 24) + 1)
    results = with_each("result", years, years + 12)
    paths = (balance or 0) + with_each("cash", known.since, np.r_[known.times[0], ends])
    rows[["this_year", "next_year"]] = results
    rows["difference"] = (results - results[0]).sum(axis=1).round(2)
    names = [months.name(year, 12) for year in years]
    columns = [
        Column("name", label="Scenario"),
        Column("this_year", Kind.MONEY, f"Result {names[0]}", decimals=0),
        Column("next_year", Kind.MONEY, f"Result {names[1]}", decimals=0),
        Column("difference", Kind.MONEY, "Better by", "Over both years", decimals=0),
    ]
    if balance is not None:
        soon, draws = paths[:, : len(known.times)], balance_draws(club)
        rows["lowest"] = soon.min(axis=1).round(2)
        rows["chance"] = [(draws + shift < 0).any(axis=1).mean() for shift in soon - soon[0]]
        rows["tone"] = pd.Series("warning", rows.index[rows.chance >= rows.chance.iloc[0] + WORRYING])
        columns += _CASH_COLUMNS
    title = f"{'Change in the bank' if balance is None else 'Bank'} balance in each scenario"
    return Scenarios(
        _headline(club.formats, rows, names),
        scenario_chart(title, month_ends(ends), rows.name.tolist(), paths[:, 1:]),
        Sheet("Scenarios compared", Table("scenarios", tuple(columns), "scenario"), rows),
        first_day(years[1]),
    )


def _headline(formats: Formats, rows: pd.DataFrame, years: list[str]) -> Headline:
    results = rows.loc[AS_THINGS_STAND, ["this_year", "next_year"]]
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
    for label, row in zip(labels, ranked.iloc[[0, -1]].itertuples(), strict=False):
        figures.append(Figure(label, about(formats, row.difference, signed=True), row.name))
    most = ranked.loc[ranked.difference.abs().idxmax()]
    outcome = f"{better_or_worse(formats, most.difference)} off by the end of {years[1]}"
    return Headline(f"{most['name']} would leave the club {outcome}.", tuple(figures))
