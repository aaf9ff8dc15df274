"""How the match chances would have done in the club's own league."""

from functools import partial

from manager_desk.charts.canvas import Chart
from manager_desk.charts.outlook import draw_reliability
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.overview.final_table import basis
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import counted
from manager_desk.queries.league.finish import past_accuracy
from manager_desk.records.club import Club

_ERRORS = {"error": "Our error", "usual_error": "Knowing neither side", "bookmakers_error": "Bookmakers"}
BY_SEASON = Table(
    "errors by season",
    (
        Column("season"),
        Column("matches", Kind.INTEGER),
        *(
            Column(name, Kind.NUMBER, label, "Ranked probability score", decimals=3)
            for name, label in _ERRORS.items()
        ),
    ),
)


def how_good(club: Club) -> Section:
    record = past_accuracy(club)
    formats = club.formats
    came_true = formats.percent(record.came_true)
    notes = {"error": "ranked probability score; lower is better", "usual_error": "from home advantage alone"}
    if record.priced_matches:
        ours = formats.number(record.priced_error, 3)
        notes["bookmakers_error"] = f"ours is {ours} on those {counted(record.priced_matches, 'match')}"
    figures = (
        Figure("Likeliest result came true", came_true, f"{formats.percent(record.promised)} was promised"),
        *(
            Figure(_ERRORS[name], formats.number(record.errors[name], 3), note)
            for name, note in notes.items()
        ),
    )
    sentence = f"The likeliest result came true in {came_true} of {counted(record.matches, 'past match')}."
    chart = Chart("Do the chances come true?", partial(draw_reliability, record.reliability))
    sheet = TitledTable("By season", BY_SEASON.only("season", "matches", *notes), record.by_season)
    return Section("Match chances", Headline(sentence, figures, (Notice(basis(club)),)), (chart,), (sheet,))
