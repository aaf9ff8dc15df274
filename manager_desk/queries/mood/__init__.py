"""Questions about the fans' mood. These names are what the other areas ask."""

from manager_desk.queries.mood.ahead import mood_draws
from manager_desk.queries.mood.polls import latest_poll
from manager_desk.queries.mood.tracking import happy_chance, has_recent_votes

__all__ = ["happy_chance", "has_recent_votes", "latest_poll", "mood_draws"]
