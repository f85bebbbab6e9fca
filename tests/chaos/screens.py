"""Whether each chat has one live message, which shows the table as it is stored.

Nobody is at the live table when this is asked, so nothing may lag or go without its picture.
"""

from contextlib import suppress
from io import BytesIO
from itertools import combinations

from msgspec.structs import replace
from PIL import Image

from bot.chat.rendering.audiences import Audiences
from bot.chat.rendering.renderer import Renderer
from bot.demo.content.formatting import parse
from bot.rhum.seals import salted_shuffle
from bot.screens.chat.callback_data import CardTap
from bot.table.actions import Pick
from bot.table.feedback import Refused
from tests.chaos.daily import DailyPlayer, stale_rankings
from tests.chaos.evenings import latest_news
from tests.chaos.evidence import looking_at
from tests.chaos.players import is_live
from tests.support.tables import act

UNSTORED_PICKS = 4  # the most of a turn's last picks that can have come after the last kill


async def stale_screens(run):
    """What is wrong, and how many screens were compared."""
    run.calls.drain()
    async with looking_at(run.url) as service:
        screens = _Screens(run, service)
        faults = [fault for party in run.parties async for fault in screens.faults(party)]
    return faults, screens.compared


def renderer_for(run, service):
    service.mini_app.set(url=f"{run.fleet.public_url}/table/")
    return Renderer(service, Audiences(service, run.tg.username, "en"))


class _Screens:
    def __init__(self, run, service):
        self._service, self._chats, self._calls = service, run.tg.state.chats, run.calls
        self._renderer = renderer_for(run, service)
        self._outage = run.fleet.outages[-1]
        self._current, self.compared = set(), 0

    async def faults(self, party):
        if isinstance(party, DailyPlayer):
            self.compared += len(party.tables)
            async for fault in stale_rankings(self._service, party):
                yield fault
        for table in await party.on_show(self._service):
            for key in _readers(table, party):
                self.compared += 1
                if fault := await self._fault(party, table, await self._service.profiles.get(key)):
                    yield fault
        for chat in {*party.places, *(user.chat for user in party.users)}:
            for message in filter(self._is_left_over, chat.bot_messages):
                yield f"{chat!r} still has the buttons of {message!r}"

    async def _fault(self, party, table, profile):
        chat = self._chats[profile.chat_id]
        if table.phase == "over":
            return _missing_result(party, table, chat)
        if table.evening:
            message = latest_news(chat)
        else:
            message = chat.find(is_live) if table.playing else chat.find(button="Deal")
        if message is None:
            return f"{chat!r} has no live message of table {table.id}"
        self._current.add(message)
        if table.person_to_play != profile.key:
            # Those who watch get one drawing a turn: before a take, or after it.
            states = [table, _before_the_draw(table)]
        elif self._calls.drawn_at[chat.id, message.id] > self._outage.began:
            states = _with_unstored_picks(table, party.taps)
        else:
            states = [table]  # any pick that was not stored has gone with its process
        screens = [await self._renderer.live(state, profile) for state in states]
        worded = [screen for screen in screens if text_of(screen) == message.text]
        if not worded:
            return f"{chat!r} shows {message!r}, with a stale text, not {screens[0].text!r}"
        differences = [_difference(message, screen) for screen in worded]
        return f"{chat!r} shows {message!r}, with {differences[0]}" if all(differences) else None

    def _is_left_over(self, message):
        """An outage can leave an old copy behind, and so can a call that met trouble."""
        return (
            message.date > self._outage.ended
            and message not in self._current
            and (message.chat.id, message.id) not in self._calls.troubled
            and is_live(message)
        )


def _readers(table, party):
    """Who should be shown a table. The bot's own list is not asked, since it is under test."""
    if table.evening:
        return [table.home]
    seated = [seat.person for seat in table.seats if seat.person]
    if party.group is None or table.round:
        return seated
    return [table.home, *(seated if table.match else ())]


def _missing_result(party, table, chat):
    if table.evening:
        podium = (news := latest_news(chat)) and not news.buttons
        return None if podium else f"{chat!r} lacks the podium of evening {table.id}"
    rematch = f"rematch:{table.id}"
    told = chat.find(lambda message: any(button.data == rematch for button in message.buttons))
    if told or (chat.id, table.id) in party.results_on_page:
        return None
    return f"{chat!r} lacks the result of table {table.id}"


def _before_the_draw(table):
    if table.hand is None:
        return table
    hand = table.match.deal(table.pack.deck, table.pack.cut)
    for played in table.hand.board.log:
        if played.turn < table.hand.board.turn:
            hand = hand.play(played.move, salted_shuffle(table.pack.salt))
    return replace(table, hand=hand)


def _with_unstored_picks(table, taps):
    """A pick is no move, so the running process may hold some that the database lacks."""
    cards = [
        data.card
        for data in (tapped.data for tapped in taps)
        if isinstance(data, CardTap) and (data.table, data.turn) == (table.id, table.turn)
    ][-UNSTORED_PICKS:]
    for count in range(len(cards) + 1):
        for picked in combinations(cards, count):
            with suppress(Refused):
                state = table
                for card in picked:
                    state = act(state, Pick(table.person_to_play, table.turn, card))
                yield state


def text_of(screen):
    return parse(screen.text, "HTML", lambda _: None)[0]


def _difference(message, screen):
    wanted = [list(map(tuple, row)) for row in screen.keyboard]
    shown = [
        [(b.text, b.data, b.url, b.style, b.web_app and b.web_app.url) for b in row]
        for row in message.keyboard
    ]
    # A refusal that chaos throws in can be taken for one of the Open table button.
    if shown not in (wanted, [row for row in wanted if not row[0][-1]]):
        return f"a stale keyboard: {shown}, not {wanted}"
    if _pixels(message.photo) != _pixels(screen.picture and screen.picture.draw()):
        return "a stale picture" if message.photo else "no picture"
    return None


def _pixels(png):
    """Two processes need not compress one picture to the same bytes."""
    return png and Image.open(BytesIO(png)).tobytes()
