"""Players' classes, verdicts and names in words."""

import numpy as np
import pandas as pd
from rapidfuzz.fuzz import WRatio

from manager_desk.engine.columns import Column
from manager_desk.engine.squad.football import CLASSES, SCORES
from manager_desk.engine.squad.ratings import RATINGS

SELECT = "Select"
REJECT = "Reject"
NOT_RATED = "Not rated"
CLASS_AND_VERDICT = (Column("grade", label="Class"), Column("verdict"))
SCORE_NAMES = {score: RATINGS[score].title for score in SCORES}


def with_verdicts(judged: pd.DataFrame) -> pd.DataFrame:
    """Rows of JUDGED, with CLASS_AND_VERDICT added."""
    verdict = np.select([judged.rating.isna(), judged.selected], [NOT_RATED, SELECT], REJECT)
    return judged.assign(grade=judged.class_rank.map(dict(enumerate(CLASSES))), verdict=verdict)


def verdict_of(judged: pd.Series) -> str:
    return SELECT if judged.selected else REJECT


def class_name(judged: pd.Series) -> str:
    return CLASSES[int(judged.class_rank)]


def labels(players: pd.DataFrame) -> dict[int, str]:
    """For lists to choose from, in alphabetical order: such as "Sam Ashford (CB)"."""
    position = " (" + players.positions.str.replace(",.*", "", regex=True) + ")"
    named = told_apart(players.name + position.fillna(""))
    return dict(sorted(zip(named.index, named, strict=True), key=lambda item: item[1].casefold()))


def told_apart(names: pd.Series) -> pd.Series:
    """Namesakes are numbered in the order in which they were entered."""
    if names.is_unique:
        return names
    number = names.sort_index().groupby(names).cumcount() + 1
    return names.mask(names.duplicated(keep=False), names + " #" + number.astype(str))


def likely_double(names: pd.Series, player: int) -> int:
    """The other player whose name is most like this one's."""
    others = names.drop(player)
    return max(others.index, key=lambda other: WRatio(others[other].casefold(), names[player].casefold()))
