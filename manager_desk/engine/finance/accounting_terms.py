"""Recognising accountants' terms in the name of a line or a heading."""

import re
import tomllib
from functools import cache

from manager_desk.engine.finance.line_words import plain_words
from manager_desk.shipped import RESOURCES


def says(topic: str, text: str) -> bool:
    """Whether the text has one of the terms that accounting_terms.toml lists under that topic."""
    return bool(_terms()[topic].search(plain_words(text)))


@cache
def _terms() -> dict[str, re.Pattern[str]]:
    topics = tomllib.loads((RESOURCES / "finance" / "accounting_terms.toml").read_text(encoding="utf-8"))
    return {topic: re.compile(rf"\b(?:{'|'.join(words)})\b") for topic, words in topics.items()}
