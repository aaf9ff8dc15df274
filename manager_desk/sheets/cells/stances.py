"""What an answer on a worded or numbered scale means."""

import re
from collections.abc import Collection
from functools import lru_cache

from manager_desk.engine.surveys.questions import MOOD_OF, NO_OPINION, SIDE_OF
from manager_desk.sheets import vocabulary

PROMOTER = 9  # the net promoter score's classes, on a scale from 0 to 10
PASSIVE = 7
# How far from the middle of a numbered scale, as a share of its length, an answer leans and leans strongly.
LEANS = 0.09
LEANS_STRONGLY = 0.31
SEVEN_IS_THE_TOP = 7

_OF_MOOD = {mood: stance for stance, mood in MOOD_OF.items()}
_OPPOSITES = {
    "very positive": "very negative",
    "positive": "negative",
    "negative": "positive",
    "very negative": "very positive",
}
_FACES = {
    face: stance
    for stance, faces in {
        "very positive": "😀😃😄😁😍🤩",
        "positive": "🙂😊👍",
        "neutral": "😐😑",
        "negative": "🙁☹😞👎",
        "very negative": "😠😡🤬",
    }.items()
    for face in faces
}
_NUMBER = re.compile(r"\D*?(?<![£€$])(10|\d)(?:[.,]0)?(?: ?(?:/|out of|of) ?(?:5|7|10))?(?![\d+%])\D*")
_ENDS = re.compile(r"\b([01])\b\D{1,40}?\b(10|[3-7])\b|\b(?:out of|of|/) ?(10|[5-7])\b")
_LABELLED_END = re.compile(r"\b(10|\d) ?(?:=|is|being|means|for|\(|[-–:] ) ?([^\d,;()]+)")
_EXPLANATION = re.compile(r"(?<=[^\W\d])(?: [-–—] |[:,] | \()")


def stances(question: str, kind: str, answers: Collection[str]) -> dict[str, str]:
    """The stance of each of a question's answers that is understood. Words outrank a number beside them."""
    numbers = {answer: number for answer in answers if (number := number_in(answer)) is not None}
    worded = {answer: stance for answer in answers if (stance := stance_of(answer, kind))}
    if _is_put_negatively(question):
        worded |= {a: _OPPOSITES.get(stance, stance) for a, stance in worded.items() if _is_yes_or_no(a)}
    if not numbers:
        return worded
    low, high = _ends(question, numbers.values())
    on_scale = {answer: number for answer, number in numbers.items() if low <= number <= high}
    if kind == "recommend" and high == 10:
        return worded | {answer: _promoter_class(number) for answer, number in on_scale.items()}
    direction = _direction(question, answers, (low + high) / 2)
    leanings = {answer: direction * ((n - low) / (high - low) - 0.5) for answer, n in on_scale.items()}
    return {answer: _leaning_stance(leaning) for answer, leaning in leanings.items()} | worded


def number_in(answer: str) -> int | None:
    """From "4", "4 stars", "4/5" or "5 - Very happy", but not from "18-24"."""
    found = _NUMBER.fullmatch(answer[: vocabulary.LONGEST_PHRASE])
    return int(found[1]) if found else None


@lru_cache(maxsize=10_000)
def stance_of(answer: str, kind: str = "rating") -> str | None:
    """From "Happy", "Strongly disagree", "5 - Great 😀" or "Not so good", but not from a whole comment."""
    for text in (answer, _EXPLANATION.split(answer[: vocabulary.LONGEST_PHRASE])[0]):
        words = [word for word in vocabulary.words_of(text) if word.isalpha()]
        if kind in ("renew", "recommend") and (intention := vocabulary.meaning("intention", " ".join(words))):
            return intention
        if words and (stance := _worded(words)):
            return stance
    return None if any(map(str.isalnum, answer)) else _FACES.get(answer[:1])


def _worded(words: list[str]) -> str | None:
    """A known phrase, after any words that strengthen, soften or deny it."""
    if vocabulary.meaning("modifier", words[0]) == "neither":
        return "neutral"
    modifiers: set[str] = set()
    for start, word in enumerate(words):
        phrase = " ".join(words[start:])
        mood = vocabulary.meaning("mood", phrase) or phrase
        if stance := vocabulary.meaning("stance", phrase) or _OF_MOOD.get(mood):
            return _modified(stance, modifiers)
        if not (modifier := vocabulary.meaning("modifier", word) or vocabulary.meaning("degree", word)):
            return None
        modifiers.add(modifier)
    return None


def _modified(stance: str, modifiers: set[str]) -> str | None:
    if "not" in modifiers:
        if stance == NO_OPINION:
            return None
        if SIDE_OF[stance] > 0:
            return "very negative" if "at all" in modifiers else "negative"
        return "neutral"  # "not bad"
    return f"very {stance}" if "very" in modifiers and stance in ("positive", "negative") else stance


def _ends(question: str, numbers: Collection[int]) -> tuple[int, int]:
    """As the question states them, or else of the shortest usual scale that holds every answer."""
    lowest = min(*numbers, 1)
    if stated := _ENDS.search(question):
        return int(stated[1] or lowest), int(stated[2] or stated[3])
    highest = max(numbers)
    is_seven = highest == SEVEN_IS_THE_TOP and len(set(numbers)) == SEVEN_IS_THE_TOP and lowest == 1
    return lowest, 5 if highest <= 5 else SEVEN_IS_THE_TOP if is_seven else 10


def _direction(question: str, answers: Collection[str], middle: float) -> int:
    """−1 where the low numbers are the good ones: by their labels, or else by how the question is put."""
    labels = [(int(number), words) for number, words in _LABELLED_END.findall(question)]
    labels += [(number, answer) for answer in answers if (number := number_in(answer)) is not None]
    labels = [(number, re.sub(r" (?:and|to) *$", "", words)) for number, words in labels]
    sides = [(n, SIDE_OF.get(stance_of(words) or "", 0), _is_yes_or_no(words)) for n, words in labels]
    slant = -1 if _is_put_negatively(question) else 1
    agreement = sum((n - middle) * side * (slant if assents else 1) for n, side, assents in sides)
    return 1 if agreement > 0 else -1 if agreement < 0 else slant


def _is_put_negatively(question: str) -> bool:
    """Such as "How worried are you?", but not "How satisfied or dissatisfied are you?"."""
    asked = _LABELLED_END.sub("", question)
    rest = vocabulary.without("negative_slant", asked)
    return bool(vocabulary.mention("negative_slant", asked)) and not vocabulary.mention(
        "positive_slant", rest
    )


def _is_yes_or_no(answer: str) -> bool:
    """In any strength, such as "Probably" or "Strongly disagree"."""
    return bool(vocabulary.mention("assent", answer)) or stance_of(answer, "renew") != stance_of(answer)


def _promoter_class(number: int) -> str:
    return "positive" if number >= PROMOTER else "neutral" if number >= PASSIVE else "negative"


def _leaning_stance(leaning: float) -> str:
    if abs(leaning) < LEANS:
        return "neutral"
    side = "positive" if leaning > 0 else "negative"
    return f"very {side}" if abs(leaning) > LEANS_STRONGLY else side
