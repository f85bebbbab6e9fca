"""A finished hand whose review has a lesson, for the tests of Try it."""

from bot.computer.review import review
from bot.table.replays import to_review


async def first_lesson(club, home, users):
    """Plays a match's first hand. Returns a player with a lesson, their review, and the table."""
    while not (table := await club.table(home)).has_finished(1):
        await club.play_turn(users)
    await club.look()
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
