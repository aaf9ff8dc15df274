"""Which lines of the accounts each line of a budget stands for, where the two are spelt or grouped apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.line_words import is_part_of, plain_words
from manager_desk.engine.finance.statement import headings_of

SIMILAR_SPELLING = 0.88  # difflib's ratio: one slip in a word of nine letters
# Amounts alone make a match only if they rise and fall together, at about the same size, for long enough.
SIMILAR_SHAPE = 0.9  # their correlation
SIMILAR_SIZE = 0.25  # the sum of their differences over that of the budget
FEWEST_MONTHS = 6
# Words that any line may have or lack without being another line. In the singular.
_FILLERS = {"and", "of", "the", "for", "s", "received", "paid", "fee"}
_FILLERS |= {"income", "revenue", "sale", "receipt", "taking", "cost", "expense", "expenditure"}


class BudgetMatch(NamedTuple):
    """Budget lines that have no actual amounts, and the lines of the accounts that they are the budget of."""

    budget_lines: tuple[int, ...]
    lines: tuple[int, ...]  # empty if none was found


@dataclass(frozen=True)
class _Name:
    line: int
    side: str | None
    kind: str
    words: frozenset[str]
    headings: tuple[frozenset[str], ...]


def match_budget(books: Books, year: int, chosen: Mapping[int, Sequence[int]]) -> list[BudgetMatch]:
    """For the twelve months from `year`. `chosen` holds the user's own matches, by budget line.

    The rules are tried from the surest down. Lines that one rule has matched are closed to the later ones.
    Those whose names have nothing in common are then matched by their amounts.
    """
    budget_only, unbudgeted = _candidates(books, year)
    covered = {
        name.line: [line for line in chosen[name.line] if line in books.lines.index]
        for name in budget_only
        if name.line in chosen
    }
    for rule in _RULES:
        taken = {line for lines in covered.values() for line in lines}
        waiting = [name for name in budget_only if name.line not in covered]
        free = [name for name in unbudgeted if name.line not in taken]
        for planned in waiting:
            found = [name for name in free if planned.side in (None, name.side) and rule(planned, name)]
            has_rival = rule is _same_kind and sum(other.kind == planned.kind for other in waiting) > 1
            if len({name.side for name in found}) == 1 and not has_rival:
                covered[planned.line] = [name.line for name in found]
    taken = {line for lines in covered.values() for line in lines}
    waiting = [name for name in budget_only if name.line not in covered]
    covered |= _by_amounts(books, year, waiting, [name for name in unbudgeted if name.line not in taken])
    return _joined({name.line: covered.get(name.line, []) for name in budget_only})


def with_matched_budget(books: Books, year: int, matches: Sequence[BudgetMatch]) -> Books:
    """The books with that year's budget on the lines that it stands for.

    A budget for several lines is shared among them by their size, so only their sum means anything.
    """
    budget = books.budget.copy()
    months = budget.columns[budget.columns.isin(range(year, year + 12))]
    sizes = _recent_sizes(books, year)
    for match in matches:
        if not match.lines:
            continue
        sources = list(match.budget_lines)
        targets = list(match.lines)
        planned = budget.loc[sources, months].sum(min_count=1).to_numpy(float)
        weights = sizes[targets].to_numpy().clip(1e-9)
        shared = pd.DataFrame(np.outer(weights / weights.sum(), planned), targets, months)
        budget.loc[targets, months] = shared.add(budget.loc[targets, months], fill_value=0)
        budget.loc[sources, months] = np.nan
    return replace(books, budget=budget)


def _recent_sizes(books: Books, year: int) -> pd.Series:
    """How much has gone through each line in that year and the two before it."""
    months = books.month_of(np.arange(books.values.shape[1]))
    recent = books.values[:, (months >= year - 24) & (months < year + 12)]
    return pd.Series(np.nansum(np.abs(recent), axis=1), books.lines.index)


def _candidates(books: Books, year: int) -> tuple[list[_Name], list[_Name]]:
    """The lines of money with a budget and no amounts, and those with amounts and no budget."""
    lines = books.lines
    budget = books.budget.reindex(columns=range(year, year + 12))
    is_money = (lines.side != "other") & lines.unit.isna() & ~lines.is_total
    has_amounts = _recent_sizes(books, year) > 0
    budget_only = lines[is_money & ~has_amounts & budget.fillna(0).any(axis=1)]
    unbudgeted = lines[is_money & has_amounts & budget.isna().all(axis=1)]
    return _names(budget_only), _names(unbudgeted)


def _names(lines: pd.DataFrame) -> list[_Name]:
    return [
        _Name(
            line, side if pd.notna(side) else None, kind, _words(name), tuple(map(_words, headings_of(group)))
        )
        for line, side, kind, name, group in zip(
            lines.index, lines.side, lines.kind, lines.indicator, lines.group, strict=True
        )
    ]


def _words(name: str) -> frozenset[str]:
    """The words that tell one line from another, in the singular."""
    words = frozenset(_singular(word) for word in plain_words(name).split())
    return words - _FILLERS or words


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    return word.removesuffix("s") or word


def _same_words(planned: _Name, actual: _Name) -> bool:
    return planned.words == actual.words


def _similar_spelling(planned: _Name, actual: _Name) -> bool:
    """Numbers must agree, since "Under 16" is not a misspelling of "Under 18"."""
    first, second = ("".join(sorted(name.words)) for name in (planned, actual))
    if list(filter(str.isdigit, first)) != list(filter(str.isdigit, second)):
        return False
    return SequenceMatcher(None, first, second).ratio() >= SIMILAR_SPELLING


def _named_as_heading(planned: _Name, actual: _Name) -> bool:
    """One has a single line where the other has a heading of that name, with lines under it."""
    return planned.words in actual.headings or actual.words in planned.headings


def _same_kind(planned: _Name, actual: _Name) -> bool:
    return planned.kind == actual.kind != "ordinary"


def _contains_name(planned: _Name, actual: _Name) -> bool:
    """Such as "Rent and rates" against "Rent", or "Travel" against "Away travel"."""
    return planned.words < actual.words or planned.words > actual.words


def _same_subject(planned: _Name, actual: _Name) -> bool:
    return is_part_of(actual.words, planned.words) or is_part_of(planned.words, actual.words)


_RULES: tuple[Callable[[_Name, _Name], bool], ...] = (
    _same_words,
    _similar_spelling,
    _named_as_heading,
    _same_kind,
    _contains_name,
    _same_subject,
)


def _by_amounts(books: Books, year: int, waiting: list[_Name], free: list[_Name]) -> dict[int, list[int]]:
    """Where a budget line follows one line, month by month, and no other budget line does.

    It is compared with the year before, from which budgets are made, or else with its own year.
    """
    if not (waiting and free) or books.step > 1:
        return {}
    months = books.month_of(np.arange(books.values.shape[1]))
    booked = pd.DataFrame(books.values, books.lines.index, months)
    own_year = booked.reindex(columns=range(year, year + 12))
    year_before = booked.rename(columns=lambda month: month + 12).reindex_like(own_year)
    actuals = year_before.fillna(own_year).loc[[name.line for name in free]].dropna(axis=1).abs()
    budgets = books.budget.reindex(columns=actuals.columns).abs().T
    is_pair = np.array(
        [
            _follows(budgets[planned.line].to_numpy(float), actuals.to_numpy(float))
            & [planned.side in (None, name.side) for name in free]
            for planned in waiting
        ]
    )
    is_sole = is_pair & (is_pair.sum(axis=0) == 1) & (is_pair.sum(axis=1, keepdims=True) == 1)
    return {waiting[planned].line: [free[name].line] for planned, name in np.argwhere(is_sole)}


def _follows(budget: np.ndarray, actuals: np.ndarray) -> np.ndarray:
    """Which rows of lines × months have that budget's size and shape. A flat one has no shape."""
    is_budgeted = ~np.isnan(budget)
    if is_budgeted.sum() < FEWEST_MONTHS:
        return np.zeros(len(actuals), bool)
    budget = budget[is_budgeted]
    actuals = actuals[:, is_budgeted]
    is_near = np.abs(actuals - budget).sum(axis=1) <= SIMILAR_SIZE * budget.sum()
    covariance = (actuals * (budget - budget.mean())).mean(axis=1)
    has_shape = (np.ptp(actuals, axis=1) > 0) & (np.ptp(budget) > 0)
    return is_near & has_shape & (covariance >= SIMILAR_SHAPE * actuals.std(axis=1) * budget.std())


def _joined(covered: Mapping[int, Sequence[int]]) -> list[BudgetMatch]:
    """Budget lines that have a line of the accounts in common become one match."""
    matches: list[BudgetMatch] = []
    for budget_line, lines in covered.items():
        overlapping = [match for match in matches if set(match.lines) & set(lines)]
        matches = [match for match in matches if match not in overlapping]
        budget_lines = [line for match in overlapping for line in match.budget_lines]
        all_lines = set(lines).union(*(match.lines for match in overlapping))
        matches.append(BudgetMatch((*budget_lines, budget_line), tuple(sorted(all_lines))))
    return matches
