"""Buttons. Their data may be stale or forged, so it says what to do, and never who may."""

from operator import methodcaller

from bot.chat import replies
from bot.chat.handlers import admin, circles, coach, commands, seating, text
from bot.chat.handlers.context import Context
from bot.chat.outbound.sender import MOST_DELETIONS
from bot.rhum.cards import Card
from bot.screens import callback_data as taps
from bot.screens.pages.settings import setting_text
from bot.screens.screen import Screen, escape
from bot.screens.text.phrases import remark_text
from bot.service.preferences import OPTIONS
from bot.table import actions, events, votes
from bot.table.commands import PlayAgain, action_for
from bot.table.people import Key
from bot.table.remarks import Refused, Remark, Say
from bot.table.seasons import is_period
from bot.table.state import Table


def introduces(tap: taps.Tap, private: bool) -> bool:
    """Whether a tap is a reason to store someone. An old button must not undo /forgetme."""
    if private:
        own = taps.TableTap | taps.MatchesTap | taps.ForgetTap | taps.StatsTap | taps.CancelTap
        return not isinstance(
            tap, own | taps.AdminTap | taps.OwnerTap | taps.CircleTap | taps.CircleDeedTap
        )
    # The last four may come from an admin who has never played.
    playing = taps.JoinTap | taps.NewGameTap
    return isinstance(tap, playing | taps.KickTap | taps.VoteTap | taps.ResumeTap | taps.SetTap)


async def on_tap(context: Context, tap: taps.Tap, circle: Key) -> None:
    if circle and isinstance(tap, taps.AboutHome):
        await context.enter(circle)
        await context.service.circles.note_use(context.person, circle)
    match tap:
        case taps.FriendsTap(another=False) if await context.service.circles.of(context.by):
            await circles.friends(context)
        case taps.FriendsTap():
            await circles.found(context)
        case taps.CircleTap() if circle:
            panel = context.panel(tap.page != "new")
            await context.reply(replies.CirclePage(tap.page, tap.person), replaces=panel)
        case taps.CircleDeedTap():
            await circles.on_deed(context, tap)
        case taps.TableTap():
            await context.enter_circle_of(await context.service.tables.get(tap.table))
            table = await context.service.tables.get_for(context.by, tap.table, context.origin)
            await _at_table(context, tap, table)
        case taps.AdminTap() | taps.OwnerTap():
            await admin.on_tap(context, tap)
        case taps.NewGameTap():
            await seating.new_game(context)
        case taps.LessonTap():
            await seating.guided_hand(context)
        case taps.RulesTap():
            await context.reply(replies.RulesPage(tap.page), replaces=context.panel(tap.in_place))
        case taps.SettingsTap() if tap.page != "nights" and (table_on := await _match_on(context)):
            # Sent anew, so that it is known as a prompt and goes when the match ends.
            await context.reply(replies.ClockPanel(table_on.id))
        case taps.SettingsTap():
            await context.reply(
                replies.SettingsPage(tap.page), replaces=context.panel(tap.in_place)
            )
        case taps.SetTap():
            await _set(context, tap, context.panel(tap.page is not None))
        case taps.MatchesTap():
            in_place = tap.purpose == "score" or tap.below is not None
            await context.reply(
                replies.Matches(tap.purpose, tap.below), replaces=context.panel(in_place)
            )
        case taps.StatsTap() if context.private:
            await context.reply(replies.Stats(context.by, tap.page), replaces=context.panel())
        case taps.TopTap() if not context.alone:
            await context.reply(replies.Top(context.actor, tap.page), replaces=context.panel())
        case taps.SeasonTap() if not context.alone and is_period(tap.period):
            top = replies.Top(context.actor, tap.page, tap.period)
            await context.reply(top, replaces=context.panel())
        case taps.CancelTap():
            if question := context.panel():
                await context.deps.scheduler.prompts.dismiss(context.chat.key, question)
        case taps.ForgetTap():
            await _forget(context, tap, context.panel())


async def _match_on(context: Context) -> Table | None:
    table = None if context.alone else await context.service.tables.current(context.home.key)
    return table if table and table.playing else None


def _action(tap: taps.TableTap, by: Key) -> actions.Action | PlayAgain | None:
    if command := tap.as_command():
        return action_for(command, by)
    match tap:
        case taps.CardTap():
            return actions.Pick(by, tap.turn, Card(tap.card))
        case taps.OfferTap():
            return actions.Press(by, tap.turn, tap.revision, tap.offer)
        case taps.PageTap():
            return actions.TurnPage(by, tap.turn, tap.page)
        case taps.AddComputerTap():
            return actions.AddComputer(by)
        case taps.LevelTap():
            return actions.SetComputer(by, tap.who, tap.level)
        case taps.PartnerTap():
            return actions.Partner(by, tap.who)
    return None


