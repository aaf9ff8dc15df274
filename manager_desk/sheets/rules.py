"""The user's rules for transactions: words in a description, and the line that they stand for."""

from collections.abc import Mapping

import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets import vocabulary


def ruled_lines(descriptions: pd.Series, rules: Mapping[str, str]) -> pd.Series:
    """The line of the first rule that each description fits, or else None."""
    wanted = [(_spaced(words), line) for words, line in rules.items()]

    def line_of(description: str) -> str | None:
        spaced = _spaced(description)
        return next((line for words, line in wanted if words in spaced), None)

    lines = map_distinct(descriptions, line_of, None) if rules else None
    return pd.Series(lines, descriptions.index, dtype=object)


def matches_rule(words: str, descriptions: pd.Series) -> pd.Series:
    """Whether each description holds the words, in any case. The last may be the start of a longer one."""
    return ruled_lines(descriptions, {words: words}).notna()


def _spaced(text: str) -> str:
    return f" {' '.join(vocabulary.words_of(text))}"
