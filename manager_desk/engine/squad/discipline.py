"""The bans that cards bring: one for each sending-off, and one whenever bookings reach a threshold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.availability import ONE_DAY, SUSPENDED

SAME_OFFENCE = pd.Timedelta(days=14)  # a ban that is typed in so soon after a card is that card's
CARDS = Table(
    "cards",
    (
        Column("player_id", Kind.INTEGER),
        Column("date", Kind.DATE),
        Column("season"),
        Column("sent_off", Kind.FLAG),
        Column("booked", Kind.FLAG, help="Two bookings in a match are a sending-off instead"),
        Column("bookings", Kind.INTEGER, help="In the season so far, with this match's"),
    ),
)


def cards_shown(appearances: pd.DataFrame) -> pd.DataFrame:
    """As CARDS, from a club's competitive appearances in order of date, with their ids."""
    shown = appearances[(appearances.yellow > 0) | (appearances.red > 0)]
    shown = shown.drop_duplicates(["player_id", "date"])
    booked = shown.yellow == 1
    return CARDS.conform(
        shown.assign(
            sent_off=(shown.red == 1) | (shown.yellow == 2),
            booked=booked,
            bookings=booked.groupby([shown.player_id, shown.season], dropna=False).cumsum(),
        )
    )


def booking_costs(thresholds: Sequence[int]) -> dict[int, int]:
    """The matches missed, by the number of bookings that brings the ban. The nth threshold costs n."""
    return {bookings: rank for rank, bookings in enumerate(sorted(set(thresholds)), 1)}


def suggested_bans(cards: pd.DataFrame, red_card_matches: int, thresholds: Sequence[int]) -> pd.DataFrame:
    """Absences with the cards' ids negated."""
    for_bookings = cards.bookings.map(booking_costs(thresholds)).where(cards.booked).fillna(0)
    bans = pd.DataFrame(
        {
            "player_id": cards.player_id,
            "reason": SUSPENDED,
            "since": cards.date + ONE_DAY,
            "matches": cards.sent_off * red_card_matches + for_bookings,
            "card_on": cards.date,
            "bookings": cards.bookings.mask(cards.sent_off),
        }
    )
    return bans[cards.sent_off | (for_bookings > 0)].rename(lambda card: -card)


def with_suggested_bans(absences: pd.DataFrame, suggested: pd.DataFrame) -> pd.DataFrame:
    """Each suggestion stands until a stored ban answers it. A ban that was stored for a card goes with it.

    One that was stored at the suggested length gives way to a typed ban, as the suggestion would have.
    Both frames have the same columns. A ban for a card carries the `bookings` that led to it.
    """
    is_for_a_card = absences.card_on.notna().to_numpy()
    if suggested.empty:
        return absences[~is_for_a_card]
    is_own = absences.player_id.to_numpy()[:, None] == suggested.player_id.to_numpy()
    is_typed = has_typed_ban(suggested, absences)
    is_replaced = is_typed & (absences.matches.to_numpy()[:, None] == suggested.matches.to_numpy())
    settles = is_own & (absences.card_on.to_numpy()[:, None] == suggested.card_on.to_numpy()) & ~is_replaced
    is_answered = settles.any(axis=0) | is_typed
    is_settling = settles.any(axis=1)
    bookings = np.where(is_settling, suggested.bookings.to_numpy()[settles.argmax(axis=1)], np.nan)
    stored = absences.assign(bookings=bookings)[is_settling | ~is_for_a_card]
    return pd.concat([stored, suggested[~is_answered]])


def has_typed_ban(cards: pd.DataFrame, absences: pd.DataFrame) -> np.ndarray:
    """For each `player_id` and `card_on`, whether a ban that names no card was given soon afterwards."""
    typed = absences[(absences.reason == SUSPENDED) & absences.card_on.isna()]
    is_own = typed.player_id.to_numpy()[:, None] == cards.player_id.to_numpy()
    delay = typed.since.fillna(typed.noted_on).to_numpy()[:, None] - cards.card_on.to_numpy()
    follows = (delay >= np.timedelta64(0, "D")) & (delay <= SAME_OFFENCE.to_timedelta64())
    return (is_own & follows).any(axis=0)


def one_from_a_ban(bookings: pd.Series, thresholds: Sequence[int]) -> pd.Series:
    """Of the players' `bookings` this season, those that one more would bring to a threshold."""
    return bookings[(bookings + 1).isin(thresholds)]
