-- The day on which the manager gave a figure. For those already there, the latest that it can have been.
ALTER TABLE own_crowds ADD COLUMN made_on TEXT;
UPDATE own_crowds SET made_on = min((SELECT date FROM matches WHERE id = match_id), date('now', 'localtime'));
