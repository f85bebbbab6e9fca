-- The order in which a player has put their cards. Apart from the table, since it is no move.
CREATE TABLE arrangements (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    person BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    hand INTEGER NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (table_id, person)
);
CREATE INDEX arrangements_by_person ON arrangements (person);
