"""The club's seasons and their rules."""

import pandas as pd
from msgspec.structs import replace

from manager_desk.engine.league.matches import without_results
from manager_desk.engine.league.standings import LeagueRules
from manager_desk.queries.league.own_log import own_log, own_matches
from manager_desk.records.club import Club, remembered
from manager_desk.records.league import SeasonSettings


@remembered
def season_settings(club: Club, season: str | None) -> SeasonSettings:
    """A season that has none of its own takes the rules of the last one in the same division."""
    stored = club.documents(SeasonSettings)
    log = own_log(club)
    tiers = log[log.kind == "league"].groupby("season", sort=False).tier.median().fillna(0)
    tier = int(tiers.get(season, 0)) or None
    if season in stored:
        return replace(stored[season], tier=stored[season].tier or tier)
    earlier = tiers.loc[:season] if season in tiers else tiers
    for name in reversed(earlier.index[earlier == (tier or 0)]):
        if name in stored:
            return SeasonSettings(rules=stored[name].rules, tier=tier)
    return SeasonSettings(rules=LeagueRules(promotion_places=0) if tier == 1 else LeagueRules(), tier=tier)


def league_rules(club: Club, season: str | None) -> LeagueRules:
    return season_settings(club, season).rules


def require_season(club: Club, season: str | None) -> str:
    """The season, or NeedsData if the club has no matches and has not started it without any."""
    if season not in club.documents(SeasonSettings):
        own_matches(club)
    return season or ""


@remembered
def current_season(club: Club) -> str | None:
    """The season of the next match; or else one that has been started without fixtures; or else the last."""
    log = own_log(club)
    log = log if len(log) else club.matches
    coming = log.season[log.date >= club.today]
    started = [
        season
        for season, settings in club.documents(SeasonSettings).items()
        if settings.begins and not (log.date >= pd.Timestamp(settings.begins)).any()
    ]
    return next(iter([*coming[:1], *started[-1:], *log.season[-1:]]), None)


def seasons_on_offer(club: Club, wanted: str | None) -> tuple[list[str], str | None]:
    """Every season, the latest first, and the one to show."""
    current = current_season(club)
    seasons = list(dict.fromkeys([*club.matches.season.unique(), *filter(None, [current])]))[::-1]
    return seasons, wanted if wanted in seasons else current


def overdue_matches(club: Club) -> pd.DataFrame:
    """The club's matches of this season whose day has passed without a result."""
    log = own_log(club)
    return without_results(log[log.season == current_season(club)], club.today)
