"""An opponent: their results and record, the reverse fixture and past meetings."""

import pandas as pd

from manager_desk.controllers.answers import Figure, Notice
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.league.wording import (
    competition_name,
    opponent_and_place,
    place_in_words,
    result_in_short,
    score_in_words,
)
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.tallies import TALLY, tally
from manager_desk.formats import Formats, counted
from manager_desk.queries.league.opponent import Opponent
from manager_desk.queries.league.ties import divisions_above, unknown_opponents
from manager_desk.records.club import Club

RECORDS = Table("league records", (Column("whose", label="Side"), *TALLY.columns))
_DATE = Column("date", Kind.DATE)
_RESULT = Column("result")
THEIR_RESULTS = Table("their results", (_DATE, Column("opponent"), _RESULT))
MEETINGS = Table(
    "past meetings",
    (
        _DATE,
        Column("place", label="Where"),
        _RESULT,
        Column("competition"),
        Column("attendance", Kind.INTEGER, "Crowd"),
    ),
)


def meetings(found: Opponent) -> TitledTable:
    rows = _listed(found.meetings)
    rows = rows.assign(
        match_id=rows.index,
        place=rows.at_home.map({True: "Home", False: "Away"}),
        competition=[competition_name(match) for _, match in rows.iterrows()],
    )
    past = tally(rows)
    title = (
        "Won {won}, drawn {drawn}, lost {lost}".format_map(past) if past["played"] else "No earlier meeting"
    )
    return TitledTable(title, MEETINGS, rows)


def their_results(found: Opponent) -> TitledTable:
    rows = _listed(found.results)
    rows = rows.assign(opponent=[opponent_and_place(match) for _, match in rows.iterrows()])
    return TitledTable("Their season before this match", THEIR_RESULTS, rows)


def league_records(found: Opponent) -> TitledTable:
    rows = [
        record.assign(whose=record.index.map({"all": who, "home": f"{who} at home", "away": f"{who} away"}))
        for who, record in (("Them", found.their_record), ("Us", found.our_record))
    ]
    return TitledTable("In the league, before this match", RECORDS, pd.concat(rows, ignore_index=True))


def division_needed(club: Club, competition_id: int) -> tuple[Notice, ...]:
    """Says so, if the chances of that cup's tie rest on no knowledge of the opponents."""
    tie = unknown_opponents(club).get(competition_id)
    if tie is None or tie.last.opponent in divisions_above(club) or pd.notna(tie.last.odds_home):
        return ()
    text = f"{tie.last.opponent} are taken to be like your league's sides, until you give their division."
    return (Notice(text, "warning", PageId.LEAGUE_TABLE, Topic.CUPS),)


def past_meetings_in_words(found: Opponent) -> str:
    name = found.match.opponent
    past = tally(found.meetings)
    if not past["played"]:
        return f"No earlier meeting with {name} is on record."
    if past["played"] == 1:
        return f"You have met {name} once, and {('lost', 'drew', 'won')[past['won'] - past['lost'] + 1]}."
    return (
        f"In {past['played']} meetings with {name} you have won {past['won']},"
        f" drawn {past['drawn']} and lost {past['lost']}."
    )


def position_figure(found: Opponent) -> Figure:
    row = found.standing
    if row is None:
        why = "needs their league table" if found.match.kind == "league" else "not in your league table"
        return Figure.unknown("Their position", why)
    note = f"{counted(int(row.points), 'point')} from {counted(int(row.played), 'match')}"
    return Figure(
        "Their position", place_in_words(row).capitalize(), note, link=Link(PageId.LEAGUE_TABLE, Topic.LEAGUE)
    )


def meeting_figure(found: Opponent, formats: Formats) -> Figure:
    title, match = _telling_meeting(found)
    if match is None:
        return Figure.unknown(title, "none is listed")
    place = "at home" if match.at_home else "away"
    if match.status == "postponed":
        return Figure(title, "Postponed", place)
    note = f"{place} on {formats.day(match.date, year=match.season != found.match.season)}"
    value = "To come" if pd.isna(match.outcome) else score_in_words(match)
    return Figure(title, value, note, link=Link(PageId.MATCH, match.name))


def notices(club: Club, found: Opponent) -> tuple[Notice, ...]:
    """What would tell more about them."""
    if len(found.results) or found.match.kind != "league" or not found.our_record.played.any():
        return division_needed(club, found.match.competition_id)
    text = "Their form and their home and away record need the other clubs' results. Import or paste them."
    return (Notice(text, page=PageId.FIXTURES),)


def _telling_meeting(found: Opponent) -> tuple[str, pd.Series | None]:
    """The reverse fixture of sides that meet twice. Otherwise their last meeting, or else their next."""
    match = found.match
    others = found.other_meetings
    if len(others) == 1 and others.at_home.iloc[0] != match.at_home:
        return "Reverse fixture" if match.kind == "league" else "Other match of the tie", others.iloc[0]
    if len(found.meetings):
        return "Last meeting", found.meetings.iloc[-1]
    later = others[others.date > match.date]
    return ("Next meeting", later.iloc[0]) if len(later) else ("Last meeting", None)


def _listed(log: pd.DataFrame) -> pd.DataFrame:
    """The latest first."""
    return log.assign(result=[result_in_short(match) for _, match in log.iterrows()])[::-1]
