"""Whether an address leads to the live table."""

import aiohttp

from bot.chat.api.client import trusted_roots

WITHIN = 10  # seconds
MARK = b'id="felt"'


async def problem_at(address: str) -> str | None:
    """What is wrong with the address, as seen from this machine."""
    trust = trusted_roots()
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(WITHIN)) as http,
            http.get(address, ssl=trust, allow_redirects=False) as page,
        ):
            if page.status != 200:
                return f"it answers {page.status}"
            if MARK not in await page.read():
                return "it shows another page"
            async with http.ws_connect(f"{address}socket", ssl=trust):
                return None
    except aiohttp.WSServerHandshakeError as error:
        return f"the page is there, but its WebSocket gets {error.status}"
    except (aiohttp.ClientError, TimeoutError) as error:
        return str(error) or "it does not answer"
