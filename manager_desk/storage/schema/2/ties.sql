-- How a knockout tie was settled, where ninety minutes did not.
ALTER TABLE matches ADD COLUMN decided TEXT;
ALTER TABLE matches ADD COLUMN home_kicks INTEGER;
ALTER TABLE matches ADD COLUMN away_kicks INTEGER;

-- What a cup pays, and what follows a draw in it. Blanks are the usual terms.
CREATE TABLE cup_terms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    competition_id INTEGER NOT NULL UNIQUE REFERENCES competitions ON DELETE CASCADE,
    gate_share REAL,
    after_a_draw TEXT
);

CREATE TABLE cup_rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    round TEXT NOT NULL,
    winners_prize INTEGER,
    losers_prize INTEGER,
    divisions_above INTEGER -- where that round's opponents play, from the club's own division
);
