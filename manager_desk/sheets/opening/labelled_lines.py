"""Text that gives each value a line of its own, as in "Date: 01/10/2026". Some banks' statements do."""

import re
from collections import Counter

from manager_desk.sheets.grid import check_size

FEWEST_LABELS = 3
MOST_LABELS = 30
_CHARACTERS_SAMPLED = 5000
_LINE = re.compile(r"([^\W\d][\w /]{0,30}):(?:\s+(.*))?")


def as_records(text: str) -> list[list[str]] | None:
    """Any titles, a header, and a row for each run of the same labels. None if the text is not like that."""
    sample = [_LINE.fullmatch(line) for line in _lines(text[:_CHARACTERS_SAMPLED])[:-1]]
    counts = Counter(line[1] for line in sample if line)
    labels = [label for label, count in counts.items() if count > 1]
    if not all(sample) or not FEWEST_LABELS <= len(labels) <= MOST_LABELS:
        return None
    check_size(text.count("\n"), 1)
    notes: list[list[str]] = []
    records: list[dict[str, str]] = []
    for line in _lines(text):
        label, _, value = line.partition(":")
        if label not in labels:
            notes.append([" ".join(line.split())])
            continue
        if not records or label in records[-1]:
            records.append({})
        records[-1][label] = value.strip()
    return [*notes, labels, *([record.get(label, "") for label in labels] for record in records)]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
