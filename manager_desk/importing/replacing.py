"""What a sheet takes the place of: rows that an earlier version gave, and that have moved or gone.

A sheet speaks only for the days or periods that it covers, so a rolling export deletes no history. A sheet
with the same title is the same sheet if it still has most of its rows. Under another title, so is a whole
set of accounts that repeats most of the lines, or the totals, of the same periods.
"""

from enum import IntEnum, auto
from typing import NamedTuple

import pandas as pd

from manager_desk.formats import counted, listed
from manager_desk.importing.comparison import Offer, days_of
from manager_desk.importing.pairing import (
    IDENTITY,
    NEARBY,
    Pass,
    always,
    differ,
    pair_in_passes,
    with_both_clubs,
)
from manager_desk.records.absence_lists import LISTED_ABSENCES
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.sheets.sheet import Question

REPLACES = "replaces"  # the key of the question
FIGURES = ("value", "budget")  # a sheet of accounts speaks for each apart
SAME_TITLE_SHARE = 1 / 2  # of the earlier rows that a new version must still have
OTHER_TITLE_SHARE = 2 / 3
SAME_TOTALS = 0.05  # by how much two exports of the same months may differ
FEW_AT_THE_END = 2  # rows; a sheet that stops much sooner than before is a shorter export
ROUND_SUM = 50  # figures that are all multiples of this may well be the same month after month
WRONG_MONTH = pd.Timedelta(days=31)
_NOTHING = pd.Series(dtype="int64")
_LINE = ["side", "group", "indicator", "months"]
# What a row keeps when its day or its place is corrected.
_UNMOVED = {
    "ledger": (["indicator", "period", "months", "size"], [*_LINE, "size"]),
    "votes": (["mood", "club", "votes"],),
    "balances": (["date", "balance"], ["account", "balance"]),
    "grounds": (["club", "venue"], ["club", "since"]),
    **{
        table: (IDENTITY[table],)
        for table in ("appearances", "scorers", "season_totals", "training", "absences")
    },
}


class Confidence(IntEnum):
    SURE = auto()
    LIKELY = auto()  # the user is asked, with yes chosen in advance
    POSSIBLE = auto()  # likewise, with no


class _Claim(NamedTuple):
    confidence: Confidence
    origins: pd.DataFrame  # those that the sheet replaces
    figure: str = ""  # which of the ledger's figures; in other tables, the whole row
    moved: pd.Series = _NOTHING  # the ids of the origins whose rows have moved, by the sheet's rows


class Replacement(NamedTuple):
    origins: pd.DataFrame  # each with the `figure` that is withdrawn, and any row that it is `moved_to`
    questions: list[Question]


def find_replaced(offer: Offer, new: pd.DataFrame, origins: pd.DataFrame) -> Replacement:
    """`new` has the `row_id` that each of the sheet's rows is stored as. `origins` are those of stored rows,
    with the `title` of their import and whether it `is_own`: of this same sheet.
    """
    claims: list[_Claim] = []
    # Whether the players that a list lacks have left is a question of its own.
    for figure in {"ledger": FIGURES, "players": ()}.get(offer.table.name, ("",)):
        given, said = (_giving(rows, figure) for rows in (new, origins))
        said = said.assign(is_kept=said.row_id.isin(given.row_id))
        if given.empty and offer.table is not LISTED_ABSENCES:  # there may be nobody out
            continue
        for _, earlier in said[said.import_id.isin(said.import_id[~said.is_kept])].groupby("import_id"):
            found = _claims(offer, given, earlier, figure)
            claims += [claim._replace(figure=figure) for claim in found if len(claim.origins)]
    accepted, questions = _settle(claims, offer.source.answers.get(REPLACES))
    replaced = [
        claim.origins.assign(figure=claim.figure, moved_to=pd.Series(claim.moved.index, claim.moved))
        for claim in accepted
    ]
    return Replacement(pd.concat([origins.iloc[:0].assign(figure="", moved_to=0.0), *replaced]), questions)


def _giving(rows: pd.DataFrame, figure: str) -> pd.DataFrame:
    rows = rows.assign(day=days_of(rows))
    return rows.assign(size=rows[figure].abs().round(2)).dropna(subset="size") if figure else rows


