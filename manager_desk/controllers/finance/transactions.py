"""The bank's transactions as a list, and the rules that give each its line of the books."""

from dataclasses import dataclass
from itertools import takewhile

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.finance.accounts import line_names
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.names import name_key
from manager_desk.formats import Formats, counted
from manager_desk.queries.finance.books import transactions
from manager_desk.records.bank import TRANSACTIONS, LineRules
from manager_desk.records.club import Club
from manager_desk.records.imports import IMPORTS
from manager_desk.records.ledger import LINES, line_labels
from manager_desk.sheets.rules import matches_rule

LISTED = Table(
    "transactions",
    (
        *TRANSACTIONS.only("date", "description", "value", "line", "account", "balance").columns,
        Column("sheet", label="From"),
    ),
    "transaction",
)
RULE_WORDS = Column("words", help="As they appear in the description; case does not matter", required=True)
LINE = Column("line", help="A line of the books, or a new name", required=True)
RULES = Table("rules", (RULE_WORDS, LINE), "rule")


@dataclass(frozen=True)
class TransactionsView:
    headline: Headline
    sheet: TitledTable
    rules: TitledTable  # by their words
    lines: pd.DataFrame  # as stored, by the names under which they are offered

    def line_called(self, name: str) -> tuple[str, str | None, str | None]:
        """Its name, side and group. Any other name is a new line, whose money decides its side."""
        found = self.lines[self.lines.index.map(name_key) == name_key(name)]
        if found.empty:
            return name, None, None
        side, group, indicator = line_labels(found)[0]
        return indicator or name, side, group


def transactions_view(club: Club) -> TransactionsView:
    """The latest first. Transfers between the club's own accounts are greyed."""
    rows = transactions(club).iloc[::-1].sort_values("date", ascending=False, kind="stable")
    rows = rows.assign(
        sheet=rows.import_id.map(club.stored(IMPORTS).title),
        tone=pd.Series("muted", rows.index[rows.is_transfer]),
    )
    lines = club.table(LINES)
    lines = lines[~lines.is_total & lines.unit.isna() & (lines.side != "other")]
    rules = pd.DataFrame(club.document(LineRules).rules, columns=RULES.names).set_index("words", drop=False)
    return TransactionsView(
        _headline(club, rows),
        TitledTable("Transactions", LISTED, rows),
        TitledTable("Rules", RULES, rules),
        lines.set_axis(line_names(lines)),
    )


def shown_total(formats: Formats, rows: pd.DataFrame) -> str:
    """Of whatever a search has left in view."""
    money_in = formats.money(rows.value.clip(lower=0).sum(), exact=True)
    money_out = formats.money(-rows.value.clip(upper=0).sum(), exact=True)
    return f"{counted(len(rows), 'transaction')}: {money_in} in and {money_out} out."


def suggested_words(transaction: pd.DataFrame) -> str:
    """The start of its description, up to any word with a digit, which is usually a reference."""
    words = transaction.description.fillna("").iloc[0].split()
    return " ".join(takewhile(lambda word: not any(map(str.isdigit, word)), words)) or " ".join(words)


def rule_reach(rows: pd.DataFrame, words: str) -> str:
    if not words.strip():
        return ""
    count = int((matches_rule(words, rows.description) & ~rows.is_reassigned).sum())
    return f"It applies to {counted(count, 'stored transaction')}. Any that you reassigned by hand stay."


def _headline(club: Club, rows: pd.DataFrame) -> Headline:
    if rows.empty:
        return Headline("Import a bank statement, and its transactions are listed here.")
    first, last = map(club.formats.day, (rows.date.min(), rows.date.max()))
    sentence = f"The statements hold {counted(len(rows), 'transaction')}, from {first} to {last}."
    text = "They give the cash. Their lines count in the result only in months that the accounts lack."
    return Headline(sentence, notices=(Notice(text),))
