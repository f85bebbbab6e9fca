"""The faces as the page draws them."""

import gzip

import pytest

from bot.rhum.cards import JOKER, NAMES, NATURAL_RANKS, WILDS, card_of, is_red_three, rank_of
from bot.web.live_table.assets import PAGE, page_version

# The box of each mark of an index; and how many separate shapes the largest path has.
MEASURE = """async ([module, faces]) => {
    const { drawFace } = (await import(module)).modules["deck/faces.js"];
    return faces.map(([card, look]) => {
        const face = document.body.appendChild(drawFace(card, look));
        const marks = [...face.querySelectorAll("path[class]")].map((mark) => {
            const { x, y, width, height } = mark.getBBox();
            const pen = mark.getAttribute("stroke-width") / 2;
            return [mark.className.baseVal, [x + width + pen, y + height + pen, height]];
        });
        const pips = face.querySelector("path:nth-of-type(2)").getAttribute("d").split("M");
        face.remove();
        return { ...Object.fromEntries(marks), pips: pips.length - 1 };
    });
}"""


def test_the_deck_is_light():
    assert sum(len(gzip.compress(f.read_bytes())) for f in (PAGE / "deck").iterdir()) <= 15_000


@pytest.mark.long
async def test_each_index_is_large_and_lies_in_the_strip_that_stays_bare(club, phones):
    _, (anna, *_) = await club.match(3)
    page = (await phones.open(anna)).page
    module = f"./{page_version()}/main.js"

    async def measured(faces):
        return zip(faces, await page.evaluate(MEASURE, [module, faces]), strict=True)

    for (card, _), marks in await measured([[card, {}] for card in NAMES]):
        assert marks.pop("pips") == rank_of(card) or rank_of(card) > 10
        assert ("hundred" in marks) == is_red_three(card)
        assert ("star" in marks) == (card in WILDS - {JOKER})
        assert marks["rank"][2] >= 23
        assert all(right <= 32 and bottom <= 80 for right, bottom, _ in marks.values())
    faces = [[card, {"compact": True}] for card in NAMES]
    for rank in NATURAL_RANKS:
        faces += [[card, {"compact": True, "means": card_of(rank, 0)}] for card in WILDS]
    for (card, look), marks in await measured(faces):
        del marks["pips"]
        assert ("means" in marks, "hundred" in marks) == ("means" in look, is_red_three(card))
        assert all(marks[name][2] >= 33 for name in {"rank", "means"} & set(marks))
        lowest = {"rank": 78, "suit": 78, "hundred": 100, "star": 140, "means": 140}
        assert all(box[0] <= 42 and box[1] <= lowest[name] for name, box in marks.items())
