"""One true statement in many layouts. Each must give that truth or a question, never other figures."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

import pytest

SEEDS = (*range(150), 2177, 2258, 2348, 2397, 2482, 2912)  # the last are layouts that were once misread
PAYERS = ("QUILLAN MOTORS", "Gate money", "TURNSTYLE PAYOUT", "J Smith subs", "Profit", "Total Energies")
PAYEES = ("WEMBLE COACHES", "Referee", "Harl Turf", "BACS PAYROLL", "TOTAL", "Net", "Balance", "Laundry")
HEADERS = {
    "date": ("Date", "Transaction Date", "Posting date", "Booked"),
    "words": ("Description", "Details", "Payee", "What for"),
    "amount": ("Amount", "Value", "Amount (GBP)", "Transaction amount"),
    "balance": ("Balance", "Running Bal.", "Balance (GBP)"),
}
PAIRS = (("Paid in", "Paid out"), ("Credit", "Debit"), ("Deposit", "Withdrawal"), ("Receipts", "Payments"))
DIRECTIONS = (("Dr/Cr", "CR", "DR"), ("Direction", "IN", "OUT"), ("Type", "credit", "debit"), ("", "C", "D"))
DAYS = ("%d/%m/%Y", "%m/%d/%Y", "%Y-%m-%d", "%d %b %Y", "%d.%m.%y", "%Y-%m-%d 10:30:00")


@dataclass
class Payment:
    day: date
    words: str
    pence: int
    balance: int
    fee: int = 0


def true_statement(random):
    """The opening balance and the payments, in pence."""
    opening = balance = random.randrange(-50_000, 2_000_000)
    day = date(2025, random.randint(1, 9), random.randint(1, 28))
    has_fees = random.random() < 0.15
    payments = []
    for number in range(random.choice((4, 7, 25, 60))):
        day += timedelta(random.choice((0, 0, 1, 3)))
        sign = (1, -1)[number] if number < 2 else random.choice((1, -1))
        pence = sign * random.choice((random.randrange(100, 400_000), 4500, 12_000))
        fee = random.choice((0, 35, 150)) * has_fees
        balance += pence - fee
        payments.append(Payment(day, random.choice(PAYERS if sign > 0 else PAYEES), pence, balance, fee))
    return opening, payments


class Layout:
    """One bank's way of writing a statement."""

    def __init__(self, random, has_fees):
        self.random = random
        self.signs = random.choice(
            ("minus", "brackets", "pair", "negative pair", "direction", "suffix", "none")
        )
        self.check = random.choice(("running", "running", "day end", "rows", "titles", "totals", "none"))
        self.is_newest_first = random.random() < 0.5
        self.has_decimal_comma = random.random() < 0.25
        self.has_fees = has_fees
        self.has_status = random.random() < 0.2
        self.is_shuffled = self.check == "running" and random.random() < 0.2  # within each day
        self.has_header = has_fees or self.has_status or self.check == "titles" or random.random() < 0.85
        self.days = random.choice(DAYS)
        self.pair = random.choice(PAIRS)
        self.direction = random.choice(DIRECTIONS)
        self.headers = {key: random.choice(names) for key, names in HEADERS.items()}

    def number(self, pence):
        text = f"{pence / 100:,.2f}"
        return text.translate(str.maketrans(",.", ".,")) if self.has_decimal_comma else text

    def amount(self, pence):
        size = self.number(abs(pence))
        name, credit, debit = self.direction
        header = self.headers["amount"]
        paid_in, paid_out = self.pair
        written = self.number(pence) if self.signs == "negative pair" else size
        return {
            "minus": {header: self.number(pence)},
            "brackets": {header: size if pence > 0 else f"({size})"},
            "direction": {header: size, name: credit if pence > 0 else debit},
            "suffix": {header: f"{size} {'CR' if pence > 0 else 'DR'}"},
            "none": {header: size},
        }.get(self.signs, {paid_out: written * (pence < 0), paid_in: written * (pence > 0)})

    def row(self, day, words, pence, balance=None, fee=0, status="COMPLETED"):
        cells = {self.headers["date"]: day.strftime(self.days) if day else "", self.headers["words"]: words}
        cells |= self.amount(pence)
        if self.has_fees:
            cells["Fee"] = self.number(fee)
        if self.has_status:
            cells["State"] = status
        if self.check in ("running", "day end"):
            cells[self.headers["balance"]] = "" if balance is None else self.number(balance)
        return cells

    def rows(self, opening, payments):
        day_ends = {payment.day: payment for payment in payments}
        if self.is_shuffled:
            payments = sorted(payments, key=lambda payment: (payment.day, self.random.random()))
        rows = []
        for each in payments:
            if self.has_status and self.random.random() < 0.2:
                rows.append(self.row(each.day, each.words, each.pence, status="DECLINED"))
            is_shown = self.check == "running" or each is day_ends[each.day]
            rows.append(
                self.row(each.day, each.words, each.pence, each.balance if is_shown else None, each.fee)
            )
        if self.check == "rows":
            rows.insert(0, self.row(payments[0].day, "Brought forward", opening))
            rows.append(self.row(payments[-1].day, "Closing balance", payments[-1].balance))
        rows = rows[::-1] if self.is_newest_first else rows
        if self.check == "totals":
            rows.append(self.row(None, "Total", sum(payment.pence for payment in payments), status=""))
        return rows

    def text(self, opening, payments):
        out = io.StringIO()
        writer = csv.writer(out, delimiter=";" if self.has_decimal_comma else ",")
        if self.check == "titles":
            writer.writerow(["Opening balance", self.number(opening)])
            writer.writerows([["Closing balance", self.number(payments[-1].balance)], []])
        rows = self.rows(opening, payments)
        writer.writerows([list(rows[0])] * self.has_header + [list(row.values()) for row in rows])
        return out.getvalue()


def written(seed):
    random = Random(seed)
    opening, payments = true_statement(random)
    layout = Layout(random, any(payment.fee for payment in payments))
    return layout, layout.text(opening, payments), payments


def is_true(rows, payments):
    """The same money on the same days and, where there are balances, the same at the end."""
    truth = [(each.day, pence) for each in payments for pence in (each.pence, -each.fee) if pence]
    found = [(day.date(), round(100 * value)) for day, value in zip(rows.date, rows.value, strict=True)]
    closing = rows.balance.fillna(payments[-1].balance / 100).iloc[-1]
    return sorted(found) == sorted(truth) and round(100 * closing) == payments[-1].balance


@pytest.mark.parametrize("seed", SEEDS)
def test_every_layout_gives_the_truth_or_a_question(read, seed):
    layout, text, payments = written(seed)
    sheet = read(text)
    assert sheet.asks or is_true(sheet.rows, payments), text
    if layout.signs != "none" and layout.has_header:  # then there is little to ask
        assert set(sheet.asks) <= {"dates", "summary"}, text
