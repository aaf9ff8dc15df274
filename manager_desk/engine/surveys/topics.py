"""What comments are about, by word lists. Their tone is never guessed: it is the writer's own answer."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.surveys.shares import Z_95, Share

FEWEST_MENTIONS = 5  # for a topic to be singled out
QUOTATION_LENGTH = 90  # the ideal, in characters
_WORD = re.compile(r"[^\W_]+|[£€$]")


class TopicCount(NamedTuple):
    """Those who mention a topic, among all who wrote something, the happy writers and the unhappy ones."""

    writers: Share
    happy: Share
    unhappy: Share

    @property
    def is_grievance(self) -> bool:
        return is_clearly_more(self.unhappy, self.happy)


def is_clearly_more(first: Share, second: Share) -> bool:
    return first.some >= FEWEST_MENTIONS and first.lead_over(second) >= Z_95


def mentions(comments: pd.Series, topics: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Comments × topics: whether it holds one of the topic's phrases. A * stands for any ending of a word."""
    codes, distinct = pd.factorize(comments)
    sentences = [_WORD.findall(text.casefold()) for text in distinct.tolist()]
    words, known = pd.factorize(np.fromiter(chain.from_iterable(sentences), object))
    owners = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
    lexicon = np.asarray(known, object).astype(np.dtypes.StringDType())
    found = np.zeros((len(sentences), len(topics)), bool)
    for column, phrases in enumerate(topics.values()):
        for phrase in phrases:
            found[owners[_starts(phrase, words, lexicon, owners)], column] = True
    return pd.DataFrame(found[codes], comments.index, list(topics))


def count_topics(mentioned: pd.DataFrame, sides: pd.Series) -> dict[str, TopicCount]:
    """The most mentioned first. Both are indexed by reply, and a fan who wrote twice counts once."""
    by_writer = mentioned.groupby(level=0).any()
    sides = sides.groupby(level=0).first()
    groups = (by_writer, by_writer[sides > 0], by_writer[sides < 0])
    return {
        str(topic): TopicCount(*(Share(int(group[topic].sum()), len(group)) for group in groups))
        for topic in by_writer.sum().sort_values(ascending=False, kind="stable").index
    }


def quotation(comments: pd.Series, mentioned: pd.DataFrame, sides: pd.Series, topic: str) -> str:
    """From the side that mentions the topic more: a comment on few other topics, of a readable length."""
    about = mentioned[topic].to_numpy()
    if not about.any():
        return ""
    tones = sides.to_numpy()[about]
    texts = comments[about]
    is_other_side = tones != np.sign(np.nansum(tones))
    topics = mentioned.to_numpy()[about].sum(axis=1)
    misfit = np.abs(texts.str.len().to_numpy() - QUOTATION_LENGTH)
    return texts.iloc[np.lexsort((misfit, topics, is_other_side))[0]]


def _starts(phrase: str, words: np.ndarray, lexicon: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Where the phrase begins, among all the comments' words end to end. `words` are places in `lexicon`."""
    starts = np.empty(0, int)
    for step, (word, star) in enumerate(re.findall(rf"({_WORD.pattern})(\*?)", phrase.casefold())):
        fits = np.strings.startswith(lexicon, word) if star else lexicon == word
        if not fits.any():
            return np.empty(0, int)
        if step == 0:
            starts = np.flatnonzero(fits[words])
        else:
            starts = starts[starts + step < len(words)]
            starts = starts[fits[words[starts + step]] & (owners[starts + step] == owners[starts])]
    return starts
