-- An alias is the name by which sheets know a row. A season that has none was named by a guess.
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    alias TEXT,
    begins TEXT NOT NULL,
    ends TEXT NOT NULL
);

-- One season's league, cup or friendlies. The rules are blank until somebody sets them.
CREATE TABLE competitions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    name TEXT,
    alias TEXT,
    kind TEXT NOT NULL,
    tier INTEGER,
    points_for_win INTEGER, tie_breakers TEXT,
    promotion_places INTEGER, play_off_places INTEGER, relegation_places INTEGER,
    play_off_guests INTEGER, relegation_play_off_places INTEGER, relegation_guests INTEGER, play_off_shape TEXT,
    meetings INTEGER, top_group INTEGER, group_meetings INTEGER, split_points TEXT,
    home_matches INTEGER,
    moved INTEGER  -- as confirmed: 1 if the club came up into this league, -1 if it came down, 0 if it stayed
);

-- format_2/seasons.py turns these into rows, and drops them.
CREATE TEMP TABLE old_match_labels AS SELECT id, season, competition, tier FROM matches;
CREATE TEMP TABLE old_season_names AS
    SELECT 'pasted_tables' AS owner, id, season, date FROM pasted_tables
    UNION ALL SELECT 'deductions', id, season, date FROM deductions;

-- A match's kind is its competition's. Where none was stated, later matches may correct the guess.
ALTER TABLE matches RENAME COLUMN kind TO stated_kind;
ALTER TABLE matches DROP COLUMN season;
ALTER TABLE matches DROP COLUMN competition;
ALTER TABLE matches DROP COLUMN tier;
ALTER TABLE matches ADD COLUMN competition_id INTEGER REFERENCES competitions;
CREATE INDEX matches_by_competition ON matches (competition_id);

ALTER TABLE pasted_tables DROP COLUMN season;
ALTER TABLE pasted_tables ADD COLUMN season_id INTEGER REFERENCES seasons ON DELETE CASCADE;

ALTER TABLE deductions DROP COLUMN season;
ALTER TABLE deductions ADD COLUMN season_id INTEGER REFERENCES seasons ON DELETE CASCADE;
ALTER TABLE deductions ADD COLUMN entered_on TEXT;
