-- Whether a ticket admits to one match or to the season. Blank goes by its name.
ALTER TABLE prices ADD COLUMN admits_to TEXT;
