"""What the manager tells the crowd forecast: its settings, and figures of their own."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, get_args

import pandas as pd
from msgspec import Meta, Struct, structs

from manager_desk.controllers.club import Club
from manager_desk.controllers.desk import Edit
from manager_desk.engine.attendance.alternatives import Method
from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import LARGEST_CROWD, MATCHES
from manager_desk.errors import BadValue
from manager_desk.formats import is_blank
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document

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
OWN_CROWDS = Table("own_crowds", (MATCH_ID, *OWN_FIGURE), "figure")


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
