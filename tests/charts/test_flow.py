from hypothesis import given
from hypothesis import strategies as st
from reportlab.platypus import Spacer

from manager_desk.charts.pdf.flow import SMALLEST_SCALE, paginate, together
from manager_desk.progress import unwatched

ROOM = 100


def blocks(heights):
    return [Spacer(0, height) for height in heights]


def paged(parts):
    return [run.heights for run in paginate(parts, 100, (ROOM, ROOM), unwatched)]


def test_the_last_page_is_not_left_nearly_empty():
    assert paged(blocks([30, 30, 30, 30])) == [[30, 30], [30, 30]]


def test_a_page_that_is_a_little_too_full_is_not_broken():
    assert paged(blocks([50, 50, 4])) == [[50, 50, 4]]


def test_parts_that_are_kept_together_stay_on_one_page():
    assert paged([*blocks([10]), *together(blocks([80, 80]))]) == [[10], [80, 80]]


@given(st.lists(st.integers(1, ROOM), min_size=1, max_size=30))
def test_every_part_is_printed_once_in_order_and_at_a_size_that_can_be_read(heights):
    pages = paged(blocks(heights))
    assert [height for page in pages for height in page] == heights
    assert max(map(sum, pages)) * SMALLEST_SCALE <= ROOM
