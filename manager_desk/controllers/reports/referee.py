"""The team sheet that is handed to the referee."""

from manager_desk.charts.pdf.printout import Printout
from manager_desk.controllers.league.wording import match_in_words
from manager_desk.controllers.reports.contents import UNNAMED, club_paper
from manager_desk.controllers.squad.team import team_sheet
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.football import BENCH, KEEPER
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club

LISTED = Table("players", (Column("number", label="No."), Column("name"), Column("part", label="Named as")))
PARTS = {KEEPER: "Goalkeeper", BENCH: "Substitute"}
TO_FILL_IN = ("Colours", "Club official", "Signature")
RULE = "_" * 60


def referee_sheet(club: Club, match_id: int | None) -> Printout:
    """Names and numbers in order of number, with lines for what the club's official writes by hand."""
    paper = club_paper(club)
    name = club.name or UNNAMED
    parts = [paper.title(name)]
    if match_id is not None:
        match = own_log(club).loc[[match_id]].iloc[0]
        parts = [paper.title(f"{match.home} v {match.away}"), paper.lead(f"{match_in_words(match)}.")]
    rows = team_sheet(club, match_id).sheet.rows.dropna(subset="name")
    rows = rows.assign(is_substitute=rows.place == BENCH).sort_values(["is_substitute", "number"])
    rows = rows.assign(
        number=rows.number.map(club.formats.number), part=rows.place.map(PARTS).fillna("Starter")
    )
    parts += paper.table(f"The players of {name}", LISTED, rows)
    parts += [paper.gap(), paper.gap(), paper.entries([(subject, RULE) for subject in TO_FILL_IN])]
    return paper.print(paper.one_page(parts), name, "Team sheet for the referee")
