"""Score sheets, the standings of a match, its chart and its record."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Literal

from bot.i18n.translator import Translator
from bot.rhum.cards import points
from bot.rhum.match import Match
from bot.rhum.record import write_record
from bot.rhum.rules import BIG_OPENING, CLOSE_IN_HAND_BONUS
from bot.rhum.view import side_of
from bot.screens.callback_data import ChartTap, ExportTap, MatchesTap, ScoreTap, SheetTap
from bot.screens.pictures import draw_race
from bot.screens.screen import (
    Audience,
    Document,
    Keyboard,
    Picture,
    Screen,
    button,
    compose,
    in_rows,
)
from bot.screens.text.names import place, plain_names, seat_names, side_names
from bot.screens.text.phrases import faces, figure, in_order, signed
from bot.table.events import HandScored
from bot.table.remarks import Say
from bot.table.views import FinishedHandView, TableView

HANDS_A_PAGE = 10
_LETTERS = "ABC"


def sheet(
    notice: HandScored, view: TableView, hand: FinishedHandView, audience: Audience
) -> Screen:
    _, result, names = audience.translator, hand.sheet, seat_names(hand.who, audience)
    title = _("📋 <b>Hand {n}</b>", n=notice.hand)
    if audience.private:
        title += f" · {place(view, audience)}"
    if result.closer is None:
        ending = _("The stock ran out.")
    elif result.bonus == CLOSE_IN_HAND_BONUS:
        ending = _("{name} closed in hand!", name=names[result.closer])
    else:
        ending = _("{name} closed.", name=names[result.closer])
    rows, gains = [_("<i>laid − left in hand + bonus</i>")], [0] * len(hand.totals)
    for seat, score in enumerate(result.scores):
        gains[side_of(seat, len(names))] += score
        left = result.left[seat]
        sums = f"{result.laid[seat]} − {points(left)} + {result.bonus_of(seat)}"
        rows.append(f"{names[seat]}: {sums} = <b>{figure(score)}</b>")
        if left and (audience.private or notice.browsing):
            rows.append("    " + _("left: {cards}", cards=faces(in_order(left, "suit"))))
    totals = [
        f"{side}: {signed(gain)} → <b>{figure(total)}</b>"
        for side, gain, total in zip(side_names(names), gains, hand.totals, strict=True)
    ]
    back = button(_("« Back"), ScoreTap(view.id, (notice.hand - 1) // HANDS_A_PAGE))
    return Screen(compose([title, ending], rows, totals), [[back]] if notice.browsing else [])


def _running(match: Match) -> list[tuple[int, ...]]:
    by_side = (accumulate(gains) for gains in zip(*match.hands, strict=True))
    return list(zip(*by_side, strict=True))


def score(
    view: TableView, page: int | None, audience: Audience, footer: Sequence[str] = ()
) -> Screen:
    _, match = audience.translator, view.the_match()
    last = max(0, len(match.hands) - 1) // HANDS_A_PAGE
    page = last if page is None else min(page, last)
    shown = range(page * HANDS_A_PAGE, min(len(match.hands), (page + 1) * HANDS_A_PAGE))
    title = _("📊 <b>Score</b>") + (f" · {place(view, audience)}" if audience.private else "")
    if view.playing:
        state = _("Hand {n} · first to {target}", n=view.hand_number, target=match.rules.target)
    else:
        state = _("Match {n}, ended early", n=view.number)
        state = state if match.winner is None else _("Match {n}, finished", n=view.number)
    grid = [f"<pre>{_grid(match, shown)}</pre>"] if shown else []
    text = compose([title, state], *_sides(view, audience), grid, footer)
    return Screen(text, _keyboard(view, shown, page, last, audience))


def _sides(view: TableView, audience: Audience) -> Iterator[list[str]]:
    _, match = audience.translator, view.the_match()
    for side, name in enumerate(side_names(seat_names(view.who, audience))):
        total, facts = match.totals[side], []
        if view.playing:
            facts.append(_("{n} to go", n=max(0, match.rules.target - total)))
            if total >= match.rules.big_opening_from:
                facts.append(_("opens with {n}", n=BIG_OPENING))
        if board := view.board:
            laid = sum(s.laid for seat, s in enumerate(board.seats) if board.side_of(seat) == side)
            facts.append(_("laid {n} this hand", n=laid))
        cup = " 🏆" if side == match.winner else ""
        yield [f"{_LETTERS[side]}) {name}: <b>{figure(total)}</b>{cup}", " · ".join(facts)]


def _grid(match: Match, shown: range) -> str:
    """Each hand's points and the totals after it, narrow enough for a phone."""
    running, letters = _running(match), _LETTERS[: len(match.totals)]
    if len(letters) == 2:
        rows = ["  " + "".join(f"{letter:>14}" for letter in letters)]
        for i in shown:
            pairs = zip(match.hands[i], running[i], strict=True)
            rows.append(f"{i + 1:>2}" + "".join(f"{gain:>+7}{total:>7}" for gain, total in pairs))
    else:
        rows = ["  " + "".join(f"{letter:>8}" for letter in letters)]
        for i in shown:
            rows.append(f"{i + 1:>2}" + "".join(f"{gain:>+8}" for gain in match.hands[i]))
            rows.append(" =" + "".join(f"{total:>8}" for total in running[i]))
    return "\n".join(rows)


