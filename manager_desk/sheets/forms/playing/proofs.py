"""Appearances held against the sheet's own totals, and against the scores."""

import re

import pandas as pd

from manager_desk.formats import counted, listed
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.text import Cell, accepts, text_of
from manager_desk.sheets.sheet import Proof, Sheet

_WORDS = {
    "apps": "appearances",
    "starts": "starts",
    "sub_apps": "appearances as a substitute",
    "minutes": "minutes",
    "goals": "goals",
    "assists": "assists",
    "yellow": "yellow cards",
    "red": "red cards",
}
_STARTS_AND_OTHERS = re.compile(r"(\d+) ?[(+] ?(\d+)\)?")


def split_total(cell: Cell) -> tuple[int, int] | None:
    """The starts and the other appearances, from "12 (3)" or "12+3"."""
    both = _STARTS_AND_OTHERS.fullmatch(text_of(cell))
    return (int(both[1]), int(both[2])) if both else None


def read_total(cell: Cell) -> float:
    both = split_total(cell)
    return sum(both) if both else read_count(cell)


def own_scores(sheet: Sheet) -> pd.Series:
    """The club's goals, by day."""
    matches = sheet.context.matches
    return pd.Series(
        [match.scored for match in matches], pd.DatetimeIndex([match.day for match in matches]), float
    )


def prove_by_totals(sheet: Sheet, rows: pd.DataFrame, totals: pd.DataFrame) -> None:
    """`totals` has the sheet's cells, by player. One of which the grid holds nothing proves nothing."""
    played = rows[rows.minutes != 0]
    counts = played.assign(apps=1, starts=played.started, sub_apps=1 - played.started)
    if played.started.isna().any():
        counts = counts.drop(columns=["starts", "sub_apps"])
    sums = counts.filter(list(_WORDS)).dropna(axis="columns", how="all").groupby(counts.player).sum()
    totals = totals[~totals.index.duplicated(keep=False)]
    sums = sums.reindex(totals.index, fill_value=0)
    agreed = []
    for name in totals.columns.intersection(sums.columns):
        stated = (
            totals[name].map(lambda cell: read_total(cell) if accepts(read_total, cell) else None).dropna()
        )
        wrong = stated.index[stated != sums[name][stated.index]]
        if len(wrong) and name == "apps":  # "Apps" may be the starts, and "Total" anything
            meant = [other for other in sums if (stated == sums[other][stated.index]).all()]
            if meant:
                agreed.append(_WORDS[str(meant[0])])
                continue
        if len(wrong):
            text = (
                f"{wrong[0]}'s {_WORDS[name]} add up to {sums[name][wrong[0]]:g}, "
                f"but the sheet's total is {stated[wrong[0]]:g}."
            )
            others = f" So it is with {counted(len(wrong) - 1, 'other player')}." * (len(wrong) > 1)
            sheet.prove(Proof(False, text + others))
        elif len(stated):
            agreed.append(_WORDS[name])
    if agreed:
        sheet.prove(
            Proof(
                True, f"Every player's {listed(list(dict.fromkeys(agreed)))} agree with the sheet's totals."
            )
        )


def prove_by_scores(sheet: Sheet, rows: pd.DataFrame, scored: pd.Series) -> None:
    """`scored` is the club's goals, by day. Players may have fewer, since own goals are nobody's."""
    goals = rows.reindex(columns=["date", "goals"]).groupby("date").goals.sum(min_count=1).dropna()
    spare = (scored[~scored.index.duplicated()] - goals).dropna()
    if (spare < 0).any():
        day = spare.index[spare < 0][0]
        text = (
            f"On {sheet.context.formats.day(day)} the players have {counted(int(goals[day]), 'goal')}, "
            f"but the club scored {goals[day] + spare[day]:g}."
        )
        others = f" So it is in {counted(int((spare < 0).sum()) - 1, 'other match')}." * int(
            (spare < 0).sum() > 1
        )
        sheet.prove(Proof(False, text + others))
    elif len(spare):
        rest = f", but for {counted(int(spare.sum()), 'goal')} that no player is given" * bool(spare.any())
        sheet.prove(Proof(True, f"The goals agree with the scores of {counted(len(spare), 'match')}{rest}."))
