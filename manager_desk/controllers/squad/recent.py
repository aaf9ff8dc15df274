"""What recent match marks and minutes add to one player's rating, in words."""

import pandas as pd

from manager_desk.controllers.answers import Figure, Tone
from manager_desk.formats import counted
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.recent import recent_form
from manager_desk.records.club import Club

NOTICEABLE = 0.5  # of rating


def form_figure(club: Club, player: int) -> Figure | None:
    """None without a rating to adjust, or a recent record to adjust it by."""
    if (form := _form(club, player)) is None:
        return None
    tone: Tone = (
        "plain" if abs(form.adjustment) < NOTICEABLE else "good" if form.adjustment > 0 else "warning"
    )
    return Figure("Recent form", _signed(club, form.adjustment), "on the rating, in picking a side", tone)


def form_sentence(club: Club, player: int) -> str:
    if (form := _form(club, player)) is None:
        return ""
    minutes = (
        f"{club.formats.percent(form.share)} of recent minutes counts {_signed(club, form.from_minutes)}"
    )
    if not form.marked:
        return f"In picking a side, playing {minutes}."
    marks = (
        f"an average mark of {club.formats.number(form.mean_mark, 1)} in {counted(int(form.marked), 'match')}"
    )
    return f"In picking a side, {marks} counts {_signed(club, form.from_marks)}, and playing {minutes}."


def _form(club: Club, player: int) -> pd.Series | None:
    form = recent_form(club).dropna(subset="share")
    return form.loc[[player]].iloc[0] if player in form.index and player in assess(club).rated.index else None


def _signed(club: Club, value: float) -> str:
    return club.formats.number(value, 1, signed=True)
