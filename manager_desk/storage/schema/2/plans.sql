-- What adopted plans have committed the club to. A plan itself is a document, kept under its name.
-- The line may be one that exists only in a forecast, so it is no foreign key.
CREATE TABLE adopted_payments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plan TEXT NOT NULL, adopted_on TEXT NOT NULL, change INTEGER,
    date TEXT NOT NULL, amount INTEGER NOT NULL, doubt INTEGER,
    line_id INTEGER, name TEXT NOT NULL, side TEXT NOT NULL, kind TEXT NOT NULL,
    is_one_off INTEGER, lasts INTEGER
);

CREATE TABLE adopted_lifts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plan TEXT NOT NULL, adopted_on TEXT NOT NULL,
    since TEXT NOT NULL, until TEXT, lead REAL NOT NULL, doubt REAL NOT NULL
);
