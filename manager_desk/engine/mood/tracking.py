"""The mood after every match, by the chosen model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.mood.fans import DEFAULT_MODEL, Fans, MoodOptions
from manager_desk.engine.mood.hmms import HMM_SPECS, HmmModel
from manager_desk.engine.mood.polls import FULL_POLL, MOST_VOTES, Votes, most_voted, poll_support
from manager_desk.engine.mood.scale import MOOD_CHANCES, median_mood
from manager_desk.engine.mood.surprise import SurpriseModel
from manager_desk.engine.tables import MOODS
from manager_desk.errors import DeskError, NeedsData

MODELS = (DEFAULT_MODEL, *HMM_SPECS)
TIMELINE = Table(
    "mood timeline",
    (
        Column("date", Kind.DATE),
        Column("mood", Kind.CHOICE, choices=MOODS),
        *MOOD_CHANCES.columns,
        Column("reaction", Kind.NUMBER),
        Column("trend", Kind.NUMBER),
        Column("from_votes", Kind.FLAG),
    ),
)


@dataclass(frozen=True)
class MoodTracker:
    fans: Fans
    surprise: SurpriseModel  # always fitted: it gives the reaction and the trend, and needs no votes
    model: SurpriseModel | HmmModel

    @classmethod
    def fit(cls, fans: Fans) -> "MoodTracker":
        """One of the paper's models takes over from the default once it has had enough polls."""
        name = fans.settings.model
        if name not in MODELS:
            raise DeskError(f"There is no mood model called {name}. Choose among: {', '.join(MODELS)}.")
        surprise = SurpriseModel.fit(fans.played, fans.polls, fans.milestones)
        spec = HmmModel.fit(HMM_SPECS[name], fans, surprise.track()) if name in HMM_SPECS else None
        return cls(fans, surprise, spec or surprise)

    @property
    def is_default(self) -> bool:
        """The paper's models have no standing mood, and know nothing of milestones."""
        return self.model is self.surprise

    def on(self, day: int, stake: float = 0) -> tuple[int, np.ndarray]:
        """The standing mood and its six chances on a day since the last match.

        Where fans have voted since, and that week, the model counts as FULL_POLL more voters. So a
        handful of votes only nudge it, and a full poll decides.
        """
        expected = self.surprise.standing(day, stake) if self.is_default else self.model.on(day)
        votes = self.fans.fresh_votes(day)
        if not votes.any():
            return int(median_mood(expected)), expected
        support = poll_support(votes)
        size = min(votes.sum(), MOST_VOTES)
        chances = (size * support / support.sum() + FULL_POLL * expected) / (size + FULL_POLL)
        return int(
            most_voted(votes, tie_break=chances) if size >= FULL_POLL else median_mood(chances)
        ), chances

    def standing_track(self) -> np.ndarray:
        """Matches × moods: the standing mood's chances after each. The paper's models have only one mood."""
        return self.surprise.standing_track() if self.is_default else self.model.track()

    def standing_after(self, fixtures: pd.DataFrame, margins: np.ndarray) -> np.ndarray:
        """The same for fixtures, averaged over the rows of goal differences."""
        if self.is_default:
            return self.surprise.after(fixtures, margins, standing=True)
        return self.model.after(fixtures, margins)

    def split_on(self, day: int, stake: float = 0) -> np.ndarray:
        """The share of the fans in each mood: the usual split, corrected by the week's votes."""
        votes = self.fans.fresh_votes(day)
        usual = self.on(day, stake)[1] @ self.fans.polls.splits[-1]
        return (votes + FULL_POLL * usual) / (votes.sum() + FULL_POLL)

    @cached_property
    def timeline(self) -> pd.DataFrame:
        """As TIMELINE, which `track_mood` describes."""
        chances = self.model.track()
        columns = {
            "date": self.fans.played.date,
            "mood": np.array(MOODS)[median_mood(chances)],
            **dict(zip(MOODS, chances.T, strict=True)),
            "reaction": self.surprise.reactions,
            "trend": self.surprise.trends,
            "from_votes": self.fans.votes.are_recent(self.fans.days - 1),
        }
        return pd.DataFrame(columns).rename_axis(None)


def track_mood(
    matches: pd.DataFrame,
    club: str,
    *,
    votes: pd.DataFrame | None = None,
    settings: MoodOptions | None = None,
) -> pd.DataFrame:
    """A row for each match played, under its label in `matches`, from the results up to it and earlier votes.

    The columns are `date`, `mood` (the median), a chance for each of the six moods, the `reaction` to
    the match, the slower `trend`, and `from_votes`, which is False where nobody had voted lately.
    """
    fans = Fans(tidy_matches(matches), club, Votes.of(votes, club), settings or MoodOptions())
    if fans.played.empty:
        raise NeedsData(f"The mood follows results, and there are none for {club} yet.", "matches")
    return MoodTracker.fit(fans).timeline
