"""A gate log's crowds, tickets and money, held against its own totals."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from manager_desk.engine.columns import LONGEST_TEXT
from manager_desk.engine.tables import LARGEST_CROWD
from manager_desk.formats import counted
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import has_currency, read_count
from manager_desk.sheets.cells.text import Cell, accepts, is_nothing, is_wording
from manager_desk.sheets.figures import read_counts, read_figures
from manager_desk.sheets.forms.form import unnamed
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Proof, Sheet

MONEY = ("revenue", "expenses")
MOST_TICKET_TYPES = 15
AGREEING_SHARE = 0.6  # of the matches, for columns to be taken as the parts of a total
_PRICE = re.compile(r"(?:@|[£€$]) ?[£€$]?\d|\b\d+ ?(?:[£€$]|kr\b)")  # as in "Adults @ £10"
_WHOLE_PRICE = re.compile(
    r"\(?(?:(?:@ ?[£€$]?|[£€$]) ?\d[\d.,]*(?: ?(?:[£€$]|kr\b))?|\d[\d.,]* ?(?:[£€$]|kr\b))\)?"
)


def read_crowd(cell: Cell) -> float:
    if isinstance(cell, str) and not accepts(read_count, cell):
        if vocabulary.mention("special", cell) == "closed doors":
            return 0
        cell = re.sub(r"\(.*\)|\[.*\]|[†‡]", "", cell[:100])  # "1,204 (86 away)", or a footnote's mark
    return read_count(cell)


def with_gate_roles(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """A column "Gate" is the crowd, but "Gate £" is the takings, and "Ref & costs" are costs."""
    crowd_words = {*vocabulary.keys("header", "attendance"), "attendance", "crowd"}
    priced = {column for column in range(layout.width) if _is_money(layout, column)}
    roles = {column: role for column, role in roles.items() if not _is_misnamed(layout, column, role)}
    found: dict[str, list[int]] = {"attendance": [], "revenue": [], "expenses": []}
    for column in unnamed(layout, roles, read_count):
        if layout.spellings[column] & crowd_words:
            found["revenue" if column in priced else "attendance"].append(column)
        elif role := _money_role(layout.headers[column]):
            found[role].append(column)
    for role, columns in found.items():
        totals = [column for column in columns if _is_total(layout, column)]
        if role not in roles.values():
            roles |= dict.fromkeys(totals[:1] or (columns if role in MONEY else columns[:1]), role)
    return _with_takings_by_payment(layout, _with_tickets(layout, roles, priced))


def _with_takings_by_payment(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Columns such as "Cash" and "Card" are the parts of the takings, unless they count the crowd."""
    figures = [c for c in range(layout.width) if c not in roles and _holds_figures(layout, c)]
    parts = [column for column in figures if vocabulary.mention("paid_by", layout.headers[column])]
    if len(parts) < 2 or "revenue" in roles.values():
        return roles
    others = [column for column in figures if not _is_total(layout, column)]
    totals = [
        c for c in figures if c not in others and set(parts) <= set(_parts_of(layout, c, others, parts))
    ]
    return roles | dict.fromkeys(totals[:1] or parts, "revenue")


def _is_misnamed(layout: Layout, column: int, role: str) -> bool:
    """Whether the header has misled: "Gate" may hold money, and "Season" may count season tickets."""
    if role == "season":
        beside = layout.headers[max(0, column - 1) : column] + layout.headers[column + 1 : column + 2]
        return _holds_figures(layout, column) and any(map(_is_ticket_type, beside))
    return role == "tickets" or (role == "attendance" and _is_money(layout, column))


def _is_money(layout: Layout, column: int) -> bool:
    def is_priced(cell: Cell) -> bool:
        return isinstance(cell, str) and has_currency(cell) and accepts(read_count, cell)

    header = layout.headers[column]
    return (has_currency(header) and not _PRICE.search(header)) or layout.holds(column, is_priced, 0.51)


