"""A planned import as one edit."""

from manager_desk.errors import DeskError
from manager_desk.formats import counted
from manager_desk.importing.balances import Balance
from manager_desk.importing.comparing import Comparison, Transactions
from manager_desk.importing.memory import ABOUT_THE_LAYOUT, header_keys, layout_key
from manager_desk.importing.overlaps import REPEATS
from manager_desk.importing.plan import Plan
from manager_desk.importing.sources import PASTED, Source
from manager_desk.progress import Progress, stage, unwatched
from manager_desk.records.edits import Edit
from manager_desk.records.imports import (
    ImportAnswers,
    KnownLayout,
    KnownPayments,
    LastImport,
    LineRules,
    PickedHeader,
)
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.players import PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.storage.change import Change

ROWS_AT_A_TIME = 2500  # between two chances to cancel; each is copied several times on its way


def to_edit(plan: Plan, progress: Progress = unwatched) -> Edit:
    """It compares afresh, since another window may have written, and returns each source's comparison."""
    if plan.refusals or plan.open_questions:
        raise DeskError(next(iter(plan.refusals.values()), None) or plan.open_questions[0].text)

    def store(change: Change) -> dict[int, Comparison]:
        if plan.own_name and not change.document(Profile).name:
            change.amend(Profile, name=plan.own_name)
        for merge in plan.merges:
            change.merge(merge.names, merge.keep, merge.drop)
        _adopt_scale(change, plan)
        stored: dict[int, Comparison] = {}
        for number, comparison in plan.comparisons(change):
            step = stage(progress, len(stored) / len(plan.readings), (len(stored) + 1) / len(plan.readings))
            rows = LastImport.of(comparison.rows, _store_rows(change, comparison, step))
            _remember(change, plan.choices.sources[number], rows)
            if comparison.transactions:
                _store_transactions(change, comparison.transactions)
            stored[number] = comparison
        if plan.answer("missing") == "left":
            change.update(PLAYERS, {player: {"left": plan.today} for player in plan.missing})
        if plan.balance and plan.answer("balance") == "yes":
            _adopt_balance(change, plan.balance)
        if plan.choices.rules is not None:
            change.save(LineRules(rules=plan.rules))
        progress(1)
        return stored

    return Edit(_label(plan), store, backup="before an import")


def _label(plan: Plan) -> str:
    if plan.choices.is_refresh:
        return "Refresh from my spreadsheets"
    paths = {plan.choices.sources[number].path for number in plan.readings}
    names = [path.name if path else PASTED.lower() for path in paths]
    return f"Import {names[0] if len(names) == 1 else counted(len(names), 'file')}"


def _adopt_scale(change: Change, plan: Plan) -> None:
    """A club goes on typing marks on the scale of its first squad list."""
    for reading in plan.readings.values():
        scale = next((question.answer for question in reading.questions if question.key == "marks"), None)
        if (
            scale in ("10", "20")
            and (reading.rows.pool == "squad").any()
            and change.read(PLAYERS, "squad").empty
        ):
            from manager_desk.records.squad import Judging  # the squad's models load slowly

            change.amend(Judging, scale=int(scale))


def _adopt_balance(change: Change, balance: Balance) -> None:
    from manager_desk.records.finance import FinanceSettings  # the books' models load slowly

    change.amend(FinanceSettings, balance=balance.amount, balance_on=balance.day.date())


def _store_rows(change: Change, comparison: Comparison, progress: Progress) -> list[int]:
    """Returns the id of each of the sheet's rows."""
    added, updates = comparison.added, comparison.updates
    total, new_ids = len(added) + len(updates), []
    for start in range(0, len(updates), ROWS_AT_A_TIME):
        progress(start / total)
        change.update(comparison.table, updates.iloc[start : start + ROWS_AT_A_TIME])
    for start in range(0, len(added), ROWS_AT_A_TIME):
        progress((len(updates) + start) / total)
        new_ids += change.add(comparison.table, comparison.rows.iloc[added[start : start + ROWS_AT_A_TIME]])
    ids = comparison.ids.to_numpy("int64", copy=True)
    ids[added] = new_ids
    return ids.tolist()


def _store_transactions(change: Change, transactions: Transactions) -> None:
    """A line goes with the last of its amounts."""
    change.save(KnownPayments(rows=LastImport.of(transactions.known, transactions.known.index.tolist())))
    if transactions.emptied:
        lines = change.read(LEDGER).line_id
        change.delete(LEDGER, transactions.emptied)
        change.delete(LINES, set(lines[transactions.emptied]) - set(lines.drop(transactions.emptied)))


def _remember(change: Change, source: Source, rows: LastImport) -> None:
    if source.is_header_picked:
        keys = header_keys(source.found.layout.block)
        for key in change.documents(PickedHeader).keys() & keys.values():
            change.discard(PickedHeader, key)
        change.save(PickedHeader(), keys[source.found.layout.at])
    answers = {key: answer for key, answer in source.answers.items() if key in ABOUT_THE_LAYOUT}
    if source.is_remapped:
        known = KnownLayout(table=source.found.table or "", roles=dict(source.found.roles), answers=answers)
        change.save(known, layout_key(source.found.layout))
    elif answers:
        change.save(KnownLayout(answers=answers), layout_key(source.found.layout))
    if source.path:
        lasting = {key: answer for key, answer in source.answers.items() if key != REPEATS}
        change.save(ImportAnswers(answers=lasting), source.title)
        change.save(rows, source.rows_key)
