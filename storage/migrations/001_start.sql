-- Written in the SQL that SQLite and PostgreSQL share. Columns that hold JSON are TEXT.

CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- People and groups. Their Telegram ids and names are here and nowhere else.
CREATE TABLE chats (
    key BIGINT PRIMARY KEY,
    chat_id BIGINT NOT NULL UNIQUE,
    profile TEXT NOT NULL,
    erase_at DOUBLE PRECISION
);
CREATE INDEX chats_to_erase ON chats (erase_at) WHERE erase_at IS NOT NULL;

CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    home BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    version BIGINT NOT NULL,
    due DOUBLE PRECISION,
    state TEXT NOT NULL,
    UNIQUE (home, number)
);
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;

-- Tables whose screens may lag behind their state.
CREATE TABLE undrawn (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE
);

CREATE TABLE sitters (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    person BIGINT NOT NULL,
    playing INTEGER NOT NULL,
    since DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (table_id, person)
);
CREATE INDEX sitters_by_person ON sitters (person, playing, since);

CREATE TABLE hands (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    hand TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);

CREATE TABLE careers (
    home BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    person BIGINT NOT NULL,
    career TEXT NOT NULL,
    PRIMARY KEY (home, person)
);
CREATE INDEX careers_by_person ON careers (person);

-- Notices that have not been sent yet.
CREATE TABLE letters (
    id BIGINT PRIMARY KEY,
    chat BIGINT NOT NULL,
    letter TEXT NOT NULL
);

-- Each table's live message in each chat.
CREATE TABLE messages (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    chat BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message TEXT NOT NULL,
    PRIMARY KEY (table_id, chat)
);
CREATE INDEX messages_by_chat ON messages (chat);

-- The ids of the latest updates that had an effect, in a ring.
CREATE TABLE handled (
    slot INTEGER PRIMARY KEY,
    update_id BIGINT NOT NULL
);

-- Updates that were confirmed before their handling had ended.
CREATE TABLE parked (
    update_id BIGINT PRIMARY KEY,
    body TEXT NOT NULL
);
