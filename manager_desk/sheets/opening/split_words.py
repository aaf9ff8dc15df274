"""Words such as Smith, J that were typed into a CSV file without quotation marks, and so fell in two."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

_ROWS_SAMPLED = 200
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")


def with_words_whole(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """A row that is too long, and has words where others have figures, is mended if one join makes it fit."""
    sample = list(islice(rows, _ROWS_SAMPLED))
    dated = [row for row in sample if _DIGIT.search("".join(row))]
    header = max((len(row) for row in sample if not _DIGIT.search("".join(row))), default=0)
    usual = max(Counter(map(len, dated)).items(), key=lambda pair: pair[1], default=(0, 0))[0]
    width = header if header > 1 else usual
    fitting = [row for row in dated if len(row) == width]
    worded = {at for row in fitting for at, cell in enumerate(row) if _LETTER.search(cell)}
    for row in chain(sample, rows):
        yield _joined(row, worded, width) if len(row) > width else row


def _joined(row: list[str], worded: set[int], width: int) -> list[str]:
    """Where several joins would fit, a space after the comma shows which is meant."""

    def fits(cells: list[str]) -> bool:
        return not any(_LETTER.search(cell) for at, cell in enumerate(cells[:width]) if at not in worded)

    def joined_at(at: int) -> list[str]:
        return [*row[:at], ",".join(row[at : at + pieces]), *row[at + pieces :]]

    if fits(row):
        return row
    pieces = len(row) - width + 1
    places = [at for at in worded if all(map(_LETTER.search, row[at : at + pieces])) and fits(joined_at(at))]
    places = [at for at in places if row[at + 1].startswith(" ")] or places
    return joined_at(places[0]) if len(places) == 1 else row
