"""Players' names, shortened to the room that a chart has for them."""

from collections import Counter
from collections.abc import Iterable

from manager_desk.engine.squad.football import SURNAME_ENDS, SURNAME_STARTS


def shortened(names: Iterable[str], room: int) -> dict[str, str]:
    """Each as Sam Ashford, S. Ashford or Ashford: the fullest style in which nearly all of them fit.

    Two who would read alike keep as much as tells them apart.
    """
    parts = {name: _split(name) for name in names}
    full = {name: name for name in parts}
    initialled = {name: f"{given[0]}. {last}" if given else last for name, (given, last) in parts.items()}
    surnames = {name: last for name, (_, last) in parts.items()}

    def fits(style: dict[str, str]) -> bool:
        return sum(len(short) > room for short in style.values()) <= len(full) // 10

    chosen = next(filter(fits, (full, initialled)), surnames)
    shown = {
        name: short if len(short) <= room else _cut(surnames[name], room) for name, short in chosen.items()
    }
    for fuller in (initialled, full):
        uses = Counter(shown.values())
        shown |= {name: _cut(fuller[name], room + 3) for name, short in shown.items() if uses[short] > 1}
    return shown


def surnames(names: Iterable[str]) -> dict[str, str]:
    """Each one's surname, or the whole name where two share it."""
    last = {name: _split(name)[1] for name in names}
    uses = Counter(last.values())
    return {name: short if uses[short] == 1 else name for name, short in last.items()}


def _split(name: str) -> tuple[str, str]:
    """The given names, and the last word with whatever belongs to it: van Dijk, De Bruyne, Wright Jr."""
    words = name.split()
    start = len(words) - 1
    if start > 0 and words[start].rstrip(".").casefold() in SURNAME_ENDS:
        start -= 1
    elif "," in name.strip(", "):
        surname, _, given = name.partition(",")
        return given.strip(), surname
    while start > 1 and words[start - 1].casefold() in SURNAME_STARTS:  # the first word may be Ben or Al
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:])


def _cut(name: str, room: int) -> str:
    return name if len(name) <= room else name[: max(room - 1, 3)] + "…"
