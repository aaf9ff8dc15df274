-- When an absence was noted and when the player was made available, and when a team sheet was saved.
-- Rows that are already there take the latest day that it can have been.
ALTER TABLE absences ADD COLUMN noted_on TEXT;
ALTER TABLE absences ADD COLUMN ended_on TEXT;
UPDATE absences SET noted_on = date('now', 'localtime');

ALTER TABLE team_sheets ADD COLUMN saved_on TEXT;
UPDATE team_sheets SET saved_on = min((SELECT date FROM matches WHERE id = match_id), date('now', 'localtime'));
