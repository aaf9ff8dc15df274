"""Players' marks, brought to a scale of 100 from whatever the sheet's are out of."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.tables import DETAILED_MARKS, MARKS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.players import read_mark
from manager_desk.sheets.forms.form import unnamed
from manager_desk.sheets.layout import UNITS, Layout
from manager_desk.sheets.sheet import Roles, Sheet

MARK_ROLES = ("overall", *MARKS, "tackling")
SCALES = (5, 10, 20, 100)
SLIPS = 0.02  # the share of marks that may lie above their scale by mistake

# What else a mark fills: among detailed marks, as Football Manager's are, and among general ones.
_AMONG_DETAILED = {
    "passing": ("short_passing", "long_passing"),
    "pace": ("sprint_speed",),
    "tackling": ("standing_tackle", "sliding_tackle"),
}
_AMONG_GENERAL = {"dribbling": ("dribbling_face",), "tackling": ("defending",)}
_STATED = re.compile(r"(?<![\d/])(?:\b[01] ?[-–] ?|/ ?|(\w+ \w+|\w+) )(100|20|10|5)\b(?![/.-]\d)")


class _Written(NamedTuple):
    """A column of marks. Few differ, so each is held once."""

    marks: np.ndarray
    out_of: np.ndarray  # for each of those, what its cell or its header says; else NaN
    codes: np.ndarray  # which of them each row has

    def unscaled(self) -> np.ndarray:
        is_unscaled = np.isnan(self.out_of) & ~np.isnan(self.marks)
        return self.marks[self.codes[is_unscaled[self.codes]]]

    def out_of_100(self, scale: int) -> np.ndarray:
        return (self.marks * 100 / np.nan_to_num(self.out_of, nan=scale)).round(6)[self.codes]


def overall_columns(layout: Layout, roles: Roles) -> list[int]:
    """Those whose headers say whose mark it is, as "Coach's rating /10" does."""
    keys = {"overall", *vocabulary.keys("header", "overall")}

    def is_headed(column: int) -> bool:
        header = vocabulary.without("out_of", UNITS.sub(" ", layout.headers[column]))
        return vocabulary.key_of(vocabulary.without("judge", header)) in keys

    return list(filter(is_headed, unnamed(layout, roles, read_mark)))


def read_marks(sheet: Sheet) -> dict[str, pd.Series]:
    written = {name: _as_written(sheet, name) for name in MARK_ROLES if name in sheet}
    unscaled = {name: marks.unscaled() for name, marks in written.items()}
    overall = unscaled.pop("overall", np.empty(0))
    skills = np.concatenate([np.empty(0), *unscaled.values()])
    scale = 100 if sheet.is_exported else _scale(sheet, skills if len(skills) else overall)
    scales = dict.fromkeys(written, scale) | {"overall": max(scale, _smallest_scale(overall))}
    marks = {name: pd.Series(m.out_of_100(scales[name]), sheet.rows) for name, m in written.items()}
    return marks if sheet.is_exported else _stand_ins(marks) | marks


def _as_written(sheet: Sheet, name: str) -> _Written:
    distinct, codes = sheet.parse_distinct(name, read_mark, "a mark")
    marks, out_of = np.array([mark or (None, None) for mark in distinct], "float64").reshape(-1, 2).T
    return _Written(marks, np.nan_to_num(out_of, nan=_stated_scale(sheet.header(name)) or np.nan), codes)


def _scale(sheet: Sheet, marks: np.ndarray) -> int:
    if not len(marks):
        return 100
    headers = [sheet.header(name) for name in MARK_ROLES if name in sheet]
    beside = (scale for scale in map(_stated_scale, headers) if scale != 100)  # as in "Rating /10"
    stated = next(filter(None, (*map(_stated_scale, sheet.layout.titles), *beside)), 0)
    least = _smallest_scale(marks)
    abbreviated = [each for each in headers if len(each) <= 3 and vocabulary.meaning("short_header", each)]
    is_football_manager = len(abbreviated) > len(headers) / 2
    usual = stated if stated >= least else max(least, 20 if is_football_manager else 10)
    question = f"The marks run from {marks.min():g} to {marks.max():g}. What are they out of?"
    return int(sheet.ask("marks", question, {str(scale): f"Out of {scale}" for scale in SCALES}, str(usual)))


def _smallest_scale(marks: np.ndarray) -> int:
    return next((scale for scale in SCALES if (marks > scale).sum() <= SLIPS * len(marks)), 100)


def _stated_scale(text: str) -> int | None:
    """From "marks out of 20", "(1-10)" or "/100"."""
    for words, scale in _STATED.findall(text[: vocabulary.LONGEST_PHRASE]):
        if not words or vocabulary.mention("out_of", words):
            return int(scale)
    return None


def _stand_ins(marks: dict[str, pd.Series]) -> dict[str, pd.Series]:
    is_detailed = any(name in marks for name in DETAILED_MARKS if name != "dribbling")
    return {
        name: marks[given]
        for given, filled in (_AMONG_DETAILED if is_detailed else _AMONG_GENERAL).items()
        if given in marks and filled[0] not in marks
        for name in filled
    }
