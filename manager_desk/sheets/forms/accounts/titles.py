"""What the titles of a sheet of accounts say: which statement it is, and for what period."""

from datetime import date
from itertools import takewhile

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import Basis, Period, day_in, names_in, span_in, years_in
from manager_desk.sheets.cells.text import accepts, text_of
from manager_desk.sheets.forms.accounts.amounts import read_figure
from manager_desk.sheets.forms.lines import side_of_heading
from manager_desk.sheets.layout import NO_HEADER, Layout
from manager_desk.sheets.sheet import Sheet

MOST_TITLES = 12
NEAREST_TITLES = 6


def title_rows(layout: Layout) -> int:
    """How many rows of a sheet with no header are titles: those before its headings and amounts."""
    if layout.at != NO_HEADER:
        return 0
    top = [row[row != ""] for row in layout.block.cells[:MOST_TITLES]]
    firsts = [text_of(cells[0]) for cells in takewhile(lambda cells: not _has_amount(cells), top)]
    count = next((at for at, text in enumerate(firsts) if vocabulary.meaning("side", text)), len(firsts))
    while count and _is_heading(firsts[count - 1]):
        count -= 1
    return count


def titles_of(layout: Layout) -> list[str]:
    """The nearest first. People also write one in the corner of the header."""
    corner = text_of(layout.own[0])
    above = [_row_text(layout, row) for row in reversed(range(title_rows(layout)))]
    own = [] if not corner or vocabulary.is_known(("header",), corner) else [corner]
    return [*own, *above, *layout.titles][:MOST_TITLES]


def statement_named(layout: Layout) -> str | None:
    """One of "trading", "position", "trial" and "other", which is a report such as aged debtors."""
    return next(filter(None, (vocabulary.mention("statement", title) for title in titles_of(layout))), None)


def lists_prices(layout: Layout) -> bool:
    titles = (*titles_of(layout), layout.block.grid.file_name)
    undated = (" ".join(filter(str.isalpha, vocabulary.words_of(title))) for title in titles)
    return any(vocabulary.meaning("price_list", title) for title in undated)


def stated_span(layout: Layout) -> Period | None:
    """The months that a title spells out."""
    return next(filter(None, map(span_in, titles_of(layout))), None)


def stated_day(layout: Layout) -> date | None:
    """The day that the figures run to. A day of printing comes second to one that the title is about."""
    titles = [title for title in titles_of(layout) if day_in(title)]
    about = [title for title in titles if span_in(title) or vocabulary.mention("as_at", title)]
    return next(map(day_in, about or titles), None)


def named_periods(layout: Layout) -> list[Period]:
    """The months, quarters and years that the titles mention, the shortest first."""
    named = [
        period
        for title in titles_of(layout)
        for period in names_in(title)
        if period.basis is not Basis.YEAR or not day_in(title)
    ]
    return sorted(named, key=lambda period: (period.months, period.basis is Basis.YEAR))


def holds_budget(sheet: Sheet) -> bool:
    """Whether figures that no header calls a budget are one all the same, because a title says so."""
    titles = titles_of(sheet.layout)[:NEAREST_TITLES]
    titled = _measures_in(titles)
    is_planned = "budget" in titled or any(vocabulary.mention("planned", title) for title in titles)
    headed = _measures_in(sheet.layout.headers[1:])
    if not is_planned or "period_budget" in sheet:
        return False
    choices = {"actual": "What happened", "budget": "The budget"}
    usual = "budget" if "budget" in titled else None  # a forecast must not replace the budget unasked
    if "value" in titled | headed:
        usual = "actual"
    question = "The title speaks of a budget or a forecast. What are these figures?"
    return sheet.ask("figures", question, choices, usual) == "budget"


def _has_amount(cells: np.ndarray) -> bool:
    return any(accepts(read_figure, cell) for cell in cells[1:])


def _is_heading(text: str) -> bool:
    if years_in(text) or vocabulary.mention("statement", text):
        return False
    return bool(
        side_of_heading(text) or vocabulary.mention("standing", text) or vocabulary.mention("holding", text)
    )


def _measures_in(texts: list[str]) -> set[str | None]:
    return {vocabulary.meaning("measure", word) for text in texts for word in vocabulary.words_of(text)}


def _row_text(layout: Layout, row: int) -> str:
    return " ".join(text_of(cell) for cell in layout.block.cells[row] if cell != "")
