-- What each person made of a month in a group, such as 202612. A forgotten one keeps their place.
CREATE TABLE months (
    home BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    month INTEGER NOT NULL,
    person BIGINT NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (home, month, person)
);

-- Earlier matches are counted by the bot, in the order of their ids. This is how far it has got.
INSERT INTO meta SELECT 'months_after', '' WHERE EXISTS (SELECT 1 FROM tables);
