-- When an absence was noted and when the player was made available, and when a team sheet was saved.
-- Rows that are already there take the latest day that it can have been.
ALTER TABLE absences ADD COLUMN noted_on TEXT;
ALTER TABLE absences ADD COLUMN ended_on TEXT;
UPDATE absences SET noted_on = date('now', 'localtime');

ALTER TABLE team_sheets ADD COLUMN saved_on TEXT;
UPDATE team_sheets SET saved_on = min((SELECT date FROM matches WHERE id = match_id), date('now', 'localtime'));

-- A ban lasts a number of matches, and an absence may be from one competition or one kind of match.
ALTER TABLE absences ADD COLUMN matches INTEGER;
ALTER TABLE absences ADD COLUMN competition_id INTEGER REFERENCES competitions ON DELETE CASCADE;
ALTER TABLE absences ADD COLUMN pattern TEXT;
ALTER TABLE absences ADD COLUMN card_on TEXT;

ALTER TABLE team_sheets ADD COLUMN number INTEGER;
ALTER TABLE team_sheets ADD COLUMN captain INTEGER NOT NULL DEFAULT 0;

-- Pins belonged to no match. They are now for the next one.
INSERT INTO documents (kind, "key", body)
    SELECT 'squad_pins', '', json_object(
        'document', 'squad_pins', 'formation', json_extract(body, '$.formation'),
        'places', json_extract(body, '$.pins'), 'made_on', coalesce(
            (SELECT json_extract(body, '$.sample_day') FROM documents WHERE kind = 'profile' AND json_valid(body)),
            date('now', 'localtime')))
    FROM documents WHERE kind = 'squad_selection' AND json_valid(body) AND json_extract(body, '$.pins') != '{}';
UPDATE documents SET body = json_remove(body, '$.pins') WHERE kind = 'squad_selection' AND json_valid(body);
