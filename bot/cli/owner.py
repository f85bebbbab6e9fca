"""`rhum owner`: a link that makes its opener an owner; or the owners, listed or removed."""

import argparse
import asyncio
import time
from contextlib import suppress
from functools import partial

from bot.cli import Failure
from bot.cli.database import NOT_STARTED, existing_database
from bot.config.settings import Settings, load_settings
from bot.screens.links import start_link
from bot.screens.wording.names import tidy
from bot.service.delivery.transactions import Transactions
from bot.service.people.links import new_link
from bot.service.people.owners import dismissal
from bot.service.people.profiles import Profiles
from bot.service.policy import policy_of
from storage.errors import StorageError
from storage.ledger import Ledger
from storage.store import Store
from storage.threads import on_disk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="list the owners instead")
    instead.add_argument("--remove", metavar="ID", help="remove one instead")
    parser.epilog = "It works while the bot runs."


def run(args: argparse.Namespace) -> int:
    print(asyncio.run(_carry_out(args, load_settings())))
    return 0


def offer(link: str) -> str:
    return f"To become an owner, open this in Telegram within an hour. It works once:\n  {link}"


async def _carry_out(args: argparse.Namespace, settings: Settings) -> str:
    async with existing_database(settings) as store:
        username = await store.meta("bot_username")
        if not username:
            raise Failure(NOT_STARTED)
        if args.list:
            return await _listed(store, settings)
        if args.remove is not None:
            return await _remove(store, settings, args.remove)
        return offer(start_link(username, await new_link(store, "owner", time.time())))


async def _listed(store: Store, settings: Settings) -> str:
    profiles, lines = Profiles(Transactions(store)), []
    for chat_id in dict.fromkeys((*settings.owners, *await store.owners())):
        person, how = (
            await profiles.find(chat_id),
            "OWNERS" if chat_id in settings.owners else "link",
        )
        lines.append(
            f"{chat_id}  {tidy(person.name) if person else '(has not started the bot)'}  [{how}]"
        )
    return "\n".join(lines) or "There is no owner. `rhum owner` gives a link to become one."


async def _remove(store: Store, settings: Settings, given: str) -> str:
    chat_id = int(given) if given.isdecimal() else 0
    if chat_id in settings.owners:
        raise Failure(f"{chat_id} is in OWNERS: take it out there, and restart the bot")
    if chat_id not in await store.owners():
        raise Failure(f"no owner has the id {given}: `rhum owner --list` shows their ids")
    await store.commit(dismissal(chat_id))
    bot, notes = await store.meta("bot") or "", await store.revocations(pending_only=True)
    for folder in policy_of(settings).ledgers:
        with suppress(StorageError):  # the bot also copies notes, and reports failures
            await on_disk(folder, partial(Ledger(folder, bot).add, notes))
    return f"{chat_id} is no longer an owner"
