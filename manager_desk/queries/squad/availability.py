"""Who can play in each of the club's matches, given the noted absences and the cards in the record."""

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.availability import (
    MATCH_DAYS,
    YEAR,
    Availability,
    with_returns,
    with_starts_after_play,
)
from manager_desk.engine.squad.discipline import (
    booking_costs,
    cards_shown,
    has_typed_ban,
    one_from_a_ban,
    suggested_bans,
    with_suggested_bans,
)
from manager_desk.queries.own_log import coming_fixtures, own_log
from manager_desk.queries.squad.record import loose_cards, own_appearances
from manager_desk.records.absences import ABSENCES, Discipline
from manager_desk.records.club import Club, remembered

TODAY = 0  # in place of a match's id, when no fixture is listed
ABSENCES_AND_BANS = Table(
    "absences and bans",
    (
        *ABSENCES.columns,
        Column("bookings", Kind.INTEGER, help="That led to the ban; blank for a sending-off"),
    ),
)


@remembered
def availability(club: Club) -> Availability:
    """Its absences are as ABSENCES_AND_BANS. A ban that is only suggested has a negative id."""
    played = own_appearances(club).loc[lambda rows: rows.minutes != 0]
    stored = with_returns(club.table(ABSENCES), played)
    stored = with_starts_after_play(stored, played).assign(bookings=float("nan"))
    return Availability(with_suggested_bans(stored, _suggested_bans(club)), match_days(club))


@remembered
def open_absences(club: Club) -> pd.DataFrame:
    """Those under way today or still to come, with a ban's `still_to_serve`. Leavers have none."""
    known = availability(club)
    absences = known.open_on(club.today)
    squad = club.squad
    absences = absences[absences.player_id.isin(squad.index[~(squad.left <= club.today)])]
    return absences.assign(still_to_serve=known.still_to_serve[absences.index])


@remembered
def match_days(club: Club) -> pd.DataFrame:
    """As MATCH_DAYS: the listed matches, those known only from the record (with negative ids), and TODAY."""
    log = own_log(club)
    listed = log.assign(
        is_cup=log.kind == "cup",
        is_away=~log.at_home,
        serves_ban=(log.kind != "friendly") & log.status.isna(),
        is_over=log.played | (log.date < club.today),
    )
    days = own_appearances(club).date.drop_duplicates()
    days = days[~days.isin(log.date)].rename(lambda appearance: -appearance)
    unlisted = days.to_frame().assign(serves_ban=True, is_over=True)
    today = pd.DataFrame({"date": club.today, "serves_ban": coming_fixtures(club).empty}, [TODAY])
    return pd.concat(map(MATCH_DAYS.conform, (listed, unlisted, today))).sort_values("date", kind="stable")


@remembered
def season_bookings(club: Club) -> pd.Series:
    """By player, in the season of the next match, or else of the last."""
    cards = _cards(club)
    seasons = [*coming_fixtures(club).season[:1], *own_appearances(club).season[-1:], *cards.season[-1:]]
    booked = cards[cards.season.isin(seasons[:1]) & cards.booked]
    return booked.player_id.astype(int).value_counts()


def close_to_a_ban(club: Club) -> pd.Series:
    """The `season_bookings` of those whom one more would ban."""
    return one_from_a_ban(season_bookings(club), club.document(Discipline).bookings)


def settled_bans(club: Club, card_on: pd.Timestamp) -> dict[int, int]:
    """By player: the length that has been given to the ban for that day's cards."""
    stored = club.table(ABSENCES)
    bans = stored[stored.card_on == card_on]
    return dict(zip(bans.player_id.astype(int), bans.matches.astype(int), strict=True))


def banned_by_hand(club: Club, card_on: pd.Timestamp) -> set[int]:
    """The players with a typed or imported ban that stands for the cards shown to them that day."""
    suggested = _suggested_bans(club)
    cards = suggested[suggested.card_on == card_on]
    return set(cards.player_id[has_typed_ban(cards, club.table(ABSENCES))].astype(int))


def cost_of_a_booking(club: Club, match_id: int) -> dict[int, int]:
    """By player: the matches that one booking in that match costs, given the season's earlier ones."""
    log = own_log(club)
    cards = _cards(club)
    earlier = cards[cards.booked & (cards.season == log.season[match_id]) & (cards.date < log.date[match_id])]
    bookings = earlier.player_id.value_counts().reindex(club.squad.index, fill_value=0) + 1
    return bookings.map(booking_costs(club.document(Discipline).bookings)).fillna(0).astype(int).to_dict()


@remembered
def _cards(club: Club) -> pd.DataFrame:
    appearances = pd.concat([own_appearances(club), loose_cards(club)]).sort_values("date", kind="stable")
    return cards_shown(appearances[appearances.player_id.notna() & (appearances.kind != "friendly")])


@remembered
def _suggested_bans(club: Club) -> pd.DataFrame:
    """A card of more than a year ago is taken to be spent, whatever matches are listed since."""
    rules = club.document(Discipline)
    cards = _cards(club)
    recent = cards[cards.date > club.today - pd.Timedelta(days=YEAR)]
    return ABSENCES_AND_BANS.conform(suggested_bans(recent, rules.red_card_matches, rules.bookings))