def _is_total(layout: Layout, column: int) -> bool:
    return bool(vocabulary.mention("total", layout.headers[column]))


def _money_role(header: str) -> str | None:
    """Only a plain word will do, and not in a rate such as "Cost per head"."""
    words = vocabulary.words_of(header)
    sides = {
        "income" if word == "takings" else vocabulary.meaning("side", word) for word in words if len(word) > 3
    }
    roles = [role for side, role in zip(("income", "cost"), MONEY, strict=True) if side in sides]
    return roles[0] if len(roles) == 1 and "per" not in words else None


def _with_tickets(layout: Layout, roles: dict[int, str], priced: set[int]) -> dict[int, str]:
    """Columns that add up to a total are its parts, whatever they are called. Otherwise their names tell."""
    figures = [c for c in range(layout.width) if c not in roles and _holds_figures(layout, c)]
    totals = [column for column in figures if _is_total(layout, column)]
    counts = [column for column in figures if column not in priced and column not in totals]
    named = [column for column in counts if _is_ticket_type(layout.headers[column])]
    paying = [column for column, role in roles.items() if role == "paying"]
    crowds = [column for column, role in roles.items() if role == "attendance"]
    if any(_is_ticket_type(layout.headers[column]) for column in figures):
        roles = _with_takings(roles, [column for column in totals if column in priced])
    candidates = crowds + [column for column in totals if column not in priced and named]  # not of cards
    for total in candidates:
        if parts := _parts_of(layout, total, sorted(counts + paying), named):
            tickets = {column: "tickets" for column in parts if column not in paying}
            others = {column: role for column, role in roles.items() if column not in crowds}
            # Beside a proved crowd, a much larger "Gate" is money.
            takings = [c for c in crowds if _figures(layout, c).sum() > 2 * _figures(layout, total).sum()]
            return _with_takings(others, takings) | tickets | {total: "attendance"}
    takings = [column for column in candidates if _is_their_price(layout, column, named)]
    if len(named) < 2 or set(crowds) - set(takings):
        return roles
    roles = _with_takings({column: role for column, role in roles.items() if column not in crowds}, takings)
    unproved = [column for column in candidates if column not in takings]
    return roles | dict.fromkeys(named, "tickets") | dict.fromkeys(unproved[:1], "attendance")


def _with_takings(roles: dict[int, str], columns: list[int]) -> dict[int, str]:
    return roles if "revenue" in roles.values() else roles | dict.fromkeys(columns[:1], "revenue")


def _holds_figures(layout: Layout, column: int) -> bool:
    return is_wording(layout.headers[column]) and layout.holds(column, read_count, AGREEING_SHARE)


def _is_ticket_type(header: str) -> bool:
    return bool(vocabulary.mention("ticket", header) or "@" in header)


def _parts_of(layout: Layout, total: int, counts: list[int], named: list[int]) -> list[int]:
    """The named ticket types, or else the widest run of columns beside the total, that add up to it."""
    before = [column for column in counts if column < total][-MOST_TICKET_TYPES:]
    after = [column for column in counts if column > total][:MOST_TICKET_TYPES]
    runs = [named, *(before[n:] for n in range(len(before))), *(after[:n] for n in range(len(after), 0, -1))]
    figures = {column: _figures(layout, column) for column in {total, *before, *after, *named}}
    for run in runs:
        if len(run) > 1 and _mostly_agree(sum(figures[column] for column in run), figures[total]):
            return run
    return []


def _is_their_price(layout: Layout, total: int, tickets: list[int]) -> bool:
    """Whether the total is what the tickets cost, at the prices in their headers."""
    paid = sum(_figures(layout, column) * (_price(layout.headers[column]) or 0) for column in tickets)
    return _mostly_agree(paid, _figures(layout, total))


def _price(header: str) -> float | None:
    found = re.findall(r"\d+(?:[.,]\d\d)?", header)
    return float(found[-1].replace(",", ".")) if _PRICE.search(header) else None


