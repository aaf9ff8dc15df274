"""The Matches tab: fixtures and results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.league.doubts import early_play_offs, mistyped
from manager_desk.controllers.league.scorers import scorers_text
from manager_desk.controllers.league.wording import (
    beyond_the_score,
    form_in_letters,
    on_penalties,
    opponent_and_place,
    result_in_short,
)
from manager_desk.engine.league.matches import SCORE, club_log, fixtures_from, without_results
from manager_desk.engine.league.record import season_record
from manager_desk.engine.league.ties import Tie
from manager_desk.formats import counted
from manager_desk.queries.league.matches import doubtful_matches, season_matches
from manager_desk.queries.league.seasons import seasons_on_offer
from manager_desk.queries.league.ties import level_ties
from manager_desk.queries.own_log import next_match
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.storage.change import Change, Record

_AS_TYPED = [*SCORE, "attendance"]  # tidy matches hide half a score, and an abandoned or awarded match's


@dataclass(frozen=True)
class FixtureList:
    headline: Headline
    rows: pd.DataFrame
    seasons: list[str]  # the latest first
    season: str | None
    focus: int | None  # the row that the manager most likely came for
    level: list[Tie]  # drawn, with no word of what happened next


class FixtureEdits(MatchEdits):
    """The Result column stands in for the status, so that P typed as a score has a cell to go to."""

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        def stored(cells: Record) -> Record:
            return {"status" if name == "result" else name: value for name, value in cells.items()}

        return super().save(
            change, {row: stored(cells) for row, cells in changed.items()}, [*map(stored, added)]
        )


def fixtures(club: Club, season: str | None, own_only: bool, following: int | None = None) -> FixtureList:
    """`following` is the match being typed, which stays in view wherever it belongs."""
    stored = club.table(MATCHES)
    seasons, season = seasons_on_offer(club, stored.season.get(following, season))
    rows = season_matches(club, season)
    log = club_log(rows, club.name)
    rows = rows[rows.index.isin([*log.index, following])] if own_only and len(log) else rows
    overdue = without_results(log, club.today)
    doubtful = [number for each in vars(doubtful_matches(club)).values() for number in each.index]
    focus = next(iter([*overdue.index, *fixtures_from(log, club.today).index]), None)
    tone = pd.Series("warning", rows.index, "str").where(rows.index.isin([*overdue.index, *doubtful]))
    tone = tone.mask(tone.isna() & (rows.status == "postponed"), "muted")
    rows = rows.assign(**_in_words(club, rows, log))
    rows = rows.assign(**stored.loc[rows.index, _AS_TYPED], tone=tone)
    notices = [Notice(notice.text, notice.tone) for notice in mistyped(club)]
    if len(overdue):
        notices.append(
            Notice(f"No result has been entered for {counted(len(overdue), 'past match')}.", "warning")
        )
    notices += early_play_offs(club)
    headline = _season_so_far(club, log, season, tuple(notices[:2]))
    return FixtureList(headline, rows, seasons, season, focus, level_ties(club, season))


def _in_words(club: Club, matches: pd.DataFrame, log: pd.DataFrame) -> dict[str, pd.Series]:
    """The columns that are shown but not stored. Only the club's own matches have a result and a page."""
    own = log[log.index.isin(matches.index)]
    with_a_page = own.index.intersection(club.matches.index)
    is_unusual = matches[["advanced", "decided"]].notna().any(axis="columns")
    notes = {int(str(number)): _note(match, club.name) for number, match in matches[is_unusual].iterrows()}
    scorers = scorers_text(club)
    stories = {n: ". ".join(filter(None, [notes.get(n), scorers.get(n)])) for n in {*own.index, *notes}}
    results = pd.Series({number: result_in_short(match) for number, match in own.iterrows()}, dtype="str")
    return {
        "result": results.reindex(matches.index).fillna(matches.status.str.capitalize()).replace("", None),
        "occasion": matches.competition.fillna(matches.kind.str.capitalize()),
        "story": pd.Series(stories, dtype="str"),
        "page": pd.Series("Open ›", with_a_page, dtype="str"),
        "match_id": with_a_page.to_series(),
    }


def _note(match: pd.Series, us: str) -> str:
    """Our own shoot-outs are told from our side, which leaves room for the scorers."""
    if match.decided == "penalties" and pd.notna(match.advanced) and us in (match.home, match.away):
        return f"{'Won' if match.advanced == us else 'Lost'} {on_penalties(match)}"
    return beyond_the_score(match)


def _season_so_far(
    club: Club, log: pd.DataFrame, season: str | None, notices: tuple[Notice, ...]
) -> Headline:
    if log.empty:
        return Headline(
            "Type your fixtures and results into the table, or import a spreadsheet.", (), notices
        )
    formats = club.formats
    record = season_record(log)
    with_cups = ", with cups" * bool((log.kind == "cup").any())
    scope = f"in {season}{with_cups}" + ", without friendlies" * bool((log.kind == "friendly").any())
    average = formats.number(record.average_crowd) or "–"
    figures = (
        Figure("Won, drawn, lost", f"{record.won} – {record.drawn} – {record.lost}", scope),
        Figure(f"Form{with_cups}", form_in_letters(record.form) or "–", "latest on the right"),
        Figure("Average home crowd", average, f"from {counted(record.crowds, 'match')}{with_cups}"),
    )
    coming = next_match(club)
    sentence = (
        "There are no more fixtures. Add the next ones to get forecasts."
        if coming is None
        else f"Next: {opponent_and_place(coming)} on {formats.day(coming.date, weekday=True)}."
    )
    return Headline(sentence, figures, notices)
