"""Tries each kind of call that the game relies on, in an owner's own chat, and reports on it."""

import platform
import secrets
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import urlsplit

from bot.chat.api.answers import recording_refusals
from bot.chat.api.client import LIBRARY
from bot.chat.api.errors import RetryAfter, TelegramError, described, wait_after
from bot.chat.api.sender import Sender
from bot.chat.outbound.app_links import AppLinks
from bot.chat.outbound.scheduler import Scheduler
from bot.chat.rendering.notices import controls_of
from bot.chat.rendering.replies import Page, Reader
from bot.config.logs import redacted
from bot.config.settings import Settings
from bot.i18n.translator import Translator
from bot.owners import Check
from bot.screens.admin import main_app
from bot.screens.admin import self_test as screens
from bot.screens.chat.screen import Screen
from bot.screens.links import app_link
from bot.service.concurrency import Tasks
from bot.service.events import Envelope, MiniAppChanged
from bot.service.service import Service
from bot.table.feedback import Refused, Say
from bot.table.people import MINUTE, Key, Person

T = TypeVar("T")
PATIENCE = 2 * MINUTE  # for the owner's tap, and for the page
LONGEST_DETAIL = 300
MAIN_APP = "main Mini App"


class _Run:
    def __init__(self, tests: "SelfTests", owner: Person, _: Translator) -> None:
        self._tests, self.owner, self._ = tests, owner, _
        self.number = secrets.randbits(48)  # in the buttons, so an old run's count for nothing
        self.checks: dict[str, Check] = {}
        self._to_remove: list[int] = []

    def note(self, name: str, fault: str | None = None) -> None:
        detail = self._tests.without_secrets(fault or "", self.owner)[:LONGEST_DETAIL]
        self.checks[name] = Check(name, "ok" if fault is None else "FAILED", detail)

    def _skip(self, name: str, why: str) -> None:
        self.checks[name] = Check(name, "skipped", why)

    async def _try(self, name: str, call: Callable[[Sender], Awaitable[T]]) -> T | None:
        for last in (False, True):
            try:
                with recording_refusals() as words:
                    result = await self._tests.scheduler.call_for(self.owner.key, call)
            except TelegramError as error:
                if isinstance(error, RetryAfter) and not last and wait_after(error, 0) <= MINUTE:
                    await self._tests.service.clock.sleep(wait_after(error, 0))
                    continue
                self.note(name, described(error, words))
                break
            self.note(name)
            return result
        return None

    async def _send(self, name: str, screen: Screen) -> int | None:
        chat_id = self.owner.chat_id
        if sent := await self._try(
            name, lambda sender: sender.send_as_it_is(chat_id, None, screen)
        ):
            self._to_remove.append(sent)
        return sent

    async def carry_out(self) -> list[Check]:
        await self._pictures()
        await self._file_and_deletion()
        awaited = [
            *await self._ask_for_a_tap(),
            *await self._ask_to_open_the_table(),
            *await self._ask_to_open_the_main_app(),
        ]
        await self._wait_for(dict(awaited))
        for message in self._to_remove:
            self._tests.scheduler.discard(self.owner.key, message)
        return list(self.checks.values())

    async def _pictures(self) -> None:
        chat_id, _ = self.owner.chat_id, self._
        first, second = (screens.picture(self.number, cut, _) for cut in (13, 52))
        if sent := await self._send("picture", first):
            await self._try("edit of the picture", lambda s: s.edit(chat_id, sent, second, True))
            third = screens.recaptioned(second, _)
            await self._try("edit of its caption", lambda s: s.edit(chat_id, sent, third, False))
        else:
            self._skip("edit of the picture", "no picture was sent")

    async def _file_and_deletion(self) -> None:
        await self._send("file", screens.file(self._))
        if self._to_remove:
            batch = tuple(self._to_remove)
            await self._try("deletion", lambda s: s.delete(self.owner.chat_id, *batch))
            self._to_remove.clear()
        else:
            self._skip("deletion", "nothing was sent")

    async def _ask_for_a_tap(self) -> list[tuple[str, str]]:
        for name, styled in (("styled buttons", True), ("plain buttons", False)):
            if await self._send(name, screens.asking_for_a_tap(self.number, styled, self._)):
                return [("tap", "none arrived in 2 minutes")]
        self._skip("tap", "no button was sent")
        return []

    async def _ask_to_open_the_table(self) -> list[tuple[str, str]]:
        app = self._tests.service.mini_app
        if not (address := app.launch.url):
            if app.state == "down":
                self.note("tunnel", app.problem)
            self._skip("live table sign-in", f"the live table is {app.state}")
            return []
        screen = screens.asking_to_open(f"{address}?t=test{self.number}", self._)
        if await self._send("Open table button", screen):
            return [("live table sign-in", "the page did not connect in 2 minutes")]
        self._skip("live table sign-in", "no button was sent")
        return []

    async def _ask_to_open_the_main_app(self) -> list[tuple[str, str]]:
        tests = self._tests
        await tests.links.ask_about_main_app()
        launch = tests.service.mini_app.launch
        if not launch.url:
            return []
        if not launch.lasting:
            self._skip(MAIN_APP, "it needs an address that lasts")
        elif not launch.has_main_app:
            self._skip(MAIN_APP, "not set up in BotFather")
            await tests.explain_main_app(self.owner.key)
        else:
            link = app_link(tests.links.username, f"main{self.number}")
            if await self._send("main Mini App button", screens.asking_to_open_app(link, self._)):
                return [
                    (MAIN_APP, "no page connected in 2 minutes: check its address in BotFather")
                ]
        return []

    async def _wait_for(self, awaited: dict[str, str]) -> None:
        clock = self._tests.service.clock
        for _ in range(PATIENCE):
            if awaited.keys() <= self.checks.keys():
                return
            await clock.sleep(1)
        for name in [name for name in awaited if name not in self.checks]:
            self.note(name, awaited[name])


