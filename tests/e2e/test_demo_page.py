"""A turn in `rhum demo`, in a real browser."""

from tests.support.browser import demo, find_chromium, open_page, pane


async def test_a_newcomer_is_playing_within_three_clicks_and_plays_a_turn(tmp_path, monkeypatch):
    find_chromium()
    monkeypatch.setenv("BOT_TOKEN", "1:not-to-be-used")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///not-to-be-made.db")
    async with demo("--seed", "7") as url, open_page(url) as page:
        page.set_default_timeout(30_000)
        group, anna = pane(page, "group"), pane(page, "Anna")
        await group.locator('[data-button="New game"]').click()
        await group.locator('[data-button="Play now with computers"]').click()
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
        await group.get_by_text(f"Anna drew, discarded {face}").wait_for()
        assert await anna.locator("[data-photo]").count() == 1
        await page.screenshot(path=tmp_path / "demo.png")
    assert not (tmp_path / "not-to-be-made.db").exists()
