"""What the titles of a sheet of accounts say: which statement it is, and for what period."""

from datetime import date

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import Basis, Period, day_in, names_in, span_in, years_in
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.forms.lines import side_of_heading
from manager_desk.sheets.layout import NO_HEADER, Layout
from manager_desk.sheets.sheet import Sheet

MOST_TITLES = 12
NEAREST_TITLES = 6


def title_rows(layout: Layout) -> int:
    """How many rows at the top of a sheet with no header are titles. The last lone cell may be a heading."""
    if layout.at != NO_HEADER:
        return 0
    lone = int((layout.block.filled > 1).argmax())
    last = _row_text(layout, lone - 1) if lone else ""
    is_heading = (
        side_of_heading(last) or vocabulary.mention("standing", last) or vocabulary.mention("holding", last)
    )
    return lone - bool(is_heading and not years_in(last) and not vocabulary.mention("statement", last))


def titles_of(layout: Layout) -> list[str]:
    """The nearest first. People also write one in the corner of the header."""
    corner = text_of(layout.own[0])
    above = [_row_text(layout, row) for row in reversed(range(title_rows(layout)))]
    own = [] if not corner or vocabulary.is_known(("header",), corner) else [corner]
    return [*own, *above, *layout.titles][:MOST_TITLES]


def statement_named(layout: Layout) -> str | None:
    """ "trading", "position" or "trial"."""
    return next(filter(None, (vocabulary.mention("statement", title) for title in titles_of(layout))), None)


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
    titled = _measures_in(titles_of(sheet.layout)[:NEAREST_TITLES])
    headed = _measures_in(sheet.layout.headers[1:])
    if "budget" not in titled or "period_budget" in sheet:
        return False
    choices = {"actual": "What happened", "budget": "The budget"}
    usual = "actual" if "value" in titled | headed else "budget"
    question = "The title speaks of a budget. What are these figures?"
    return sheet.ask("figures", question, choices, usual) == "budget"


def _measures_in(texts: list[str]) -> set[str | None]:
    return {vocabulary.meaning("measure", word) for text in texts for word in vocabulary.words_of(text)}


def _row_text(layout: Layout, row: int) -> str:
    return " ".join(text_of(cell) for cell in layout.block.cells[row] if cell != "")
