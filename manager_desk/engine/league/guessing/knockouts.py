"""What the name of a round, or of a competition, says about a match."""

import re
import tomllib
from functools import cache

from manager_desk.engine.names import name_key
from manager_desk.shipped import RESOURCES


def is_knockout(name: str) -> bool:
    pattern = f"(?:{_pattern('before')})*(?:{_pattern('rounds')})(?:{_pattern('after')})*"
    return bool(re.fullmatch(pattern, _squeezed(name)))


def is_play_off(name: str) -> bool:
    return _mentions("play_offs", name)


def is_a_leg(name: str) -> bool:
    """Of a tie that has two."""
    return _mentions("legs", name)


def rounds_before_final(name: str) -> int | None:
    """0 for a final, 1 for a semi-final, 2 for a quarter-final; None if the name does not say."""
    stages = ((2, "quarter_finals"), (1, "semi_finals"), (0, "finals"))
    return next((count for count, part in stages if _mentions(part, name)), None)


def _mentions(part: str, name: str) -> bool:
    return bool(re.search(_pattern(part), _squeezed(name)))


def _squeezed(name: str) -> str:
    return re.sub(r"[^\w/]", "", name_key(name))


@cache
def _pattern(part: str) -> str:
    words = tomllib.loads((RESOURCES / "league" / "knockouts.toml").read_text(encoding="utf-8"))
    return "|".join(words[part])
