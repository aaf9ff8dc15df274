"""A column beside a budget that may hold the actual figures, under a header that is not known."""

from manager_desk.sheets.cells.text import accepts
from manager_desk.sheets.forms.accounts.amounts import holds_amounts, read_figure
from manager_desk.sheets.forms.accounts.headers import Header, header_of
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

LIKE_SIZE = 2  # actual figures are within this factor of their budget, and variances are far smaller


def ask_about_actuals(sheet: Sheet) -> None:
    """If the user says that it does, the column gets that role."""
    layout = sheet.layout
    budgets = sheet.columns("period_budget")
    if len(budgets) != 1 or "period_figures" in sheet:
        return
    planned = _size(layout, budgets[0])
    for column in range(layout.width):
        is_unknown = column not in sheet.roles and header_of(layout, column) == Header(has_other_words=True)
        if not is_unknown or not holds_amounts(layout, column):
            continue
        if planned / LIKE_SIZE < _size(layout, column) < planned * LIKE_SIZE:
            question = f"Beside the budget is a column “{layout.name_of(column)}”. Are those actual figures?"
            choices = {"actual": "Yes, store both", "budget": "No, store only the budget"}
            if sheet.ask("figures", question, choices) == "actual":
                sheet.roles = {**sheet.roles, column: "period_figures"}
            return


def _size(layout: Layout, column: int) -> float:
    return sum(abs(read_figure(cell)) for cell in layout.samples[column] if accepts(read_figure, cell))
