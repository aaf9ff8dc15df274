"""The share who will renew, in words for a budget or a plan."""

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import PageId
from manager_desk.formats import counted
from manager_desk.queries.mood.renewal import renewal_share
from manager_desk.records.club import Club


def renewal_notice(club: Club) -> Notice | None:
    if not (renewal := renewal_share(club)):
        return None
    expected, low, high = map(club.formats.percent, renewal.share)
    text = (
        f"About {expected} of fans will renew ({low} to {high}), going by "
        f"{counted(renewal.replies, 'reply', 'replies')} to the survey of {club.formats.month(renewal.date)}."
    )
    return Notice(text, "plain", PageId.SURVEYS)
