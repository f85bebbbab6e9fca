"""At each moment of a match, on each screen: all is in view, and axe finds nothing serious."""

import os
from functools import partial

import pytest

from tests.support.marks import long_after_first
from tests.support.moments import moments
from tests.support.process import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_CUT_OFF = """() => {
  const within = (a, b) =>
    Math.min(a.left - b.left, b.right - a.right, a.top - b.top, b.bottom - a.bottom) >= -1;
  const box = (node) => node.getBoundingClientRect();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((n) => box(n).width);
  const [screen, felt] = [document.body, document.querySelector("#felt")].map(box);
  const places = shown(".place");
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return [
    ...shown(".card, .seat, .action, #prompt, #clock").filter((n) => !within(box(n), screen)),
    ...places.filter((n) => !within(box(n), felt)),
    ...places.filter((n) => places.some((other) => other !== n && meet(box(n), box(other)))),
    ...shown(".action > span").filter((n) => !within(box(n), box(n.parentNode))),
  ].map((node) => node.outerHTML.slice(0, 120));
}"""


@pytest.mark.parametrize("size", long_after_first([(320, 520), (740, 340), (1200, 760)]))
async def test_nothing_is_cut_off_or_covered(club, phones, size):
    async for name, live in moments(club, partial(phones.open, size=size)):
        await live.page.wait_for_timeout(60)
        assert await live.page.evaluate(_CUT_OFF) == [], name


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.long
async def test_axe_finds_nothing_serious(club, phones, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs axe: make node_modules")
    async for name, live in moments(club, partial(phones.open, theme=theme)):
        if not await live.page.evaluate("'axe' in window"):
            await live.page.evaluate(AXE.read_text("utf-8"))
        report = await live.page.evaluate("axe.run({ preload: false })")
        assert report["passes"]
        assert [
            (found["id"], found["nodes"][0]["html"], found["nodes"][0]["failureSummary"])
            for found in report["violations"]
            if found["impact"] in ("serious", "critical")
        ] == [], name
