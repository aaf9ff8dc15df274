"""Who won where the goals do not say: shoot-outs, walkovers and awarded matches."""

import re

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import KICKS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.scores import status_in
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.sheet import Sheet

_REMARKS = ("score", "shoot_out", "outcome", "status", "notes", "home_goals", "goals_for")
_WORDED_MARGINS = {"win": 1, "loss": -1}


def read_winners(sheet: Sheet, matches: pd.DataFrame, margins: pd.Series, at_home: pd.Series | None) -> None:
    """Fill in `advanced`. `margins` is 1 where kicks or a letter favour the home side, and -1 the visitors.

    Words outrank figures: "lost 4-2 on pens" is a defeat, whichever number comes first.
    """
    is_awarded = matches["status"] == "awarded"
    goals = matches["home_goals"].astype("float64") - matches["away_goals"].astype("float64")
    margins = margins.where(is_awarded | goals.notna())  # a bare "W" is a result still to be filled in
    margins = margins.mask(is_awarded & goals.abs().gt(0), np.sign(goals))
    for role in _REMARKS:
        remarks = sheet.parse(role, _remark).dropna() if role in sheet else pd.Series()
        for row, remark in zip(remarks.index, remarks, strict=True):
            sides = (matches.at[row, "home"], matches.at[row, "away"])
            our_side = 0 if at_home is None else 1 if at_home[row] else -1
            is_shoot_out = goals[row] == 0 and (role == "shoot_out" or _speaks_of_a_shoot_out(remark))
            if (is_awarded[row] or is_shoot_out) and (margin := _margin_in(remark, sides, our_side)):
                margins[row] = margin
    winners = matches["home"].where(margins > 0, matches["away"].where(margins < 0))
    matches["advanced"] = matches["advanced"].fillna(winners)
    unknown = is_awarded & matches["advanced"].isna() & goals.isna()
    source = next((role for role in _REMARKS if role in sheet), "date")
    sheet.doubt(unknown, source, "This does not say to whom the match was awarded.")


def read_deciders(sheet: Sheet, matches: pd.DataFrame) -> None:
    """Fill in `decided`: penalties if a drawn match has a winner after kicks, or else any extra time."""

    def mentions(group: str) -> pd.Series:
        found = (
            sheet.parse(role, lambda cell: vocabulary.mention(group, text_of(cell))) for role in _REMARKS
        )
        return pd.concat(found, axis="columns").notna().any(axis="columns")

    is_played = matches["home_goals"].notna() & (matches["status"] != "awarded")
    has_kicks = mentions("shoot_out") | (sheet.cells("advanced") == "")  # then the score gave the winner
    is_shoot_out = has_kicks & (matches["home_goals"] == matches["away_goals"]) & matches["advanced"].notna()
    for decider, where in (("penalties", is_shoot_out), ("extra time", mentions("extra_time"))):
        matches["decided"] = matches["decided"].mask(where & is_played & matches["decided"].isna(), decider)
    _give_winner_more_kicks(matches)


def _give_winner_more_kicks(matches: pd.DataFrame) -> None:
    """In "lost 4-2 on pens" the word outranks the order of the figures."""
    kicks = matches[KICKS].astype("float64")
    is_shoot_out = matches["decided"] == "penalties"
    more = kicks.max(axis="columns").where(is_shoot_out)
    fewer = kicks.min(axis="columns").where(is_shoot_out)
    home_won = matches["advanced"] == matches["home"]
    matches["home_kicks"] = more.where(home_won, fewer)
    matches["away_kicks"] = fewer.where(home_won, more)


def _remark(cell: Cell) -> str | None:
    """The cell's text, if it may say who won."""
    text = text_of(cell)
    if not is_wording(cell):
        return None
    is_award = status_in(text) == "awarded" or vocabulary.mention("forfeit", text)
    return text if is_award or _worded_margin(text) else None


def _speaks_of_a_shoot_out(remark: str) -> bool:
    return bool(vocabulary.mention("shoot_out", remark) and _worded_margin(remark))


def _worded_margin(text: str) -> int:
    """1 if it says "won" or the like, and -1 if "lost"."""
    said = (vocabulary.meaning("outcome", word) for word in vocabulary.words_of(text) if len(word) > 2)
    return next((_WORDED_MARGINS[word] for word in said if word in _WORDED_MARGINS), 0)


def _margin_in(remark: str, sides: tuple[object, object], our_side: int) -> int:
    """From "H-W", "Eastby won 4-2 on pens", "awarded to Eastby", "Westby withdrew" or, in a log, "lost"."""
    spelt_out = re.sub(r"\bw[/.]o\b", "walkover", remark, flags=re.IGNORECASE)
    if place := vocabulary.meaning("walkover", remark) or vocabulary.mention("walkover", spelt_out):
        return 1 if place == "home" else -1
    margin = _worded_margin(remark)
    spaced = f" {' '.join(vocabulary.words_of(remark))} "
    is_named = [f" {' '.join(vocabulary.words_of(str(side)))} " in spaced for side in sides]
    is_against = margin and re.search(r" (?:to|against|v|vs) ", spaced)  # "lost to Eastby"
    if sum(is_named) != 1 or (is_against and our_side):
        return margin * our_side
    named_side = 1 if is_named[0] else -1
    if vocabulary.mention("forfeit", remark) and " to " not in spaced:
        return -named_side
    return named_side * (-margin if is_against else margin or 1)
