"""An import as the user's choices leave it: what was read, what it would do, and what it has to ask."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.errors import DeskError
from manager_desk.formats import listed
from manager_desk.importing.budget_lines import budget_namesakes
from manager_desk.importing.comparing import compare, compare_league_table
from manager_desk.importing.comparison import Comparison, Offer, Terms
from manager_desk.importing.financial_year import answered_start, needs_year, year_question
from manager_desk.importing.labels import Labels
from manager_desk.importing.leavers import missing_players
from manager_desk.importing.offers import LEAGUE_TABLE, SURVEY_REPLIES, in_turn, offers_of
from manager_desk.importing.playing import RECORD_TABLES, compare_absences, compare_players, compare_record
from manager_desk.importing.reading import (
    Read,
    context_of,
    is_of_players,
    leaves_open,
    read_sources,
    with_own_matches,
)
from manager_desk.importing.same_money.settling import SameMoneyCheck
from manager_desk.importing.sources import Source
from manager_desk.importing.spellings import Lookalike, likeness, similar_clubs, similar_lines
from manager_desk.importing.statements import compare_statement
from manager_desk.importing.surveys import compare_survey
from manager_desk.importing.votes import compare_votes
from manager_desk.importing.writing import write
from manager_desk.progress import stage
from manager_desk.records.absence_lists import LISTED_ABSENCES
from manager_desk.records.bank import TRANSACTIONS, LineRules, Rules
from manager_desk.records.club import Club
from manager_desk.records.finance import set_financial_year
from manager_desk.records.imports import IMPORTS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Context, Question
from manager_desk.storage.change import Change, Reader
from manager_desk.storage.identities import ACCOUNT_NAMES, CLUB_NAMES, LINE_NAMES, label_key
from manager_desk.storage.rehearsal import Rehearsal

MOST_OFFERED = 200  # merges; the rest can be made later
MOST_REHEARSED = 10_000  # matches that are stored on trial only to show their seasons


@dataclass(frozen=True)
class Choices:
    """All that the user has said so far."""

    sources: tuple[Source, ...]
    answers: Mapping[str, str] = field(default_factory=dict)  # to questions about the import as a whole
    merges: Mapping[Lookalike, bool] = field(default_factory=dict)
    rules: Rules | None = None  # None leaves the remembered ones
    is_refresh: bool = False


@dataclass(frozen=True, eq=False)
class ImportPlan:
    choices: Choices
    readings: Mapping[int, Reading]  # by the source's place among the choices
    refusals: Mapping[int, str]  # likewise, for wanted sources that cannot be read
    offers: tuple[Offer, ...]
    rules: Rules
    own_name: str  # that of the club, once imported
    today: pd.Timestamp
    unchanged: frozenset[int] = frozenset()  # the sources that a refresh finds as they were
    compared: frozenset[int] = frozenset()  # stored rows of accounts whose money a sheet may repeat
    questions: tuple[Question, ...] = ()  # about the import as a whole
    lookalikes: tuple[Lookalike, ...] = ()
    comparisons: tuple[Comparison, ...] = ()  # as they came out when the import was rehearsed
    placed: Mapping[int, pd.DataFrame] = field(default_factory=dict)  # a source's matches, with their seasons
    missing: tuple[int, ...] = ()  # the players whom a new squad list leaves out
    year_starts: int | None = None  # the financial year's first month, if this import settles it

    def answer(self, key: str) -> str | None:
        return next((question.answer for question in self.questions if question.key == key), None)

    def questions_about(self, number: int) -> list[Question]:
        """Those about one source: how to read it, and then how it bears on what is stored."""
        reading = self.readings.get(number)
        compared = (q for each in self.comparisons if each.offer.number == number for q in each.questions)
        asked = (*(reading.questions if reading else ()), *compared)
        return list({question.key: question for question in asked}.values())

    @property
    def open_questions(self) -> list[Question]:
        asked = (*(q for number in self.readings for q in self.questions_about(number)), *self.questions)
        return [question for question in asked if question.answer is None]

    @property
    def merges(self) -> list[Lookalike]:
        chosen = [each for each in self.lookalikes if self.choices.merges.get(each, each.is_likely)]
        own = self.answer("own")
        return chosen + ([Lookalike(CLUB_NAMES, (self.own_name,), (own,), True)] if own else [])

    def labels(self, reader: Reader) -> Labels:
        labels = Labels(reader)
        for merge in self.merges:
            labels.merge(merge.names, merge.keep, merge.drop)
        return labels

    def compare_in_turn(self, reader: Reader) -> Iterator[Comparison]:
        """Each is made when it is asked for, so it sees what earlier ones have stored."""
        labels = self.labels(reader)
        sheet_wins = self.choices.answers.get("conflicts") == "sheet"
        terms = Terms(labels, labels.club(self.own_name), self.today, sheet_wins)
        last_ids: dict[str, int] = {}
        for offer in self.offers:
            if offer.table is LEAGUE_TABLE:
                comparison = compare_league_table(offer, reader, terms)
            elif offer.table is TRANSACTIONS:
                comparison = compare_statement(offer, reader, terms)
            elif offer.table is SURVEY_REPLIES:
                comparison = compare_survey(offer, reader, is_refresh=self.choices.is_refresh)
            elif offer.table is VOTES:
                comparison = compare_votes(offer, reader, terms)
            elif offer.table is PLAYERS:
                comparison = compare_players(offer, reader, terms)
            elif offer.table is LISTED_ABSENCES:
                comparison = compare_absences(offer, reader, terms)
            elif offer.table in RECORD_TABLES:
                comparison = compare_record(offer, reader, terms)
            else:
                comparison = compare(offer, reader, terms)
            yield replace(comparison, last_id=last_ids.setdefault(offer.table.name, comparison.last_id))

    def settle_names(self, change: Change) -> None:
        if self.own_name and not change.document(Profile).name:
            change.amend(Profile, name=self.own_name)
        lines = change.known_names(LINE_NAMES)
        for merge in self.merges:
            if merge.names is not LINE_NAMES or label_key(merge.drop) in lines:
                change.merge(merge.names, merge.keep, merge.drop)

    def settle_year(self, change: Change) -> None:
        if self.year_starts:
            set_financial_year(self.year_starts).action(change)

    def settle_new_lines(self, change: Change) -> None:
        """Once the sheets are stored, so that new lines stand in the order of the accounts."""
        for merge in self.merges:
            if merge.names is LINE_NAMES:
                change.merge(merge.names, merge.keep, merge.drop)


def plan_import(club: Club, choices: Choices) -> ImportPlan:
    """Sheets of players are read last, since the matches date their columns and prove their goals."""
    rules = club.document(LineRules).rules if choices.rules is None else choices.rules
    sources = choices.sources
    wanted = [number for number, source in enumerate(sources) if source.is_wanted]
    last = [number for number in wanted if is_of_players(sources[number])]
    first = [number for number in wanted if number not in last]
    named = next((source.answers["club"] for source in sources if source.answers.get("club")), "")
    context = context_of(club, rules)
    plan = ImportPlan(choices, {}, {}, (), rules, club.name or named, club.today)
    plan = _with_first_read(club, plan, first, context)
    if last:
        context = with_own_matches(context, *_every_match(club, plan))
        plan = _with_read(club, plan, read_sources(club, sources, last, context, len(first)))
    return _with_missing_players(club, _rehearsed(club, plan))


def _with_first_read(club: Club, blank: ImportPlan, numbers: list[int], context: Context) -> ImportPlan:
    """Where a log leaves open its places, or whose goals come first, the other matches may settle that."""
    sources = blank.choices.sources
    readings, refusals = read_sources(club, sources, numbers, context)
    if context.year_starts is None:
        blank = _with_year(blank, readings)
    if blank.year_starts:
        context = replace(context, year_starts=blank.year_starts)
        undated = [number for number, each in readings.items() if needs_year(sources[number], each)]
        readings |= read_sources(club, sources, undated, context, len(numbers) - len(undated))[0]
    plan = _with_names(club, _with_read(club, blank, (readings, refusals)))
    for key in ("place", "scores"):
        unsure = [
            number for number, reading in readings.items() if leaves_open(sources[number], reading, key)
        ]
        if not unsure:
            continue
        others = replace(plan, offers=tuple(offer for offer in plan.offers if offer.number not in unsure))
        informed = with_own_matches(context, *_every_match(club, others))
        if informed.matches:
            readings |= read_sources(club, sources, unsure, informed, len(numbers) - len(unsure))[0]
            plan = _with_names(club, _with_read(club, blank, (readings, refusals)))
    return plan


def _with_year(plan: ImportPlan, readings: Mapping[int, Reading]) -> ImportPlan:
    """What one sheet says of the financial year holds for the others, such as a budget for "2026/27"."""
    answered = answered_start(plan.choices.sources)
    question = year_question(readings.values(), plan.choices.answers, plan.today)
    if answered or question is None or question.answer is None:
        return replace(plan, year_starts=answered)
    return replace(plan, year_starts=int(question.answer), questions=(*plan.questions, question))


def _with_read(club: Club, plan: ImportPlan, read: Read) -> ImportPlan:
    readings, refusals = read
    same_money = SameMoneyCheck(club, readings, plan.choices.sources)
    readings = same_money.sifted(readings)
    offers = list(
        map(same_money.marked, offers_of(readings, plan.choices.sources, club.names(ACCOUNT_NAMES)))
    )
    unchanged = _unchanged(club, offers) - same_money.unanswered if plan.choices.is_refresh else frozenset()
    readings = {**plan.readings, **readings}
    return replace(
        plan,
        readings={number: readings[number] for number in sorted(readings.keys() - unchanged)},
        refusals={**plan.refusals, **refusals},
        offers=tuple(in_turn([*plan.offers, *(offer for offer in offers if offer.number not in unchanged)])),
        unchanged=plan.unchanged | unchanged,
        compared=plan.compared | same_money.compared,
    )


def _every_match(club: Club, plan: ImportPlan) -> tuple[str, pd.DataFrame]:
    """The club's name, and the matches that are stored or coming in, with names as they will be."""
    with club.desk.file.reading() as reader:
        labels = plan.labels(reader)
    frames = [club.stored(MATCHES), *(offer.rows for offer in plan.offers if offer.table is MATCHES)]
    return labels.club(plan.own_name), labels.respell(MATCHES, pd.concat(frames, ignore_index=True))


