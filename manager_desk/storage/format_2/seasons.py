"""Format 1 named each match's season in text, or not at all, and hung settings on those names."""

import json
import sqlite3
from typing import Any

import pandas as pd

from manager_desk.engine.league.guessing.knockouts import is_play_off
from manager_desk.engine.league.guessing.seasons import season_name, season_spans
from manager_desk.engine.league.matches import matches_of, tidy_matches
from manager_desk.engine.names import name_key

_MATCHES = """
    SELECT id, date, home_id AS home, away_id AS away, round, stated_kind AS kind, season, competition, tier
    FROM matches JOIN old_match_labels USING (id)"""
_RULES = ("points_for_win", "promotion_places", "play_off_places", "relegation_places")
_STARTED_SPAN = pd.Timedelta(weeks=43)


def upgrade(db: sqlite3.Connection) -> None:
    settings = db.execute("SELECT key, body FROM documents WHERE kind = 'season' ORDER BY id").fetchall()
    _mark_play_offs(db)
    if settings or db.execute("SELECT 1 FROM matches UNION ALL SELECT 1 FROM old_season_names").fetchone():
        seasons = _Seasons(db)
        seasons.keep_settings({name: json.loads(body) for name, body in settings})
        for owner, row, name, day in db.execute("SELECT * FROM old_season_names").fetchall():
            db.execute(f"UPDATE {owner} SET season_id = ? WHERE id = ?", [seasons.heir_of(name, day), row])
    db.execute("DELETE FROM documents WHERE kind = 'season'")
    db.execute("DROP TABLE old_match_labels")
    db.execute("DROP TABLE old_season_names")


def _mark_play_offs(db: sqlite3.Connection) -> None:
    """Format 1 kept them as cup ties. A cup's own play-off round stays one."""
    rows = pd.read_sql(_MATCHES, db, index_col="id").astype({"competition": "str", "round": "str"})
    is_cup_named = rows.competition.notna() & ~rows.competition.isin(rows.competition[rows.kind != "cup"])
    names = rows.competition.where(is_cup_named, rows["round"])[rows.kind == "cup"].dropna()
    found = [[row] for row, name in names.items() if is_play_off(name)]
    db.executemany("UPDATE matches SET stated_kind = 'play-off' WHERE id = ?", found)


class _Seasons:
    """Stores the matches' seasons and competitions, and finds among them those that format 1 named."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        stated = pd.read_sql(_MATCHES, db, index_col="id", parse_dates=["date"])
        self.matches = tidy_matches(stated)
        self.old_names = _format_1_names(stated).reindex(self.matches.index)
        self.spans = season_spans(self.matches)
        self.ids: dict[str, int] = {}
        for name, begins, ends in self.spans.itertuples():
            self._add_season(name, begins, ends, is_guess=not (stated.season == name).any())
        for _, rows in self.matches.groupby("competition_id"):
            labels = rows[["season", "competition", "kind", "tier"]].bfill().iloc[0]
            added = self._add_competition(self.ids[labels.season], *labels.iloc[1:])
            self.matches.loc[rows.index, "competition_id"] = added
        placed = zip(self.matches.competition_id.tolist(), self.matches.index.tolist(), strict=True)
        db.executemany("UPDATE matches SET competition_id = ? WHERE id = ?", placed)

    def keep_settings(self, settings: dict[str, dict[str, Any]]) -> None:
        """A name that covered parts of two seasons gives its rules to both, unless one has its own."""
        heirs = {self.heir_of(name, each.get("begins")): each for name, each in settings.items()}
        for name, each in settings.items():
            for season in self.matches.season[self.old_names == name].unique():
                heirs.setdefault(self.ids[season], each)
        for season_id, each in heirs.items():
            self._set_rules(self._own_league(season_id), each)

    def heir_of(self, old_name: str, day: str | None) -> int:
        """The season of the nearest match that bore the name, or of most of them; or else a new one."""
        bearers = self.matches[self.old_names == old_name]
        if len(bearers) and day:
            return self.ids[bearers.season.iloc[int((bearers.date - pd.Timestamp(day)).abs().argmin())]]
        if len(bearers):
            return self.ids[bearers.season.mode().iloc[0]]
        if old_name not in self.ids:
            year = old_name[:4] if old_name[:2] in ("19", "20") and old_name[2:4].isdecimal() else "2000"
            begins = pd.Timestamp(day or f"{year}-08-15")
            holders = self.spans.index[(self.spans.begins <= begins) & (self.spans.ends >= begins)]
            if len(holders):  # format 1's guess at the name changed, and left this behind
                return self.ids[holders[0]]
            self._add_season(old_name, begins, begins + _STARTED_SPAN, is_guess=False)
        return self.ids[old_name]

    def _add_season(self, name: str, begins: pd.Timestamp, ends: pd.Timestamp, *, is_guess: bool) -> None:
        values = [name, None if is_guess else name, str(begins.date()), str(ends.date())]
        added = self.db.execute("INSERT INTO seasons (name, alias, begins, ends) VALUES (?, ?, ?, ?)", values)
        self.ids[name] = added.lastrowid or 0

    def _add_competition(self, season_id: int, name: str | None, kind: str, tier: float | None) -> int:
        insert = "INSERT INTO competitions (season_id, name, kind, tier) VALUES (?, ?, ?, ?)"
        return self.db.execute(insert, [season_id, name, kind, tier]).lastrowid or 0

    def _own_league(self, season_id: int) -> int:
        (name,) = self.db.execute(
            "SELECT max(json_extract(body, '$.name')) FROM documents WHERE kind = 'profile'"
        ).fetchone()
        own = self.db.execute('SELECT owner_id FROM club_aliases WHERE "key" = ?', [name_key(name or "")])
        log = matches_of(self.matches, [str(club) for (club,) in own])
        leagues = log.competition_id[(log.season.map(self.ids) == season_id) & (log.kind == "league")]
        return (
            int(leagues.mode().iloc[0])
            if len(leagues)
            else self._add_competition(season_id, None, "league", None)
        )

    def _set_rules(self, competition_id: int, settings: dict[str, Any]) -> None:
        rules = settings["rules"]
        self.db.execute(
            f"UPDATE competitions SET {', '.join(f'{name} = ?' for name in _RULES)}, tie_breakers = ?,"
            " home_matches = ?, name = ifnull(name, ?), tier = ifnull(?, tier) WHERE id = ?",
            [
                *(rules[name] for name in _RULES),
                ",".join(rules["tie_breakers"]) or None,
                settings.get("home_matches"),
                settings.get("division") or None,
                settings.get("tier"),
                competition_id,
            ],
        )


def _format_1_names(matches: pd.DataFrame) -> pd.Series:
    """The season that format 1 showed for each match: years from July, unless the league played in summer."""
    day = matches.date[matches.kind != "friendly"].dt.day_of_year
    calendar = bool(day.between(166, 212).sum() > max((~day.between(32, 348)).sum(), 0.04 * len(day)))
    year = matches.date.dt.year - (0 if calendar else matches.date.dt.month < 7)
    names = {each: season_name(each, calendar=calendar) for each in year.unique()}
    given = matches.season.dropna()
    names |= dict(given.groupby(year[given.index]).agg(lambda each: each.mode().iloc[0]))
    return matches.season.astype(object).fillna(year.map(names))
