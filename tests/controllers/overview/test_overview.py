import pandas as pd
import pytest

from manager_desk.controllers import attendance, finance, mood
from manager_desk.controllers.league.pasting import league_clubs, paste_table
from manager_desk.controllers.league.table import standings
from manager_desk.controllers.overview.accuracy import how_good
from manager_desk.controllers.overview.after_match import match_entries, matches_to_enter, record_match
from manager_desk.controllers.overview.final_table import final_table, season_page
from manager_desk.controllers.overview.match import match_report
from manager_desk.controllers.overview.outlook import season_outlook
from manager_desk.controllers.overview.questions import QUESTIONS
from manager_desk.controllers.overview.week import this_week
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.standings import league_table
from manager_desk.errors import DeskError, NeedsData
from manager_desk.queries.attendance import season_crowd
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.league.calendar import unlisted_home_matches
from manager_desk.queries.league.chances import score_chances
from manager_desk.queries.league.finish import finish
from manager_desk.queries.league.seasons import season_settings
from manager_desk.queries.outlook.money import lowest_cash, year_end_result
from manager_desk.queries.outlook.supporters import mood_after, total_crowd
from manager_desk.queries.own_log import coming_fixtures, next_match, own_log
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.league import forget_pasted_tables
from manager_desk.records.matches import MATCHES, MatchEdits
from tests.half_a_season import (
    LEAGUE,
    OWN_LOG,
    SEASON,
    TODAY,
    US,
    WHOLE,
    figures,
    loaded,
    paste,
)
from tests.invented_league import FIRST_DAY, up_to


def test_the_overview_shows_each_tabs_own_figures(sample_desk):
    club = Club(sample_desk)
    week = this_week(club)
    crowd, _, feeling = (tile.value for tile in week.tiles)
    total, result, cash = (figure.value for figure in week.season.figures)
    crowds = attendance.section(club).headline.figures
    assert (crowd, total, feeling) == (crowds[0].value, crowds[-1].value, mood.mood_now(club).word)
    assert f"profit of about {result}," in finance.year_end(club).headline.sentence
    assert cash in [figure.value for figure in finance.cash(club).headline.figures]
    assert week.season.sentence == season_outlook(club).headline.sentence


def test_results_move_the_table_the_crowds_the_money_and_the_mood(sample_desk):
    club = Club(sample_desk)
    run = list(season_outlook(club).matches)[:3]
    lose, stands, win = (figures(club, tuple((match, sign) for match in run if sign)) for sign in (-1, 0, 1))
    for name in ("points", "position", "play-offs", "crowd", "result", "cash"):
        assert lose[name].amount < stands[name].amount < win[name].amount, name
    worth = season_outlook(club, "worth").sheet.rows
    assert worth.at["points", "A win is worth"] == "+3"
    shown = worth.loc[["points", "crowd", "result"], ["If we win", "If we lose", "A win is worth"]]
    won, lost, gained = shown.replace({"[£,+]": "", "−": "-"}, regex=True).astype(int).to_numpy().T
    assert (won - lost).tolist() == gained.tolist()
    assert worth.at["position", "A win is worth"].endswith(" places on average")
    won, lost = (mood_after(club, tuple((match, sign) for match in run), run[-1]) for sign in (1, -1))
    assert won[:2].sum() > lost[:2].sum() + 0.1


def test_the_chances_of_the_positions_add_up_both_ways(desk):
    chances = finish(loaded(desk, LEAGUE), ()).chances
    assert [*chances.sum(axis=0), *chances.sum(axis=1)] == pytest.approx([1] * 24)


def test_with_only_its_own_matches_a_club_gets_no_position_until_it_pastes_a_table(desk):
    club = loaded(desk, OWN_LOG)
    assert list(figures(club)) == ["points", "crowd"]
    assert "Paste the league table" in season_outlook(club).headline.notices[0].text
    headline, sheet = final_table(club)
    assert (headline.notices[0].page, sheet) == (PageId.LEAGUE_TABLE, None)
    paste(desk, TODAY - pd.Timedelta(weeks=5))
    assert "5 matches behind" in season_outlook(club).headline.notices[0].text
    paste(desk, TODAY)
    assert (
        standings(club).rows.club.tolist() == league_table(tidy_matches(LEAGUE), LeagueRules()).club.tolist()
    )
    assert "position" in figures(club)
    desk.apply(forget_pasted_tables(season_settings(club, SEASON).season_id))
    assert "position" not in figures(club)


