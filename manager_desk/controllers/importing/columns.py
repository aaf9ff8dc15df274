"""A sheet's header and columns, described so that the user can say what each holds."""

from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.finding import Found
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.layout import NO_HEADER

MOST_COLUMNS_SHOWN = 300
TABLE_TITLES = {
    "matches": "Matches",
    "players": "Players",
    "appearances": "Who played",
    "scorers": "Who scored",
    "training": "A training register",
    "absences": "Injuries and other absences",
    "season_totals": "Players' season totals",
    "ledger": "Accounts",
    "transactions": "Bank transactions",
    "balances": "Bank balances",
    "votes": "Fans' votes",
    "replies": "A survey's replies",
    "grounds": "Grounds",
    "league_table": "A league table",
}


def role_titles(table: str | None) -> dict[str | None, str]:
    """What a column of that table can hold."""
    roles = FORMS[table].roles if table else {}
    return {None: "Not imported", **{name: role.title for name, role in roles.items()}}


def described_columns(found: Found) -> list[tuple[int, str, str]]:
    """Each column's place, name and a few of its values. Those that are imported come first."""
    layout = found.layout
    places = sorted(range(layout.width), key=lambda place: place not in found.roles)[:MOST_COLUMNS_SHOWN]
    return [
        (
            place,
            layout.name_of(place)[:40],
            " · ".join(text_of(cell)[:30] for cell in list(dict.fromkeys(layout.samples[place]))[:4]),
        )
        for place in places
    ]


def header_choices(found: Found) -> dict[int, str]:
    """The rows that could be the header, each by its number and its first cells."""
    block = found.layout.block

    def described(at: int) -> str:
        cells = block.cells[at]
        return f"Row {block.rows[at]}: {' · '.join(text_of(cell)[:20] for cell in cells[cells != ''][:5])}"

    return {at: "No header" if at == NO_HEADER else described(at) for at in block.possible_headers}
