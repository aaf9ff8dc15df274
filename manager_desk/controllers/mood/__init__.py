"""The Fan mood tab. These names are what the Overview and the reports ask of it."""

from manager_desk.controllers.mood.now import MoodNow, match_reaction, mood_figure, mood_now
from manager_desk.controllers.mood.summary import section
from manager_desk.controllers.mood.warnings import attention

__all__ = ["MoodNow", "attention", "match_reaction", "mood_figure", "mood_now", "section"]
