"""The Budget page: a draft made from the forecast, and how an imported budget's lines meet the accounts'."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.budget import budget_cash_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import account_names
from manager_desk.controllers.finance.new_division import division_notices
from manager_desk.controllers.finance.pence import without_pence
from manager_desk.controllers.finance.playing_budget import PlayingView, playing_view
from manager_desk.controllers.finance.statement import StatementSheet, profit_or_loss, statement_rows
from manager_desk.controllers.finance.wording import about, tone_of
from manager_desk.controllers.mood.renewal import renewal_notice
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.statement import RowRole, add_up, lay_out
from manager_desk.formats import counted, listed
from manager_desk.queries.finance.books import accounts, calendar, has_books
from manager_desk.queries.finance.budget import (
    BudgetDraft,
    budget_draft,
    budget_lines,
    budget_with_rises,
    signed_as_stored,
)
from manager_desk.queries.finance.cash import cash_under_budget
from manager_desk.queries.finance.management_accounts import budget_matches, has_budget
from manager_desk.records.budget import BUDGET_CHANGES, DraftEdits, clear_draft, save_budget
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit

VIEWS = {"draft": "Build a budget", "playing": "Playing budget", "matches": "Match its lines to the accounts"}
TYPED_COLUMNS = ("share", "amount", "budget")
MATCHES = Table(
    "budget lines",
    (Column("budget_line", label="In the budget"), Column("stands_for", label="In the accounts")),
)


@dataclass(frozen=True)
class DraftView:
    headline: Headline
    figures: tuple[Figure, Figure]
    statement: StatementSheet
    edits: DraftEdits
    chart: Chart | None  # None with no bank balance
    save: Edit | None  # None if the stored budget is already this one
    replaces: bool  # whether the year has a stored budget
    clear: Edit | None


@dataclass(frozen=True)
class MatchesView:
    headline: Headline
    sheet: TitledTable  # by budget line
    covered: dict[int, tuple[int, ...]]
    choices: dict[int, dict[int, str]]  # for each budget line, the lines that it could stand for


@dataclass(frozen=True)
class BudgetView:
    content: DraftView | MatchesView
    year: int
    years: dict[int, str]


def budget_page(club: Club, view: str, year: int | None, breakdown: str) -> BudgetView | PlayingView:
    """A club that has contracts but no books has only its playing budget."""
    if view == "playing" or (not has_books(club) and (club.squad.wage > 0).any()):
        return playing_view(club, breakdown)
    return budget_view(club, view, year)


def budget_view(club: Club, view: str = "draft", year: int | None = None) -> BudgetView:
    """By default, next year's budget is drafted and this year's is matched."""
    months = calendar(club)
    years = {each: months.name(each, 12) for each in (months.year + 12, months.year)}
    if year is None or year not in years:
        year = months.year + 12 if view == "draft" else months.year
    return BudgetView(draft_view(club, year) if view == "draft" else matches_view(club, year), year, years)


def draft_budget(club: Club, since: pd.Timestamp, income_rise: float, cost_rise: float) -> Edit:
    """Budget the twelve months from then as the underlying twelve before, with those rises."""
    return replace(
        _saving(club, budget_with_rises(club, since, income_rise, cost_rise)), label="Draft the budget"
    )


def draft_view(club: Club, year: int) -> DraftView:
    draft = budget_draft(club, year)
    layout = lay_out(draft.lines)
    figures = add_up(layout, draft.lines, draft.figures)
    lines = {row.key: row.lines for row in layout if not row.is_profit}
    typed = {row.key: row.lines[0] for row in layout if row.role is RowRole.LINE}
    changes = draft.changes.reindex(list(typed.values())).set_axis(list(typed))
    rows = statement_rows(layout).join(figures).join(changes)
    forecasts = dict(zip(draft.lines.index, draft.figures.forecast, strict=True))
    cash = cash_under_budget(club, draft.amounts)
    statement = StatementSheet(f"Budget for {calendar(club).name(year, 12)}", _table(club, draft), rows)
    return DraftView(
        Headline(
            _sentence(club, draft, figures.budget["result"]),
            notices=division_notices(club, None, until=year + 12, takes_budget=False) + _renewals(club, year),
        ),
        (_result_figure(club, year, figures.budget), _cash_figure(club, cash)),
        without_pence(club.formats, statement),
        DraftEdits(BUDGET_CHANGES, year=year, lines=lines, forecasts=forecasts),
        None if cash is None else budget_cash_chart("Bank balance at each month's end", cash),
        None if draft.is_saved else _saving(club, draft.amounts),
        bool(draft.figures.saved.notna().any()),
        clear_draft(year) if len(draft.changes) else None,
    )


def matches_view(club: Club, year: int) -> MatchesView:
    lines = accounts(club).lines
    names = account_names(club, lines)
    covered = {line: match.lines for match in budget_matches(club, year) for line in match.budget_lines}
    others = lines.drop(list(covered))
    others = others[others.side.isin(["income", "cost"]) & (others.index > 0)]
    rows = pd.DataFrame(
        {
            "budget_line": lines.indicator[list(covered)],
            "stands_for": [listed(names[list(each)].tolist()) or "No line" for each in covered.values()],
            "tone": [None if each else "warning" for each in covered.values()],
        }
    )
    choices = {
        line: names[others.index[(others.side == lines.side[line]) | pd.isna(lines.side[line])]].to_dict()
        for line in covered
    }
    is_namesake = rows.budget_line == rows.stands_for
    unmatched = sum(not each for each in covered.values())
    sentence = _matches_sentence(club, year, int((~is_namesake).sum()) - unmatched, unmatched)
    rows = pd.concat([rows[~is_namesake], rows[is_namesake]])
    return MatchesView(Headline(sentence), TitledTable("Budget lines", MATCHES, rows), covered, choices)


def _matches_sentence(club: Club, year: int, matched: int, unmatched: int) -> str:
    """The counts are of the budget's lines whose names the accounts do not use."""
    name = calendar(club).name(year, 12)
    if not has_budget(club, year):
        return f"There is no budget for {name} yet. Import one, or build one."
    findings = []
    if matched:
        findings.append(f"{counted(matched, 'line')} matched to the accounts under another name")
    if unmatched:
        findings.append(f"{counted(unmatched, 'line')} with no match in the accounts")
    if not findings:
        return f"Every line of the budget for {name} is a line of the accounts."
    return f"The budget has {', and '.join(findings)}. Check what each stands for."


