"""Links that open the bot in Telegram."""


def start_link(username: str, start: str) -> str:
    """Opens the private chat, and sends `/start` with this parameter."""
    return f"https://t.me/{username}?start={start}"


def group_link(username: str) -> str:
    """Asks which group to add the bot to."""
    return f"https://t.me/{username}?startgroup=play"
