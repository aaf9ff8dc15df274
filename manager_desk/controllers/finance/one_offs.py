"""The one-offs and missing payroll that were found in the books, for the treasurer to review."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import account_names, stored_line_names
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
    sheet: TitledTable  # a year's rows that are `in_result` add up to its one-offs
    overrulings: dict[int, Edit]  # by row; only of what was found, not of what was marked or planned
    lines: dict[int, str]


def one_offs(club: Club) -> OneOffs:
    formats = club.formats
    months = calendar(club)
    rows = _past_and_coming(club)
    year = year_figures(club)
    projected = projection(club)
    in_books = account_names(club, accounts(club).lines)
    names = (
        account_names(club, described_lines(club))
        .combine_first(in_books)
        .combine_first(account_names(club, projected.books.lines))
        .combine_first(pd.Series(dict(POOLS.values())))
    )
    payees = books_ledger(club).query("from_statements").line_id
    earning = projected.books.lines.index[projected.weights("result") != 0]
    is_one_off = rows.applied & (rows.finding != "missing payroll")
    is_past = is_one_off & (rows.finding != "coming")
    in_result = is_one_off & ~rows.only_in_bank & rows.line_id.isin(earning)
    treatments = pd.Series(
        [_TREATMENTS[key] for key in zip(rows.finding, rows.applied, strict=True)], dtype="str"
    )
    rows = rows.assign(
        name=rows.month.map(lambda month: months.name(month, months.step)),
        line=rows.line_id.map(names),
        source=(rows.only_in_bank | rows.line_id.isin(payees))
        .map({True: "The bank", False: "The books"})
        .mask(rows.finding == "coming", "The forecast"),
        treatment=treatments.mask(is_past & ~in_result, "In the cash only: not expected again"),
        in_result=in_result,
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
    sentence = _sentence(int((is_past & in_result).sum()), int((is_past & ~in_result).sum()))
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


def _sentence(from_result: int, from_cash: int) -> str:
    """The two are counted apart, since the bank may show the payment of one that the books have."""
    if not (from_result or from_cash):
        return "No one-off was found, so the forecast learns from everything in the books."
    left_out = counted(from_result or from_cash, "one-off")
    if from_cash:
        left_out += f", and {from_cash} from the cash only" if from_result else " from the cash only"
    return f"The forecast leaves out {left_out}. Overrule any that will come again."


def _past_and_coming(club: Club) -> pd.DataFrame:
    """Latest first, and each of them once."""
    coming = coming_one_offs(club).assign(finding="coming", applied=True, only_in_bank=False)
    rows = pd.concat([adjustments(club), coming], ignore_index=True)
    is_listed = (rows.finding == "coming") & rows.duplicated(["line_id", "month"])
    return rows[~is_listed].sort_values("month", ascending=False, kind="stable", ignore_index=True)
