"""Buttons. Their data may be stale or forged, so each tap is checked against who made it."""

from contextlib import suppress

from telegram.error import TelegramError

from bot.chat import commands, preferences, seating, typed
from bot.chat.visit import Visit
from bot.rhum.cards import Card
from bot.screens import buttons
from bot.screens.phrases import remark_text
from bot.screens.screen import Screen, escape
from bot.table import actions, notices
from bot.table.people import Key
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table


async def on_tap(visit: Visit, tap: buttons.Tap) -> None:
    match tap:
        case buttons.TableTap():
            table = await visit.service.tables.get(tap.table)
            if visit.chat.key != table.home and not (visit.private and visit.by in table.sitters):
                raise Refused(Say.NOT_YOURS)
            await _at_table(visit, tap, table)
        case buttons.NewGameTap():
            await seating.new_game(visit)
        case buttons.LessonTap():
            await seating.guided_hand(visit)
        case buttons.RulesTap():
            await visit.reply(notices.RulesPage(tap.page), replaces=visit.panel(tap.in_place))
        case buttons.SettingsTap():
            await visit.reply(notices.SettingsPage(tap.page), replaces=visit.panel(tap.in_place))
        case buttons.SetTap():
            await preferences.change_setting(visit, tap, visit.panel(tap.page is not None))
        case buttons.MatchesTap():
            in_place = tap.purpose == "score" or tap.below is not None
            await visit.reply(
                notices.Matches(tap.purpose, tap.below), replaces=visit.panel(in_place)
            )
        case buttons.ForgetTap():
            await _forget(visit, tap, visit.panel())


def _action(tap: buttons.TableTap, by: Key) -> actions.Action | None:
    match tap:
        case buttons.CardTap():
            return actions.Pick(by, tap.turn, Card(tap.card))
        case buttons.OfferTap():
            return actions.Press(by, tap.turn, tap.revision, tap.offer)
        case buttons.PageTap():
            return actions.TurnPage(by, tap.turn, tap.page)
        case buttons.CutTap():
            return actions.Cut(by, tap.turn, tap.depth)
        case buttons.LeaveTap():
            return actions.Leave(by)
        case buttons.AddComputerTap():
            return actions.AddComputer(by)
        case buttons.LevelTap():
            return actions.SetComputer(by, tap.who, tap.level)
        case buttons.PartnerTap():
            return actions.Partner(by, tap.who)
        case buttons.DealTap():
            return actions.Start(by, tap.fill)
    return None


async def _at_table(visit: Visit, tap: buttons.TableTap, table: Table) -> None:
    courier = visit.desk.courier
    if action := _action(tap, visit.by):
        _remove_if_replaced(visit, table)
        if isinstance(tap, buttons.LeaveTap) and table.phase != "lobby":
            raise Refused(Say.OUT_OF_DATE)
        try:
            await visit.act(table.id, action)
        except Refused as refusal:
            # An edit that timed out may have landed after a newer one, and put old buttons back.
            if refusal.say is Say.OUT_OF_DATE and visit.private and visit.on_keyboard:
                courier.refresh(table.id, visit.by)
            raise
        return
    match tap:
        case buttons.SortTap() if visit.private:
            await visit.service.chats.set(visit.person, order=tap.order)
            courier.refresh(table.id, visit.by)
        case buttons.RefreshTap() if visit.private:
            _remove_if_replaced(visit, table)
            courier.refresh(table.id, visit.by)
        case buttons.MyHandTap() if table.playing:
            if visit.by not in table.people:
                raise Refused(Say.NOT_SEATED)
            visit.url = visit.link(f"hand-{table.id}")
        case buttons.JoinTap():
            await seating.join(visit, table, tap.seat)
        case buttons.BackTap():
            if visit.by not in table.people:
                raise Refused(Say.NOT_SEATED)
            await seating.join(visit, table)
        case buttons.ResumeTap():
            await commands.pause(visit, table, False)
        case buttons.RematchTap():
            await seating.rematch(visit, table)
        case buttons.ProposeTap() if tap.motion != "end":
            await visit.act(table.id, actions.Propose(visit.by, tap.motion, tap.value))
        case buttons.VoteTap():
            await _vote(visit, tap, table, visit.panel())
        case buttons.KickTap():
            if not await visit.is_admin():
                raise Refused(Say.ADMINS_ONLY)
            question = visit.panel()
            await visit.act(table.id, actions.Kick(Key(tap.person)))
            if question:
                courier.discard(visit.chat.key, question)
        case buttons.AtTableTap() if visit.panel():
            await typed.at_chosen_table(visit, table, tap.message)
        case buttons.ScoreTap() if table.match:
            await visit.reply(notices.Score(table.id, tap.page), replaces=visit.panel(tap.in_place))
        case buttons.SheetTap() if table.match and 0 < tap.hand <= len(table.match.hands):
            await visit.reply(notices.HandScored(table.id, tap.hand, True), replaces=visit.panel())
        case buttons.ChartTap() if table.match and table.match.hands:
            await visit.reply(notices.Chart(table.id))
        case buttons.ExportTap() if table.match and table.match.hands:
            await visit.reply(notices.Export(table.id))
        case _:
            raise Refused(Say.OUT_OF_DATE)


def _remove_if_replaced(visit: Visit, table: Table) -> None:
    """A send that timed out, or a crash, can leave an older copy of a live message behind."""
    shown = visit.desk.courier.painter.known(table.id, visit.chat.key)
    if (
        visit.private
        and visit.on_keyboard
        and shown
        and shown.message
        and visit.message_id < shown.message.id
    ):
        visit.desk.courier.discard(visit.by, visit.message_id)


async def _vote(visit: Visit, tap: buttons.VoteTap, table: Table, box: int | None) -> None:
    motion = next((ballot.motion for ballot in table.ballots if ballot.id == tap.ballot), None)
    if motion is None and box:
        visit.desk.courier.discard(visit.chat.key, box)
    admin = motion == "end" and await visit.is_admin()
    step = await visit.act(table.id, actions.Vote(visit.by, tap.ballot, tap.aye, admin))
    if any(ballot.id == tap.ballot for ballot in step.table.ballots):
        await visit.reply(notices.BallotBox(table.id, tap.ballot), replaces=box)
    elif box:
        visit.desk.courier.discard(visit.chat.key, box)


async def _forget(visit: Visit, tap: buttons.ForgetTap, question: int | None) -> None:
    if tap.person != visit.by:
        raise Refused(Say.NOT_YOURS)
    done = Remark.of(Say.FORGOTTEN if tap.sure else Say.KEPT)
    if tap.sure:
        person, sender = visit.person, visit.desk.sender
        hands = await visit.service.live.all_in(person.key)
        await visit.service.forget(person, visit.origin)
        # The courier needs an address, and there is none any more.
        for message in hands:
            with suppress(TelegramError):
                await sender.delete(person.chat_id, message.id)
        if visit.private and question:
            with suppress(TelegramError):
                screen = Screen(escape(remark_text(done, visit.words)))
                await sender.edit(person.chat_id, question, screen, new_picture=False)
    if not (tap.sure and visit.private):
        await visit.reply(notices.Said((done,)), replaces=question)
    visit.toast = done
