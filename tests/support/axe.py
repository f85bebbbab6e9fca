"""What axe finds wrong with a page."""

import os

import pytest

from tests.support.process import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


async def serious_faults(page):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs axe: make node_modules")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text("utf-8"))
    report = await page.evaluate("axe.run({ preload: false })")
    assert report["passes"]
    return [
        (found["id"], found["nodes"][0]["html"], found["nodes"][0]["failureSummary"])
        for found in report["violations"]
        if found["impact"] in ("serious", "critical")
    ]
