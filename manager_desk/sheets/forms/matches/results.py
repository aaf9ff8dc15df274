"""The goals of a sheet of matches, from one column or two, checked against any result letters."""

import re
from functools import partial

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import KICKS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import ORDERS, Order
from manager_desk.sheets.cells.fixtures import read_fixture
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.scorers import read_scorers
from manager_desk.sheets.cells.scores import GoalPair, Score, read_goals, read_kicks, read_score, status_in
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.days import ask_order, order_elsewhere
from manager_desk.sheets.figures import read_counts
from manager_desk.sheets.sheet import Sheet, part

WIN_POINTS = 3
_DASHED = re.compile(r"\d ?[-–] ?\d")
_MARGINS = {"win": 1, "draw": 0, "loss": -1}
_TURNED = [1, 0, 3, 2]  # of a row of goals and kicks, seen from the other side


def read_results(sheet: Sheet, matches: pd.DataFrame, at_home: pd.Series | None) -> pd.Series:
    """Fill in the goals, the status and any kick-off. `at_home` is given for one club's own log.

    Returns 1 where a shoot-out, or a letter beside no winning score, favours the home side; -1 the visitors.
    """
    scores = _scores(sheet)
    said = _letters(sheet, scores, is_log=at_home is not None)
    ours_first = at_home is not None and "goals_for" in sheet
    if ours_first:
        pairs = _with_kicks(sheet, _from_two_columns(sheet, "goals_for", "goals_against"))
    elif "home_goals" in sheet and "away_goals" in sheet:
        pairs = _with_kicks(sheet, _from_two_columns(sheet, "home_goals", "away_goals"))
    else:
        pairs = _with_kicks(sheet, _from_scores(scores, _order(sheet, scores, said)))
        ours_first = at_home is not None and _log_puts_us_first(sheet, pairs, said, at_home, matches["date"])
        pairs = pairs[:, _TURNED] if _visitors_score_first(sheet, pairs, said) else pairs
    if at_home is not None:
        said = said.where(at_home, -said)  # from here on, the home side's view
        turned = ~at_home.to_numpy(bool) & ours_first
        if "goals_for" not in sheet:  # "L 2-0" is a defeat, whichever number comes first
            agreement = np.nan_to_num(said.to_numpy() * _margin(pairs))
            turned = np.where(agreement == 0, turned, agreement < 0)
        pairs[turned] = pairs[turned][:, _TURNED]
    _doubt(sheet, pairs, said, "goals_for" if ours_first else "home_goals")
    matches["home_goals"] = pairs[:, 0]
    matches["away_goals"] = pairs[:, 1]
    for name, taken in zip(KICKS, pairs[:, 2:].T, strict=True):
        matches[name] = matches[name].fillna(pd.Series(taken, sheet.rows))
    matches["kickoff"] = matches["kickoff"].fillna(scores.map(lambda score: score and score.kickoff))
    matches["status"] = scores.map(lambda score: score and score.status)
    for role in ("outcome", "home_goals", "away_goals", "goals_for"):
        matches["status"] = matches["status"].fillna(sheet.parse(role, _status).where(np.isnan(pairs[:, 0])))
    walkovers = _walkovers(sheet)
    matches["status"] = matches["status"].mask(walkovers.notna(), "awarded")
    kicks = pd.Series(np.sign(pairs[:, 2] - pairs[:, 3]), sheet.rows).fillna(walkovers)
    return said.where((np.nan_to_num(_margin(pairs)) == 0) & (said != 0)).fillna(kicks)


def _walkovers(sheet: Sheet) -> pd.Series:
    """The winner's side where "H" and "W", or "A" and "W", stand in the two columns of goals."""
    is_walkover = sheet.cells("away_goals") == "W"
    return sheet.cells("home_goals")[is_walkover].map({"H": 1, "A": -1}).astype("float64").reindex(sheet.rows)


def _scores(sheet: Sheet) -> pd.Series:
    if "score" not in sheet:
        return sheet.parse("fixture", _score_beside_the_sides)
    sample = sheet.layout.samples[sheet.columns("score")[0]]
    uses_dashes = any(isinstance(cell, str) and _DASHED.search(cell) for cell in sample)
    parser = partial(read_score, dates=order_elsewhere(sheet) or "dmy", colons=not uses_dashes)
    return sheet.parse("score", parser, "a score")


def _score_beside_the_sides(cell: Cell) -> Score | None:
    score = read_fixture(cell).score
    return read_score(score) if score else None


def _with_kicks(sheet: Sheet, pairs: np.ndarray) -> np.ndarray:
    """From columns of their own, in the order of the goals."""
    if "shoot_out" in sheet:
        scores = sheet.parse("shoot_out", read_kicks, "a shoot-out's score")
        kicks = np.array([pair or (np.nan, np.nan) for pair in scores], "float64").reshape(-1, 2)
    elif "first_kicks" in sheet and "second_kicks" in sheet:
        kicks = np.column_stack([read_counts(sheet, "first_kicks"), read_counts(sheet, "second_kicks")])
        kicks[_margin(pairs) != 0] = np.nan  # they may be penalties that were scored in play
    else:
        return pairs
    return np.column_stack([pairs[:, :2], np.where(np.isnan(kicks), pairs[:, 2:], kicks)])


