"""The sets of columns in which fixtures are read and typed. Each fits a small screen."""

from dataclasses import replace

from manager_desk.engine.columns import Column, Table
from manager_desk.records.matches import MATCHES

_SIDES = MATCHES.only("date", "home", "away").columns
_GOALS = (replace(MATCHES["home_goals"], label="H"), replace(MATCHES["away_goals"], label="A"))
_KICKS = (replace(MATCHES["home_kicks"], label="H pens"), replace(MATCHES["away_kicks"], label="A pens"))
_RESULT = Column("result", help="With our goals first")
_OCCASION = Column("occasion", label="Competition", help="Change it with Move to…")
_STORY = Column("story", label="Scorers")
_PAGE = Column("page", label="Match")


def _with_sides(*columns: Column | str) -> Table:
    chosen = (MATCHES[column] if isinstance(column, str) else column for column in columns)
    return replace(MATCHES.only(), columns=(*_SIDES, *chosen, _PAGE))


RESULTS = _with_sides(*_GOALS, _RESULT, _OCCASION, _STORY, "attendance")
WITH_WINNER = _with_sides(*_GOALS, _RESULT, _OCCASION, "advanced", "attendance")  # while an award lacks one
MONEY = "Gate and money"
COLUMN_SETS = {
    "Results": RESULTS,
    MONEY: _with_sides(_RESULT, "attendance", "paying", "revenue", "expenses", "special"),
    "Time and place": _with_sides("kickoff", "status", "venue", "capacity"),
    "Competition": _with_sides("season", "competition", "kind", "round", "tier"),
    "Ties and awards": _with_sides(*_GOALS, *_KICKS, "status", "decided", "advanced"),
    "Odds and tips": _with_sides("odds_home", "odds_draw", "odds_away", "bets_home", "bets_away"),
    "Every column": MATCHES,
}
