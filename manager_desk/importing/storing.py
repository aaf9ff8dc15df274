"""A planned import as one edit."""

from manager_desk.errors import DeskError
from manager_desk.formats import counted
from manager_desk.importing.accounts import REPEATS
from manager_desk.importing.comparison import DELETED, Comparison
from manager_desk.importing.memory import ABOUT_THE_LAYOUT, header_keys, layout_key
from manager_desk.importing.plan import ImportPlan
from manager_desk.importing.playing import NEWCOMERS
from manager_desk.importing.replacing import REPLACES
from manager_desk.importing.same_money.settling import SAME_MONEY, remember_same_money
from manager_desk.importing.sources import PASTED, Source
from manager_desk.importing.votes import SECOND_POLL
from manager_desk.importing.writing import write
from manager_desk.progress import Progress, stage, unwatched
from manager_desk.records.bank import LineRules
from manager_desk.records.edits import Edit
from manager_desk.records.imports import ImportAnswers, KnownLayout, PickedHeader
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import Judging
from manager_desk.storage.change import Change

# These answers hold for the sheet as it is today, so a refresh asks again.
_FOR_ONCE = (
    REPEATS,
    REPLACES,
    DELETED,
    "disagrees",
    "unreadable",
    "future",
    "far_dates",
    NEWCOMERS,
    SECOND_POLL,
    SAME_MONEY,  # which is remembered apart, as an answer in advance
)


def to_edit(plan: ImportPlan, progress: Progress = unwatched) -> Edit:
    """It compares afresh, since another window may have written, and returns the comparisons."""
    if plan.refusals or plan.open_questions:
        raise DeskError(next(iter(plan.refusals.values()), None) or plan.open_questions[0].text)

    def store(change: Change) -> list[Comparison]:
        plan.settle_names(change)
        _adopt_scale(change, plan)
        plan.settle_year(change)
        stored = []
        for done, comparison in enumerate(plan.compare_in_turn(change)):
            write(change, comparison, stage(progress, done / len(plan.offers), (done + 1) / len(plan.offers)))
            stored.append(comparison)
        plan.settle_new_lines(change)
        for number, reading in plan.readings.items():
            _remember(change, plan.choices.sources[number])
            remember_same_money(change, plan.choices.sources[number], reading)
        if plan.answer("missing") == "left":
            change.update(PLAYERS, {player: {"left": plan.today} for player in plan.missing})
        if plan.choices.rules is not None:
            change.save(LineRules(rules=plan.rules))
        progress(1)
        return stored

    return Edit(_label(plan), store, backup="before an import")


def _label(plan: ImportPlan) -> str:
    if plan.choices.is_refresh:
        return "Refresh from my spreadsheets"
    paths = {plan.choices.sources[number].path for number in plan.readings}
    names = [path.name if path else PASTED.lower() for path in paths]
    return f"Import {names[0] if len(names) == 1 else counted(len(names), 'file')}"


def _adopt_scale(change: Change, plan: ImportPlan) -> None:
    """A club goes on typing marks on the scale of its first squad list."""
    for reading in plan.readings.values():
        scale = next((question.answer for question in reading.questions if question.key == "marks"), None)
        if (
            scale in ("10", "20")
            and (reading.rows.pool == "squad").any()
            and change.read(PLAYERS, "squad").empty
        ):
            change.amend(Judging, scale=int(scale))


def _remember(change: Change, source: Source) -> None:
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
        lasting = {
            key: answer for key, answer in source.answers.items() if key.partition(":")[0] not in _FOR_ONCE
        }
        change.save(ImportAnswers(answers=lasting), source.title)
