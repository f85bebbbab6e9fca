-- The upgrade converts the rows that earlier releases wrote, taking the tables in the order of
-- their ids. This is how far it is.
INSERT INTO meta SELECT 'converted_to', '' WHERE EXISTS (SELECT 1 FROM chats);
