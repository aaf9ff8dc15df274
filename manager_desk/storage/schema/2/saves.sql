-- A random mark for each of the latest saves. A copy that lacks a window's last mark lacks its changes.
CREATE TABLE saves (id INTEGER PRIMARY KEY, mark TEXT NOT NULL);
INSERT INTO saves (mark) VALUES (hex(randomblob(8)));
