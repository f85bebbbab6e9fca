"""Gestures on the live table that mean no final move: slipped, doubled, misaimed and broken."""

import asyncio
from itertools import pairwise

JUNK = ("KD", "4D", "10C")  # cards that make no meld, in any of the hands that these are tried on


class Finger:
    def __init__(self, live):
        self.live, self._down = live, {}

    async def _send(self, kind, points):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in points.items()]
        await self.live.input("dispatchTouchEvent", type=kind, touchPoints=points)

    async def down(self, point, which=0):
        self._down[which] = point
        await self._send("touchStart", self._down)

    async def move(self, point):
        self._down[0] = point
        await self._send("touchMove", self._down)

    async def up(self, which=0):
        if which in self._down:
            await self._send("touchEnd", {which: self._down.pop(which)})

    async def lose(self):
        self._down.clear()
        await self._send("touchCancel", {})

    async def intrude(self, point):
        await self.down(point, 1)
        await self.up(1)


class Mouse:
    def __init__(self, live):
        self.live, self._at, self._buttons = live, (0, 0), 0

    async def _send(self, kind, button="left"):
        (x, y), button = self._at, button if kind != "mouseMoved" or self._buttons else "none"
        how = {"button": button, "buttons": self._buttons, "clickCount": int(kind != "mouseMoved")}
        await self.live.input("dispatchMouseEvent", type=kind, x=x, y=y, **how)

    async def down(self, point):
        await self.move(point)
        self._buttons = 1
        await self._send("mousePressed")

    async def move(self, point):
        self._at = point
        await self._send("mouseMoved")

    async def up(self):
        self._buttons = 0
        await self._send("mouseReleased")

    async def lose(self):
        """The button is let go outside the window."""
        self._buttons = 0
        await self.move((self._at[0] + 1, self._at[1]))

    async def intrude(self, _):
        self._buttons = 3
        await self._send("mousePressed", "right")
        self._buttons = 1
        await self._send("mouseReleased", "right")


async def tap(pointer, point, slip=(0, 0)):
    await pointer.down(point)
    if any(slip):
        await pointer.move((point[0] + slip[0], point[1] + slip[1]))
    await pointer.up()


async def double_tap(pointer, point, pause=0.1):
    """False if this machine was too busy for the two taps to make one."""
    page = pointer.live.page
    await tap(pointer, point)
    first = await page.evaluate("lastLift")
    await asyncio.sleep(pause)
    await tap(pointer, point)
    return await page.evaluate("lastPress") - first < 400


async def carry(pointer, *points):
    await pointer.down(points[0])
    for start, end in pairwise(points):
        for part in (0.4, 1):
            await pointer.move([a + (b - a) * part for a, b in zip(start, end, strict=True)])


class Clumsy:
    """Each public method is one kind of gesture."""

    def __init__(self, pointer, rng):
        self._pointer, self._live, self._rng = pointer, pointer.live, rng

    async def _card(self):
        return await self._live.aim(self._live.card(self._rng.choice(JUNK)))

    async def _beside(self, place):
        """A point from 1 to 14 px outside the place."""
        box, rng = await self._live.place(place).bounding_box(), self._rng
        x, y = box["x"] + rng.random() * box["width"], box["y"] + rng.random() * box["height"]
        out = rng.uniform(1, 14)
        below, right = box["y"] + box["height"] + out, box["x"] + box["width"] + out
        sides = [(x, box["y"] - out), (x, below), (x, below)]
        return rng.choice([*sides, (right, y) if place == "pile" else (box["x"] - out, y)])

    async def _break_off(self, point):
        pointer, page = self._pointer, self._live.page
        match self._rng.choice(["lost", "intruder", "key", "blur"]):
            case "lost":
                await pointer.lose()
            case "intruder":
                await pointer.intrude((point[0] + 60, point[1]))
            case "key":
                await page.keyboard.press("Escape")
            case "blur":
                await page.evaluate("dispatchEvent(new Event('blur'))")
        await pointer.up()

    async def slipped_tap(self):
        slip = [self._rng.uniform(-11, 11) for _ in "xy"]
        await tap(self._pointer, await self._card(), slip)

    async def tap_beside_the_stock(self):
        await tap(self._pointer, await self._beside("stock"))

    async def drop_beside_the_pile(self):
        await carry(self._pointer, await self._card(), await self._beside("pile"))
        await self._pointer.up()

    async def second_thoughts(self):
        start, pile = await self._card(), await self._live.point_of(self._live.place("pile"))
        await carry(self._pointer, start, pile, self._rng.choice([start, (pile[0], 2)]))
        await self._pointer.up()

    async def broken_discard(self):
        pile = await self._live.point_of(self._live.place("pile"))
        await carry(self._pointer, await self._card(), pile)
        await self._break_off(pile)

    async def half_a_draw(self):
        stock = await self._live.aim(self._live.place("stock"))
        await carry(self._pointer, stock, (stock[0], stock[1] + self._rng.uniform(20, 70)))
        await self._pointer.up()

    async def broken_draw(self):
        card, stock = await self._card(), await self._live.aim(self._live.place("stock"))
        await carry(self._pointer, stock, *[card] * self._rng.randrange(2))
        await self._break_off(stock)

    async def double_tap_on_the_pile(self):
        await double_tap(self._pointer, await self._live.aim(self._live.place("pile")))


GESTURES = [gesture for name, gesture in vars(Clumsy).items() if not name.startswith("_")]
