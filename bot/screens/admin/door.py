"""The door, as an owner sees it: groups and people, their requests, blocks, and the owners."""

from collections.abc import Sequence

from bot.i18n.translator import Translator
from bot.owners import Access, ChatCard, Entry, PageName
from bot.screens.admin import tables
from bot.screens.admin.overview import door_line
from bot.screens.admin.words import back, label, name, paging
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import AdminTap, OwnerTap
from bot.screens.chat.screen import Button, Screen, button, compose, escape
from bot.screens.wording.names import tidy


def door(access: Access, _: Translator) -> Screen:
    if access == "open":
        how = _(
            "Anyone who finds the bot can play. To close the door, add the line "
            "<code>ACCESS=invited</code> to the bot's <code>.env</code> file, and restart it. "
            "Matches that are on go on to their end."
        )
    else:
        how = _(
            "I play in groups where an owner has started a game or that an owner has allowed, "
            "with their members, and with the people you invite. Others get one answer, and you "
            "get their request."
        )
    keyboard = [
        [button(_("Invite someone"), OwnerTap("invite"))],
        [button(_("Requests"), AdminTap("requests")), button(_("Blocked"), AdminTap("blocked"))],
        back(_),
    ]
    return Screen(compose([f"<b>{door_line(access, _)}</b>", how]), keyboard)


def _mark(entry: Entry) -> str:
    return "⛔ " if entry.blocked else "👥 " if entry.is_group else "👤 "


def listing(page: PageName, chats: Sequence[Entry], at: int, more: bool, _: Translator) -> Screen:
    titles = {
        "groups": _("<b>Groups</b>, those that played last first"),
        "people": _("<b>People</b>, those who played last first"),
        "requests": _("<b>Requests to play</b>"),
        "blocked": _("<b>Blocked</b>"),
    }
    rows = [
        [button(_mark(entry) + label(entry), AdminTap("chat", entry.chat_id))] for entry in chats
    ]
    if page == "requests" and len(chats) > 1:
        rows.append([button(_("Refuse all"), OwnerTap("refuse_all"))])
    text = compose([titles[page], _("Tap one to see it.") if chats else _("None.")])
    parent: PageName = "door" if page in ("requests", "blocked") else "home"
    return Screen(text, [*rows, *paging(page, at, more, _), back(_, parent)])


def _standing(card: ChatCard, _: Translator) -> str:
    if card.is_owner:
        return _("An owner of this bot.")
    if card.entry.blocked:
        return _("⛔ Blocked: I do not answer.")
    match card.entry.verdict:
        case "asked":
            asker = card.entry.asker and escape(tidy(card.entry.asker))
            return _("🚪 {name} asks to play here.", name=asker) if asker else _("🚪 Asks to play.")
        case "allowed":
            return _("✅ Allowed to play.")
        case "refused" if not card.may_play:
            return _("Refused. You will not be asked again for 30 days.")
    return _("May play.") if card.may_play else _("Not invited.")


def _actions(card: ChatCard, access: Access, _: Translator) -> list[list[Button]]:
    entry, at = card.entry, card.entry.chat_id
    if card.is_owner:
        return []
    if entry.blocked:
        return [[button(_("Unblock"), OwnerTap("unblock", at))]]
    allow, block = button(_("Allow"), OwnerTap("allow", at), "success"), _("Block…")
    if entry.verdict == "asked":
        return [[allow, button(_("Refuse"), OwnerTap("refuse", at))]]
    row = [button(block, AdminTap("block", at))]
    if entry.verdict == "allowed" and access == "invited":
        return [[button(_("Stop allowing"), OwnerTap("shut_out", at))], row]
    return [row] if entry.verdict == "allowed" else [[allow], row]


def chat(card: ChatCard, access: Access, audience: Audience, loud: bool = False) -> Screen:
    """A chat's card. It is also the request, so one tapped late shows what was decided."""
    _, entry = audience.translator, card.entry
    if entry.is_group:
        who = _("👥 The group {name}", name=name(entry))
    else:
        who = f'👤 <a href="tg://user?id={entry.chat_id}">{name(entry)}</a>'
    lines = [f"{who} · <code>{entry.chat_id}</code>", _standing(card, _)]
    table = [[button(_("Its table"), AdminTap("table", 0, card.table.id))]] if card.table else []
    parent: PageName = "groups" if entry.is_group else "people"
    return Screen(
        compose(lines, [tables.state(card.table, audience)] if card.table else []),
        [
            *_actions(card, access, _),
            *table,
            back(_, "requests" if entry.verdict == "asked" else parent),
        ],
        loud=loud,
    )


def ask_to_block(entry: Entry, _: Translator) -> Screen:
    if entry.is_group:
        text = _("Block {name}? Its match ends, and I stop answering there.", name=name(entry))
    else:
        text = _(
            "Block {name}? They give up their seats, and I stop answering them.", name=name(entry)
        )
    sure = button(_("Yes, block"), OwnerTap("block", entry.chat_id), "danger")
    return Screen(text, [[sure], back(_, "chat", entry.chat_id)])


def guest_link(start: str, audience: Audience) -> Screen:
    _ = audience.translator
    text = _("Pass this link on to one person. It works once, within a week.")
    return Screen(compose([text], [escape(audience.link(start))]))


def owners(listed: Sequence[tuple[Entry, bool]], reader: int, _: Translator) -> Screen:
    """The list of owners. Those in the OWNERS setting can be removed only there."""
    lines = [
        f"{name(entry)} · <code>{entry.chat_id}</code>" + (" · OWNERS" if configured else "")
        for entry, configured in listed
    ]
    how = _("To add one, run <code>rhum owner</code> on the bot's computer, and pass on its link.")
    rows = [
        [button(_("Remove {name}", name=label(entry)), AdminTap("dismiss", entry.chat_id))]
        for entry, configured in listed
        if not configured and entry.chat_id != reader
    ]
    return Screen(compose([_("<b>Owners</b>"), *lines], [how]), [*rows, back(_)])


def ask_to_dismiss(entry: Entry, _: Translator) -> Screen:
    text = _("Remove {name} as an owner? They need a new link to be one again.", name=name(entry))
    sure = button(_("Yes, remove"), OwnerTap("dismiss", entry.chat_id), "danger")
    return Screen(text, [[sure], back(_, "owners")])
