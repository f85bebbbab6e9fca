"""A review in a player's words, as HTML. `names` are by seat, and already escaped."""

from collections.abc import Sequence

from bot.computer.review import MOMENTS, BestMove, Deal, Mistake, Review, facts
from bot.i18n.translator import Translator
from bot.rhum.cards import POINTS, Cards, is_red_three, is_wild, points
from bot.rhum.moves import Add, Lay, Moves, Take
from bot.rhum.search import worth
from bot.screens.screen import Spare, compose
from bot.screens.text.phrases import FACES, faces, figure, order_text, orders_text

LONGEST = 600  # a caption that leaves its picture in sight on a phone
_MOST_CARDS = 6  # named in a reason


def summary_text(review: Review, _: Translator) -> str:
    lines = [_lost(review, _), _deal(review.deal, _)]
    return compose(lines, [_best(review.best, _)] if review.best else [], limit=LONGEST)


def moment_text(moment: Mistake, names: Sequence[str], _: Translator) -> str:
    played, gain = _("You played: {moves}."), moment.points
    better = (
        _("Better by <b>{points}</b> points: {moves}.")
        if moment.exact
        else _("Better by about <b>{points}</b> points: {moves}.")
    )
    first, *others = reason_lines(moment, names, _)
    return compose(
        [
            moment_title(moment, _),
            _with_moves(played, moment.played, 1, _),
            _with_moves(better, moment.better, 2, _, points=gain),
        ],
        [first, *(Spare(text, 6 - i) for i, text in enumerate(others))],
        limit=LONGEST,
    )


def reason_lines(moment: Mistake, names: Sequence[str], _: Translator) -> list[str]:
    """Why, and then what came of it."""
    lines = [_reason(reason, names, _) for reason in moment.reasons]
    if moment.outcome:
        lines.append(_outcome(moment.outcome, names, _))
    return lines or [_("No single fact explains it: this is the computer's estimate.")]


def moment_title(moment: Mistake, _: Translator) -> str:
    both_take = all(isinstance(moves[0], Take) for moves in (moment.played, moment.better))
    about = {
        "pile": _("how to take the pile") if both_take else _("take or draw"),
        "laying": _("what to lay"),
        "close": _("the close"),
        "discard": _("the discard"),
    }
    return _("<b>Turn {n}: {about}</b>", n=moment.turn, about=about[moment.kind])


def _lost(review: Review, _: Translator) -> str:
    if not review.turns:
        return _("You played no turn in this hand.")
    if not review.mistakes:
        return _("<b>Nothing to improve:</b> no move was clearly better than yours.")
    lost = _.ngettext(
        "You lost about <b>{points}</b> points, in {n} decision.",
        "You lost about <b>{points}</b> points, in {n} decisions.",
        review.mistakes,
        points=review.lost,
    )
    if review.repeats:
        lost += " " + _("A chance that you missed more than once counts once.")
    if review.mistakes > MOMENTS:
        lost += " " + _("The three costliest are shown.")
    return lost


def _deal(deal: Deal, _: Translator) -> str:
    share = deal.percentile
    if deal.verdict == "good":
        text = _("A good deal: better than about {share}% of deals.", share=share)
    elif deal.verdict == "poor":
        text = _("A poor deal: worse than about {share}% of deals.", share=100 - share)
    else:
        text = _("An average deal: better than about {share}% of deals.", share=share)
    if prizes := _prizes(deal.cards):
        return text + " " + _("You were dealt {cards}.", cards=_some(prizes))
    return text + " " + _("You were dealt no wild and no red three.")


def _best(best: BestMove, _: Translator) -> Spare:
    named = _with_moves(
        _("<b>Your best move</b>, turn {n}: {moves}."), best.played, 1, _, n=best.turn
    )
    text = (
        _("That was about {points} points better than: {moves}.")
        if best.instead
        else _("It laid {points} points.")
    )
    why = _with_moves(text, best.instead, 1, _, points=best.points)
    return Spare(f"{named.text}\n{why.text}", 1, f"{named.short}\n{why.short}")


def _with_moves(text: str, moves: Moves, rank: int, _: Translator, **values: int) -> Spare:
    """With the moves in full if there is room, and otherwise by their points."""
    brief = [order_text(move, _) for move in moves if not isinstance(move, Take | Lay | Add)]
    if laid := worth(moves):
        if isinstance(moves[0], Take):
            brief.insert(0, _("take the pile and lay {points} points", points=laid))
        else:
            brief.insert(0, _("lay {points} points", points=laid))
    full = orders_text(moves, _)
    short = min(full, ", ".join(brief), key=len)
    return Spare(text.format(moves=full, **values), rank, text.format(moves=short, **values))


