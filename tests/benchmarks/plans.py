"""A plan answered again after its terms, its player or a price has changed."""

from contextlib import closing
from functools import partial
from itertools import count

from manager_desk.controllers.plans.page import plans_view
from manager_desk.engine.plans.changes import Borrow, Prices, Sign
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from manager_desk.records.plans import add_plan, replace_change
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, timed

PLAN = (Sign(steps=1, wage=400), Prices(rise=0.1), Borrow(amount=20_000, interest=0.08, months=36))
EDITS = {
    "a new wage": (0, lambda step: Sign(steps=1, wage=400 + step)),
    "another player": (0, lambda step: Sign(steps=1 + step / 100, wage=400)),
    "a new price": (1, lambda step: Prices(rise=0.1 + step / 100)),
}


def measure(scratch):
    for size in (clubs.sample, clubs.large):
        with closing((desk := open_club(size(scratch / f"{size.__name__}.club"))).file):
            name = desk.apply(add_plan("Timed", PLAN))
            for edit, (place, change) in EDITS.items():
                work = partial(answer_again, desk, name, place, map(change, count(1)))
                yield Timing(f"{size.__name__} club: a plan saved and answered with {edit}", timed(work))


def answer_again(desk, name, place, changes):
    desk.apply(replace_change(name, place, next(changes)))
    plans_view(Club(desk), name)
