"""The record in each competition, and each cup run with what it could bring."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.league.doubts import early_play_offs
from manager_desk.controllers.league.opponent import division_needed
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.league.wording import competition_name, opponent_and_place, result_in_words
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.cup_run import PRIZES
from manager_desk.engine.league.rounds import FINAL, round_rank
from manager_desk.engine.league.tallies import TALLY, tally
from manager_desk.engine.league.ties import Tie
from manager_desk.formats import Formats, counted, roughly
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.seasons import current_season, seasons_on_offer
from manager_desk.queries.league.ties import divisions_above, unknown_opponents
from manager_desk.queries.outlook.cups import Cup, competition_records, cups
from manager_desk.queries.own_log import own_matches
from manager_desk.records.club import Club
from manager_desk.records.cups import CUP_ROUNDS, PrizeEdits
from manager_desk.records.matches import MATCHES

RECORDS = Table(
    "competitions",
    (
        Column("competition"),
        *TALLY.columns,
        Column("crowd", Kind.NUMBER, "Home crowd", "The average", decimals=0),
    ),
)
ROUNDS = Table(
    "cup run",
    (
        CUP_ROUNDS["round"],
        Column("tie"),
        *CUP_ROUNDS.only(*PRIZES).columns,
        Column(
            "gate",
            Kind.MONEY,
            "Gate",
            "Our share, with the bar and after costs. A listed home tie's is in the forecast already",
            decimals=0,
        ),
        Column(
            "total",
            Kind.MONEY,
            "Total if won",
            "Prizes and gates, after costs, from now to this round. None of it is in the forecast",
            decimals=0,
        ),
    ),
    "round",
)
PAST_ROUNDS = ROUNDS.only("round", "tie", *PRIZES)
AFTER_A_DRAW = {"extra time": "Extra time, then penalties", "penalties": "Penalties", "replay": "A replay"}
DIVISIONS: dict[int | None, str] = {
    None: "Not given",
    **{steps: f"{counted(steps, 'division')} above ours" for steps in range(5, 0, -1)},
    0: "The same level as ours",
    **{-steps: f"{counted(steps, 'division')} below ours" for steps in range(1, 6)},
}
NEW_TIE = (
    Column("kind", Kind.CHOICE, required=True, choices=("cup", "play-off")),
    replace(MATCHES["competition"], help="Such as County Cup. A play-off needs no name"),
    CUP_ROUNDS["round"],
    *MATCHES.only("date", "kickoff").columns,
    Column("opponent", Kind.CLUB, required=True),
    Column("at_home", Kind.FLAG, "We are at home"),
)


@dataclass(frozen=True)
class CupsReport:
    headline: Headline
    seasons: list[str]
    season: str | None
    club: str
    records: pd.DataFrame
    cups: dict[int, str]  # to choose from, by competition id
    next_tie: dict[str, str | None]  # what is likely to be typed for a new one
    chosen: int | None = None
    cup: Cup | None = None
    rounds: pd.DataFrame | None = None
    unknown: Tie | None = None  # the open tie, if its opponents' league is not loaded
    divisions_above: int | None = None  # theirs

    def prize_edits(self) -> PrizeEdits:
        assert self.cup and self.rounds is not None
        ids = self.rounds.index.tolist()
        return PrizeEdits(
            defaults={"competition_id": self.chosen},
            unlisted=dict(zip(ids, self.rounds["round"], strict=True)),
            matches={
                row: tie.matches.index.tolist() for row, tie in zip(ids, self.cup.run.ties, strict=False)
            },
        )


def cups_report(club: Club, season: str | None, wanted: int | None) -> CupsReport:
    """Shows the `wanted` cup, or else one that the club is still in, or else its latest."""
    own_matches(club)
    seasons, season = seasons_on_offer(club, season)
    records = competition_records(club, season)
    records = records.assign(competition=[competition_name(row) for _, row in records.iterrows()])
    found = cups(club, season)
    names = {number: records.competition[number] for number in found}
    early = tuple(early_play_offs(club))
    report = CupsReport(
        Headline(f"No cup tie is listed in {season}.", notices=early),
        seasons,
        season,
        club.name,
        records,
        names,
        _next_tie(club, season, None),
    )
    if not found:
        return report
    latest = max(found, key=lambda each: (len(found[each].run.ahead) > 0, found[each].run.ties[-1].last.date))
    chosen = wanted if wanted is not None and wanted in found else latest
    cup = found[chosen]
    unknown = unknown_opponents(club).get(chosen)
    notices = (*(Notice(each.text, each.tone) for each in division_needed(club, chosen)), *_lacking(cup))
    return replace(
        report,
        headline=Headline(_standing(cup, club.formats), _figures(cup, club.formats), early + notices),
        next_tie=_next_tie(club, season, cup),
        chosen=chosen,
        cup=cup,
        rounds=_rounds(cup, club.formats),
        unknown=unknown,
        divisions_above=divisions_above(club).get(unknown.last.opponent) if unknown else None,
    )


def cup_prospects(club: Club) -> list[Notice]:
    """For the outlook: what each cup that the club is still in could bring."""
    formats = club.formats
    notices = []
    for cup in cups(club, current_season(club)).values():
        ahead = _rounded_money(cup.run.ahead)
        if len(ahead) and ahead.total.iloc[-1] > 0:
            verb = "adds" if cup.run.expected >= 0 else "costs"
            effect = f"{verb} about {about(formats, abs(cup.run.expected))}"
            text = (
                f"{_name(cup)}: on average a run {effect}, which these figures leave out."
                f" With {counted(len(ahead), 'more win')} it adds {formats.money(ahead.total.iloc[-1])}."
            )
        elif len(ahead):
            text = f"{_name(cup)}: you are still in it. Give its prize money to see what a run could bring."
        else:
            continue
        notices.append(Notice(text, page=PageId.LEAGUE_TABLE, subject=Topic.CUPS))
    return notices


def _next_tie(club: Club, season: str | None, cup: Cup | None) -> dict[str, str | None]:
    undrawn = [] if cup is None else cup.run.rounds["round"][cup.run.rounds.state.isna()].tolist()
    if cup and undrawn:
        return {"kind": "cup", "competition": cup.name, "round": undrawn[0]}
    if season != current_season(club) or not league_is_over(club):
        return {"kind": "cup"}
    records = competition_records(club, season)
    names = records.competition[records.kind == "play-off"].dropna()
    return {"kind": "play-off", "competition": next(iter(names), None)}


def _name(cup: Cup) -> str:
    return cup.name or "Cup"


def _standing(cup: Cup, formats: Formats) -> str:
    tie = cup.run.ties[-1]
    opponent = tie.last.opponent
    if tie.state == "open":
        match = tie.to_play.iloc[0]
        day = formats.day(match.date, weekday=True, year=False)
        when = f"on {day}" if pd.isna(match.status) else "once it is rearranged"
        return f"{_name(cup)}: you play {opponent_and_place(match)} {when}."
    if tie.state == "unplaced":
        return f"{_name(cup)}: your group matches are over. Add the next tie if you went through."
    if tie.state == "level":
        return f"{_name(cup)}: you drew with {opponent}, and the tie is not settled."
    if tie.state == "lost":
        return f"{_name(cup)}: you went out to {opponent}, so nothing more is expected from it."
    if round_rank(tie.round) == FINAL:
        return f"{_name(cup)}: you won it, by beating {opponent} in the final."
    return f"{_name(cup)}: you beat {opponent}, and no later tie is listed."


def _figures(cup: Cup, formats: Formats) -> tuple[Figure, ...]:
    run = cup.run
    has_prize = run.rounds[PRIZES].notna().any(axis="columns")
    is_over = run.rounds.state.isin(["won", "lost"])
    figures = [Figure("Round reached", run.reached)]
    if (has_prize & is_over).any():
        figures.append(
            Figure("Prize money won", formats.money(run.prizes_won), "in the rounds that are over")
        )
    elif is_over.any():
        figures.append(Figure.unknown("Prize money won", "type the prizes below"))
    if run.ties[-1].state == "open" and len(run.ahead) and not run.ties[-1].is_group:
        note = f"against {run.ties[-1].last.opponent}"
        figures.append(Figure("Chance of going through", formats.chance(run.ahead.win.iloc[0]), note))
    if len(run.ahead) and (has_prize.any() or cup.gates):
        note = "on average, in these rounds"
        figures.append(Figure("Still to come", about(formats, run.expected), note))
    return tuple(figures)


def _lacking(cup: Cup) -> tuple[Notice, ...]:
    if cup.gates or cup.run.ahead.empty:
        return ()
    return (Notice("Gates are left out until a home match has its takings.", page=PageId.FIXTURES),)


def _rounds(cup: Cup, formats: Formats) -> pd.DataFrame:
    rounds = cup.run.rounds
    ties = [_tie_in_words(tie, formats) for tie in cup.run.ties]
    ties += [
        "Not drawn yet" if reach == 1 else f"Chance of reaching it: {formats.chance(reach)}"
        for reach in rounds.reach[len(ties) :]
    ]
    is_stored = rounds.prize_row.notna() & ~rounds.prize_row.duplicated()
    ids = rounds.prize_row.where(is_stored, -1 - np.arange(len(rounds))).astype("int64")
    money = _rounded_money(cup.run.ahead).replace(0, np.nan)
    return rounds.assign(
        tie=ties,
        gate=money.gate,
        total=money.total,
        tone=rounds.state.map({"lost": "muted", "level": "warning"}),
    ).set_axis(pd.Index(ids))


def _rounded_money(ahead: pd.DataFrame) -> pd.DataFrame:
    """Each round's `gate` without false precision, and a `total` that adds up from what is shown."""
    gates = ahead.gate.map(roughly)
    return pd.DataFrame({"gate": gates, "total": (gates + ahead.winners_prize.fillna(0)).cumsum()})


def _tie_in_words(tie: Tie, formats: Formats) -> str:
    if tie.is_group:
        record = tally(tie.matches)
        words = f"Won {record['won']}, drawn {record['drawn']}, lost {record['lost']}"
        return f"{words}; {len(tie.to_play)} to play" if len(tie.to_play) else words

    def in_words(match: pd.Series) -> str:
        if pd.notna(match.outcome):
            return result_in_words(match).lower()
        return formats.day(match.date, year=False) if pd.isna(match.status) else match.status

    return f"{tie.last.opponent}: {'; '.join(in_words(match) for _, match in tie.matches.iterrows())}"
