"""Keeping who replied out of the club file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from manager_desk.sheets import vocabulary

IDENTIFIES = "Nothing that could say who replied is kept."
TELLING_SHARE = 0.2  # of a column's cells; a comment may hold an address without being a column of them

_ADDRESS = r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"
_PHONE = r"(?<![\w£€$])(?:\+|\(?0)(?:[ ()./-]{0,2}\d){9,13}(?!\d)|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b"
_CONTACT = re.compile(f"(?P<address>{_ADDRESS})|{_PHONE}")
_MAY_HOLD_CONTACT = re.compile(r"@|\d\d\D{0,2}\d\d")
_IDENTIFIER = re.compile(
    rf"{_ADDRESS}|{_PHONE}|@\w+|\d{{5,}}|\d+(?:\.\d+){{3}}|[A-Za-z]{{1,2}}\d\w? ?\d[A-Za-z]{{2}}|https?://\S+"
)


def asks_who(header: str) -> bool:
    """Such as "Name", "What is your e-mail address?" and "IP Address".

    An aside makes no difference, and nor does the number that Microsoft Forms adds to a repeated header.
    """
    bare = re.sub(r"\d+|\(.*", "", header)
    return bool(vocabulary.meaning("identity", bare) or vocabulary.mention("identity_phrase", header))


def holds_identifiers(counts: Mapping[str, int]) -> bool:
    """Whether the answers are addresses, phone or membership numbers, postcodes or the like."""
    found = sum(count for answer, count in counts.items() if _IDENTIFIER.fullmatch(answer))
    return found > TELLING_SHARE * sum(counts.values())


def without_contacts(text: str) -> str:
    """A fan may end a comment with an e-mail address or a phone number."""
    if not _MAY_HOLD_CONTACT.search(text):
        return text
    return _CONTACT.sub(lambda found: "[e-mail address]" if found["address"] else "[phone number]", text)


def _full_names(details: Sequence[str]) -> Iterable[str]:
    """Among what a row says of who replied. A first name and a surname may each have a column."""
    joined = (f"{first} {last}" for first, last in pairwise(details) if first and last)
    return (name for name in (*joined, *details) if " " in name)


def unsigned(comment: str, details: Sequence[str]) -> str:
    """Without the writer's full name. Half of it could as well be a player's, or a plain word."""
    for name in _full_names(details):
        if name.lower() in comment.lower():
            comment = re.sub(rf"\b{re.escape(name)}\b", "[name]", comment, flags=re.IGNORECASE)
    return comment
