"""When two spellings are certainly the same name."""

import re
import unicodedata

_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_SPACES_AND_ACCENTS = re.compile(r"[\s\u0300-\u036f]+")


def name_key(name: str) -> str:
    """What is left of a name without its case, its Latin accents and its spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN_LETTERS))
    return _SPACES_AND_ACCENTS.sub("", letters)
