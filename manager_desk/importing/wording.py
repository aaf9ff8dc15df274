"""Long lists of names, cut short for a question or a summary."""

from manager_desk.formats import listed


def some_of(names: list[str], most: int = 6) -> str:
    return listed(names, most + 1)
