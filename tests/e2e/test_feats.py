"""A feat is said once, listed by /stats, and kept right by a recount and by /forgetme."""

import json

import pytest

from bot.rhum import Match, Rules, read_cards, read_move
from bot.table.state import Pack
from storage.change import Change
from tests.support.games import RECORDS
from tests.support.owners import rows
from tests.support.restores import forget

RECORD = json.loads((RECORDS / "close-in-hand.json").read_text())
SAID = "{} earns a feat: A close in hand"


async def close_in_hand(home):
    """A new match, whose first hand is that of the record. Returns who closed, and the others."""
    club, [listed] = home.club, RECORD["hands"]
    users = await home.gather(getattr(home, "users", len(RECORD["players"])))
    await home.deal(users)
    match = Match.new(Rules(), len(users), RECORD["dealer"])
    deck, cut, (*moves, last) = read_cards(listed["deck"]), listed["cut"], listed["moves"]
    hand = match.deal(deck, cut)
    for move in moves:
        hand = hand.play(read_move(move), None)
    pack = Pack(deck, "salt", cut)
    await club.rig(home, match=match, first_dealer=match.dealer, hand=hand, pack=pack)
    closer = users[hand.board.to_play]
    if (question := await club.send(closer, closer.chat, last)).find("Yes, discard"):
        await club.tap(closer, question, "Yes, discard")
    return closer, users


async def listed(club, user):
    return (await club.send(user, user.chat, "/stats")).text.partition("Still to do")


def times_said(chat, closer):
    return sum(SAID.format(closer.name) in message.text for message in chat.bot_messages)


async def test_a_feat_is_said_with_its_hand_and_listed_at_once(home):
    closer, users = await close_in_hand(home)
    other = next(user for user in users if user is not closer)
    assert [times_said(chat, closer) for chat in (closer.chat, home.chat(other))] == [1, 1]
    assert "A close in hand" in (await listed(home.club, closer))[0]
    assert "A close in hand" in (await listed(home.club, other))[2]


@pytest.mark.long
async def test_it_is_not_said_again_in_another_home(home):
    closer, users = await close_in_hand(home)
    await home.end()
    elsewhere = home.another()
    elsewhere.users = users
    assert (await close_in_hand(elsewhere))[0] is closer
    assert (await elsewhere.table()).has_finished(1)
    assert times_said(closer.chat, closer) == 1


@pytest.mark.long
async def test_a_recount_puts_them_right_and_brings_back_nobody_forgotten(home):
    club, (closer, _) = home.club, await close_in_hand(home)
    [before], change = await rows(club, "feats"), Change()
    change.drop_feats()
    change.add_feat(before[0][0], "sweep", (await home.table()).id)
    await club.service.store.commit(change)
    await club.recount()
    assert sorted((await rows(club, "feats"))[0]) == sorted(before)
    await forget(club, closer)
    assert await rows(club, "feats") == [[]]
    await club.recount()
    assert await rows(club, "feats") == [[]]
