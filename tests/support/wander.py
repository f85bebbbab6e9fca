"""People who do anything that Telegram lets them, in an order that a seed decides."""

from itertools import count
from random import Random

from bot.screens.chat import callback_data as taps
from bot.screens.chat.pages.help import COMMANDS
from bot.table.people import DAY, HOUR, MINUTE, WEEK
from tests.support.thumb import next_tap, turn_message
from tests.support.verdicts import PERSONAL, judge, said

CAST = ("Anna", "Bruno", "Carla", "Dario", "Eva")
AT_A_TABLE = ("newgame", "join", "join", "leave", "startgame", "pause", "resume", "endgame", "kick")
WAITS = (5, 5, 30, MINUTE, 2 * MINUTE, 250, 5 * MINUTE, 11 * MINUTE, HOUR, DAY, WEEK)
WEIGHTS = {
    "tap": 30,
    "command": 22,
    "play": 8,
    "wait": 6,
    "come_back": 6,
    "gather": 3,
    "type_a_move": 2,
    "follow_link": 2,
    "leave_group": 2,
    "block": 2,
    "kick": 1,
    "forget": 1,
    "remove_bot": 1,
    "restart": 1,
}


class Wander:
    """It notes what an onlooker could, so that the checks need not take the bot's word."""

    def __init__(self, club, group, users, seed):
        self.club, self.group, self.rng = club, group, Random(seed)
        self.people = [*users, group.olga]
        self.story = []
        self.links = []  # each with whoever was given it
        self.erased_names = []
        self.disowned = set()  # messages to someone who has since been forgotten
        self.seen_leaving = set()  # out of the group, as the bot was told
        self._serials = count(1)
        # Each walk has its own habits, so that some go deep where others are soon cut short.
        self._weights = [weight * self.rng.choice((0.3, 1, 1, 2)) for weight in WEIGHTS.values()]

    @classmethod
    async def begin(cls, club, seed):
        # The last has never started the bot. No name is part of another, or of a text.
        users = [await club.person(f"{name}0x") for name in CAST[:-1]]
        users.append(club.tg.user(f"{CAST[-1]}0x"))
        group, _ = await club.gather(users[:-1], supergroup=seed % 3 == 0)
        group.olga.name = "Olga0x"
        group.join(users[-1])
        await club.settle()
        return cls(club, group, users, seed)

    async def step(self):
        await self.club.wait(1)
        await getattr(self, self.rng.choices(list(WEIGHTS), self._weights)[0])()
        await self.club.settle()

    # What is within reach

    @property
    def members(self):
        return [user for user in self.people if user in self.group.members]

    @property
    def chats(self):
        """Those in which the bot can act, and so answers for what they show."""
        private = [user.chat for user in self.people if not user.chat.blocked]
        return [self.group] * self.group.has_bot + private

    def messages(self, chat):
        return [message for message in chat.bot_messages if message not in self.disowned]

    def _anyone_in(self, chat):
        return self.rng.choice(self.members) if chat is self.group else chat.user

    def _any_chat(self):
        here = self.group.has_bot and self.rng.random() < 0.65
        return self.group if here else self.rng.choice(self.chats or [None])

    def _note(self, user, words):
        self.story.append(f"{user.name if user else '-'}: {words}")

    # Commands and buttons

    async def send(self, user, chat, text):
        self._note(user, f"{text} in {chat.type}")
        return await self.club.send(user, chat, text)

    async def command(self):
        if chat := self._any_chat():
            name = self.rng.choice(self.rng.choice((AT_A_TABLE, [*COMMANDS, "start"])))
            await self.send(self._anyone_in(chat), chat, f"/{name}")

    async def tap(self):
        chat = self._any_chat()
        if shown := chat and [message for message in chat.bot_messages if message.buttons]:
            message = self.rng.choice(shown[-self.rng.choice((1, 3, len(shown))) :])
            user, button = self._anyone_in(chat), self.rng.choice(message.buttons)
            if await self.press(user, message, button) in PERSONAL and self.rng.random() < 0.6:
                await self._find_whom_it_is_for(message, button)

    async def press(self, user, message, button):
        """Returns the remark with which it was answered, if any."""
        await self.club.wait(1)
        if message.deleted or button not in message.buttons:
            return None  # that second has changed the screen
        self._note(user, f"taps {button.text!r} on {message!r:.110}")
        club, tap, calls = self.club, taps.read_tap(button.data), len(self.club.tg.calls)
        known = await club.service.profiles.find(user.id)
        answer = await club.tap(user, message, button)
        self.story[-1] += f" -> {answer.text or answer.url}"
        if message not in self.disowned:
            judge(tap, answer, club.tg.calls[calls:])
        if isinstance(tap, taps.ForgetTap) and known and tap == taps.ForgetTap(known.key, True):
            self._forgotten(user, known.key)
        elif answer.url and "?start=" in answer.url:
            self.links.append((user, answer.url))
            if self.rng.random() < 0.6:
                await self._open(user, answer.url)
        return said(answer.text)

    async def _find_whom_it_is_for(self, message, button):
        """A button that is refused to one person must be of use to another."""
        if message in self.disowned:
            return
        tap = taps.read_tap(button.data)
        if message.chat is not self.group:
            # Its only reader. Whoever is out of the group is told to join it again.
            assert message.chat.user not in self.members, f"{button.text!r} is of no use"
            return
        for user in self.rng.sample(self.members, len(self.members)):
            if await self.press(user, message, button) not in PERSONAL:
                return
        if isinstance(tap, taps.ForgetTap):
            assert self.members != self.people, "nobody can answer that question"
        elif not isinstance(tap, taps.BackTap) or self.seen_leaving == self._outside:
            # What none of these may use has to serve someone new, once they have sat down.
            self.group.join(guest := await self.club.person(f"Guest{next(self._serials)}x"))
            if not isinstance(tap, taps.JoinTap | taps.BackTap):
                await self.send(guest, self.group, "/join")
            answer = await self.press(guest, message, button)
            self.group.leave(guest)
            table = await self.club.table(self.group)
            # These stay in their places while those whom they are for come and go.
            fixture = isinstance(tap, taps.MyHandTap | taps.ProposeTap | taps.VoteTap)
            unattended = fixture and table.playing and len(table.present) < 2
            assert answer not in PERSONAL or unattended, f"{button.text!r} is of no use to anyone"

    @property
    def _outside(self):
        return {*self.people} - {*self.members}

    async def play(self):
        for user in self.people:
            for _ in range(0 if user.chat.blocked else 4):
                if (message := turn_message(user)) and (button := next_tap(message, self.rng)):
                    await self.press(user, message, button)

    async def type_a_move(self):
        user = self.rng.choice(self.people)
        if not user.chat.blocked:
            words = self.rng.choice(("draw", "draw", "lay all", self.group.title))
            await self.send(user, user.chat, words)

    async def gather(self):
        """Chance alone would seldom fill a table."""
        if self.group.has_bot:
            users = self.rng.sample(self.members, min(len(self.members), self.rng.randint(1, 4)))
            for user in users:
                await self.send(user, self.group, "/newgame" if user is users[0] else "/join")
            for message in self.group.bot_messages[-6:]:
                for button in message.buttons:
                    tap = taps.read_tap(button.data)
                    if isinstance(tap, taps.DealSeenTap):
                        await self.press(users[0], message, button)

    async def follow_link(self):
        if self.links:
            await self._open(*self.rng.choice(self.links[-4:]))

    async def _open(self, user, url):
        self._note(user, f"opens {url}")
        user.open(url)
        await self.club.settle()

    async def kick(self):
        if self.group.has_bot:
            name = self.rng.choice(("", "@")) + self.rng.choice(self.people).name
            await self.send(self.group.olga, self.group, f"/kick {name}")

    async def forget(self):
        user = self.rng.choice(self.people)
        if not user.chat.blocked:
            question = await self.send(user, user.chat, "/forgetme")
            await self.press(user, question, question.buttons[0])

    def _forgotten(self, user, key):
        # They go on under another name, so that the old one has no reason to be shown.
        self.erased_names.append(user.name)
        user.name = f"{user.name.rstrip('0123456789x')}{next(self._serials)}x"
        self.seen_leaving.discard(user)
        self.disowned.update(user.chat.bot_messages)
        question = taps.ForgetTap(key, True).data
        self.disowned.update(
            m for m in self.group.bot_messages if any(b.data == question for b in m.buttons)
        )

    # Coming and going

    async def leave_group(self):
        user, olga = self.rng.choice(self.members), self.group.olga
        if user is not olga:
            self._note(user, "leaves the group")
            if self.group.has_bot and await self.club.service.profiles.find(user.id):
                self.seen_leaving.add(user)
            self.group.leave(user, by=self.rng.choice((None, olga)))

    async def block(self):
        user = self.rng.choice(self.people)
        if user.chat.started:
            self._note(user, "blocks the bot")
            user.block()

    async def remove_bot(self):
        if self.group.has_bot:
            self._note(None, "the bot is removed")
            self.group.remove_bot(ban=self.rng.random() < 0.5)

    async def come_back(self):
        away = [user for user in self.people if user.chat.blocked or user not in self.members]
        if not self.group.has_bot:
            await self.add_bot()
        elif away:
            await self.bring_back(self.rng.choice(away))

    async def add_bot(self):
        self._note(None, "the bot is added")
        self.group.add_bot(self.group.olga, admin=self.rng.random() < 0.3)
        await self.club.settle()
        await self.club.wait(2)  # a supergroup is greeted after a moment

    async def bring_back(self, user):
        self._note(user, "unblocks the bot, and is in the group")
        user.unblock()
        if user not in self.members:
            self.group.join(user)
            self.seen_leaving.discard(user)
        await self.club.settle()

    # Time

    async def wait(self):
        seconds = self.rng.choice(WAITS)
        self._note(None, f"{seconds} s pass")
        await self.club.wait(seconds, step=seconds / 2)

    async def restart(self):
        self._note(None, "the bot restarts")
        await self.club.restart(down_for=self.rng.choice((0, MINUTE, DAY)))
