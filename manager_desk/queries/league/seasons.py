"""The club's seasons and their rules."""

from dataclasses import dataclass, field

import pandas as pd

from manager_desk.engine.league.matches import without_results
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.queries.own_log import own_log, own_matches
from manager_desk.records.club import Club, remembered
from manager_desk.records.league import own_leagues, rules_from
from manager_desk.records.matches import MATCHES
from manager_desk.records.seasons.tables import COMPETITIONS, PASTED_TABLES, SEASONS


@dataclass(frozen=True)
class SeasonSettings:
    """A season, and the club's league in it. The defaults are those of a club that has no seasons."""

    season_id: int = 0
    begins: pd.Timestamp | None = None
    division: str | None = None
    tier: int | None = None
    home_matches: int | None = None  # in the league, until all are listed
    rules: LeagueRules = field(default_factory=LeagueRules)
    has_rules: bool = False  # or else they are only the usual ones
    moved: int | None = None  # as confirmed: 1 if the club came up into this league, −1 if down, or else 0


@remembered
def settings_by_season(club: Club) -> dict[str, SeasonSettings]:
    """Earliest first. A league that has no rules of its own takes those of the last one in the same tier."""
    competitions = club.stored(COMPETITIONS)
    leagues = own_leagues(competitions, club.stored(MATCHES), club.name)
    rules_by_tier: dict[int | None, LeagueRules] = {}
    settings = {}
    for season_id, season in club.stored(SEASONS).sort_values("begins").to_dict("index").items():
        found = leagues.get(int(str(season_id)))
        league = {} if found is None else dict(competitions.loc[found].dropna())
        tier = int(league.get("tier", 0)) or None
        if "points_for_win" in league:
            rules_by_tier[tier] = rules_from(league)
        usual = LeagueRules(promotion_places=0) if tier == 1 else LeagueRules()
        settings[season["name"]] = SeasonSettings(
            season_id=int(str(season_id)),
            begins=season["begins"],
            division=league.get("name"),
            tier=tier,
            home_matches=int(league.get("home_matches", 0)) or None,
            rules=rules_by_tier.get(tier, usual),
            has_rules=tier in rules_by_tier,
            moved=int(league["moved"]) if "moved" in league else None,
        )
    return settings


def season_settings(club: Club, season: str | None) -> SeasonSettings:
    return settings_by_season(club).get(season or "", SeasonSettings())


@remembered
def seasons_without_fixtures(club: Club) -> list[str]:
    """Those that were started, or given a league table, after the club's last match. Earliest first."""
    seasons = club.stored(SEASONS).sort_values("begins")
    competitions = club.stored(COMPETITIONS)
    is_empty = ~competitions.index.isin(club.stored(MATCHES).competition_id)
    is_started = seasons.index.isin([*competitions.season_id[is_empty], *club.table(PASTED_TABLES).season_id])
    log = own_log(club)
    return seasons.name[is_started & ~(seasons.begins <= log.date.max())].tolist()


def require_season(club: Club, season: str | None) -> str:
    """The season, or NeedsData if the club has no matches and has not started it without any."""
    if season not in seasons_without_fixtures(club):
        own_matches(club)
    return season or ""


@remembered
def current_season(club: Club) -> str | None:
    """The season of the next match; or else one that has been started without fixtures; or else the last."""
    log = own_log(club)
    log = log if len(log) else club.matches
    started = seasons_without_fixtures(club)
    is_coming = (log.date >= club.today) & ~log.played
    if not started:  # a season lasts to the end of its last day, unless the next is started on that day
        is_coming |= log.date == club.today
    coming = log.season[is_coming]
    past = log.season[log.date < club.today]
    return next(iter([*coming[:1], *started[-1:], *past[-1:], *log.season[:1]]), None)


def seasons_on_offer(club: Club, wanted: str | None) -> tuple[list[str], str | None]:
    """Every season, the latest first, and the one to show."""
    seasons = list(settings_by_season(club))[::-1]
    return seasons, wanted if wanted in seasons else current_season(club)


def overdue_matches(club: Club) -> pd.DataFrame:
    """The club's matches of this season whose day has passed without a result."""
    log = own_log(club)
    return without_results(log[log.season == current_season(club)], club.today)
