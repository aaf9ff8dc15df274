"""Whether a statement repeats an earlier one, or is another account's with a few transactions alike.

Overlapping statements of one account agree about the days that both cover, and are remembered as one
`run`. Two accounts may be charged the same fee on the same day, but differ in the rest.
"""

from enum import Enum, auto
from typing import NamedTuple

import pandas as pd

from manager_desk.formats import counted, listed
from manager_desk.sheets.sheet import Question

REPEATS = "repeats"  # the key of the question
FEW = 2  # transactions that two accounts may well have alike: a fee, and a transfer between them
MOSTLY = 4  # how many must agree for each that does not


class Verdict(Enum):
    """In the order in which they claim a statement's transactions."""

    SAME = auto()
    LIKELY_SAME = auto()
    UNCLEAR = auto()
    LIKELY_OTHER = auto()
    OTHER = auto()


# The user is asked about the first of these that occurs, with this answer chosen in advance.
_ASKED = {Verdict.UNCLEAR: None, Verdict.LIKELY_OTHER: "other", Verdict.LIKELY_SAME: "same"}


class Overlap(NamedTuple):
    verdict: Verdict
    run: float
    alike: pd.DataFrame  # the run's transactions that the statement has too


def repeated_runs(
    known: pd.DataFrame, new: pd.DataFrame, answer: str | None
) -> tuple[list[float], Question | None]:
    """The known runs that the new statement repeats, and what the user may say about that."""
    overlaps = _overlaps(known, new)
    asked = next((verdict for verdict in _ASKED if any(each.verdict is verdict for each in overlaps)), None)
    same = {Verdict.SAME, Verdict.LIKELY_SAME}
    if asked is None:
        return [each.run for each in overlaps if each.verdict in same], None
    answer = answer or _ASKED[asked]
    same = same - {asked} if answer == "other" else same | {asked}
    alike = pd.concat(each.alike for each in overlaps if each.verdict is asked)
    return [each.run for each in overlaps if each.verdict in same], _question(alike, answer)


def superseded(run: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    """The run's transactions that the statement repeats and, if those are most, that it corrects or drops."""
    covered, kept = run.day.between(new.day.min(), new.day.max()), run.mark.isin(new.mark)
    replaced = run.day.isin(new.day[~new.mark.isin(run.mark)])
    withdrawn = covered & (replaced | run.source.isin(new.source))
    return kept | withdrawn if 2 * kept.sum() >= covered.sum() else kept


def _overlaps(known: pd.DataFrame, new: pd.DataFrame) -> list[Overlap]:
    """A transaction can repeat only one earlier one, so the surest run takes it."""
    sharing = known[known.run.isin(known.run[known.mark.isin(new.mark)])]
    found = [
        Overlap(_verdict(run, new), number, run[run.mark.isin(new.mark)])
        for number, run in sharing.groupby("run")
    ]
    overlaps, claimed = [], set[str]()
    for each in sorted(found, key=lambda each: (each.verdict.value, -len(each.alike))):
        if claimed.isdisjoint(each.alike.mark):
            overlaps.append(each)
            claimed.update(each.alike.mark)
    return overlaps


def _verdict(run: pd.DataFrame, new: pd.DataFrame) -> Verdict:
    pairs = run.merge(new, on="mark", suffixes=("", "_now"))
    accounts, balances = (_agree(pairs[sign], pairs[f"{sign}_now"]) for sign in ("account", "balance"))
    if accounts is not None or balances:
        return Verdict.OTHER if accounts is False else Verdict.SAME
    if balances is False and len(pairs) <= FEW:  # many alike are a cash book with a new opening balance
        return Verdict.LIKELY_OTHER
    fewer, more = sorted((_unexplained(run, new), _unexplained(new, run)))
    is_same_sheet = (pairs.source == pairs.source_now).any()
    if is_same_sheet and not more:
        return Verdict.SAME
    if len(pairs) >= MOSTLY * more or (is_same_sheet and len(pairs) > more):
        return Verdict.LIKELY_SAME
    return Verdict.LIKELY_OTHER if fewer > len(pairs) else Verdict.UNCLEAR


def _agree(first: pd.Series, second: pd.Series) -> bool | None:
    """Whether any pair is equal; None if the statements do not both say."""
    return bool((first == second).any()) if (first.notna() & second.notna()).any() else None


def _unexplained(one: pd.DataFrame, other: pd.DataFrame) -> int:
    """How many of one's transactions the other should list and does not. It may have been cut in mid-day."""
    first, last = other.day.min(), other.day.max()
    missing = one.day[~one.mark.isin(other.mark) & one.day.between(first, last)]
    cut_off = missing.isin([first, last]) & ~missing.isin(other.day[~other.mark.isin(one.mark)])
    return int((~cut_off).sum())


def _question(alike: pd.DataFrame, answer: str | None) -> Question:
    sheets = listed(alike.source.unique()[:3].tolist())
    text = (
        f"By day, description and amount, this sheet has {counted(len(alike), 'transaction')} in common"
        f" with {sheets}, such as “{alike.indicator.iloc[0]}”. Is it the same account?"
    )
    return Question(REPEATS, text, {"same": "Yes, count them once", "other": "No, count both"}, answer)
