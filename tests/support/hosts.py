"""A running bot from outside: its webhook, its health, and waiting for it."""

import asyncio
import inspect
import io
import json
from contextlib import asynccontextmanager

from bot.host import Host
from tests.support.process import PATIENCE, free_port


async def eventually(check):
    async with asyncio.timeout(PATIENCE):
        while True:
            found = check()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.005)


def webhook_settings(path="/telegram"):
    port = free_port()
    return {"port": port, "webhook_url": f"http://127.0.0.1:{port}{path}"}


async def get(http, port, path):
    async with http.get(f"http://127.0.0.1:{port}{path}") as response:
        return response.status, (await response.text()).strip()


async def health_becomes(http, port, status, state):
    async def reached():
        try:
            return await get(http, port, "/healthz") == (status, state)
        except OSError:
            return False

    await eventually(reached)


@asynccontextmanager
async def hosted(settings, clock=None):
    """Yields the task that runs a bot, whether or not it ever becomes active."""
    task = asyncio.create_task(Host(settings, clock).run(lambda _: None))
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])


HEADER = "X-Telegram-Bot-Api-Secret-Token"


async def post(http, club, body, secret="hush", **headers):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    data = io.BytesIO(data) if isinstance(data, bytes) else data
    headers |= {HEADER: secret} if secret else {}
    async with http.post(club.settings.webhook_url, data=data, headers=headers) as response:
        return response.status


def command(user, text="/help", update_id=5):
    message = {"message_id": 1, "date": 1, "chat": user.chat.wire(), "from": user.wire()}
    return {"update_id": update_id, "message": message | {"text": text}}
