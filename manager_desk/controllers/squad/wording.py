"""Players' classes, verdicts and names in words."""

import numpy as np
import pandas as pd
from rapidfuzz.fuzz import WRatio

from manager_desk.engine.columns import Column
from manager_desk.engine.squad.football import CLASSES, SCORES
from manager_desk.engine.squad.ratings import RATINGS

SELECT = "Select"
REJECT = "Reject"
READY = "Ready"
NOT_YET = "Not ready yet"
DEVELOPING = "Developing"
ADULT_AGE = 18
NOT_RATED = "Not rated"
CLASS_AND_VERDICT = (Column("grade", label="Class"), Column("verdict"))
SCORE_NAMES = {score: RATINGS[score].title for score in SCORES}


def is_youth(players: pd.DataFrame) -> pd.Series:
    """By `status`, or by today's `age`, where the frame has them."""
    known = players.reindex(columns=["status", "age"])
    return (known.status == "youth") | (known.age < ADULT_AGE)


def with_verdicts(judged: pd.DataFrame) -> pd.DataFrame:
    """Rows of JUDGED, with CLASS_AND_VERDICT added. A young player is never said to be rejected."""
    young = is_youth(judged)
    cases = [judged.rating.isna(), young & judged.selected, young, judged.selected]
    grade = judged.class_rank.map(dict(enumerate(CLASSES))).astype("str")
    return judged.assign(
        grade=grade.mask(young & (judged.class_rank == 0), DEVELOPING),
        verdict=np.select(cases, [NOT_RATED, READY, NOT_YET, SELECT], REJECT),
    )


def with_verdict(judged: pd.Series) -> pd.Series:
    """One row of JUDGED, with CLASS_AND_VERDICT added."""
    return with_verdicts(pd.DataFrame([judged.to_dict()])).iloc[0]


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