def _figures(layout: Layout, column: int) -> np.ndarray:
    cells = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS, column]
    figures = np.zeros(len(cells))
    for row, cell in enumerate(cells):
        with suppress(ValueError):
            figures[row] = 0 if is_nothing(cell) else read_count(cell)
    return figures


def _mostly_agree(sums: np.ndarray | int, totals: np.ndarray) -> bool:
    both = (totals > 0) & (np.asarray(sums) > 0)
    return bool(both.any()) and (np.abs(sums - totals) < 0.01)[both].mean() >= AGREEING_SHARE


def read_gates(sheet: Sheet, matches: pd.DataFrame) -> None:
    """Fill in the crowd, how many paid, and the money. The sheet keeps the tickets by type."""
    for name in MONEY:
        parts = {column: read_figures(sheet, column) for column in sheet.columns(name)}
        matches[name] = pd.DataFrame(parts, sheet.rows).sum(axis="columns", min_count=1)
    matches["attendance"] = sheet.parse("attendance", read_crowd, "a number").astype("float64")
    if "tickets" not in sheet:
        return
    tickets = pd.DataFrame({column: read_counts(sheet, column) for column in sheet.columns("tickets")})
    admitted = tickets.sum(axis="columns", min_count=1)
    paid = [
        column for column in sheet.columns("tickets") if _admission(sheet.layout.headers[column]) == "paid"
    ]
    sheet.tickets = _ticket_counts(sheet, tickets[admitted > 0])
    if "paying" in sheet and not paid:
        admitted += matches["paying"].astype("float64").fillna(0)
    elif "paying" not in sheet and 0 < len(paid) < tickets.shape[1]:
        matches["paying"] = tickets[paid].sum(axis="columns").where(admitted > 0)
    if "attendance" in sheet and not ("paying" in sheet and paid):
        _prove_crowds(sheet, admitted, matches["attendance"])
    # A formula that adds up blanks shows 0 for a match that is still to come.
    crowd = matches["attendance"].mask(sheet.parse("attendance", read_count).eq(0) & admitted.isna())
    matches["attendance"] = crowd.fillna(admitted.where(admitted > 0))


def _admission(header: str) -> str:
    return "free" if _price(header) == 0 else vocabulary.mention("ticket", header) or "paid"


def _ticket_counts(sheet: Sheet, tickets: pd.DataFrame) -> pd.DataFrame:
    """As TICKET_COUNTS, by sheet row. A type's name leaves out its price, which changes over the years."""
    parts = []
    for column in sheet.columns("tickets"):
        header = sheet.layout.headers[column]
        name = " ".join(_WHOLE_PRICE.sub("", header).split()) or header
        people = tickets[column][tickets[column].between(0, LARGEST_CROWD)].round()
        parts.append(
            people.to_frame("people").assign(
                ticket=name[:LONGEST_TEXT], admission=_admission(header), price=_price(header)
            )
        )
    return pd.concat(parts)


def _prove_crowds(sheet: Sheet, admitted: pd.Series, crowds: pd.Series) -> None:
    checked = admitted.notna() & crowds.notna()
    differs = checked & (admitted != crowds)
    if not checked.any():
        return
    matches = counted(int(checked.sum()), "match")
    if not differs.any():
        sheet.prove(Proof(True, f"The ticket types add up to the crowd in {matches}, as the sheet says."))
        return
    row = int(sheet.rows[differs][0])
    number = sheet.context.formats.number
    text = (
        f"The ticket types do not add up to the crowd in {differs.sum():,} of {matches}. "
        f"In row {row} they come to {number(admitted[row])}, and the sheet says {number(crowds[row])}."
    )
    sheet.prove(Proof(False, text, row))
    sheet.doubt(differs, "attendance", "The ticket types do not add up to this crowd, which is kept.")
    if differs.sum() > (1 - AGREEING_SHARE) * checked.sum():
        sheet.ask("disagrees", f"{text} Store the sheet's crowds?", {"accept": "Yes, store them"})
