"""Who is at the club on a day, how old they are, and which matches each absence makes them miss."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table

YEAR = 365.25  # days
ONE_DAY = pd.Timedelta(days=1)

INJURED = "injured"
UNFIT = (INJURED, "ill")
SUSPENDED = "suspended"
CUP_TIED = "cup-tied"
OUT = "out"
DOUBTFUL = "doubtful"
AVAILABLE = "available"  # for one day, in spite of an absence that was noted earlier
REPLIES = (OUT, DOUBTFUL, AVAILABLE)  # what a player can say of one match day
BINDING = (SUSPENDED, CUP_TIED)  # no reply overrules these
REASONS = (*UNFIT, *BINDING, "working", "away", *REPLIES)

MIDWEEK = "midweek matches"
WEEKEND = "weekend matches"
AWAY_MATCHES = "away matches"
PATTERNS = (MIDWEEK, WEEKEND, AWAY_MATCHES)
_SATURDAY = 5

LONGEST_BAN = 99  # matches
ABSENCE_LIST = Table(
    "absences",
    (
        Column("player", required=True),
        Column("reason", Kind.CHOICE, required=True, choices=REASONS),
        Column("since", Kind.DATE, "Out from", "The first day missed"),
        Column("back", Kind.DATE, "Back on", "The first day of being available again; blank if nobody knows"),
        Column(
            "matches", Kind.INTEGER, help="How many competitive matches a ban lasts", low=0, high=LONGEST_BAN
        ),
    ),
    "absence",
)
MATCH_DAYS = Table(
    "match days",
    (
        Column("date", Kind.DATE, required=True),
        Column("competition_id", Kind.INTEGER),
        Column("is_cup", Kind.FLAG),
        Column("is_away", Kind.FLAG),
        Column("serves_ban", Kind.FLAG, help="It is competitive, and has not been called off or awarded"),
        Column("is_over", Kind.FLAG),
    ),
)


def ages(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """From the date of birth, or else from the age given and the whole years since.

    An age is not wound back before the day on which it was recorded: the list itself may be an old one.
    """

    def years_since(dates: pd.Series) -> pd.Series:
        return day.year - dates.dt.year - (dates.dt.month * 32 + dates.dt.day > day.month * 32 + day.day)

    return years_since(players.born).fillna(
        players.age + ((day - players.age_on).dt.days / YEAR).fillna(0).clip(lower=0).astype(int)
    )


def at_the_club(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    return ~(players.left <= day) & ~(players.joined > day)


def is_loan_over(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    return (players.status == "loan") & (players.contract_ends < day)


def can_be_picked(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """Absences apart. Someone whose contract has run out may play on, but a loan ends on its day."""
    return at_the_club(players, day) & ~is_loan_over(players, day)


def is_reply(absences: pd.DataFrame) -> np.ndarray:
    """Which rows speak of one day alone, and give no reason."""
    lasts = absences.back.to_numpy() - absences.since.to_numpy()
    return np.isin(absences.reason.to_numpy(), REPLIES) & (lasts == ONE_DAY.to_timedelta64())


def with_returns(absences: pd.DataFrame, appearances: pd.DataFrame) -> pd.DataFrame:
    """An injury or an illness ends when the player next plays, whatever was expected."""
    unfit = absences[absences.reason.isin(UNFIT) & absences.pattern.isna()]
    if unfit.empty or appearances.empty:
        return absences
    starts = (
        unfit[["player_id"]].assign(since=unfit.since.fillna(unfit.noted_on)).reset_index(names="absence")
    )
    later = starts.merge(appearances[["player_id", "date"]]).loc[lambda rows: rows.date > rows.since]
    returns = later.groupby("absence").date.min().reindex(absences.index)
    return absences.assign(
        ended_on=absences.ended_on.where(absences.ended_on < returns, returns).fillna(absences.ended_on)
    )


def with_starts_after_play(absences: pd.DataFrame, appearances: pd.DataFrame) -> pd.DataFrame:
    """An injury or a ban dated by the match that caused it starts the next day, as that was not missed."""
    starts = pd.MultiIndex.from_frame(absences[["player_id", "since"]])
    has_played = starts.isin(pd.MultiIndex.from_frame(appearances[["player_id", "date"]]))
    is_early = absences.reason.isin([*UNFIT, SUSPENDED]) & has_played
    return absences.assign(since=absences.since.mask(is_early, absences.since + ONE_DAY))


@dataclass(frozen=True, eq=False)
class Availability:
    """Arrays are absences × matches."""

    absences: pd.DataFrame  # as the stored table
    matches: pd.DataFrame  # as MATCH_DAYS, the earliest first

    @cached_property
    def applies(self) -> np.ndarray:
        """Where each absence holds, before any reply overrules it."""
        applies = _in_force(self.absences, self.matches) & _in_scope(self.absences, self.matches)
        return _counting_bans(self.absences, self.matches, applies)

    @cached_property
    def holds(self) -> np.ndarray:
        """A reply overrules what was noted before it, for that day, unless that is a ban or a cup tie."""
        holds = self.applies.copy()
        ids = self.absences.index.to_numpy()
        can_yield = ~np.isin(self._reasons, BINDING)
        for reply in np.flatnonzero(is_reply(self.absences) & self.applies.any(axis=1)):
            overruled = can_yield & (self.players == self.players[reply]) & (ids < ids[reply])
            holds[overruled] &= ~self.applies[reply]
        return holds

    @cached_property
    def rules_out(self) -> np.ndarray:
        return self.holds & ~np.isin(self._reasons, (DOUBTFUL, AVAILABLE))[:, None]

    @cached_property
    def casts_doubt(self) -> np.ndarray:
        return self.holds & (self._reasons == DOUBTFUL)[:, None]

    @cached_property
    def players(self) -> np.ndarray:
        """Whose each absence is."""
        return self.absences.player_id.to_numpy(int)

    @cached_property
    def still_to_serve(self) -> pd.Series:
        """How many matches are left of each ban that counts them."""
        return self.absences.matches - (self.applies & self.matches.is_over.to_numpy()).sum(axis=1)

    def out_of(self, match: int) -> set[int]:
        """The players who cannot play in it."""
        return set(self.players[self.rules_out[:, self.column_of(match)]].tolist())

    def missing(self, match: int) -> pd.DataFrame:
        """The absences that rule a player out of it."""
        return self.absences[self.rules_out[:, self.column_of(match)]]

    def doubts(self, match: int) -> pd.DataFrame:
        """The absences that make doubtful a player who is not out of it."""
        is_out = np.isin(self.players, list(self.out_of(match)))
        return self.absences[self.casts_doubt[:, self.column_of(match)] & ~is_out]

    def open_on(self, day: pd.Timestamp) -> pd.DataFrame:
        """The absences that are under way on that day, or still to come. A reply ends with its match."""
        absences = self.absences
        is_over = (absences.back <= day) | (absences.ended_on <= day) | (self.still_to_serve <= 0)
        is_spent = is_reply(absences) & (self.applies & self.matches.is_over.to_numpy()).any(axis=1)
        return absences[~is_over & ~is_spent & (absences.reason != AVAILABLE)]

    def out_on(self, days: pd.DatetimeIndex, players: pd.Index) -> np.ndarray:
        """Days × players: who was ruled out of a match on each."""
        on_the_day = self.rules_out @ (self.matches.date.to_numpy()[:, None] == days.to_numpy())
        return on_the_day.T @ (self.players[:, None] == players.to_numpy())

    @cached_property
    def _reasons(self) -> np.ndarray:
        return self.absences.reason.to_numpy()

    def column_of(self, match: int) -> int:
        return int(self.matches.index.get_indexer_for(pd.Index([match]))[0])


def _in_force(absences: pd.DataFrame, matches: pd.DataFrame) -> np.ndarray:
    """With no first day, an absence runs from when it was noted. It ends at `back` or `ended_on`."""
    days = matches.date.to_numpy()
    since = absences.since.fillna(absences.noted_on).to_numpy()[:, None]
    back, ended = (absences[name].to_numpy()[:, None] for name in ("back", "ended_on"))
    return ~(since > days) & ~(back <= days) & ~(ended <= days)


def _in_scope(absences: pd.DataFrame, matches: pd.DataFrame) -> np.ndarray:
    """An absence may be from one competition or one kind of match. Cup-tied with none means all cups."""
    competition = absences.competition_id.to_numpy()[:, None]
    is_general = np.isnan(competition)
    in_scope = is_general | (competition == matches.competition_id.to_numpy())
    in_scope[is_general[:, 0] & (absences.reason.to_numpy() == CUP_TIED)] = matches.is_cup.to_numpy()
    is_weekend = matches.date.dt.day_of_week.to_numpy() >= _SATURDAY
    kinds = {MIDWEEK: ~is_weekend, WEEKEND: is_weekend, AWAY_MATCHES: matches.is_away.to_numpy()}
    patterns = absences.pattern.to_numpy()
    for pattern, is_of_kind in kinds.items():
        in_scope[patterns == pattern] &= is_of_kind
    return in_scope


def _counting_bans(absences: pd.DataFrame, matches: pd.DataFrame, applies: np.ndarray) -> np.ndarray:
    """A ban of n matches takes the first n that can serve it. One player's bans run one after another."""
    applies = applies.copy()
    lengths = absences.matches.to_numpy()
    players = absences.player_id.to_numpy()
    bans = np.flatnonzero(~np.isnan(lengths))
    free: dict[float, np.ndarray] = {}
    for ban in bans[absences.since.to_numpy()[bans].argsort(kind="stable")]:
        unserved = free.setdefault(players[ban], matches.serves_ban.to_numpy(copy=True))
        could_serve = applies[ban] & unserved
        applies[ban] = could_serve & (could_serve.cumsum() <= lengths[ban])
        unserved &= ~applies[ban]
    return applies
