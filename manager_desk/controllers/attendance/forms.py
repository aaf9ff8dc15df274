"""The labels and hints of what the manager can set on the Attendance tab."""

from dataclasses import replace
from functools import partial
from typing import get_args

from msgspec import Struct

from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.attendance.tickets import TICKET_COUNTS
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.tables import LARGEST_CROWD
from manager_desk.queries.attendance.forecasts import OWN_FIGURES
from manager_desk.records.attendance import PlanSettings
from manager_desk.records.matches import MATCHES
from manager_desk.records.tickets import ADVANCE_SALES


def _setting(kind: type[Struct], name: str, label: str, help: str) -> Column:
    """The column for a stored number, with that field's bounds."""
    number, bounds = get_args(kind.__annotations__[name])
    typed = Kind.INTEGER if number is int else Kind.NUMBER
    return Column(name, typed, label, help, required=True, low=bounds.ge, high=bounds.le)


_crowd = partial(Column, low=1, high=LARGEST_CROWD)
TYPICAL = _crowd("typical", Kind.INTEGER, "Typical home crowd", "Used until the first crowd is recorded")
LIMIT = _crowd("limit", Kind.INTEGER, "Most allowed in", "Blank to go by the capacity and recent crowds")
OWN_FIGURE = OWN_FIGURES.columns
SPECIAL = MATCHES.only("special", "venue", "capacity").columns
ADVANCE_COUNT = ADVANCE_SALES.only("sold", "counted_on").columns
NEW_TICKET_TYPE = (
    TICKET_COUNTS["ticket"],
    replace(TICKET_COUNTS["admission"], help="Paid for this match, a season ticket, or free"),
    replace(TICKET_COUNTS["people"], label="At this match"),
)

_plan = partial(_setting, PlanSettings)
RATIOS = (
    _plan("per_steward", "Fans to a steward", "See your safety certificate"),
    _plan("fewest_stewards", "Fewest stewards", "However few come"),
    _plan("per_turnstile", "Fans to a turnstile", "How many one lets in by kick-off"),
    _plan("programmes", "Programmes per 100 fans", "How many you usually sell"),
    _plan("food", "Food portions per 100 fans", "How many you usually sell"),
)

_paper = partial(_setting, PaperSettings)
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
