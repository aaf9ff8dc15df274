"""One side's record of a match while it is being entered. Minutes follow from substitutions and red cards."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import pandas as pd

from manager_desk.engine.appearances import ELEVEN, FULL_MATCH
from manager_desk.errors import BadValue

USUAL_SUBSTITUTION = 7 / 9  # of the match: the 70th minute of 90
COUNTS = ("goals", "assists", "yellow", "red")


class MatchRole(Enum):
    STARTED = auto()
    CAME_ON = auto()
    BENCH = auto()  # named as a substitute, and not used
    OUT = auto()


@dataclass(eq=False)
class Part:
    """What one player did."""

    name: str
    player_id: int | None = None
    row_id: int | None = None  # of the stored appearance
    shirt: int | None = None
    position: str | None = None
    role: MatchRole = MatchRole.OUT
    captain: bool = False
    goals: int = 0
    assists: int = 0
    yellow: int = 0
    red: int = 0
    rating: float | None = None
    came_on: int | None = None
    replaced: "Part | None" = None
    sent_off_in: int | None = None
    ban: int | None = None  # how many matches a red card costs; None where it costs none, as in a friendly
    booking_ban: int = 0  # how many a single booking costs on top, by reaching a threshold
    given_minutes: int | None = None  # in place of those worked out, as with rolling substitutes

    @property
    def matches_for_booking(self) -> int:
        """Two bookings are a sending-off, and do not add up."""
        return self.booking_ban if self.yellow == 1 else 0

    @property
    def played(self) -> bool:
        return self.role in (MatchRole.STARTED, MatchRole.CAME_ON)


@dataclass
class MatchRecord:
    """`parts` has everyone who could have played. A refusal is a BadValue whose `row` is the `Part`."""

    parts: list[Part] = field(default_factory=list)
    length: int = FULL_MATCH
    own_goals: int = 0  # by the opponents

    def with_role(self, *roles: MatchRole) -> list[Part]:
        return [part for role in roles for part in self.parts if part.role is role]

    @property
    def players(self) -> list[Part]:
        return self.with_role(MatchRole.STARTED, MatchRole.CAME_ON)

    @property
    def goals(self) -> int:
        return self.own_goals + sum(part.goals for part in self.players)

    def replacement(self, part: Part) -> Part | None:
        return next((other for other in self.with_role(MatchRole.CAME_ON) if other.replaced is part), None)

    def minutes(self, part: Part) -> int | None:
        """None for a substitute whose time of coming on is unknown. Anyone who played has at least one."""
        if not part.played:
            return 0
        if part.given_minutes is not None:
            return part.given_minutes
        start = 0 if part.role is MatchRole.STARTED else part.came_on
        return None if start is None else max(min(self._left_in(part), self.length) - start, 1)

    def start(self, part: Part) -> None:
        if len(self.with_role(MatchRole.STARTED)) >= ELEVEN:
            raise BadValue(f"Eleven have started already, so {part.name} would be the twelfth.", "role", part)
        part.role = MatchRole.STARTED

    def bring_on(self, part: Part, replaced: Part | None) -> None:
        """At the usual time, or with the latest substitution if that is later."""
        earlier = [other.came_on or 0 for other in self.with_role(MatchRole.CAME_ON)]
        part.came_on = max([round(USUAL_SUBSTITUTION * self.length), *earlier])
        part.role = MatchRole.CAME_ON
        part.replaced = replaced
        part.given_minutes = None
        if replaced:
            replaced.given_minutes = None

    def take_out(self, part: Part) -> None:
        """The player did not play after all. Whoever came on for them still came on."""
        if follower := self.replacement(part):
            follower.replaced = None
        if part.replaced:
            part.replaced.given_minutes = None
        part.role = MatchRole.OUT
        part.came_on = part.replaced = part.given_minutes = None

    def check_goals(self, scored: int, column: str) -> None:
        """Against the side's score, which is in that column."""
        if self.goals > scored:
            raise BadValue(
                f"The scorers have {self.goals} between them, but the score says {scored}.", column
            )
        if (assists := sum(part.assists for part in self.players)) > scored:
            raise BadValue(f"There are more assists ({assists}) than goals ({scored}).", column)

    def check_line_up(self) -> None:
        for extra in self.with_role(MatchRole.STARTED)[ELEVEN:]:
            raise BadValue("More than eleven have started. Take one out.", "role", extra)
        for part in self.with_role(MatchRole.CAME_ON):
            if (part.came_on or 0) > self._left_in(part) and self._left_in(part) < self.length:
                raise BadValue(f"{part.name} would have gone off before coming on.", "came_on", part)
            if part.replaced and part.replaced.red and self._was_off_by(part.replaced, part.came_on):
                raise BadValue(
                    f"{part.replaced.name} was sent off, and so was not replaced.", "came_on", part
                )

    def cells(self, part: Part) -> dict[str, Any]:
        """The part as a row of appearances, without the match."""
        return {
            "player": part.name,
            "player_id": part.player_id,
            "position": part.position,
            "started": int(part.role is MatchRole.STARTED),
            "minutes": self.minutes(part),
            **{name: getattr(part, name) * part.played for name in COUNTS},
            "rating": part.rating if part.played else None,
            "came_on": part.came_on,
            "replaced_id": part.replaced.player_id if part.replaced else None,
            "captain": part.captain and part.played,
        }

    def _left_in(self, part: Part) -> int:
        follower = self.replacement(part)
        exits = (follower.came_on if follower else None, part.sent_off_in if part.red else None)
        return min((minute for minute in exits if minute is not None), default=self.length)

    @staticmethod
    def _was_off_by(part: Part, minute: int | None) -> bool:
        return part.sent_off_in is not None and minute is not None and part.sent_off_in <= minute


