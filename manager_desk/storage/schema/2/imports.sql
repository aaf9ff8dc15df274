-- A row for each time that a sheet was imported. `cells` names the columns of its rows' origins.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    holds TEXT NOT NULL,
    imported_on TEXT, "first" TEXT, "last" TEXT, digest TEXT, cells TEXT
);

-- What a sheet said of a row of the table that it holds, as a JSON list. An origin outlives a row that
-- the user deletes, so that the row stays deleted, and so row_id is no foreign key.
CREATE TABLE origins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    row_id INTEGER NOT NULL,
    sheet_row INTEGER,
    cells TEXT NOT NULL
);

CREATE TABLE proofs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    agrees INTEGER NOT NULL,
    text TEXT NOT NULL,
    sheet_row INTEGER
);

CREATE TABLE restatements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    period TEXT NOT NULL,
    months INTEGER,
    line TEXT NOT NULL,
    side TEXT, "before" INTEGER, "after" INTEGER
);
