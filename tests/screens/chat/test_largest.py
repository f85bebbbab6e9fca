"""The largest positions stay within Telegram's limits, and every move can still be made."""

from random import Random

import pytest

from bot.i18n import MAIN_LANGUAGES
from bot.rhum import Rules
from bot.screens.wording.phrases import MARKED, hollow
from tests.support.games import position, shuffled
from tests.support.languages import OTHERS
from tests.support.thumb import card_buttons

NAMES = [letter * 64 for letter in "W𝕎<&"]
PACK = shuffled(Rules().pack, Random(5))


def sixty_held():
    return position(PACK[:58], pile=PACK[58:60], drawn=False, needs=150)


def pile_of_fifty():
    return position(PACK[:15], pile=PACK[15:65], drawn=False)


def thirty_four_melds():
    """Runs with wilds, the longest to write, and all on one side. It takes more than one pack."""
    runs = [f"{low}{suit} JK {low + 2}{suit}" for low in range(4, 9) for suit in "SHDC"]
    return position("2S 2D KS KD QC", ours=(runs * 2)[:34])


async def seated(club, language, pictures, hand):
    group, users = await club.match(NAMES, pictures=pictures, title="T" * 128)
    await club.service.profiles.set(await club.service.profiles.find(group.id), language=language)
    for user in users:
        user.language = language
        await club.service.profiles.set(await club.service.profiles.find(user.id), spoken=language)
    await club.rig(group, hand=hand)
    return group, users


async def do(club, user, offer):
    """Tap an action button by what it does, whatever its language."""
    button = next(
        b
        for b in user.chat.last.buttons
        if b.data.startswith("do:") and b.data.split(":")[-1].startswith(offer)
    )
    await club.look()
    assert not (await club.tap(user, user.chat.last, button)).text


async def all_pages(club, user):
    pages = [user.chat.last.buttons]
    while more := next((b for b in user.chat.last.buttons if b.data.startswith("page:")), None):
        await club.tap(user, user.chat.last, more)
        if user.chat.last.buttons == pages[0]:
            break
        pages.append(user.chat.last.buttons)
    return [button for page in pages for button in page]


async def finish_turn(club, group, users, pictures):
    anna = users[0]
    await club.tap(anna, anna.chat.last, card_buttons(anna.chat.last)[0])
    turn = (await club.table(group)).turn
    while (await club.table(group)).turn == turn:
        asks = any(b.data.endswith("ask_discard") for b in anna.chat.last.buttons)
        await do(club, anna, "ask_discard" if asks else "discard")
    for user in users:
        await club.send(user, user.chat, "/hand")
    assert bool((await club.send(anna, group, "/table")).photo) == pictures
    assert not club.tg.refused


both = pytest.mark.parametrize(
    ("language", "pictures"),
    [(code, on) for code in MAIN_LANGUAGES for on in (True, False)]
    + [pytest.param(code, True, marks=pytest.mark.long, id=code) for code in OTHERS],
)


@both
@pytest.mark.parametrize("make", [sixty_held, pile_of_fifty])
async def test_many_cards(club, language, pictures, make):
    group, users = await seated(club, language, pictures, hand := make())
    anna = users[0]
    await do(club, anna, "begin_take")
    labels = {hollow(button.text).rstrip("²³⁴") for button in await all_pages(club, anna)}
    assert labels >= {hollow(MARKED[card]) for card in hand.held[0] + hand.board.pile}
    if make is sixty_held:
        await do(club, anna, "back")
        await do(club, anna, "draw")
        assert len((await club.table(group)).hand.held[0]) == 60
    else:
        await do(club, anna, "ready_take")
    await do(club, anna, "ideas")
    await do(club, anna, "back")
    await finish_turn(club, group, users, pictures)


@both
async def test_many_melds(club, language, pictures):
    group, users = await seated(club, language, pictures, thirty_four_melds())
    anna = users[0]
    await club.press(anna, "2♤")
    await do(club, anna, "choose_add")
    places = [button for button in await all_pages(club, anna) if "2♤" in button.text]
    assert len({button.text for button in places}) == 34 * 2
    await do(club, anna, "add")
    await finish_turn(club, group, users, pictures)
    assert pictures or "34) 7♥ 🃏=8♥ 9♥" in group.last.text