def _claims(offer: Offer, new: pd.DataFrame, earlier: pd.DataFrame, figure: str) -> list[_Claim]:
    """Against the rows of one earlier import."""
    earlier = earlier.assign(is_due=_is_due(offer, new, earlier))
    gone = earlier[~earlier.is_kept]
    unseen = new[~new.row_id.isin(earlier.row_id)]
    if earlier.is_own.any():
        return _of_same_title(offer, new, unseen, earlier)
    if figure:
        claims = _of_other_accounts(new, unseen, earlier[earlier.is_due], figure)
        is_asked_about = earlier.title.isin(offer.overlaps).any()  # as the same money, under other names
        return [claim for claim in claims if claim.confidence is Confidence.LIKELY or not is_asked_about]
    if offer.table is MATCHES and earlier.is_kept[earlier.is_due].mean() >= OTHER_TITLE_SHARE:
        listed_then = unseen[unseen.day.between(earlier.day.min(), earlier.day.max())]
        moved = pair_in_passes(listed_then, gone[gone.is_due], [(["home", "away"], _same_result)])
        return [_Claim(Confidence.SURE, gone.loc[moved], moved=moved)]
    return []


def _is_due(offer: Offer, new: pd.DataFrame, earlier: pd.DataFrame) -> pd.Series:
    """Which earlier rows the sheet would have, if they still held."""
    if new.day.isna().all():
        return pd.Series(True, earlier.index)
    is_between = earlier.day.between(new.day.min(), new.day.max())
    if offer.table is not LEDGER:
        is_after = earlier.day > new.day.max()
        return is_between | (is_after & (is_after.sum() <= FEW_AT_THE_END < earlier.is_kept.sum()))
    periods, earlier_periods = (
        pd.MultiIndex.from_frame(rows[["day", "months"]].fillna({"months": 0})) for rows in (new, earlier)
    )
    is_listed = pd.Series(earlier_periods.isin(periods), earlier.index)
    if earlier.is_own.any():
        return is_listed | (is_between & (earlier.is_kept.mean() > OTHER_TITLE_SHARE))
    return is_listed & earlier.side.isin(new.side)


def _of_same_title(
    offer: Offer, new: pd.DataFrame, unseen: pd.DataFrame, earlier: pd.DataFrame
) -> list[_Claim]:
    gone = earlier[~earlier.is_kept]
    # A row that has left at one end, and one that has come beyond the other, are signs of a rolling export.
    gone = gone.assign(end=_beyond(gone.day, new.day))
    unseen = unseen.assign(end=_beyond(unseen.day, earlier.day))
    if offer.table is MATCHES:
        gone = with_both_clubs(gone)
        unseen = with_both_clubs(unseen)
        is_close = gone.day.between(new.day.min() - WRONG_MONTH, new.day.max() + WRONG_MONTH)
        passes: list[Pass] = [(["date", "clubs"], always), (["home", "away"], _is_redated)]
        moved = _moved(unseen, gone, passes, gone.is_due | is_close)
    else:
        keys = _UNMOVED[offer.table.name]
        unseen = unseen.assign(recurs=new.duplicated(keys[-1], keep=False))
        moved = _moved(unseen, gone, [(each, _is_not_next_in_series) for each in keys], gone.is_due)
    confidence = Confidence.SURE
    if len(moved) and offer.table is not MATCHES and not (earlier.is_kept | earlier.is_due).any():
        confidence = _of_shifted_sheet(gone.loc[moved])
    left = gone[gone.is_due].drop(moved, errors="ignore")
    unread = [doubt.row for doubt in offer.doubts if not doubt.is_expected]
    left = left[~left.sheet_row.isin(unread)]
    kept = earlier.is_kept.sum() + len(moved)
    is_same_sheet = kept >= SAME_TITLE_SHARE * (kept + len(left)) or _have_same_totals(
        new, earlier[earlier.is_due]
    )
    is_same_sheet |= offer.table is LISTED_ABSENCES  # such a list may be all new from one week to the next
    guessed = _NOTHING
    if offer.table is MATCHES:
        guessed = pair_in_passes(unseen.drop(moved.index), left, _LOOSELY)
    return [
        _Claim(confidence, gone.loc[moved], moved=moved),
        _Claim(Confidence.SURE if is_same_sheet else Confidence.POSSIBLE, left, moved=guessed),
    ]


