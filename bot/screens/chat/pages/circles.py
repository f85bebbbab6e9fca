"""What a circle has in place of a group's own chat: its page, its members and its link."""

from collections.abc import Sequence

from bot.screens.audience import Audience
from bot.screens.chat.callback_data import (
    CircleActionTap,
    CircleTap,
    FriendsTap,
    MatchesTap,
    SeasonTap,
    SettingsTap,
    StatsTap,
    Tap,
    TopTap,
)
from bot.screens.chat.live.lobby import invitation
from bot.screens.chat.names import seat_names
from bot.screens.chat.screen import Button, Screen, button, compose, escape, link_button, within
from bot.screens.links import share_link
from bot.screens.wording.names import plain_names, tidy
from bot.table.people import Circle, Key
from bot.table.views import TableView


def circle_button(circle: Key, title: str, tap: Tap) -> Button:
    """For choosing among a person's circles: the tap is about this one."""
    return within(circle, button(f"👥 {tidy(title, 32)}", tap))


def circles(listed: Sequence[tuple[Key, str]], period: int | None, audience: Audience) -> Screen:
    """A person's circles. With a `period`, the page asks whose /top is meant."""
    _ = audience.translator
    tap = CircleTap() if period is None else SeasonTap(period) if period else TopTap(0)
    rows = [[circle_button(key, title, tap)] for key, title in listed]
    if period is not None:
        # Translators: above a button for each of the reader's circles.
        return Screen(_("Of which circle?"), rows)
    text = _(
        "👥 A <b>circle</b> is friends who play together with no group. You pass its link on, and "
        "the game is in each one's chat with me."
    )
    start = button(
        # Translators: a button, up to 28 letters.
        _("New circle") if listed else _("Play with friends"),
        FriendsTap(True),
        None if listed else "primary",
    )
    return Screen(text, [*rows, [start]])


def circle_page(
    page: str, person: int, circle: Circle, view: TableView | None, audience: Audience
) -> Screen:
    _, title = audience.translator, f"👥 <b>{escape(tidy(audience.title, 32))}</b>"
    # Translators: a button, up to 11 letters.
    back = [button(_("« Back"), CircleTap())]
    if page == "leave":
        text = _("Leave this circle? You give up your seat there. Its link lets you back in.")
        if view and view.playing and view.seat is not None:
            text += " " + _("If you do not come back, this match counts as a loss.")
        # Translators: a button, up to 16 letters.
        sure = button(_("Yes, leave"), CircleActionTap("leave"), "danger")
        return Screen(compose([title, text]), [[sure], back])
    if page in ("home", "new") or audience.reader != circle.admin:
        return _home(title, circle, view, audience)
    if page == "remove" and person in circle.members:
        name = seat_names([person], audience)[0]
        # Translators: from the circle. Names cannot be declined. Guess no gender.
        text = _("Remove {name}? They cannot come back, even by a new link.", name=name)
        # Translators: a button, up to 16 letters.
        sure = button(_("Yes, remove"), CircleActionTap("remove", person), "danger")
        return Screen(compose([title, text]), [[sure], back])
    if page == "relink":
        text = _("Replace the link? The old one stops working. Nobody is removed.")
        # Translators: a button, up to 28 letters.
        sure = button(_("Yes, replace"), CircleActionTap("relink"), "danger")
        return Screen(compose([title, text]), [[sure], back])
    others = circle.members[1:]
    rows = [
        # Translators: a button. Names cannot be declined.
        [button(_("Remove {name}", name=name), CircleTap("remove", member))]
        for member, name in zip(others, plain_names(others, audience), strict=True)
    ]
    # Translators: "it" is the circle. "Friday cards" is a sample name: translate it.
    text = _("To name it, send <code>/rename Friday cards</code>.")
    # Translators: a button, up to 28 letters.
    relink = [button(_("Replace the link"), CircleTap("relink"))]
    return Screen(compose([title, text]), [*rows, relink, back])


def _home(title: str, circle: Circle, view: TableView | None, audience: Audience) -> Screen:
    _, muted = audience.translator, audience.reader in circle.muted_by
    admin, *others = seat_names(circle.members, audience)
    members = ", ".join((_("{name} (admin)", name=admin), *others))
    if view is None:
        # Translators: a button, up to 32 letters. To call is to send them a message.
        state, play = "", _("New match: call the others")
    else:
        state = _("A match is on.") if view.playing else _("A lobby is open.")
        # Translators: an evening is a tournament, at several tables.
        state = _("An evening is on.") if view.evening else state
        there = view.seat is not None or view.role == "watching"
        # Translators: a button, up to 28 letters.
        play = _("Show the table") if there else _("Play next") if view.is_full else _("Join")
    mute = CircleActionTap("unmute" if muted else "mute")
    keyboard = [
        [button(play, CircleActionTap("play"), "primary")],
        [link_button(_("Invite a friend"), share_link(audience.circle_link))],
        [
            button(_("Score"), MatchesTap("score", 0)),
            # Translators: a button, up to 11 letters. The ranking of the circle's players.
            button(_("Top"), TopTap(0)),
            # Translators: a button, up to 11 letters. My statistics. Also what the menu says of
            # /stats.
            button(_("My figures"), StatsTap(0)),
        ],
        [
            button(_("Settings"), SettingsTap("", in_place=False)),
            # Translators: a button, up to 16 letters. This and the next: whether I am told when a
            # lobby opens.
            button(_("Calls: off") if muted else _("Calls: on"), mute),
        ],
        [
            # Translators: a button, up to 16 letters. For the circle's admin.
            *[button(_("Manage"), CircleTap("manage"))] * (audience.reader == circle.admin),
            # Translators: a button, up to 16 letters.
            button(_("Leave the circle"), CircleTap("leave")),
        ],
    ]
    return Screen(compose([title, members, state], [invitation(audience)]), keyboard)
