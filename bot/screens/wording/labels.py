"""The label of each action button: it says what the button will do."""

from typing import assert_never

from bot.i18n.translator import Translator
from bot.rhum.cards import Cards, points
from bot.rhum.faults import N_
from bot.rhum.moves import Add, Lay, Take
from bot.rhum.search import worth
from bot.screens.wording.melds import to_this_meld
from bot.screens.wording.phrases import (
    added_cards,
    by_its_ends,
    meld_cards,
    meld_text,
    melds_text,
    row,
)
from bot.screens.wording.text import Text, fill, joined
from bot.table.views import Offer, TurnView

IDEAS = {
    # Translators: this and the next three are buttons that suggest a move, up to 24 letters. To
    # close is to play one's last card.
    "close": N_("Close the hand"),
    # Translators: a button: first melds that are worth 150 points.
    "opening": N_("Open with 150"),
    "melds": N_("Best melds"),
    # Translators: a button: add every card that fits my side's melds.
    "additions": N_("All additions"),
}
_TOOLS = {
    # Translators: a button, up to 11 letters. It lists suggested moves.
    "ideas": N_("Ideas"),
    # Translators: a button, up to 11 letters. It takes back the cards that I have just laid.
    "undo": N_("Undo"),
    "clear": N_("Clear"),
    "back": N_("« Back"),
}


def label(
    offer: Offer, turn: TurnView, _: Translator, brief: bool = False, numbered: bool = True
) -> Text:
    """An offer's label. `brief` is for half a row, and leaves out the cards ticked just above.

    `numbered` says whether the face shows the melds' numbers. One that does not asks for `brief`.
    """
    if offer.is_other_ways:
        # Translators: a button, up to 16 letters. To lay the same cards.
        return (_("Other ways …"),)
    if offer.is_split:
        return (_split(offer, turn, _, brief),)
    gain = f" · +{worth(offer.moves)}"
    if brief:
        short = _brief(offer, turn, _, numbered)
        if turn.closes(offer):
            return ("🏁 ", *short)
        return (*short, gain) if offer.moves and offer.kind != "add" else short
    reading = turn.menu == "readings" and offer.kind in ("meld", "take", "stage")
    text = _reading(offer, turn, _) if reading else _action(offer, turn, _)
    if offer.kind == "idea" and offer.detail == "close":
        return ("🏁 ", *text, gain)
    if turn.closes(offer):
        # Translators: {action} is a whole button, like "Discard 7♥", and the move also closes the
        # hand. If "and" would need another form of it, write "🏁 {action} · " and a word for
        # closing.
        return fill(_("🏁 {action} and close"), action=text)
    if offer.kind in ("meld", "add", "lay_all", "idea") and not (offer.kind == "add" and turn.menu):
        return (*text, gain)
    return text


def _split(offer: Offer, turn: TurnView, _: Translator, brief: bool) -> str:
    """A split's label. It has no room for the cards, so the message shows them."""
    if turn.menu == "split":
        return _("Way {n}", n=turn.offers.index(offer) + 1)
    if offer.kind == "stage":
        # Translators: a button, up to 20 letters. The melds wait until the opening or the take is
        # complete.
        return _("Set these aside")
    # Translators: a button, up to 18 letters. Take the pile with the selected cards. The next lays
    # them.
    text = _("Take with these") if turn.taking else _("Lay these")
    if turn.closes(offer):
        return f"🏁 {text}" if brief else _("🏁 {action} and close", action=text)
    return text if brief and turn.taking else f"{text} · +{worth(offer.moves)}"


def parts_of(offer: Offer, turn: TurnView, _: Translator, numbered: bool = True) -> list[Text]:
    """Each new meld of a split, and each meld's additions."""
    melds, additions = _melds_of(offer)[len(turn.staged) :], _additions(offer, turn, _, numbered)
    return [
        *map(meld_text, melds),
        *(_placed(joined(" ", cards), to, _) for cards, to in additions),
    ]


def cards_of_parts(offer: Offer, turn: TurnView) -> tuple[Cards, ...]:
    """The cards of each of `parts_of`."""
    added: dict[int, Cards] = {}
    for move in offer.moves:
        if isinstance(move, Add):
            added[move.number] = added.get(move.number, ()) + move.cards
    return (*_melds_of(offer)[len(turn.staged) :], *added.values())


def _brief(offer: Offer, turn: TurnView, _: Translator, numbered: bool) -> Text:
    if offer.kind == "add" and isinstance(move := offer.moves[0], Add):
        to_meld = to_this_meld(turn.drafted.board, move.number, _, numbered)
        # Translators: a button, up to 18 letters. {to_meld} is a whole phrase, like "to the
        # kings".
        return fill(_("Add {to_meld}"), to_meld=to_meld)
    if offer.kind == "choose_add":
        return (_("Add …"),)
    # Translators: a button, up to 12 letters. A verb: lay the selected cards as a new meld.
    return (_("Meld") + (" …" if offer.kind == "choose_meld" else ""),)


def _melds_of(offer: Offer) -> tuple[Cards, ...]:
    move = offer.moves[0] if offer.moves else None
    return move.melds if isinstance(move, Take | Lay) else offer.melds