async def _act(
    context: Context, tap: taps.TableTap, table: Table, action: actions.Action | PlayAgain
) -> None:
    if isinstance(action, PlayAgain):
        language = context.translator.language
        await context.service.lobbies.rematch(context.by, table.id, context.origin, language)
    elif isinstance(action, actions.Join):
        if context.by not in table.people:
            raise Refused(Say.NOT_SEATED)
        await seating.join(context, table)
    elif isinstance(tap, taps.VoteTap):
        await _vote(context, tap, table, context.panel())
    elif isinstance(tap, taps.ResumeTap | taps.ProposeTap | taps.AnyCommandTap):
        await context.act(table.id, action)  # its message may be a notice, which must stay
    else:
        _remove_if_replaced(context, table)
        if isinstance(tap, taps.LeaveTap) and table.phase != "lobby":
            raise Refused(Say.OUT_OF_DATE)
        if isinstance(tap, taps.StopWaitingTap) and context.by not in table.queue:
            raise Refused(Say.OUT_OF_DATE)
        try:
            await context.act(table.id, action)
        except Refused as refusal:
            # An edit that timed out may have landed after a newer one, and put old buttons back.
            if refusal.say is Say.OUT_OF_DATE and context.private and context.on_keyboard:
                context.deps.scheduler.refresh(table.id, context.by)
            raise


async def _at_table(context: Context, tap: taps.TableTap, table: Table) -> None:
    scheduler = context.deps.scheduler
    if action := _action(tap, context.by):
        await _act(context, tap, table, action)
        return
    match tap:
        case taps.SortTap() if context.private:
            await context.service.arrangements.set(table, context.person, tap.order)
            scheduler.refresh(table.id, context.by)
        case taps.RefreshTap() if context.private:
            _remove_if_replaced(context, table)
            scheduler.refresh(table.id, context.by)
        case taps.MyHandTap() if table.playing:
            if context.by not in table.people:
                raise Refused(Say.NOT_SEATED)
            context.url = context.link(f"hand-{table.id}")
        case taps.JoinTap():
            await seating.join(context, table, tap.seat)
        case taps.CommandTap() if context.private and (question := context.panel()):
            await commands.in_private(context, table, tap.command)
            await scheduler.prompts.dismiss(context.by, question)
        case taps.KickTap():
            question = context.panel()
            await context.act(table.id, actions.Kick(context.by, Key(tap.person)))
            if question:
                await scheduler.prompts.dismiss(context.chat.key, question)
        case taps.AtTableTap() if context.panel():
            await text.at_chosen_table(context, table, tap.message)
        case taps.ScoreTap() if table.match:
            await context.reply(
                replies.Score(table.id, tap.page), replaces=context.panel(tap.in_place)
            )
        case taps.SheetTap() if table.match and 0 < tap.hand <= len(table.match.hands):
            await context.reply(
                events.HandScored(table.id, tap.hand, True), replaces=context.panel()
            )
        case taps.HistoryTap() if table.match and 0 < tap.hand <= table.hand_number:
            panel = context.panel(tap.page is not None)
            await context.reply(replies.History(table.id, tap.hand, tap.page), replaces=panel)
        case taps.ReviewTap() | taps.StepTap() | taps.RerunTap():
            await coach.on_tap(context, tap, table)
        case taps.ChartTap() if table.match and table.match.hands:
            await context.reply(replies.Chart(table.id))
        case taps.ExportTap() if table.has_record:
            await context.reply(replies.Export(table.id))
        case _:
            raise Refused(Say.OUT_OF_DATE)


def _remove_if_replaced(context: Context, table: Table) -> None:
    """A send that timed out, or a crash, can leave an older copy of a live message behind."""
    shown = context.deps.scheduler.live.known(table.id, context.chat.key)
    if (
        context.private
        and context.on_keyboard
        and shown
        and shown.message
        and context.message_id < shown.message.id
    ):
        context.deps.scheduler.discard(context.by, context.message_id)


async def _vote(context: Context, tap: taps.VoteTap, table: Table, box: int | None) -> None:
    # The first release kept no note of its boxes, so only a tap can bring those up to date.
    unnoted = box and not await context.service.messages.prompts(table.id)
    try:
        await context.act(table.id, actions.Vote(context.by, tap.ballot, tap.aye))
    finally:
        if unnoted:
            await context.reply(votes.box(table, tap.ballot), replaces=box)


async def _set(context: Context, tap: taps.SetTap, panel: int | None) -> None:
    page = [] if tap.page is None else [context.letter(replies.SettingsPage(tap.page), panel)]
    await context.service.preferences.change(context.by, tap.name, tap.value, context.origin, page)
    chat = await context.service.profiles.get(context.home.key) or context.home
    context.toast = Remark.of(
        Say.SETTING_CHANGED, setting=setting_text(tap.name, chat, context.translator)
    )
    if tap.name not in OPTIONS:
        await context.deps.redraw(context.chat)


async def _forget(context: Context, tap: taps.ForgetTap, question: int | None) -> None:
    if tap.person != context.by:
        raise Refused(Say.NOT_YOURS)
    done = Remark.of(Say.FORGOTTEN if tap.sure else Say.KEPT)
    if tap.sure:
        chat_id, scheduler = context.person.chat_id, context.deps.scheduler
        hands = [message.id for message in await context.service.messages.all_in(context.by)]
        tables = await context.service.tables.of(context.by, limit=2**31 - 1)
        await context.service.forget(context.person, context.origin)
        scheduler.unname(context.by, tables)
        for start in range(0, len(hands), MOST_DELETIONS):
            batch = hands[start : start + MOST_DELETIONS]
            scheduler.try_once(methodcaller("delete", chat_id, *batch))
        if context.private and question:
            screen = Screen(escape(remark_text(done, context.translator)))
            scheduler.try_once(lambda sender: sender.edit(chat_id, question, screen, False))
    if not (tap.sure and context.private):
        await context.reply(replies.Said((done,)), replaces=question)
    context.toast = done