def _renewals(club: Club, year: int) -> tuple[Notice, ...]:
    """What a survey says of next season's season tickets. It is offered, and never applied."""
    notice = renewal_notice(club) if year > calendar(club).year else None
    return (notice,) if notice else ()


def _saving(club: Club, amounts: pd.DataFrame) -> Edit:
    return save_budget(signed_as_stored(club, amounts), budget_lines(club), calendar(club).step)


def _table(club: Club, draft: BudgetDraft) -> Table:
    def money(name: str, label: str, about: str) -> Column:
        return Column(name, Kind.MONEY, label, about)

    columns = (
        Column("line"),
        money(
            "year_before", calendar(club).name(draft.year - 12, 12), "The year before, actual and forecast"
        ),
        money("forecast", "Forecast", "The underlying forecast, without one-offs"),
        BUDGET_CHANGES["share"],
        BUDGET_CHANGES["amount"],
        money("budget", "Budget", "The forecast with your changes. You can also type it."),
        money("saved", "Saved", "The budget with which the accounts are now compared"),
    )
    blank = draft.figures.columns[draft.figures.isna().all()]
    return Table("budget", tuple(column for column in columns if column.name not in blank))


def _sentence(club: Club, draft: BudgetDraft, result: float) -> str:
    outcome = profit_or_loss(club.formats, result)
    name = calendar(club).name(draft.year, 12)
    if draft.is_saved:
        return f"The budget for {name} makes {outcome}."
    return f"This draft for {name} makes {outcome}. It is not yet saved as the budget."


def _result_figure(club: Club, year: int, totals: pd.Series) -> Figure:
    name = calendar(club).name(year, 12)
    income = f"income: {club.formats.money(totals.get('income', 0))}"
    return Figure(f"Result {name}", club.formats.money(totals["result"]), income, tone_of(totals["result"]))


def _cash_figure(club: Club, cash: pd.DataFrame | None) -> Figure:
    if cash is None:
        return Figure.unknown("Lowest cash", "it needs a bank balance")
    lowest = cash.expected.min()
    month = calendar(club).month
    when = f"end of {month(cash.index[int(cash.expected.argmin())])}"
    return Figure(
        f"Month-end low to {month(cash.index[-1])}", about(club.formats, lowest), when, tone_of(lowest)
    )