class SelfTestReport(Page, frozen=True, tag="SelfTestReport"):
    setup: str
    checks: tuple[Check, ...]

    async def draw(self, reader: Reader) -> Screen:
        await controls_of(reader)
        return screens.report(self.setup, self.checks, reader.as_owner.translator)


class MainAppSteps(Page, frozen=True, tag="MainAppSteps"):
    """BotFather's steps, or word that they are done."""

    async def draw(self, reader: Reader) -> Screen | None:
        await controls_of(reader)
        launch, _ = reader.service.mini_app.launch, reader.as_owner.translator
        if launch.has_main_app:
            return main_app.noticed(_)
        return main_app.asking_for_it(reader.audience.bot, launch.url, _) if launch.url else None


class SelfTests:
    def __init__(
        self,
        service: Service,
        scheduler: Scheduler,
        links: AppLinks,
        settings: Settings,
        tasks: Tasks,
    ) -> None:
        self.service, self.scheduler, self.links = service, scheduler, links
        self.settings, self._tasks = settings, tasks
        self._running: dict[Key, _Run] = {}
        self._sent_to_botfather: set[Key] = set()
        service.events.subscribe(MiniAppChanged, self._tell_of_main_app)

    async def explain_main_app(self, owner: Key) -> None:
        self._sent_to_botfather.add(owner)
        await self.service.post(Envelope(owner, MainAppSteps()))

    def _tell_of_main_app(self, _: MiniAppChanged) -> None:
        while self._sent_to_botfather and self.service.mini_app.launch.has_main_app:
            owner = self._sent_to_botfather.pop()
            self._tasks.start(self.service.post(Envelope(owner, MainAppSteps())))

    async def start(self, owner: Person, chat: Key, _: Translator) -> None:
        await self.service.owners.check(owner.key, chat)
        if owner.key in self._running:
            raise Refused(Say.SELF_TEST_RUNNING)
        self._running[owner.key] = run = _Run(self, owner, _)
        self._tasks.start(self._report(owner.key, run))

    async def _report(self, owner: Key, run: _Run) -> None:
        try:
            checks = tuple(await run.carry_out())
        finally:
            del self._running[owner]
        await self.service.post(Envelope(owner, SelfTestReport(self._setup(), checks)))

    def _setup(self) -> str:
        settings = self.settings
        own_server = settings.telegram_api_url != Settings.telegram_api_url
        parts = [
            f"rhum {version('rhum-bot')}",
            f"Python {platform.python_version()} on {platform.system()}",
            LIBRARY,
            "PostgreSQL" if self.service.policy.postgres else "SQLite",
            "webhook" if settings.webhook_url else "long polling",
            "own Bot API server" if own_server else "Telegram's Bot API server",
        ]
        return ", ".join(parts + [f"tunnel by {settings.tunnel}"] * settings.uses_tunnel)

    def without_secrets(self, text: str, owner: Person) -> str:
        """The text without the settings' secrets, the host's addresses or the owner's id."""
        settings, page = self.settings, self.service.mini_app.launch.url or ""
        hosts = [urlsplit(url).hostname for url in (page, settings.webhook_url)]
        return redacted(text, [*settings.secrets, *filter(None, hosts), str(owner.chat_id)])

    def tapped(self, owner: Key, number: int) -> Callable[[str | None], None]:
        """Returns a callback for when the tap is answered. It takes the fault, if any."""
        run = self._running.get(owner)
        if run is None or run.number != number:
            raise Refused(Say.OUT_OF_DATE)
        return lambda fault: run.note(
            "tap", fault and f"it arrived, but its answer failed: {fault}"
        )

    def page_opened(self, table: str, chat_id: int | None) -> bool | None:
        """Whether a self-test's page has signed in. None if `table` names no self-test."""
        for run in self._running.values():
            steps = {f"test{run.number}": "live table sign-in", f"main{run.number}": MAIN_APP}
            if step := steps.get(table):
                worked = chat_id == run.owner.chat_id
                refused = "the page connected, but its initData was missing, stale or badly signed"
                run.note(step, None if worked else refused)
                if worked and step == MAIN_APP:
                    app = self.service.mini_app
                    app.set(main_app_url=app.launch.url)
                return worked
        return None
