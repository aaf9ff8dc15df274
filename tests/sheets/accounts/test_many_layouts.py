"""One true set of accounts, written as many treasurers and programs would write it."""

import csv
import io
import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest


class Language(NamedTuple):
    income: str
    cost: str
    total: str
    result: str
    months: str
    separator: str = ";"


LANGUAGES = [
    Language("Income", "Expenditure", "Total", "Surplus/(deficit)", "Jul Aug Sep Oct Nov Dec", ","),
    Language("Turnover", "Overheads", "Total", "Net profit", "July August Sept October Nov Dec", ","),
    Language("Einnahmen", "Ausgaben", "Summe", "Ergebnis", "Juli August September Oktober November Dezember"),
    Language("Ingresos", "Gastos", "Total", "Resultado", "julio agosto septiembre octubre noviembre dic"),
    Language("Produits", "Charges", "Total", "Résultat", "juillet août septembre octobre novembre décembre"),
    Language("Baten", "Lasten", "Totaal", "Resultaat", "juli augustus september oktober november december"),
]
# Telling names, misleading names and names that say nothing.
NAMES = {
    "income": ["Gate", "Sponsors", "Total Energies board", "Pitch hire", "Net transfer fees", "Ash", "Birch"],
    "cost": ["Wages", "Referees", "Bar supplies", "Net repairs", "Overhead lighting", "Cedar", "Elm"],
}


@dataclass
class Style:
    language: Language
    has_headings: bool
    side_totals: str | None
    groups: str | None
    result: str | None
    signs: tuple[int, int]  # of income and of costs
    has_total_column: bool
    has_budget: bool
    has_codes: bool
    has_gaps: bool
    is_down: bool
    is_newest_first: bool

    @classmethod
    def chosen(cls, dice):
        language = dice.choice(LANGUAGES)
        result = dice.choice([language.result, language.result, "Left over", None])
        side_totals = dice.choice(["named", "named", "unnamed", None])
        has_headings = dice.random() < 0.7 or (side_totals != "named" and result != language.result)
        if result == "Left over" and not side_totals:
            result = None  # it would be one more cost, to any reader
        groups = dice.choice([None, None, "closed", "parent", *(["bare"] if side_totals == "named" else [])])
        signs = dice.choice([(1, 1), (1, 1), (1, -1), *([(-1, 1)] if has_headings else [])])
        flags = [dice.random() < chance for chance in (0.4, 0.25, 0.2, 0.4, 0.15, 0.3)]
        return cls(language, has_headings, side_totals, groups, result, signs, *flags)


def true_accounts(dice):
    """By side and line, a figure for each month."""
    months = dice.choice([1, 1, 2, 3, 6])
    unit = dice.choice([0.01, 1, 50])

    def figures():
        drawn = np.array([dice.randint(int(100 / unit), int(9000 / unit)) * unit for _ in range(months)])
        return np.full(months, drawn[0]) if dice.random() < 0.3 else drawn

    return {
        side: {name: figures() for name in dice.sample(names, dice.randint(2, 6))}
        for side, names in NAMES.items()
    }


def rows_of_side(side, lines, style):
    """Each is a name, figures or None, and whether it is a sum."""
    sign = style.signs[side == "cost"]
    heading = getattr(style.language, side)
    rows = [(name, sign * figures, False) for name, figures in lines.items()]
    whole = sign * sum(lines.values())
    if style.groups and len(rows) > 2:
        group = "Maple" if side == "income" else "Oak"
        inner = [(f"  {name}", figures, False) for name, figures, _ in rows[:2]]
        part = rows[0][1] + rows[1][1]
        rows[:2] = {
            "closed": [(group, None, False), *inner, (f"{style.language.total} {group}", part, True)],
            "parent": [(group, part, False), *inner],
            "bare": [*rows[:2], (group, part, False)],
        }[style.groups]
    if style.has_headings:
        rows.insert(0, (heading, None, False))
    if style.side_totals:
        rows.append(
            (f"{style.language.total} {heading}" if style.side_totals == "named" else "", whole, True)
        )
    return rows + [("", None, False)] * style.has_gaps


def written(truth, style, dice, *, slip=False):
    rows = [row for side, lines in truth.items() for row in rows_of_side(side, lines, style)]
    if style.result:
        net = sum(truth["income"].values()) - sum(truth["cost"].values())
        rows.append((style.result, net * style.signs[0], True))
    if slip:
        at = dice.choice([at for at, row in enumerate(rows) if row[0].strip() in truth["cost"]])
        rows[at] = (rows[at][0], rows[at][1] + np.eye(len(rows[at][1]))[0] * 27, False)
    count = len(next(iter(truth["income"].values())))
    order = range(count)[:: -1 if style.is_newest_first else 1]
    is_down = style.is_down and all(name and figures is not None for name, figures, _ in rows) and count > 1
    has_budget = style.has_budget and not is_down
    has_total = style.has_total_column and count > 1

    def cells(figures):
        if figures is None:
            return []
        shown = [
            each
            for at in order
            for each in (figures[at], 2 * figures[at], -figures[at])[: 1 + 2 * has_budget]
        ]
        return [number(each, style) for each in shown + [figures.sum()] * has_total]

    months = (f"{style.language.months.split()[at]} 2025" for at in order)
    header = [each for month in months for each in (month, "Budget", "Variance")[: 1 + 2 * has_budget]]
    table = [["Month" if is_down else "Account", *header, *[style.language.total] * has_total]]
    table += [[name, *cells(figures)] for name, figures, _ in rows]
    if is_down:
        table = list(zip(*table, strict=True))
    elif style.has_codes:
        codes = (
            str(4000 + at) if figures is not None and not is_sum else ""
            for at, (_, figures, is_sum) in enumerate(rows)
        )
        table = [[code, *row] for code, row in zip(["Code", *codes], table, strict=True)]
    csv.writer(text := io.StringIO(), delimiter=style.language.separator).writerows(table)
    return text.getvalue()


def number(figure, style):
    text = f"{abs(figure):,.2f}"
    if style.language.separator == ";":
        text = text.translate(str.maketrans(",.", ".,"))
    return text if figure >= 0 else f"({text})" if style.has_gaps else f"-{text}"


def stored(sheet):
    rows = sheet.rows
    return sorted(
        zip(rows.side.fillna(""), rows.indicator, rows.period.dt.month, rows.value.round(2), strict=True)
    )


def wanted(truth, style):
    """Costs keep their printed sign."""
    return sorted(
        (side, name, 7 + at, round(figure * (style.signs[1] if side == "cost" else 1), 2))
        for side, lines in truth.items()
        for name, figures in lines.items()
        for at, figure in enumerate(figures)
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_layout_gives_the_truth_or_a_question(read, seed):
    dice = random.Random(seed)
    asked = 0
    for _ in range(50):
        truth = true_accounts(dice)
        style = Style.chosen(dice)
        sheet = read(text := written(truth, style, dice))
        asked += bool(sheet.asks)
        if not sheet.asks:
            assert stored(sheet) == wanted(truth, style), text
            assert (
                sheet.rows.budget.fillna(2 * sheet.rows.value)
                .round(2)
                .equals((2 * sheet.rows.value).round(2))
            )
            assert all(proof.agrees for proof in sheet.proofs), text
    assert asked <= 1


def test_a_mistyped_figure_is_always_asked_about(read):
    dice = random.Random(0)
    for _ in range(60):
        truth = true_accounts(dice)
        style = Style.chosen(dice)
        if style.side_totals or style.result:
            assert "disagrees" in read(text := written(truth, style, dice, slip=True)).asks, text
