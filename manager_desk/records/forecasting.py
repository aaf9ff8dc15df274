"""What the treasurer tells the forecast: its method, the kinds of line, known changes and bills."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import pandas as pd
from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.lines import KINDS, suits_side
from manager_desk.engine.finance.methods import Method
from manager_desk.errors import BadValue
from manager_desk.records.edits import Edit, RowEdits, amend
from manager_desk.records.ledger import LINES
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always


class ForecastSettings(Document, frozen=True, tag="finance forecast"):
    method: Method = "blend"


class TreeSettings(Document, frozen=True, tag="finance trees"):
    """LightGBM's parameters, under its own names. A blank is the standard setting."""

    num_leaves: Annotated[int, Meta(ge=2, le=256)] | None = None
    learning_rate: Annotated[float, Meta(ge=0.001, le=1)] | None = None
    max_depth: Annotated[int, Meta(ge=1, le=16)] | None = None
    max_bin: Annotated[int, Meta(ge=4, le=255)] | None = None
    min_data_in_leaf: Annotated[int, Meta(ge=1, le=1000)] | None = None
    feature_fraction: Annotated[float, Meta(ge=0.1, le=1)] | None = None
    bagging_fraction: Annotated[float, Meta(ge=0.1, le=1)] | None = None
    num_iterations: Annotated[int, Meta(ge=1, le=1000)] | None = None
    goss: bool = False


class CashSettings(Document, frozen=True, tag="cash"):
    overdraft_limit: Annotated[float, Meta(ge=0, le=1e13)] | None = None
    accepted_risk: Annotated[float, Meta(ge=0.01, le=0.5)] | None = None


OVERDRAFT_LIMIT = Column(
    "overdraft_limit", Kind.MONEY, help="How far below zero the bank lets the club go", low=0, decimals=0
)
ACCEPTED_RISK = Column(
    "accepted_risk",
    Kind.SHARE,
    "Risk of passing it (%)",
    "The chance of passing the overdraft limit in the next year that the club will accept",
    low=0.01,
    high=0.5,
)
TREE_SETTINGS = (
    Column("num_leaves", Kind.INTEGER, "Leaves", "num_leaves", low=2, high=256),
    Column("learning_rate", Kind.NUMBER, "Learning rate", "learning_rate", low=0.001, high=1),
    Column("max_depth", Kind.INTEGER, "Greatest depth", "max_depth", low=1, high=16),
    Column("max_bin", Kind.INTEGER, "Bins", "max_bin", low=4, high=255),
    Column("min_data_in_leaf", Kind.INTEGER, "Fewest rows in a leaf", "min_data_in_leaf", low=1, high=1000),
    Column("feature_fraction", Kind.NUMBER, "Share of inputs", "feature_fraction", low=0.1, high=1),
    Column("bagging_fraction", Kind.NUMBER, "Share of rows", "bagging_fraction", low=0.1, high=1),
    Column("num_iterations", Kind.INTEGER, "Trees", "num_iterations", low=1, high=1000),
    Column("goss", Kind.FLAG, "Sample rows by gradient (GOSS)", "It takes the share of rows given above"),
)


_LINE = Column("line_id", Kind.INTEGER, "Line", required=True)
LINE_KINDS = Stored(
    "line_kinds", (_LINE, Column("kind", Kind.CHOICE, required=True, choices=KINDS)), "line", known=always
)
KNOWN_CHANGES = Stored(
    "known_changes",
    (
        _LINE,
        Column(
            "change",
            Kind.CHOICE,
            help="Set, End or One-off",
            required=True,
            choices=("set", "end", "one-off"),
        ),
        Column("since", Kind.DATE, "From", "A day in the first period that it affects", required=True),
        Column("until", Kind.DATE, help="A day in the last period that it affects; blank for good"),
        Column("amount", Kind.MONEY, help="The amount in each period, or the size of the one-off"),
        Column("note", help="Why, for whoever reads this later"),
    ),
    "known change",
    known=always,
)
OVERRULED = Stored(
    "overruled_findings", (_LINE, Column("period", Kind.DATE, required=True)), "finding", known=always
)
KNOWN_BILLS = Stored(
    "known_bills",
    (
        Column("date", Kind.DATE, "Due on", "It is dropped once the bank balance is later", required=True),
        Column("value", Kind.MONEY, "Amount", "Money in is positive, and a bill negative", required=True),
        Column("description", label="For"),
        Column("line_id", Kind.INTEGER, "In place of", "The line whose forecast for that month it replaces"),
    ),
    "bill or receipt",
    known=always,
)


@dataclass(frozen=True)
class LineEdits(RowEdits):
    """Correcting anything about a line confirms the rest of what is shown for it."""

    shown: pd.DataFrame = field(default_factory=pd.DataFrame)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        lines = {line: {**self.shown.loc[line], **cells} for line, cells in changed.items()}
        rows = pd.DataFrame.from_dict(lines, "index")
        for line in rows.index[~suits_side(rows.kind, rows.side)]:
            if "kind" in changed[line]:
                raise BadValue(f"{rows.indicator[line]} is on the wrong side to be that.", "kind")
        change.update(LINES, rows[LINES.names])
        kinds = change.read(LINE_KINDS)
        change.delete(LINE_KINDS, kinds.index[kinds.line_id.isin(rows.index)])
        change.add(LINE_KINDS, rows.reset_index(names="line_id"))
        return []


@dataclass(frozen=True)
class KnownEdits(RowEdits):
    """A known change must make sense as a whole, whether it comes from the dialog or the table."""

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        ids = super().save(change, changed, added)
        rows = change.read(KNOWN_CHANGES).loc[[*changed, *ids]]
        if ((rows.change == "set") & rows.amount.isna()).any():
            raise BadValue("Give the amount for each period.", "amount")
        if (rows.until < rows.since).any():
            raise BadValue("Until cannot be before From.", "until")
        return ids


def add_known_change(values: dict[str, Any]) -> Edit:
    return KnownEdits(KNOWN_CHANGES).edit({}, [values])


def overrule(line_id: int, period: pd.Timestamp) -> Edit:
    """Turn round what was found in that line and period: a one-off or a missing payroll. Or turn it back."""

    def save(change: Change) -> None:
        rows = change.read(OVERRULED)
        if earlier := rows.index[(rows.line_id == line_id) & (rows.period == period)].tolist():
            change.delete(OVERRULED, earlier)
        else:
            change.add(OVERRULED, [{"line_id": line_id, "period": period}])

    return Edit("Overrule a finding", save)


def add_known_bill(values: dict[str, Any]) -> Edit:
    """The `value` is a plain amount, and `is_receipt` says which way it goes."""
    signed = abs(values["value"]) * (1 if values["is_receipt"] else -1) if values["value"] else None
    row = {name: values.get(name) for name in KNOWN_BILLS.names} | {"value": signed}
    return RowEdits(KNOWN_BILLS).edit({}, [row])


def set_trees(values: dict[str, float | bool | None]) -> Edit:
    whole = {column.name for column in TREE_SETTINGS if column.kind is Kind.INTEGER}
    fields = {name: int(value) if name in whole and value else value for name, value in values.items()}
    return amend(TreeSettings, "Change LightGBM's settings", fields)


def standard_trees() -> Edit:
    return Edit("Use the standard settings", lambda change: change.discard(TreeSettings))
