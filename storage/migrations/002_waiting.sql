-- Who is to be told when a group's next lobby opens.
CREATE TABLE waiting (
    home BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    person BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (home, person)
);
CREATE INDEX waiting_by_person ON waiting (person);
