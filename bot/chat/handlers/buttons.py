"""Buttons. Their data may be stale or forged, so each tap is checked against who made it."""

from contextlib import suppress

from telegram.error import TelegramError

from bot.chat.handlers import commands, seating, settings, text
from bot.chat.handlers.context import Context
from bot.rhum.cards import Card
from bot.screens import callback_data
from bot.screens.screen import Screen, escape
from bot.screens.text.phrases import remark_text
from bot.table import actions, notices
from bot.table.people import Key
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table


async def on_tap(context: Context, tap: callback_data.Tap) -> None:
    match tap:
        case callback_data.TableTap():
            table = await context.service.tables.get(tap.table)
            if context.chat.key != table.home and not (
                context.private and context.by in table.sitters
            ):
                raise Refused(Say.NOT_YOURS)
            await _at_table(context, tap, table)
        case callback_data.NewGameTap():
            await seating.new_game(context)
        case callback_data.LessonTap():
            await seating.guided_hand(context)
        case callback_data.RulesTap():
            await context.reply(notices.RulesPage(tap.page), replaces=context.panel(tap.in_place))
        case callback_data.SettingsTap():
            await context.reply(
                notices.SettingsPage(tap.page), replaces=context.panel(tap.in_place)
            )
        case callback_data.SetTap():
            await settings.change_setting(context, tap, context.panel(tap.page is not None))
        case callback_data.MatchesTap():
            in_place = tap.purpose == "score" or tap.below is not None
            await context.reply(
                notices.Matches(tap.purpose, tap.below), replaces=context.panel(in_place)
            )
        case callback_data.ForgetTap():
            await _forget(context, tap, context.panel())


def _action(tap: callback_data.TableTap, by: Key) -> actions.Action | None:
    match tap:
        case callback_data.CardTap():
            return actions.Pick(by, tap.turn, Card(tap.card))
        case callback_data.OfferTap():
            return actions.Press(by, tap.turn, tap.revision, tap.offer)
        case callback_data.PageTap():
            return actions.TurnPage(by, tap.turn, tap.page)
        case callback_data.CutTap():
            return actions.Cut(by, tap.turn, tap.depth)
        case callback_data.LeaveTap():
            return actions.Leave(by)
        case callback_data.AddComputerTap():
            return actions.AddComputer(by)
        case callback_data.LevelTap():
            return actions.SetComputer(by, tap.who, tap.level)
        case callback_data.PartnerTap():
            return actions.Partner(by, tap.who)
        case callback_data.DealTap():
            return actions.Start(by, tap.fill)
    return None


async def _at_table(context: Context, tap: callback_data.TableTap, table: Table) -> None:
    scheduler = context.deps.scheduler
    if action := _action(tap, context.by):
        _remove_if_replaced(context, table)
        if isinstance(tap, callback_data.LeaveTap) and table.phase != "lobby":
            raise Refused(Say.OUT_OF_DATE)
        try:
            await context.act(table.id, action)
        except Refused as refusal:
            # An edit that timed out may have landed after a newer one, and put old buttons back.
            if refusal.say is Say.OUT_OF_DATE and context.private and context.on_keyboard:
                scheduler.refresh(table.id, context.by)
            raise
        return
    match tap:
        case callback_data.SortTap() if context.private:
            await context.service.profiles.set(context.person, order=tap.order)
            scheduler.refresh(table.id, context.by)
        case callback_data.RefreshTap() if context.private:
            _remove_if_replaced(context, table)
            scheduler.refresh(table.id, context.by)
        case callback_data.MyHandTap() if table.playing:
            if context.by not in table.people:
                raise Refused(Say.NOT_SEATED)
            context.url = context.link(f"hand-{table.id}")
        case callback_data.JoinTap():
            await seating.join(context, table, tap.seat)
        case callback_data.BackTap():
            if context.by not in table.people:
                raise Refused(Say.NOT_SEATED)
            await seating.join(context, table)
        case callback_data.ResumeTap():
            await commands.pause(context, table, False)
        case callback_data.RematchTap():
            await seating.rematch(context, table)
        case callback_data.ProposeTap() if tap.motion != "end":
            await context.act(table.id, actions.Propose(context.by, tap.motion, tap.value))
        case callback_data.VoteTap():
            await _vote(context, tap, table, context.panel())
        case callback_data.KickTap():
            if not await context.is_admin():
                raise Refused(Say.ADMINS_ONLY)
            question = context.panel()
            await context.act(table.id, actions.Kick(Key(tap.person)))
            if question:
                scheduler.discard(context.chat.key, question)
        case callback_data.AtTableTap() if context.panel():
            await text.at_chosen_table(context, table, tap.message)
        case callback_data.ScoreTap() if table.match:
            await context.reply(
                notices.Score(table.id, tap.page), replaces=context.panel(tap.in_place)
            )
        case callback_data.SheetTap() if table.match and 0 < tap.hand <= len(table.match.hands):
            await context.reply(
                notices.HandScored(table.id, tap.hand, True), replaces=context.panel()
            )
        case callback_data.ChartTap() if table.match and table.match.hands:
            await context.reply(notices.Chart(table.id))
        case callback_data.ExportTap() if table.match and table.match.hands:
            await context.reply(notices.Export(table.id))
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


async def _vote(
    context: Context, tap: callback_data.VoteTap, table: Table, box: int | None
) -> None:
    motion = next((ballot.motion for ballot in table.ballots if ballot.id == tap.ballot), None)
    if motion is None and box:
        context.deps.scheduler.discard(context.chat.key, box)
    admin = motion == "end" and await context.is_admin()
    step = await context.act(table.id, actions.Vote(context.by, tap.ballot, tap.aye, admin))
    if any(ballot.id == tap.ballot for ballot in step.table.ballots):
        await context.reply(notices.BallotBox(table.id, tap.ballot), replaces=box)
    elif box:
        context.deps.scheduler.discard(context.chat.key, box)


async def _forget(context: Context, tap: callback_data.ForgetTap, question: int | None) -> None:
    if tap.person != context.by:
        raise Refused(Say.NOT_YOURS)
    done = Remark.of(Say.FORGOTTEN if tap.sure else Say.KEPT)
    if tap.sure:
        person, sender = context.person, context.deps.sender
        hands = await context.service.messages.all_in(person.key)
        await context.service.forget(person, context.origin)
        # The scheduler needs an address, and there is none any more.
        for message in hands:
            with suppress(TelegramError):
                await sender.delete(person.chat_id, message.id)
        if context.private and question:
            with suppress(TelegramError):
                screen = Screen(escape(remark_text(done, context.translator)))
                await sender.edit(person.chat_id, question, screen, new_picture=False)
    if not (tap.sure and context.private):
        await context.reply(notices.Said((done,)), replaces=question)
    context.toast = done
