"""How each result of the next match would go down."""

import pandas as pd

from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.mood.wording import reaction_to, summed_up
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.mood.outcomes import ResultKind
from manager_desk.engine.mood.scale import summarise
from manager_desk.queries.mood.ahead import coming_fixtures, next_match_moods
from manager_desk.queries.mood.tracking import has_recent_votes
from manager_desk.records.club import Club
from manager_desk.records.mood import MoodSettings

OUTCOMES = Table(
    "outcomes", (Column("result"), Column("chance"), Column("mood", label="At the final whistle"))
)
RESULTS = {
    ResultKind.ROUT: "A win by {rout} or more",
    ResultKind.CLOSE_WIN: "A closer win",
    ResultKind.DRAW: "A draw",
    ResultKind.DEFEAT: "A defeat",
    ResultKind.THROUGH: "Winning the tie",
    ResultKind.OUT: "Losing the tie",
}


def next_match_mood(club: Club) -> TitledTable | None:
    """None without a fixture. It foretells the fans' vote only if they have voted lately."""
    if coming_fixtures(club).empty:
        return None
    fixture = coming_fixtures(club).iloc[0]
    rout = club.document(MoodSettings).rout
    from_votes = has_recent_votes(club)
    rows = [
        (
            RESULTS[kind].format(rout=rout),
            club.formats.chance(after.chance),
            summed_up(summarise(after.moods)) if from_votes else reaction_to(after.likeliest, rout)[0],
        )
        for kind, after in next_match_moods(club).items()
    ]
    occasion = "Next, a derby" if fixture.is_derby else "Next"
    title = f"{occasion}: {opponent_and_place(fixture)}, {club.formats.day(fixture.date, year=False)}"
    return TitledTable(title, OUTCOMES, pd.DataFrame(rows, columns=OUTCOMES.names))
