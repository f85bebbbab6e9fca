"""The story of a match that has been won, in a few lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from bot.i18n.translator import Translator
from bot.rhum.cards import is_red_three
from bot.rhum.match import Match
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.rhum.view import count_sides, side_of
from bot.screens.audience import Audience
from bot.screens.wording.names import plain_name_at
from bot.screens.wording.text import Text, fill, joined
from bot.table.people import Who
from bot.table.views import FinishedHandView, TableView

MOST_LINES = 4
# Shares of the target: a deficit that makes a comeback, and a margin that makes a close finish.
_COMEBACK, _CLOSE = 0.1, 0.05


def story(view: TableView, hands: Sequence[FinishedHandView], audience: Audience) -> list[Text]:
    """Two to four lines, to stand under the winners' names; none if the match has no winner.

    The race comes first, and then what single players did. `hands` need no `public_hand`.
    """
    _, match = audience.translator, view.match
    if match is None or match.winner is None or view.kind.one_hand:
        return []
    lines = [*_race(match, match.winner, _), *_feats(view, hands, audience)]
    if len(lines) < 3:
        margin = _lead(match.totals, match.winner)
        if margin > _CLOSE * match.rules.target:
            # Translators: under the name of the winner, or of two. Guess no gender.
            lines.append((_.ngettext("Won by {n} point.", "Won by {n} points.", margin),))
    if len(lines) < 2:
        count = len(match.hands)
        # Translators: the match lasted so many deals.
        lines.append((_.ngettext("It took {n} hand.", "It took {n} hands.", count),))
    return lines[:MOST_LINES]


def running_totals(match: Match) -> list[tuple[int, ...]]:
    """Each side's total after each hand."""
    by_side = (accumulate(gains) for gains in zip(*match.hands, strict=True))
    return list(zip(*by_side, strict=True))


def _lead(totals: Sequence[int], side: int) -> int:
    """How far a side is ahead of the best of the others."""
    return totals[side] - max(total for other, total in enumerate(totals) if other != side)


def _race(match: Match, winner: int, _: Translator) -> Iterator[Text]:
    totals, target = running_totals(match), match.rules.target
    leads = [_lead(after, winner) for after in totals]
    leaders = [after.index(max(after)) for after in totals if after.count(max(after)) == 1]
    changes = sum(before != after for before, after in pairwise(leaders))
    if -min(leads) >= _COMEBACK * target:
        # Translators: under the name of the winner, or of two. Guess no gender.
        line = _.ngettext(
            "A comeback from {n} point behind.", "A comeback from {n} points behind.", -min(leads)
        )
        yield (line,)
    elif len(leads) > 1 and min(leads) > 0:
        # Translators: under the name of the winner, or of two. Guess no gender.
        yield (_("In the lead from the first hand to the last."),)
    elif changes > 1:
        yield (_.ngettext("The lead changed {n} time.", "The lead changed {n} times.", changes),)
    if leads[-1] <= _CLOSE * target:
        # Translators: under the name of the winner, or of two. Guess no gender.
        yield (_.ngettext("Won by just {n} point.", "Won by just {n} points.", leads[-1]),)


def _feats(
    view: TableView, hands: Sequence[FinishedHandView], audience: Audience
) -> Iterator[Text]:
    """The rarest first. Names are parts of their own, so that a picture can tell them."""
    _ = audience.translator

    def player(hand: FinishedHandView, seat: int) -> Who | None:
        """Who may be named: not someone forgotten, nor someone whom the computer played for."""
        who = hand.who[seat]
        return who if (who < 0 or who in audience.names) and not hand.minded[seat] else None

    def foremost(counts: Counter[Who | None], least: int) -> tuple[str, int] | None:
        """Whoever has the most, if nobody else has as many."""
        (who, most), (_who, second), *_rest = *counts.most_common(2), (None, 0), (None, 0)
        stands_out = most >= least and most > second
        return (plain_name_at(view, who, audience), most) if who and stands_out else None

    closes = [(player(h, h.sheet.closer), h.sheet) for h in hands if h.sheet.closer is not None]
    in_hand = Counter(who for who, sheet in closes if sheet.bonus == CLOSE_IN_HAND_BONUS)
    closers = Counter(who for who, _sheet in closes)
    threes = Counter(
        player(hand, seat)
        for hand in hands
        for seat, left in enumerate(hand.sheet.left)
        for card in left
        if is_red_three(card)
    )
    if who := next((who for who, _n in in_hand.most_common() if who), None):
        n = in_hand[who]
        # Translators: a close in hand is opening and closing in a single turn. Names cannot be
        # declined.
        line = _.ngettext(
            "{n} close in hand for {name}!", "{n} closes in hand for {name}!", n, name="{name}"
        )
        line = line if n > 1 else _("{name} closed in hand!")
        yield fill(line, name=plain_name_at(view, who, audience))
    if len(hands) > 1:
        players = len(view.seats)
        sides = [
            [seat for seat in range(players) if side_of(seat, players) == side]
            for side in range(count_sides(players))
        ]
        gains = (
            (sum(h.sheet.scores[s] for s in seats), h, seats) for h in hands for seats in sides
        )
        best, hand, seats = max(gains, key=lambda gain: gain[0])
        if all(player(hand, seat) for seat in seats):
            names = joined(" & ", ((plain_name_at(view, hand.who[s], audience),) for s in seats))
            # Translators: the most points in one deal, by a player or a pair. Names cannot be
            # declined.
            yield fill(_("Best hand: {points} for {names}."), points=f"{best:+}", names=names)
    if found := foremost(closers, 2):
        name, n = found
        # Translators: guess no gender: use the present tense, or a label.
        line = _.ngettext(
            "{name} closed {n} hand out of {hands}.",
            "{name} closed {n} hands out of {hands}.",
            n,
            name="{name}",
            hands=len(hands),
        )
        yield fill(line, name=name)
    if found := foremost(threes, 1):
        name, n = found
        # Translators: still held it when a hand ended. Guess no gender: use the present tense, or
        # a label.
        line = _.ngettext(
            "{name} was caught with {n} red three.",
            "{name} was caught with {n} red threes.",
            n,
            name="{name}",
        )
        # Translators: still held it when a hand ended. Guess no gender: use the present tense, or
        # a label.
        yield fill(line if n > 1 else _("{name} was caught with a red three."), name=name)
