"""Long lists of names, cut short for a question or a summary."""

from manager_desk.formats import listed


def some_of(names: list[str], most: int = 6) -> str:
    """Such as "A, B, C and 12 others"."""
    others = len(names) - most
    return listed(names if others < 2 else [*names[:most], f"{others:,} others"])
