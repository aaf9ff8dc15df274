-- A subject is the key of a row of the management accounts: a line, a subtotal or the result.
CREATE TABLE variance_comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    period TEXT NOT NULL, subject TEXT NOT NULL, comment TEXT NOT NULL,
    UNIQUE (period, subject)
);

CREATE TABLE sign_offs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    period TEXT NOT NULL UNIQUE, signed_by TEXT NOT NULL, signed_on TEXT NOT NULL
);

-- The books as they were signed. A line is named, not referred to, so that its deletion shows as a change.
CREATE TABLE signed_amounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    line TEXT NOT NULL, name TEXT NOT NULL, period TEXT NOT NULL, effect INTEGER NOT NULL
);

-- Changes to signed periods, as they stood when a signature accepted them.
CREATE TABLE accepted_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    period TEXT NOT NULL, name TEXT NOT NULL, "before" INTEGER, "after" INTEGER, change INTEGER,
    signed_period TEXT NOT NULL, signed_on TEXT NOT NULL
);

-- A budget line that stands for no line of the accounts has one row, without a line.
CREATE TABLE budget_matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    budget_line_id INTEGER NOT NULL REFERENCES lines ON DELETE CASCADE,
    line_id INTEGER REFERENCES lines ON DELETE CASCADE
);

-- The line may be one that only the forecast has, such as its pool of small payees, with a negative id.
CREATE TABLE budget_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    year TEXT NOT NULL,
    line_id INTEGER NOT NULL,
    share REAL, amount INTEGER,
    UNIQUE (year, line_id)
);

CREATE TABLE ratio_roles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    line_id INTEGER NOT NULL UNIQUE REFERENCES lines ON DELETE CASCADE,
    role TEXT NOT NULL
);
