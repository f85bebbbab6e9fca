"""Those who wait to play next."""

from collections.abc import Collection, Sequence

from bot.rhum.view import side_of
from bot.structs import replace
from bot.table.events import Queued, SeatOffered
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Table
from bot.table.step import Step

LONGEST = 16


def enter(step: Step, person: Key) -> None:
    table = step.table
    if person in table.queue:
        raise Refused(Say.ALREADY_WAITING)
    if len(table.queue) >= LONGEST:
        raise Refused(Say.QUEUE_FULL)
    step.set(queue=(*table.queue, person))
    step.tell(person, Queued(table.id), asker=person)
    step.say(Say.QUEUED)


def leave(step: Step, person: Key) -> None:
    step.set(queue=tuple(other for other in step.table.queue if other != person))


def offer_seats(step: Step, before: Table) -> None:
    table = step.table
    if table.playing and before.playing and {*table.seats_on_offer} - {*before.seats_on_offer}:
        for person in table.queue:
            step.tell(person, SeatOffered(table.id))


def after_closing(old: Table, lobby: Table) -> Table:
    """The old match, once its rematch has closed undealt. The next takes that lobby's people."""
    stayed = (*lobby.people, *lobby.queue)
    return replace(
        old,
        queue=tuple(person for person in stayed if person not in old.players),
        declined=tuple(person for person in old.players if person not in stayed),
    )


def withdrawn(old: Table, person: Key) -> Table:
    """A match that is over, whose rematch is to leave this person out."""
    declined = tuple(p for p in old.players if p == person or p in old.declined)
    return replace(old, queue=tuple(p for p in old.queue if p != person), declined=declined)


def giving_way(old: Table, staying: Collection[Key], to: Sequence[Key], seats: int) -> list[int]:
    """The seats of a match that go to those who waited for its rematch, of `seats` in all.

    Empty ones and computers' go first. Then anyone who is away; then whoever has sat longest,
    and of those, the losers.
    """
    winner, places = old.the_match().winner, range(len(old.seats))
    empty = [i for i in places if (person := old.seats[i].person) and person not in staying]
    computers = [i for i in reversed(places) if old.seats[i].person is None]
    people = sorted(
        (i for i in places if old.seats[i].person in staying),
        key=lambda i: (
            old.seats[i].attended,
            -old.seats[i].streak,
            side_of(i, len(places)) == winner,
        ),
    )
    return [*empty, *range(len(places), seats), *computers, *people][: len(to)]
