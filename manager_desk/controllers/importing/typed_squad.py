"""A squad typed with a line for each player, such as "9 Sam Okoro, striker", turned into a table."""

import re

from manager_desk.sheets.cells.players import read_positions
from manager_desk.sheets.layout import accepts

_LINE = re.compile(r"(?:#?(\d\d?)\b[.):]?)?(.*)")


def squad_table(text: str) -> str:
    """As cells copied from a spreadsheet."""
    rows = [_cells(line.strip()) for line in text.splitlines() if any(map(str.isalpha, line))]
    return "\n".join("\t".join(row) for row in [("Shirt", "Name", "Positions"), *rows])


def _cells(line: str) -> tuple[str, str, str]:
    """The positions are the most words at the end that read as such. A lone letter is an initial."""
    shirt, rest = _LINE.match(line.replace('"', "")).groups("")  # type: ignore[union-attr]
    words = rest.replace(",", ", ").split()
    for count in range(1, len(words)):
        positions = " ".join(words[count:])
        is_set_apart = words[count - 1].endswith(",") or count > 1 or positions.isupper()
        if is_set_apart and len(positions) > 1 and accepts(read_positions, positions):
            return shirt, " ".join(words[:count]).strip(" ,-–:"), positions
    return shirt, " ".join(words).strip(" ,-–:"), ""
