"""A league's rules, and whether they can work."""

from typing import Literal

import numpy as np
from msgspec import Struct, structs

from manager_desk.errors import BadValue

TieBreaker = Literal["difference", "scored", "won", "head to head"]
PlayOffShape = Literal["one leg", "one leg, neutral final", "two legs, neutral final", "two legs"]
SplitPoints = Literal["kept", "halved, rounded up", "halved, rounded down"]
ZONES = ("promotion", "play-offs", "relegation", "relegation play-offs")
SMALLEST_GROUP = 2
CLUBS_TO_A_PLACE = 6  # judgement: about one club in six goes down
_PLACES = ("promotion_places", "play_off_places", "relegation_places", "relegation_play_off_places")


class LeagueRules(Struct, frozen=True, kw_only=True):
    """Play-off places lie directly below the promotion places, or directly above the relegation places.

    Guests are the clubs of the division above, or below, that join those play-offs.
    """

    points_for_win: int = 3
    tie_breakers: tuple[TieBreaker, ...] = ("difference", "scored")
    promotion_places: int = 2
    play_off_places: int = 0
    play_off_guests: int = 0
    relegation_places: int = 3
    relegation_play_off_places: int = 0
    relegation_guests: int = 0
    play_off_shape: PlayOffShape = "one leg"
    meetings: int | None = None  # of each pair, before any split; None goes by the fixtures
    top_group: int = 0  # how many clubs form the upper group when the league splits; 0 if it does not
    group_meetings: int = 1
    split_points: SplitPoints = "kept"

    def points(self, margin: np.ndarray) -> np.ndarray:
        """What a side earns by each of these goal margins."""
        return (margin > 0) * np.int8(self.points_for_win) + (margin == 0)

    def carried_over(self, points: np.ndarray) -> np.ndarray:
        """What is left of those points after the split."""
        if self.split_points == "kept":
            return points
        return (points + (self.split_points == "halved, rounded up")) // 2

    def scaled_to(self, clubs: int) -> "LeagueRules":
        """With no more places of promotion or relegation than a league of that size usually has."""
        most = max(clubs // CLUBS_TO_A_PLACE, 1)
        return structs.replace(
            self,
            promotion_places=min(self.promotion_places, most),
            relegation_places=min(self.relegation_places, most),
        )

    def zones(self, clubs: int) -> np.ndarray:
        """For each position from the top: one of the `ZONES`, or blank."""
        position = np.arange(1, clubs + 1)
        inside = [
            position <= self.promotion_places,
            position <= self.promotion_places + self.play_off_places,
            position > clubs - self.relegation_places,
            position > clubs - self.relegation_places - self.relegation_play_off_places,
        ]
        return np.select(inside, ZONES, "")


def check_rules(rules: LeagueRules, before: LeagueRules, clubs: int | None) -> None:
    """Raises BadValue at a rule that has changed and cannot work. `clubs` is None if it is not known.

    Fewer places are always allowed, so that rules which are already too many can be mended one at a time.
    """
    for places, guests in (
        ("play_off_places", "play_off_guests"),
        ("relegation_play_off_places", "relegation_guests"),
    ):
        if getattr(rules, guests) > getattr(before, guests) and not getattr(rules, places):
            raise BadValue("Clubs from another division need a play-off place to play for.", guests)
    if clubs is None:
        return
    total = sum(getattr(rules, name) for name in _PLACES)
    for name in _PLACES:
        if total > clubs and getattr(rules, name) > getattr(before, name):
            raise BadValue(f"That makes {total} places in all, but the league has {clubs} clubs.", name)
    is_lopsided = min(rules.top_group, clubs - rules.top_group) < SMALLEST_GROUP
    if rules.top_group not in (0, before.top_group) and is_lopsided:
        raise BadValue(
            f"Each group needs at least {SMALLEST_GROUP} of the league's {clubs} clubs.", "top_group"
        )
