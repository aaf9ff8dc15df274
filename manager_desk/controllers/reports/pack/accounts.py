"""The board pack's management accounts, and where the year is heading."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd

from manager_desk.charts.finance.bars import gap_chart
from manager_desk.charts.finance.paths import year_chart
from manager_desk.controllers.answers import Figure, Notice
from manager_desk.controllers.finance.accounts import account_names
from manager_desk.controllers.finance.attention import OFF_BUDGET
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.closing import changes_sheet
from manager_desk.controllers.finance.financial_year import LINES_CHARTED, year_end
from manager_desk.controllers.finance.management_accounts import (
    MOST_NAMED,
    accounts_sentence,
    accounts_statement,
    corrections_sentence,
    period_names,
    phasing_notices,
    stand_in_periods,
    unplaced_names,
)
from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.finance.pence import without_pence
from manager_desk.controllers.finance.ratios import ratios, ratios_sentence
from manager_desk.controllers.finance.statement import StatementSheet, profit_or_loss
from manager_desk.controllers.finance.wording import TOTALS, about, better_or_worse, tone_of
from manager_desk.controllers.plans.report import changes_table
from manager_desk.controllers.reports.contents import opening, printed_statement, printed_table
from manager_desk.controllers.reports.pack.chapter import Chapter, PackSection
from manager_desk.controllers.reports.plans import is_confidential
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.finance.year import YearFigures
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, is_blank, listed
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.queries.finance.break_even import check_match_terms, season_break_even
from manager_desk.queries.finance.closing import changes_since_signing, corrections
from manager_desk.queries.finance.ledger import guessed_sides
from manager_desk.queries.finance.management_accounts import latest_period, management_accounts
from manager_desk.queries.finance.new_division import unbooked_division
from manager_desk.queries.finance.projection import projection
from manager_desk.queries.finance.ratios import headroom, wages_to_turnover
from manager_desk.queries.finance.year import missing_payroll, year_figures
from manager_desk.records.club import Club
from manager_desk.records.plans import Plan

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

GAPS_HEIGHT = 125  # points


def accounts_chapter(club: Club, paper: "Paper") -> Chapter:
    month = latest_period(club)
    statement = _with_summary_heading(without_pence(club.formats, accounts_statement(club, month)))
    sentence = accounts_sentence(club, month)
    caveats = _caveats(club, month)
    footnote = statement.signature
    if any(name in statement.table.names for name in statement.gains):
        footnote += " A variance is positive where the club is better off than its budget."
    phasing = [notice.text for notice in phasing_notices(club, calendar(club).start_of(month, 12))]
    parts = opening(paper, statement.title, sentence)
    parts += printed_statement(paper, statement, " ".join([footnote, *phasing, *caveats]))
    if len(changed := corrections(club, month)):
        parts += printed_table(paper, changes_sheet(club, changed))
        parts = paper.with_note(parts, f"{corrections_sentence(club, changed)} Costs are negative.")
    matters = []
    if len(unsigned := changes_since_signing(club)):
        matters.append(
            Notice(f"Whether to accept corrections. {corrections_sentence(club, unsigned)}", "warning")
        )
    return Chapter(parts, " ".join([sentence, *caveats[:1]]), _result_figure(club, month), tuple(matters))


def forecast_chapter(club: Club, paper: "Paper") -> Chapter:
    year = year_end(club)
    found = year_figures(club)
    months = calendar(club)
    name = months.name(found.year, 12)
    sentence = year.headline.sentence
    if found.one_offs:
        outcome = "profit" if found.underlying >= 0 else "loss"
        underlying = about(club.formats, abs(found.underlying))
        sentence += f" Without its one-offs, it would end with a {outcome} of about {underlying}."
    if (books := accounts(club)).closed < books.season:
        sentence += (
            f" That rests on only {counted(books.closed, books.period_name)} of books, so it is rough."
        )
    if adopted := _adopted_since_the_books(club):
        adoptions = [_adoption(club, *each) for each in adopted.items()]
        sentence += f" The forecast includes {listed(adoptions)}."
    totals = found.totals.assign(line=found.totals.index.map(TOTALS), is_total=found.totals.index == "result")
    parts = opening(paper, PackSection.FORECAST.value, sentence, year.headline.figures)
    in_all = TitledTable(f"{name} in all", year.sheet.table, totals)
    parts += printed_table(paper, without_pence(club.formats, in_all))
    parts = paper.with_note(parts, _forecast_basis(club, found))
    if len(gaps := _largest_gaps(club, found)):
        against = "the budget" if found.budgeted_months else "last year"
        title = f"The lines furthest from {against}, for the whole year"
        chart = gap_chart(title, gaps.index.tolist(), gaps.to_numpy(), gaps.index.tolist(), labelled=True)
        parts += paper.chart(chart, GAPS_HEIGHT)
    for plan_name in adopted:
        if not is_confidential(club, plan_name):
            changes = club.documents(Plan)[plan_name].changes
            parts += printed_table(paper, changes_table(club, f"Adopted: {plan_name}", changes))
    if found.one_offs:
        listing = one_offs(club).sheet
        in_year = listing.rows.month.between(found.year, found.year + 11)
        rows = listing.rows[in_year & listing.rows.in_result].sort_values("month")
        parts += paper.table(f"One-offs in {name}", listing.table.only(*listing.table.names[:3]), rows)
    if measures := _measures(club, found):
        parts += paper.with_note(printed_table(paper, _ratios(club, found)), " ".join(measures))
    path = found.path.assign(name=found.path.index.map(months.month))
    path_chart = year_chart(f"The result through {name}", path) if len(path) > 1 else None
    return Chapter(parts, sentence, to_decide=_forecast_matters(club, found), chart=path_chart)


def _with_summary_heading(statement: StatementSheet) -> StatementSheet:
    """A trading account ends with all income and all costs, which do not add up the lines just above them."""
    rows = statement.rows
    if "gross profit" not in rows.index:
        return statement
    place = rows.index.tolist().index("income")
    heading = pd.DataFrame({"line": "In all", "is_heading": True, "is_total": False, "depth": 0}, ["in all"])
    return replace(statement, rows=pd.concat([rows.iloc[:place], heading, rows.iloc[place:]]))


def _result_figure(club: Club, month: int) -> Figure:
    """Against the budget only if that covers the whole of the year to date."""
    formats = club.formats
    found = management_accounts(club, month)
    result = found.result
    months = calendar(club).name(found.year, month + found.step - found.year)
    if is_blank(result.to_date_variance) or found.unbudgeted_months:
        actual = result.to_date_actual
        return Figure("Result, year to date", formats.money(actual), months, tone_of(actual))
    note = f"{months}: {profit_or_loss(formats, result.to_date_actual)}"
    variance = result.to_date_variance
    return Figure("Result against budget", formats.money(variance, signed=True), note, tone_of(variance))


def _caveats(club: Club, month: int) -> list[str]:
    """Whatever makes the year to date less than it seems, the most serious first."""
    found = management_accounts(club, month)
    caveats = []
    if found.missing_months:
        caveats.append(f"It lacks {period_names(club, found.missing_months)}, for which there are no books.")
    if unpaid := [each for each in missing_payroll(club) if found.year <= each <= month]:
        caveats.append(f"The payroll of {period_names(club, unpaid)} seems to be missing from the books.")
    if unplaced := unplaced_names(club):
        names = listed(unplaced, MOST_NAMED)
        caveats.append(f"It leaves out {names}, not yet classed as income or cost.")
    if stand_ins := [each for each in stand_in_periods(club) if found.year <= each <= month]:
        periods = period_names(club, stand_ins)
        caveats.append(
            f"The figures for {periods} are from bank statements: money as it moved, with any VAT."
        )
    elif guessed := guessed_sides(club):
        caveats.append(f"What is income and what is cost is unchecked in {counted(guessed, 'line')}.")
    if found.unbudgeted_months:
        caveats.append(f"The budget has nothing for {period_names(club, found.unbudgeted_months)}.")
    return caveats


def _forecast_basis(club: Club, found: YearFigures) -> str:
    books = accounts(club)
    months = calendar(club)
    history = f"{counted(books.closed, books.period_name)} of books to {months.month(months.open_from - 1)}"
    basis = f"The forecast rests on {history}. A likely range holds four outcomes in five."
    if books.first > found.year:
        basis += f" The books begin in {months.month(books.first)}, so this is only part of the year."
    if 0 < found.budgeted_months < 12:
        basis += " The budget covers only part of the year."
    if (new := unbooked_division(club)) and new.since < found.year + 12:
        basis += f" It allows for {'promotion' if new.move > 0 else 'relegation'}."
    return basis


def _adopted_since_the_books(club: Club) -> dict[str, date]:
    """The day of each plan that moves the forecast but is not in the accounts yet."""
    since = first_day(calendar(club).open_from).date()
    return {
        name: plan.adopted_on
        for name, plan in club.documents(Plan).items()
        if plan.adopted_on and since <= plan.adopted_on <= club.today.date()
    }


def _adoption(club: Club, name: str, day: date) -> str:
    """It names no player."""
    what = "a change to the squad" if is_confidential(club, name) else f"the plan “{name}”"
    return f"{what} adopted on {club.formats.day(day)}"


def _largest_gaps(club: Club, found: YearFigures) -> pd.Series:
    """By the line's name, how much better it should end than the budget or last year."""
    gaps = found.lines.gap[found.lines.gap.abs() >= 1].sort_values(ascending=False, key=abs)
    return gaps.head(LINES_CHARTED).rename(account_names(club, projection(club).books.lines).to_dict())


