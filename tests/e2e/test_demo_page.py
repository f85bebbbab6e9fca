"""A turn in `rhum demo`, in a real browser."""

import pytest
from playwright.async_api import expect

from tests.support.browser import demo, find_chromium, open_page, phone, turn_to


@pytest.mark.long
async def test_a_newcomer_deals_in_the_group_and_plays_a_turn_in_the_chat(tmp_path, monkeypatch):
    find_chromium()
    monkeypatch.setenv("BOT_TOKEN", "1:not-to-be-used")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///not-to-be-made.db")
    async with demo("--seed", "7") as url, open_page(url) as page:
        page.set_default_timeout(30_000)
        group = await turn_to(page, "Anna", group=True)
        await group.locator('[data-button="New game"]').click()
        await group.locator('[data-button="Deal"]').click()
        await group.locator('[data-button="Play now with computers"]').click()
        anna = await turn_to(page, "Anna")
        cut, draw = anna.locator('[data-button="✂️ 52"]'), anna.locator('[data-button="Draw two"]')
        await cut.or_(draw).wait_for()
        if await cut.count():
            await cut.click()

        await draw.click()
        await anna.get_by_text("You drew").wait_for()
        card = anna.locator('[data-callback^="c:"]').nth(1)
        face = (await card.get_attribute("data-button")).rstrip("²")
        await card.click()
        await anna.locator(f'[data-button="Discard {face}"]').click()
        await turn_to(page, "Anna", group=True)
        await group.locator('[data-button="History"]').last.click()
        await group.get_by_text(f"Anna drew, discarded {face}").wait_for()
        assert await anna.locator("[data-photo]").count() == 1
        await page.screenshot(path=tmp_path / "demo.png")
    assert not (tmp_path / "not-to-be-made.db").exists()


async def test_one_tap_leads_to_a_hand_on_the_live_table_which_is_at_home_there():
    async with (
        demo("--seed", "7", "--people", "12") as url,
        open_page(url, width=390, height=740) as page,
    ):
        page.set_default_timeout(30_000)
        anna = phone(page, "Anna")
        await page.get_by_role("button", name="Play a hand against computers").click()
        table = anna.frame_locator("iframe")
        await anna.locator('[data-mini-app][data-ready][data-swipes="false"]').wait_for()
        await table.locator("#hand .card").last.click()
        await anna.locator('[data-haptic="selection_change"]').wait_for()
        await expect(page.locator("[data-phone]:visible")).to_have_count(1)
        await expect(page.locator("[data-tab]")).to_have_count(12)
        assert await page.evaluate("document.documentElement.scrollWidth") == 390

        await page.get_by_label("Settings").click()
        await page.get_by_label("Theme").select_option("dark")
        await page.keyboard.press("Escape")
        await table.locator('html[data-theme="dark"]').wait_for()
        room = await table.locator("body").evaluate(
            "body => getComputedStyle(body).backgroundColor"
        )
        await expect(anna.locator("[data-mini-app] header")).to_have_css("background-color", room)
        await table.locator("#menu").click()
        await anna.get_by_role("button", name="← Back").click()
        await table.locator("dialog").wait_for(state="hidden")
        await anna.locator('[data-button="Open table"]').wait_for(state="detached")
        await anna.get_by_role("button", name="✕ Close").click()
        await anna.locator('[data-button="Open table"]').wait_for()


@pytest.mark.long
async def test_with_no_table_that_tap_deals_the_hand_in_the_chat():
    options = "--no-table", "--invited", "--language", "it", "--people", "1", "--seed", "7"
    async with demo(*options) as url, open_page(url) as page:
        page.set_default_timeout(30_000)
        await page.get_by_role("button", name="Gioca una smazzata").click()
        await page.locator('[data-button^="Pesca"], [data-button^="✂️"]').first.wait_for()
        await expect(page.locator("[data-welcome]")).to_be_hidden()
        await expect(page.locator("iframe")).to_have_count(0)
