"""The matches that need another look."""

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.league.wording import name_matches
from manager_desk.controllers.pages import PageId
from manager_desk.engine.league.matches import matches_of
from manager_desk.queries.league.matches import doubtful_matches
from manager_desk.queries.league.ties import level_ties
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES


def doubts(club: Club) -> list[Notice]:
    """About matches that are probably mistyped, and ties that are not settled."""
    drawn = [
        Notice(f"The tie with {tie.last.opponent} was drawn. What happened next?", "warning", PageId.FIXTURES)
        for tie in level_ties(club)
    ]
    return [*mistyped(club), *drawn]


def early_play_offs(club: Club) -> list[Notice]:
    """About the club's play-offs that are listed, but that `Club.matches` leaves out for now."""
    listed = matches_of(club.table(MATCHES), [club.name]).query("kind == 'play-off'")
    early = listed[(listed.date > club.today) & ~listed.index.isin(club.matches.index)]
    if early.empty:
        return []
    return [Notice(f"Not counted until the league is over: {name_matches(early, club.formats)}.")]


def mistyped(club: Club) -> list[Notice]:
    found = doubtful_matches(club)
    sentences = (
        (found.scored_early, "A score has been entered before its day: {}. Check the date."),
        (
            found.far_away,
            "A match is dated many years from the rest: {}. It is left out until that is corrected.",
        ),
        (found.without_winner, "An awarded match has no winner: {}. Name one under Went through."),
    )
    return [
        Notice(
            sentence.format(name_matches(matches, club.formats)), "warning", PageId.FIXTURES, matches.index[0]
        )
        for matches, sentence in sentences
        if len(matches)
    ]