def match_length(line_up: pd.DataFrame) -> int:
    """From one match's appearances: the longest that anyone played, if several did."""
    longest = line_up.minutes.max()
    return int(longest) if (line_up.minutes == longest).sum() > 1 and longest > 0 else FULL_MATCH


def stored_record(line_up: pd.DataFrame) -> MatchRecord:
    """From one match's appearances, with `played`. Minutes that would not follow from the rest are kept."""
    rows = line_up.astype(object).where(line_up.notna(), None).to_dict("index")
    record = MatchRecord(
        [_stored_part(int(str(row_id)), row) for row_id, row in rows.items()], match_length(line_up)
    )
    by_id = {part.player_id: part for part in record.parts if part.player_id is not None}
    for part, row in zip(record.parts, rows.values(), strict=True):
        part.replaced = by_id.get(row["replaced_id"]) if part.role is MatchRole.CAME_ON else None
        if row["started"] is None and part.played and len(record.with_role(MatchRole.STARTED)) < ELEVEN:
            part.role = MatchRole.STARTED
    for part, row in zip(record.parts, rows.values(), strict=True):
        if part.played and row["minutes"] is not None and record.minutes(part) != row["minutes"]:
            part.given_minutes = int(row["minutes"])
    return record


def _stored_part(row_id: int, row: dict[Any, Any]) -> Part:
    role = MatchRole.STARTED if row["started"] else MatchRole.CAME_ON if row["played"] else MatchRole.BENCH
    came_on = None if row["came_on"] is None else int(row["came_on"])
    knows_exit = row["red"] and row["minutes"] is not None and (row["started"] or came_on is not None)
    return Part(
        name=row["player"],
        player_id=None if row["player_id"] is None else int(row["player_id"]),
        row_id=row_id,
        position=row["position"],
        role=role,
        captain=row["captain"],
        goals=int(row["goals"] or 0),
        assists=int(row["assists"] or 0),
        yellow=int(row["yellow"] or 0),
        red=int(row["red"] or 0),
        rating=row["rating"],
        came_on=came_on,
        sent_off_in=int(row["minutes"] + (came_on or 0)) if knows_exit else None,
    )
