"""The self-test's messages. The report itself is in English, for whoever reads the bug report."""

from collections.abc import Sequence
from functools import partial

from bot.i18n.translator import Translator
from bot.owners import Check
from bot.rhum.match import Match
from bot.rhum.rules import Rules
from bot.screens.chat.callback_data import OwnerTap
from bot.screens.chat.screen import Button, Document, Picture, Screen, button, compose, escape
from bot.screens.pictures import Scene, draw_table
from bot.screens.wording.names import ROBOTS


def picture(run: int, cut: int, _: Translator) -> Screen:
    """A picture of a made-up table. Its key is new each time, so that it is really uploaded."""
    match = Match.new(Rules(), len(ROBOTS), 0)
    scene = Scene(match.deal(match.rules.pack, cut).board, ROBOTS, 0)
    text = _("🔧 Self-test: a picture, which is about to change.")
    return Screen(text, picture=Picture(("self-test", run, cut), partial(draw_table, scene)))


def recaptioned(screen: Screen, _: Translator) -> Screen:
    return screen._replace(text=_("🔧 Self-test: the picture has changed."))


def file(_: Translator) -> Screen:
    return Screen(_("🔧 Self-test: a file."), document=Document("rhum-self-test.json", b"{}\n"))


def asking_for_a_tap(run: int, styled: bool, _: Translator) -> Screen:
    tap = OwnerTap("tested", run)
    row = [
        button(_("Tap me"), tap, style if styled else None)
        for style in ("primary", "success", "danger")
    ]
    return Screen(_("🔧 Self-test: <b>tap one of these buttons</b>, within two minutes."), [row])


def asking_to_open(address: str, _: Translator) -> Screen:
    text = _("🔧 Self-test: <b>open the live table</b>, within two minutes.")
    return Screen(text, [[Button(_("Open table"), web_app=address)]])


def asking_to_open_app(link: str, _: Translator) -> Screen:
    text = _("🔧 Self-test: <b>open the main Mini App</b> too, as a group would.")
    return Screen(text, [[Button(_("Open Mini App"), url=link)]])


def report(setup: str, checks: Sequence[Check], _: Translator) -> Screen:
    failed = sum(check.result == "FAILED" for check in checks)
    verdict = _("✅ <b>The self-test passed.</b>")
    if failed:
        verdict = _.ngettext(
            "⚠️ <b>{n} step of the self-test failed.</b>",
            "⚠️ <b>{n} steps of the self-test failed.</b>",
            failed,
        )
    lines = [f"{c.name}: {c.result}" + (c.detail and f" ({c.detail})") for c in checks]
    block = "<pre>" + escape("\n".join([setup, *lines])) + "</pre>"
    note = _("You can paste this into a bug report. It holds no secret.")
    return Screen(compose([verdict], [block], [note]), loud=True)
