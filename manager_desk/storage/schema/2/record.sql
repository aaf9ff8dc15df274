ALTER TABLE players ADD COLUMN shirt INTEGER;
ALTER TABLE players ADD COLUMN foot TEXT;
ALTER TABLE players ADD COLUMN status TEXT;
ALTER TABLE players ADD COLUMN weeks_paid INTEGER;
ALTER TABLE players ADD COLUMN appearance_money INTEGER;
ALTER TABLE players ADD COLUMN goal_money INTEGER;
ALTER TABLE players ADD COLUMN value INTEGER;
ALTER TABLE players ADD COLUMN contract_ends TEXT;
ALTER TABLE players ADD COLUMN notes TEXT;

-- The record outlives its players and its matches, so each row also holds the name and the day.
-- A row without a club is of the file's own.
CREATE TABLE appearances (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    player TEXT NOT NULL,
    club_id INTEGER REFERENCES clubs,
    opponent_id INTEGER REFERENCES clubs,
    position TEXT,
    started INTEGER, minutes INTEGER, goals INTEGER, assists INTEGER, yellow INTEGER, red INTEGER,
    rating REAL,
    came_on INTEGER,
    replaced_id INTEGER REFERENCES players ON DELETE SET NULL,
    captain INTEGER NOT NULL DEFAULT 0,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    match_id INTEGER REFERENCES matches ON DELETE SET NULL
);
CREATE INDEX appearances_by_club ON appearances (club_id);
CREATE INDEX appearances_by_player ON appearances (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX appearances_by_replaced ON appearances (replaced_id) WHERE replaced_id IS NOT NULL;
CREATE INDEX appearances_by_match ON appearances (match_id) WHERE match_id IS NOT NULL;

-- Goals that are known without a line-up. A row without a player is the opponents' own goals.
CREATE TABLE scorers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    player TEXT,
    club_id INTEGER REFERENCES clubs,
    goals INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    match_id INTEGER REFERENCES matches ON DELETE SET NULL
);

CREATE TABLE season_totals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season TEXT NOT NULL,
    player TEXT NOT NULL,
    club_id INTEGER REFERENCES clubs,
    competition TEXT,
    played INTEGER, starts INTEGER, minutes INTEGER, goals INTEGER, assists INTEGER, yellow INTEGER, red INTEGER,
    player_id INTEGER REFERENCES players ON DELETE SET NULL
);

CREATE TABLE training (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    player TEXT NOT NULL,
    club_id INTEGER REFERENCES clubs,
    attended INTEGER NOT NULL DEFAULT 0,
    reason TEXT,
    player_id INTEGER REFERENCES players ON DELETE SET NULL
);

-- Without these, deleting each player or match would search the whole table.
CREATE INDEX scorers_by_player ON scorers (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX scorers_by_match ON scorers (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX season_totals_by_player ON season_totals (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX training_by_player ON training (player_id) WHERE player_id IS NOT NULL;
