"""A club halfway through an invented league season."""

import pandas as pd

from manager_desk.controllers.league.pasting import league_clubs, paste_table
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.measures import measures
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.standings import league_table
from manager_desk.queries.league.seasons import season_settings
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.league import set_rules
from manager_desk.records.matches import MATCHES
from tests.invented_league import FIRST_DAY, invented_league, up_to

US, SEASON = "Home Town", "2020-21"
WHOLE = invented_league(suffix=" FC").replace("Club 3 FC", US)
TODAY = FIRST_DAY + pd.Timedelta(weeks=10, days=2)
LEAGUE = up_to(WHOLE, TODAY)
OWN_LOG = LEAGUE[(LEAGUE.home == US) | (LEAGUE.away == US)]


def loaded(desk, matches, day=TODAY):
    desk.as_of = day.date()
    desk.apply(Edit("Load", lambda change: change.add(MATCHES, matches)))
    return Club(desk)


def paste(desk, day):
    table = league_table(tidy_matches(up_to(WHOLE, day)), LeagueRules())
    desk.apply(
        paste_table(
            league_clubs(Club(desk), SEASON), day, table.drop(columns="position").to_csv(index=False), {}
        )
    )


def change_rules(club, season, cells):
    settings = season_settings(club, season)
    club.desk.apply(set_rules(settings.season_id, settings.rules, cells))


def figures(club, assumed=()):
    enquiry = Enquiry(club)
    found = measures(enquiry, assumed)
    assert not enquiry.failures
    return found
