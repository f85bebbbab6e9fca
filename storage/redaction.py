"""Taking whoever has been erased out of a copy of a SQLite database, of any schema.

Their row stays, with no name and a made-up id. If the copy is restored, the bot does the rest.
"""

import json
import sqlite3
from collections.abc import Iterable

from storage.driver import HOSTING, Statement
from storage.ledger import Note, code_of, erasure_of, later_than, notes_in
from storage.sqlite_file import version_of

MADE_UP = 2**52  # no Telegram id is further from zero
_HARMLESS = ("kind", "key", "circles")


def redactions(connection: sqlite3.Connection, notes: Iterable[Note]) -> list[Statement]:
    erased = {note.subject for note in later_than(notes, notes_in(connection))}
    if not erased:
        return []
    steps, ids = [], set()
    for key, chat_id, text in connection.execute("SELECT key, chat_id, profile FROM chats"):
        if erasure_of(key) in erased or erasure_of(code_of(chat_id)) in erased:
            made_up = MADE_UP + key if chat_id > 0 else -MADE_UP - key
            profile = json.loads(text)
            blank = {name: profile[name] for name in _HARMLESS if name in profile}
            if (blank := blank | {"chat_id": made_up, "name": ""}) != profile:
                sql = "UPDATE chats SET chat_id = ?, profile = ? WHERE key = ?"
                steps.append(Statement(sql, (made_up, json.dumps(blank), key)))
                ids.add(chat_id)
    has_door = version_of(connection) >= HOSTING
    for (chat_id,) in connection.execute("SELECT chat_id FROM door") if has_door else ():
        if chat_id in ids or erasure_of(code_of(chat_id)) in erased:
            steps.append(Statement("DELETE FROM door WHERE chat_id = ?", (chat_id,)))
    # These can quote a name.
    return steps and [*steps, Statement("DELETE FROM letters"), Statement("DELETE FROM parked")]


def redact(connection: sqlite3.Connection, notes: Iterable[Note]) -> None:
    if steps := redactions(connection, notes):
        with connection:
            for step in steps:
                connection.execute(step.sql, step.args)
        connection.execute("VACUUM")  # or the old rows would linger in its free space
