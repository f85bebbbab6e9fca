"""`rhum demo`: the bot, a stand-in for Telegram, and a page to play in."""

import argparse
import sys
import threading
import webbrowser
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from aiohttp.test_utils import unused_port

from bot.cli import Failure
from bot.cli.run import until_stopped
from bot.config.logs import start_logging
from bot.config.settings import PAGE_PATH, Settings
from bot.demo import Button, Demo, User
from bot.demo.content.keyboards import WebApp
from bot.demo.demo import NAMES
from bot.host import Host
from bot.i18n import LANGUAGES, owners_language
from bot.i18n.translator import Translator, translator_for
from bot.screens.chat.callback_data import QuickGameTap
from bot.web.live_table.assets import Messenger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=0, help="of the page (default: any free one)")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="of the players")
    parser.add_argument("--people", type=_people, default=4, help="in the group (default: 4)")
    parser.add_argument("--seed", type=int, help="deal the same cards each time")
    parser.add_argument("--fast", action="store_true", help="no rate limits, no pauses")
    parser.add_argument("--no-table", action="store_true", help="as with no PUBLIC_URL")
    parser.add_argument(
        "--no-main-app", action="store_true", help="as with no main Mini App set in BotFather"
    )
    parser.add_argument("--invited", action="store_true", help="as with ACCESS=invited")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _people(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= len(NAMES)):
        raise argparse.ArgumentTypeError(f"the demo has 1 to {len(NAMES)} people")
    return int(text)


def run(args: argparse.Namespace) -> int:
    start_logging("warning", [])
    return until_stopped(_play(args))


async def _play(args: argparse.Namespace) -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="rhum-demo-")))
        port = None if args.no_table else unused_port()
        public_url = f"http://127.0.0.1:{port}" if port else ""
        demo = Demo(
            page_words(),
            port=args.port,
            language=args.language,
            limits=not args.fast,
            people=args.people,
            quick_hand=partial(_quick_hand, page=f"{public_url}{PAGE_PATH}" if port else ""),
        )
        try:
            await stack.enter_async_context(demo)
        except OSError as error:
            raise Failure(f"cannot use port {args.port} ({error.strerror}): try another") from None
        # Nothing here comes from the environment, so no real token or database can be touched.
        settings = Settings(
            bot_token=demo.telegram.token,
            database_url=f"sqlite:///{folder / 'demo.db'}",
            telegram_api_url=demo.telegram.url,
            default_language=args.language,
            send_limits=not args.fast,
            port=port,
            owners=(demo.people[0].id,),
            access="invited" if args.invited else "open",
            public_url=public_url,
        )
        if not args.no_main_app:
            demo.telegram.state.main_app = settings.live_table_url or None

        def announce(_: str) -> None:
            print(f"Play at {demo.page_url}")
            print("Nothing here reaches Telegram, and nothing is kept. Ctrl-C stops it.")
            if sys.stdout.isatty() and not args.no_browser:
                threading.Thread(target=webbrowser.open, args=[demo.page_url], daemon=True).start()

        rng = None if args.seed is None else Random(args.seed)
        messenger = Messenger(demo.origins)
        await Host(settings, rng=rng, messenger=messenger).run(announce)


async def _quick_hand(person: User, page: str) -> Button | None:
    """Tap the welcome's quick hand, as that person would. Returns a button for the `page`."""
    chat = person.chat
    quick = QuickGameTap("one_hand").data
    welcome = await chat.wait_for(lambda sent: any(key.data == quick for key in sent.buttons))
    await person.forge(welcome, quick)
    # As the menu button does, this address opens whichever table waits.
    return Button("", web_app=WebApp(page)) if page else None


def page_words() -> dict[str, dict[str, object]]:
    """The words of the demo's page in each language. The stand-in cannot import our texts."""
    return {
        code: {"name": language.name} | _words(translator_for(owners_language(code)))
        for code, language in LANGUAGES.items()
    }


def _words(_: Translator) -> dict[str, object]:
    return {
        "title": _("Friday cards"),
        "guide": _(
            "This Telegram is pretend, and you are Anna. The names above are her friends' phones."
        ),
        "play": _("▶ Play a hand against computers"),
        "offline": _("The demo has stopped. Start it again to go on."),
        "group": _("Group"),
        "phone": _("{name}'s phone"),
        "language": _("{name}'s Telegram language"),
        "members": _("{count} members"),
        "message": _("Message"),
        "commands": _("Commands"),
        "send": _("Send"),
        "start": _("START"),
        "close": _("✕ Close"),
        "back": _("← Back"),
        "elsewhere": _("This link works only in the real Telegram."),
        "about": _("What can this bot do?"),
        "mayWrite": _("Allow {name} to send you messages?"),
        "allow": _("Allow"),
        "shareWith": _("Send to…"),
        "cancel": _("Cancel"),
        "settings": _("Settings"),
        "looks": {
            "phones": _("Phones"),
            "one": _("One phone"),
            "all": _("All phones"),
            "width": _("Phone size"),
            "theme": _("Theme"),
            "": _("Fit the window"),
            "light": _("Light"),
            "dark": _("Dark"),
        },
    }
