"""What This week can say at once, before any model has loaded, and how its later parts are put together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Any

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.league.banner import Banner, banner
from manager_desk.controllers.league.doubts import doubts
from manager_desk.controllers.league.table import league_form
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.league.wording import (
    beyond_the_score,
    match_in_words,
    opponent_and_place,
    result_in_short,
    result_tone,
)
from manager_desk.controllers.pages import Link, PageId
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.formats import counted
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.next_season import season_is_over
from manager_desk.queries.league.seasons import current_season, overdue_matches, seasons_without_fixtures
from manager_desk.queries.league.table import this_season
from manager_desk.queries.own_log import next_match, own_log
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.controllers.overview.checklist import SetupStep
    from manager_desk.controllers.squad import TeamSheet

NEIGHBOURS = 7
MOST_STEPS = 3
NEXT_MATCHES = 3


class Priority(IntEnum):
    """The order of a manager's week. The matches come first, since every forecast rests on them."""

    MATCHES = auto()
    URGENT = auto()
    SQUAD = auto()
    MATCH_DAY = auto()
    MONEY = auto()
    OTHER = auto()


class Command(Enum):
    """A task that opens a form, where the others open a page."""

    RECORD_MATCH = auto()
    START_SEASON = auto()


@dataclass(frozen=True)
class Task(Notice):
    """A notice in the week's list. `action` words its button, which otherwise bears the page's title."""

    priority: Priority = Priority.OTHER
    action: str = ""
    command: Command | None = None


@dataclass(frozen=True)
class Week:
    """The page, or any part of it. A club with no matches has a sentence, its steps and any money."""

    sentence: str = ""
    is_new: bool = False
    is_season_over: bool = False
    attention: tuple[Task, ...] = ()
    steps: tuple["SetupStep", ...] = ()
    banner: Banner | None = None
    fixtures: tuple[Figure, ...] = ()  # the last result, and the next few matches
    chances: tuple[float, ...] = ()
    tiles: tuple[Figure, ...] = ()
    team: "TeamSheet | None" = None
    season: Headline | None = None
    neighbours: pd.DataFrame | None = None  # the league table around the club, indexed by club

    @property
    def next_steps(self) -> list["SetupStep"]:
        return [step for step in self.steps if not step.done][:MOST_STEPS]


def combined(parts: Iterable[Week]) -> Week:
    """Tasks and tiles add up. Everything else comes from the one part that gives it."""
    given: dict[str, Any] = {}
    attention: dict[str, Task] = {}  # by text, since two parts may meet the same failure
    tiles: list[Figure] = []
    for part in parts:
        given |= {
            name: value for name, value in vars(part).items() if isinstance(value, pd.DataFrame) or value
        }
        attention |= {task.text: task for task in part.attention}
        tiles += part.tiles
    in_order = sorted(attention.values(), key=lambda task: task.priority)
    return replace(Week(**given), attention=tuple(in_order), tiles=tuple(tiles))


def tasks(notices: Iterable[Notice], priority: Priority) -> tuple[Task, ...]:
    """Bad news goes ahead of its kind."""
    return tuple(
        Task(**vars(each), priority=min(priority, Priority.URGENT) if each.tone == "bad" else priority)
        for each in notices
    )


def is_new(club: Club) -> bool:
    return own_log(club).empty and not seasons_without_fixtures(club)


def agenda(club: Club) -> Week:
    if is_new(club):
        text = "None of the matches is your club's. Choose its name in Edit > Club details."
        strangers = (Task(text, "bad"),) if len(club.matches) else ()
        return Week(
            "Welcome. Ten minutes from now you can have your first answers.", True, attention=strangers
        )
    match = next_match(club)
    return Week(
        next_in_words(club),
        is_season_over=season_is_over(club),
        attention=(*_unrecorded(club), *tasks(doubts(club), Priority.MATCHES), *_nothing_to_play(club)),
        banner=None if match is None else banner(club, int(str(match.name))),
        fixtures=_last_and_next(club),
        neighbours=_neighbours(club),
    )


def next_in_words(club: Club) -> str:
    if (match := next_match(club)) is None:
        if season_is_over(club):
            return "The season is over. Start the next one when you are ready."
        return (
            "The league is over, and the play-offs are to come."
            if league_is_over(club)
            else "No match is coming up."
        )
    days = (match.date - club.today).days
    return f"Next: {match_in_words(match, ('today', 'tomorrow')[days] if days < 2 else '')}."


def _unrecorded(club: Club) -> list[Task]:
    waiting = overdue_matches(club)
    record = Task("", "warning", PageId.FIXTURES, None, Priority.MATCHES, "Record it", Command.RECORD_MATCH)
    if len(waiting) > 1:
        text = f"No result has been entered for {counted(len(waiting), 'past match')}."
        return [replace(record, text=text, subject=waiting.index[0], action="Type them in", command=None)]
    if len(waiting):
        text = f"No result has been entered for the match with {waiting.opponent.iloc[0]}."
        return [replace(record, text=text, subject=waiting.index[0])]
    if (match := next_match(club)) is not None and match.date == club.today:
        text = f"After today's match with {opponent_and_place(match)}, record the score and who played."
        return [replace(record, text=text, tone="plain", subject=match.name, priority=Priority.MATCH_DAY)]
    return []


def _nothing_to_play(club: Club) -> list[Task]:
    if next_match(club) is not None:
        return []
    if season_is_over(club):
        text = "Set up next season: its division, fixtures, leavers, prices and budget."
        return [Task(text, priority=Priority.MATCHES, action="Start it", command=Command.START_SEASON)]
    if league_is_over(club):
        return [
            Task(
                "Add your play-off tie.", "plain", PageId.LEAGUE_TABLE, Topic.CUPS, Priority.MATCHES, "Add it"
            )
        ]
    return [Task("Add the next fixtures.", "plain", PageId.FIXTURES, priority=Priority.MATCHES)]


def _last_and_next(club: Club) -> tuple[Figure, ...]:
    log = own_log(club)
    matches = pd.concat([log[log.outcome.notna()].tail(1), fixtures_from(log, club.today).head(NEXT_MATCHES)])
    return tuple(
        Figure(
            f"{club.formats.day(match.date, weekday=True, year=False)}: {opponent_and_place(match)}",
            result_in_short(match),
            beyond_the_score(match) if match.played else "",
            tone=result_tone(match),
            link=Link(PageId.MATCH, number),
        )
        for number, match in matches.iterrows()
    )


def _neighbours(club: Club) -> pd.DataFrame | None:
    season = this_season(club)
    if season.rivals != "known" or not season.own.played:
        return None
    top = max(0, min(int(season.own.position) - 1 - NEIGHBOURS // 2, len(season.table) - NEIGHBOURS))
    rows = season.table.iloc[top : top + NEIGHBOURS]
    form = league_form(club, current_season(club) or "").reindex(rows.index, fill_value="")
    return rows.assign(is_ours=rows.index == club.name, form=form)
