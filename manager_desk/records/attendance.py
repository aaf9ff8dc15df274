"""What the manager tells the crowd forecast: its settings, and figures of their own."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal, get_args

import pandas as pd
from msgspec import Meta, Struct, structs

from manager_desk.engine.attendance.alternatives import Method
from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import LARGEST_CROWD
from manager_desk.errors import BadValue
from manager_desk.formats import is_blank
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always, from_day

Crowd = Annotated[int, Meta(ge=1, le=LARGEST_CROWD)]

METHOD_NAMES: dict[Method, str] = {
    "default": "Gaussian process",
    "network": "Neural network",
    "anfis": "ANFIS",
    "lightgbm": "LightGBM",
    "last five": "Last five crowds",
    "last season": "Last season's average",
}


class CrowdSettings(Document, frozen=True, tag="attendance"):
    method: Method = "default"
    typical: Crowd | None = None
    limit: Crowd | None = None


class PaperModels(Document, frozen=True, tag="attendance paper"):
    settings: PaperSettings = PaperSettings()


def crowd_column(
    name: str, label: str = "", help: str = "", *, required: bool = False, low: int = 0
) -> Column:
    return Column(name, Kind.INTEGER, label, help, required, low, LARGEST_CROWD)


TYPICAL = crowd_column("typical", "Typical home crowd", "Used until the first crowd is recorded", low=1)
LIMIT = crowd_column("limit", "Most allowed in", "Blank to go by the capacity and recent crowds", low=1)
MATCH_ID = Column("match_id", Kind.INTEGER, required=True)
OWN_FIGURE = (
    crowd_column("own", "Your figure", "Blank to go back to the forecast"),
    Column("reason", help="What you know that the forecast does not"),
)
SPECIAL = MATCHES.only("special", "capacity").columns
OWN_CROWDS = Stored("own_crowds", (MATCH_ID, *OWN_FIGURE), "figure", known=always)


def setting(kind: type[Struct], name: str, label: str, help: str) -> Column:
    """The column for a stored number, with that field's bounds."""
    number, bounds = get_args(kind.__annotations__[name])
    typed = Kind.INTEGER if number is int else Kind.NUMBER
    return Column(name, typed, label, help, required=True, low=bounds.ge, high=bounds.le)


_paper = partial(setting, PaperSettings)
NETWORK_SETTINGS = (
    _paper("layers", "Hidden layers", "The paper has 3"),
    _paper("neurons", "Neurons in each", "The paper has 9"),
    _paper("iterations", "Most iterations", "Training stops sooner once the validation error rises"),
    _paper("networks", "Networks averaged", "Each starts from its own random weights"),
)
ANFIS_SETTINGS = (
    _paper("radius", "Range of influence", "A smaller range makes more rules. The paper has 0.85"),
    _paper("squash", "Squash factor", "How far a rule keeps others away. The paper has 1"),
    _paper("accept", "Accept ratio", "A point with this share of the first centre's potential makes a rule"),
    _paper("reject", "Reject ratio", "A point with less than this share never does"),
    _paper("epochs", "Epochs", "The paper has 50"),
)


def stored_value(column: Column, value: Any) -> Any:
    """A form's value as a document holds it."""
    return None if is_blank(value) else int(value) if column.kind is Kind.INTEGER else value


def set_crowd_sizes(values: Mapping[str, Any]) -> Edit:
    """The typical crowd, the ground's limit, or both."""
    fields = {c.name: stored_value(c, values[c.name]) for c in (TYPICAL, LIMIT) if c.name in values}
    return Edit("Change crowd settings", lambda change: change.amend(CrowdSettings, **fields))


def method_settings(club: Club) -> dict[str, Any]:
    return {
        "method": club.document(CrowdSettings).method,
        **structs.asdict(club.document(PaperModels).settings),
    }


def set_method(method: Method) -> Edit:
    return Edit("Change forecast method", lambda change: change.amend(CrowdSettings, method=method))


def set_paper_setting(name: str, value: float) -> Edit:
    column = next(column for column in (*NETWORK_SETTINGS, *ANFIS_SETTINGS) if column.name == name)

    def save(change: Change) -> None:
        settings = change.document(PaperModels).settings
        change.amend(PaperModels, settings=structs.replace(settings, **{name: stored_value(column, value)}))

    return Edit(f"Change {column.title.lower()}", save)


def restore_paper_settings() -> Edit:
    return Edit("Restore the paper's settings", lambda change: change.discard(PaperModels))


def own_figures(club: Club) -> pd.DataFrame:
    """`own` and `reason`, by match id."""
    rows = club.stored(OWN_CROWDS)
    return rows[["own", "reason"]].set_axis(rows.match_id.astype("int64"))


def set_own_figure(match_id: int, values: Mapping[str, Any]) -> Edit:
    withdrawn = is_blank(values["own"])
    if not withdrawn and is_blank(values["reason"]):
        raise BadValue("Give a reason, so that you can judge your figure afterwards.", "reason")

    def save(change: Change) -> None:
        change.delete_where(OWN_CROWDS, "match_id", match_id)
        change.add(OWN_CROWDS, [] if withdrawn else [{**values, "match_id": match_id}])

    return Edit("Go back to the forecast" if withdrawn else "Set your own crowd figure", save)


def mark_special(match_id: int, values: Mapping[str, Any]) -> Edit:
    """`values` holds the match's `special`, and the `capacity` to which a restricted one is held."""
    return Edit("Mark special match", lambda change: change.update(MATCHES, {match_id: values}))


_FIGURES = ["forecast", "low", "high"]
KEPT_FORECASTS = Stored(
    "kept_forecasts",
    (
        MATCH_ID,
        Column("made_on", Kind.DATE, required=True),
        Column("method", Kind.CHOICE, required=True, choices=get_args(Method)),
        *(crowd_column(name, required=True) for name in _FIGURES),
    ),
    "forecast",
    known=from_day("made_on"),
)


class PlanSettings(Document, frozen=True, tag="match-day plan"):
    """The ratios are only a start. A ground's safety certificate has the last word."""

    caution: Literal[50, 75, 90, 95, 99] = 90  # the chance, in per cent, that the plan is enough
    per_steward: Annotated[int, Meta(ge=1, le=10_000)] = 100
    fewest_stewards: Annotated[int, Meta(ge=0, le=10_000)] = 2
    per_turnstile: Annotated[int, Meta(ge=1, le=10_000)] = 500
    programmes: Annotated[float, Meta(ge=0, le=1000)] = 20
    food: Annotated[float, Meta(ge=0, le=1000)] = 35


def set_plan(name: str, value: Any) -> Edit:
    """The level of caution, or one of the RATIOS."""
    stored = stored_value(RATIOS[name], value) if name in RATIOS.names else value
    return Edit("Change match-day plan", lambda change: change.amend(PlanSettings, **{name: stored}))


RATIOS = Table(
    "ratios",
    (
        setting(PlanSettings, "per_steward", "Fans to a steward", "See your safety certificate"),
        setting(PlanSettings, "fewest_stewards", "Fewest stewards", "However few come"),
        setting(PlanSettings, "per_turnstile", "Fans to a turnstile", "How many one lets in by kick-off"),
        setting(PlanSettings, "programmes", "Programmes per 100 fans", "How many you usually sell"),
        setting(PlanSettings, "food", "Food portions per 100 fans", "How many you usually sell"),
    ),
)
