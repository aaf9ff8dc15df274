"""Statements in the banks' own formats (OFX, QIF, MT940 and CAMT.053) as grids, one for each account.

A grid is laid out like any other statement, so it is read and proved in the same way. Each library is loaded
only for a file that needs it.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.grid import MEGABYTE, Grid, Unreadable
from manager_desk.sheets.opening import qif
from manager_desk.sheets.opening.texts import decode

LARGEST_STATEMENT = 20 * MEGABYTE  # OFX, the slowest, takes about four seconds a megabyte
OPENING = "Opening balance"
CLOSING = "Closing balance"


class StatementRow(NamedTuple):
    """A transaction, with money in positive, or else a balance."""

    account: str
    day: Cell
    amount: Decimal | None = None
    payee: str | None = ""
    description: str | None = ""
    currency: str | None = ""
    category: str = ""
    status: str | None = ""
    balance: Decimal | None = None

    def cells(self) -> dict[str, Cell]:
        amount = float(self.amount or 0)
        return {
            "Date": self.day,
            "Account number": self.account,
            "Payee": self.payee or "",
            "Description": self.description or "",
            "Category": self.category,
            "Paid in": amount if amount > 0 else "",
            "Paid out": -amount if amount < 0 else "",
            "Currency": self.currency or "",
            "Status": self.status or "",
            "Balance": "" if self.balance is None else float(self.balance),
        }


def read_bank_file(raw: bytes, code_page: str, country: str = "") -> list[Grid] | None:
    """None if the file is in none of these formats."""
    start = raw[:4000].replace(b"\0", b"").decode("ascii", "ignore")
    name = next((name for name, (signature, _) in _FORMATS.items() if re.search(signature, start)), None)
    if name is None:
        return None
    if len(raw) > LARGEST_STATEMENT:
        limit = LARGEST_STATEMENT // MEGABYTE
        raise Unreadable(
            f"is too large: the limit for {name} is {limit} MB. Download fewer months, or a CSV file."
        )
    text, has_code_page = decode(raw, code_page, country)
    _, read = _FORMATS[name]
    try:
        rows = list(read(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")))
    except Unreadable:
        raise
    except Exception as error:  # each library fails in ways of its own
        cause = " ".join(str(error).split())[:150]
        raise Unreadable(f"is damaged: it could not be read as {name} ({cause}).") from error
    if not any(row.amount for row in rows):
        raise Unreadable(f"is a statement in {name}, but holds no transactions.")
    return list(_grids(rows, has_code_page=has_code_page))


def _grids(rows: Iterable[StatementRow], *, has_code_page: bool) -> Iterator[Grid]:
    accounts = defaultdict(list)
    for row in rows:
        accounts[row.account, row.currency].append(row)
    for (account, _), own in accounts.items():
        if any(row.amount for row in own):
            table = np.array([list(own[0].cells()), *(list(row.cells().values()) for row in own)], object)
            is_used = (table[1:] != "").any(axis=0)
            yield Grid(account if len(accounts) > 1 else "", table[:, is_used], has_code_page=has_code_page)


def _read_ofx(text: str) -> Iterator[StatementRow]:
    from ofxparse import OfxParser

    body = re.split(r"(?i)(?=<OFX>)", text, maxsplit=1)[-1]
    if not re.search(r"(?i)</OFX>", body):
        raise ValueError("it stops before its end")
    # The library would move a day to Greenwich time, and refuses an empty name or a missing id.
    body = re.sub(r"(?<=\d)\[[-+]?[\d.]+(?::\w*)?\]", "", body)
    body = re.sub(r"(?i)<(NAME|MEMO|FITID|CHECKNUM|SIC|DTUSER)(?:/>|>\s*(?:</\1>|(?=<[^!])))", "", body)
    body = re.sub(
        r"(?i)(?=</STMTTRN>)", "<FITID>0</FITID>" if "</FITID>" in body.upper() else "<FITID>0", body
    )
    for account in OfxParser.parse(io.BytesIO(f"ENCODING:UTF-8\n\n{body}".encode())).accounts:
        statement = account.statement
        paid = [each for each in statement.transactions if hasattr(each, "amount")]  # not trades in shares
        if paid and paid[0].date > paid[-1].date:
            paid.reverse()
        for each in sorted(paid, key=lambda each: each.date.date()):
            yield StatementRow(
                account.account_id, each.date.date(), each.amount, each.payee, each.memo, account.curdef
            )
        if paid and _closes(statement):
            last = max(each.date for each in paid).date()
            yield _balance(account.account_id, last, CLOSING, statement.balance, account.curdef)


def _closes(statement: Any) -> bool:
    """Whether an OFX balance closes the period. Some banks give today's instead, or always 0."""
    end = getattr(statement, "end_date", None)
    day = getattr(statement, "balance_date", None)
    if end and day and day.date() > end.date() + timedelta(days=1):
        return False
    return bool(getattr(statement, "balance", None))


