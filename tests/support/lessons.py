"""A finished hand whose review has a lesson, for the tests of Try it."""

from bot.computer.review import review
from bot.rhum.cards import is_wild
from bot.rhum.moves import Discard
from bot.table.actions import Typed
from bot.table.replays import to_review
from bot.table.typed.parser import read_typed


async def play_throwing_wilds(club, home, users):
    """Plays a match's first hand, in which each throws away the first wild that they can."""
    thrown = set()
    while not (table := await club.table(home)).has_finished(1):
        hand, person = table.hand, table.person_to_play
        wilds = [*filter(is_wild, hand.view().cards)] if hand and hand.board.drawn else []
        if not wilds or person in thrown:
            await club.tap_once(users)
            continue
        thrown.add(person)
        for text in (str(Discard(wilds[0])), "yes"):
            if (await club.table(home)).turn == table.turn:
                await club.service.tables.act(table.id, Typed(person, read_typed(text, "en")))
        await club.settle()
    await club.look()
    return table


async def first_lesson(club, home, users):
    """Plays a match's first hand. Returns a player with a lesson, their review, and the table."""
    table = await play_throwing_wilds(club, home, users)
    hand = await club.service.history.hand(table.id, 1)
    found = []
    for user in users:
        person = await club.service.profiles.find(user.id)
        part = to_review(table, 1, hand, person.key)
        found.append((user, review(part.dealt, part.ended, part.seat), table))
    return max(found, key=lambda one: len(one[1].moments))


async def latest_retry(club, user):
    person = await club.service.profiles.find(user.id)
    table_id, _ = await club.service.store.latest_beside(person.key)
    return await club.service.tables.get(table_id)