def _doubt(sheet: Sheet, pairs: np.ndarray, said: pd.Series, goals_role: str) -> None:
    margin = _margin(pairs)
    disagrees = (said - margin).abs().gt(0) & (margin != 0)
    sheet.doubt(disagrees, "outcome", "This letter does not agree with the score, which is kept.")
    if not sheet.is_exported:
        halved = np.isnan(pairs[:, 0]) != np.isnan(pairs[:, 1])
        sheet.doubt(halved, goals_role, "Only one side's goals are given.")


def _status(cell: Cell) -> str | None:
    return status_in(cell) if isinstance(cell, str) else None


def _margin(pairs: np.ndarray) -> np.ndarray:
    return np.sign(pairs[:, 0] - pairs[:, 1])


def _letters(sheet: Sheet, scores: pd.Series, *, is_log: bool) -> pd.Series:
    """1, 0 or -1 where a letter says that the club of a log, or else the home side, won, drew or lost."""
    letters = sheet.text("outcome").fillna(scores.map(lambda score: (score and score.letter) or None))
    group = "outcome" if is_log else "winner"
    distinct = letters.dropna().unique()
    language = vocabulary.best_language(distinct, [group], sheet.layout.language)
    margins = {letter: _MARGINS.get(vocabulary.meaning(group, letter, language) or "") for letter in distinct}
    return letters.map(margins).astype("float64")


def _from_two_columns(sheet: Sheet, first: str, second: str) -> np.ndarray:
    """For each row: both sides' goals, then both sides' shoot-out kicks."""

    def goals(cell: Cell) -> tuple[float, int | None] | None:
        return None if _status(cell) or cell in ("H", "A", "W") else read_goals(cell)

    sides = [sheet.parse(role, goals, "a number of goals") for role in (first, second)]
    return np.column_stack([part(side, n).astype("float64") for n in (0, 1) for side in sides])


def _from_scores(scores: pd.Series, order: Order) -> np.ndarray:
    def numbers(score: Score | None) -> tuple[float, ...]:
        unknown = (np.nan, np.nan)
        pairs: tuple[GoalPair | None, ...] = (score.under(order), score.kicks) if score else (None, None)
        return (*(pairs[0] or unknown), *(pairs[1] or unknown))

    return np.array(list(map(numbers, scores)), "float64").reshape(-1, 4)


def _order(sheet: Sheet, scores: pd.Series, said: pd.Series) -> Order:
    """How the spreadsheet that turned "2-1" into a date read it."""
    doubtful = scores[
        scores.map(lambda score: bool(score) and score.under("dmy") != score.under("mdy")).astype(bool)
    ]
    if doubtful.empty:
        return "dmy"
    agreeing = {
        order: (_margin(_from_scores(doubtful, order)) == said[doubtful.index]).sum() for order in ORDERS
    }
    usual = (
        order_elsewhere(sheet) if len(set(agreeing.values())) == 1 else max(ORDERS, key=agreeing.__getitem__)
    )
    row = doubtful.index[0]
    example = f"“{text_of(sheet.cells('score')[row])}” in row {row}"
    question = f"The spreadsheet made scores into dates, such as {example}. Is the day or the month first?"
    return ask_order(sheet, question, ["{}-{}".format(*doubtful[row].under(each)) for each in ORDERS], usual)


def _log_puts_us_first(
    sheet: Sheet, pairs: np.ndarray, said: pd.Series, at_home: pd.Series, days: pd.Series
) -> bool:
    """Only an away match that was not drawn, and has no letter, depends on it."""
    decided_away = ~at_home & (np.abs(_margin(pairs)) > 0)
    doubtful = decided_away & said.isna()
    if not doubtful.any():
        return True
    agreement = said.fillna(_implied_margins(sheet, pairs, days)) * _margin(pairs)
    for_ours = agreement[decided_away].sum()
    notes = (*sheet.layout.titles, sheet.header("score"))
    is_noted = any(vocabulary.mention("home_first", note) for note in notes)
    usual = "home" if for_ours < 0 or (for_ours == 0 and is_noted) else "ours"
    example = text_of(sheet.cells("score")[doubtful].iloc[0])
    choices = {"ours": "Our goals", "home": "The home side's goals"}
    return (
        sheet.ask("scores", f"In an away score such as “{example}”, which come first?", choices, usual)
        == "ours"
    )


def _implied_margins(sheet: Sheet, pairs: np.ndarray, days: pd.Series) -> pd.Series:
    """1 or -1 where the points, the scorers or another sheet's result show that the club won or lost."""
    points = sheet.parse("points", read_count).astype("float64")
    if points.max() > WIN_POINTS:  # they are the season's so far
        points = points.diff()
    known = days.map({match.day: match.scored for match in sheet.context.matches}).astype("float64")
    scored = known.fillna(sheet.parse("scorers", _goals_listed).astype("float64"))
    by_goals = np.sign(2 * scored - pairs[:, 0] - pairs[:, 1])
    return points.map({WIN_POINTS: 1, 0: -1}).astype("float64").fillna(by_goals)


def _goals_listed(cell: Cell) -> int:
    return sum(scorer.goals(numbers_count=True) for scorer in read_scorers(cell))


def _visitors_score_first(sheet: Sheet, pairs: np.ndarray, said: pd.Series) -> bool:
    """Where the visitors' column comes first, the score follows suit, unless the letters say otherwise."""
    home = sheet.columns("home")
    away = sheet.columns("away")
    if not (home and away and away < home):
        return False
    usual = "home" if np.nansum(said.to_numpy(float) * _margin(pairs)) > 0 else "away"
    choices = {"away": "The visitors'", "home": "The home side's"}
    return sheet.ask("scores", "Whose goals come first in a score?", choices, usual) == "away"
