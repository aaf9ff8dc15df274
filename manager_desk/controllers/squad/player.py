"""One player: the verdict, this season's figures, and the facts that a manager looks up."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.absences import absence_history, statuses
from manager_desk.controllers.squad.contracts import contract_notices, terms_in_words
from manager_desk.controllers.squad.recent import form_figure
from manager_desk.controllers.squad.wording import is_youth, labels, with_verdicts
from manager_desk.engine.squad.football import ROLE_NAMES
from manager_desk.engine.squad.ratings import has_only_overall, is_provisional
from manager_desk.formats import Formats, counted, is_blank, listed
from manager_desk.queries.squad.player import assessment_with
from manager_desk.queries.squad.record import register
from manager_desk.queries.squad.totals import latest_totals, recorded_seasons
from manager_desk.records.club import Club

RECENT_SESSIONS = 12


@dataclass(frozen=True)
class PlayerProfile:
    player: int
    pool: str
    choices: dict[int, str]
    about: str  # such as "No. 9 · ST, LW · aged 24"
    headline: Headline
    terms: dict[str, str]
    training: dict[str, str]
    absences: list[str]
    notes: str


def profile(club: Club, player: int | None) -> PlayerProfile:
    """Of that player, or else of the best."""
    squad = assessment_with(club, player)
    everyone = squad.everyone
    is_gone = player is not None and player not in everyone.index
    if player is None or is_gone:
        player = int([*squad.players.index, *everyone.index][0])
    one = everyone.loc[[player]]
    own = with_verdicts(one).iloc[0]
    notices = [Notice("That player has been deleted, so this is another.", "warning")] * is_gone
    if own.pool == "scouted":
        notices.append(
            Notice(f"{own['name']} is on your scouting list, and is never picked.", page=PageId.SCOUTING)
        )
    if why := statuses(club).get(player):
        notices.append(Notice(f"{why}.", "warning" if own.here else "plain"))
    notices += [Notice(each.text, each.tone) for each in contract_notices(club, one)]
    totals = latest_totals(club).reindex([player]).iloc[0]
    season = next(iter(recorded_seasons(club)), "")
    figures = (
        _rating(own, club.formats),
        *_season_figures(totals, season, club.formats),
        form_figure(club, player),
    )
    if is_blank(own.rating):
        sentence = _unrated(own, totals, season)
    else:
        threshold = club.formats.number(squad.standard.threshold, None)
        sentence = f"{_verdict(one, club.formats)} A rating of {threshold} is enough for your side."
    return PlayerProfile(
        player=player,
        pool=own.pool,
        choices=labels(everyone),
        about=_about(own),
        headline=Headline(sentence, tuple(filter(None, figures)), tuple(notices)),
        terms=terms_in_words(own, club.formats),
        training=_training(club, player),
        absences=_absences(club, player),
        notes="" if is_blank(own.notes) else own.notes,
    )


def _about(own: pd.Series) -> str:
    facts = {"shirt": "No. {:.0f}", "positions": "{}", "age": "aged {:.0f}", "foot": "{}-footed"}
    given = own.replace({"both": "two"}).dropna()
    return " · ".join(
        words.format(given[name]).replace(",", ", ") for name, words in facts.items() if name in given
    )


def _verdict(one: pd.DataFrame, formats: Formats) -> str:
    own = with_verdicts(one).iloc[0]
    name = own["name"]
    role = ROLE_NAMES[own.role]
    if is_youth(one).all():
        if own.selected:
            return f"{name} is ready to play at {role}."
        return f"{name} is not ready yet at {role}, and has time to get there."
    if has_only_overall(one).all():
        return (
            f"{own.verdict}, for now: from one overall mark, {name} rates about {formats.number(own.rating)}."
        )
    rating = formats.number(own.rating, 1)
    return f"{own.verdict}: {name} is {own.grade.lower()} at {role}, with a rating of {rating}."


def _unrated(own: pd.Series, totals: pd.Series, season: str) -> str:
    deeds = [f"played {counted(int(totals.played), 'match')}"] if totals.played > 0 else []
    deeds += [f"scored {counted(int(totals.goals), 'goal')}"] if totals.goals > 0 else []
    if deeds:
        return f"{own['name']} has {listed(deeds)} in {season}."
    if season and own.pool == "squad":
        return f"{own['name']} has no matches on record in {season}."
    return f"Record a match, or give {own['name']} one overall mark, and this page fills in."


def _rating(own: pd.Series, formats: Formats) -> Figure | None:
    if is_blank(own.rating):
        return None
    tone: Tone = "good" if own.selected else "plain"
    if is_provisional(own):
        likely = f"likely {formats.number(own.low)} to {formats.number(own.high)}"
        return Figure("Provisional rating", formats.number(own.rating), likely, tone)
    return Figure("Rating", formats.number(own.rating, 1), own.grade, tone)


def _season_figures(totals: pd.Series, season: str, formats: Formats) -> list[Figure]:
    def said(*counts: tuple[str, str]) -> str:
        return ", ".join(counted(int(totals[name]), word) for name, word in counts if totals[name] > 0)

    played = said(("starts", "start"), ("minutes", "minute"))
    if totals.starts > 0 and totals.unsure_starts > 0:
        played = f"at least {played}"
    if totals.minutes > 0 and totals.timed < totals.played:
        played += f" in the {totals.timed:.0f} timed"
    figures = {
        "played": (f"Played in {season}", played),
        "goals": ("Goals", said(("assists", "assist"))),
        "yellow": ("Yellow cards", said(("red", "red card"))),
    }
    return [
        Figure(title, formats.number(totals[name]), note)
        for name, (title, note) in figures.items()
        if not is_blank(totals[name])
    ]


def _training(club: Club, player: int) -> dict[str, str]:
    sessions = register(club)
    recent = sessions[sessions.player_id == player].tail(RECENT_SESSIONS)
    if recent.empty:
        return {}
    since = club.formats.day(recent.date.iloc[0], year=False)
    lines = {f"Attended since {since}": f"{recent.attended.sum()} of {len(recent)}"}
    reasons = recent.reason[~recent.attended].fillna("no reason given").str.lower().value_counts()
    return lines | {f"Missed: {reason}": str(times) for reason, times in reasons.head(3).items()}


def _absences(club: Club, player: int) -> list[str]:
    lines = []
    for since, why, missed in absence_history(club, player).rows[["since", "why", "missed"]].to_numpy():
        cost = f"; missed {counted(int(missed), 'match')}" if missed else ""
        lines.append(f"{club.formats.day(since)}: {why}{cost}")
    return lines
