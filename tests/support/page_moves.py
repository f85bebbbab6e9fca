"""A player's moves on the live table, in whichever browser."""

import asyncio

from bot.rhum.moves import Add, Lay
from bot.rhum.search import best_laying
from bot.table.turn.drops import holding
from bot.table.turn.offers import Turn


async def one_move(live, table, rng, drags=0.6):
    """By tap or by drag, as the dice fall. Returns when the page has its outcome."""
    moment = (table.turn, table.draft.revision)
    await live.until(lambda frame: (frame["turn"], frame["revision"]) == moment)
    await live.page.keyboard.press("Shift")  # skips the playback
    before, dragging = live.frame, rng.random() < drags
    kinds = {choice["kind"] for choice in before["choices"]}
    if before["role"] == "cutting":
        pack = live.page.locator("#pack")
        await (live.drag(pack, pack, across=0.8) if dragging else live.tap(pack))
    elif before["commands"]:
        await live.press(before["commands"][0]["name"])
    elif before["taking"] and dragging:
        take = next(o for o in holding(table, ()).offers() if o.kind == "ready_take")
        await gather(live, min((take.moves[0].melds), key=lambda m: before["marked"][-1] not in m))
    elif before["taking"]:
        await live.press("ready_take")
    elif not before["drawn"]:
        takes = "begin_take" in kinds and not Turn(table).view.me.still_needs
        place, action = ("pile", "begin_take") if takes else ("stock", "draw")
        hand = live.page.locator("#hand")
        await (live.drag(live.place(place), hand) if dragging else live.press(action))
    else:
        await lay_or_discard(live, Turn(table).view, dragging, rng)
    while live.frame is before:
        if await (rows := live.page.locator("dialog[open] :is(.go, .stop)")).count():
            await live.tap(rows.first)
            await live.until(lambda frame: frame is not before)
        await asyncio.sleep(0.01)


async def gather(live, cards):
    """Drags cards to "+" one at a time, until the page lays them or asks how."""
    before, top = live.frame, live.frame["marked"][-1:] if live.frame["taking"] else []
    for card in sorted(cards, key=lambda card: card not in top):
        await live.drag(live.card(card, picked=False), live.place("new"))
        await live.page.wait_for_function(
            "() => !document.querySelector('.held') || document.querySelector('dialog[open]')"
        )
        if live.frame is not before or await live.page.locator("dialog[open]").count():
            return


async def lay_or_discard(live, view, dragging, rng):
    move = next(iter(best_laying(view)), None)
    if move and (view.me.still_needs or not dragging):
        await live.press("lay_all")
    elif isinstance(move, Lay):
        await gather(live, move.melds[0])
    elif isinstance(move, Add):
        card = move.cards[-1 if move.low else 0]
        await live.drag(live.card(card), live.place(move.number), across=0.2 if move.low else 0.8)
    elif dragging:
        await live.drag(live.card(rng.choice(view.cards)), live.place("pile"))
    else:
        await live.pick([rng.choice(view.cards)])
        await live.press("discard")


async def begin(club, people, computers):
    group, users = await club.gather(people)
    lobby = await club.lobby(group, users, computers)
    for setting in ("target:500", "clock:0"):
        await club.forge(users[0], lobby, f"set:{setting}:null")
    await club.tap(users[0], lobby, "Deal")
    return group, users
