-- Those who became owners by a link. The others are in the settings.
CREATE TABLE owners (
    person BIGINT PRIMARY KEY REFERENCES chats ON DELETE CASCADE
);

-- Links that work once, by the SHA-256 of their code. A guest's names the owner who made it.
CREATE TABLE links (
    digest TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    maker BIGINT REFERENCES chats ON DELETE CASCADE,
    expires DOUBLE PRECISION NOT NULL
);

-- Who has asked to play, and what the owners said. By Telegram id, since a stranger has no
-- profile, and a block must outlast one.
CREATE TABLE door (
    chat_id BIGINT PRIMARY KEY,
    entry TEXT NOT NULL
);

-- The rest keeps the host's figures, so that reading them never counts rows.
CREATE TABLE matches_on (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    in_group INTEGER NOT NULL,
    began DOUBLE PRECISION NOT NULL
);
CREATE INDEX matches_on_in_order ON matches_on (in_group, began, table_id);
INSERT INTO matches_on
    SELECT id, CASE WHEN state LIKE '%"practice":true%' THEN 0 ELSE 1 END, 0 FROM tables
    WHERE (state LIKE '%"phase":"play"%' OR state LIKE '%"phase":"cut"%')
    AND state NOT LIKE '%"lesson":true%';

CREATE TABLE tallies (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO tallies SELECT 'matches_on', count(*) FROM matches_on;
INSERT INTO tallies SELECT 'groups', count(*) FROM chats WHERE chat_id < 0 AND erase_at IS NULL;

-- The last day on which a chat played, counted from 1970, and how many people have each day.
ALTER TABLE chats ADD COLUMN played INTEGER NOT NULL DEFAULT 0;
CREATE INDEX people_by_day ON chats (played, key) WHERE chat_id > 0;
CREATE INDEX groups_by_day ON chats (played, key) WHERE chat_id < 0;
CREATE TABLE days (
    day INTEGER PRIMARY KEY,
    players INTEGER NOT NULL
);
