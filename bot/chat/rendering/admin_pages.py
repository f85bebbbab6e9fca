"""Fetches what an owner's screens show. They are drawn late, so each asks again who may see it."""

from collections.abc import Callable

from bot import owners
from bot.chat.rendering.audiences import Audiences
from bot.screens.admin import announcements, door, overview, self_test, tables, trouble
from bot.screens.admin.words import back
from bot.screens.audience import Audience
from bot.screens.screen import Screen
from bot.service.hosting.controls import Controls
from bot.service.hosting.lookout import Lookout
from bot.service.inbox import Origin
from bot.service.service import Service
from bot.table.people import Person

MOST_PAGES = 10**6


class AdminPages:
    def __init__(self, service: Service, audiences: Audiences) -> None:
        self._service, self._audiences = service, audiences
        self.vitals: Callable[[], owners.Vitals] = owners.Vitals

    async def draw(self, notice: owners.ForOwner, reader: Person) -> Screen | None:
        service, audience = self._service, self._audiences.plain(reader)
        _ = audience.translator
        if isinstance(notice, owners.Alert):
            # One that could not be told while it lasted is told once, as over.
            late = notice.trouble.ended is None and notice.trouble not in service.troubles.spells
            told = not late and await service.owners.may_read(reader.key)
            return trouble.alert(notice.trouble, _) if told else None
        controls = await Controls.of(service, reader.key, Origin(reader.key))
        match notice:
            case owners.Window():
                gone = Screen(_("That is no longer there."), [back(_)])
                return await self._page(notice, controls.lookout, reader, audience) or gone
            case owners.Request():
                card = await controls.lookout.chat(notice.chat_id)
                if card and card.entry.verdict == "asked":
                    return door.chat(card, service.door.access, audience, loud=True)
            case owners.BecameOwner():
                return overview.became_owner(reader.chat_id, _)
            case owners.GuestLink():
                return door.guest_link(await controls.guest_link(), audience)
            case owners.Preview() if reader.announcement:
                count = len(await controls.lookout.tables_in_play())
                return announcements.preview(*reader.announcement, count, _)
            case owners.SelfTestReport():
                return self_test.report(notice, _)
        return None

    async def _page(
        self, window: owners.Window, lookout: Lookout, reader: Person, audience: Audience
    ) -> Screen | None:
        _, page, access = audience.translator, window.page, self._service.door.access
        at = min(max(window.at, 0), MOST_PAGES)
        match page:
            case "home":
                return overview.overview(await lookout.figures(self.vitals()), _)
            case "matches":
                cards, more = await lookout.matches(at)
                return tables.matches(cards, at, more, audience)
            case "table" | "end":
                if table := await lookout.table(window.table):
                    return (
                        tables.ask_to_end(table, _)
                        if page == "end"
                        else tables.table(table, audience)
                    )
            case "groups" | "people":
                chats, more = await lookout.chats(page == "groups", at)
                return door.listing(page, chats, at, more, _)
            case "requests" | "blocked":
                chats, more = await lookout.at_the_door(page == "blocked", at)
                return door.listing(page, chats, at, more, _)
            case "chat" | "block":
                if card := await lookout.chat(window.at):
                    asking = page == "block"
                    return (
                        door.ask_to_block(card.entry, _)
                        if asking
                        else door.chat(card, access, audience)
                    )
            case "door":
                return door.door(access, _)
            case "owners":
                return door.owners(await lookout.owners(), reader.chat_id, _)
            case "dismiss":
                return door.ask_to_dismiss(await lookout.entry(window.at), _)
            case "announce":
                return announcements.how_to_announce(_)
        return None
