"""Vote counts against the stored ones. A second poll for a day never replaces the first unasked."""

from dataclasses import replace

from manager_desk.importing.comparing import compare
from manager_desk.importing.comparison import Comparison, Offer, Terms
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.sheets.sheet import Question
from manager_desk.storage.change import Reader

SECOND_POLL = "second_poll"


def compare_votes(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    comparison = compare(offer, reader, terms)
    before = comparison.before
    if before.empty:
        return comparison
    origins = reader.read(origins_of(offer.table)).join(reader.read(IMPORTS).title, on="import_id")
    is_own = comparison.ids[before.index].isin(origins.row_id[offer.is_own(origins.title)])
    given = comparison.rows.votes[before.index]
    is_other_day = ((given != before.votes) & ~is_own).groupby(before.date).transform("any")
    is_second = is_other_day & ~is_own
    if not is_second.any():
        return comparison
    # A sheet that repeats other days' counts exactly is a later version of their sheet.
    usual = "same" if not is_other_day.all() and not is_own.any() else None
    choices = {"add": "Another poll: add its votes", "same": "The same poll: take the sheet's counts"}
    answer = offer.source.answers.get(SECOND_POLL)
    day = before.date[is_second].min()
    text = f"There are already {before.votes[before.date == day].sum():,.0f} votes for {day.day} {day:%B %Y}."
    question = Question(SECOND_POLL, f"{text} What is this?", choices, answer if answer in choices else usual)
    counts = given + before.votes if question.answer == "add" else given
    after = comparison.after.assign(votes=comparison.after.votes.mask(is_second, counts))
    return replace(
        comparison,
        after=after,
        changed=comparison.changed.assign(votes=after.votes != before.votes),
        conflicts=comparison.conflicts.assign(votes=comparison.conflicts.votes & ~is_second),
        questions=(*comparison.questions, question),
    )
