"""The tables, as an owner sees them: who sits there and who is awaited, and never a card."""

from collections.abc import Sequence
from typing import assert_never

from bot.i18n.translator import Translator
from bot.owners import TableCard
from bot.screens.admin.words import back, label, name, paging
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import AdminTap, OwnerTap
from bot.screens.chat.names import seat_names
from bot.screens.chat.screen import Screen, button, compose, in_rows
from bot.screens.wording.phrases import duration


def _place(card: TableCard, _: Translator) -> str:
    home = label(card.home)
    return home if card.home.is_group else _("{name}, practice", name=home)


def _names(card: TableCard, audience: Audience) -> tuple[str, ...]:
    names: dict[int, str] = {key: entry.name for key, entry in card.people.items()}
    return seat_names(card.seats, audience._replace(names=names))


def state(card: TableCard, audience: Audience) -> str:
    _ = audience.translator
    match card.state:
        case "unreadable":
            return _("⚠️ Its stored state cannot be read.")
        case "stuck":
            now = _("⚠️ It cannot be moved on.")
        case "lobby":
            now = _("A lobby is open.")
        case "paused":
            now = _("Hand {n}, paused.", n=card.hand)
        case "deserted":
            now = _("Hand {n}, and everyone is away.", n=card.hand)
        case "playing":
            awaited = _names(card, audience)[card.seats.index(card.awaited)]
            now = _("Hand {n}, waiting for {name}.", n=card.hand, name=awaited)
        case _:
            assert_never(card.state)
    idle = _("Nobody has moved for {time}.", time=duration(round(card.idle), _))
    return f"{now} {idle}" if card.idle >= 60 else now


def matches(cards: Sequence[TableCard], at: int, more: bool, audience: Audience) -> Screen:
    _ = audience.translator
    lines = ([name(card.home), state(card, audience)] for card in cards)
    text = compose([_("<b>Matches on</b>"), "" if cards else _("None.")], *lines)
    rows = [[button(_place(card, _), AdminTap("table", 0, card.id))] for card in cards]
    return Screen(text, [*rows, *paging("matches", at, more, _), back(_)])


def table(card: TableCard, audience: Audience) -> Screen:
    _ = audience.translator
    text = compose([name(card.home), ", ".join(_names(card, audience))], [state(card, audience)])
    chats = {entry.chat_id: entry for entry in (card.home, *card.people.values())}
    links = [button(label(entry), AdminTap("chat", entry.chat_id)) for entry in chats.values()]
    end = button(_("End this table…"), AdminTap("end", 0, card.id))
    return Screen(text, [*in_rows(links, 2), [end], back(_, "matches")])


def ask_to_end(card: TableCard, _: Translator) -> Screen:
    text = _(
        "End the table of {place}? Its players are told, and nobody wins. This cannot be undone.",
        place=name(card.home),
    )
    sure = button(_("Yes, end it"), OwnerTap("end", 0, card.id), "danger")
    return Screen(text, [[sure], back(_, "table", 0, card.id)])
