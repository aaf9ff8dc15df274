"""An import as the user's choices leave it: what was read, and every question that it raises."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.errors import DeskError
from manager_desk.formats import counted, listed
from manager_desk.importing.balances import Balance, bank_balance
from manager_desk.importing.comparing import Comparison, Terms, compare
from manager_desk.importing.labels import Labels
from manager_desk.importing.payments import sum_payments
from manager_desk.importing.sources import Source
from manager_desk.importing.spellings import Lookalike, likeness, similar_clubs, similar_lines
from manager_desk.progress import stage
from manager_desk.records.club import Club
from manager_desk.records.finance import MOST_MONEY, FinanceSettings
from manager_desk.records.imports import PAYMENTS, KnownPayments, LastImport, LineRules, Rules
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS
from manager_desk.records.tables import TABLES
from manager_desk.sheets.reading import Reading, read_table
from manager_desk.sheets.sheet import Context, Question
from manager_desk.storage.change import Reader
from manager_desk.storage.identities import CLUB_NAMES, label_key

MOST_OFFERED = 200  # merges; the rest can be made later


@dataclass(frozen=True)
class Choices:
    """All that the user has said so far."""

    sources: tuple[Source, ...]
    answers: Mapping[str, str] = field(default_factory=dict)  # to questions about the import as a whole
    merges: Mapping[Lookalike, bool] = field(default_factory=dict)
    rules: Rules | None = None  # None leaves the remembered ones
    is_refresh: bool = False


@dataclass(frozen=True, eq=False)
class Plan:
    choices: Choices
    readings: Mapping[int, Reading]  # by the source's place among the choices
    refusals: Mapping[int, str]  # likewise, for wanted sources that cannot be read
    rules: Rules
    own_name: str  # that of the club, once imported
    today: pd.Timestamp
    questions: tuple[Question, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()
    missing: tuple[int, ...] = ()  # the players whom a new squad list leaves out
    balance: Balance | None = None  # in the bank, by its statements

    def answer(self, key: str) -> str | None:
        return next((question.answer for question in self.questions if question.key == key), None)

    @property
    def open_questions(self) -> list[Question]:
        asked = (*(q for reading in self.readings.values() for q in reading.questions), *self.questions)
        return [question for question in asked if question.answer is None]

    @property
    def merges(self) -> list[Lookalike]:
        chosen = [each for each in self.lookalikes if self.choices.merges.get(each, each.is_likely)]
        own = self.answer("own")
        return chosen + ([Lookalike(CLUB_NAMES, (self.own_name,), (own,), True)] if own else [])

    def comparisons(self, reader: Reader) -> Iterator[tuple[int, Comparison]]:
        """Each is made when it is asked for, so it sees what earlier ones have stored."""
        labels, earlier = Labels(reader), reader.documents(LastImport)
        for merge in self.merges:
            labels.merge(merge.names, merge.keep, merge.drop)
        sheet_wins = self.choices.answers.get("conflicts") == "sheet"
        terms = Terms(labels, labels.club(self.own_name), self.today, self.choices.is_refresh, sheet_wins)
        payments = reader.document(KnownPayments).rows.rows(PAYMENTS)
        for number, reading in self.readings.items():
            source, stored = self.choices.sources[number], reader.read(reading.table)
            if reading.payments is None:
                yield number, compare(reading, stored, earlier.get(source.rows_key, LastImport()), terms)
                continue
            answer = self.choices.answers.get("held")
            summed, transactions = sum_payments(reading, source, payments, stored, labels, answer)
            payments = transactions.known
            yield number, replace(compare(summed, stored, LastImport(), terms), transactions=transactions)


def plan_import(club: Club, choices: Choices) -> Plan:
    rules = club.document(LineRules).rules if choices.rules is None else choices.rules
    squad, today = club.stored(PLAYERS, "squad"), club.today.date()
    readings, refusals = {}, {}
    for number, source in enumerate(choices.sources):
        progress = stage(club.progress, number / len(choices.sources), (number + 1) / len(choices.sources))
        is_ours = partial(_stands_for, club, source.answers.get("club") or club.name)
        context = Context(
            today, club.name, len(squad) > 0, is_ours, source.answers, dict(rules), progress, club.formats
        )
        try:
            if source.is_wanted:
                reading = read_table(source.found, context)
                readings[number] = replace(reading, table=TABLES[reading.table.name])
        except DeskError as error:
            refusals[number] = str(error)
    named = next((source.answers["club"] for source in choices.sources if source.answers.get("club")), "")
    plan = Plan(choices, readings, refusals, rules, club.name or named, club.today)
    plan = _with_transactions(club, _with_names(club, plan))
    return _with_missing_players(club, plan, squad[squad.left.isna()])


def _stands_for(club: Club, own: str, name: str) -> bool:
    present = [club.names(CLUB_NAMES).get(key, key) for key in (label_key((own,)), label_key((name,)))]
    return present[0] == present[1] or likeness(own, name) == 2


def _with_names(club: Club, plan: Plan) -> Plan:
    """Ask which club is the user's, and find the names that may be other spellings."""
    with club.desk.file.reading() as reader:
        labels = Labels(reader)
    known, own = labels.clubs(), labels.club(plan.own_name)

    def incoming(table: Table) -> pd.DataFrame:
        frames = [reading.rows for reading in plan.readings.values() if reading.table is table]
        return labels.respell(table, pd.concat(frames) if frames else table.conform(pd.DataFrame()))

    matches, _, _, ledger = map(incoming, (MATCHES, GROUNDS, VOTES, LEDGER))
    new = [name for name in labels.clubs()[len(known) :] if name != own]
    lookalikes = list(similar_lines(club.stored(LEDGER), ledger)) if len(ledger) else []
    every_match = pd.concat([club.stored(MATCHES), matches]) if new or len(matches) else matches
    if len(matches) and not ((every_match.home == own) | (every_match.away == own)).any():
        question = _whose_club(own, sorted({*matches.home, *matches.away}), plan.choices.answers.get("own"))
        plan = replace(plan, questions=(question,), own_name=own or question.answer or "")
        known = [name for name in known if name != own]
    elif own and own not in known:
        known.append(own)
    lookalikes += similar_clubs(known, new, every_match) if new else ()
    lookalikes.sort(key=lambda each: not each.is_likely)
    return replace(plan, lookalikes=tuple(lookalikes[:MOST_OFFERED]))


