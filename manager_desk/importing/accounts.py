"""Which bank account a statement belongs to.

Statements of one account agree about the days that both cover, and one's balance runs on into the next.
Two accounts may be charged the same fee on the same day, but differ in the rest.
"""

import re
from collections.abc import Collection, Mapping
from enum import IntEnum, auto
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import HALF_A_PENNY
from manager_desk.engine.names import name_key
from manager_desk.formats import counted
from manager_desk.importing.pairing import Pass, always, pair_cleared, pair_in_passes, pair_transactions
from manager_desk.importing.sources import Source
from manager_desk.sheets import vocabulary
from manager_desk.sheets.sheet import Question
from manager_desk.storage.identities import Label

REPEATS = "repeats"  # the key of the question
FEW = 2  # transactions that two accounts may well have alike: a fee, and a transfer between them
MOSTLY = 4  # how many must agree for each that does not
FAMILIAR = 0.5  # about this share of an account's transactions, at the least, are on lines that recur
SHORTEST_NUMBER = 4  # digits; a card's statement shows no more
_DATE_OR_COPY = re.compile(r"\d{1,4}|(?:19|20)\d{4}(?:\d\d)*|\d{4}(?:19|20)\d\d")  # in the name of a file
# A bank gives the statements of all its accounts such a name.
_ANY_STATEMENT = {"account", "bank", "data", "download", "export", "statement", "statements", "transactions"}


class Verdict(IntEnum):
    SAME = auto()
    LIKELY_SAME = auto()
    UNCLEAR = auto()
    LIKELY_OTHER = auto()
    OTHER = auto()


class Account(NamedTuple):
    name: str
    other_names: tuple[str, ...] = ()  # of accounts that the statement shows to be this one
    question: Question | None = None


class _Evidence(NamedTuple):
    """The better sorts first."""

    verdict: Verdict
    strength: float  # the less, the stronger
    account: str
    alike: pd.Series  # the ids of the account's transactions that the statement has too


def choose_account(
    new: pd.DataFrame, stated: str | None, source: Source, known: pd.DataFrame, spellings: Mapping[str, Label]
) -> Account:
    """`known` are the transactions of the possible accounts, with their imports' title, first and last.

    `stated` is the account's number or name on the statement, and `spellings` those that the club file knows.
    """
    if stated and name_key(stated) in spellings:
        return Account(str(spellings[name_key(stated)][0]))
    name = stated or _name_from_file(source.path)
    found = sorted(
        (
            _weigh(new, rows, name, source.title, [key for key in spellings if spellings[key] == (account,)])
            for account, rows in known.groupby("account")
        ),
        key=lambda each: each[:3],
    )
    same = []
    question = None
    if found and found[0].verdict is Verdict.SAME:
        same = _joined(found)
    elif found and found[0].verdict is not Verdict.OTHER:
        question = _question(found, source.answers.get(REPEATS), known)
        named = [each.account for each in found if each.account == question.answer]
        same = _joined(found) if question.answer in ("same", None) else named
    if not same:
        return Account(stated or _unused(name, spellings), question=question)
    return Account(same[0], (*same[1:], *([stated] if stated else [])), question)


def covered_days(account: pd.DataFrame, days: pd.Series) -> pd.Series:
    """Which days lie strictly within one of the account's statements, which may be cut in mid-day."""
    spans = account[["first", "last"]].drop_duplicates()
    within = [days.between(first, last, "neither") for first, last in spans.itertuples(index=False)]
    return pd.Series(np.any(within, axis=0), days.index, bool)


