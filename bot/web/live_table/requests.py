"""What each of the page's requests does."""

import logging
from collections.abc import Awaitable, Callable
from typing import assert_never, cast

from bot.screens.live_table import on_request, seating
from bot.screens.live_table.controls import choices
from bot.screens.wording.phrases import feedback_wording
from bot.screens.wording.text import Line, as_line
from bot.service.service import StorageError
from bot.table import actions
from bot.table.commands import Command, CommandName, PlayAgain, action_for
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key
from bot.table.views import Question
from bot.web.live_table import messages
from bot.web.live_table.messages import Reply
from bot.web.live_table.session import Session

Reacting = Callable[[Session, int], Awaitable[None]]
log = logging.getLogger(__name__)


async def reply_to(session: Session, request: messages.AnyRequest, react: Reacting) -> Reply:
    try:
        if request.table != session.table and not isinstance(request, messages.Watch):
            raise Refused(Say.OUT_OF_DATE)
        return await _carry_out(session, request, react)
    except Refused as refusal:
        why = refusal.feedback
    except StorageError as error:
        log.error("table %s: a request of the live table was refused: %s", session.table, error)
        why = Feedback.of(Say.NOT_SAVED)
    return Reply(request.id, True, _said(why, session))


async def _carry_out(session: Session, request: messages.AnyRequest, react: Reacting) -> Reply:
    tables, table, by, _ = session.tables, session.table, session.key, session.translator
    feedback = None
    match request:
        case messages.Ask():
            question = Question(request.cards, request.target, request.ideas)
            answer = await tables.ask(by, table, question)
            why = _said(answer.why_not, session)
            return Reply(request.id, text=why, choices=choices(answer.turn, request.cards, _))
        case messages.Read():
            return await _read(session, request)
        case messages.Review() | messages.Replay():
            return await _looking_back(session, request)
        case messages.Rerun():
            return await _rerun(session, request)
        case messages.Move():
            move = actions.Place(by, request.turn, request.revision, request.offer, request.cards)
            feedback = await tables.act(table, move)
        case messages.Attend():
            await tables.act(table, actions.Attend(by, request.turn))
        case messages.Do():
            feedback = await _do(session, request)
        case messages.PlayAlone():
            await session.watch(await tables.visitors.play_alone(session.person, request.guided))
        case messages.PlayDaily():
            await session.watch(await tables.visitors.play_daily(session.person, Key(request.home)))
        case messages.Watch():
            await session.watch(request.table)
        case messages.Arrange():
            await tables.arrange(session.person, table, request.cards)
        case messages.Sort():
            await tables.arrange(session.person, table, request.order)
        case messages.React():
            await react(session, request.reaction)
        case messages.Prefer():
            session.person = await tables.prefer(session.person, table, request.name, request.on)
        case _:
            assert_never(request)
    return Reply(request.id, text=_said(feedback, session))


async def _do(session: Session, do: messages.Do) -> Feedback | None:
    tables, by, name = session.tables, session.key, do.name
    action = (
        seating.action_for(name, do.value, by)
        if seating.is_seating(name)
        else action_for(Command(cast(CommandName, name), do.value, do.turn), by)
    )
    if isinstance(action, PlayAgain):
        await session.watch(await tables.play_again(by, session.table))
        return None
    if isinstance(action, actions.Join):
        feedback = await tables.visitors.sit(session.person, session.table, action.seat)
        # The page shows a new seat by itself, and no hand goes to the chat meanwhile.
        return (
            None if feedback in [Feedback.of(Say.JOINED), Feedback.of(Say.HAND_SENT)] else feedback
        )
    return await tables.act(session.table, action)


async def _rerun(session: Session, request: messages.Rerun) -> Reply:
    tables, which = session.tables, (session.key, session.table, request.hand)
    try:
        if request.page:
            table = await tables.retry(*which, request.page, request.sure)
        else:
            table = await tables.rerun(*which, request.sure)
    except Refused as refusal:
        if refusal.say is not Say.RERUN_HALF_PLAYED:
            raise
        _ = session.translator
        return Reply(request.id, True, _said(refusal.feedback, session), (_("Yes, give it up"),))
    await session.watch(table)
    return Reply(request.id)


async def _read(session: Session, read: messages.Read) -> Reply:
    tables, audience = session.tables, await session.audience()
    view = (await tables.snapshot(session.person, session.table)).view
    match read.topic:
        case "rules":
            return Reply(read.id, sections=on_request.rules(view, audience))
        case "history":
            finished = read.hand < view.hand_number
            hand = await tables.finished(session.person, view.id, read.hand) if finished else view
            return Reply(read.id, lines=on_request.history(hand, audience))


async def _looking_back(session: Session, request: messages.Review | messages.Replay) -> Reply:
    tables, audience = session.tables, await session.audience()
    which = (session.person, session.table, request.hand)
    hand = await tables.finished(*which)
    if isinstance(request, messages.Review):
        review = await tables.review(session.key, session.table, request.hand)
        return Reply(request.id, pages=on_request.review(review, hand, audience) if review else ())
    view, steps = (
        (await tables.snapshot(session.person, session.table)).view,
        await tables.steps(*which),
    )
    return Reply(
        request.id,
        step=on_request.step_frame(view, request.hand, hand, steps, request.turn, audience),
    )


def _said(feedback: Feedback | None, session: Session) -> Line:
    return as_line(feedback_wording(feedback, session.translator)) if feedback else ()
