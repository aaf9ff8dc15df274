"""Questions about the squad. These names are what the other areas ask."""

from manager_desk.queries.squad.team import next_lineup

__all__ = ["next_lineup"]
