"""What the name of a ledger line says about it, and what a sheet says about all its figures."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import has_currency
from manager_desk.sheets.sheet import Sheet

_THOUSANDS = re.compile(
    r"(?:[£€$('’]|\b(?:gbp|eur|usd|sek|kr|in|en)) ?000s?\b"  # £000, '000 and (000s)
    r"|\b(?:x|in|en) ?[£€$]? ?1[.,' ]?000\b(?![.,]\d)"
)
_LETTER_SCALE = re.compile(r"[£€$] ?['’]?([km])n?\b|\b([kmt]) ?(?:€|eur\b)")
_BEFORE_SCALE = ("in", "en", "em", "i", "x")


class Nature(NamedTuple):
    side: str | None = None
    unit: str | None = None


@lru_cache(maxsize=10_000)
def nature_of(name: str) -> Nature:
    """The side, or the thing counted, as far as the line's own words give it away."""
    if side := vocabulary.meaning("side", re.split(r"[:>]", name)[0]):
        return Nature(None if side == "other" else side)
    if vocabulary.mention("balance", name):
        return Nature("other")
    side = vocabulary.mention("side_word", name)
    hint = vocabulary.mention("side_hint", name)
    last_word = "" if hint else "".join(vocabulary.words_of(name)[-1:])
    if not side and (unit := vocabulary.meaning("count", name) or vocabulary.meaning("count", last_word)):
        return Nature("other", unit)
    return Nature(side or hint)


@lru_cache(maxsize=10_000)
def side_of_heading(heading: str) -> str | None:
    """Only a plain word will do: "Tickets" may stand over income or over costs."""
    if {"income", "cost"} <= {
        vocabulary.meaning("side", word) for word in vocabulary.words_of(heading) if len(word) > 3
    }:
        return None
    return vocabulary.meaning("side", heading) or vocabulary.mention("side_word", heading)


@lru_cache(maxsize=10_000)
def totalled(name: str) -> str | None:
    """The key of what a name such as "Total for Wages" claims to add up: "" for "Total", None for "Wages"."""
    words = vocabulary.words_of(name)
    for count in (2, 1):
        if len(words) >= count and vocabulary.meaning("total", " ".join(words[:count])):
            return "".join(words[count:])
    return "".join(words[:-1]) if words and vocabulary.meaning("total", words[-1]) else None


def is_only_a_side(word: str) -> bool:
    """Such as "Income" and "Overheads", but not "Bar income"."""
    stems = (word, word.removesuffix("s"))
    return bool(vocabulary.meaning("side", word)) or any(
        vocabulary.meaning("side_word", stem) for stem in stems
    )


def is_result(name: str) -> bool:
    """Such as "Gross profit" and "Surplus/(deficit) for the month", but not "Net and goalpost repairs"."""
    return bool(vocabulary.meaning("result", re.sub(r"\bfor (?:the )?\w+$", "", name.casefold())))


def choose_entity(sheet: Sheet) -> None:
    """Keep only the rows of the club's own books."""
    entities = sheet.text("entity").ffill()
    names = {name: name for name in sorted(entities.dropna().unique())}
    if len(names) > 1:
        question = f"The sheet holds the books of {len(names):,} entities. Which is yours?"
        ours = sheet.ask("entity", question, names, next(filter(sheet.context.is_ours, names), None))
        sheet.leave_out(entities != ours, "entity", "This row is from another entity's books.")


def money_scale(sheet: Sheet) -> int:
    """What "£000" or "in millions" in a title or a header multiplies the figures by."""
    block = sheet.layout.block
    # It may also stand under the header, or on a row of its own.
    cells = np.append(block.cells[sheet.layout.at + 1 :][:1, 1:], block.cells[block.filled == 1][:100])
    notes = [
        cell
        for cell in cells
        if isinstance(cell, str) and cell and not any(map(str.isdecimal, cell.replace("0", "")))
    ]
    headers = [header for column, header in enumerate(sheet.layout.headers) if column in (0, *sheet.roles)]
    for text in (*sheet.layout.titles, *headers, *notes):
        if scale := _stated_scale(text[:200].casefold(), sheet.layout.language):
            choices = {"1": "As written", "1000": "In thousands", "1000000": "In millions"}
            return int(sheet.ask("scale", f"The sheet says “{text[:60]}”. Are its figures…", choices, scale))
    return 1


def _stated_scale(text: str, language: str) -> str | None:
    if _THOUSANDS.search(text):
        return "1000"
    if letter := _LETTER_SCALE.search(text):
        return "1000000" if "m" in letter.groups() else "1000"
    for word in vocabulary.words_of(text):
        scale = vocabulary.meaning("scale", word)
        if scale in ("1000", "1000000") and len(word) > 2 and _is_used_as_scale(word, scale, text, language):
            return scale
    return None


def _is_used_as_scale(word: str, scale: str, text: str, language: str) -> bool:
    """As in "en miles" and "£ thousand". Miles is also a name, and the Thousand Club a raffle."""
    if not vocabulary.meaning("not_always_a_scale", word):
        return True
    words = vocabulary.words_of(text)
    at = words.index(word)
    is_alone = len(words) == 1 and word in vocabulary.keys("scale", scale, ("en", language))
    is_introduced = at > 0 and words[at - 1] in _BEFORE_SCALE
    is_beside_sign = bool(re.search(rf"[£€$] ?\(?{word}|{word}.{{0,5}}[£€$]", text))
    return (
        is_alone or is_introduced or is_beside_sign or has_currency(" ".join(words[max(at - 1, 0) : at + 3]))
    )