def _reason(reason: facts.Reason, names: Sequence[str], _: Translator) -> str:
    match reason:
        case facts.PilePassed(pile):
            return _("You could have taken {pile}.", pile=_pile(pile, _))
        case facts.PileTaken(pile):
            return _("You gave up a card from the stock for {pile}.", pile=_pile(pile, _))
        case facts.Unlaid(cards):
            return _(
                "Your move left {cards} unlaid, worth {points}.",
                cards=_some(cards),
                points=points(cards),
            )
        case facts.Spent(cards) if all(map(is_wild, cards)):
            return _("You spent {cards}: a wild in hand can still win a pile.", cards=_some(cards))
        case facts.Spent(cards):
            return _("You laid {cards}, which the better move does not.", cards=_some(cards))
        case facts.FewLeft(held):
            return _.ngettext(
                "That left you only {n} card with which to take a pile.",
                "That left you only {n} cards with which to take a pile.",
                held,
            )
        case facts.NoRoom(card):
            return _(
                "The better move leaves a place in your melds for {card}, worth 100.",
                card=FACES[card],
            )
        case facts.CouldClose(bonus, held):
            return _.ngettext(
                "You could have closed, for a bonus of {bonus}, with {n} card in your rivals' "
                "hands.",
                "You could have closed, for a bonus of {bonus}, with {n} cards in your rivals' "
                "hands.",
                held,
                bonus=bonus,
            )
        case facts.ClosedEarly(stock, held, None):
            return _(
                "You closed early. Cards left: {stock} in the stock, {held} with your rivals.",
                stock=stock,
                held=held,
            )
        case facts.ClosedEarly(stock, held, partner):
            return _(
                "You closed early. Cards left: {stock} in the stock, {held} with your rivals, "
                "and {partner} with your partner, which count against you.",
                stock=stock,
                held=held,
                partner=partner,
            )
        case facts.Race(ours, theirs, target):
            return _(
                "Counting the melds on the table, you had {ours} and your best rival {theirs}, "
                "in a match to {target}.",
                ours=figure(ours),
                theirs=figure(theirs),
                target=target,
            )
        case facts.Threat(seat, held):
            return _.ngettext(
                "{name} had only {n} card left.",
                "{name} had only {n} cards left.",
                held,
                name=names[seat],
            )
        case facts.Thrown(card) if is_wild(card):
            return _("You threw away {card}, a wild.", card=FACES[card])
        case facts.Thrown(card):
            return _("You threw away {card}, a red three worth 100.", card=FACES[card])
        case facts.Fed(seat, pile, ()):
            return _(
                "With {card} on top, {name} needed no other card to take {pile}.",
                card=FACES[pile[-1]],
                name=names[seat],
                pile=_pile(pile, _),
            )
        case facts.Fed(seat, pile, picked):
            return _(
                "{name} had picked up {cards}, so your {card} offered {pile}.",
                name=names[seat],
                cards=_some(picked),
                card=FACES[pile[-1]],
                pile=_pile(pile, _),
            )
        case facts.Risked(seat, pile, picked):
            name, card = names[seat], pile[-1]
            risk = _(
                "Your {card} risked giving {name} {pile}.",
                card=FACES[card],
                name=name,
                pile=_pile(pile, _),
            )
            seen = _("{name} had picked up {cards}.", name=name, cards=_some(picked))
            return f"{risk} {seen}" if picked else risk
        case facts.Bait(card, unseen):
            return _.ngettext(
                "{n} red three that goes with {card} was still unaccounted for.",
                "{n} red threes that go with {card} were still unaccounted for.",
                unseen,
                card=FACES[card],
            )
        case facts.Unwanted(seat, card):
            return _(
                "{name} had already discarded a card of the same rank as {card}.",
                name=names[seat],
                card=FACES[card],
            )
        case facts.Parted(card, company):
            return _(
                "You gave up {card}, which could have gone in a meld with your {cards}.",
                card=FACES[card],
                cards=_some(company),
            )
        case facts.OneShort(card, other):
            return _(
                "You gave up {card}, which with your {other} was one card short of a meld.",
                card=FACES[card],
                other=FACES[other],
            )
        case facts.Loose(card):
            return _(
                "{card} went with nothing that you held, so you could spare it.", card=FACES[card]
            )


def _outcome(outcome: facts.Outcome, names: Sequence[str], _: Translator) -> str:
    match outcome:
        case facts.TakenBy(seat, size):
            return _("Then {name} took the pile ({n}).", name=names[seat], n=size)
        case facts.Caught(closer, left):
            if closer is None:
                return _("Then the stock ran out, with {points} points in your hand.", points=left)
            return _(
                "Then {name} closed, with {points} points in your hand.",
                name=names[closer],
                points=left,
            )


def _pile(pile: Cards, _: Translator) -> str:
    text = _.ngettext(
        "a pile of {n} card, worth {points}",
        "a pile of {n} cards, worth {points}",
        len(pile),
        points=points(pile),
    )
    return f"{text} ({_some(prizes)})" if (prizes := _prizes(pile)) else text


def _prizes(cards: Cards) -> Cards:
    return tuple(card for card in cards if is_wild(card) or is_red_three(card))


def _some(cards: Cards) -> str:
    """Of many, those worth most."""
    if len(cards) <= _MOST_CARDS:
        return faces(cards)
    return faces(sorted(cards, key=POINTS.__getitem__, reverse=True)[:_MOST_CARDS]) + " …"
