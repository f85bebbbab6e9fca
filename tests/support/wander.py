"""People who do anything that Telegram lets them, in an order that a seed decides."""

from itertools import count
from random import Random

from bot.screens.chat import callback_data as taps
from bot.screens.chat.pages.help import COMMANDS
from bot.screens.links import circle_start, start_link
from bot.service.admin.admission import Admission
from bot.table.feedback import Say
from bot.table.people import DAY, HOUR, MINUTE, WEEK
from tests.support.daily import TITLE
from tests.support.promises import Promises, says
from tests.support.thumb import next_tap, turn_message
from tests.support.verdicts import PERSONAL, judge, said, taps_on

CAST = ("Anna", "Bruno", "Carla", "Dario", "Eva")
AT_A_TABLE = ("newgame", "join", "join", "leave", "startgame", "pause", "resume", "endgame", "kick")
# A circle shows these to members who have no seat too, as a group does.
FOR_ANY_MEMBER = (
    taps.SetTap,
    taps.ProposeTap,
    taps.VoteTap,
    taps.CircleActionTap,
    taps.WhichCircleTap,
)
WAITS = (5, 5, 30, MINUTE, 2 * MINUTE, 250, 5 * MINUTE, 11 * MINUTE, HOUR, DAY, WEEK)
WEIGHTS = {
    "tap": 30,
    "command": 22,
    "play": 8,
    "daily": 4,
    "wait": 6,
    "come_back": 6,
    "gather": 3,
    "crowd": 2,
    "evening": 1,
    "end": 2,
    "rematch": 5,
    "notify": 3,
    "stop_waiting": 4,
    "host": 3,
    "door": 1,
    "type_a_move": 2,
    "follow_link": 2,
    "leave_home": 2,
    "block": 2,
    "kick": 1,
    "forget": 1,
    "remove_bot": 1,
    "restart": 1,
}


