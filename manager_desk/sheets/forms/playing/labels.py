"""What the headers and titles of a sheet of players say that it holds."""

from functools import lru_cache

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.layout import UNITS, Layout

_ABOUT_THE_MATCH = ("date", "opponent", "place", "fixture", "weekday", "round", "player", "name")
BESIDE_THE_POINT = ("score", "outcome", "competition", "attendance", "kickoff")
LABELS = (*_ABOUT_THE_MATCH, *BESIDE_THE_POINT)


def is_headed(layout: Layout, column: int, *meanings: str) -> bool:
    return any(layout.spellings[column] & header_keys(meaning) for meaning in meanings)


@lru_cache
def header_keys(meaning: str) -> frozenset[str]:
    return frozenset((vocabulary.key_of(meaning), *vocabulary.keys("header", meaning)))


def subject_of(layout: Layout) -> str | None:
    """What the nearest title that says so calls the grid: training, goals, availability and so on."""
    titles = (*layout.titles, text_of(layout.own[0]), layout.block.grid.file_name)
    subject = next(filter(None, (vocabulary.mention("grid", title) for title in titles)), None)
    return "other" if subject == "dues" else subject


def with_name_role(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """The players may also be headed "Name", or be known by their first names."""
    if "player" in roles.values():
        return roles
    if "surname" not in roles.values():
        roles = {column: "player" if role == "first_name" else role for column, role in roles.items()}
    elif "first_name" not in roles.values():
        roles = {column: "player" if role == "surname" else role for column, role in roles.items()}
    named = [c for c in range(layout.width) if c not in roles and is_headed(layout, c, "name")]
    return (
        roles if {"player", "surname"} & set(roles.values()) else roles | dict.fromkeys(named[:1], "player")
    )


def is_known_header(header: Cell) -> bool:
    groups = (*vocabulary.HEADER_GROUPS, "short_header", "total", "month", "mood")
    texts = (text_of(header), UNITS.sub(" ", text_of(header)))
    return any(vocabulary.is_known(groups, text) for text in texts if text.strip())


def is_label(cell: Cell, *meanings: str) -> bool:
    return cell == "" or any(vocabulary.key_of(text_of(cell)) in header_keys(each) for each in meanings)
