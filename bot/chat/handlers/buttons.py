"""From a tap to its handler; and the taps that play: cards, offers, votes and the lobby's."""

from bot.chat import routes
from bot.chat.context import Context
from bot.rhum.cards import Card
from bot.screens.chat import callback_data as taps
from bot.table import actions
from bot.table.commands import PlayAgain, action_for
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Table


def introduces(tap: taps.Tap, private: bool) -> bool:
    """Whether a tap is a reason to store someone. An old button must not undo /forgetme."""
    if private:
        own = taps.TableTap | taps.MatchesTap | taps.ForgetTap | taps.StatsTap | taps.CancelTap
        circle = taps.CircleTap | taps.CircleActionTap | taps.WhichCircleTap
        return not isinstance(
            tap,
            own | circle | taps.DailyTap | taps.AdminTap | taps.OwnerTap | taps.StopAllWaitingTap,
        )
    # The last four may come from an admin who has never played.
    playing = taps.JoinTap | taps.NewGameTap | taps.OpenTableTap | taps.DailyTap
    return isinstance(tap, playing | taps.KickTap | taps.VoteTap | taps.ResumeTap | taps.SetTap)


async def on_tap(context: Context, tap: taps.Tap, circle: Key) -> None:
    if circle and isinstance(tap, taps.AboutHome):
        await context.enter(circle)
        await context.service.circles.note_use(context.person, circle)
    await routes.TAPS[type(tap)](context, tap)


@routes.tap(taps.CancelTap)
async def _cancel(context: Context, _: taps.CancelTap) -> None:
    await context.dismiss(context.panel())


def _action(tap: taps.TableTap, by: Key) -> actions.Action | None:
    if command := tap.as_command():
        action = action_for(command, by)
        return None if isinstance(action, PlayAgain) else action
    match tap:
        case taps.CardTap():
            return actions.Pick(by, tap.turn, Card(tap.card))
        case taps.OfferTap():
            return actions.Press(by, tap.turn, tap.revision, tap.offer)
        case taps.TakeBackTap():
            return actions.TakeBack(by, tap.turn, tap.revision, Card(tap.card))
        case taps.UnfoldTap():
            return actions.Unfold(by, tap.unfolded)
        case taps.PageTap():
            return actions.TurnPage(by, tap.turn, tap.page)
        case taps.AddComputerTap():
            return actions.AddComputer(by)
        case taps.LevelTap():
            return actions.SetComputer(by, tap.who, tap.level)
        case taps.PartnerTap():
            return actions.Partner(by, tap.who)
    return None


@routes.table_tap(
    *(taps.CardTap, taps.OfferTap, taps.PageTap, taps.CutTap, taps.NextHandTap),
    *(taps.LeaveTap, taps.StopWaitingTap, taps.AddComputerTap, taps.LevelTap, taps.PartnerTap),
    *(taps.DealSeenTap, taps.DealTap, taps.TakeBackTap, taps.UnfoldTap),
)
async def _play(context: Context, tap: taps.TableTap, table: Table) -> None:
    action = _action(tap, context.by)
    _remove_if_replaced(context, table)
    if action is None or (isinstance(tap, taps.LeaveTap) and table.phase != "lobby"):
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


@routes.table_tap(taps.SortTap, taps.RefreshTap)
async def _redraw(context: Context, tap: taps.TableTap, table: Table) -> None:
    if not context.private:
        raise Refused(Say.OUT_OF_DATE)
    if isinstance(tap, taps.SortTap):
        await context.service.arrangements.set(table, context.person, tap.order)
    else:
        _remove_if_replaced(context, table)
    context.deps.scheduler.refresh(table.id, context.by)


@routes.table_tap(taps.AnyCommandTap, taps.ResumeTap, taps.ProposeTap, taps.VoteTap)
async def _command(context: Context, tap: taps.TableTap, table: Table) -> None:
    """For the commands whose button may be on a notice, which must not be removed."""
    if isinstance(tap, taps.VoteTap):
        context.panel()  # refuses data that its box never had
    if (action := _action(tap, context.by)) is None:
        raise Refused(Say.OUT_OF_DATE)
    await context.act(table.id, action)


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