class Wander:
    """It notes what an onlooker could, so that the checks need not take the bot's word."""

    def __init__(self, home, users, owner, seed):
        self.club, self.home, self.owner, self.rng = home.club, home, owner, Random(seed)
        self.group = home.group if home.has_chat else None
        self.people = [*users, home.olga]
        self.story = []
        self.links = []  # each with whoever was given it
        self.erased_names = []
        self.disowned = set()  # messages to someone who has since been forgotten
        self.seen_leaving = set()  # out of the group, as the bot was told
        self.barred = set()  # blocked by the owner
        self.promises = Promises(self)
        self.key, self.title = None, home.title
        self._serials = count(1)
        # Each walk has its own habits, so that some go deep where others are soon cut short.
        self._weights = [weight * self.rng.choice((0.3, 1, 1, 2)) for weight in WEIGHTS.values()]

    @classmethod
    async def begin(cls, home, owner, seed):
        # The last has never started the bot. No name is part of another, or of a text.
        club, kind = home.club, {"supergroup": seed % 3 == 0} if home.has_chat else {}
        users = await home.gather([f"{name}0x" for name in CAST[:-1]], **kind)
        users.append(club.tg.user(f"{CAST[-1]}0x"))
        home.olga.name = "Olga0x"
        walk = cls(home, users, owner, seed)
        walk.key = (await club.service.profiles.find(home.id)).key
        await walk.bring_back(users[-1])
        return walk

    async def step(self):
        await self.club.wait(1)
        await self.promises.observe()
        await getattr(self, self.rng.choices(list(WEIGHTS), self._weights)[0])()
        await self.club.settle()
        await self.promises.observe()
        await self.promises.the_door_is_answered()

    # What is within reach

    async def table(self):
        return await self.club.service.tables.latest(self.key)

    async def keys(self):
        found = [(user, await self.club.service.profiles.find(user.id)) for user in self.people]
        return {user: profile.key for user, profile in found if profile}

    async def members(self):
        if self.group:
            return [user for user in self.people if user in self.group.members]
        circle, keys = await self.club.service.profiles.get(self.key), await self.keys()
        return [user for user, key in keys.items() if circle and key in circle.members]

    async def speakers(self):
        """The members who can send the bot a command about their home."""
        return [user for user in await self.members() if self.home.chat(user) in self.chats]

    async def admin(self):
        if self.group:
            return self.group.olga if self.group.has_bot else None
        circle, keys = await self.club.service.profiles.get(self.key), await self.keys()
        return next((user for user in await self.speakers() if keys[user] == circle.admin), None)

    async def may_play(self, user):
        admits = self.club.service.door.admits
        return user not in self.barred and (await admits(self.home.id) or await admits(user.id))

    async def is_served(self, user, chat):
        return user not in self.barred and await Admission(self.club.service).is_served(chat.id)

    @property
    def chats(self):
        """Those in which the bot can act, and so answers for what they show."""
        private = [user.chat for user in self.people if not user.chat.blocked]
        return [self.group, *private] if self.group and self.group.has_bot else private

    def messages(self, chat):
        return [message for message in chat.bot_messages if message not in self.disowned]

    async def _anyone_in(self, chat):
        return self.rng.choice(await self.members()) if chat is self.group else chat.user

    def _any_chat(self):
        here = self.group in self.chats and self.rng.random() < 0.65
        return self.group if here else self.rng.choice(self.chats or [None])

    def _note(self, user, words):
        self.story.append(f"{user.name if user else '-'}: {words}")

    # Commands and buttons

    async def send(self, user, chat, text):
        """Returns the bot's newest message there, if that has come since."""
        self._note(user, f"{text} in {chat.type}")
        before = chat.find()
        answer = await self.club.send(user, chat, text)
        answer = None if answer is before else answer
        self.story[-1] += f" -> {answer!r:.110}"
        if text == "/leave":
            self.promises.next_lobby.discard(user)
        await self.promises.observe(user)
        if text == "/notify":
            self.promises.sent_notify.add(user)
        return answer

    async def say(self, user, text):
        """About their home, which they name if they are asked for which circle or table it is."""
        chat = self.home.chat(user)
        answer = await self.send(user, chat, text)
        if answer and taps_on(answer, taps.WhichCircleTap | taps.CommandTap):
            table = await self.table()
            ours = (f"in:{self.key}:", f":{table.id}:" if table else "no table")
            if button := next((b for b in answer.buttons if any(o in b.data for o in ours)), None):
                await self.press(user, answer, button)
                return chat.find(after=answer)
        return answer

    async def press_newest(self, user, kind, chat=None):
        """False if they are shown no such button for their home's latest table or match."""
        last = await self.club.service.tables.last_match(self.key)
        table = last if kind is taps.RematchTap else await self.table()
        for message in reversed(self.messages(chat or self.home.chat(user))):
            for button in message.buttons:
                tap = taps.read_tap(button.data)
                if table and isinstance(tap, kind) and tap.table == table.id:
                    await self.press(user, message, button)
                    return True
        return False

    async def command(self):
        if chat := self._any_chat():
            name = self.rng.choice(self.rng.choice((AT_A_TABLE, [*COMMANDS, "start"])))
            await self.send(await self._anyone_in(chat), chat, f"/{name}")

    async def tap(self):
        chat = self._any_chat()
        if shown := chat and [message for message in chat.bot_messages if message.buttons]:
            message = self.rng.choice(shown[-self.rng.choice((1, 3, len(shown))) :])
            user, button = await self._anyone_in(chat), self.rng.choice(message.buttons)
            if await self.press(user, message, button) in PERSONAL and self.rng.random() < 0.6:
                await self._find_whom_it_is_for(message, button)

    async def press(self, user, message, button):
        """Returns the remark with which it was answered, if any."""
        await self.club.wait(1)
        await self.promises.observe()
        if message.deleted or button not in message.buttons:
            return None  # that second has changed the screen
        self._note(user, f"taps {button.text!r} on {message!r:.110}")
        club, tap, calls = self.club, taps.read_tap(button.data), len(self.club.tg.calls)
        known = await club.service.profiles.find(user.id)
        if not await self.is_served(user, message.chat):
            user.tap(message, button)  # it may get no answer
            await club.settle()
            if known and not await club.service.profiles.find(user.id):
                self._forgotten(user, known.key)
            await self._after(user, tap)
            return None
        answer = await club.tap(user, message, button)
        self.story[-1] += f" -> {answer.text or answer.url}"
        # Deal first unseats whoever the closed door keeps out, and asks for another look.
        unseated = said(answer.text) is Say.LOBBY_CHANGED and club.settings.access != "open"
        if message not in self.disowned and not unseated:
            judge(tap, answer, club.tg.calls[calls:])
        if isinstance(tap, taps.ForgetTap) and known and tap == taps.ForgetTap(known.key, True):
            self._forgotten(user, known.key)
        await self._after(user, tap)
        if answer.url and "?start=" in answer.url:
            self.links.append((user, answer.url))
            if self.rng.random() < 0.6:
                await self._open(user, answer.url)
        return said(answer.text)

    async def _after(self, user, tap):
        if isinstance(tap, taps.StopAllWaitingTap):
            self.promises.release(user)
        await self.promises.observe(user)

    async def _find_whom_it_is_for(self, message, button):
        """A button that is refused to one person must be of use to another."""
        if message in self.disowned:
            return
        tap, members = taps.read_tap(button.data), await self.members()
        if message.chat is not self.group:
            # Its only reader. Whoever is out of the group is told to join it again.
            shared = not self.group and isinstance(tap, FOR_ANY_MEMBER)
            assert message.chat.user not in members or shared, f"{button.text!r} is of no use"
            return
        for user in self.rng.sample(members, len(members)):
            if await self.press(user, message, button) not in PERSONAL:
                return
        if isinstance(tap, taps.ForgetTap):
            assert members != self.people, "nobody can answer that question"
        elif self.club.settings.access != "open":
            return  # a guest could not start the bot
        elif not isinstance(tap, taps.BackTap) or self.seen_leaving == {*self.people} - {*members}:
            # What none of these may use has to serve someone new, once they have sat down.
            self.group.join(guest := await self.club.person(f"Guest{next(self._serials)}x"))
            if not isinstance(tap, taps.JoinTap | taps.BackTap):
                await self.send(guest, self.group, "/join")
            answer = await self.press(guest, message, button)
            self.group.leave(guest)
            table = await self.table()
            # These stay in their places while those whom they are for come and go.
            fixture = isinstance(tap, taps.MyHandTap | taps.ProposeTap | taps.VoteTap)
            unattended = fixture and table.playing and len(table.present) < 2
            assert answer not in PERSONAL or unattended, f"{button.text!r} is of no use to anyone"

    async def play(self):
        for user in self.people:
            for _ in range(0 if user.chat.blocked else 4):
                if (message := turn_message(user)) and (button := next_tap(message, self.rng)):
                    await self.press(user, message, button)

    async def daily(self):
        """Begin a try at the day's deal, and sometimes play it to the end."""
        if speakers := await self.speakers():
            ranking = await self.say(user := self.rng.choice(speakers), "/daily")
            if ranking and taps_on(ranking, taps.DailyTap):
                await self.press(user, ranking, ranking.buttons[0])
            for _ in range(0 if user.chat.blocked else self.rng.choice((0, 3, 60))):
                if not ((turn := turn_message(user, TITLE)) and (tap := next_tap(turn, self.rng))):
                    break
                await self.press(user, turn, tap)

    async def type_a_move(self):
        user = self.rng.choice(self.people)
        if not user.chat.blocked:
            words = self.rng.choice(("draw", "draw", "lay all", self.title))
            await self.send(user, user.chat, words)

    async def new_game(self, user):
        """In a circle, the same button joins a game that is on."""
        if self.group:
            await self.send(user, self.group, "/newgame")
        elif page := await self._circle_page(user):
            await self.press(user, page, page.buttons[0])

    async def _circle_page(self, user):
        """None if the door keeps them from it."""
        if page := await self.is_served(user, user.chat) and await self.send(
            user, user.chat, "/friends"
        ):
            await self.press(user, page, next(b for b in page.buttons if str(self.key) in b.data))
        return page if page and taps_on(page, taps.CircleActionTap) else None

    async def gather(self, people=None):
        """Chance alone would seldom fill a table."""
        speakers = await self.speakers()
        users = self.rng.sample(speakers, min(len(speakers), people or self.rng.randint(1, 4)))
        for user in users:
            await (self.new_game(user) if user is users[0] else self.say(user, "/join"))
        if users and self.rng.random() < 0.75:
            await self.press_newest(users[0], taps.DealSeenTap)
            await self.choose_whom_to_play(users[0])

    async def choose_whom_to_play(self, user):
        """Answer the question that Deal asks one or two people, if it has."""
        if (table := await self.table()) and table.deal_asks:
            await self.press_newest(user, taps.AnyCommandTap)

    async def crowd(self):
        """Nor a queue."""
        await self.gather(len(self.people))

    async def evening(self):
        """Nor an evening."""
        await self.end()
        users = self.rng.sample(speakers := await self.speakers(), len(speakers))
        for user in users:
            await self.say(user, "/evening" if user is users[0] else "/join")
        if users:
            await self.press_newest(users[0], taps.DealSeenTap)

    async def end(self):
        if admin := await self.admin():
            await self.say(admin, "/endgame")
            await self.press_newest(admin, taps.VoteTap)

    async def rematch(self):
        speakers = [user for user in await self.speakers() if user not in self.promises.stopped]
        for user in self.rng.sample(speakers, len(speakers)):
            if await self.press_newest(user, taps.RematchTap):
                return

    async def notify(self):
        if speakers := await self.speakers():
            answer = await self.say(user := self.rng.choice(speakers), "/notify")
            if answer and says(answer, Say.WILL_NOTIFY):
                self.promises.next_lobby.add(user)

    async def stop_waiting(self):
        """In a lobby, in a match or after one. Then a rematch may show whether it has held."""
        if not self.promises.queue | self.promises.next_lobby:
            await self.crowd()
        if self.rng.random() < 0.5:
            await self.end()
        promises, table, keys = self.promises, await self.table(), await self.keys()
        on = table is not None and table.phase != "over"
        waiting = [
            user
            for user in await self.speakers()
            if user in promises.queue | promises.next_lobby
            and not (on and keys[user] in table.participants)
        ]
        if not waiting:
            return
        user = self.rng.choice(waiting)
        chat = self.rng.choice((user.chat, self.home.chat(user)))
        # A place in the queue and a /notify are two waits.
        waits = (user in promises.queue) + (user in promises.next_lobby)
        other_wait = user in promises.sent_notify - promises.next_lobby
        last = await self.club.service.tables.last_match(self.key)
        for _ in range(waits):
            answer = await self.send(user, chat, "/leave")
            if answer and taps_on(answer, taps.CommandTap):
                [*_, stop, _cancel] = answer.buttons
                queued = keys[user] in (await self.table() or table).queue if on else False
                ours = (b for b in answer.buttons if queued and table.id in b.data)
                await self.press(user, answer, next(ours, stop))
            assert says(chat.last, Say.LEFT_QUEUE) or (
                chat is self.group and keys[user] not in (await self.table()).queue and on
            ), f"{user.name} cannot stop waiting"
        assert not on or keys[user] not in (await self.table()).queue
        # A rematch would seat a player of the last match, whether or not they have waited since.
        if not (other_wait or (on and not table.follows and last and keys[user] in last.players)):
            promises.stopped.add(user)
        if self.rng.random() < 0.5:
            await self.end()
            await self.rematch()

    async def follow_link(self):
        if self.links:
            await self._open(*self.rng.choice(self.links[-4:]))

    async def _open(self, user, url):
        self._note(user, f"opens {url}")
        user.open(url)
        await self.club.settle()
        await self.promises.observe(user)

    async def kick(self):
        if admin := await self.admin():
            name = self.rng.choice(("", "@")) + self.rng.choice(self.people).name
            await self.say(admin, f"/kick {name}")

    async def forget(self):
        user = self.rng.choice(self.people)
        question = not user.chat.blocked and await self.send(user, user.chat, "/forgetme")
        if question and taps_on(question, taps.ForgetTap):
            await self.press(user, question, question.buttons[0])

    def _forgotten(self, user, key):
        # They go on under another name, so that the old one has no reason to be shown.
        self.erased_names.append(user.name)
        user.name = f"{user.name.rstrip('0123456789x')}{next(self._serials)}x"
        self.seen_leaving.discard(user)
        self.promises.release(user)
        self.promises.at_the_door.pop(user.chat, None)
        self.disowned.update(user.chat.bot_messages)
        question = taps.ForgetTap(key, True).data
        self.disowned.update(
            m
            for m in self.home.chat(user).bot_messages
            if any(b.data == question for b in m.buttons)
        )

    # Coming and going

    async def leave_home(self):
        if self.group:
            await self._leave_group()
        elif len(speakers := await self.speakers()) > 1:
            user = self.rng.choice(speakers)
            if page := await self._circle_page(user):
                await self.press(user, page, page.buttons[-1])  # Leave the circle
                await self.press(user, page, page.buttons[0])

    async def _leave_group(self):
        user, olga = self.rng.choice(await self.members()), self.group.olga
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
        if self.group and self.group.has_bot:
            self._note(None, "the bot is removed")
            self.group.remove_bot(ban=self.rng.random() < 0.5)

    async def come_back(self):
        members = await self.members()
        away = [user for user in self.people if user.chat.blocked or user not in members]
        if self.group and not self.group.has_bot:
            await self.add_bot()
        elif away:
            await self.bring_back(self.rng.choice(away))

    async def add_bot(self):
        self._note(None, "the bot is added")
        self.group.add_bot(self.group.olga, admin=self.rng.random() < 0.3)
        await self.club.settle()
        await self.club.wait(2)  # a supergroup is greeted after a moment

    async def bring_back(self, user):
        self._note(user, "unblocks the bot, and is a member")
        user.unblock()
        outside = user not in await self.members()
        if outside and self.group:
            self.group.join(user)
            self.seen_leaving.discard(user)
        elif outside and (circle := await self.club.service.profiles.get(self.key)):
            start = circle_start(self.key, circle.invite)
            await self._open(user, start_link(self.club.tg.username, start))
        await self.club.settle()

    # The owner

    async def door(self):
        closing = self.club.settings.access == "open"
        self._note(None, "the door closes" if closing else "the door opens")
        await self.club.restart(access="invited" if closing else "open")

    async def host(self):
        """Takes one of the decisions that are offered, about a person or their home."""
        asking = [chat.id for chat in self.promises.at_the_door]
        anyone = [self.home.id, *(user.id for user in self.people)]
        lately = [*asking, *(user.id for user in self.people if user in self.barred)]
        chat_id = self.rng.choice(self.rng.choice((lately, lately, anyone)) or anyone)
        card = await self.club.send(self.owner, self.owner.chat, f"/admin {chat_id}")
        choices = ["Allow", "Allow", "Refuse", "Stop allowing", "Unblock"]
        choices += ["Block…"] * (chat_id != self.home.id)
        if choices := [label for label in choices if label in card.labels]:
            await self.decide(card, chat_id, self.rng.choice(choices))

    async def decide(self, card, chat_id, label):
        user = self.club.tg.state.users.get(chat_id)
        self._note(self.owner, f"{label} {user.name if user else 'their home'}")
        for step in (label, "Yes, block") if label == "Block…" else (label,):
            await self.club.look()
            await self.club.tap(self.owner, card, step)
        if label in ("Block…", "Unblock"):
            self.barred ^= {user}

    # Time

    async def wait(self):
        seconds = self.rng.choice(WAITS)
        self._note(None, f"{seconds} s pass")
        await self.club.wait(seconds, step=seconds / 2)

    async def restart(self):
        self._note(None, "the bot restarts")
        await self.club.restart(down_for=self.rng.choice((0, MINUTE, DAY)))
