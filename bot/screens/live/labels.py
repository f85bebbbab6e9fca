"""The label of each action button: it says what the button will do."""

from bot.i18n.translator import Translator
from bot.rhum.cards import RANK_NAMES, Cards, is_wild, points, rank_of
from bot.rhum.faults import N_
from bot.rhum.melds import stands_for
from bot.rhum.moves import Add, Take
from bot.rhum.search import worth
from bot.screens.text.phrases import FACES, faces, meld_text, with_meanings
from bot.table.views import Offer, TurnView

IDEAS = {
    "close": N_("Close the hand"),
    "opening": N_("Open with 150"),
    "melds": N_("Best melds"),
    "additions": N_("All additions"),
}
_PLAIN = {
    "draw": N_("Draw two"),
    "ideas": N_("Ideas"),
    "undo": N_("Undo"),
    "clear": N_("Clear"),
    "back": N_("« Back"),
}


def _few(cards: Cards, text: str) -> str:
    """A long row of cards by its ends, so that the rest of the label still shows on a phone."""
    words = text.split()
    return text if len(cards) <= 5 else f"{words[0]} {words[1]} … {words[-1]}"


def label(offer: Offer, turn: TurnView, _: Translator) -> str:
    text = _action(offer, turn, _)
    if offer.kind == "idea" and offer.detail == "close":
        return f"🏁 {text} · +{worth(offer.moves)}"
    if turn.closes(offer):
        return _("🏁 {action} and close", action=text)
    if offer.kind in ("meld", "add", "lay_all", "idea") and not (offer.kind == "add" and turn.menu):
        return f"{text} · +{worth(offer.moves)}"
    return text


def _action(offer: Offer, turn: TurnView, _: Translator) -> str:
    picked = _few(turn.picked, faces(turn.picked))
    match offer.kind:
        case "begin_take":
            return _("Take pile ({n})", n=len(turn.drafted.board.pile))
        case "take" | "ready_take":
            take = offer.moves[0]
            assert isinstance(take, Take)
            if len(take.melds) > 1:
                return _(
                    "Take with {n} melds · +{points}", n=len(take.melds), points=worth((take,))
                )
            return _("Take with {meld}", meld=_few(take.spent, meld_text(take.spent)))
        case "meld":
            return _("Meld {cards}", cards=_few(offer.cards, meld_text(offer.cards)))
        case "stage":
            meld, total = (
                _few(offer.cards, meld_text(offer.cards)),
                turn.staged_worth + points(offer.cards),
            )
            if turn.drafted.me.opened or total >= turn.drafted.me.needs:
                return _("Set aside {meld}", meld=meld)
            return _(
                "Meld {meld} · {worth} of {need}",
                meld=meld,
                worth=total,
                need=turn.drafted.me.needs,
            )
        case "add":
            return _addition(offer, turn, _)
        case "choose_meld":
            return _("Meld {cards}", cards=picked) + " …"
        case "choose_add":
            return _("Add {cards} …", cards=picked)
        case "lay_all":
            return _("Lay all")
        case "idea":
            return _(IDEAS[offer.detail])
        case "discard" | "ask_discard":
            card = FACES[turn.picked[0]]
            if turn.menu:
                return _("Yes, discard {card}", card=card)
            return _("Discard {card}", card=card)
    return _(_PLAIN[offer.kind])


def _addition(offer: Offer, turn: TurnView, _: Translator) -> str:
    move = offer.moves[0]
    assert isinstance(move, Add)
    before = turn.drafted.board.melds[move.number - 1]
    cards = faces(offer.cards)
    if before.start is None:
        target = _("set of {rank}", rank=RANK_NAMES[rank_of(before.natural)])
    else:
        ends = stands_for(before.cards, before.start)
        target = f"{FACES[ends[0]]}–{FACES[ends[-1]]}"
        if any(map(is_wild, offer.cards)):
            after = turn.drafted.after(*offer.moves).board.melds[move.number - 1]
            assert after.start is not None
            placed = zip(after.cards, stands_for(after.cards, after.start), strict=True)
            new = [
                pair
                for at, pair in enumerate(placed, after.start)
                if not 0 <= at - before.start < len(ends)
            ]
            cards = with_meanings(*zip(*new, strict=True))
    if turn.menu:
        return f"{_few(offer.cards, cards)} → {move.number}) {target}"
    return _("Add {cards} to {n}", cards=_few(offer.cards, cards), n=move.number)
