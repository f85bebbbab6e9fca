"""The unchanged bot, in this process, with the stand-in for Telegram and a clock to move."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

from msgspec.structs import replace as replace_struct

from bot.chat.handlers.membership import UPGRADE_WAIT
from bot.config.settings import Settings
from bot.demo import StandIn
from bot.host import Host
from bot.i18n import LANGUAGES
from bot.i18n.translator import translator_for
from bot.service.delivery.inbox import Origin
from bot.service.events import TableStored
from bot.service.formats import as_json
from bot.service.maintenance.recount import Recount
from bot.table.feedback import Say
from bot.table.people import Person
from storage.change import Change
from tests.support.clock import ManualClock
from tests.support.games import position
from tests.support.thumb import card_buttons, either_way, next_tap, turn_message

NAMES = ("Anna", "Bruno", "Carla", "Dario")
RIVALS = "Against each other"
MORE = "More …"
_DOUBLE = Say.DOUBLE_TAP.value
DOUBLE_TAP = {translator_for(code, frozenset({_DOUBLE}))(_DOUBLE) for code in LANGUAGES}


class Club:
    """Each method that acts as a person returns once the bot has nothing more to do."""

    def __init__(self, tg, clock, settings, seed):
        self.tg, self.clock, self.settings = tg, clock, settings
        self.rng = Random(seed)
        self._deals = Random(seed)
        self.host = self.running = None

    # The process

    async def start(self, **settings):
        self.settings = replace(self.settings, **settings)
        self.host, ready = Host(self.settings, self.clock, self._deals), asyncio.Event()
        self.running = asyncio.create_task(self.host.run(lambda _: ready.set()))
        self.running.add_done_callback(lambda _: ready.set())
        await ready.wait()
        if self.running.done():
            self.running.result()
        await self.settle()

    async def stop(self):
        if self.running:
            self.running.cancel()
            await asyncio.wait([self.running])

    async def restart(self, down_for=0, **settings):
        await self.stop()
        self.clock.advance(down_for)
        await self.start(**settings)

    @property
    def service(self):
        return self.host.status.app.service

    def _busy(self):
        app = self.host.status.app
        pools = (
            app._tasks,
            app.update_queue._tasks,
            app.service.deadlines._tasks,
            app.service._tasks,
        )
        awake = any(not self.clock.is_asleep(task) for pool in pools for task in pool._running)
        listening = self.settings.webhook_url or self.tg.polling or app.connection.failures
        return (
            awake
            or app.scheduler.busy
            or not listening
            or not (self.tg.idle or app.connection.failures)
        )

    async def settle(self):
        async with asyncio.timeout(20):
            calm = 0
            while calm < 4:
                calm = 0 if self._busy() else calm + 1
                await asyncio.sleep(0 if calm else 0.0005)

    def calls_by_priority(self):
        """A count of the rate-limited calls from now on."""
        limiter, spent = self.host.status.app.scheduler._limiter, Counter()
        grant = limiter._grant
        limiter._grant = lambda ticket: spent.update([ticket.priority]) or grant(ticket)
        return spent

    async def wait(self, seconds, step=None):
        """Let time pass, in one jump or in steps."""
        while seconds > 0:
            self.clock.advance(min(step or seconds, seconds))
            seconds -= step or seconds
            await self.settle()

    # People

    async def tap(self, user, message, button):
        """A lobby is unfolded first, if it has to be."""
        if isinstance(button, str) and not message.find(button) and message.find(MORE):
            await self.tap_in_earnest(user, message, MORE)
        tap = user.tap(message, button)
        await self.settle()
        return await tap

    async def look(self):
        """As a person does before tapping a button that has come up under their thumb."""
        await self.wait(0.6)

    async def tap_in_earnest(self, user, message, button):
        """No time passes between a test's taps, so one on the last one's spot is tapped again."""
        answer = await self.tap(user, message, button)
        if answer.text in DOUBLE_TAP:
            await self.look()
            answer = await self.tap(user, message, button)
        return answer

    async def forge(self, user, message, data):
        tap = user.forge(message, data)
        await self.settle()
        return await tap

    async def send(self, user, chat, text, **how):
        """Returns the bot's newest message in that chat."""
        if text.startswith("/") and "@" not in text and chat is not user.chat:
            command, space, rest = text.partition(" ")
            text = f"{command}@{self.tg.username}{space}{rest}"
        user.say(chat, text, **how)
        await self.settle()
        return chat.find()

    async def press(self, user, *labels):
        """Tap buttons of a player's turn message. Returns the last answer."""
        for label in map(either_way, labels):
            message = next(m for m in reversed(user.chat.bot_messages) if m.find(label))
            cards = [b for b in card_buttons(message) if label.match(b.text.lstrip("✓"))]
            exact = [b for b in message.buttons if label.fullmatch(b.text)]
            answer = await self.tap_in_earnest(user, message, (cards + exact + [label])[0])
        return answer

    async def person(self, name, **who):
        user = self.tg.user(name, **who)
        user.start()
        await self.settle()
        return user

    async def gather(self, people=3, title="Friday cards", pictures=False, **kind):
        """A group with the bot in it. Its admin, Olga, does not play."""
        names = NAMES[:people] if isinstance(people, int) else people
        users = [await self.person(name) if isinstance(name, str) else name for name in names]
        admin = self.tg.user("Olga")
        group = self.tg.group(title, [*users, admin], [admin], **kind)
        await self.settle()
        if group.type == "supergroup":
            await self.wait(UPGRADE_WAIT)  # for the greeting
        for chat in () if pictures else (group, *(user.chat for user in users)):
            await self.service.profiles.set(
                await self.service.profiles.find(chat.id), pictures=False
            )
        group.olga = admin
        return group, users

    async def lobby(self, group, users, computers=0, thread=None):
        await self.send(users[0], group, "/newgame", thread=thread)
        for user in users[1:]:
            await self.send(user, group, "/join", thread=thread)
        for _ in range(computers):
            await self.tap(users[0], group.find(button="Deal"), "Add computer")
        return group.find(button="Deal")

    async def deal(self, group, users, computers=0, thread=None, clock=None):
        """From nothing to the first person's first turn."""
        lobby = await self.lobby(group, users, computers, thread)
        if clock is not None:
            await self.forge(users[0], lobby, f"set:clock:{clock}:null")
        await self.tap(users[0], lobby, "Deal")
        if len(users) == 2 and not computers:
            await self.tap(users[0], group.find(button=RIVALS), RIVALS)
        for user in users:
            if (cut := turn_message(user, group.title)) and cut.find("✂️"):
                await self.tap(user, cut, "✂️")

    async def match(self, people=3, computers=0, clock=None, **kind):
        group, users = await self.gather(people, **kind)
        await self.deal(group, users, computers, clock=clock)
        return group, users

    def on_turn(self, users, title=""):
        return next((user for user in users if turn_message(user, title)), None)

    async def tap_once(self, users, title=""):
        """One tap by whoever is waited for. False if nobody is."""
        if user := self.on_turn(users, title):
            message = turn_message(user, title)
            await self.tap_in_earnest(user, message, next_tap(message, self.rng))
        return user is not None

    async def play_turn(self, users, title=""):
        user = self.on_turn(users, title)
        message = turn_message(user, title)
        while turn_message(user, title) is message:
            await self.tap_once([user], title)
        return user

    async def play_until(self, users, done, title=""):
        while not done():
            assert await self.tap_once(users, title), "nobody is on turn"

    # Behind the scenes

    async def table(self, chat):
        return await self.service.tables.latest((await self.service.profiles.find(chat.id)).key)

    async def recount(self):
        """As `rhum recount` does. Returns how many matches."""
        recount = Recount(self.service.store, self.clock, print)
        await recount.everything()
        return recount.matches

    async def ask_to_be_told(self, user, home):
        """As /notify would, with no message in the group."""
        person = await self.service.profiles.meet(Person, user.id, name=user.name)
        await self.service.profiles.set(person, reachable=True)
        await self.service.lobbies.tell_of_next(person.key, Origin(home.key))

    async def rig(self, chat, **changes):
        """Put the table in a prepared state, as the start of a new turn."""
        table = await self.table(chat)
        seats = tuple(replace_struct(seat, calls=seat.calls + 1) for seat in table.seats)
        changes = {"seats": seats, "turn": table.turn + 1, "version": table.version + 1} | changes
        table = replace_struct(table, **changes)
        change = Change()
        change.save_table(table.id, table.version, as_json(table))
        change.set_due(table.id, table.due)
        await self.service.store.commit(change)
        self.service.tables.forget_cached()
        self.service.events.publish(TableStored(table))
        await self.settle()

    async def holding(self, cards, pictures=False, **kind):
        """Anna on turn with these cards, in a match of four. See `position` for the rest."""
        group, users = await self.match(4, pictures=pictures)
        await self.rig(group, hand=position(cards, **kind))
        return group, users[0]


@asynccontextmanager
async def open_club(folder, limits=False, seed=1, **settings):
    clock = ManualClock()
    async with StandIn(now=clock.now, limits=limits) as tg:
        given = {"database_url": f"sqlite:///{folder / 'rhum.db'}"} | settings
        club = Club(
            tg,
            clock,
            Settings(tg.token, telegram_api_url=tg.url, send_limits=limits, **given),
            seed,
        )
        try:
            await club.start()
            yield club
        finally:
            await club.stop()
