"""The keys under which a club file remembers how to read sheets of one layout."""

import hashlib
from collections.abc import Sequence

from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.layout import NO_HEADER, Block, Layout
from manager_desk.sheets.vocabulary import key_of

ABOUT_THE_LAYOUT = ("dates", "decimal", "marks", "wages", "scores", "entity", "voters", "mood")


def layout_key(layout: Layout) -> str:
    return _digest(layout.headers)


def header_keys(block: Block) -> dict[int, str]:
    """For each possible header, a key by its words. A sheet that has none is known by its first row."""
    return {
        at: _digest(["none" if at == NO_HEADER else "header", *map(text_of, block.cells[max(at, 0)])])
        for at in block.possible_headers
    }


def _digest(texts: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(map(key_of, texts)).encode()).hexdigest()[:16]
