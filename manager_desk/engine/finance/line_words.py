"""What the name of a line suggests about it. The words are in resources/finance/lines.toml."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any

import pandas as pd

from manager_desk.engine.names import name_key
from manager_desk.shipped import RESOURCES

NAMES_KEPT = (
    20_000  # statements bring a line for each payee, and every edit of the books describes them again
)


@lru_cache(NAMES_KEPT)
def plain_words(name: str) -> str:
    return " ".join(map(name_key, re.findall(r"[^\W_]+", name)))


def says(names: pd.Series, topic: str) -> pd.Series:
    """Which of these names, in plain words, have a word of that topic."""
    return names.map(lambda name: bool(_vocabulary()[topic].search(name))).astype(bool)


def is_part_of(part: frozenset[str], whole: frozenset[str]) -> bool:
    """Whether one name's words are all of a subject that the other names: gas and water, of utilities."""
    return any(
        any(map(subject["whole"].search, whole))
        and all(subject["whole"].search(word) or subject["parts"].search(word) for word in part | whole)
        for subject in _vocabulary()["subjects"].values()
    )


def guess_side(name: str, path: str, has_unit: bool, total: float) -> str | None:
    """`path` is the line's headings and name, and `total` the sum of its amounts."""
    words = _vocabulary()
    if has_unit or words["result"].search(name):
        return "other"
    stated = [(found.start(), side) for side, word in words["stated"].items() if (found := word.search(path))]
    if stated:
        return min(stated)[1]
    if words["other"].search(name) or words["bank"].search(name):
        return "other"
    hinted = [(found.end(), side) for side, word in words["hinted"].items() for found in word.finditer(path)]
    return "cost" if total < 0 else max(hinted)[1] if hinted else None


@lru_cache(NAMES_KEPT)
def guess_kind(path: str, side: str) -> str:
    if _vocabulary()["transfer"].search(path):
        return "transfer"
    kinds = _vocabulary()["kinds"].get(side, {})
    return next((kind for kind, word in kinds.items() if word.search(path)), "ordinary")


@cache
def _vocabulary() -> dict[str, Any]:
    def compiled(entry: Any) -> Any:
        if isinstance(entry, dict):
            return {name: compiled(part) for name, part in entry.items()}
        return re.compile(rf"\b(?:{'|'.join(entry)})\b")

    return compiled(tomllib.loads((RESOURCES / "finance" / "lines.toml").read_text(encoding="utf-8")))