def _moved(unseen: pd.DataFrame, gone: pd.DataFrame, passes: list[Pass], is_in_reach: pd.Series) -> pd.Series:
    """Rows beyond the sheet's reach move only if all of them can: otherwise they have rolled off."""
    moved = pair_in_passes(unseen, gone, passes)
    if gone.is_due.drop(moved).all():
        return moved
    return pair_in_passes(unseen, gone[is_in_reach], passes)


def _of_shifted_sheet(moved: pd.DataFrame) -> Confidence:
    """Every figure is as before, under another date. Is that a corrected heading, or the next month?"""
    figures = moved.filter(["size", "votes", "balance"]).iloc[:, 0]
    is_telling = figures.nunique() > 2 and (figures % ROUND_SUM).any()
    return Confidence.LIKELY if is_telling else Confidence.POSSIBLE


def _of_other_accounts(
    new: pd.DataFrame, unseen: pd.DataFrame, due: pd.DataFrame, figure: str
) -> list[_Claim]:
    """A sheet that only lacks some lines, and has nothing to add, may be an extract."""
    if not {"income", "cost"} <= set(new.side) or due.empty:
        return []
    both = due.merge(new, on="row_id", suffixes=("", "_now"))
    has_news = len(unseen) or (both["size"] != both["size_now"]).any()
    is_version = (has_news and due.is_kept.mean() >= OTHER_TITLE_SHARE) or (
        len(unseen) and _have_same_totals(new, due)
    )
    gone = due[~due.is_kept]
    moved = pair_in_passes(unseen, gone, [(keys, always) for keys in _UNMOVED["ledger"]])
    return [_Claim(Confidence.LIKELY if is_version else Confidence.POSSIBLE, gone, figure, moved)]


def _have_same_totals(new: pd.DataFrame, earlier: pd.DataFrame) -> bool:
    """Whether two sets of accounts have about the same income, and the same costs, where both have any."""
    if "size" not in new:
        return False
    now, then = (
        rows.groupby("side")["size"].sum().reindex(["income", "cost"])
        for rows in (new[new.day.isin(earlier.day)], earlier)
    )
    return bool(((now - then).abs() <= SAME_TOTALS * then).all())


def _beyond(days: pd.Series, span: pd.Series) -> pd.Series:
    """-1 before the span, 1 after it, and 0 within it."""
    return (days > span.max()).astype(int) - (days < span.min()).astype(int)


def _has_rolled(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
    return a.end * b.end == -1


def _is_not_next_in_series(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
    """This month's rent is not the rent of the month that has rolled off."""
    return ~(_has_rolled(a, b) & a.recurs)


def _same_result(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
    return ~differ(a, b, "home_goals", "away_goals", "attendance", "competition")


def _is_redated(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
    """A played match that the sheet no longer reaches is history, unless it is here with its result."""
    is_near = (a.day - b.day).abs() <= NEARBY
    is_wrong_year = (a.day.dt.month == b.day.dt.month) & (a.day.dt.day == b.day.dt.day)
    has_result = a.home_goals.notna() | a.attendance.notna() | (b.home_goals.isna() & b.attendance.isna())
    return _same_result(a, b) & (b.is_due | (has_result & (~_has_rolled(a, b) | is_near | is_wrong_year)))


def _same_competition(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
    return ~differ(a, b, "competition")


# For matches that would otherwise go: the same two clubs, or the same day with one name corrected.
_LOOSELY: list[Pass] = [
    (keys, _same_competition) for keys in (["home", "away"], ["clubs"], ["date", "home"], ["date", "away"])
]


def _settle(claims: list[_Claim], answer: str | None) -> tuple[list[_Claim], list[Question]]:
    """The user is asked about the likeliest of the unsure claims, and any others are dropped."""
    sure = [claim for claim in claims if claim.confidence is Confidence.SURE]
    level = min(
        (claim.confidence for claim in claims if claim.confidence is not Confidence.SURE), default=None
    )
    if level is None:
        return sure, []
    asked = [claim for claim in claims if claim.confidence is level]
    origins = pd.concat([claim.origins for claim in asked])
    titles = listed([f"“{title}”" for title in origins.title.unique()[-3:]])
    rows = counted(origins.row_id.nunique(), "row")
    text = f"This sheet lacks {rows} that came from {titles}. Is it a new version of that sheet?"
    answer = answer or ("yes" if level is Confidence.LIKELY else "no")
    question = Question(REPLACES, text, {"yes": "Yes, replace them", "no": "No, keep them"}, answer)
    return sure + asked if answer == "yes" else sure, [question]
