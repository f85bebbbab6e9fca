"""A group and a circle behind one face, so that one test is run in both (the `home` fixture)."""

from tests.support.club import MORE, NAMES, RIVALS
from tests.support.games import position
from tests.support.thumb import turn_message


class Home:
    """Friends who play together. Their admin, Olga, does not play.

    It has a chat's `id`, so `Club.table` and `Club.rig` take it for one.
    """

    def __init__(self, club):
        self.club = club

    def another(self):
        return type(self)(self.club)

    async def table(self):
        return await self.club.table(self)

    async def say(self, user, text):
        """Returns the bot's newest message in the chat where that was said."""
        return await self.club.send(user, self.chat(user), text)

    def find(self, user, text="", button=None):
        """The newest such message among those that this person shares with the others."""
        return self.chat(user).find(text, button=button)

    async def tap(self, user, label):
        message = self.find(user, button=label) or self.find(user, button=MORE)
        return await self.club.tap(user, message, label)

    async def newcomer(self, name):
        await self.admit(user := await self.club.person(name))
        return user

    async def lobby(self, users, computers=0, **settings):
        """Returns the lobby as its opener sees it."""
        await self.new_game(users[0])
        for user in users[1:]:
            await self.say(user, "/join")
        for _ in range(computers):
            await self.tap(users[0], "Add computer")
        lobby = self.find(users[0], button="Deal")
        prefix = "" if self.has_chat else f"in:{self.key}:"
        for name, value in settings.items():
            await self.club.forge(users[0], lobby, f"{prefix}set:{name}:{value}:null")
        return lobby

    async def deal(self, users, computers=0, **settings):
        """From nothing to the first person's first turn."""
        await self.club.tap(users[0], await self.lobby(users, computers, **settings), "Deal")
        if len(users) == 2 and not computers:
            await self.tap(users[0], RIVALS)
        for user in users:
            if (cut := turn_message(user, self.title)) and cut.find("✂️"):
                await self.club.tap(user, cut, "✂️")

    async def match(self, people=3, computers=0, title="Friday cards", pictures=False, **settings):
        users = await self.gather(people, title, pictures)
        await self.deal(users, computers, **settings)
        return users

    async def holding(self, cards, **kind):
        """A match of four. The first, Anna, is on turn with these cards: see `position`."""
        users = await self.match(4)
        await self.club.rig(self, hand=position(cards, **kind))
        await self.club.look()
        return users

    async def end(self):
        await self.say(self.olga, "/endgame")
        await self.tap(self.olga, "Yes, ")
        await self.club.look()


class GroupHome(Home):
    has_chat = True

    def chat(self, user):
        """Where a person sends commands, and sees what all the players see."""
        return self.group

    async def gather(self, people=3, title="Friday cards", pictures=False, **kind):
        self.group, users = await self.club.gather(people, title, pictures, **kind)
        self.id, self.title, self.olga = self.group.id, title, self.group.olga
        return users

    async def new_game(self, user):
        await self.say(user, "/newgame")

    async def settings(self, user):
        return await self.say(user, "/settings")

    async def admit(self, user):
        self.group.join(user)

    async def leave(self, user):
        self.group.leave(user)
        await self.club.settle()


class CircleHome(Home):
    has_chat = False

    def chat(self, user):
        return user.chat

    async def gather(self, people=3, title="Friday cards", pictures=False):
        """The service is asked directly, because a circle's link would also seat them."""
        club, profiles = self.club, self.club.service.profiles
        names = NAMES[:people] if isinstance(people, int) else people
        users = [await club.person(name) if isinstance(name, str) else name for name in names]
        self.olga = await club.person("Olga")
        circle = await club.service.circles.found(await profiles.find(self.olga.id))
        self.id, self.key, self.title = circle.chat_id, circle.key, title
        await club.service.circles.rename(circle.admin, circle.key, title)
        for user in users:
            await self.admit(user)
            await profiles.set(await profiles.find(user.id), pictures=pictures)
        return users

    async def page(self, user, *labels):
        """The circle's own page, tapped through."""
        message = await self.say(user, "/friends")
        for label in (f"👥 {self.title}", *labels):
            await self.club.look()
            await self.club.tap(user, message, label)
        return message

    async def new_game(self, user):
        await self.page(user, "New match")

    async def settings(self, user):
        await self.page(user, "Settings")
        await self.club.look()
        return user.chat.last

    async def admit(self, user):
        service = self.club.service
        person, circle = await service.profiles.find(user.id), await service.profiles.get(self.key)
        await service.circles.admit(person, self.key, circle.invite)

    async def leave(self, user):
        await self.page(user, "Leave the circle", "Yes, leave")


HOMES = {"group": GroupHome, "circle": CircleHome}
