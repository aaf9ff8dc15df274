"""The words of each row: its description, and the line that they give it."""

import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.forms.bank.lines import guess_lines, without_numbers
from manager_desk.sheets.rules import ruled_lines
from manager_desk.sheets.sheet import Sheet


def read_texts(sheet: Sheet, role: str) -> pd.Series:
    """A column's words. Far quicker than `Sheet.text` where every row differs."""
    cells = map_distinct(sheet.cells(role), lambda cell: text_of(cell).strip("'") or None, None)
    texts = pd.Series(cells, sheet.rows, dtype=object)
    return texts.mask(texts.isin(["-", "–", "N/A", "n/a"]), None)


def name_lines(sheet: Sheet, texts: list[pd.Series], category: pd.Series) -> pd.DataFrame:
    """Each row's `description`, `line` and `stem`, from its columns of words, the most telling first."""
    name = description = texts[0] if texts else read_texts(sheet, "description")
    for text in texts[1:]:
        name = name.fillna(text)
        pairs = zip(description.fillna("").to_numpy(), text.fillna("").to_numpy(), strict=True)
        description = pd.Series([_joined(*pair) or None for pair in pairs], sheet.rows, dtype=object)
    stems = without_numbers(name)
    sheet.uses_rules = bool((description.notna() & category.isna()).any())
    guessed = guess_lines(name, stems, sheet.layout.language)
    line = category.fillna(ruled_lines(description, sheet.context.rules)).fillna(guessed)
    return pd.DataFrame({"description": description, "line": line, "stem": stems.fillna(category)})


def _joined(first: str, second: str) -> str:
    if first in second:
        return second
    return first if second in first else f"{first} {second}"
