"""Whether the newest live message in each chat shows the table as it is stored."""

from msgspec.structs import replace

from bot.chat.outbound.fingerprints import chats_of, fingerprint
from bot.chat.rendering.audiences import Audiences
from bot.chat.rendering.renderer import Renderer
from bot.demo.content.formatting import parse
from bot.rhum.seals import salted_shuffle
from tests.chaos.daily import DailyPlayer, stale_rankings
from tests.chaos.evenings import latest_news
from tests.chaos.evidence import looking_at
from tests.chaos.players import live_message


async def stale_screens(url, tg, parties):
    """What is wrong, and how many screens were compared."""
    faults, compared = [], 0
    async with looking_at(url) as service:
        service.mini_app.set(url="/table/")
        renderer = Renderer(service, Audiences(service, tg.username, "en"))
        on_show = []
        for party in parties:
            if isinstance(party, DailyPlayer):
                faults += [fault async for fault in stale_rankings(service, party)]
                compared += len(party.tables)
            else:
                on_show += [(party, table) for table in await party.on_show(service)]
        for party, table in on_show:
            for key in chats_of(table):
                profile, wanted = await service.profiles.get(key), fingerprint(table, key)
                chat, role = tg.state.chats[profile.chat_id], wanted and wanted.role
                compared += 1
                if role is None and table.evening:
                    podium = (news := latest_news(chat)) and not news.buttons
                    if table.phase == "over" and not podium:
                        faults.append(f"{chat!r} lacks the podium of evening {table.id}")
                    continue
                if role is None:
                    on_page = (chat.id, table.id) in party.results_on_page
                    if not on_page and not chat.find(lambda m, table=table: _is_result(m, table)):
                        faults.append(f"{chat!r} lacks the result of table {table.id}")
                    continue
                if table.evening:
                    message = latest_news(chat)
                elif chat is party.group or not table.playing:
                    message = chat.find(button="My hand" if table.playing else "Deal")
                else:
                    message = live_message(chat.user)
                # Those who watch get one drawing a turn: before a take, or after it.
                watching = role in ("onlooker", "waiting")
                states = [table, _before_the_draw(table)] if watching else [table]
                screens = [await renderer.live(state, profile) for state in states]
                if not (message and any(_shows(message, screen) for screen in screens)):
                    faults.append(f"{chat!r} shows {message!r}, not {screens[0].text!r}")
    return faults, compared


def _is_result(message, table):
    return any(button.data == f"rematch:{table.id}" for button in message.buttons)


def _before_the_draw(table):
    if table.hand is None:
        return table
    hand = table.match.deal(table.pack.deck, table.pack.cut)
    for played in table.hand.board.log:
        if played.turn < table.hand.board.turn:
            hand = hand.play(played.move, salted_shuffle(table.pack.salt))
    return replace(table, hand=hand)


def _shows(message, screen):
    text, _ = parse(screen.text, "HTML", lambda _: None)
    buttons = [(b.text, b.data) for row in screen.keyboard for b in row]
    shown = [(b.text, b.data) for b in message.buttons]
    # A refusal that chaos throws in can be taken for one of the Open table button.
    return message.text == text and shown in (buttons, [b for b in buttons if b[1]])
