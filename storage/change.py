"""Writes that are stored together or not at all."""

import time
from typing import Any

from storage.driver import SET_META, Statement
from storage.ledger import Note

# How many of the latest updates are remembered. Ids count up, so `id % RING` is a ring.
RING = 16384
_RETALLY = "UPDATE tallies SET value = value + $2 - (SELECT count(*) FROM {}) WHERE name = '{}'"
_GROUP = "chats WHERE key = $1 AND chat_id < 0 AND erase_at IS NULL"
_DEAL_AND_CHAT = "deals, chats WHERE home = $1 AND day = $2 AND key = $3"
_UNCOUNT_PLAYER = (
    "UPDATE days SET players = players - 1 "
    "WHERE day = (SELECT played FROM chats WHERE key = $1 AND chat_id > 0)"
)


class Change:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        # Queries that each find a row once the change is stored.
        self.proofs: list[Statement] = []
        self.revokes = False

    def _add(self, sql: str, *args: Any, must_hit: bool = False) -> None:
        self.statements.append(Statement(sql, args, must_hit))

    def _proof(self, sql: str, *args: Any) -> None:
        self.proofs.append(Statement(f"SELECT 1 FROM {sql}", args))

    def _retally(self, name: str, rows: str, key: int | str, left: int = 0) -> None:
        """Adjust a tally. Call it before the write after which `left` of these rows will count."""
        self._add(_RETALLY.format(rows, name), key, left)

    def set_meta(self, name: str, value: str) -> None:
        self._add(SET_META, name, value)

    def drop_meta(self, name: str) -> None:
        self._add("DELETE FROM meta WHERE name = $1", name)

    def save_chat(self, key: int, chat_id: int, profile: str, erase_at: float | None) -> None:
        if chat_id < 0:
            self._retally("groups", _GROUP, key, int(erase_at is None))
        self._add(
            "INSERT INTO chats (key, chat_id, profile, erase_at) VALUES ($1, $2, $3, $4) "
            "ON CONFLICT (key) DO UPDATE SET chat_id = $2, profile = $3, erase_at = $4",
            *(key, chat_id, profile, erase_at),
        )
        self._proof("chats WHERE key = $1 AND profile = $2", key, profile)

    def erase_chat(self, key: int) -> None:
        """Remove a chat, the tables whose home it is, and all that hangs on them."""
        self._retally("groups", _GROUP, key)
        self._retally("matches_on", "matches_on JOIN tables ON id = table_id WHERE home = $1", key)
        self._add(_UNCOUNT_PLAYER, key)
        self._add("DELETE FROM chats WHERE key = $1", key)
        self._add("DELETE FROM letters WHERE chat = $1", key)
        self._add("DELETE FROM sitters WHERE person = $1", key)
        self._add("DELETE FROM careers WHERE person = $1", key)

    def note_played(self, key: int, day: int) -> None:
        self._add(_UNCOUNT_PLAYER, key)
        self._add("UPDATE chats SET played = $2 WHERE key = $1", key, day)
        self._add(
            "INSERT INTO days SELECT played, 1 FROM chats WHERE key = $1 AND chat_id > 0 "
            "ON CONFLICT (day) DO UPDATE SET players = days.players + 1",
            key,
        )

    def begin_match(self, table_id: str, in_group: bool, date: float) -> None:
        self._retally("matches_on", "matches_on WHERE table_id = $1", table_id, 1)
        self._add("INSERT INTO matches_on VALUES ($1, $2, $3)", table_id, int(in_group), date)

    def end_match(self, table_id: str) -> None:
        self._retally("matches_on", "matches_on WHERE table_id = $1", table_id)
        self._add("DELETE FROM matches_on WHERE table_id = $1", table_id)

    def add_table(
        self, table_id: str, home: int, number: int, due: float | None, state: str
    ) -> None:
        self._add(
            "INSERT INTO tables VALUES ($1, $2, $3, 1, $4, $5)", table_id, home, number, due, state
        )
        self._proof("tables WHERE id = $1", table_id)

    def save_table(self, table_id: str, version: int, state: str) -> None:
        """Store the version after the one that is there, or fail with a Conflict."""
        self._add(
            "UPDATE tables SET version = version + 1, state = $3 WHERE id = $1 AND version = $2",
            *(table_id, version - 1, state),
            must_hit=True,
        )
        self._proof("tables WHERE id = $1 AND state = $2", table_id, state)

    def drop_table(self, table_id: str) -> None:
        self._add("DELETE FROM tables WHERE id = $1", table_id)

    def set_due(self, table_id: str, due: float | None) -> None:
        self._add("UPDATE tables SET due = $2 WHERE id = $1", table_id, due)

    def mark_undrawn(self, table_id: str) -> None:
        self._add("INSERT INTO undrawn VALUES ($1) ON CONFLICT DO NOTHING", table_id)

    def mark_drawn(self, table_id: str, version: int) -> None:
        """Has no effect if the table has moved on from the version that was drawn."""
        self._add(
            "DELETE FROM undrawn WHERE table_id = $1 "
            "AND EXISTS (SELECT 1 FROM tables WHERE id = $1 AND version = $2)",
            *(table_id, version),
        )

    def save_sitter(self, table_id: str, person: int, playing: bool, since: float) -> None:
        self._add(
            "INSERT INTO sitters VALUES ($1, $2, $3, $4) "
            "ON CONFLICT (table_id, person) DO UPDATE SET playing = $3, since = $4",
            *(table_id, person, int(playing), since),
        )

    def drop_sitter(self, table_id: str, person: int) -> None:
        self._add("DELETE FROM sitters WHERE table_id = $1 AND person = $2", table_id, person)

    def add_hand(self, table_id: str, number: int, hand: str) -> None:
        self._add("INSERT INTO hands VALUES ($1, $2, $3)", table_id, number, hand)

    def save_career(self, home: int, person: int, career: str) -> None:
        """Has no effect if either chat has been erased meanwhile."""
        self._add(
            "INSERT INTO careers SELECT home.key, person.key, $3 FROM chats home, chats person "
            "WHERE home.key = $1 AND person.key = $2 "
            "ON CONFLICT (home, person) DO UPDATE SET career = $3",
            *(home, person, career),
        )

    def drop_careers(self, home: int) -> None:
        self._add("DELETE FROM careers WHERE home = $1", home)
        self._add("DELETE FROM months WHERE home = $1", home)

    def add_to_month(self, home: int, month: int, person: int, wins: int, points: int) -> None:
        """Count one more match in a month. Has no effect if its home has been erased meanwhile."""
        self._add(
            "INSERT INTO months SELECT key, $2, $3, 1, $4, $5 FROM chats WHERE key = $1 "
            "ON CONFLICT (home, month, person) DO UPDATE SET matches = months.matches + 1, "
            "wins = months.wins + $4, points = months.points + $5",
            *(home, month, person, wins, points),
        )

    def add_feat(self, person: int, feat: str, table_id: str) -> None:
        """Has no effect if the person has it already, or has been erased."""
        self._add(
            "INSERT INTO feats SELECT key, $2, $3 FROM chats WHERE key = $1 ON CONFLICT DO NOTHING",
            *(person, feat, table_id),
        )

    def drop_feats(self) -> None:
        """Drop the feats that can be counted again: those whose tables are still there."""
        self._add("DELETE FROM feats WHERE table_id IN (SELECT id FROM tables)")

    def save_deal(self, home: int, day: int, deal: str) -> None:
        self._add(
            "INSERT INTO deals VALUES ($1, $2, $3) ON CONFLICT (home, day) DO UPDATE SET deal = $3",
            *(home, day, deal),
        )

    def drop_deals(self, home: int, before: int) -> None:
        self._add("DELETE FROM deals WHERE home = $1 AND day < $2", home, before)

    def add_try(self, home: int, day: int, person: int, lead: int, streak: int) -> None:
        """Has no effect if the deal or the person has gone meanwhile."""
        self._add(
            f"INSERT INTO tries SELECT home, day, key, $4, $5 FROM {_DEAL_AND_CHAT}",
            *(home, day, person, lead, streak),
        )

    def save_ranking(self, home: int, day: int, chat: int, message: int) -> None:
        """Has no effect if the deal or the chat has gone meanwhile."""
        self._add(
            f"INSERT INTO rankings SELECT home, day, key, $4 FROM {_DEAL_AND_CHAT} "
            "ON CONFLICT (home, day, chat) DO UPDATE SET message = $4",
            *(home, day, chat, message),
        )

    def set_morning(self, home: int, due: float | None, thread: int | None) -> None:
        self._add("DELETE FROM mornings WHERE home = $1", home)
        if due is not None:
            self._add("INSERT INTO mornings VALUES ($1, $2, $3)", home, due, thread)

    def add_waiting(self, home: int, person: int) -> None:
        """Has no effect if either chat has been erased."""
        self._add(
            "INSERT INTO waiting SELECT home.key, person.key FROM chats home, chats person "
            "WHERE home.key = $1 AND person.key = $2 ON CONFLICT DO NOTHING",
            *(home, person),
        )

    def drop_waiting(self, home: int, person: int | None = None) -> None:
        """Drop one person's request of /notify, or all of a home's."""
        if person is None:
            self._add("DELETE FROM waiting WHERE home = $1", home)
        else:
            self._add("DELETE FROM waiting WHERE home = $1 AND person = $2", home, person)

    def save_arrangement(self, table_id: str, person: int, hand: int, cards: str) -> None:
        """Has no effect if the table or the person has been erased meanwhile."""
        self._add(
            "INSERT INTO arrangements SELECT id, key, $3, $4 FROM tables, chats "
            "WHERE id = $1 AND key = $2 "
            "ON CONFLICT (table_id, person) DO UPDATE SET hand = $3, cards = $4",
            *(table_id, person, hand, cards),
        )

    def drop_arrangements(self, table_id: str) -> None:
        self._add("DELETE FROM arrangements WHERE table_id = $1", table_id)

    def add_envelope(self, envelope_id: int, chat: int, envelope: str) -> None:
        self._add("INSERT INTO letters VALUES ($1, $2, $3)", envelope_id, chat, envelope)
        self._proof("letters WHERE id = $1", envelope_id)

    def drop_envelope(self, envelope_id: int) -> None:
        self._add("DELETE FROM letters WHERE id = $1", envelope_id)

    def save_message(self, table_id: str, chat: int, message: str) -> None:
        self._add(
            "INSERT INTO messages VALUES ($1, $2, $3) "
            "ON CONFLICT (table_id, chat) DO UPDATE SET message = $3",
            *(table_id, chat, message),
        )

    def drop_message(self, table_id: str, chat: int) -> None:
        self._add("DELETE FROM messages WHERE table_id = $1 AND chat = $2", table_id, chat)

    def add_prompt(self, table_id: str, chat: int, message: int, notice: str) -> None:
        self._add(
            "INSERT INTO prompts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            *(table_id, chat, message, notice),
        )

    def drop_prompt(self, table_id: str, chat: int, message: int) -> None:
        self._add(
            "DELETE FROM prompts WHERE table_id = $1 AND chat = $2 AND message = $3",
            *(table_id, chat, message),
        )

    def drop_prompts_in(self, chat: int) -> None:
        self._add("DELETE FROM prompts WHERE chat = $1", chat)
        self._add("DELETE FROM rankings WHERE chat = $1", chat)

    def add_owner(self, person: int) -> None:
        self._add("INSERT INTO owners VALUES ($1) ON CONFLICT DO NOTHING", person)

    def drop_owner(self, chat_id: int) -> None:
        self._add(
            "DELETE FROM owners WHERE person IN (SELECT key FROM chats WHERE chat_id = $1)", chat_id
        )

    def add_link(self, digest: str, kind: str, maker: int | None, expires: float) -> None:
        self._add("INSERT INTO links VALUES ($1, $2, $3, $4)", digest, kind, maker, expires)

    def use_link(self, digest: str) -> None:
        """Spend a link. Fails with a Conflict if someone else has used it meanwhile."""
        self._add("DELETE FROM links WHERE digest = $1", digest, must_hit=True)

    def drop_links(self, expired_by: float, kind: str) -> None:
        """Drop the links that have expired, and all of this kind."""
        self._add("DELETE FROM links WHERE expires <= $1 OR kind = $2", expired_by, kind)

    def set_door(self, chat_id: int, entry: str | None) -> None:
        self._add("DELETE FROM door WHERE chat_id = $1", chat_id)
        if entry:
            self._add("INSERT INTO door VALUES ($1, $2)", chat_id, entry)

    def revoke(self, subject: str, note: str) -> None:
        """Note a revocation. An empty note lifts the subject's earlier one, if it has any."""
        self.revokes = True
        # The date orders notes that two databases have made. It is not trusted to go forward.
        later = "serial = CASE WHEN r.serial < $2 THEN $2 ELSE r.serial + 1 END, note = $3"
        self._add(
            "INSERT INTO revocations AS r VALUES ($1, $2, $3, 1) "
            f"ON CONFLICT (subject) DO UPDATE SET {later}, pending = 1"
            if note
            else f"UPDATE revocations AS r SET {later}, pending = 1 WHERE subject = $1",
            *(subject, time.time_ns() // 10**6, note),
        )

    def adopt(self, note: Note) -> None:
        """Store a note from the ledger, once it has been applied."""
        self._add(
            "INSERT INTO revocations VALUES ($1, $2, $3, 0) "
            "ON CONFLICT (subject) DO UPDATE SET serial = $2, note = $3, pending = 0",
            *note,
        )

    def mark_copied(self, note: Note) -> None:
        self._add(
            "UPDATE revocations SET pending = 0 WHERE subject = $1 AND serial = $2", *note[:2]
        )

    def drop_unfinished_work(self) -> None:
        """Drop what a restored database still holds to send, handle or use: it is done by now."""
        for table in ("letters", "parked", "links"):
            self._add(f"DELETE FROM {table}")

    def mark_handled(self, update_id: int, refused: bool = False) -> None:
        """A refused update's id is stored below zero."""
        self._add(
            "INSERT INTO handled VALUES ($1, $2) ON CONFLICT (slot) DO UPDATE SET update_id = $2",
            *(update_id % RING, -update_id if refused else update_id),
        )

    def park(self, update_id: int, body: str) -> None:
        self._add("INSERT INTO parked VALUES ($1, $2) ON CONFLICT DO NOTHING", update_id, body)

    def unpark(self, update_id: int) -> None:
        self._add("DELETE FROM parked WHERE update_id = $1", update_id)
