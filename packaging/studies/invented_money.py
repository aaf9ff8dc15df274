"""Invented football clubs whose books are known to the penny, past and future, each with habits of its own.

They differ in their season, financial year, pay days, VAT, sponsors' terms, suppliers' credit and line names.
"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

US = "Home Town"
FIRST_YEAR = 2021
YEARS = 6
NAMES = {  # of each line in the accounts, and on the bank statement
    "gate": (("Gate money", "Pay on the day", "4000 Admissions"), "TILLPOINT"),
    "bar": (("Bar", "Social club", "Kiosk"), "TAPCARD"),
    "stock": (("Bar purchases", "Wet goods", "Cellar"), "OLDMILL ALES"),
    "stewards": (("Stewards", "Crowd safety", "Game day"), "WATCHMEN"),
    "season": (("Season tickets", "Supporter passes"), "PASS SALES"),
    "sponsor": (("Sponsorship", "Shirt deal", "Partners"), "ACORN HOMES"),
    "hire": (("Pitch hire", "Lettings"), "SLOTBOOK"),
    "players": (("Players' wages", "Squad costs", "Football payroll"), "BULK PAYMENT"),
    "staff": (("Salaries", "Office"), "STAFF PAY"),
    "power": (("Heat and light", "Energy"), "VOLTA"),
    "upkeep": (("Repairs", "Groundworks"), "GREENSWARD"),
    "insurance": (("Insurance", "Cover"), "SHIELD"),
    "subs": (("Members' subscriptions", "Juniors"), "MEMBER"),  # each member pays under their own name
}
SURPRISES = (  # side, line in the accounts (None if it is only in the bank), payee
    ("income", "Player sales", "NORTHERN ROVERS"),
    ("income", "Windfalls", "ESTATE OF A SUPPORTER"),
    ("cost", "Repairs after the storm", "HIGHWORK"),
    ("cost", None, "STANDCO"),
    ("income", None, "CHAIRMAN LOAN"),
)


@dataclass
class InventedClub:
    random: np.random.Generator
    today: pd.Timestamp
    year_starts: int
    vat: float
    names: dict[str, str]
    matches: list[dict] = field(default_factory=list)
    booked: list[dict] = field(default_factory=list)  # LEDGER rows, by day
    banked: list[dict] = field(default_factory=list)  # TRANSACTIONS rows
    vat_owed: list[tuple[pd.Timestamp, float]] = field(default_factory=list)

    def book(self, key: str, side: str, day: pd.Timestamp, amount: float) -> None:
        row = {"period": day.replace(day=1), "indicator": self.names.get(key, key), "side": side}
        self.booked.append(row | {"value": round(amount, 2)})

    def bank(self, payee: str, day: pd.Timestamp, amount: float, *, with_vat: bool = False) -> None:
        side = "income" if amount > 0 else "cost"
        value = round(amount * (1 + self.vat * with_vat), 2)
        self.banked.append({"date": day, "value": value, "line": payee, "side": side, "account": "Current"})
        self.vat_owed.append((day, value - amount))

    def trade(self, key: str, day: pd.Timestamp, amount: float, credit: int = 0) -> None:
        """Booked that day, and paid with VAT so many days later. A cost is negative."""
        self.book(key, "income" if amount > 0 else "cost", day, abs(amount))
        self.bank(NAMES[key][1], day + pd.Timedelta(days=credit), amount, with_vat=True)

    def noisy(self, amount: float, spread: float) -> float:
        return amount * self.random.lognormal(0, spread)


def invent(seed: int, *, later_one_offs: bool = False) -> InventedClub:
    """One-offs come about once a year, and only up to today unless `later_one_offs`."""
    random = np.random.default_rng(seed)
    kick_off = int(random.choice([8, 8, 4]))  # the month in which the season starts
    today = pd.Timestamp(FIRST_YEAR + 4, kick_off, 3) + pd.DateOffset(months=int(random.integers(0, 10)))
    names = {key: str(random.choice(choices)) for key, (choices, _) in NAMES.items()}
    club = InventedClub(random, today, 7 if kick_off == 8 else 1, float(random.choice([0, 0.2, 0.2])), names)
    size = float(random.choice([150, 500, 1500]))  # the usual crowd
    habits = {
        "credit": int(random.choice([0, 7, 21, 35])),
        "settlement": int(random.choice([0, 2, 5])),
        "instalments": int(random.choice([1, 2, 4, 12])),
        "slips": random.choice([0, 0.25]),
        "is_weekly": random.random() < 0.3,
        "summer_pay": random.choice([0, 0.5, 1]),
    }
    crowd = size
    wages = 13 * size
    sponsor = 80 * size
    for year in range(YEARS):
        crowd = club.noisy(crowd, 0.08)
        wages = club.noisy(wages * 1.03, 0.12)
        sponsor = club.noisy(sponsor * 1.03, 0.08)
        start = pd.Timestamp(FIRST_YEAR + year, kick_off, 1)
        _play(club, start, crowd, 1.03**year, habits)
        _pay(club, start, wages, habits)
        _collect(club, start, crowd, sponsor, habits)
        _run_the_ground(club, start, size * 1.03**year, habits)
    days = pd.date_range(f"{FIRST_YEAR + 1}", periods=365 * (YEARS - 1))
    for day in days[random.choice(len(days), YEARS - 1)]:
        side, line, payee = SURPRISES[random.integers(len(SURPRISES))]
        amount = round(size * random.uniform(12, 45))
        if day < today.replace(day=1) or later_one_offs:
            club.bank(payee, day, amount if side == "income" else -amount)
            if line:
                club.book(line, side, day, amount)
    owed = pd.DataFrame(club.vat_owed).set_index(0)[1].sort_index().resample("QE").sum()
    owed = owed[owed.abs() > 1]
    for quarter, amount in zip(owed.index.tolist(), owed, strict=True):
        club.bank("TAX OFFICE VAT", quarter + pd.Timedelta(days=38), -amount)
    return club


def _play(club: InventedClub, start: pd.Timestamp, crowd: float, prices: float, habits: dict) -> None:
    saturdays = pd.date_range(start, periods=32, freq="W-SAT")
    fixtures = [(rival, at_home) for rival in range(14) for at_home in (True, False)]
    days = sorted(club.random.choice(saturdays, len(fixtures), replace=False))
    games = [
        (day, *fixtures[each], "league") for day, each in zip(days, club.random.permutation(28), strict=True)
    ]
    ties = club.random.geometric(0.6) - 1
    games += [
        (saturdays[6 + 3 * tie] + pd.Timedelta(days=3), 20 + tie, True, "cup") for tie in range(min(ties, 4))
    ]
    for day, rival, at_home, kind in games:
        day = pd.Timestamp(day)
        if kind == "cup" and day > club.today:
            continue
        sides = (US, f"Rivals {rival}") if at_home else (f"Rivals {rival}", US)
        goals = dict(zip(("home_goals", "away_goals"), club.random.poisson(1.4, 2), strict=True))
        match = {"date": day, "home": sides[0], "away": sides[1], "kind": kind, **goals}
        if at_home:
            heads = round(club.noisy(crowd * (1.6 if kind == "cup" else 1), 0.15))
            gate = club.noisy(6 * prices * heads, 0.03)
            sales = club.noisy(4 * prices * heads, 0.1)
            match |= {"attendance": heads, "revenue": round(gate * (1 + club.vat), 2)}
            club.trade("gate", day, gate, habits["settlement"])
            club.trade("bar", day, sales, habits["settlement"])
            club.trade("stock", day, -club.noisy(0.45 * sales, 0.08), habits["credit"])
            club.trade("stewards", day, -prices * (0.8 * crowd + 0.4 * heads), habits["credit"])
        club.matches.append(match)


def _pay(club: InventedClub, start: pd.Timestamp, wages: float, habits: dict) -> None:
    """Tax on wages leaves on the 22nd of the next month."""
    first = start - pd.DateOffset(months=1)
    last = first + pd.DateOffset(years=1, days=-1)
    days = pd.date_range(first, last, freq="W-FRI" if habits["is_weekly"] else "BME")
    for day in days:
        share = habits["summer_pay"] if (day.month - start.month) % 12 >= 9 else 1
        if pay := club.noisy(12 * wages / len(days), 0.03) * share:
            club.book("players", "cost", day, pay)
            club.bank(NAMES["players"][1], day, -0.75 * pay)
            club.bank("TAX OFFICE PAYE", day.replace(day=22) + pd.DateOffset(months=1), -0.25 * pay)


def _collect(club: InventedClub, start: pd.Timestamp, crowd: float, sponsor: float, habits: dict) -> None:
    """Season tickets and the sponsor pay in advance, and the accounts spread both over the season."""
    for month in range(12):
        day = start + pd.DateOffset(months=month - 1)
        club.book("sponsor", "income", day, sponsor / 12)
        if month % (12 // habits["instalments"]) == 0:
            late = 30 * (club.random.random() < habits["slips"])
            club.bank(
                NAMES["sponsor"][1],
                day + pd.Timedelta(days=9 + late),
                sponsor / habits["instalments"],
                with_vat=True,
            )
        if 1 <= month <= 8:
            club.book("season", "income", day, 30 * crowd / 8)
    early = club.random.uniform(0.5, 0.7)
    for months, share in ((2, early), (1, 1 - early)):
        club.bank(
            NAMES["season"][1],
            start - pd.DateOffset(months=months, days=-12),
            30 * crowd * share,
            with_vat=True,
        )


def _run_the_ground(club: InventedClub, start: pd.Timestamp, size: float, habits: dict) -> None:
    for day in pd.date_range(start, periods=12, freq="MS"):
        winter = 1 + 0.4 * np.cos((day.month - 1) / 6 * np.pi)
        club.trade("bar", day.replace(day=20), club.noisy(1.5 * size, 0.2), habits["settlement"])
        club.trade("hire", day.replace(day=14), club.noisy(4 * size * winter, 0.1))
        club.trade("power", day.replace(day=17), -club.noisy(2.5 * size * winter, 0.1))
        club.trade("upkeep", day.replace(day=11), -club.noisy(2 * size, 0.5), habits["credit"])
        club.book("staff", "cost", day, 5 * size)
        club.bank(NAMES["staff"][1], day.replace(day=26), -5 * size)
        club.book("insurance", "cost", day, size)
        for member in club.random.choice(120, 25, replace=False):
            club.book("subs", "income", day, 0.04 * size)
            club.bank(f"{NAMES['subs'][1]} {member}", day.replace(day=1 + member % 28), 0.04 * size)
    club.bank(NAMES["insurance"][1], start, -12 * size)
