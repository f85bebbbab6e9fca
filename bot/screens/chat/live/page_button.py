"""The button that leads from the chat to the live table. Where that is on, it is the main one."""

from bot.screens.audience import Audience
from bot.screens.chat.callback_data import OpenTableTap
from bot.screens.chat.names import place
from bot.screens.chat.screen import Button, Screen, button, compose
from bot.screens.links import app_link, join_start, watch_start
from bot.table.feedback import Say
from bot.table.views import TableView


def page_button(view: TableView, audience: Audience) -> Button:
    """For a private chat: Telegram allows such a button nowhere else."""
    _ = audience.translator
    # Translators: a button, up to 28 letters. A verb: it opens the live table, a page inside
    # Telegram.
    return Button(_("Open table"), style="success", web_app=audience.page(view.id))


def start_for(view: TableView, invite: str) -> str:
    """The parameter of a group's link to the page. It seats its holder, if a lobby has room."""
    return (join_start if _has_room(view) else watch_start)(view.id, invite)


def _has_room(view: TableView) -> bool:
    return view.phase == "lobby" and not view.is_full


def _group_button(view: TableView, audience: Audience) -> Button:
    _ = audience.translator
    # Translators: a button, up to 28 letters. This and the next open the live table.
    label = _("🃏 Sit at the table") if _has_room(view) else _("🃏 Go to the table")
    if audience.main_app:
        link = app_link(audience.bot, start_for(view, audience.invite))
        return Button(label, url=link, style="success")
    return button(label, OpenTableTap(view.id), "success")


def with_page_button(screen: Screen, view: TableView, audience: Audience) -> Screen:
    """A live message, led by the way to the live table."""
    if not audience.live_table:
        return screen
    rows, turn = screen.keyboard, view.own_turn
    opener = (page_button if audience.private else _group_button)(view, audience)
    if turn and turn.picking:
        # This turn is being played in the chat, where green lays cards.
        return screen._replace(keyboard=[[opener._replace(style="primary")], *rows])
    if turn and view.kind.guided and view.board and not view.board.log:
        return _before_the_guided_hand(screen, opener, audience)
    if turn or view.phase == "lobby":
        rivals = ("success", "primary") if turn else ("success",)
        rows = [[k._replace(style=None) if k.style in rivals else k for k in row] for row in rows]
    return screen._replace(keyboard=[[opener], *rows])


def _before_the_guided_hand(screen: Screen, opener: Button, audience: Audience) -> Screen:
    """A beginner is sent to the page before being taught any of the chat's buttons."""
    _ = audience.translator
    text = _(
        "🎓 <b>Your guided hand is dealt.</b> Open the table, and I show you each move.\n"
        "You can also learn it here in the chat: begin with the draw."
    )
    draw = [
        key._replace(style=None) for row in screen.keyboard for key in row if key.style == "primary"
    ]
    return screen._replace(text=text, keyboard=[[opener], draw])


def way_in(view: TableView, audience: Audience) -> Screen:
    """The second of the two taps from a group, where there is no main Mini App."""
    _, title = audience.translator, f"🃏 <b>{place(view, audience)}</b>"
    if not audience.live_table:
        return Screen(
            compose([title, _("The live table is off just now. Play goes on in the chat.")])
        )
    signed_up = _(Say.SIGNED_UP.value) if view.evening and audience.reader in view.queue else ""
    return Screen(compose([title, signed_up]), [[page_button(view, audience)]])
