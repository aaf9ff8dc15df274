"""The Matches tab: fixtures and results."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.engine.league.matches import club_log, fixtures_from, without_results
from manager_desk.formats import counted
from manager_desk.queries.league.own_log import next_match
from manager_desk.queries.league.seasons import seasons_on_offer
from manager_desk.records.club import Club
from manager_desk.records.matches import _SCORE, MATCHES


@dataclass(frozen=True)
class Listing:
    headline: Headline
    rows: pd.DataFrame
    seasons: list[str]  # the latest first
    season: str | None
    focus: int | None = None  # the row that the manager most likely came for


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
