"""Whether a question asks for the fans' mood. The catering may be "good" too."""

from enum import Enum, auto

from manager_desk.sheets import vocabulary


class QuestionSubject(Enum):
    MOOD = auto()  # the club or the team, and nothing else
    PERHAPS_MOOD = auto()  # it speaks of them or of feelings, among words that are not known
    UNKNOWN = auto()
    OTHER = auto()  # the catering, the prices, the manager and so on


def subject_of(question: str, club: str = "") -> QuestionSubject:
    """The `club`'s own name stands for "the club"."""
    stem = question.partition("(")[0] or question
    words = [word for word in vocabulary.words_of(stem) if word.isalpha()]
    own = set(vocabulary.words_of(club))
    rest = " ".join(word for word in words if word not in own)
    if vocabulary.mention("other_subject", rest):
        return QuestionSubject.OTHER
    if not (own.intersection(words) or vocabulary.mention("about_mood", rest)):
        return QuestionSubject.UNKNOWN
    unexplained = vocabulary.without("asking_word", vocabulary.without("about_mood", rest))
    return QuestionSubject.PERHAPS_MOOD if unexplained else QuestionSubject.MOOD


def is_about_a_match(question: str) -> bool:
    """Such a question is asked again after each one."""
    return bool(vocabulary.mention("this_week", question))