def test_a_pasted_table_gives_nearly_the_outlook_of_all_the_results(desk):
    club = loaded(desk, OWN_LOG)
    paste(desk, TODAY)
    from_table = finish(club, ()).clubs.points_mean
    from_results = finish(loaded(desk, LEAGUE.drop(OWN_LOG.index)), ()).clubs.points_mean
    assert (from_table - from_results).abs().mean() < 1.5


def test_a_table_without_the_club_is_refused(desk):
    club = loaded(desk, OWN_LOG)
    with pytest.raises(DeskError, match="Home Town is not in this table"):
        desk.apply(paste_table(league_clubs(club, SEASON), TODAY, "A 5 9\nB 5 7\nC 5 3", {}))
    with pytest.raises(DeskError, match="cannot be later than today"):
        desk.apply(
            paste_table(
                league_clubs(club, SEASON), pd.Timestamp("2199-01-01"), "Home Town 5 9\nB 5 7\nC 5 3", {}
            )
        )
    assert not standings(club).is_pasted


def test_a_list_of_results_alone_is_completed(desk):
    club = loaded(desk, LEAGUE.dropna())
    assert finish(club, ()).path.index[-1] == 22
    assert len(unlisted_home_matches(club)) == ((LEAGUE.home == US) & LEAGUE.home_goals.isna()).sum()
    assert unlisted_home_matches(club).min() > TODAY


def test_a_cup_tie_against_a_stranger_has_chances(desk):
    club = loaded(desk, pd.DataFrame([{"date": TODAY, "home": US, "away": "Strangers", "kind": "cup"}]))
    assert score_chances(club, next_match(club).name).sum() == pytest.approx(1)
    assert "in the cup, at home today" in this_week(club).sentence


@pytest.mark.parametrize(
    ("matches", "day"),
    [
        (OWN_LOG.head(1), TODAY),
        (OWN_LOG.head(1), FIRST_DAY + pd.Timedelta(days=1)),
        (OWN_LOG.tail(1), TODAY),
        (up_to(WHOLE, FIRST_DAY - pd.Timedelta(days=1)), FIRST_DAY),
        (WHOLE, TODAY + pd.Timedelta(weeks=60)),
        (LEAGUE, TODAY + pd.Timedelta(weeks=4)),
        (LEAGUE.assign(home_goals=199, away_goals=0), TODAY),
        (LEAGUE.assign(status="postponed"), TODAY),
    ],
    ids=[
        "one old result",
        "one result",
        "one fixture",
        "unplayed",
        "over",
        "overdue",
        "routs",
        "all postponed",
    ],
)
def test_thin_or_odd_seasons_are_answered(desk, caplog, matches, day):
    club = loaded(desk, matches, day)
    if not club.matches.played.any():
        assert this_week(club).season is None
        return
    words = [this_week(club).season.sentence]
    for question in QUESTIONS:
        outlook = season_page(club, question, None)
        cells = outlook.sheet.rows.to_numpy().ravel() if question != "table" else []
        words += [outlook.headline.sentence, *cells]
    assert not caplog.records
    assert not {"nan", "None"} & set(" ".join(words).split())


def test_one_areas_failure_leaves_the_rest(sample_desk, monkeypatch, caplog):
    monkeypatch.setattr(finance, "attention", lambda *_: 1 / 0)
    monkeypatch.setattr("manager_desk.controllers.overview.match_day.match_profit", lambda *_: 1 / 0)
    week = this_week(Club(sample_desk))
    assert [tile.is_known for tile in week.tiles] == [True, False, True]
    assert week.team and week.season and week.attention[0].page.tab is TabId.FINANCE
    assert "ZeroDivisionError" in caplog.text


def test_a_result_that_is_not_entered_needs_attention_and_is_asked_for_first(desk):
    club = loaded(desk, LEAGUE, TODAY + pd.Timedelta(weeks=1))
    assert any(
        "No result has been entered for the match" in notice.text for notice in this_week(club).attention
    )
    assert [each.match.played for each in matches_to_enter(club)] == [False, True]


