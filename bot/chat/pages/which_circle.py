"""Which circle a private command is for. A group's commands need no such question."""

from collections.abc import Callable

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.replies import Page, Reader
from bot.i18n import LANGUAGES
from bot.screens.chat.callback_data import CancelTap, OwnSettingsTap, WhichCircleTap
from bot.screens.chat.pages.circles import circle_button
from bot.screens.chat.screen import Screen, button, compose
from bot.structs import replace
from bot.table.feedback import Refused, Say
from bot.table.people import Circle, Key, Person
from bot.table.state import Table

MOST_QUESTIONS = 5  # that await an answer


class WhichCircle(Page, frozen=True, tag="WhichCircle"):
    message: int  # the id of the message that holds the command
    circles: tuple[Key, ...]

    async def draw(self, reader: Reader) -> Screen:
        _, profiles, rows = reader.translator, reader.service.profiles, []
        for key in self.circles:
            title = await profiles.title(await profiles.get(key))
            rows.append([circle_button(key, title, WhichCircleTap(self.message))])
        waiting = _commands(reader.chat) if isinstance(reader.chat, Person) else []
        name = next((name for message, name, _words in waiting if message == self.message), "")
        if name == "settings":
            rows.append([button(_("My own settings"), OwnSettingsTap())])
        # Translators: above a button for each of the reader's circles.
        text = compose([name and f"/{LANGUAGES[_.language].name_of(name)}", _("For which circle?")])
        return Screen(text, [*rows, [button(_("Cancel"), CancelTap())]])


async def circles_that(
    context: Context, fit: Callable[[Circle, Table | None], object]
) -> list[Circle]:
    """The sender's circles for which `fit(circle, its open table)` is true."""
    service = context.service
    own = await service.circles.of(context.by) if context.alone else []
    return [circle for circle in own if fit(circle, await service.tables.current(circle.key))]


async def enter_a_circle(context: Context, likely: list[Circle] | None = None) -> bool:
    """False after asking the sender which circle. Their tap then calls the command again."""
    if not context.alone:
        return True
    if not (circles := likely or await context.service.circles.of(context.by)):
        raise Refused(Say.GROUP_ONLY)
    if len(circles) == 1:
        await context.enter(circles[0].key)
        return True
    question = WhichCircle(context.message_id, tuple(circle.key for circle in reversed(circles)))
    asked = (context.message_id, *context.command)
    await context.service.profiles.change(
        context.person,
        lambda p: _awaiting(p, [*_commands(p), asked]),
        [context.envelope(question)],
        context.origin,
    )
    return False


def _commands(person: Person) -> list[tuple[int, str, str]]:
    return [*person.earlier_commands, *filter(None, [person.command])]


def _awaiting(person: Person, commands: list[tuple[int, str, str]]) -> Person:
    latest, earlier = commands[-1] if commands else None, tuple(commands[-MOST_QUESTIONS:-1])
    return replace(person, command=latest, earlier_commands=earlier)


@routes.tap(WhichCircleTap)
async def _answer(context: Context, tap: WhichCircleTap) -> None:
    asked = next((c for c in _commands(context.person) if c[0] == tap.message), None)
    question = context.panel()
    if context.alone or asked is None:
        raise Refused(Say.OUT_OF_DATE)
    await routes.COMMANDS[asked[1]](context, asked[2])
    await context.service.profiles.change(
        context.person, lambda p: _awaiting(p, [c for c in _commands(p) if c != asked])
    )
    await context.dismiss(question)
