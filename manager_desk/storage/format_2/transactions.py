"""Format 1 kept transactions as JSON and added them to the ledger. They become rows, and leave the ledger."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from manager_desk.engine.names import name_key
from manager_desk.storage.identities import ACCOUNT_NAMES, LINE_NAMES, label_key

HALF_A_PENNY = 0.5  # amounts are in hundredths
LIKE_ACCOUNTS = 1 / 3  # typed figures beyond this share of the statements are accounts, and not corrections


@dataclass
class _Payment:
    day: str
    line_id: int
    is_cost: bool
    amount: int  # as added to its line, on which a cost is positive
    description: str
    balance: int | None
    number: str | None  # the last digits of the account's
    sheet: str
    run: str  # shared by overlapping statements of one account

    @property
    def value(self) -> int:
        return -self.amount if self.is_cost else self.amount


class _Amount(NamedTuple):
    id: int
    line_id: int
    month: int  # the first that it covers, counted from the year 0
    months: int
    value: float


def upgrade(db: sqlite3.Connection) -> None:
    payments = _payments(db)
    accounts = _accounts(payments)
    for name, statement in accounts.items():
        account = ACCOUNT_NAMES.resolve(db, [(name,)])[name,]
        db.executemany(
            "INSERT INTO transactions (date, value, account_id, description, balance, line_id)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            [
                (each.day, each.value, account, each.description, each.balance, each.line_id)
                for each in statement
            ],
        )
    if twice := _take_out_of_ledger(db, payments):
        note = {"document": "upgrade note", "months_counted_twice": twice, "transactions": len(payments)}
        db.execute(
            "INSERT INTO documents (kind, key, body) VALUES ('upgrade note', '', ?)", [json.dumps(note)]
        )
    db.execute("DELETE FROM documents WHERE kind = 'import payments'")
    _move_typed_balance(db, list(accounts.values()))


def _document(db: sqlite3.Connection, kind: str) -> dict[str, Any]:
    found = db.execute("SELECT body FROM documents WHERE kind = ? AND key = ''", [kind]).fetchone()
    return json.loads(found[0]) if found else {}


def _payments(db: sqlite3.Connection) -> list[_Payment]:
    """Without those whose line the user has deleted, which is how format 1 deleted transactions."""
    columns = _document(db, "import payments").get("rows", {}).get("columns", {})
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    costs_of_1_0: Counter[str | None] = (
        Counter()
    )  # that version kept no runs, and left costs as the bank signed them
    for row in rows:
        if row.get("run") is None and row.get("side") == "cost":
            costs_of_1_0[row.get("source")] += row.get("value") or 0
    line_ids = LINE_NAMES.ids(db)
    payments = []
    for row in rows:
        line_id = line_ids.get(label_key((row.get("side"), row.get("group"), row.get("indicator"))))
        if line_id is None or row.get("value") is None or not row.get("day"):
            continue
        is_signed_by_bank = row.get("run") is None and costs_of_1_0[row.get("source")] < 0
        payments.append(
            _Payment(
                day=row["day"],
                line_id=line_id,
                is_cost=row.get("side") == "cost" and not is_signed_by_bank,
                amount=round(row["value"] * 100),
                description=_description(row.get("mark") or "", row["indicator"]),
                balance=None if row.get("balance") is None else round(row["balance"] * 100),
                number=row.get("account"),
                sheet=row.get("source") or "Bank account",
                run=str(row.get("run") or row.get("source")),
            )
        )
    return payments


def _description(mark: str, line: str) -> str:
    """A mark is "day amount words count". Its words are the description without case, spaces or stops."""
    words = "".join(mark.split(" ")[2:3])
    return line if words in ("", "".join(filter(str.isalnum, name_key(line)))) else words


def _accounts(payments: list[_Payment]) -> dict[str, list[_Payment]]:
    """Each account's payments in order, by its number or else the name of its first sheet."""
    by_run = attrgetter("run")
    runs = [_in_order(list(run)) for _, run in groupby(sorted(payments, key=by_run), by_run)]
    accounts: list[list[_Payment]] = []
    for run in sorted(runs, key=lambda run: (run[0].day, run[-1].day)):
        earlier = [account for account in accounts if _may_follow(run, account)]
        if earlier:
            min(earlier, key=lambda account: abs((account[-1].balance or 0) - _opening(run))).extend(run)
        else:
            accounts.append(run)
    named: dict[str, list[_Payment]] = {}
    for account in accounts:
        name = _number(account) or account[0].sheet
        is_taken = name_key(name) in map(name_key, named)
        named[f"{name} ({len(named) + 1})" if is_taken else name] = account
    return named


def _in_order(run: list[_Payment]) -> list[_Payment]:
    """A bank may list a day's payments in any order, but each starts from the last one's balance."""
    by_day = attrgetter("day")
    ordered: list[_Payment] = []
    for _, of_day in groupby(sorted(run, key=by_day), by_day):
        waiting = list(of_day)
        closing = {each.balance for each in waiting}
        first = next((each for each in waiting if _opening([each]) not in closing), waiting[0])
        while waiting:
            balance = ordered[-1].balance if ordered else None
            fallback = first if any(each is first for each in waiting) else waiting[0]
            following = next((each for each in waiting if _opening([each]) == balance), fallback)
            waiting.remove(following)
            ordered.append(following)
    return ordered


