"""The machine's own Chromium, driven by Playwright. No browser is ever downloaded."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def lacking(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}; CI must not skip this test")
    pytest.skip(reason)


def find_chromium():
    for program in PROGRAMS:
        if path := shutil.which(program):
            return path
    return lacking(f"needs Chromium, and none of {', '.join(PROGRAMS)} is on PATH")


@asynccontextmanager
async def open_browser():
    chromium = find_chromium()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def open_page(url=None, *, width=1900, height=860, scale=1):
    """Yield a page, by default wide enough for five phones. A script error fails the test."""
    async with open_browser() as browser:
        page = await browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        page.set_default_timeout(10_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        if url:
            await page.goto(url)
        yield page
        assert not errors, f"the page's scripts failed: {errors}"


@asynccontextmanager
async def demo(*options, fast=True):
    """`rhum demo` as a process. Yields the address of its page."""
    command = [sys.executable, "-m", "bot", "demo", *["--fast"] * fast, *options]
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        yield (await asyncio.wait_for(process.stdout.readline(), 60)).decode().split()[-1]
    finally:
        process.terminate()
        assert await process.wait() == 0


def phone(page, name):
    """One person's phone on the demo's page."""
    return page.locator(f'[data-phone="{name}"]')


def pane(page, name, group=False):
    """A chat on that person's phone, on show or not: their own with the bot, or the group."""
    return phone(page, name).locator(f'[data-pane="{"group" if group else name}"]')


async def turn_to(page, name, group=False):
    """Brings that phone and that chat on show, and returns the chat."""
    await page.locator(f'[data-tab="{name}"]').click()
    if not await (chat := pane(page, name, group)).is_visible():
        await pane(page, name, not group).locator("[data-other-chat]").click()
    return chat
