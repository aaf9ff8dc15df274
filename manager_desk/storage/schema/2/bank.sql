CREATE TABLE bank_accounts (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
CREATE TABLE bank_account_aliases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL UNIQUE,
    owner_id INTEGER NOT NULL REFERENCES bank_accounts ON DELETE CASCADE
);

-- Money in is positive. Within an account and a day, ids follow the bank's own order.
CREATE TABLE transactions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    value INTEGER NOT NULL,
    account_id INTEGER REFERENCES bank_accounts ON DELETE CASCADE,
    description TEXT,
    balance INTEGER,
    line_id INTEGER NOT NULL REFERENCES lines ON DELETE CASCADE,
    is_reassigned INTEGER NOT NULL DEFAULT 0,
    import_id INTEGER REFERENCES imports ON DELETE SET NULL,
    sheet_row INTEGER
);
CREATE INDEX transactions_by_line ON transactions (line_id);

-- Those that the user has deleted, which a statement does not bring back unasked.
CREATE TABLE deleted_transactions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    value INTEGER NOT NULL,
    account_id INTEGER REFERENCES bank_accounts ON DELETE CASCADE,
    description TEXT,
    balance INTEGER
);

-- A balance that was typed, or that a balance sheet gave. One without an account is of them all.
CREATE TABLE balances (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    balance INTEGER NOT NULL,
    account_id INTEGER REFERENCES bank_accounts ON DELETE CASCADE
);
