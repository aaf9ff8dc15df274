"""A budget's lines that are lines of the accounts, though the budget has other headings or none."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from manager_desk.engine.names import name_key
from manager_desk.importing.spellings import Lookalike
from manager_desk.records.ledger import line_labels
from manager_desk.storage.identities import LINE_NAMES, Label


def budget_namesakes(stored: pd.DataFrame, new: pd.DataFrame) -> Iterator[Lookalike]:
    """Each pair has one name and side, which no third line shares. The accounts' headings are kept."""
    both = pd.concat([stored, new])
    booked = _booked_lines(both)
    headings = {(side, group) for side, group, _ in booked if group}
    known = set(line_labels(stored))
    budgets = [_budgeted_periods(stored), _budgeted_periods(new)]
    namesakes = defaultdict(list)
    for label in dict.fromkeys(line_labels(both)):
        namesakes[name_key(label[-1] or "")].append(label)
    for labels in namesakes.values():
        for line in (label for label in labels if label not in booked and label[:2] not in headings):
            others = [each for each in labels if each != line and _may_share_side(each, line)]
            if len(others) != 1 or others[0] not in booked or {line, *others} <= known:
                continue
            if not any(periods[line] & periods[others[0]] for periods in budgets):  # else it has both
                yield Lookalike(LINE_NAMES, others[0], line, is_likely=True, is_sure=True)


def _booked_lines(ledger: pd.DataFrame) -> set[Label]:
    """A budget may quote last year's totals, which do not make its lines those of more frequent accounts."""
    rows = ledger[ledger.value.notna()]
    frequent = set(line_labels(rows[rows.months.fillna(1) < 12]))
    budgeted = set(line_labels(ledger[ledger.budget.notna()])) if frequent else set()
    return frequent | (set(line_labels(rows)) - budgeted)


def _may_share_side(first: Label, second: Label) -> bool:
    return None in (first[0], second[0]) or first[0] == second[0]


def _budgeted_periods(ledger: pd.DataFrame) -> dict[Label, set[pd.Timestamp]]:
    rows = ledger[ledger.budget.notna()]
    periods = defaultdict(set)
    for label, period in zip(line_labels(rows), rows.period, strict=True):
        periods[label].add(period)
    return periods