def _keyboard(view: TableView, shown: range, page: int, last: int, audience: Audience) -> Keyboard:
    _ = audience.translator
    rows = in_rows([button(f"📋 {i + 1}", SheetTap(view.id, i + 1)) for i in shown], 5)
    paging = [button(_("« Earlier"), ScoreTap(view.id, page - 1))] if page else []
    paging += [button(_("Later »"), ScoreTap(view.id, page + 1))] if page < last else []
    extras = [button(_("Chart"), ChartTap(view.id))] if shown and audience.pictures else []
    extras += [button(_("Record"), ExportTap(view.id))] if shown else []
    extras += [button(_("Matches"), MatchesTap("score"))] if view.number > 1 else []
    return [row for row in (*rows, paging, extras) if row]


def chart(view: TableView, audience: Audience) -> Screen:
    if not audience.pictures:
        return score(view, None, audience)
    _, match = audience.translator, view.the_match()
    labels = side_names(plain_names(view.who, audience), " & ")
    rules = match.rules
    draw = partial(draw_race, labels, _running(match), rules.target, rules.big_opening_from)
    key = (view.id, "race", len(match.hands), *labels)
    picture = Picture(key, draw, slow=True)
    return Screen(_("The race to {target}", target=rules.target), picture=picture)


def export(view: TableView, hands: Sequence[FinishedHandView], audience: Audience) -> Screen:
    _ = audience.translator
    invisible = dict.fromkeys(map(ord, "\u2060\u2068\u2069"))
    names = [name.translate(invisible) for name in plain_names(view.who, audience, 130)]
    text = _.ngettext(
        "Match {match}: {n} finished hand, with its seal and salt.",
        "Match {match}: {n} finished hands, with their seals and salts.",
        len(hands),
        match=view.number,
    )
    text += " " + _("<code>rhum replay</code> checks every move and every seal.")
    record = write_record(names, view.options.rules, view.first_dealer, [h.record for h in hands])
    document = Document(f"rhum-match-{view.number}.json", record)
    more = [[button(_("Other matches"), MatchesTap("export"))]] if view.number > 1 else []
    return Screen(text, more, document=document)


def matches(
    views: Sequence[tuple[TableView, str]],
    purpose: Literal["score", "export"],
    earlier: bool,
    audience: Audience,
) -> Screen:
    """Matches to choose from, each with its place if it needs one."""
    _, tap = audience.translator, ScoreTap if purpose == "score" else ExportTap
    rows = [[button(_match_label(view, where, _), tap(view.id))] for view, where in views]
    if earlier:
        rows.append([button(_("« Earlier"), MatchesTap(purpose, views[-1][0].number))])
    return Screen(_("Which match?") if rows else _(Say.NOTHING_PLAYED.value), rows)


def _match_label(view: TableView, where: str, _: Translator) -> str:
    totals = " : ".join(figure(total) for total in view.the_match().totals)
    name = where or _("Match {n}", n=view.number)
    return f"{'▶️' if view.playing else '🏁'} {name} · {totals}"
