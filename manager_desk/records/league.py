"""What the club has said about each season."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.league import pasted
from manager_desk.engine.league.standings import LeagueRules
from manager_desk.records.edits import Edit
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, from_day

RULES = (
    Column("points_for_win", Kind.INTEGER, "Points for a win", required=True, low=1, high=10),
    *(
        Column(f"{zone}_places", Kind.INTEGER, label, required=True, low=0, high=40)
        for zone, label in (("promotion", ""), ("play_off", "Play-off places"), ("relegation", ""))
    ),
    Column(
        "home_matches",
        Kind.INTEGER,
        help="League matches at home in the whole season. Leave it blank once all the fixtures are listed.",
        low=1,
        high=60,
    ),
)
TIE_BREAK = Column("tie_breakers", label="Level on points", help="What separates clubs")
TIE_BREAKERS = {
    ("difference", "scored"): "Goal difference",
    ("head to head", "difference", "scored"): "Head to head, then difference",
    ("difference", "scored", "head to head"): "Difference, goals, head to head",
    ("won", "difference", "scored"): "Wins, then difference",
    ("scored", "difference"): "Goals scored",
}


class SeasonSettings(Document, frozen=True, tag="season"):
    """Kept under the season's name."""

    rules: LeagueRules = LeagueRules()
    division: Annotated[str, Meta(max_length=200)] = ""
    tier: Annotated[int, Meta(ge=1, le=30)] | None = None
    home_matches: Annotated[int, Meta(ge=1, le=60)] | None = None  # in the league, until all are listed
    begins: date | None = None


def set_rules(season: str, settings: SeasonSettings, values: Mapping[str, Any]) -> Edit:
    """Change some of the `RULES` of one season, whose present settings are given."""
    values = rule_values(settings) | dict(values)
    return Edit("Change league rules", lambda change: change.save(with_rules(settings, values), season))


def rule_values(settings: SeasonSettings) -> dict[str, Any]:
    """The settings as a form of `RULES` shows them."""
    return asdict(settings.rules) | {"home_matches": settings.home_matches}


def with_rules(settings: SeasonSettings, values: Mapping[str, Any]) -> SeasonSettings:
    counts = {column.name: int(values[column.name]) for column in RULES if column.required}
    rules = LeagueRules(tie_breakers=values["tie_breakers"], **counts)
    return replace(settings, rules=rules, home_matches=int(values["home_matches"] or 0) or None)


PASTED_TABLES = Stored.of(pasted.PASTED_TABLES, known=from_day("date"))
DEDUCTIONS = Stored(
    "deductions",
    (
        Column("season", required=True),
        Column("club", Kind.CLUB, required=True),
        Column("points", Kind.INTEGER, "Points taken", required=True, low=-200, high=200),
        Column("date", Kind.DATE, "From", "A table pasted on or after this day already shows the deduction"),
    ),
    "deduction",
    known=from_day("date"),
)
