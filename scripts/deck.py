"""Rasterises the live table's deck for the chat's pictures: `make deck`."""

import asyncio
import json
from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from playwright.async_api import Route

from bot.i18n.translator import translator_for
from bot.rhum.cards import JOKER, NAMES, NATURAL_RANKS, card_of, is_red_three, is_wild
from bot.rhum.moves import read_cards
from bot.screens.live_table.words import words
from bot.screens.pictures.cards import Size
from bot.screens.pictures.palette import PALETTE, Colour
from bot.screens.pictures.sprites import CARD_WIDTHS, SHEET
from bot.screens.wording.names import ROBOTS
from tests.support.browser import open_page

ROOT = Path(__file__).parent.parent
WIDTH = 1600
EDGE = "#55655c"
# Telegram shrinks and blurs a picture, so edges, papers and suits are bolder than on the page.
PAGE = f"""<!doctype html>
<link rel="stylesheet" href="bot/web/page/deck/cards.css">
<style>
  body {{ display: flex; flex-wrap: wrap; margin: 0 }}
  li {{ position: relative; display: block; overflow: hidden }}
  li > div {{ position: absolute; bottom: 0 }}
  .blank {{ stroke: {EDGE}; stroke-width: 3 }}
  .wild .blank {{ fill: #ffdd78 }}
  .three .blank {{ fill: #ffd6d6 }}
  .plain .suit {{ transform: scale(1.3); transform-origin: 22px 44px }}
  g .blank {{ stroke-width: 1 }}
</style>"""
# These tell the reader something, so no card may have them.
MARKS = (Colour.CYAN, Colour.ICE, Colour.ORANGE)


def sprites() -> Iterator[dict[str, Any]]:
    """Each sprite's name, size and ground, and the call in deck.js that draws it."""

    def sprite(name: str, size: tuple[int, int], ground: str, *call: object) -> dict[str, Any]:
        return {"name": name, "size": size, "wide": size[0], "ground": ground, "call": call}

    shade, felt, white = (f"#{c.rgb.hex()}" for c in (Colour.SHADE, Colour.FELT, Colour.WHITE))
    yield sprite("crest", (720, 250), shade, "crest", read_cards("JK JC QH KS KD AS"), felt)
    for width in CARD_WIDTHS:
        size = Size.of(width)
        whole, foot = (width, size.height), (size.part(43), size.part(61))
        yield sprite(f"back {width}", whole, EDGE, "drawFace", None)
        for card, name in NAMES.items():
            face = sprite(f"{name} {width}", whole, EDGE, "drawFace", card, {"compact": True})
            look = "wild" if is_wild(card) else "three" if is_red_three(card) else "plain"
            yield face | {"look": look}
        for rank in NATURAL_RANKS:
            meant = {"compact": True, "means": card_of(rank, 0)}
            means = sprite(f"means {rank} {width}", foot, EDGE, "drawFace", JOKER, meant)
            yield means | {"wide": width, "look": "wild"}
    yield sprite("flag on WHITE", (26, 26), white, "flag", shade)
    yield sprite("flag on FELT", (36, 36), felt, "flag", white)
    for name, ground in (("SHADE", shade), ("WHITE", white)):
        yield sprite(f"held on {name}", (20, 28), ground, "drawFace", None)
        for robot in range(len(ROBOTS)):
            yield sprite(f"robot {robot} on {name}", (34, 34), ground, "drawPortrait", robot)
    for robot in range(len(ROBOTS)):
        yield sprite(f"robot {robot}", (56, 56), shade, "drawPortrait", robot)


def fingerprint() -> str:
    """Of all that the sheet is made from. Pixels would differ from one Chromium to the next."""
    deck = sorted((ROOT / "bot/web/page/deck").glob("*.[cj]s*"))
    sources = [path.read_text("utf-8") for path in (*deck, ROOT / "scripts/deck.js")]
    return sha256(json.dumps([sources, PAGE, list(sprites()), PALETTE.hex()]).encode()).hexdigest()


async def photograph() -> tuple[Image.Image, dict[str, list[int]]]:
    async def serve(route: Route) -> None:
        match route.request.url.removeprefix("http://localhost/"):
            case "":
                await route.fulfill(body=PAGE, content_type="text/html")
            case path if path.endswith("words-en.json"):
                await route.fulfill(body=msgspec.json.encode(words(translator_for("en"))))
            case path:
                await route.fulfill(path=ROOT / path)

    wanted = list(sprites())
    async with open_page(width=WIDTH, height=100) as page:
        await page.route("**/*", serve)
        await page.goto("http://localhost/")
        lay_out = "async (sprites) => (await import('/scripts/deck.js')).layOut(sprites)"
        boxes = await page.evaluate(lay_out, wanted)
        photo = Image.open(BytesIO(await page.screenshot(full_page=True, timeout=120_000)))
    return photo.convert("RGB"), {s["name"]: box for s, box in zip(wanted, boxes, strict=True)}


def in_palette(photo: Image.Image) -> Image.Image:
    """Fills the rest of the pictures' palette, each time with the colour that is missed most.

    Pillow's own quantiser can neither keep the colours that we have nor leave flat ones exact.
    """
    pixels = np.asarray(photo.convert("RGBX")).view(np.uint32).ravel()
    packed, places, counts = np.unique(pixels, return_inverse=True, return_counts=True)
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3].astype(int)
    palette = bytearray(PALETTE)
    nearest, errors = np.zeros(len(colours), np.uint8), np.full(len(colours), np.inf)
    for number in range(256):
        if len(palette) == 3 * number:
            palette.extend(colours[np.argmax(errors * counts)].tolist())
        if number not in MARKS:
            error = ((colours - list(palette[3 * number : 3 * number + 3])) ** 2).sum(axis=1)
            nearest[error < errors] = number
            errors = np.minimum(errors, error)
    image = Image.frombytes("P", photo.size, nearest[places].tobytes())
    image.putpalette(palette)
    return image


if __name__ == "__main__":
    photo, boxes = asyncio.run(photograph())
    notes = PngInfo()
    notes.add_text("boxes", json.dumps(boxes), zip=True)
    notes.add_text("source", fingerprint())
    in_palette(photo).save(str(SHEET), optimize=True, pnginfo=notes)
