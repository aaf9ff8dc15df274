"""A column that names who scored: beside results, or in a list with a row for each goal."""

import pandas as pd

from manager_desk.engine.tables import SCORERS
from manager_desk.sheets.cells.scorers import Scorer, read_scorers
from manager_desk.sheets.forms.form import Form, Role, read_plainly, roles_of
from manager_desk.sheets.forms.playing.grids import lists_matches
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.forms.playing.proofs import own_scores, prove_by_scores
from manager_desk.sheets.forms.playing.squares import days_of_rows
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles, Sheet

TOO_MANY = "These are more scorers than the side had goals, so none of them is stored."


def read_scorer_lists(sheet: Sheet, role: str, days: pd.Series, scored: pd.Series) -> pd.DataFrame:
    """A row for each scorer on each of the days. `scored` is the side's goals, where they are known."""
    lists: dict[int, list[Scorer]] = {}
    for column in sheet.columns(role):
        cells = sheet.parse(column, read_scorers, "a list of scorers")[days.dropna().index].dropna()
        for row, scorers in zip(cells.index, cells, strict=True):
            lists[row] = [*lists.get(row, ()), *scorers]
    has_minutes = any(scorer.has_minutes for scorers in lists.values() for scorer in scorers)
    found = []
    too_many = []
    for row, scorers in sorted(lists.items()):
        counts = _counts(scorers, scored[row], has_minutes)
        if sum(counts) > scored[row]:
            too_many.append(row)
        else:
            names = (None if scorer.is_own_goal else scorer.name for scorer in scorers)
            found += [
                (row, days[row], name, count) for name, count in zip(names, counts, strict=True) if count
            ]
    sheet.doubt(sheet.rows.isin(too_many), role, TOO_MANY)
    goals = pd.DataFrame(found, columns=["row", "date", "player", "goals"]).astype({"row": "int64"})
    sheet.count_in(goals.row)
    each = goals.groupby(["date", "player"], sort=False, dropna=False, as_index=False)
    return each.agg(goals=("goals", "sum"), row=("row", "first")).set_index("row").rename_axis(None)


def _counts(scorers: list[Scorer], scored: float, has_minutes: bool) -> list[int]:
    """The 2 of "Smith 2" is the goals or the minute: as the score shows, or else as in the other cells."""
    usual = [each.goals(numbers_count=not has_minutes) for each in scorers]
    other = [each.goals(numbers_count=has_minutes) for each in scorers]
    return other if sum(other) == scored != sum(usual) else usual


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Only a column headed "Scorer" or the like makes a list of goals of it."""
    names = [c for c in range(layout.width) if is_headed(layout, c, "scorers")]
    if not names or lists_matches(layout, roles):
        return {}
    return {c: role for c, role in roles.items() if role != "player"} | {names[0]: "player"}


def _evidence(layout: Layout, roles: Roles) -> float:
    return layout.width


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, SCORERS.names)
    sheet.take_headings()
    sheet.drop_totals()
    days = days_of_rows(sheet)
    if "goals" in sheet:
        goals = read_plainly(sheet, ["player", "goals"]).assign(date=days)
    else:
        goals = read_scorer_lists(sheet, "player", days, days.map(own_scores(sheet)).astype(float))
    prove_by_scores(sheet, goals, own_scores(sheet))
    return goals


FORM = Form(
    SCORERS,
    roles_of(SCORERS) | {"opponent": Role("Opponent"), "place": Role("Home or away")},
    "a scorer, and a date or an opponent",
    lambda roles: "player" in roles and bool(roles & {"date", "opponent"}),
    _read,
    _complete,
    _evidence,
    is_of_players=True,
)
