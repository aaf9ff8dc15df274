"""Which of the club's players a name may stand for: "J. Smith", "Smith" and "Smith, John" are John Smith."""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from itertools import permutations

from rapidfuzz import fuzz

from manager_desk.sheets import vocabulary

MISSPELT = 92  # rapidfuzz's ratio for one letter dropped or doubled in a whole name
MOST_WORDS = 6


class Fit(IntEnum):
    NONE = auto()
    LOOSE = auto()  # a first name alone, initials alone, or a slip of the pen
    SHORT = auto()  # a surname, perhaps with an initial or a pet name
    SAME = auto()  # the same words


def meant_by(written: str, names: Iterable[str], least: Fit = Fit.LOOSE) -> list[str]:
    """The names that it fits best. More than one is a matter for the user."""
    fits = {name: fit(written, name) for name in names}
    best = max(fits.values(), default=Fit.NONE)
    return sorted(name for name in fits if fits[name] == best >= least)


def is_fuller(name: str, other: str) -> bool:
    """As "John Smith" is than "J. Smith" and "Smith"."""
    return _whole_words(name) > _whole_words(other)


@lru_cache(maxsize=200_000)
def fit(first: str, second: str) -> Fit:
    short, long = sorted(
        map(vocabulary.words_of, (first, second)), key=lambda words: (len(words), len("".join(words)))
    )
    if first == second or (short and sorted(short) == sorted(long)):
        return Fit.SAME
    if not short or len(long) > MOST_WORDS:
        return Fit.NONE
    if "".join(short) == "".join(long):  # "O Connor" and "O'Connor"
        return Fit.SAME
    if len(short) == 1 and len(long) > 1:
        if any(short[0] == "".join(long[start:]) for start in range(1, len(long))):
            return Fit.SHORT
        is_initials = short[0] == "".join(word[0] for word in long) and (first.isupper() or second.isupper())
        is_part = len(short[0]) > 1 and (short[0] in long or _is_pet_name(short[0], long[0]))
        return Fit.LOOSE if is_initials or is_part else Fit.NONE
    if set(short) & set(long) and any(
        _is_shortened(short, words, long) for words in permutations(long, len(short))
    ):
        return Fit.SHORT
    is_slip = [word[0] for word in short] == [word[0] for word in long] and len(short) > 1
    has_digits = any(map(str.isdecimal, first + second))
    return (
        Fit.LOOSE
        if is_slip and not has_digits and fuzz.ratio(" ".join(short), " ".join(long)) >= MISSPELT
        else Fit.NONE
    )


def _is_shortened(short: tuple[str, ...], words: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Word for word, with one in full. A first name may be a pet name, but a surname only an initial."""
    pairs = list(zip(short, words, strict=True))
    return any(a == b and len(a) > 1 for a, b in pairs) and all(
        a == b or _is_initial(a, b) or _is_initial(b, a) or (b != long[-1] and _is_pet_name(a, b))
        for a, b in pairs
    )


def _is_initial(letter: str, word: str) -> bool:
    return letter.isalpha() and letter == word[0]


def _is_pet_name(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    formal = [vocabulary.meaning("pet_name", name) or name for name in (first, second)]
    return formal[0] == formal[1] or (len(short) > 1 and short.isalpha() and long.startswith(short))


@lru_cache(maxsize=10_000)
def _whole_words(name: str) -> int:
    return sum(len(word) > 1 for word in vocabulary.words_of(name))
