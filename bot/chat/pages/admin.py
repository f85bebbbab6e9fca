"""/admin and /announce: an owner's pages and buttons. `Controls.of` says who is an owner."""

from typing import assert_never

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.notices import controls_of
from bot.chat.rendering.replies import FixedPage, Page, Reader
from bot.i18n.translator import for_owners
from bot.owners import Admitted, PageName
from bot.screens.admin import announcements, door, overview, tables
from bot.screens.admin.words import back
from bot.screens.chat.callback_data import AdminTap, OwnerTap
from bot.screens.chat.screen import Screen
from bot.service.admin.admission import Admission, link_in
from bot.service.admin.controls import Controls
from bot.service.people.links import new_link
from bot.table.events import Said
from bot.table.feedback import Feedback, Say

MOST_PAGES = 10**6


class AdminPage(Page, frozen=True, tag="Window"):
    page: PageName = "home"
    at: int = 0  # a chat's Telegram id, or the number of a list's page
    table: str = ""

    async def draw(self, reader: Reader) -> Screen:
        reader = reader.as_owner
        _, screen = reader.translator, await self._fetch(reader, await controls_of(reader))
        return screen or Screen(_("That is no longer there."), [back(_)])

    async def _fetch(self, reader: Reader, controls: Controls) -> Screen | None:
        audience, _, access = reader.audience, reader.translator, reader.service.door.access
        at = min(max(self.at, 0), MOST_PAGES)
        match page := self.page:
            case "home":
                return overview.overview(await controls.figures(reader.runtime_stats()), _)
            case "matches":
                cards, more = await controls.matches(at)
                return tables.matches(cards, at, more, audience)
            case "table":
                table = await controls.table(self.table)
                return tables.table(table, audience) if table else None
            case "end":
                table = await controls.table(self.table)
                return tables.ask_to_end(table, _) if table else None
            case "groups" | "people":
                chats, more = await controls.chats(page == "groups", at)
                return door.listing(page, chats, at, more, _)
            case "requests" | "blocked":
                chats, more = await controls.at_the_door(page == "blocked", at)
                return door.listing(page, chats, at, more, _)
            case "chat":
                card = await controls.chat(self.at)
                return door.chat(card, access, audience) if card else None
            case "block":
                card = await controls.chat(self.at)
                return door.ask_to_block(card.entry, _) if card else None
            case "door":
                return door.door(access, _)
            case "owners":
                return door.owners(await controls.owners(), reader.chat.chat_id, _)
            case "dismiss":
                return door.ask_to_dismiss(await controls.entry(self.at), _)
            case "announce":
                return announcements.how_to_announce(_)
            case _:
                assert_never(page)


class BecameOwner(Page, frozen=True, tag="BecameOwner"):
    async def draw(self, reader: Reader) -> Screen:
        await controls_of(reader)
        return overview.became_owner(reader.chat.chat_id, reader.as_owner.translator)


class GuestLink(Page, frozen=True, tag="GuestLink"):
    """A guest's invitation. Its link is made as it is sent, so that the code is never stored."""

    async def draw(self, reader: Reader) -> Screen:
        await controls_of(reader)
        service = reader.service
        start = await new_link(service.store, "guest", service.clock.date(), reader.chat.key)
        return door.guest_link(start, reader.as_owner.audience)


async def _controls(context: Context) -> Controls:
    return await Controls.of(context.service, context.actor, context.origin)


@routes.command("admin")
async def _admin(context: Context, words: str) -> None:
    await _controls(context)
    if words.lower() == "test":  # for when buttons are what does not work
        await _self_test(context)
    elif words.removeprefix("-").isdecimal() and len(words) < 18:
        await context.reply(AdminPage("chat", int(words)))
    else:
        await context.reply(AdminPage())


@routes.command("announce")
async def _announce(context: Context, text: str) -> None:
    controls = await _controls(context)
    if text:
        await controls.draft(context.message_id, text)
    else:
        await context.reply(AdminPage("announce"))


@routes.link("owner")
@routes.link("guest")
async def _by_link(context: Context, start: str) -> None:
    if link := link_in(start):
        # Whoever came by a friend's link first, and was kept waiting, is given it back.
        waiting_with = context.service.door.entries[context.chat.chat_id].start
        welcome = Admitted(waiting_with) if waiting_with else FixedPage("welcome")
        answer = [context.envelope(BecameOwner() if link.kind == "owner" else welcome)]
        await Admission(context.service).use(link, context.person, answer, context.origin)


async def _self_test(context: Context) -> None:
    _ = for_owners(context.translator)
    await context.deps.self_tests.start(context.person, context.chat.key, _)


@routes.tap(AdminTap)
async def _open(context: Context, tap: AdminTap) -> None:
    await _controls(context)
    await context.reply(AdminPage(tap.page, tap.at, tap.table), replaces=context.panel())


@routes.tap(OwnerTap)
async def _act(context: Context, tap: OwnerTap) -> None:
    controls, panel = await _controls(context), context.panel()
    after: Page | Said | None = AdminPage("chat", tap.at)
    match tap.action:
        case "allow":
            await controls.allow(tap.at)
        case "refuse":
            await controls.refuse(tap.at)
        case "shut_out":
            await controls.shut_out(tap.at)
        case "block":
            await controls.block(tap.at)
        case "unblock":
            await controls.unblock(tap.at)
        case "refuse_all":
            await controls.refuse()
            after = AdminPage("requests")
        case "end":
            await controls.end(tap.table)
            context.toast, after = Feedback.of(Say.TABLE_ENDED), AdminPage("matches")
        case "dismiss":
            await context.service.owners.dismiss(tap.at)
            after = AdminPage("owners")
        case "back_up":
            context.toast, after = (
                Feedback.of(await context.service.backups.make_now()),
                AdminPage(),
            )
        case "invite":
            after, panel = GuestLink(), None
        case "announce":
            after = Said((Feedback.of(Say.ANNOUNCED, n=await controls.announce(tap.at)),))
        case "withdraw":
            await controls.withdraw(tap.at)
            after = Said((Feedback.of(Say.NOT_ANNOUNCED),))
        case "self_test":
            await _self_test(context)
            after = None
        case "tested":
            context.on_answered = context.deps.self_tests.tapped(context.by, tap.at)
            context.toast, after = Feedback.of(Say.TAP_ARRIVED), None
        case _:
            assert_never(tap.action)
    if after:
        await context.reply(after, replaces=panel)
