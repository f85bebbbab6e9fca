"""The button beside the text field of every private chat with the bot."""

from telegram import Bot, MenuButtonCommands, MenuButtonWebApp, WebAppInfo

from bot.config.settings import PAGE_PATH


async def set_menu_button(bot: Bot, label: str, url: str | None) -> None:
    """Leads the button to the page, or with no address back to the commands."""
    if url:
        await bot.set_chat_menu_button(menu_button=MenuButtonWebApp(label, WebAppInfo(url)))
        return
    current = await bot.get_chat_menu_button()
    # A button that leads anywhere else is the host's own, from BotFather.
    if isinstance(current, MenuButtonWebApp) and current.web_app.url.endswith(PAGE_PATH):
        await bot.set_chat_menu_button(menu_button=MenuButtonCommands())
