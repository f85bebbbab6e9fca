"""In the demo, three people who never started the bot go from the group to holding cards."""

from collections import Counter

import pytest
from playwright.async_api import expect

from tests.support.browser import demo, open_page, pane, phone, turn_to

NEWCOMERS = ("Bruno", "Carla", "Dario")


@pytest.mark.long
@pytest.mark.parametrize(("main_app", "to_sit"), [(True, 2), (False, 3)])
async def test_count_their_taps(main_app, to_sit):
    """With a main Mini App: the button, and Allow. Without: the button, START, and Open table."""
    options = ("--seed", "7", *["--no-main-app"] * (not main_app))
    async with demo(*options) as url, open_page(f"{url}?phones=all") as page:
        page.set_default_timeout(30_000)
        taps = Counter()

        async def tap(name, thing):
            taps[name] += 1
            await thing.click()

        def table(name):
            return phone(page, name).frame_locator("iframe")

        annas = await turn_to(page, "Anna", group=True)
        await annas.locator('[data-button="New game"]').click()
        for name in NEWCOMERS:
            group, private = pane(page, name, group=True), pane(page, name)
            await tap(name, group.locator('[data-button$="Sit at the table"]'))
            if main_app:
                await tap(name, phone(page, name).get_by_role("button", name="Allow", exact=True))
            else:
                await tap(name, private.locator("[data-start]"))
                await tap(name, private.locator('[data-button="Open table"]'))
            await table(name).locator(".chair.own").wait_for()
            await expect(table(name).get_by_text("I cannot tell you")).to_be_hidden()
        assert taps == dict.fromkeys(NEWCOMERS, to_sit)

        await annas.get_by_text("4. Dario").wait_for()
        await annas.locator('[data-button="Deal"]').click()
        for name in NEWCOMERS:
            await table(name).locator('#game[data-phase="cut"]').wait_for()
        for name in NEWCOMERS:
            if await table(name).locator('#game[data-role="cutting"]').count():
                await table(name).locator("#game:not([data-playing])").wait_for()
                await tap(name, table(name).locator('[data-action="cut"]'))
        for name in NEWCOMERS:
            await table(name).locator("#hand .card").nth(14).wait_for()
            assert await pane(page, name, group=True).is_visible() == main_app
        assert sorted(taps.values()) == [to_sit, to_sit, to_sit + 1]  # one of them cuts
