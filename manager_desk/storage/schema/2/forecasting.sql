-- A one-off or a missing payroll that was found, and that the treasurer says is none. The line may be one that
-- exists only in a forecast, such as the smaller payees added up, so it is no foreign key.
CREATE TABLE overruled_findings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    line_id INTEGER NOT NULL,
    period TEXT NOT NULL
);

-- Money in is positive. A bill with a line takes the place of that line's forecast for its month.
CREATE TABLE known_bills (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    value INTEGER NOT NULL,
    description TEXT,
    line_id INTEGER REFERENCES lines ON DELETE SET NULL
);
CREATE INDEX known_bills_by_line ON known_bills (line_id);
