"""What the manager tells the crowd forecast: its settings, and figures of their own."""

from datetime import date
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, structs

from manager_desk.engine.attendance.alternatives import CrowdMethod
from manager_desk.engine.attendance.crowds import CROWD_FORECASTS
from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.tables import LARGEST_CROWD
from manager_desk.errors import BadValue
from manager_desk.formats import is_blank
from manager_desk.records.edits import Edit, amend
from manager_desk.records.matches import MATCH_ID, MATCHES
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, from_day

CrowdSize = Annotated[int, Meta(ge=1, le=LARGEST_CROWD)]

OWN_CROWDS = Stored(
    "own_crowds",
    (
        MATCH_ID,
        Column(
            "own", Kind.INTEGER, "Your figure", "Blank to go back to the forecast", low=0, high=LARGEST_CROWD
        ),
        Column("reason", help="What you know that the forecast does not"),
        Column("made_on", Kind.DATE),
    ),
    "figure",
    known=from_day("made_on"),
)
# The forecasts that a format 1 file saved as they were shown. Later ones are worked out again when wanted.
KEPT_FORECASTS = Stored(
    "kept_forecasts",
    (
        MATCH_ID,
        Column("made_on", Kind.DATE, required=True),
        Column("method", Kind.CHOICE, required=True, choices=get_args(CrowdMethod)),
        *CROWD_FORECASTS.columns,
    ),
    "forecast",
    known=from_day("made_on"),
)


class CrowdSettings(Document, frozen=True, tag="attendance"):
    method: CrowdMethod = "default"
    typical: CrowdSize | None = None  # used until a crowd is recorded
    limit: CrowdSize | None = None  # None goes by the capacity and recent crowds


class PaperModels(Document, frozen=True, tag="attendance paper"):
    settings: PaperSettings = PaperSettings()


class PlanSettings(Document, frozen=True, tag="match-day plan"):
    """The ratios are only a start. A ground's safety certificate has the last word."""

    caution: Literal[50, 75, 90, 95, 99] = 90  # the chance, in per cent, that the plan is enough
    per_steward: Annotated[int, Meta(ge=1, le=10_000)] = 100
    fewest_stewards: Annotated[int, Meta(ge=0, le=10_000)] = 2
    per_turnstile: Annotated[int, Meta(ge=1, le=10_000)] = 500
    programmes: Annotated[float, Meta(ge=0, le=1000)] = 20
    food: Annotated[float, Meta(ge=0, le=1000)] = 35


def set_crowd_sizes(values: Record) -> Edit:
    """The `typical` crowd, the ground's `limit`, or both."""
    fields = {name: _as_stored(value) for name, value in values.items()}
    return amend(CrowdSettings, "Change crowd settings", fields)


def set_method(method: CrowdMethod) -> Edit:
    return amend(CrowdSettings, "Change forecast method", {"method": method})


def set_plan(name: str, value: Any) -> Edit:
    return amend(PlanSettings, "Change match-day plan", {name: _as_stored(value)})


def set_paper_setting(name: str, value: float) -> Edit:
    def save(change: Change) -> None:
        settings = change.document(PaperModels).settings
        change.amend(PaperModels, settings=structs.replace(settings, **{name: _as_stored(value)}))

    return Edit("Change the method's settings", save)


def restore_paper_settings() -> Edit:
    return Edit("Restore the paper's settings", lambda change: change.discard(PaperModels))


def set_own_figure(match_id: int, values: Record, day: date) -> Edit:
    """`values` holds `own` and `reason`. `day` is the one being viewed, from which the figure is known."""
    withdrawn = is_blank(values["own"])
    if not withdrawn and is_blank(values["reason"]):
        raise BadValue("Give a reason, so that you can judge your figure afterwards.", "reason")

    def save(change: Change) -> None:
        change.delete_where(OWN_CROWDS, "match_id", match_id)
        if not withdrawn:
            change.add(OWN_CROWDS, [{**values, "match_id": match_id, "made_on": min(day, change.today)}])

    return Edit("Go back to the forecast" if withdrawn else "Set your own crowd figure", save)


def mark_special(match_id: int, values: Record) -> Edit:
    """`values` holds the match's `special`, its `venue` if it is moved, and the `capacity` on that day."""
    return Edit("Mark special match", lambda change: change.update(MATCHES, {match_id: values}))


def _as_stored(value: Any) -> Any:
    """A form gives every number as a float, which a document's whole-number fields would refuse."""
    if is_blank(value):
        return None
    return int(value) if value == int(value) else value
