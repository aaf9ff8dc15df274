"""Names, crests and fonts on paper."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.timeline import timeline_chart
from manager_desk.charts.pdf.crest import Badge
from manager_desk.charts.pdf.paper import Paper
from manager_desk.charts.rendering import figure_for, styled
from manager_desk.charts.theme import make_theme
from manager_desk.cli import main
from manager_desk.controllers.details import set_details
from manager_desk.controllers.reports import (
    match_day_brief,
)
from manager_desk.engine.tables import MOODS
from manager_desk.formats import Formats
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from tests.printouts import pages
from tests.reporting import COLOUR, SUNDAY


def blank_paper(crest=b""):
    return Paper(make_theme(COLOUR), Formats(), Badge("Home Town", COLOUR, "#ffffff", crest))


@pytest.mark.parametrize("name", ["A<b> & $5$ 100% FC", "Łódź Göztepe", "Спартак"])
def test_names_print_as_typed_under_the_crest(desk, tmp_path, name):
    crest = io.BytesIO()
    Image.new("RGB", (40, 60), "red").save(crest, "PNG")
    desk.apply(set_details({"name": name, "crest": crest.getvalue()}))
    fixture = {"date": pd.Timestamp(desk.today), "home": name, "away": f"{name} B"}
    desk.apply(Edit("Add", lambda change: change.add(MATCHES, [fixture])))
    brief = match_day_brief(Club(desk))
    (page,) = pages(brief)
    assert f"{name} v {name} B".replace(" ", "") in page.replace(" ", "")
    assert len(PdfReader(io.BytesIO(brief.pdf)).pages[0].images) == 1
    assert brief.unprintable == ()


def test_the_command_names_what_the_fonts_cannot_draw_and_leaves_no_blank(desk, empty_file, tmp_path, capsys):
    desk.apply(set_details({"name": "FC الأهلي"}))
    assert main(["report", str(empty_file), str(tmp_path / "p.pdf")]) == 0
    assert "The fonts cannot draw “الأهلي”" in capsys.readouterr().err
    assert "FC ??????" in pages(tmp_path / "p.pdf")[0]


def test_a_name_in_a_chart_is_reported_too_but_an_invisible_mark_is_not():
    paper = blank_paper()
    chart = Chart("Crowds", lambda canvas: canvas.axes().set_xticks([0], ["מכבי חיפה"]))
    printout = paper.print(
        [paper.words("\u200eAsh\u2069 Town"), *paper.chart(chart, 100)], "Home Town", "Test"
    )
    assert printout.unprintable == ("מכבי חיפה",)
    assert "Ash Town" in pages(printout)[0]


def test_a_damaged_crest_is_left_off(tmp_path):
    crest = io.BytesIO()
    Image.effect_noise((400, 400), 99).save(crest, "PNG")
    head, _, tail = crest.getvalue().rpartition(b"IDAT")
    paper = blank_paper(head + bytes(4) + tail)
    paper.print([paper.words("A page")], "Home Town", "Test").save(tmp_path / "p.pdf")
    assert not PdfReader(tmp_path / "p.pdf").pages[0].images


def test_reports_written_at_the_same_time_each_hold_whole_fonts(tmp_path):
    def embedded_fonts(number):
        paper = blank_paper()
        path = tmp_path / f"{number}.pdf"
        paper.print([paper.words("".join(map(chr, range(ord("À"), ord("ž")))))], "Home Town", "Test").save(
            path
        )
        used = PdfReader(path).pages[0]["/Resources"]["/Font"].values()
        return tuple(font["/FontDescriptor"]["/FontFile2"].get_data() for font in used)

    alone, usual = embedded_fonts(0), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(3) as threads:
            assert set(threads.map(embedded_fonts, range(100))) == {alone}
    finally:
        sys.setswitchinterval(usual)


@pytest.mark.parametrize("inches", [5, 8.8, 14])
def test_opponents_names_keep_apart_under_the_mood(inches):
    matches = pd.DataFrame(dict.fromkeys(MOODS, 1 / 6), range(12)).assign(
        date=pd.date_range(SUNDAY, periods=12),
        opponent=["Wolverhampton Wanderers Women", "Mönchengladbach", "Ash"] * 4,
        label="",
        letter="W",
        result=1,
        played=True,
        from_votes=True,
        standing=2.0,
    )
    chart, theme = timeline_chart("Mood", matches), make_theme(COLOUR)
    with styled(theme):
        figure = figure_for(chart, (inches, 3), 96)
        FigureCanvasAgg(figure)
        chart.draw(Canvas(figure, theme, Formats("en_GB", "GBP")))
        names = figure.axes[0].get_xticklabels()
        assert all(a.get_window_extent().x1 < b.get_window_extent().x0 for a, b in pairwise(names))
    assert names[2].get_text() == "Ash"