def _opening(run: list[_Payment]) -> int:
    return (run[0].balance or 0) - run[0].value


def _number(run: list[_Payment]) -> str | None:
    return next((each.number for each in run if each.number), None)


def _may_follow(run: list[_Payment], earlier: list[_Payment]) -> bool:
    """Without account numbers, statements are of two accounts only if they cover the same days."""
    if _number(run) and _number(earlier):
        return _number(run) == _number(earlier)
    last = earlier[-1]
    return last.day < run[0].day or (last.day == run[0].day and last.balance == _opening(run))


def _take_out_of_ledger(db: sqlite3.Connection, payments: list[_Payment]) -> int:
    """Leave only the accounts there. Returns how many months held both them and the statements.

    A month without accounts in which the user typed or corrected a figure stays whole, as their own books.
    """
    sums: Counter[tuple[int, int]] = Counter()
    for payment in payments:
        sums[payment.line_id, _month(payment.day)] += payment.amount
    imported = _imported_amounts(db)
    summed: dict[int, list[_Amount]] = defaultdict(list)
    others: dict[int, list[_Amount]] = defaultdict(list)
    for amount in _amounts(db):
        if amount.months == 1 and (amount.line_id, amount.month) in sums:
            summed[amount.month].append(amount)
        else:
            for month in range(amount.month, amount.month + amount.months):
                others[month].append(amount)
    lines_of_accounts = {each.line_id for amounts in others.values() for each in amounts}
    counted_twice = 0
    for month, amounts in summed.items():
        paid = {each: sums[each.line_id, month] for each in amounts}
        unexplained = sum(abs(each.value - paid[each]) for each in amounts)
        unexplained += sum(abs(each.value) / each.months for each in others[month])
        is_imported = any(each.id in imported for each in (*amounts, *others[month]))
        has_accounts = is_imported or unexplained > LIKE_ACCOUNTS * sum(map(abs, paid.values()))
        if unexplained >= HALF_A_PENNY and not has_accounts:
            continue
        counted_twice += has_accounts and any(each.value != imported.get(each.id) for each in amounts)
        for each in amounts:
            stated = imported.get(each.id)
            if (
                has_accounts
                and not is_imported
                and each.value == paid[each]
                and each.line_id in lines_of_accounts
            ):
                stated = each.value  # typed accounts that agree with the bank to the penny, as a rent does
            value = _of_the_accounts(each.value, paid[each], stated)
            db.execute("UPDATE amounts SET value = ? WHERE id = ?", [value, each.id])
            db.execute("DELETE FROM amounts WHERE id = ? AND value IS NULL AND budget IS NULL", [each.id])
    return counted_twice


def _of_the_accounts(value: float, paid: int, imported: float | None) -> float | None:
    """An amount without its transactions, which were added to the accounts' figure or stood in its place."""
    rest = value - paid
    if abs(rest) < HALF_A_PENNY:
        return imported
    if imported is None:
        return rest if abs(rest) > LIKE_ACCOUNTS * abs(paid) else value
    return imported if abs(rest - imported) < HALF_A_PENNY else value


def _amounts(db: sqlite3.Connection) -> list[_Amount]:
    """Those of money, without counts and balances."""
    rows = db.execute("""
        SELECT amounts.id, line_id, period, ifnull(months, 1), value
        FROM amounts JOIN lines ON lines.id = line_id
        WHERE value NOT NULL
        AND (unit IS NULL AND side IS NOT 'other' OR line_id IN (SELECT line_id FROM transactions))""")
    return [_Amount(row, line, _month(period), months, value) for row, line, period, months, value in rows]


def _imported_amounts(db: sqlite3.Connection) -> dict[int, float]:
    """By id, what sheets of accounts last said. Sheets of transactions were remembered in the same way."""
    sources = _document(db, "import payments").get("rows", {}).get("columns", {}).get("source", ())
    statements = {f"ledger: {source}" for source in sources}
    said: dict[int, float] = {}
    for key, body in db.execute("SELECT key, body FROM documents WHERE kind = 'import rows' ORDER BY id"):
        if key.startswith("ledger: ") and key not in statements:
            sheet = json.loads(body)
            values = zip(sheet["ids"], sheet["columns"].get("value", ()), strict=False)
            said |= {row: round(value * 100) for row, value in values if value is not None}
    return said


def _month(day: str) -> int:
    return int(day[:4]) * 12 + int(day[5:7]) - 1


def _move_typed_balance(db: sqlite3.Connection, accounts: list[list[_Payment]]) -> None:
    """Unless it was taken from the statements, which now give it themselves."""
    settings = _document(db, "finance")
    balance = settings.pop("balance", None)
    day = settings.pop("balance_on", None) or _document(db, "profile").get("sample_day") or str(date.today())
    closing = [account[-1] for account in accounts if account[-1].balance is not None]
    stated = (max((each.day for each in closing), default=""), sum(each.balance or 0 for each in closing))
    if balance is not None and (day, round(balance * 100)) != stated:
        db.execute("INSERT INTO balances (date, balance) VALUES (?, ?)", [day, round(balance * 100)])
    db.execute("UPDATE documents SET body = ? WHERE kind = 'finance'", [json.dumps(settings)])