def _ratios(club: Club, found: YearFigures) -> TitledTable:
    """This year's, and the two before if the books have them whole."""
    sheet = ratios(club)
    first = min(found.year, max(found.year - 24, accounts(club).first))
    return replace(sheet, rows=sheet.rows.sort_index().loc[first : found.year])


def _measures(club: Club, found: YearFigures) -> list[str]:
    sentences = [] if wages_to_turnover(club) is None else [ratios_sentence(club, found.year)]
    with suppress(NeedsData):
        check_match_terms(club)
        if season_break_even(club):
            sentences.append(break_even(club).headline.sentence)
    return sentences


def _forecast_matters(club: Club, found: YearFigures) -> tuple[Notice, ...]:
    formats = club.formats
    matters = []
    if found.gap is not None and found.has_begun and found.gap < -OFF_BUDGET * found.income:
        gap = better_or_worse(formats, found.gap)
        text = f"How to close the gap to the budget: the year should end about {gap}."
        worst = _largest_gaps(club, found).loc[lambda gaps: gaps < 0].head(2)
        names = account_names(club, projection(club).books.lines)
        unbudgeted = set(names.reindex(found.lines.index[found.lines.budget.isna()]))
        causes = [
            f"{line} ({about(formats, -gap)}{', with no budget of its own' * (line in unbudgeted)})"
            for line, gap in worst.items()
        ]
        if causes:
            text += f" Furthest behind: {listed(causes)}."
        if round(worst.sum()) < round(found.gap):
            text += " Other lines make up some of that."
        matters.append(Notice(text, "warning"))
    elif found.gap is None and found.result.expected < -OFF_BUDGET * found.income:
        loss = about(formats, -found.result.expected)
        matters.append(
            Notice(
                f"How to meet a loss of about {loss} this year, for which no budget is recorded.", "warning"
            )
        )
    if (room := headroom(club, found.year)) is not None and room < 0:
        text = (
            f"How to meet the league's limit on pay, which the club should pass by {about(formats, -room)}."
        )
        matters.append(Notice(text, "warning"))
    return tuple(matters)
