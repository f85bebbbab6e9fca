"""The label of each action button: it says what the button will do."""

from bot.i18n.translator import Translator
from bot.rhum.cards import RANK_NAMES, Cards, points, rank_of
from bot.rhum.faults import N_
from bot.rhum.melds import stands_for
from bot.rhum.moves import Add, Lay, Take
from bot.rhum.search import worth
from bot.screens.text.phrases import FACES, by_its_ends, faces, meld_text, melds_text, with_meanings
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


def label(offer: Offer, turn: TurnView, _: Translator, brief: bool = False) -> str:
    """`brief` is for half a row: it leaves out the cards, which are ticked just above."""
    if offer.is_other_ways:
        return _("Other ways …")
    if offer.is_split:
        return _split(offer, turn, _, brief)
    if brief:
        text = _brief(offer, _)
        if turn.closes(offer):
            return f"🏁 {text}"
        return f"{text} · +{worth(offer.moves)}" if offer.moves else text
    reading = turn.menu == "readings" and offer.kind in ("meld", "take", "stage")
    text = _reading(offer, turn, _) if reading else _action(offer, turn, _)
    if offer.kind == "idea" and offer.detail == "close":
        return f"🏁 {text} · +{worth(offer.moves)}"
    if turn.closes(offer):
        return _("🏁 {action} and close", action=text)
    if offer.kind in ("meld", "add", "lay_all", "idea") and not (offer.kind == "add" and turn.menu):
        return f"{text} · +{worth(offer.moves)}"
    return text


def _split(offer: Offer, turn: TurnView, _: Translator, brief: bool) -> str:
    """No label has room for a split, so the message shows it."""
    if turn.menu == "split":
        return _("Way {n}", n=turn.offers.index(offer) + 1)
    if offer.kind == "stage":
        return _("Set these aside")
    text = _("Take with these") if turn.taking else _("Lay these")
    if turn.closes(offer):
        return f"🏁 {text}" if brief else _("🏁 {action} and close", action=text)
    return text if brief and turn.taking else f"{text} · +{worth(offer.moves)}"


def parts_of(offer: Offer, turn: TurnView) -> list[str]:
    """Each new meld of a split, and each meld's additions."""
    numbers = dict.fromkeys(move.number for move in offer.moves if isinstance(move, Add))
    melds = _melds_of(offer)[len(turn.staged) :]
    return [*map(meld_text, melds), *(f"{_placed(offer, turn, n)} → {n}" for n in numbers)]


def _brief(offer: Offer, _: Translator) -> str:
    if offer.kind == "add" and isinstance(move := offer.moves[0], Add):
        return _("Add to {n}", n=move.number)
    if offer.kind == "choose_add":
        return _("Add …")
    return _("Meld") + (" …" if offer.kind == "choose_meld" else "")


def _melds_of(offer: Offer) -> tuple[Cards, ...]:
    move = offer.moves[0] if offer.moves else None
    return move.melds if isinstance(move, Take | Lay) else offer.melds


def _reading(offer: Offer, turn: TurnView, _: Translator) -> str:
    """By the melds in which it differs from the other readings."""
    melds, readings = _melds_of(offer), list(filter(None, map(_melds_of, turn.offers)))
    own = [meld for meld in melds if any(meld not in other for other in readings)] or melds
    text = melds_text(own) + (" …" if len(own) < len(melds) else "")
    if offer.kind == "take":
        return _("Take with {meld}", meld=text)
    return _("Meld {cards}", cards=text)


def _take(offer: Offer, turn: TurnView, _: Translator) -> str:
    melds, points = _melds_of(offer), worth(offer.moves)
    if len(melds) == 1:
        return _("Take with {meld}", meld=by_its_ends(meld_text(melds[0])))
    if offer.kind == "take" and not turn.menu:
        return _("Take with {n} melds · +{points}", n=len(melds), points=points)
    # Among other takes, by the meld that tells it from them.
    top = turn.drafted.board.pile[-1]
    meld = offer.cards or next(meld for meld in melds if top in meld)
    return _("Take with {meld}", meld=by_its_ends(meld_text(meld), 4)) + f" … · +{points}"


def _action(offer: Offer, turn: TurnView, _: Translator) -> str:
    picked = by_its_ends(faces(turn.picked))
    match offer.kind:
        case "begin_take":
            return _("Take pile ({n})", n=len(turn.drafted.board.pile))
        case "take" | "ready_take":
            return _take(offer, turn, _)
        case "meld":
            return _("Meld {cards}", cards=by_its_ends(meld_text(offer.cards)))
        case "stage":
            meld, total = (
                by_its_ends(meld_text(offer.cards)),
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
            card = faces(offer.moves[0].spent)
            if turn.menu == "discard":
                return _("Yes, discard {card}", card=card)
            return _("Discard {card}", card=card)
    return _(_PLAIN[offer.kind])


def _addition(offer: Offer, turn: TurnView, _: Translator) -> str:
    added = [move for move in offer.moves if isinstance(move, Add)]
    placed = {move.number: _placed(offer, turn, move.number) for move in added}
    if len(placed) > 1:
        return ", ".join(f"{cards} → {number}" for number, cards in placed.items())
    ((number, cards),) = placed.items()
    if not turn.menu:
        return _("Add {cards} to {n}", cards=by_its_ends(cards, 3), n=number)
    meld = turn.drafted.board.melds[number - 1]
    if meld.start is None:
        target = _("set of {rank}", rank=RANK_NAMES[rank_of(meld.natural)])
    else:
        ends = stands_for(meld.cards, meld.start)
        target = f"{FACES[ends[0]]}–{FACES[ends[-1]]}"
    return f"{cards if turn.menu == 'readings' else by_its_ends(cards, 3)} → {number}) {target}"


def _placed(offer: Offer, turn: TurnView, number: int) -> str:
    """The cards that go to one meld, with what each wild will stand for in a run."""
    new = (move for move in offer.moves if isinstance(move, Lay))
    before = turn.drafted.after(*new).board.melds[number - 1]
    after = turn.drafted.after(*offer.moves).board.melds[number - 1]
    if before.start is None or after.start is None:
        return faces(after.cards[len(before.cards) :])
    low = before.start - after.start
    pairs = list(zip(after.cards, stands_for(after.cards, after.start), strict=True))
    return with_meanings(*zip(*pairs[:low], *pairs[low + len(before.cards) :], strict=True))
