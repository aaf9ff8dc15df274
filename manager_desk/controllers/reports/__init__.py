"""What leaves the program for other people: papers to print, pictures to post, and every chart and table."""

from manager_desk.charts.pdf.printout import Printout, unprintable_in_words
from manager_desk.controllers.reports.brief import match_day_brief
from manager_desk.controllers.reports.everything import write_charts, write_workbook
from manager_desk.controllers.reports.pack import PackChoices, PackSection, board_pack, write_board_pack
from manager_desk.controllers.reports.plans import plan_paper
from manager_desk.controllers.reports.review import season_review

__all__ = [
    "PackChoices",
    "PackSection",
    "Printout",
    "board_pack",
    "match_day_brief",
    "plan_paper",
    "season_review",
    "unprintable_in_words",
    "write_board_pack",
    "write_charts",
    "write_workbook",
]
