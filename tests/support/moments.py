"""Each moment of a match on the live table, for looking at and for checking."""

import re
from random import Random

from msgspec.structs import replace

from bot.computer.levels import plan
from bot.rhum import Rules, read_cards
from bot.rhum.cards import without
from bot.rhum.melds import Meld, check_meld
from bot.rhum.seals import salted_shuffle
from bot.table.actions import Cut, NextHand, Place
from bot.table.state import Draft
from bot.table.turn.drops import drop_offers, holding
from tests.support.games import position, random_hand, random_melds, shuffled

HAND = "5S 6S 7S 9S KH KD JK 3H 9H 9C 4D 7D QC QS 10H 2D AC"
OURS = ("8H JK 10H JH", "4S 4H 4C", "AS AD 2S")
THEIRS = ("3H 3D 3S", "6C 7C 8C 9C 10C", "JS JD JC JK")


def mid_hand(cards=HAND, **how):
    how = {"ours": OURS, "theirs": THEIRS, "pile": "KC 5D 8S 6H 9D"} | how
    hand = position(cards, **how)
    board = hand.board
    seats = [replace(s, held=6 + 2 * n, opened_on=1, laid=110) for n, s in enumerate(board.seats)]
    seats[0] = replace(board.seats[0], laid=115 * bool(how["ours"]))
    return replace(hand, board=replace(board, seats=tuple(seats)), fresh=hand.held[0][-3:-1])


def played(seed, turns, players=4):
    """A real hand, after at least so many turns, with the first seat on turn."""
    hand = random_hand(seed, players=players)
    while hand.board.turn <= turns or hand.board.to_play or hand.board.drawn:
        for move in plan("easy", hand.view()):
            hand = hand.play(move, salted_shuffle("salt"))
    return hand


def forty_cards():
    rng = Random(1)
    melds, rest = random_melds(shuffled(Rules().pack, rng), 6, Rules(), rng)
    return position(rest[:40], ours=melds[:3], theirs=melds[3:], pile=rest[40:42])


def thirty_melds():
    rng, rules = Random(2), Rules()
    melds, rest = random_melds(shuffled(rules.pack, rng), 30, rules, rng)
    assert len(melds) == 30
    hand = position(rest[:5], ours=melds[:15], pile=rest[5:7])
    theirs = (Meld(1, meld, check_meld(meld, rules), (1, 1, 1)) for meld in melds[15:])
    return replace(hand, board=replace(hand.board, melds=(*hand.board.melds, *theirs), stock=4))


CLOSING = ("5S 6S 7S 8S", "9H 9C 9D", "KH KD JK", "3H 3D 3C", "JC QC KC")


async def deal_a_close_in_hand(club, group):
    """A real deal, in which the first seat draws, lays all of CLOSING and discards 4D."""
    table, own = await club.table(group), read_cards(" ".join(CLOSING) + " 4D")
    players = len(table.seats)
    pack = list(shuffled(without(table.options.rules.pack, own), Random(4)))
    pack.sort(key=lambda card: card in read_cards("6H"))  # to the bottom: the cutter keeps nothing
    for place, card in zip(
        [*range(0, 15 * players, players), 15 * players + 1, 15 * players + 2], own, strict=True
    ):
        pack.insert(place, card)
    match, deck = replace(table.match, dealer=players - 1), (*pack[-52:], *pack[:-52])
    hand, sealed = match.deal(deck, 52), replace(table.pack, deck=deck, cut=52)
    await club.rig(group, match=match, first_dealer=match.dealer, hand=hand, pack=sealed, cut=None)


