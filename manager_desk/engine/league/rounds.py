"""The order of a cup's rounds, from their names: "2Q", "Second qualifying round", "Quarter-final replay"."""

import re

from manager_desk.engine.names import name_key

# A round's rank is its number, counted from one of these.
PRELIMINARY = -101
QUALIFYING = -100
FINAL = 100
LAST_SIXTEEN = FINAL - 3

_CLOSING = {FINAL - 2: "Quarter-final", FINAL - 1: "Semi-final", FINAL: "Final"}
_NAMED = {
    r"quarter|\bqf\b|\b1/4\b|\b(last|of) 8\b": FINAL - 2,
    r"semi|\bsf\b|\b1/2\b": FINAL - 1,
    r"\b(last|of) 16\b|\br16\b|\b1/8\b": LAST_SIXTEEN,
    r"\b(last|of) 32\b|\br32\b": LAST_SIXTEEN - 1,
    r"^(the |cup |grand )?(f|finals?)$": FINAL,
    r"extra.prelim|^epr?$": PRELIMINARY - 1,
    r"prelim|^pr?$": PRELIMINARY,
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_NUMBERS = {word: number for words in (_ORDINALS, _CARDINALS) for number, word in enumerate(words, 1)}
_WHICH_MATCH = re.compile(r"\b(replay|(1st|2nd|first|second) leg|leg [12])\b", re.IGNORECASE)
_GROUP = re.compile(r"\b(groups?|pool|league (phase|stage))\b", re.IGNORECASE)
_ROUND_WORD = re.compile(
    r"\d|16|32|st|nd|rd|th|r|rnd|round|e?pr?|extra|prelim\w*|qr?|qual\w*|proper|last|of"
    r"|qf|sf|f|(quarter|semi)?(finals?)?"
)
GROUP_STAGE = "Group stage"


def is_round(text: str) -> bool:
    """Whether it names a round and nothing else, as "2Q" and "1st Rd replay" do, but not "Division 1"."""
    words = _words(plain_round(text))
    if words[-1:] == ["round"]:
        return True
    return bool(words) and all(word in _NUMBERS or _ROUND_WORD.fullmatch(word) for word in words)


def is_group(name: str) -> bool:
    return bool(_GROUP.search(name))


def is_leg(name: str) -> bool:
    return bool(re.search(r"\bleg\b", name, re.IGNORECASE))


def plain_round(name: str) -> str:
    """Without "replay" or "first leg"."""
    return _WHICH_MATCH.sub("", name).strip(" ,-()")


def round_rank(name: str) -> int | None:
    """A later round has a higher rank. None if the name does not say where the round comes."""
    text = plain_round(name).casefold()
    for pattern, rank in _NAMED.items():
        if re.search(pattern, text):
            return rank
    words = _words(text)
    numbers = [_NUMBERS.get(word, word) for word in words if word in _NUMBERS or word.isdigit()]
    if not numbers or len(str(numbers[0])) > 1 or words[0] == "tie" or is_group(text):
        return None
    is_qualifying = any(word in ("q", "qr") or word.startswith("qual") for word in words)
    return int(numbers[0]) + QUALIFYING * is_qualifying


def round_key(name: str) -> int | str:
    """The same for two names of one round."""
    if is_group(name):
        return GROUP_STAGE
    rank = round_rank(name)
    return name_key(plain_round(name)) if rank is None else rank


def rounds_after(reached: list[str], listed: list[str]) -> list[str]:
    """The rounds that follow those `reached`: the later ones `listed`, and any that their names imply.

    A quarter-final implies a semi-final and a final. Failing all else, there is one more round.
    """
    now = round_rank(reached[-1])
    if now == FINAL:
        return []
    past = {round_key(name) for name in reached}
    ahead = {round_key(name): name for name in listed if round_key(name) not in past}
    ranked = {key: name for key, name in ahead.items() if isinstance(key, int) and (now is None or key > now)}
    unranked = [name for key, name in ahead.items() if isinstance(key, str)]
    closing = [rank for rank in (now or 0, *ranked) if rank >= LAST_SIXTEEN]
    implied = {rank: name for rank, name in _CLOSING.items() if rank > min(closing, default=FINAL)}
    later = [*unranked, *(name for _, name in sorted((implied | ranked).items()))]
    return later or [_following(now, len(reached))]


def unnamed_round(number: int) -> str:
    """What stands for the round of the club's tie with that number, counted from 1."""
    return f"Tie {number}"


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[a-z]+", name.casefold())


def _following(rank: int | None, ties: int) -> str:
    if rank is None:
        return unnamed_round(ties + 1)
    if rank == LAST_SIXTEEN - 1:
        return "Last 16"
    if rank < PRELIMINARY:
        return "Preliminary round"
    if rank < 0:
        return f"Qualifying round {max(rank - QUALIFYING, 0) + 1}"
    return f"Round {rank + 1}"
