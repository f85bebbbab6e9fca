-- Who is to be told when a group's next lobby opens.
CREATE TABLE waiting (
    home BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    person BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (home, person)
);
CREATE INDEX waiting_by_person ON waiting (person);

-- Messages that hold only for a while, such as a vote's box, and must then be closed.
CREATE TABLE prompts (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    chat BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message BIGINT NOT NULL,
    notice TEXT NOT NULL,
    PRIMARY KEY (table_id, chat, message)
);
CREATE INDEX prompts_by_chat ON prompts (chat);
