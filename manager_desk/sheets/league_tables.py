"""Reading a league table that was copied from a web page or a spreadsheet.

Headings differ from site to site and are often not copied, so columns are told by their arithmetic.
"""

import re
from collections.abc import Iterator
from itertools import groupby, permutations
from statistics import mode

import numpy as np
import pandas as pd

from manager_desk.engine.league.pasted import LEAGUE_TABLE
from manager_desk.engine.names import name_key
from manager_desk.errors import DeskError
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.grid import Grid

FEWEST_CLUBS = 3
MOST_CLUBS = 60
LONGEST_TEXT = 20_000

_NUMBER = re.compile(r"[+-]?[0-9]{1,4}")
_POSITION = re.compile(r"=?[0-9]{1,2}(\.|=|st|nd|rd|th)?")
_CLUTTER = re.compile(
    r"""[,;|"*†‡\u200b\ufeff]
    | \[\w{1,2}\] | \((?:[CPRQON]|[+-]?[0-9]{1,2})\)  # footnotes, (C) for champions, last week's place
    | (?<=[0-9])(?:\ ?:\ ?|-|\ -\ )(?=[0-9])          # between goals, as in 34:20
    | (?<![^\s,;|])[0-9]+(?:\.[0-9]+%?|%)(?![^\s,;|]) # points a match, and shares""",
    re.VERBOSE,
)
USUAL_WINS = (3, 2)  # points; the table may be pasted before the league's rules are set

TableColumns = dict[str, np.ndarray]


def read_league_table(text: str, points_for_win: int = 3) -> pd.DataFrame:
    """`club`, `played` and `points`, with whatever else of the record the text holds."""
    if len(text) > LONGEST_TEXT:
        raise DeskError("That is too long for a league table. Copy just the table.")
    names, cells = _rows(text)
    columns = list(cells.T)
    record = whole_record(columns, points_for_win) or _with_goals(_played_and_points(columns), columns)
    table = pd.DataFrame({"club": names, **record}, columns=LEAGUE_TABLE.names)
    if (repeated := table.club[table.club.map(name_key).duplicated()]).size:
        raise DeskError(f"{repeated.iloc[0]} is in the table twice. Copy just one table.")
    return LEAGUE_TABLE.check(table)


def as_league_table(grid: Grid) -> Grid | None:
    """The grid in tidy columns, if it is a whole table as a site gives it, such as with a name to a line."""
    if grid.cells.size > LONGEST_TEXT:
        return None
    try:
        table = read_league_table("\n".join(" ".join(map(text_of, row)) for row in grid.cells))
    except DeskError:
        return None
    if not table["won"].any():
        return None
    table = table.dropna(axis="columns")
    return Grid(grid.name, np.array([table.columns, *table.to_numpy()], dtype=object))


def _rows(text: str) -> tuple[list[str], np.ndarray]:
    """A name may itself end in a number, so each row has as many figures as most rows do."""
    rows = list(_lines_with_figures(text))
    width = mode([figures for _, figures in rows] or [0])
    while rows and rows[0][1] <= width / 2:  # a title, such as "Premier Division 2026-27"
        del rows[0]
    if not FEWEST_CLUBS <= len(rows) <= MOST_CLUBS:
        clubs = f"{FEWEST_CLUBS} to {MOST_CLUBS} clubs"
        raise DeskError(f"Paste a line for each of {clubs}: its name, matches played and points.")
    if short := next((words for words, figures in rows if figures < width), None):
        raise DeskError(f"This line has fewer figures than the others: {' '.join(short)}")
    names = [words[:-width] for words, _ in rows]
    numbered = [len(name) > 1 and bool(_POSITION.fullmatch(name[0])) for name in names]
    if np.mean(numbered) > 0.5:
        names = [name[skip:] for name, skip in zip(names, numbered, strict=True)]
    cells = np.array([[int(word) for word in words[-width:]] for words, _ in rows])
    return [re.sub(r"^(\W+ )+", "", " ".join(name)) for name in names], cells  # less any arrow


def _lines_with_figures(text: str) -> Iterator[tuple[list[str], int]]:
    """Each line's words up to the end of its longest run of figures, and the length of that run."""
    above: list[str] = []
    for line in text.replace("−", "-").replace("–", "-").splitlines():
        words = _CLUTTER.sub(" ", line).split()
        if len(words) > 1 and all(map(_NUMBER.fullmatch, words)):  # many sites put the name on its own line
            words = above + words
        above = words or above
        end = 0
        runs = [(0, 0)]
        for is_figures, run in groupby(words, lambda word: bool(_NUMBER.fullmatch(word))):
            start = end
            end += len(list(run))
            if is_figures and start:
                runs.append((end - start, end))
        figures, end = max(runs)
        if figures > 1:
            above = []
            yield words[:end], figures


def whole_record(columns: list[np.ndarray], points_for_win: int = 3) -> TableColumns | None:
    """Played, then three columns that add up to it, and one that holds most clubs' points for those."""

    def misfits(record: TableColumns) -> int:
        earned = (win * record["won"] + record["drawn"] for win in (points_for_win, *USUAL_WINS))
        return min(int((points != record["points"]).sum()) for points in earned)

    guesses = [
        {"played": played, "won": won, "drawn": drawn, "lost": lost, "points": points}
        for played, won, *rest in (columns[at : at + 4] for at in range(len(columns) - 3))
        if (played == won + sum(rest)).all()
        for drawn, lost in permutations(rest)
        for points in _others([columns[-1], *columns], played, won, drawn, lost)
    ]
    best = min(
        (each for each in guesses if misfits(each) < len(columns[0]) / 2),
        key=lambda each: (not _falls(each["points"]), each["won"].sum() != each["lost"].sum(), misfits(each)),
        default=None,
    )
    return best and _with_goals(best, columns)


def _with_goals(record: TableColumns, columns: list[np.ndarray]) -> TableColumns:
    return record | _goals(_others(columns, *record.values()))


def _played_and_points(columns: list[np.ndarray]) -> TableColumns:
    """Points come last or first. Unlike goal differences, they do not cancel out."""
    for points, played in ((columns[-1], columns[0]), (columns[0], columns[1])):
        if _falls(points) and np.ptp(points) >= np.ptp(played) and (points.sum() or not points.any()):
            return {"played": played, "points": points}
    raise DeskError("The matches played and the points could not be told apart. Keep the table in its order.")


def _goals(columns: list[np.ndarray]) -> TableColumns:
    """A league scores as many as it concedes, unless results have been struck out."""
    if len(columns) in (2, 3):
        scored, conceded, *stated = columns
        agrees = (scored - conceded == stated[0]).all() if stated else scored.sum() == conceded.sum()
        if agrees and min(scored.min(), conceded.min()) >= 0:
            return {
                "scored": scored,
                "conceded": conceded,
                "difference": stated[0] if stated else scored - conceded,
            }
    return next(({"difference": each} for each in columns if each.any() and each.sum() == 0), {})


def _others(columns: list[np.ndarray], *taken: np.ndarray) -> list[np.ndarray]:
    return [each for each in columns if not any(each is column for column in taken)]


def _falls(points: np.ndarray) -> bool:
    return bool((np.diff(points) <= 0).all())
