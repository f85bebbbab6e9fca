"""A hand's history: every turn, as everyone saw it."""

from bot.screens.audience import Audience
from bot.screens.callback_data import CancelTap, HistoryTap
from bot.screens.live.names import place
from bot.screens.screen import Screen, as_html, button, compose
from bot.screens.text.names import plain_names
from bot.screens.text.turns import turn_lines
from bot.table.views import FinishedHandView, TableView

LINES_A_PAGE = 24  # so many fit in a message even if they lay the whole pack


def history(
    number: int,
    page: int | None,
    view: TableView,
    hand: FinishedHandView | None,
    audience: Audience,
) -> Screen:
    """Of a finished hand, or else of the one in play."""
    _, course, who = audience.translator, (hand or view).course, (hand or view).who
    title = _("📜 <b>History of hand {n}</b>", n=view.called(number))
    title += f" · {place(view, audience)}" if audience.private else ""
    names, close = plain_names(who, audience), [button(_("Hide"), CancelTap())]
    lines = list(turn_lines(course, who, names, _)) if course else []
    if not lines:
        return Screen(compose([title, _("There are no moves to show.")]), [close])
    last = (len(lines) - 1) // LINES_A_PAGE
    page = last if page is None else min(page, last)
    shown = lines[page * LINES_A_PAGE : (page + 1) * LINES_A_PAGE]
    closed = hand and hand.sheet.closer is not None and page == last
    # A blank line parts the rounds.
    rounds: dict[int, list[str]] = {}
    for line in shown:
        rounds.setdefault(max(0, line.turn - 1) // len(who), []).append(as_html(line.full))
    ending = _("🏁 That closed the hand.") if closed else ""
    paging = [button(_("« Earlier"), HistoryTap(view.id, number, page - 1))] if page else []
    paging += [button(_("Later »"), HistoryTap(view.id, number, page + 1))] if page < last else []
    return Screen(
        compose([title], *rounds.values(), [ending]), [*([paging] if paging else []), close]
    )
