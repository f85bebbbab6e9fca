"""The bookkeeping of one action: the table that it leads to, and what it has to tell."""

from random import Random
from typing import Any

from msgspec.structs import replace

from bot.table.notices import Letter, Notice
from bot.table.people import Key
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import FinishedHand, Table


class Step:
    """Lives for one action. If the action is refused, it is thrown away whole."""

    def __init__(self, table: Table, now: float, rng: Random) -> None:
        self.table, self.now, self.rng = table, now, rng
        self.letters: list[Letter] = []
        self.finished: FinishedHand | None = None
        self.remark: Remark | None = None

    def set(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def set_seat(self, index: int, **changes: Any) -> None:
        seats = self.table.seats
        self.set(seats=(*seats[:index], replace(seats[index], **changes), *seats[index + 1 :]))

    def say(self, say: Say) -> None:
        self.remark = Remark.of(say)

    def announce(self, notice: Notice, asker: Key | None = None) -> None:
        self.letters.append(Letter(self.table.home, notice, self.table.thread, asker=asker))

    def whisper(self, person: Key, notice: Notice, asker: Key | None = None) -> None:
        self.letters.append(Letter(person, notice, asker=asker))

    def tell_everyone(self, notice: Notice) -> None:
        """The group, and the players in private, which is the chat that they watch."""
        self.announce(notice)
        for seat in self.table.seats:
            if seat.person and not seat.open and seat.person != self.table.home:
                self.whisper(seat.person, notice)

    def seat_of(self, person: Key, otherwise: Say = Say.NOT_SEATED) -> int:
        if (seat := self.table.seat_of(person)) is None:
            raise Refused(otherwise)
        return seat
