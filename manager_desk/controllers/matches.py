"""The Matches tab: fixtures and results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.as_of import KNOWN_AFTER_THE_MATCH
from manager_desk.controllers.club import Club, remembered
from manager_desk.controllers.league_settings import SeasonSettings
from manager_desk.controllers.own_log import own_log
from manager_desk.controllers.rows import RowEdits
from manager_desk.engine.columns import Table
from manager_desk.engine.league.matches import club_log, fixtures_from, without_results
from manager_desk.engine.tables import MATCHES
from manager_desk.errors import DeskError, NeedsData
from manager_desk.formats import counted
from manager_desk.storage.change import Change, Record

_SCORE = ["home_goals", "away_goals"]


@dataclass(frozen=True)
class Listing:
    headline: Headline
    rows: pd.DataFrame
    seasons: list[str]  # the latest first
    season: str | None
    focus: int | None = None  # the row that the manager most likely came for


@dataclass(frozen=True)
class MatchEdits(RowEdits):
    """`as_of` is the day after which results are hidden, and so must not be typed over."""

    table: Table = MATCHES
    as_of: date | None = None

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = change.read_rows(MATCHES, changed)
        cells = {row: self._completed(stored.loc[row], typed) for row, typed in changed.items()}
        return super().save(change, cells, added)

    def _completed(self, match: pd.Series, typed: Record) -> Record:
        """A postponed match that is given a new day or a score is on again."""
        if self.as_of and match.date.date() > self.as_of and typed.keys() & set(KNOWN_AFTER_THE_MATCH):
            raise DeskError("That match lies after the As of day. Go back to today to change it.")
        is_on = any(typed.get(name) is not None for name in ("date", *_SCORE))
        return {"status": None, **typed} if match.status == "postponed" and is_on else typed


def own_matches(club: Club) -> pd.DataFrame:
    """The club's `club_log`, or NeedsData if it has no matches."""
    log = own_log(club)
    if len(log):
        return log
    if len(club.matches):
        name = club.name or "your club"
        raise NeedsData(f"None of the matches is {name}'s. Choose your club's name in Edit > Club details.")
    raise NeedsData("Bring in your fixtures and results, with crowds if you have them.", "matches")


def require_season(club: Club, season: str | None) -> str:
    """The season, or NeedsData if the club has no matches and has not started it without any."""
    if season not in club.documents(SeasonSettings):
        own_matches(club)
    return season or ""


def next_match(club: Club) -> pd.Series | None:
    """The club's first fixture from today, as a row of its `club_log`. The row's name is the match's id."""
    coming = fixtures_from(own_log(club), club.today)
    return coming.iloc[0] if len(coming) else None


@remembered
def current_season(club: Club) -> str | None:
    """The season of the next match; or else one that has been started without fixtures; or else the last."""
    log = own_log(club)
    log = log if len(log) else club.matches
    coming = log.season[log.date >= club.today]
    started = [
        season
        for season, settings in club.documents(SeasonSettings).items()
        if settings.begins and not (log.date >= pd.Timestamp(settings.begins)).any()
    ]
    return next(iter([*coming[:1], *started[-1:], *log.season[-1:]]), None)


def overdue_matches(club: Club) -> pd.DataFrame:
    """The club's matches of this season whose day has passed without a result."""
    log = own_log(club)
    return without_results(log[log.season == current_season(club)], club.today)


def opponent_and_place(match: pd.Series) -> str:
    """Such as "Eastby (home)", from a row of a `club_log`."""
    return f"{match.opponent} ({'home' if match.at_home else 'away'})"


def fixtures(club: Club, season: str | None, own_only: bool, following: int | None = None) -> Listing:
    """`following` is the match being typed, which stays in view wherever it belongs."""
    seasons, season = seasons_on_offer(club, club.matches.season.get(following, season))
    rows = club.matches[club.matches.season == season]
    log = club_log(rows, club.name)
    rows = rows[rows.index.isin([*log.index, following])] if own_only and len(log) else rows
    overdue = without_results(log, club.today)
    focus = [*overdue.index, *fixtures_from(log, club.today).index][:1] or [None]
    typed = club.table(MATCHES).loc[rows.index, _SCORE]  # also half a score, or an abandoned match's
    rows = rows.assign(**typed, tone=pd.Series("warning", overdue.index, "str").reindex(rows.index))
    return Listing(_season_so_far(club, log, season, len(overdue)), rows, seasons, season, focus[0])


def seasons_on_offer(club: Club, wanted: str | None) -> tuple[list[str], str | None]:
    """Every season, the latest first, and the one to show."""
    current = current_season(club)
    seasons = list(dict.fromkeys([*club.matches.season.unique(), *filter(None, [current])]))[::-1]
    return seasons, wanted if wanted in seasons else current


def _season_so_far(club: Club, log: pd.DataFrame, season: str | None, overdue: int) -> Headline:
    if log.empty:
        return Headline("Type your fixtures and results into the table, or import a spreadsheet.")
    formats, coming, counting = club.formats, next_match(club), log[log.kind != "friendly"]
    margin = (counting.goals_for - counting.goals_against).dropna()
    crowds = counting.attendance[counting.at_home & (counting.attendance > 0)]
    scope = f"in {season}" if len(counting) == len(log) else f"in {season}, without friendlies"
    average = formats.number(crowds.mean()) or "–"
    form = " ".join(np.array(["L", "D", "W"])[np.sign(margin.tail(5)).astype(int) + 1])
    record = f"{(margin > 0).sum()} – {(margin == 0).sum()} – {(margin < 0).sum()}"
    figures = (
        Figure("Won, drawn, lost", record, scope),
        Figure("Form", form or "–", "latest on the right"),
        Figure("Average home crowd", average, f"from {counted(len(crowds), 'match')}"),
    )
    sentence = (
        "There are no more fixtures. Add the next ones to get forecasts."
        if coming is None
        else f"Next: {opponent_and_place(coming)} on {formats.day(coming.date, weekday=True)}."
    )
    waiting = Notice(f"No result has been entered for {counted(overdue, 'past match')}.", "warning")
    return Headline(sentence, figures, (waiting,) if overdue else ())