def _unchanged(club: Club, offers: list[Offer]) -> frozenset[int]:
    """A refresh passes these over, so that an old export does not undo the one that replaced it."""
    imports = club.stored(IMPORTS)
    changed = {each.number for each in offers if each.superseded or not each.was_last_imported(imports)}
    return frozenset(each.number for each in offers) - changed


def _rehearsed(club: Club, plan: ImportPlan) -> ImportPlan:
    """Each sheet is stored in a copy of the club file, where the next is held against it."""
    with club.desk.file.reading() as reader:
        rehearsal = Rehearsal(reader, plan.today.date())
    comparisons = []
    match_ids = {}
    refusals = dict(plan.refusals)
    with closing(rehearsal):
        with suppress(DeskError):  # the user can still untick the merge, and storing gives the reason
            plan.settle_names(rehearsal)
        plan.settle_year(rehearsal)
        for comparison in plan.compare_in_turn(rehearsal):
            comparisons.append(comparison)
            shows_seasons = comparison.table is MATCHES and len(comparison.rows) <= MOST_REHEARSED
            later = {offer.table.name for offer in plan.offers[len(comparisons) :]}
            may_be_refused = comparison.table is LEAGUE_TABLE and not plan.open_questions
            gives_names = comparison.table in (PLAYERS, *RECORD_TABLES) and any(
                table.name in later for table in (*RECORD_TABLES, LISTED_ABSENCES)
            )
            if not (shows_seasons or may_be_refused or gives_names or comparison.table.name in later):
                continue
            try:
                ids = write(rehearsal, comparison, stage(club.progress, 1, 1))
            except DeskError as error:
                refusals[comparison.offer.number] = str(error)
                continue
            if shows_seasons:
                match_ids[comparison.offer.number] = ids
        matches = rehearsal.read(MATCHES) if match_ids else pd.DataFrame()
    placed = {number: matches.reindex(ids).reset_index(drop=True) for number, ids in match_ids.items()}
    return replace(plan, comparisons=tuple(comparisons), placed=placed, refusals=refusals)


