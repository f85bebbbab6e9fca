"""Score sheets, the standings of a match, its chart and its record."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from bot.i18n.translator import Translator
from bot.rhum.cards import points
from bot.rhum.match import Match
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
from bot.table.careers import record_of
from bot.table.events import HandScored
from bot.table.state import FinishedHand, Table

HANDS_A_PAGE = 10
_LETTERS = "ABC"


def sheet(notice: HandScored, table: Table, hand: FinishedHand, audience: Audience) -> Screen:
    _, result, names = audience.translator, hand.sheet, seat_names(hand.who, audience)
    title = _("📋 <b>Hand {n}</b>", n=notice.hand)
    if audience.private:
        title += f" · {place(table, audience)}"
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
    back = button(_("« Back"), ScoreTap(table.id, (notice.hand - 1) // HANDS_A_PAGE))
    return Screen(compose([title, ending], rows, totals), [[back]] if notice.browsing else [])


def _running(match: Match) -> list[tuple[int, ...]]:
    by_side = (accumulate(gains) for gains in zip(*match.hands, strict=True))
    return list(zip(*by_side, strict=True))


def score(table: Table, page: int | None, audience: Audience, footer: Sequence[str] = ()) -> Screen:
    _, match = audience.translator, table.the_match()
    last = max(0, len(match.hands) - 1) // HANDS_A_PAGE
    page = last if page is None else min(page, last)
    shown = range(page * HANDS_A_PAGE, min(len(match.hands), (page + 1) * HANDS_A_PAGE))
    title = _("📊 <b>Score</b>") + (f" · {place(table, audience)}" if audience.private else "")
    if table.playing:
        state = _("Hand {n} · first to {target}", n=table.hand_number, target=match.rules.target)
    else:
        state = _("Match {n}, ended early", n=table.number)
        state = state if match.winner is None else _("Match {n}, finished", n=table.number)
    grid = [f"<pre>{_grid(match, shown)}</pre>"] if shown else []
    text = compose([title, state], *_sides(table, audience), grid, footer)
    return Screen(text, _keyboard(table, shown, page, last, audience))


def _sides(table: Table, audience: Audience) -> Iterator[list[str]]:
    _, match = audience.translator, table.the_match()
    for side, name in enumerate(side_names(seat_names(table.who, audience))):
        total, facts = match.totals[side], []
        if table.playing:
            facts.append(_("{n} to go", n=max(0, match.rules.target - total)))
            if total >= match.rules.big_opening_from:
                facts.append(_("opens with {n}", n=BIG_OPENING))
        if board := table.hand and table.hand.board:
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


def _keyboard(table: Table, shown: range, page: int, last: int, audience: Audience) -> Keyboard:
    _ = audience.translator
    rows = in_rows([button(f"📋 {i + 1}", SheetTap(table.id, i + 1)) for i in shown], 5)
    paging = [button(_("« Earlier"), ScoreTap(table.id, page - 1))] if page else []
    paging += [button(_("Later »"), ScoreTap(table.id, page + 1))] if page < last else []
    extras = [button(_("Chart"), ChartTap(table.id))] if shown and audience.pictures else []
    extras += [button(_("Record"), ExportTap(table.id))] if shown else []
    extras += [button(_("Matches"), MatchesTap("score"))] if table.number > 1 else []
    return [row for row in (*rows, paging, extras) if row]


def chart(table: Table, audience: Audience) -> Screen:
    if not audience.pictures:
        return score(table, None, audience)
    _, match = audience.translator, table.the_match()
    labels = side_names(plain_names(table.who, audience), " & ")
    rules = match.rules
    draw = partial(draw_race, labels, _running(match), rules.target, rules.big_opening_from)
    key = (table.id, "race", len(match.hands), *labels)
    picture = Picture(key, draw, slow=True)
    return Screen(_("The race to {target}", target=rules.target), picture=picture)


def export(table: Table, hands: Sequence[FinishedHand], audience: Audience) -> Screen:
    _ = audience.translator
    invisible = dict.fromkeys(map(ord, "\u2060\u2068\u2069"))
    names = [name.translate(invisible) for name in plain_names(table.who, audience, 130)]
    text = _.ngettext(
        "Match {match}: {n} finished hand, with its seal and salt.",
        "Match {match}: {n} finished hands, with their seals and salts.",
        len(hands),
        match=table.number,
    )
    text += " " + _("<code>rhum replay</code> checks every move and every seal.")
    document = Document(f"rhum-match-{table.number}.json", record_of(table, hands, names))
    more = [[button(_("Other matches"), MatchesTap("export"))]] if table.number > 1 else []
    return Screen(text, more, document=document)


def match_label(table: Table, where: str, _: Translator) -> str:
    totals = " : ".join(figure(total) for total in table.the_match().totals)
    name = where or _("Match {n}", n=table.number)
    return f"{'▶️' if table.playing else '🏁'} {name} · {totals}"
