"""A player's nicknames, which are kept in the notes so that the user can see and change them."""

import re

_NOTED = re.compile(r"\b(?:known as|aka|nickname):? ([^;\n]+?)\.?(?:;|$)", re.IGNORECASE | re.MULTILINE)
_BETWEEN = re.compile(r"[,/]| or ")


def note_of(nickname: str) -> str:
    return f"Known as {nickname}"


def nicknames_in(notes: str) -> list[str]:
    """From "Known as Macca; works shifts" or "aka Mac or Macca"."""
    return [name.strip() for listed in _NOTED.findall(notes) for name in _BETWEEN.split(listed)]


def keeping_nicknames(notes: str, earlier: str) -> str:
    """New notes that give no nickname keep those of the notes that they replace."""
    nicknames = nicknames_in(earlier)
    if not nicknames or nicknames_in(notes):
        return notes
    return f"{note_of(' / '.join(nicknames))}; {notes}"
