-- The day on which the manager gave a figure. For those already there, the latest that it can have been.
ALTER TABLE own_crowds ADD COLUMN made_on TEXT;
UPDATE own_crowds SET made_on = min((SELECT date FROM matches WHERE id = match_id), date('now', 'localtime'));

-- The gate by ticket type. `imported` is what a sheet last gave, so that a correction outlives a refresh.
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    ticket TEXT NOT NULL,
    admission TEXT NOT NULL,
    people INTEGER,
    imported INTEGER,
    UNIQUE (match_id, ticket)
);

-- The running total of a match's tickets sold in advance.
CREATE TABLE advance_sales (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    counted_on TEXT NOT NULL,
    sold INTEGER NOT NULL,
    UNIQUE (match_id, counted_on)
);
