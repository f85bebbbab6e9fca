"""The standings of a match, its chart and its record."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Literal

from bot.i18n.translator import Translator
from bot.rhum.record import write_record
from bot.rhum.rules import BIG_OPENING
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import (
    ChartTap,
    ExportTap,
    MatchesTap,
    ReviewTap,
    ScoreTap,
    SheetTap,
)
from bot.screens.chat.grid import NARROW, grid, grid_names
from bot.screens.chat.names import contenders, marks_line, place
from bot.screens.chat.screen import (
    Document,
    Keyboard,
    Picture,
    Screen,
    as_html,
    button,
    compose,
    in_rows,
)
from bot.screens.pictures import as_drawn, draw_race
from bot.screens.wording.names import minded_names, plain_names, side_names
from bot.screens.wording.phrases import figure, signed
from bot.screens.wording.status import progress_text, quick_text, result_text, to_go_text
from bot.screens.wording.story import running_totals
from bot.table.feedback import Say
from bot.table.people import Who
from bot.table.views import FinishedHandView, TableView

HANDS_A_PAGE = 10


def score(
    view: TableView,
    page: int | None,
    audience: Audience,
    footer: Sequence[str] = (),
    *,
    others: bool = False,
) -> Screen:
    """`others`: whether the reader has other matches to choose from."""
    _, match = audience.translator, view.the_match()
    last = max(0, len(match.hands) - 1) // HANDS_A_PAGE
    page = last if page is None else min(page, last)
    shown = range(page * HANDS_A_PAGE, min(len(match.hands), (page + 1) * HANDS_A_PAGE))
    if view.playing:
        state = as_html(progress_text(view, _))
    else:
        # Translators: {n} is the match's number.
        state = _("Match {n}, ended early", n=view.number)
        state = state if match.winner is None else _("Match {n}, finished", n=view.number)
        state = " · ".join(filter(None, (state, _date(view, _))))
    where = place(view, audience) if audience.private else ""
    text = compose(
        [_who_is_winning(view, audience), where, state, quick_text(view, _)],
        _sides(view, audience),
        [_hands(view, shown, audience)] if shown else [],
        footer,
    )
    return Screen(text, _keyboard(view, shown, page, last, others, audience))


def _who_is_winning(view: TableView, audience: Audience) -> str:
    _, match = audience.translator, view.the_match()
    if match.winner is not None:
        return as_html(result_text("won", view, audience))
    first, second, *_rest = sorted(match.totals, reverse=True)
    if first == second:
        return (
            # Translators: the leaders have the same points.
            _("📊 <b>Level at the top</b>") if match.hands else _("📊 <b>No hand finished yet</b>")
        )
    leader, lead = contenders(view, audience)[match.totals.index(first)], first - second
    if match.players == 4:
        # Translators: {names} is a pair, "Anna & Carla". {n} is points.
        return _.ngettext(
            "📊 <b>{names}</b> are ahead by {n}",
            "📊 <b>{names}</b> are ahead by {n}",
            lead,
            names=leader,
        )
    # Translators: {n} is points.
    return _.ngettext(
        "📊 <b>{name}</b> is ahead by {n}", "📊 <b>{name}</b> is ahead by {n}", lead, name=leader
    )


def _sides(view: TableView, audience: Audience) -> Iterator[str]:
    """The leaders first."""
    _, match = audience.translator, view.the_match()
    sides = zip(contenders(view, audience), match.totals, strict=True)
    for name, total in sorted(sides, key=lambda side: -side[1]):
        facts = [f"{name}: <b>{figure(total)}</b>"]
        if view.playing and match.rules.is_race:
            facts.append(to_go_text(match.rules.to_go(total), _))
        if view.playing and total >= match.rules.big_opening_from:
            # Translators: after a side's total: its first melds of a hand must be worth {n}
            # points.
            facts.append(_("opens with {n}", n=BIG_OPENING))
        yield " · ".join(facts)


def _hands(view: TableView, shown: range, audience: Audience) -> str:
    """Each hand's points, in a column under each side's names, and the totals after the last."""
    match = view.the_match()
    sides, numbers = len(match.totals), len(str(shown.stop))
    names = grid_names(view.who, audience, (NARROW - numbers) // sides - 1)
    rows = [["", *names[first : first + sides]] for first in range(0, len(names), sides)]
    rows += [[str(i + 1), *map(signed, match.hands[i])] for i in shown]
    if shown.stop > 1:
        rows.append(["=", *map(figure, running_totals(match)[shown[-1]])])
    return grid(rows)


def _keyboard(
    view: TableView, shown: range, page: int, last: int, others: bool, audience: Audience
) -> Keyboard:
    _ = audience.translator
    rows = in_rows([button(f"📋 {i + 1}", SheetTap(view.id, i + 1)) for i in shown], 5)
    # Translators: a button, up to 11 letters.
    paging = [button(_("« Earlier"), ScoreTap(view.id, page - 1))] if page else []
    paging += [button(_("Later »"), ScoreTap(view.id, page + 1))] if page < last else []
    raced = shown and audience.pictures and view.options.rules.is_race
    # Translators: a button, up to 11 letters.
    extras = [button(_("Chart"), ChartTap(view.id))] if raced else []
    recorded = (shown or view.unfinished) and not view.is_compared
    # Translators: a button, up to 11 letters. A noun: it sends the file of the match's moves.
    extras += [button(_("Record"), ExportTap(view.id))] if recorded else []
    # Translators: a button, up to 11 letters. It lists my other matches.
    extras += [button(_("Matches"), MatchesTap("score"))] if others else []
    last_hand = len(view.the_match().hands)
    # Translators: a button, up to 30 letters. The computer's analysis of how I played that deal.
    review = button(_("🎓 Review hand {n}", n=last_hand), ReviewTap(view.id, last_hand))
    return [row for row in (*rows, paging, [review] if shown else [], extras) if row]


def chart(view: TableView, audience: Audience) -> Screen:
    if not audience.pictures:
        return score(view, None, audience)
    _, match = audience.translator, view.the_match()
    labels = side_names(as_drawn(plain_names(view.who, audience)))
    rules = match.rules
    draw = partial(draw_race, labels, running_totals(match), rules.target, rules.big_opening_from)
    key = (view.id, "race", len(match.hands), *labels)
    # Translators: the caption of a chart of the totals. {target} is points.
    caption = [_("The race to {target}", target=rules.target), marks_line(view.who, audience)]
    return Screen(compose(caption), picture=Picture(key, draw, slow=True))


def export(
    view: TableView, hands: Sequence[FinishedHandView], audience: Audience, *, others: bool
) -> Screen:
    _ = audience.translator
    invisible = dict.fromkeys(map(ord, "\u2060\u2068\u2069"))

    def in_full(whom: Sequence[Who]) -> list[str]:
        return [name.translate(invisible) for name in plain_names(whom, audience, 130)]

    players, records = in_full(view.who), [hand.record for hand in hands]
    played_by = [minded_names(in_full(hand.who), hand.minded) for hand in hands]
    said = [
        # Translators: a salt is the random text that goes into a seal.
        _.ngettext(
            "Match {match}: {n} finished hand, with its seal and salt.",
            "Match {match}: {n} finished hands, with their seals and salts.",
            len(hands),
            match=view.number,
        )
        if hands
        else _("Match {n}, ended early", n=view.number) + "."
    ]
    if view.unfinished:
        records.append(view.unfinished)
        played_by.append(players)
        said.append(_("The record holds the hand that was left unfinished."))
    said.append(_("<code>rhum replay</code> checks every move and every seal."))
    record = write_record(players, view.options.rules, view.first_dealer, records, played_by)
    text = compose(
        [place(view, audience) if audience.private else "", " ".join(said), quick_text(view, _)]
    )
    # Translators: a button, up to 28 letters.
    more = [[button(_("Other matches"), MatchesTap("export"))]] if others else []
    return Screen(text, more, document=Document(f"rhum-match-{view.number}.json", record))


def matches(
    views: Sequence[tuple[TableView, str]],
    purpose: Literal["score", "export"],
    start: int | None,
    earlier: int | None,
    audience: Audience,
) -> Screen:
    """Matches to choose from, each with its place if it needs one, and the pages around them."""
    _, tap = audience.translator, ScoreTap if purpose == "score" else ExportTap
    rows = [[button(_match_label(view, where, _), tap(view.id))] for view, where in views]
    paging = [button(_("« Earlier"), MatchesTap(purpose, earlier))] if earlier else []
    # 0 is the first page too, but turns this message where None may send a new one.
    # Translators: a button, up to 16 letters. The newest matches.
    paging += [button(_("Latest »"), MatchesTap(purpose, 0))] if start else []
    text = _("Which match?") if rows else _(Say.NOTHING_PLAYED.value)
    return Screen(text, [*rows, paging] if paging else rows)


def _match_label(view: TableView, where: str, _: Translator) -> str:
    """A phone cuts off the end of a long label, so what tells two matches apart comes first."""
    totals = " : ".join(figure(total) for total in view.the_match().totals)
    if where:
        parts = (_date(view, _), f"#{view.number} {where}", totals)
    else:
        # Translators: {n} is the match's number.
        parts = (_("Match {n}", n=view.number), _date(view, _), totals)
    mark = "▶️" if view.playing else "⚡" if view.options.rules.quick else "🏁"
    return f"{mark} {' · '.join(filter(None, parts))}"


def _date(view: TableView, _: Translator) -> str:
    if view.began is None:
        return ""
    return _.date(datetime.fromtimestamp(view.began, UTC), "yMMMd")
