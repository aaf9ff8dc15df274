"""The one-offs and missing payroll that were found in the books, for the treasurer to review."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import line_names, stored_line_names
from manager_desk.controllers.finance.financial_year import RoundedYear
from manager_desk.controllers.finance.pence import with_pence
from manager_desk.controllers.finance.wording import tone_of
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.finance.history import POOLS
from manager_desk.formats import counted
from manager_desk.queries.finance.books import accounts, books_ledger, calendar, described_lines
from manager_desk.queries.finance.projection import projection
from manager_desk.queries.finance.year import adjustments, coming_one_offs, year_figures
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.forecasting import overrule

FINDINGS = Table(
    "one-offs",
    (
        Column("name", label="Period"),
        Column("line"),
        Column("flow", Kind.MONEY, "Amount", "Money out is negative"),
        Column("source", label="Found in"),
        Column("treatment", label="In the forecast"),
    ),
)
_TREATMENTS = {  # by the finding, and whether it is applied
    ("one-off", True): "A one-off: not expected again",
    ("one-off", False): "Comes again every year",
    ("marked", True): "A one-off that you marked",
    ("planned", True): "A one-off from an adopted plan",
    ("coming", True): "Still to come, once",
    ("missing payroll", True): "Payroll is missing: estimated",
    ("missing payroll", False): "No payroll was due",
}


@dataclass(frozen=True)
class OneOffs:
    headline: Headline
    sheet: TitledTable
    overrulings: dict[int, Edit]  # by row; only of what was found, not of what was marked or planned
    lines: dict[int, str]


def one_offs(club: Club) -> OneOffs:
    formats = club.formats
    months = calendar(club)
    rows = _past_and_coming(club)
    year = year_figures(club)
    in_books = line_names(accounts(club).lines)
    names = (
        line_names(described_lines(club))
        .combine_first(in_books)
        .combine_first(line_names(projection(club).books.lines))
        .combine_first(pd.Series(dict(POOLS.values())))
    )
    payees = books_ledger(club).query("from_statements").line_id
    rows = rows.assign(
        name=rows.month.map(lambda month: months.name(month, months.step)),
        line=rows.line_id.map(names),
        source=(rows.only_in_bank | rows.line_id.isin(payees))
        .map({True: "The bank", False: "The books"})
        .mask(rows.finding == "coming", "The forecast"),
        treatment=[_TREATMENTS[key] for key in zip(rows.finding, rows.applied, strict=True)],
        tone=(rows.applied & (rows.finding == "missing payroll")).map({True: "warning"}),
    )
    name = months.name(year.year, 12)
    sums = RoundedYear.of(year)
    figures = tuple(
        Figure(label, formats.money(amount), "", tone_of(amount))
        for label, amount in (
            (f"Result {name}", sums.result),
            (f"Underlying result {name}", sums.underlying),
        )
    )
    count = int((rows.applied & ~rows.finding.isin(["missing payroll", "coming"])).sum())
    sentence = "No one-off was found, so the forecast learns from everything in the books."
    if count:
        sentence = f"The forecast leaves out {counted(count, 'one-off')}. Overrule any that will come again."
    found = rows[~rows.finding.isin(["marked", "planned", "coming"])]
    return OneOffs(
        Headline(
            sentence,
            (*figures, Figure(f"One-offs in {name}", formats.money(sums.one_offs, signed=True))),
            (Notice("The ranges do not allow for new one-offs. Add any that you expect with Mark another."),),
        ),
        with_pence(formats, TitledTable("One-offs and missing payroll", FINDINGS, rows)),
        {
            key: overrule(int(row["line_id"]), first_day(row["month"]))
            for key, row in zip(found.index.tolist(), found.to_dict("records"), strict=True)
        },
        stored_line_names(accounts(club).lines),
    )


def _past_and_coming(club: Club) -> pd.DataFrame:
    """Latest first, so that a year's rows add up to its one-offs."""
    coming = coming_one_offs(club).assign(finding="coming", applied=True, only_in_bank=False)
    rows = pd.concat([adjustments(club), coming], ignore_index=True)
    is_listed = (rows.finding == "coming") & rows.duplicated(["line_id", "month"])
    return rows[~is_listed].sort_values("month", ascending=False, kind="stable", ignore_index=True)