def _read_qif(text: str) -> Iterator[StatementRow]:
    for each in qif.payments(text):
        yield StatementRow(each.account, each.day, each.amount, each.payee, each.memo, category=each.category)


def _read_mt940(text: str) -> Iterator[StatementRow]:
    import mt940

    for statement in mt940.parse_statements(io.StringIO(text), options=mt940.Options.all()):
        facts = statement.data
        opening, closing = (
            facts.get(f"final_{end}_balance") or facts.get(f"intermediate_{end}_balance")
            for end in ("opening", "closing")
        )
        if not (opening and closing):
            raise ValueError("a statement lacks its opening or closing balance")
        account = facts.get("account_identification", "")
        currency = opening.amount.currency
        yield _balance(account, opening.date, OPENING, opening.amount.amount, currency)
        for each in (transaction.data for transaction in statement):
            details = (each.get("transaction_details") or "").replace("\n", "")
            name = re.search(r"/NAME/([^/]+)|/CNTP/[^/]*/[^/]*/([^/]+)", details)  # as Dutch banks write it
            payee = each.get("applicant_name") or (name and (name[1] or name[2]))
            words = each.get("purpose") or details or each.get("posting_text") or each.get("extra_details")
            day = each.get("guessed_entry_date") or each["date"]
            yield StatementRow(account, _plain(day), each["amount"].amount, payee, words, currency)
        yield _balance(account, closing.date, CLOSING, closing.amount.amount, currency)


def _read_camt(text: str) -> Iterator[StatementRow]:
    from pycamt.parser import Camt053Parser  # which neither resolves entities nor uses the network

    parser = Camt053Parser(re.sub(r"^\s*<\?xml.*?\?>", "", text))
    _keep_to_booked_entries(parser.tree)
    entries = iter(parser.get_transactions())
    statements = parser.tree.findall(".//{*}Stmt") or parser.tree.findall(".//{*}Rpt")
    for statement, facts in zip(statements, parser.get_statement_info(), strict=True):
        account = facts["IBAN"] or statement.findtext("{*}Acct/{*}Id/{*}Othr/{*}Id", "")
        currency = facts["Currency"] or next((each.get("Ccy") for each in statement.iter("{*}Amt")), "")
        if facts["OpeningBalance"]:
            yield _balance(account, facts["OpeningBalanceDate"], OPENING, facts["OpeningBalance"], currency)
        for each in islice(entries, len(statement.findall("{*}Ntry"))):
            is_paid_out = each["CreditDebitIndicator"] == "DBIT"
            yield StatementRow(
                account,
                (each["BookingDate"] or each["ValueDate"] or "")[:10],
                Decimal(each["Amount"]) * (-1 if is_paid_out else 1),
                each.get("CreditorName" if is_paid_out else "DebtorName"),
                each.get("RemittanceInformationFull") or each["AdditionalEntryInformation"],
                currency,
                status=each["Status"],
            )
        if facts["ClosingBalance"]:
            yield _balance(account, facts["ClosingBalanceDate"], CLOSING, facts["ClosingBalance"], currency)


def _keep_to_booked_entries(document: Any) -> None:
    """Have the library give one amount for each entry, as it was booked.

    Left alone, it gives the amounts in the details, which may be in another currency, or else the whole of a
    batch once for each of its payments. It also knows an opening balance by only one of its two codes.
    """
    for entry in document.findall(".//{*}Ntry"):
        details = entry.findall(".//{*}TxDtls")
        figures = [*entry.findall(".//{*}TxDtls//{*}Amt"), *entry.findall(".//{*}TxDtls//{*}CdtDbtInd")]
        for unwanted in details if len(details) > 1 else figures:
            unwanted.getparent().remove(unwanted)
    for code in document.findall(".//{*}Bal//{*}Cd"):
        code.text = "OPBD" if code.text == "PRCD" else code.text


def _balance(account: str, day: date | str, label: str, amount: Decimal | str, currency: str) -> StatementRow:
    written = _plain(day) if isinstance(day, date) else day[:10]
    return StatementRow(account, written, description=label, currency=currency, balance=Decimal(amount))


def _plain(day: date) -> date:
    return date(day.year, day.month, day.day)


# How each format begins, and its reader.
_FORMATS: dict[str, tuple[str, Callable[[str], Iterator[StatementRow]]]] = {
    "OFX": (r"(?is)\A\s*(?:OFXHEADER|<OFX>|<\?.*<OFX>)", _read_ofx),
    "QIF": (r"(?i)\A\s*!(?:Type:|Account|Option:)", _read_qif),
    "CAMT.053": (r"(?s)\A\s*<.*(?:camt\.05[23]|<BkToCstmrStmt)", _read_camt),
    "MT940": (r"(?ms)^:20:.*^:25:.*^:60[FM]:", _read_mt940),
}
