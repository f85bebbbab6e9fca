"""Try it, in the chat: a moment of a review is played again, by the table's ordinary turn."""

import pytest

from bot.table.feedback import Say
from bot.table.state import IDLE_RETRY
from bot.table.views import view_for
from tests.support.lessons import first_lesson, latest_retry

SAVED = ("careers", "hands")


async def rows(club):
    return [await club.service.store.driver.fetch(f"SELECT * FROM {name}") for name in SAVED]


async def open_lesson(club, user):
    await club.tap(user, user.chat.find(button="Review"), "Review")
    page = user.chat.find("Review of hand 1")
    await club.tap(user, page, "Next")
    await club.look()
    return page


async def make(club, user, moves):
    """Types each move in reply to the turn, and says yes to any question."""
    table = await latest_retry(club, user)
    for move in moves:
        turn = user.chat.find("Your turn · Find a better move")
        await club.send(user, user.chat, str(move), reply_to=turn)
    if (await club.service.tables.get(table.id)).draft.menu:
        await club.send(user, user.chat, "yes")
    await club.look()


@pytest.mark.parametrize("people", [2, pytest.param(4, marks=pytest.mark.long)])
async def test_the_old_move_fails_the_better_one_passes_and_nothing_else_changes(home, people):
    club, users = home.club, await home.match(people)
    group = home
    user, review, match = await first_lesson(club, group, users)
    moment, before = review.moments[0], await rows(club)
    page = await open_lesson(club, user)
    await club.tap(user, page, "Try it")
    table = await latest_retry(club, user)
    view = view_for(table, table.home)
    assert (view.cards, view.board) == (moment.view.cards, moment.view.board)
    assert not any("Ideas" in label for label in user.chat.last.labels)

    await make(club, user, moment.played)
    await club.tap(user, user.chat.find("Not quite"), "Try again")
    await make(club, user, moment.better)
    verdict, ended = user.chat.find("That's it"), await latest_retry(club, user)
    assert (ended.phase, ended.hand, ended.unfinished) == ("over", None, None)
    assert verdict.labels == ["🎓 Review"]
    assert view_for(ended, ended.home).board == moment.view.after(*moment.better).board
    await club.tap(user, verdict, "Review")
    assert verdict.text == page.text
    assert (await club.table(group), await rows(club)) == (match, before)
    assert await club.recount() == 0


@pytest.mark.long
async def test_only_a_lesson_of_ones_own_can_be_tried_and_one_that_is_left_goes_away(club):
    group, users = await club.match(3, clock=0)
    user, _, match = await first_lesson(club, group, users)
    for hand, page in ((1, 0), (1, 4), (2, 1)):
        answer = await club.forge(user, user.chat.last, f"retry:{match.id}:{hand}:{page}:False")
        assert answer.text == Say.OUT_OF_DATE.value
    answer = await club.forge(group.olga, group.last, f"retry:{match.id}:1:1:False")
    assert answer.text == Say.NOT_YOUR_HAND.value

    await club.forge(user, user.chat.last, f"retry:{match.id}:1:1:False")
    table = await latest_retry(club, user)
    await club.wait(IDLE_RETRY + 1, step=60)
    assert table.id not in await club.service.store.tables_of(table.home, True, 50)


@pytest.mark.long
async def test_it_asks_before_it_takes_the_place_of_a_half_played_deal(club):
    group, users = await club.match(3)
    user, _, match = await first_lesson(club, group, users)
    await club.forge(user, user.chat.last, f"rerun:{match.id}:1")
    await club.play_turn([user], "The same deal")
    await club.forge(user, user.chat.last, f"retry:{match.id}:1:1:False")
    assert not (await latest_retry(club, user)).kind.one_move
    await club.look()
    await club.tap(user, user.chat.find(button="Yes, give it up"), "Yes, give it up")
    assert (await latest_retry(club, user)).kind.one_move
