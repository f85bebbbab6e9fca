-- A home's deals of the last few days. A day is its date's ordinal, in the home's time zone.
CREATE TABLE deals (
    home BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    day INTEGER NOT NULL,
    deal TEXT NOT NULL,
    PRIMARY KEY (home, day)
);

-- The tries that were played to the end.
CREATE TABLE tries (
    home BIGINT NOT NULL,
    day INTEGER NOT NULL,
    person BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    margin INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    PRIMARY KEY (home, day, person),
    FOREIGN KEY (home, day) REFERENCES deals ON DELETE CASCADE
);
CREATE INDEX tries_by_person ON tries (person);

-- The one message in each chat that ranks a deal's tries.
CREATE TABLE rankings (
    home BIGINT NOT NULL,
    day INTEGER NOT NULL,
    chat BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message BIGINT NOT NULL,
    PRIMARY KEY (home, day, chat),
    FOREIGN KEY (home, day) REFERENCES deals ON DELETE CASCADE
);
CREATE INDEX rankings_by_chat ON rankings (chat);

-- The homes that have asked for their deal each morning, and when it is next due, in Unix time.
CREATE TABLE mornings (
    home BIGINT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    due DOUBLE PRECISION NOT NULL,
    thread BIGINT
);
CREATE INDEX mornings_due ON mornings (due);

-- A feat outlasts the table at which it was earned.
CREATE TABLE feats (
    person BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    feat TEXT NOT NULL,
    table_id TEXT NOT NULL,
    PRIMARY KEY (person, feat)
);

-- The upgrade finds the feats of earlier matches, in the order of their ids. This is how far it is.
INSERT INTO meta SELECT 'feats_to', '' WHERE EXISTS (SELECT 1 FROM hands);
