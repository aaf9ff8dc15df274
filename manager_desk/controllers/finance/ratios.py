"""Staff costs over turnover with their workings, and the other ratios by which a club is judged."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.management_accounts import stand_in_periods
from manager_desk.controllers.finance.pence import with_pence, without_pence
from manager_desk.controllers.finance.statement import StatementSheet
from manager_desk.controllers.finance.wording import about, tone_of
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.ratios import (
    CONTRIBUTIONS,
    LEFT_OUT,
    OTHER_STAFF,
    PLAYING,
    RATIO_ROLES,
    TURNOVER,
)
from manager_desk.engine.finance.statement import line_keys
from manager_desk.formats import Formats
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.queries.finance.projection import financial_years
from manager_desk.queries.finance.ratios import (
    StaffCostWorkings,
    headroom,
    ratios_of_year,
    staff_cost_workings,
)
from manager_desk.records.club import Club
from manager_desk.records.ratios import LINE_ROLES, RoleEdits, SpendingLimit

RATIOS = Table(
    "ratios",
    (
        Column("year"),
        Column(
            "playing", Kind.SHARE, "Playing costs", "Over turnover, with the players' part of contributions"
        ),
        Column("staff", Kind.SHARE, "All staff", "Over turnover, with employer's contributions"),
        Column("margin", Kind.SHARE, "Margin", "The result over all income", decimals=1),
        Column("per_spectator", Kind.MONEY, "Per spectator", "Turnover over the year's home crowds"),
        Column("months_of_cash", Kind.NUMBER, "Months of cash", "At the year's end", decimals=1),
    ),
)
WORKINGS = Table(
    "staff costs",
    (
        Column("line"),
        Column("amount", Kind.MONEY, "For the year"),
        Column(
            "role", Kind.CHOICE, "Counts as", f"Type one of: {', '.join(RATIO_ROLES)}", choices=RATIO_ROLES
        ),
    ),
)
_HEADINGS = {
    PLAYING: "Players' pay",
    OTHER_STAFF: "Other staff's pay",
    CONTRIBUTIONS: "Employer's contributions",
    TURNOVER: "Turnover",
}


@dataclass(frozen=True)
class RatiosView:
    headline: Headline
    figures: tuple[Figure, ...]
    workings: StatementSheet
    edits: RoleEdits
    by_year: TitledTable
    limit: SpendingLimit


def ratios(club: Club) -> TitledTable:
    """By financial year."""
    years = list(financial_years(club))
    names = [_year_name(club, year) for year in years]
    rows = pd.DataFrame([ratios_of_year(club, year) for year in years], years)
    return TitledTable("Ratios by year", RATIOS, rows.assign(year=names))


def ratios_view(club: Club, year: int) -> RatiosView:
    workings = staff_cost_workings(club, year)
    stored = workings.lines[workings.lines.index > 0]
    lines = dict(zip(line_keys(stored), stored.index, strict=True))
    rounded = without_pence if _is_forecast(club, year) else with_pence
    return RatiosView(
        Headline(ratios_sentence(club, year), notices=_notices(club, year)),
        _figures(club, year),
        rounded(club.formats, _statement(_year_name(club, year), workings)),
        RoleEdits(LINE_ROLES, lines=lines, sides=dict(zip(stored.index, stored.side, strict=True))),
        ratios(club),
        club.document(SpendingLimit),
    )


def ratios_sentence(club: Club, year: int) -> str:
    formats = club.formats
    share = formats.percent(staff_cost_workings(club, year).sums.total_ratio)
    if not share:
        return "No line counts as staff costs yet, or none as turnover."
    verb = "should take" if _is_forecast(club, year) else "took"
    sentence = f"Staff costs {verb} {share} of turnover in {calendar(club).name(year, 12)}."
    if (room := headroom(club, year)) is None:
        return sentence
    costs = "They" if club.document(SpendingLimit).all_staff else "Playing costs"
    side = "under" if room >= 0 else "over"
    return f"{sentence} {costs} are {about(formats, abs(room))} {side} the league's limit."


def _year_name(club: Club, year: int) -> str:
    name = calendar(club).name(year, 12)
    if year < accounts(club).first:
        return f"{name}, part"
    return f"{name}, forecast" if _is_forecast(club, year) else name


def _is_forecast(club: Club, year: int) -> bool:
    """In whole or in part."""
    return year + 12 > calendar(club).open_from


def _notices(club: Club, year: int) -> tuple[Notice, ...]:
    if not any(year <= month < year + 12 for month in stand_in_periods(club)):
        return ()
    return (Notice("This rests on bank statements, which include VAT and seldom say whose pay is whose."),)


def _figures(club: Club, year: int) -> tuple[Figure, ...]:
    formats = club.formats
    sums = staff_cost_workings(club, year).sums
    playing = f"{formats.money(sums.playing)} of {formats.money(sums.turnover)}"
    if sums.playing_contributions:
        playing += f", with {formats.money(sums.playing_contributions)} of contributions"
    everyone = f"{formats.money(sums.total)} of {formats.money(sums.turnover)}"
    figures = (
        _share_figure(formats, "Playing costs to turnover", sums.playing_ratio, playing),
        _share_figure(formats, "All staff to turnover", sums.total_ratio, everyone),
    )
    if (room := headroom(club, year)) is None:
        return figures
    limit = f"at a limit of {formats.percent(club.document(SpendingLimit).share or 0)}"
    return (*figures, Figure("Headroom", formats.money(room), limit, tone_of(room)))


def _share_figure(formats: Formats, label: str, share: float, workings: str) -> Figure:
    if pd.isna(share):
        return Figure.unknown(label, "no line counts as such a cost")
    return Figure(label, formats.percent(share), workings)


def _statement(year_name: str, workings: StaffCostWorkings) -> StatementSheet:
    lines = workings.lines[workings.lines.amount != 0]
    rows = lines.assign(line=lines.indicator, depth=1).set_axis(line_keys(lines))

    def marked(key: str, line: str, **cells: object) -> pd.DataFrame:
        return pd.DataFrame({"line": line, "depth": 0, **cells}, [key])

    def group(key: str, heading: str, members: pd.DataFrame) -> list[pd.DataFrame]:
        return [marked(f"heading {key}", heading, is_heading=True), members] if len(members) else []

    groups = {role: group(role, heading, rows[rows.role == role]) for role, heading in _HEADINGS.items()}
    left_out = rows[rows.role == LEFT_OUT]
    parts = [
        *groups[PLAYING],
        *groups[OTHER_STAFF],
        *groups[CONTRIBUTIONS],
        marked("staff", "All staff costs", amount=workings.sums.total, is_total=True),
        *groups[TURNOVER],
        marked("turnover", "Turnover for the ratios", amount=workings.sums.turnover, is_total=True),
        *group("income", "Income that is not turnover", left_out[left_out.side == "income"]),
        *group("cost", "Costs that are not staff", left_out[left_out.side == "cost"]),
    ]
    joined = pd.concat(parts).reindex(columns=[*WORKINGS.names, "depth", "is_heading", "is_total"])
    joined = joined.assign(is_heading=joined.is_heading.eq(True), is_total=joined.is_total.eq(True))
    return StatementSheet(f"Workings for {year_name}", WORKINGS, joined)
