"""The words that spreadsheets use, in eight languages. They are data, in resources/vocabulary/."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from manager_desk.engine.names import name_key
from manager_desk.shipped import RESOURCES

LANGUAGES = ("en", "es", "pt", "de", "fr", "it", "nl", "sv")
SUBJECTS = ("general", "accounts", "bank", "playing", "surveys")  # a folder each
HEADER_GROUPS = ("header", "bank_header")
LONGEST_PHRASE = 200  # longer text is somebody's comment, and is not searched
_WORD = re.compile(r"[^\W_]+|%")
_NOT_IN_KEYS = bytes(code for code in range(128) if not _WORD.match(chr(code)))


@lru_cache(maxsize=50_000)
def words_of(text: str) -> tuple[str, ...]:
    """The words and numbers of a text, without case or accents."""
    text = text[:LONGEST_PHRASE].replace("'", "").replace("’", "")
    return tuple(_WORD.findall(text.lower() if text.isascii() else " ".join(map(name_key, text.split()))))


def key_of(text: str) -> str:
    """What is left of a phrase without case, accents, spacing or punctuation."""
    if text.isascii():  # as `words_of` would give, but sooner
        return text[:LONGEST_PHRASE].lower().encode().translate(None, _NOT_IN_KEYS).decode()
    return "".join(words_of(text))


def meaning(group: str, text: str, language: str = "en") -> str | None:
    """What the whole text means. Where languages disagree, `language` decides."""
    key = key_of(text)
    return _meanings(group, language).get(key) or _all_meanings(group).get(key)


def is_known(groups: tuple[str, ...], text: str) -> bool:
    """Whether the text is one of these groups' phrases, or the name of one of their meanings."""
    return key_of(text) in _known(groups)


def mention(group: str, text: str) -> str | None:
    """The first of the group's meanings for which the text holds a phrase."""
    spaced = " ".join(words_of(text))
    return next((name for name, pattern in _patterns(group).items() if pattern.search(spaced)), None)


def without(group: str, text: str) -> str:
    """The words of the text that are not the group's."""
    spaced = " ".join(words_of(text))
    for pattern in _patterns(group).values():
        spaced = pattern.sub("", spaced)
    return " ".join(spaced.split())


@cache
def keys(group: str, name: str, languages: tuple[str, ...] = LANGUAGES) -> tuple[str, ...]:
    """The phrases for one meaning, the surest first."""
    return tuple(
        dict.fromkeys(key_of(phrase) for each in languages for phrase in _phrases(each, group, name))
    )


def best_language(texts: Iterable[str], groups: Iterable[str], favourite: str = "en") -> str:
    """The language that knows most of the texts: "V" is a win among V, N, D and a loss among W, G, V."""
    wanted = set(map(key_of, texts))
    known = Counter[str]()
    for group in groups:
        known.update({each: len(wanted & _meanings(group, each).keys()) for each in LANGUAGES})
    return max((favourite, *LANGUAGES), key=known.__getitem__)


def decimal_mark(language: str) -> str:
    return _language(language)["decimal_mark"]


@cache
def _language(code: str) -> dict[str, Any]:
    """Every subject's words together. Two subjects may each have phrases for one meaning."""
    general, *others = (
        tomllib.loads((RESOURCES / "vocabulary" / subject / f"{code}.toml").read_text(encoding="utf-8"))
        for subject in SUBJECTS
    )
    for subject in others:
        for group, meanings in subject.items():
            known = general.setdefault(group, {})
            for name, phrases in meanings.items():
                known[name] = f"{known[name]},{phrases}" if name in known else phrases
    return general


def _phrases(language: str, group: str, name: str) -> list[str]:
    listed = _language(language).get(group, {}).get(name)
    return listed.split(",") if listed else []


@cache
def _meanings(group: str, language: str) -> dict[str, str]:
    names = reversed(_language(language).get(group, {}))
    return {key_of(phrase): name for name in names for phrase in _phrases(language, group, name)}


@cache
def _all_meanings(group: str) -> dict[str, str]:
    return {key: name for each in reversed(LANGUAGES) for key, name in _meanings(group, each).items()}


@cache
def _known(groups: tuple[str, ...]) -> set[str]:
    return {
        key
        for group in groups
        for key in (*_all_meanings(group), *map(key_of, _language("en").get(group, ())))
    }


@cache
def _patterns(group: str) -> dict[str, re.Pattern[str]]:
    def pattern(phrase: str) -> str:
        return r"\w*".join(" ".join(words_of(piece)) for piece in phrase.split("*"))

    patterns = {}
    for name in _language("en")[group]:
        phrases = {pattern(phrase) for each in LANGUAGES for phrase in _phrases(each, group, name)}
        patterns[name] = re.compile(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b")
    return patterns