def _with_names(club: Club, plan: ImportPlan) -> ImportPlan:
    """Ask which club is the user's, and find the names that may be other spellings."""
    with club.desk.file.reading() as reader:
        labels = Labels(reader)
    known = labels.clubs()
    own = labels.club(plan.own_name)

    def incoming(table: Table) -> pd.DataFrame:
        frames = [offer.rows for offer in plan.offers if offer.table is table]
        return labels.respell(table, pd.concat(frames) if frames else table.conform(pd.DataFrame()))

    matches, _, _, standings, ledger = map(incoming, (MATCHES, GROUNDS, VOTES, LEAGUE_TABLE, LEDGER))
    new = [name for name in labels.clubs()[len(known) :] if name != own]
    uses = pd.concat([matches.home, matches.away]).value_counts().to_dict()
    new.sort(key=lambda name: -uses.get(name, 0))  # of two new spellings, the commoner is kept
    lookalikes: list[Lookalike] = []
    if len(ledger):  # equal figures in a side sheet are no sign that a line has been renamed
        stored = club.stored(LEDGER).drop(list(plan.compared))
        lookalikes += budget_namesakes(stored, ledger)
        settled = {label for each in lookalikes for label in (each.keep, each.drop)}
        lookalikes += similar_lines(stored, ledger, settled)
    every_match = pd.concat([club.stored(MATCHES), matches]) if new or len(matches) else matches
    has_matches = ((every_match.home == own) | (every_match.away == own)).any()
    in_table = set(standings.club)
    if len(matches) and not has_matches:
        why = f"None of these matches is {own}'s by that name. " if own else ""
        plan = _asking_whose(plan, own, why, sorted({*matches.home, *matches.away}))
        known = [name for name in known if name != own]
    elif in_table and own not in in_table:
        why = f"{own} is not in this table by that name. " if own else ""
        plan = _asking_whose(plan, own, why, sorted(in_table.intersection(new) if has_matches else in_table))
        new = [name for name in new if name != plan.answer("own")]
    elif own and own not in known:
        known.append(own)
    for each in similar_clubs(known, new, every_match) if new else ():
        # A league table lists each club once, so a name that resembles a missing club stands for it.
        is_missing = each.drop[0] in in_table and each.keep[0] not in in_table
        lookalikes.append(each._replace(is_likely=True) if is_missing else each)
    lookalikes.sort(key=lambda each: not each.is_likely)
    return replace(plan, lookalikes=tuple(lookalikes[:MOST_OFFERED]))


def _asking_whose(plan: ImportPlan, own: str, why: str, clubs: list[str]) -> ImportPlan:
    """The one club whose name is most like the user's is chosen in advance."""
    alike = {name: likeness(own, name) for name in clubs}
    best = [name for name in clubs if alike[name] == max(1, *alike.values())]
    answer = best[0] if len(best) == 1 else None
    if (given := plan.choices.answers.get("own")) is not None:
        answer = given if given in clubs else ""
    choices = {"": "None of them", **{name: name for name in clubs}}
    question = Question("own", f"{why}Which club is yours?", choices, answer)
    return replace(plan, questions=(*plan.questions, question), own_name=own or answer or "")


def _with_missing_players(club: Club, plan: ImportPlan) -> ImportPlan:
    missing = missing_players(club, plan.comparisons)
    if missing.empty:
        return plan
    choices = {"stay": "No, still in the squad", "left": "Yes, left the club"}
    text = f"This squad list does not have {listed(missing.name.tolist(), 4)}. Have they left?"
    question = Question("missing", text, choices, plan.choices.answers.get("missing"))
    return replace(plan, questions=(*plan.questions, question), missing=tuple(missing.index.tolist()))
