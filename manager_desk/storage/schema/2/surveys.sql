CREATE TABLE surveys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    is_rolling INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE survey_questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    survey_id INTEGER NOT NULL REFERENCES surveys ON DELETE CASCADE,
    text TEXT NOT NULL,
    kind TEXT NOT NULL
);

-- `answers` is a JSON list, in the order of the survey's questions. Nothing here says who replied.
CREATE TABLE survey_replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    survey_id INTEGER NOT NULL REFERENCES surveys ON DELETE CASCADE,
    date TEXT NOT NULL,
    time TEXT,
    answers TEXT NOT NULL
);
