"""The next opponent: their form and record, the reverse fixture and past meetings."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.league.wording import (
    competition_name,
    form_in_letters,
    opponent_and_place,
    result_in_words,
    result_tones,
    score_in_words,
)
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.record import FORM_MATCHES
from manager_desk.engine.league.tallies import TALLY, outcomes, tally
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats, counted, ordinal
from manager_desk.queries.league.match_day import own_chances
from manager_desk.queries.league.opponent import Opponent, coming_matches, opponent
from manager_desk.queries.league.ties import divisions_above, unknown_opponents
from manager_desk.records.club import Club

RECORDS = Table("league records", (Column("whose", label="Side"), *TALLY.columns))
THEIR_RESULTS = Table("their results", (Column("date", Kind.DATE), Column("opponent"), Column("result")))
MEETINGS = Table(
    "past meetings",
    (
        Column("date", Kind.DATE),
        Column("place", label="Where"),
        Column("competition"),
        Column("result"),
        Column("attendance", Kind.INTEGER, "Crowd"),
    ),
)


@dataclass(frozen=True)
class OpponentReport:
    headline: Headline
    matches: dict[int, str]  # to choose from
    records: pd.DataFrame
    results: pd.DataFrame
    meetings: pd.DataFrame


def opponent_report(club: Club, match_id: int | None) -> OpponentReport:
    """Of that coming match, or else of the next."""
    coming = coming_matches(club)
    if coming.empty:
        raise NeedsData("No match is coming up. Add the next fixtures.", "matches")
    formats = club.formats
    names = {
        int(str(number)): f"{opponent_and_place(match)}, {formats.day(match.date, weekday=True, year=False)}"
        for number, match in coming.iterrows()
    }
    chosen = match_id if match_id is not None and match_id in names else next(iter(names))
    found = opponent(club, chosen)
    win, draw, defeat = map(formats.chance, own_chances(club, chosen))
    figures = (
        Figure("Chance of a win", win, f"draw {draw}, defeat {defeat}"),
        _position(found),
        _form(found),
        _reverse(found, formats),
    )
    results = _listed(found.results)
    meetings = _listed(found.meetings)
    return OpponentReport(
        Headline(
            _sentence(found), figures, (*_notices(found), *division_needed(club, found.match.competition_id))
        ),
        names,
        _records(found),
        results.assign(opponent=[opponent_and_place(match) for _, match in results.iterrows()]),
        meetings.assign(
            place=meetings.at_home.map({True: "Home", False: "Away"}),
            competition=[competition_name(match) for _, match in meetings.iterrows()],
        ),
    )


def division_needed(club: Club, competition_id: int) -> tuple[Notice, ...]:
    """Says so, if the chances of that cup's tie rest on no knowledge of the opponents."""
    tie = unknown_opponents(club).get(competition_id)
    if tie is None or tie.last.opponent in divisions_above(club) or pd.notna(tie.last.odds_home):
        return ()
    text = f"{tie.last.opponent} are taken to be like your league's sides, until you give their division."
    return (Notice(text, "warning", PageId.CUPS),)


def _sentence(found: Opponent) -> str:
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


def _position(found: Opponent) -> Figure:
    row = found.standing
    if row is None:
        why = "needs their league table" if found.match.kind == "league" else "not in your league table"
        return Figure.unknown("Their position", why)
    note = f"{counted(int(row.points), 'point')} from {counted(int(row.played), 'match')}"
    return Figure("Their position", ordinal(int(row.position)), note)


def _form(found: Opponent) -> Figure:
    if found.results.empty:
        return Figure.unknown("Their form", "needs their other results")
    return Figure(
        "Their form", form_in_letters(outcomes(found.results)[-FORM_MATCHES:]), "latest on the right"
    )


def _reverse(found: Opponent, formats: Formats) -> Figure:
    """Or, for a tie of one match, the last meeting."""
    title = "Reverse fixture" if found.match.kind == "league" else "Other match of the tie"
    match = found.reverse
    if match is None and found.match.kind != "league":
        title = "Last meeting"
        match = found.meetings.iloc[-1] if len(found.meetings) else None
    if match is None:
        return Figure.unknown(title, "none is listed")
    place = "at home" if match.at_home else "away"
    if match.status == "postponed":
        return Figure(title, "Postponed", place)
    note = f"{place} on {formats.day(match.date, year=match.season != found.match.season)}"
    return Figure(title, "To come" if pd.isna(match.outcome) else score_in_words(match), note)


def _notices(found: Opponent) -> tuple[Notice, ...]:
    if len(found.results) or found.match.kind != "league" or not found.our_record.played.any():
        return ()
    text = "Their form and their home and away record need the other clubs' results. Import or paste them."
    return (Notice(text, page=PageId.FIXTURES),)


def _records(found: Opponent) -> pd.DataFrame:
    rows = [
        record.assign(whose=record.index.map({"all": who, "home": f"{who} at home", "away": f"{who} away"}))
        for who, record in (("Them", found.their_record), ("Us", found.our_record))
    ]
    return pd.concat(rows, ignore_index=True)


def _listed(log: pd.DataFrame) -> pd.DataFrame:
    """The latest first."""
    results = [result_in_words(match) for _, match in log.iterrows()]
    return log.assign(result=results, tone=result_tones(log))[::-1]
