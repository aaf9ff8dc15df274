"""Formulas whose results a workbook does not hold. Calamine shows them as blanks or zeros."""

import ast
import math
import operator
import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from manager_desk.sheets.cells.text import UNSAVED, Cell

_ARITHMETIC = re.compile(rb"(?:\w+:)?=?([-+*/(). \d]{1,400})")  # OpenDocument begins with "of:="
_ZERO = re.compile(rb"0(?:\.0*)?")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


class Area(NamedTuple):
    """A rectangle of a sheet, counted from 0."""

    top: int
    left: int
    height: int = 1
    width: int = 1


class Formulas:
    """Gathers a workbook's formulas, and says what should stand in place of each missing result."""

    def __init__(self) -> None:
        self._missing: dict[str, dict[Area, Cell]] = defaultdict(dict)
        self._zeros: dict[str, list[Area]] = defaultdict(list)
        self._any_calculated = False

    def note(self, sheet: str, area: Area, formula: bytes, result: bytes, *, is_text: bool) -> None:
        if is_text or (result and not _ZERO.fullmatch(result)):
            self._any_calculated = True
        elif (number := constant_value(formula)) is not None:
            self._missing[sheet][area] = number
        elif result:
            self._zeros[sheet].append(area)
        else:
            self._missing[sheet][area] = UNSAVED

    def replacements(self, sheet: str) -> dict[Area, Cell]:
        """Programs that cannot calculate, such as Xero's and Sage's, save every result as 0."""
        zeros = [] if self._any_calculated else self._zeros[sheet]
        return self._missing[sheet] | dict.fromkeys(zeros, UNSAVED)


def constant_value(formula: bytes) -> float | None:
    """The result of arithmetic on plain numbers, such as "=60+70". None for any other formula."""
    found = _ARITHMETIC.fullmatch(formula)
    if not found:
        return None
    try:
        number = _evaluate(ast.parse(found[1].strip(), mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError):
        return None
    return float(f"{number:.15g}") if math.isfinite(number) else None  # a spreadsheet's precision


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_evaluate(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
    raise ValueError(node)
