"""What the manager tells the finance models, beyond the books themselves."""

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.lines import KINDS

_LINE = Column("line_id", Kind.INTEGER, "Line", required=True)
_KINDS_EXPLAINED = """Gate, Match cost: where the takings and costs of matches are booked
Match sales: other income that follows the crowd, such as the bar
Non-cash: in the result but not the bank, such as depreciation
Cash only: in the bank but not the result, such as loans and equipment
Transfer: between the club's own accounts, so in neither
Level: a count or balance that is averaged over a year, such as members
Also: Ordinary, Season tickets, Sponsorship, Wages"""

LINE_KINDS = Table(
    "line_kinds",
    (_LINE, Column("kind", Kind.CHOICE, help=_KINDS_EXPLAINED, required=True, choices=KINDS)),
    "line",
)

KNOWN_CHANGES = Table(
    "known_changes",
    (
        _LINE,
        Column(
            "change",
            Kind.CHOICE,
            help="Set, End or One-off",
            required=True,
            choices=("set", "end", "one-off"),
        ),
        Column("since", Kind.DATE, "From", "A day in the first period that it affects", required=True),
        Column("until", Kind.DATE, help="A day in the last period that it affects; blank for good"),
        Column("amount", Kind.MONEY, help="The amount in each period, or the size of the one-off"),
        Column("note", help="Why, for whoever reads this later"),
    ),
    "known change",
)

PRICES = Table(
    "prices",
    (
        Column("ticket", help="Such as Adult or Under 16", required=True),
        Column("price", Kind.MONEY, help="At the gate", required=True, low=0, high=1e9),
        Column("share", Kind.SHARE, "Share of tickets", "Blanks share what is left", low=0, high=1),
        Column("since", Kind.DATE, "From", "When this price starts; blank for always"),
    ),
    "price",
)


def _rise(name: str, label: str) -> Column:
    return Column(name, Kind.SHARE, f"{label}, change in %", "Negative for a fall", low=-1, high=10)


SCENARIOS = Table(
    "scenarios",
    (
        Column("name", required=True),
        Column("since", Kind.DATE, "From", "Blank for at once"),
        _rise("crowd", "Crowds"),
        _rise("prices", "Ticket prices"),
        _rise("sponsorship", "Sponsorship"),
        _rise("other_income", "Other income"),
        _rise("wages", "Wages"),
        _rise("other_costs", "Other costs"),
        Column("cup_ties", Kind.INTEGER, "Home cup ties", "Beyond those in the fixture list", low=0, high=30),
        Column("one_off", Kind.MONEY, "One-off sum", "Such as prize money; negative for a cost"),
    ),
    "scenario",
)
