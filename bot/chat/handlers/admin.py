"""An owner's commands and buttons. Whether they are one is for the service to say."""

from bot import owners
from bot.chat.handlers.context import Context
from bot.chat.replies import Page, Said
from bot.i18n import command_names
from bot.screens.callback_data import AdminTap, OwnerTap
from bot.service.hosting.admission import Admission, Link
from bot.service.hosting.controls import Controls
from bot.table.remarks import Remark, Say

COMMANDS = command_names(("admin", "announce"))


async def _controls(context: Context) -> Controls:
    return await Controls.of(context.service, context.actor, context.origin)


async def on_command(context: Context, word: str, argument: str) -> None:
    controls = await _controls(context)
    if COMMANDS[word] == "announce" and argument:
        await controls.draft(context.message_id, argument)
    elif COMMANDS[word] == "announce":
        await context.reply(owners.Window("announce"))
    elif argument.lower() == "test":  # for when buttons are what does not work
        await _self_test(context)
    elif argument.removeprefix("-").isdecimal() and len(argument) < 18:
        await context.reply(owners.Window("chat", int(argument)))
    else:
        await context.reply(owners.Window())


async def on_link(context: Context, link: Link) -> None:
    letters = [context.letter(owners.BecameOwner() if link.kind == "owner" else Page("welcome"))]
    await Admission(context.service).use(link, context.person, letters, context.origin)


async def _self_test(context: Context) -> None:
    await context.deps.self_tests.start(context.person, context.chat.key, context.translator)


async def on_tap(context: Context, tap: AdminTap | OwnerTap) -> None:
    controls, panel = await _controls(context), context.panel()
    if isinstance(tap, AdminTap):
        await context.reply(owners.Window(tap.page, tap.at, tap.table), replaces=panel)
    elif page := await _carry_out(context, controls, tap, panel):
        await context.reply(page, replaces=panel)


async def _carry_out(
    context: Context, controls: Controls, tap: OwnerTap, panel: int | None
) -> owners.Window | None:
    """Returns the page to show next."""
    chat = owners.Window("chat", tap.at)
    match tap.deed:
        case "allow":
            welcome = Page("greeting" if tap.at < 0 else "welcome")
            await controls.allow(tap.at, Said((Remark.of(Say.LET_IN),)), welcome)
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
            return owners.Window("requests")
        case "end":
            await controls.end(tap.table)
            context.toast = Remark.of(Say.TABLE_ENDED)
            return owners.Window("matches")
        case "dismiss":
            await controls.dismiss(tap.at)
            return owners.Window("owners")
        case "back_up":
            context.toast = Remark.of(await controls.back_up())
            return owners.Window()
        case "invite":
            await context.reply(owners.GuestLink())
            return None
        case "announce":
            sent = Remark.of(Say.ANNOUNCED, n=await controls.announce(tap.at))
            await context.reply(Said((sent,)), replaces=panel)
            return None
        case "withdraw":
            await controls.withdraw()
            await context.reply(Said((Remark.of(Say.NOT_ANNOUNCED),)), replaces=panel)
            return None
        case "self_test":
            await _self_test(context)
            return None
        case "tested":
            context.on_answered = context.deps.self_tests.tapped(context.by, tap.at)
            context.toast = Remark.of(Say.TAP_ARRIVED)
            return None
    return chat
