"""One short season, and the ways to ask what was stored of it."""

import pytest

from manager_desk.queries.squad.record import own_appearances, scorer_rows
from manager_desk.records.club import Club

EVER_PRESENT = [
    "Tom Ash",
    "Ben Birch",
    "Cal Cedar",
    "Dev Elm",
    "Eli Fir",
    "Gus Hazel",
    "Ian Larch",
    "Kit Oak",
]
NAMES = [*EVER_PRESENT, "Josh Taylor", "Ryan Taylor", "John Smith", "Daniel O'Neill"]
SQUAD = "Name,Position\n" + "".join(f"{name},CM\n" for name in NAMES)
DAYS = ["2025-08-09", "2025-08-16", "2025-09-06"]
RESULTS = """Date,Opponent,H/A,Result
9 Aug 2025,Sutton Coldfield Town,H,W 2-0
16 Aug 2025,St Neots United,A,D 1-1
6 Sep 2025,Sutton Coldfield Town,A,L 0-1
"""
# Smith scores two and gives way to O'Neill after 70 minutes. Then Ryan Taylor scores, and Smith is booked.
GOALS = {("2025-08-09", "John Smith"): 2, ("2025-08-16", "Ryan Taylor"): 1}
PLAYED = {(day, name) for day in DAYS for name in NAMES[:11]} | {(DAYS[0], NAMES[11])}


def grid(top, full, smith, ryan, oneill, name=str):
    cells = {"John Smith": smith, "Ryan Taylor": ryan, "Daniel O'Neill": oneill}
    return top + "\n" + "".join(f"{name(each)},{cells.get(each, ','.join([full] * 3))}\n" for each in NAMES)


@pytest.fixture
def season(club):
    club.take(SQUAD, "squad.csv")
    club.take(RESULTS, "results.csv")
    return club


def record(club):
    rows = own_appearances(Club(club.desk))
    return rows[rows.played].assign(day=rows.date.astype("str")).set_index(["day", "player"])


def goals(club):
    rows = scorer_rows(Club(club.desk)).fillna({"player": "og"})
    return dict(zip(zip(rows.date.astype("str"), rows.player, strict=True), rows.goals, strict=True))


def with_scorers(*cells):
    return "".join(
        f'{line},"{cell}"\n' for line, cell in zip(RESULTS.splitlines(), ["Scorers", *cells], strict=True)
    )


def said(preview):
    return " ".join(line.text for summary in preview.summaries for line in summary.lines)


GRID = grid(
    "Player,09/08/25 Sutton (H),16/08/25 St (A),06/09/25 Sutton (A)",
    "90",
    "70 GG,90 Y,90",
    "90,90 G,90",
    "20,,",
)
SCORED = with_scorers("Smith 2", "Taylor", "")
