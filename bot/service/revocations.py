"""What no restore may undo. Each is noted in the commit that does it, and none holds a name.

A `code` stands for a Telegram id: see `code_of`.
"""

import msgspec
from msgspec import Struct

from bot.service.formats import as_json
from bot.table.people import Key
from storage.change import Change
from storage.ledger import erasure_of


class _Revocation(Struct, frozen=True, tag=True):
    @property
    def subject(self) -> str:
        """A later note on the same subject takes this one's place."""
        raise NotImplementedError


class Dismissed(_Revocation, frozen=True):
    """An owner was removed."""

    code: str

    @property
    def subject(self) -> str:
        return f"owner:{self.code}"


class Erased(_Revocation, frozen=True):
    who: str | Key  # a person's code, or the key of a chat

    @property
    def subject(self) -> str:
        return erasure_of(self.who)


class Blocked(_Revocation, frozen=True):
    chat_id: int  # not a code: the door must know an id that the backup has never met

    @property
    def subject(self) -> str:
        return f"blocked:{self.chat_id}"


class ShutOut(_Revocation, frozen=True):
    """An owner took back an Allow."""

    code: str

    @property
    def subject(self) -> str:
        return f"door:{self.code}"


class Relinked(_Revocation, frozen=True):
    circle: Key
    invite: str  # the new one, which has been passed on by now

    @property
    def subject(self) -> str:
        return f"link:{self.circle}"


class Left(_Revocation, frozen=True):
    """A person left a group or a circle."""

    home: Key
    person: Key
    removed: bool = False

    @property
    def subject(self) -> str:
        return f"member:{self.home}:{self.person}"


class Barred(_Revocation, frozen=True):
    circle: Key
    mark: str

    @property
    def subject(self) -> str:
        return f"barred:{self.circle}:{self.mark}"


class Kicked(_Revocation, frozen=True):
    table: str
    person: Key

    @property
    def subject(self) -> str:
        return f"kicked:{self.table}:{self.person}"


# In the order in which they are applied again: an owner, for one, cannot be blocked.
Revocation = Dismissed | Erased | Blocked | ShutOut | Relinked | Left | Barred | Kicked


def read_revocation(text: str) -> Revocation:
    revocation: Revocation = msgspec.json.decode(text, type=Revocation)
    return revocation


def revoke(revocation: Revocation, change: Change | None = None) -> Change:
    change = change or Change()
    change.revoke(revocation.subject, as_json(revocation))
    return change


def lift(revocation: Revocation, change: Change | None = None) -> Change:
    """Cancel a revocation, so that a restore no longer applies it. This grants nothing back."""
    change = change or Change()
    change.revoke(revocation.subject, "")
    return change