def test_after_the_match_offers_what_is_unfinished_and_a_future_match_last(desk, monkeypatch):
    matches = OWN_LOG.assign(status=None)
    crowdless, postponed = matches.index[(matches.home == US) & (matches.date < TODAY)][:2]
    matches.loc[crowdless, "attendance"] = None
    matches.loc[postponed, ["home_goals", "away_goals", "attendance", "status"]] = (
        None,
        None,
        None,
        "postponed",
    )
    monkeypatch.setattr(type(desk), "today", TODAY.date())
    desk.apply(Edit("Load", lambda change: change.add(MATCHES, matches)))
    club, today = Club(desk), TODAY.date()
    offered = matches_to_enter(club)
    states = [each.name(club.formats, today).split(": ")[1] for each in offered]
    assert states == ["no crowd yet", "already entered", "postponed", "still to come"]
    values = {"goals_for": 1, "goals_against": 0, "played_on": TODAY, "early": False}
    values |= dict.fromkeys(["attendance", "revenue", "expenses"])
    with pytest.raises(DeskError, match="still to come"):
        record_match(offered[-1], values, today, None)
    desk.apply(record_match(offered[2], values, today, None))
    assert club.matches.loc[offered[2].match.name, ["played", "date"]].tolist() == [True, TODAY]


def test_what_ifs_have_ranges_that_agree_with_the_tabs(sample_desk):
    club = Club(sample_desk)
    rows = season_outlook(club, "win").sheet.rows
    assert (
        f"likely {rows['As things stand']['result range']}" == finance.year_end(club).headline.figures[0].note
    )
    lowest = finance.cash(club).headline.figures[1]
    assert lowest.note == f"likely {rows['As things stand']['cash range']}, whenever it falls"
    run = tuple((number, 1) for number in list(season_outlook(club).matches)[:3])
    for question in (total_crowd, year_end_result, lowest_cash):
        stands, won = question(club, ()), question(club, run)
        assert stands.low < won.low < won.expected <= won.high


def test_the_track_record_needs_some_results(desk):
    with pytest.raises(NeedsData, match="once there are 20 results"):
        how_good(loaded(desk, OWN_LOG))


def test_looking_at_the_overview_writes_nothing(sample_desk):
    before = sample_desk.file.path.read_bytes()
    this_week(Club(sample_desk))
    assert sample_desk.file.path.read_bytes() == before


def test_the_overview_warns_of_the_month_that_cash_does(sample_desk):
    club = Club(sample_desk)
    outlook = cash_outlook(club)
    nearly_enough = outlook.balance - outlook.lowest.expected - 1000
    sample_desk.apply(RowEdits(BALANCES).edit({}, [{"date": club.today, "balance": nearly_enough}]))
    warning = finance.cash(club).headline.sentence
    assert "overdrawn" in warning
    assert warning in [notice.text for notice in this_week(club).attention]


def test_a_match_page_keeps_the_forecast_that_stood_when_its_result_was_entered(sample_desk):
    club = Club(sample_desk)
    home = coming_fixtures(club).query("at_home").index[0]
    before = match_entries(club, home)[0].forecast
    values = {"goals_for": 1, "goals_against": 0, "early": True, "attendance": 300}
    values |= dict.fromkeys(["revenue", "expenses"])
    sample_desk.apply(record_match(before, values, sample_desk.today, None))
    result, crowd = match_report(Club(sample_desk), home).lists["Beside the forecast"]
    assert result.note == "beforehand: win {:.0%}, draw {:.0%}, defeat {:.0%}".format(*before.chances)
    assert crowd.note == "forecast {:,.0f}, likely {:,.0f} to {:,.0f}".format(*before.crowd)


@pytest.mark.parametrize("kind", ["league", "cup"])
def test_a_crowd_that_is_still_to_be_entered_stays_in_the_seasons_total(sample_desk, kind):
    club = Club(sample_desk)
    log = own_log(club)
    match = log[log.at_home & log.attendance.notna() & log.special.isna()].index[-1]
    sample_desk.apply(MatchEdits().edit({match: {"kind": kind}}))
    total = season_crowd(Club(sample_desk)).expected
    sample_desk.apply(MatchEdits().edit({match: {"attendance": None}}))
    assert season_crowd(Club(sample_desk)).expected == pytest.approx(total, abs=0.6 * log.attendance[match])