def _reading(offer: Offer, turn: TurnView, _: Translator) -> Text:
    """One meaning of a typed move, named by the melds in which it differs from the others."""
    melds, readings = _melds_of(offer), list(filter(None, map(_melds_of, turn.offers)))
    own = [meld for meld in melds if any(meld not in other for other in readings)] or melds
    text = (*melds_text(own), " …") if len(own) < len(melds) else melds_text(own)
    if offer.kind == "take":
        # Translators: a button: take the pile by laying this meld, shown as cards. Up to 12
        # letters of words.
        return fill(_("Take with {meld}"), meld=text)
    # Translators: a button. A verb, up to 12 letters, and cards as symbols.
    return fill(_("Meld {cards}"), cards=text)


def _take(offer: Offer, turn: TurnView, _: Translator) -> Text:
    melds, points = _melds_of(offer), worth(offer.moves)
    if len(melds) == 1:
        return fill(_("Take with {meld}"), meld=by_its_ends(meld_cards(melds[0])))
    if offer.kind == "take" and not turn.menu:
        # Translators: a button, up to 32 letters. Take the pile by laying so many melds.
        text = _.ngettext(
            "Take with {n} meld · +{points}",
            "Take with {n} melds · +{points}",
            len(melds),
            points=points,
        )
        return (text,)
    # Among other takes, it is named by the meld that tells it from them.
    top = turn.drafted.board.pile[-1]
    meld = by_its_ends(meld_cards(offer.cards or next(meld for meld in melds if top in meld)), 4)
    return (*fill(_("Take with {meld}"), meld=meld), f" … · +{points}")


def _stage(offer: Offer, turn: TurnView, _: Translator) -> Text:
    me, meld = turn.drafted.me, by_its_ends(meld_cards(offer.cards))
    total = turn.staged_worth + points(offer.cards)
    if me.opened or total >= me.needs:
        # Translators: a button, with cards as symbols. Up to 14 letters of words.
        return fill(_("Set aside {meld}"), meld=meld)
    # Translators: a button. Meld is a verb; {worth} and {need} are the opening's points.
    return fill(_("Meld {meld} · {worth} of {need}"), meld=meld, worth=total, need=me.needs)


def _action(offer: Offer, turn: TurnView, _: Translator) -> Text:
    text: Text | str
    match offer.kind:
        case "draw":
            # Translators: a button, up to 16 letters. Draw two cards from the stock.
            text = _("Draw two")
        case "begin_take":
            # Translators: a button, up to 20 letters. Take all {n} discards.
            text = _("Take pile ({n})", n=len(turn.drafted.board.pile))
        case "take" | "ready_take":
            text = _take(offer, turn, _)
        case "meld":
            text = fill(_("Meld {cards}"), cards=by_its_ends(meld_cards(offer.cards)))
        case "stage":
            text = _stage(offer, turn, _)
        case "add":
            text = _addition(offer, turn, _)
        case "split" | "choose_split":
            text = _split(offer, turn, _, brief=False)
        case "choose_meld" | "choose_add":
            template = (
                # Translators: a button, with cards as symbols. Up to 14 letters of words.
                _("Add {cards} …") if offer.kind == "choose_add" else _("Meld {cards}") + " …"
            )
            text = fill(template, cards=by_its_ends([(card,) for card in turn.picked]))
        case "lay_all":
            # Translators: a button, up to 14 letters. It lays every meld and addition that it can
            # find.
            text = _("Lay all")
        case "idea":
            text = _(IDEAS[offer.detail])
        case "discard" | "ask_discard":
            # Translators: a button, with cards as symbols. Up to 14 letters of words.
            template = _("Yes, discard {card}") if turn.menu == "discard" else _("Discard {card}")
            text = fill(template, card=row(offer.moves[0].spent))
        case "ideas" | "undo" | "clear" | "back":
            text = _(_TOOLS[offer.kind])
        case _:
            assert_never(offer.kind)
    return (text,) if isinstance(text, str) else text


def _addition(offer: Offer, turn: TurnView, _: Translator) -> Text:
    additions = _additions(offer, turn, _, numbered=True)
    if len(additions) > 1:
        return joined(", ", (_placed(joined(" ", cards), to, _) for cards, to in additions))
    ((cards, to_meld),) = additions
    shown = joined(" ", cards) if turn.menu == "readings" else by_its_ends(cards, 3)
    if turn.menu:
        return _placed(shown, to_meld, _)
    # Translators: a button: "Add K♥ to the kings". Keep it short.
    return fill(_("Add {cards} {to_meld}"), cards=shown, to_meld=to_meld)


def _placed(cards: Text, to_meld: Text, _: Translator) -> Text:
    # Translators: where cards are added: "K♥ to the kings".
    return fill(_("{cards} {to_meld}"), cards=cards, to_meld=to_meld)


def _additions(
    offer: Offer, turn: TurnView, _: Translator, numbered: bool
) -> list[tuple[list[Text], Text]]:
    """For each meld that is added to: the cards, and the meld's name."""
    numbers = dict.fromkeys(move.number for move in offer.moves if isinstance(move, Add))
    if not numbers:
        return []
    new = (move for move in offer.moves if isinstance(move, Lay))
    before, after = turn.drafted.after(*new).board, turn.drafted.after(*offer.moves).board
    return [(added_cards(before, after, n), to_this_meld(before, n, _, numbered)) for n in numbers]
