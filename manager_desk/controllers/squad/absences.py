"""Why a player cannot be picked, in words."""

from typing import Any

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.league.wording import competition_name
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.availability import AVAILABLE, OUT, SUSPENDED, is_loan_over, is_reply
from manager_desk.formats import counted, is_blank
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad.availability import availability, open_absences
from manager_desk.records.club import Club, remembered

HISTORY = Table(
    "absences",
    (
        Column("since", Kind.DATE, "From"),
        Column("why"),
        Column("missed", Kind.INTEGER, help="Matches missed so far"),
    ),
    "absence",
)
_REASONS = {SUSPENDED: "Banned", OUT: "Unavailable"}
_NEARLY_A_YEAR = 300  # days, beyond which a day needs its year


def reason_in_a_word(reason: str) -> str:
    return _REASONS.get(reason, reason.capitalize())


def described(club: Club, absences: pd.DataFrame, day: pd.Timestamp) -> list[str]:
    """Each absence as seen from that day, such as "Injured, back 14 Jan" or "Banned 2 matches (red card)"."""
    if day >= club.today:
        absences = absences.assign(still_to_serve=availability(club).still_to_serve.reindex(absences.index))
    rows = zip(absences.to_dict("records"), is_reply(absences), strict=True)
    return [_reply(club, row, day) if replied else _absence(club, row, day) for row, replied in rows]


def in_words(club: Club, absences: pd.DataFrame, day: pd.Timestamp) -> dict[int, str]:
    """The same, by player."""
    words: dict[int, list[str]] = {}
    for player, text in zip(absences.player_id, described(club, absences, day), strict=True):
        words.setdefault(int(player), []).append(text)
    return {player: "; ".join(each) for player, each in words.items()}


def statuses(club: Club) -> pd.Series:
    """Every squad member who is out, will be, has left or has yet to join."""
    squad = club.squad
    today = club.today
    day = club.formats.day
    coming = {player: f"Joins {day(when)}" for player, when in squad.joined[squad.joined > today].items()}
    gone = {player: f"Left {day(when)}" for player, when in squad.left[squad.left <= today].items()}
    loans = squad.contract_ends[is_loan_over(squad, today)]
    returned = {player: f"Loan ended {day(when)}" for player, when in loans.items()}
    out = in_words(club, open_absences(club), today)
    return pd.Series(dict([*out.items(), *coming.items(), *returned.items(), *gone.items()]), dtype="str")


def absence_history(club: Club, player: int) -> TitledTable:
    """The player's absences that are open or that cost a match, the latest first."""
    known = availability(club)
    absences = known.absences
    missed = (known.rules_out & known.matches.is_over.to_numpy()).sum(axis=1)
    matters = (missed > 0) | absences.index.isin(open_absences(club).index)
    own = absences.assign(missed=missed)[matters & (known.players == player) & (absences.reason != AVAILABLE)]
    since = own.since.fillna(own.noted_on)
    why = [described(club, own.loc[[absence]], day)[0] for absence, day in zip(own.index, since, strict=True)]
    rows = HISTORY.conform(own.assign(since=since, why=why))
    return TitledTable("Absences", HISTORY, rows.sort_values("since", ascending=False, kind="stable"))


def yet_to_join(club: Club, day: pd.Timestamp) -> tuple[Notice, ...]:
    if not (later := int((club.squad.joined > day).sum())):
        return ()
    return (Notice(f"This leaves out {counted(later, 'player')} joining after {club.formats.day(day)}."),)


@remembered
def competition_names(club: Club) -> dict[int, str]:
    """Of the club's competitions, by id."""
    firsts = own_log(club).drop_duplicates("competition_id")
    return {int(match.competition_id): competition_name(match) for _, match in firsts.iterrows()}


def _reply(club: Club, absence: dict[Any, Any], day: pd.Timestamp) -> str:
    reason = reason_in_a_word(absence["reason"])
    return reason if absence["since"] == day else f"{reason} on {_day(club, absence['since'], day)}"


def _absence(club: Club, absence: dict[Any, Any], day: pd.Timestamp) -> str:
    given = {name: value for name, value in absence.items() if not is_blank(value)}
    words = [reason_in_a_word(given["reason"])]
    if "matches" in given:
        left = given.get("still_to_serve", 0)
        is_under_way = 0 < left < given["matches"]
        words.append(
            counted(int(left), "more match") if is_under_way else counted(int(given["matches"]), "match")
        )
    if "card_on" in given:
        words.append(f"({given['bookings']:.0f} bookings)" if "bookings" in given else "(red card)")
    elif given.get("since", day) > day:
        words.append(f"from {_day(club, given['since'], day)}")
    if "back" in given:
        words[-1] += ","
        words.append(f"back {_day(club, given['back'], day)}")
    if "competition_id" in given:
        words.append(f"({competition_names(club).get(given['competition_id'], 'one competition')})")
    if "pattern" in given:
        words.append(f"(no {given['pattern']})")
    return " ".join(words)


def _day(club: Club, day: pd.Timestamp, seen_from: pd.Timestamp) -> str:
    return club.formats.day(day, year=(day - seen_from).days > _NEARLY_A_YEAR)
