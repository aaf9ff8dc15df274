"""Reading the sources that the user wants, each with what the club file and the others know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from manager_desk.engine.league.guessing.seasons import guess_seasons, season_name
from manager_desk.engine.league.matches import is_called_off
from manager_desk.errors import DeskError
from manager_desk.importing.sources import Source
from manager_desk.importing.spellings import likeness
from manager_desk.progress import stage
from manager_desk.records.bank import Rules
from manager_desk.records.club import Club
from manager_desk.records.finance import FinanceSettings
from manager_desk.records.players import PLAYERS
from manager_desk.sheets.cells.periods import SEASON_STARTS
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.reading import Reading, read_table
from manager_desk.sheets.sheet import Context, OwnMatch
from manager_desk.storage.identities import CLUB_NAMES, label_key

Read = tuple[dict[int, Reading], dict[int, str]]  # by the source's place: its reading, or why it has none


def is_of_players(source: Source) -> bool:
    return source.found.table is not None and FORMS[source.found.table].is_of_players


def leaves_open(source: Source, reading: Reading, key: str) -> bool:
    """Whether a sheet of matches asks that question, or leaves its sides or days to the fixtures."""
    if source.found.table != "matches":
        return False
    roles = set(source.found.roles.values())
    is_whole = "date" in roles and not roles.isdisjoint({"home", "opponent", "fixture"})
    return any(question.key == key for question in reading.questions) if is_whole else key == "place"


def context_of(club: Club, rules: Rules) -> Context:
    return Context(
        today=club.today.date(),
        club=club.name,
        has_squad=len(club.stored(PLAYERS, "squad")) > 0,
        rules=dict(rules),
        formats=club.formats,
        year_starts=club.document(FinanceSettings).year_starts,
    )


def with_own_matches(context: Context, own: str, matches: pd.DataFrame) -> Context:
    """`matches` are those stored and then those that are coming in, under their clubs' present names."""
    today = pd.Timestamp(context.today)
    ours = matches[((matches.home == own) | (matches.away == own)) & (matches.date <= today)]
    ours = ours[~is_called_off(ours)].iloc[::-1].groupby("date", as_index=False).first()
    at_home = ours.home == own
    log = zip(
        ours.date,
        ours.away.where(at_home, ours.home),
        at_home.map({True: "home", False: "away"}),
        ours.home_goals.where(at_home, ours.away_goals),
        strict=True,
    )
    if len(ours):
        season = guess_seasons(ours).iloc[-1]
    else:
        season = season_name(today.year - (today.month < SEASON_STARTS), calendar=False)
    return replace(context, club=own, matches=tuple(OwnMatch(*match) for match in log), season=season)


def read_sources(
    club: Club, sources: Sequence[Source], numbers: Iterable[int], context: Context, done: int = 0
) -> Read:
    """Those at the given places. For the progress bar, `done` others have been read before them."""
    readings = {}
    refusals = {}
    for turn, number in enumerate(numbers, done):
        source = sources[number]
        own_context = replace(
            context,
            is_ours=partial(_stands_for, club.names(CLUB_NAMES), source.answers.get("club") or context.club),
            answers=source.answers,
            progress=stage(club.progress, turn / len(sources), (turn + 1) / len(sources)),
        )
        try:
            readings[number] = read_table(source.found, own_context)
        except DeskError as error:
            refusals[number] = str(error)
    return readings, refusals


def _stands_for(known: Mapping[str, object], own: str, name: str) -> bool:
    present = [known.get(key, key) for key in (label_key((own,)), label_key((name,)))]
    return present[0] == present[1] or likeness(own, name) == 2