async def moments(club, open_page, third="Carla Maria Esposito"):
    """Yields each moment's name, and the page at it."""
    group, users = await club.gather(["Anna", "Bruno", third, "Dario"])
    anna = users[0]
    lobby = await club.lobby(group, users)
    live = await open_page(anna)
    yield "lobby", live
    await club.tap(anna, lobby, "Deal")

    async def rig(hand, **changes):
        await club.rig(group, hand=hand, draft=Draft(), **changes)
        turn = (await club.table(group)).turn
        await live.until(lambda frame: frame["turn"] == turn)

    table = await club.table(group)
    await rig(None, match=replace(table.match, dealer=1), first_dealer=1)
    yield "cut", live
    await live.press("cut")
    await live.until(lambda frame: frame["phase"] == "play")
    yield "waiting", live
    await rig(played(5, 5))
    yield "draw", live
    await rig(mid_hand(drawn=False))
    await live.tap(live.place("pile"))
    yield "pile", live
    await live.tap("dialog .go")
    await live.until(lambda frame: frame["taking"])
    yield "taking", live
    await rig(mid_hand())
    await live.pick("JK")
    yield "picked", live
    await live.drag(live.card("JK"), live.place("pile"))
    await live.page.locator("dialog .stop").wait_for()
    yield "costly", live
    await live.tap("dialog .leave")
    await live.pick("5S 6S")
    await live.press("meld")
    yield "which", live
    await live.tap("dialog .go")
    await live.until(lambda frame: len(frame["melds"]) == 7)
    await live.drag(live.card("QC"), live.place(2))
    await live.page.locator("#toast:not(:empty)").wait_for()
    yield "refused", live
    await live.reload()
    await rig(mid_hand())
    await live.pick("5S 6S 7S 9S 9H 9C")
    await live.action("split").wait_for()
    yield "split", live
    await live.press("clear")
    for count, card in enumerate(("QC", "QS")):
        await live.drag(live.card(card), live.place("new"))
        await live.page.locator("#hand [aria-pressed=true]:not(.held)").nth(count).wait_for()
    await live.until(bool)
    yield "gathering", live
    await live.press("clear")
    await rig(mid_hand(ours=(), needs=150))
    await live.pick("KH KD JK")
    await live.press("stage")
    await live.until(lambda frame: len(frame["melds"]) == 4)
    yield "opening", live
    await live.press("undo")
    await live.until(lambda frame: len(frame["melds"]) == 3)
    await rig(forty_cards())
    await live.pick((await live.hand())[20:21])
    await live.until(bool)
    yield "forty", live
    await live.press("clear")
    await rig(thirty_melds())
    yield "thirty", live
    await live.tap("#menu")
    yield "menu", live
    await live.tap(live.page.locator("dialog .row:not(.leave)").last)
    await live.action("no").wait_for()
    yield "vote", live
    await live.press("no")
    await live.until(lambda frame: not frame["ballots"])

    await live.tap("#react")
    yield "reactions", live
    await live.tap("dialog .leave")

    table = await club.table(group)
    await rig(table.match.deal(table.pack.deck, table.pack.cut))
    for hands, name in ((1, "sheet"), (99, "winners")):
        await play_on(club, group, hands)
        turn, over = (await club.table(group)).turn, hands > 1
        await live.until(
            lambda f, turn=turn, over=over: (f["turn"], f["phase"] == "over") == (turn, over)
        )
        yield name, live
    await live.press("result")
    yield "last hand", live
    await live.tap("#standing")
    yield "scores", live
    await live.choose("🎓")
    await live.page.locator("dialog .row", has_text="🔁").wait_for(timeout=60_000)
    yield "review", live
    await live.choose("⏯")
    for turn in range(1, 5):
        await live.press("next")
        await live.page.locator("#sheet h2", has_text=re.compile(f"^\\D+{turn} ")).wait_for()
    yield "step", live
    await live.press("close")
    await live.choose("🔁")
    await live.until(lambda frame: frame["phase"] == "play")
    await play_rerun(club, anna)
    await live.until(lambda frame: frame["phase"] == "over")
    yield "rerun", live


async def play_on(club, group, hands):
    """Easy's moves for everyone, until so many hands are over, or the match."""
    while (table := await club.table(group)).playing and len(table.match.hands) < hands:
        await club.service.tables.act(table.id, plain_move(table))
    await club.settle()


async def play_rerun(club, user):
    key = (await club.service.profiles.find(user.id)).key
    table_id, _ = await club.service.store.latest_beside(key)
    await club.settle()
    while (table := await club.service.tables.get(table_id)).playing:
        await club.service.tables.act(table.id, plain_move(table))
        await club.settle()


def plain_move(table):
    by = table.who[table.to_act]
    if table.unready:
        return NextHand(table.unready[0], table.turn)
    if table.hand is None:
        return Cut(by, table.turn, 52)
    offers = {offer.kind: offer for offer in reversed([*drop_offers(holding(table, ()))])}
    offer = next(offers[k] for k in ("draw", "lay_all", "discard", "ask_discard") if k in offers)
    cards = offer.moves[0].spent if "discard" in offer.kind else ()
    return Place(by, table.turn, table.draft.revision, offer.name, cards)