def pair_with_account(new: pd.DataFrame, account: pd.DataFrame, title: str) -> pd.Series:
    """The account's transactions that the sheet with that title has too, on their days or close by.

    A weekly fee is also an equal amount a few days apart, so the pairs must be missing where they are due.
    """
    alike = pair_transactions(new, account)
    others = account[(account.title != title) | is_cleared(account, new)].drop(alike, errors="ignore")
    cleared = pair_cleared(new.drop(alike.index), others)
    is_due = others.date[cleared].between(new.date.min(), new.date.max(), "neither").to_numpy()
    is_due = is_due | covered_days(account, new.date[cleared.index]).to_numpy()
    cleared = cleared if is_due.sum() > FEW else cleared[is_due]
    if cleared.empty:
        return alike
    both = pd.concat([alike, cleared])
    is_borne_out = len(both) > max(FEW, MOSTLY * min(_unexplained(new, account, both)))
    return both if is_borne_out and new.value[both.index].nunique() > FEW else alike


def is_cleared(stored: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    """Which stored rows have the bank's day and balance, though they may have come from this list."""
    return stored.balance.notna() & bool(new.balance.isna().all())


def _weigh(new: pd.DataFrame, account: pd.DataFrame, name: str, title: str, names: list[str]) -> _Evidence:
    alike = pair_with_account(new, account, title)
    balances = _agreeing(new.balance[alike.index], account.balance[alike])
    numbers = [number for number in map(_number, names) if number]
    familiar = np.sqrt(new.line.isin(account.line).mean() * account.line.isin(new.line).mean())
    is_named_alike = _is_telling(name) and name_key(name) in (
        *names,
        name_key(_name_from_file(Path(account.account.iloc[0]))),
    )
    if _number(name) and numbers:
        is_same = any(_same_number(_number(name), each) for each in numbers) or (balances or 0) > FEW
        verdict = Verdict.SAME if is_same else Verdict.OTHER
    elif balances:
        verdict = Verdict.SAME
    elif len(alike):
        verdict = _by_overlap(new, account, alike, title, balances_differ=balances == 0)
    else:
        verdict = _without_overlap(new, account, title, is_alike=is_named_alike or familiar >= FAMILIAR)
    return _Evidence(verdict, -(len(alike) + is_named_alike + familiar), account.account.iloc[0], alike)


def _by_overlap(
    new: pd.DataFrame, account: pd.DataFrame, alike: pd.Series, title: str, *, balances_differ: bool
) -> Verdict:
    if balances_differ and len(alike) <= FEW:  # many alike are a cash book with a new opening balance
        return Verdict.LIKELY_OTHER
    fewer, more = sorted(_unexplained(new, account, alike))
    is_same_sheet = (account.title[alike] == title).any()
    if is_same_sheet and not more:
        return Verdict.SAME
    if len(alike) >= MOSTLY * more or (is_same_sheet and len(alike) + _corrected(new, account, alike) > more):
        return Verdict.LIKELY_SAME
    return Verdict.LIKELY_OTHER if fewer > len(alike) else Verdict.UNCLEAR


def _without_overlap(new: pd.DataFrame, account: pd.DataFrame, title: str, *, is_alike: bool) -> Verdict:
    """No transaction is in both."""
    earlier = account[account.title == title]
    if len(new.merge(earlier[["date", "description"]].drop_duplicates())) == len(new) == len(earlier):
        return Verdict.LIKELY_SAME  # the same sheet, with every amount corrected
    if _runs_on(account, new) or _runs_on(new, account):
        return Verdict.SAME
    if any(_unexplained(new, account, pd.Series(dtype="int64"))):
        return Verdict.OTHER
    have_balances = new.balance.notna().any() and account.balance.notna().any()
    return Verdict.LIKELY_OTHER if have_balances and not is_alike else Verdict.LIKELY_SAME


def _corrected(new: pd.DataFrame, account: pd.DataFrame, alike: pd.Series) -> int:
    """How many of the other transactions differ from one of the account's only in amount, or only in day."""
    known = account[account.date.between(new.date.min(), new.date.max())].drop(alike)
    passes: list[Pass] = [(["date", "description"], always), (["value", "description"], always)]
    return len(pair_in_passes(new.drop(alike.index), known, passes))


def _runs_on(earlier: pd.DataFrame, later: pd.DataFrame) -> bool:
    """Whether the later rows start from a balance on which the earlier ones stop, or break off."""
    start = later.date.min()
    before = earlier[earlier.date <= start]
    following = earlier.date[earlier.date > start].min()
    closing = before.balance[before.date == before.date.max()].dropna()
    opening = (later.balance - later.value)[later.date == start]
    return bool(opening.round(2).isin(closing.round(2)).any()) and not following < later.date.max()


def _unexplained(new: pd.DataFrame, account: pd.DataFrame, alike: pd.Series) -> tuple[int, int]:
    """How many of the statement's transactions the account should have and has not, and the reverse.

    On a day that either may have been cut, that takes a transaction on each side that the other lacks.
    A page of a cash book, with only receipts or only payments, answers for those alone.
    """
    ways = set(np.sign(new.value)) & set(np.sign(account.value)) if len(alike) > FEW else {-1, 0, 1}
    only_new = new.date.drop(alike.index)[np.sign(new.value).isin(ways)]
    only_known = account.date.drop(alike)[np.sign(account.value).isin(ways)]
    within = only_known.between(new.date.min(), new.date.max(), "neither")
    return (
        int((covered_days(account, only_new) | only_new.isin(only_known)).sum()),
        int((within | only_known.isin(only_new)).sum()),
    )


def _agreeing(first: pd.Series, second: pd.Series) -> int | None:
    """How many balances are equal; None if the statements do not both give any."""
    differences = np.abs(first.to_numpy() - second.to_numpy())
    return None if np.isnan(differences).all() else int((differences < HALF_A_PENNY).sum())


def _joined(found: list[_Evidence]) -> list[str]:
    """The first account, and any others that the statement links to it by repeating or continuing them.

    A transaction can repeat only one earlier one, so the surest account takes it.
    """
    accounts = [found[0].account]
    claimed = set(found[0].alike.index)
    for each in found[1:]:
        is_repeated = each.verdict is Verdict.LIKELY_SAME and len(each.alike) > 0
        if (each.verdict is Verdict.SAME or is_repeated) and claimed.isdisjoint(each.alike.index):
            accounts.append(each.account)
            claimed.update(each.alike.index)
    return accounts


def _question(found: list[_Evidence], given: str | None, known: pd.DataFrame) -> Question:
    best = found[0]
    text = f"Is this a statement of the account “{best.account}”?"
    if len(best.alike):
        example = known.line[best.alike.iloc[0]]
        text += f" They have {counted(len(best.alike), 'transaction')} in common, such as “{example}”."
    choices = {
        "same": "Yes, the same account",
        **{each.account: f"No, of “{each.account}”" for each in found[1:] if each.verdict < Verdict.OTHER},
        "other": "No, of a new account",
    }
    usual = {Verdict.LIKELY_SAME: "same", Verdict.LIKELY_OTHER: "other"}.get(best.verdict)
    return Question(REPEATS, text, choices, given if given in choices else usual)


def _name_from_file(path: Path | None) -> str:
    """ "current_2026-12 (1).csv" is a statement of "current"."""
    words = re.findall(r"[^\W_]+", path.stem if path else "")
    lasting = [
        word for word in words if not (_DATE_OR_COPY.fullmatch(word) or vocabulary.meaning("month", word))
    ]
    return " ".join(lasting) or "Bank account"


def _is_telling(name: str) -> bool:
    return not _ANY_STATEMENT.issuperset(vocabulary.words_of(name))


def _unused(name: str, taken: Collection[str]) -> str:
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if name_key(each) not in taken)


def _number(name: str) -> str:
    digits = re.sub(r"\D", "", name)
    return digits if len(digits) >= SHORTEST_NUMBER else ""


def _same_number(first: str, second: str) -> bool:
    """With or without a sort code, or the start of an IBAN."""
    return first.endswith(second) or second.endswith(first)
