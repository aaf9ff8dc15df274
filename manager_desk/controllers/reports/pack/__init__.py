"""The board pack: a page of summary, then a chapter for each of its sections."""

from manager_desk.controllers.reports.pack.assembly import board_pack, write_board_pack
from manager_desk.controllers.reports.pack.chapter import (
    LONGEST_COMMENT,
    PackChoices,
    PackSection,
    usual_since,
)

__all__ = ["LONGEST_COMMENT", "PackChoices", "PackSection", "board_pack", "usual_since", "write_board_pack"]
