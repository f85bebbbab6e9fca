-- Erasures and revocations, as in the ledger. One is pending until it has been copied there.
CREATE TABLE revocations (
    subject TEXT PRIMARY KEY,
    serial BIGINT NOT NULL,
    note TEXT NOT NULL,
    pending INTEGER NOT NULL
);
CREATE INDEX revocations_pending ON revocations (subject) WHERE pending = 1;

-- Etc/GMT+2 was shown as GMT+2, and is two hours behind. It becomes what it was shown as.
UPDATE chats SET profile = replace(
    replace(profile, '"zone":"Etc/GMT+', '"zone":"UTC+'), '"zone":"Etc/GMT-', '"zone":"UTC-'
) WHERE profile LIKE '%"zone":"Etc/GMT%';
UPDATE tables SET state = replace(
    replace(state, '"zone":"Etc/GMT+', '"zone":"UTC+'), '"zone":"Etc/GMT-', '"zone":"UTC-'
) WHERE state LIKE '%"zone":"Etc/GMT%';

-- The upgrade counts each home's figures again, in the order of their keys. This is how far it is.
DELETE FROM meta WHERE name = 'months_after';
INSERT INTO meta SELECT 'recounted_to', '0' WHERE EXISTS (SELECT 1 FROM chats);