def _whose_club(own: str, clubs: list[str], given: str | None) -> Question:
    """The one club whose name is most like the user's is chosen in advance."""
    alike = {name: likeness(own, name) for name in clubs}
    best = [name for name in clubs if alike[name] == max(1, *alike.values())]
    answer = best[0] if len(best) == 1 else None
    if given is not None:
        answer = given if given in clubs else ""
    why = f"None of these matches is {own}'s by that name. " if own else ""
    choices = {"": "None of them", **{name: name for name in clubs}}
    return Question("own", f"{why}Which club is yours?", choices, answer)


def _with_transactions(club: Club, plan: Plan) -> Plan:
    """Ask whether they are known ones over again, and whether a figure from the books includes them."""
    dated = {number: reading for number, reading in plan.readings.items() if reading.payments is not None}
    if not dated:
        return plan
    with club.desk.file.reading() as reader:
        compared = replace(plan, readings=dated).comparisons(reader)
        found = {number: each.transactions for number, each in compared if each.transactions}
    asking = {
        number: replace(dated[number], questions=(*dated[number].questions, each.question))
        for number, each in found.items()
        if each.question
    }
    plan = replace(plan, readings={**plan.readings, **asking})
    held = sum(each.held for each in found.values())
    if any(each.payments is not None and each.payments.balance.notna().any() for each in dated.values()):
        plan = _with_balance(club, plan, bank_balance(found[max(found)].known))
    text = (
        f"The books already hold {counted(held, 'figure')} for these lines and months. What should be done?"
    )
    choices = {
        "keep": "Keep the books' figures",
        "add": "Add the transactions",
        "replace": "Replace the figures",
    }
    question = Question("held", text, choices, plan.choices.answers.get("held"))
    return replace(plan, questions=(*plan.questions, question)) if held else plan


def _with_balance(club: Club, plan: Plan, balance: Balance | None) -> Plan:
    """The statements' balance is taken, unless the club file has a later one."""
    # slow to load

    settings, formats = club.document(FinanceSettings), club.formats
    typed_on = None if settings.balance is None else pd.Timestamp(settings.balance_on or club.today)
    if (
        balance is None
        or (typed_on is not None and typed_on > balance.day)
        or abs(balance.amount) > MOST_MONEY
    ):
        return plan
    held = f"{formats.money(balance.amount, exact=True)} in {counted(balance.accounts, 'account')}"
    text = f"The statements so far leave {held} on {formats.day(balance.day)}. Is that the bank balance?"
    choices = {"yes": "Yes, use it for Cash", "no": "No"}
    question = Question("balance", text, choices, plan.choices.answers.get("balance", "yes"))
    return replace(plan, questions=(*plan.questions, question), balance=balance)


def _with_missing_players(club: Club, plan: Plan, squad: pd.DataFrame) -> Plan:
    """A list that has been imported before answers only for the players that it had then."""
    players = {number: reading for number, reading in plan.readings.items() if reading.table is PLAYERS}
    lists = {number: reading for number, reading in players.items() if (reading.rows.pool != "scouted").any()}
    if squad.empty or not lists:
        return plan
    with club.desk.file.reading() as reader:
        found = [comparison.ids for _, comparison in replace(plan, readings=lists).comparisons(reader)]
        earlier = reader.documents(LastImport)
    missing = squad.drop(pd.concat(found), errors="ignore")
    keys = [plan.choices.sources[number].rows_key for number in lists]
    if all(key in earlier for key in keys):
        missing = missing[missing.index.isin([player for key in keys for player in earlier[key].ids])]
    if missing.empty:
        return plan
    names = missing.name.tolist()
    who = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3:,} others"])
    choices = {"stay": "No, still in the squad", "left": "Yes, left the club"}
    text = f"This squad list does not have {who}. Have they left?"
    question = Question("missing", text, choices, plan.choices.answers.get("missing"))
    return replace(plan, questions=(*plan.questions, question), missing=tuple(missing.index.tolist()))
