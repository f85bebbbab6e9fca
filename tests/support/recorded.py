"""Matches from the example records, played out in a club."""

import json

from bot.rhum import Match, Rules, read_cards, read_move
from bot.table.state import Pack
from tests.support.games import RECORDS


async def play_record(club, group, users, name, hands=None):
    """A match with the record's deals. The last move of each hand is typed by its player."""
    record = json.loads((RECORDS / f"{name}.json").read_text())
    rules = Rules(**record.get("rules", {}))
    await club.lobby(group, users)
    await club.forge(users[0], group.last, f"set:target:{rules.target}:null")
    await club.send(users[0], group, "/deal")
    match = Match.new(rules, len(users), record["dealer"])
    await club.rig(group, match=match, first_dealer=match.dealer)
    for listed in record["hands"][:hands]:
        deck, cut = read_cards(listed["deck"]), listed["cut"]
        hand = (await club.table(group)).match.deal(deck, cut)
        *moves, last = listed["moves"]
        for move in moves:
            hand = hand.play(read_move(move), None)
        await club.rig(group, phase="play", hand=hand, pack=Pack(deck, "salt", cut))
        closer = users[hand.board.to_play]
        if (question := await club.send(closer, closer.chat, last)).find("Yes, discard"):
            await club.tap(closer, question, "Yes, discard")
