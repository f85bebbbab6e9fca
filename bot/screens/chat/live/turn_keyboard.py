"""The keyboard of a player's own turn.

Telegram anchors a keyboard at its bottom, so there are three rows under the cards all through a
turn, and a button with nothing to do stays in its place. Draw and Discard are in different rows,
and so are Meld and Lay all, since one comes straight after the other.
"""

from collections import Counter

from bot.i18n.translator import Translator
from bot.screens.chat.callback_data import CardTap, OfferTap, PageTap, Tap
from bot.screens.chat.live.seat import history_button, sort_button
from bot.screens.chat.screen import Button, Keyboard, Style, button, in_rows
from bot.screens.wording.labels import label
from bot.screens.wording.phrases import MARKED, by_its_ends, hollow, in_order
from bot.screens.wording.text import as_plain
from bot.table.people import HandOrder
from bot.table.views import LAYING, Offer, TableView, TurnView

CARDS_A_PAGE, CHOICES_A_PAGE = 30, 8
_COPIES = {1: "", 2: "²", 3: "³", 4: "⁴"}
_GREEN = (*LAYING, "lay_all", "idea", "ready_take", "begin_take")
_STYLES: dict[str, Style] = dict.fromkeys(_GREEN, "success")
_STYLES |= {"draw": "primary", "discard": "danger", "ask_discard": "danger"}


def turn_keyboard(view: TableView, turn: TurnView, order: HandOrder, _: Translator) -> Keyboard:
    def pressing(name: str, text: str, style: Style | None = None) -> Button:
        return _button(text, OfferTap(view.id, view.turn, turn.revision, name), style)

    def of(*kinds: str) -> list[Button]:
        offers = [offer for offer in turn.offers if offer.kind in kinds]
        # Meld and Add may share a row, and then each has half of it.
        brief = not turn.menu and kinds == LAYING and len(offers) > 1
        return [
            pressing(offer.name, as_plain(label(offer, turn, _, brief)), _style(offer))
            for offer in offers
        ]

    if turn.menu:
        choices = [[choice] for choice in of(*LAYING, "idea", "discard", "ask_discard")]
        pages = [choices[i : i + CHOICES_A_PAGE] for i in range(0, len(choices), CHOICES_A_PAGE)]
        if turn.menu == "split":
            pages = [in_rows(of(*LAYING), 4)]
        return [*_page(view, turn, pages or [[]], _), of("back")]

    def idle(name: str, text: str) -> list[Button]:
        return [pressing(name, f"· {text} ·")]

    hints = view.options.ideas
    tools = [
        pressing("undo", _("Undo")),
        pressing("clear", _("Clear")),
        sort_button(view, order, _),
    ]
    tools += [pressing("ideas", _("Ideas"))] * (hints and not view.kind.guided)
    tools += [] if view.kind.guided else [history_button(view, _)]
    if not turn.picking:
        then = idle("discard", _("Then meld, and discard"))
        return [of("draw", "begin_take"), tools, then]
    cards = _cards(view, turn, order, _)
    laying = of(*LAYING) or idle("meld", _no_meld(turn, _))
    if turn.taking:
        # Above the cards, so that they can go as soon as the player picks their own.
        ready = [] if turn.picked else [[take] for take in of("ready_take")]
        return [*ready, *cards, laying, tools, of("back")]
    lay_all = (of("lay_all") or idle("lay_all", _no_lay_all(view, turn, _))) if hints else []
    discard = of("discard", "ask_discard") or idle("discard", _no_discard(turn, _))
    return [*cards, laying, tools, lay_all + discard]


def _button(text: str, tap: Tap, style: Style | None) -> Button:
    return button(hollow(text) if style else text, tap, style)


def _style(offer: Offer) -> Style | None:
    return None if offer.is_other_ways else _STYLES.get(offer.kind)


def _no_lay_all(view: TableView, turn: TurnView, _: Translator) -> str:
    if need := turn.drafted.me.still_needs:
        return _("Short of {n}", n=need)
    return _("Not in this step") if view.kind.guided else _("Nothing to lay")


def _no_meld(turn: TurnView, _: Translator) -> str:
    if turn.off_script == "meld":
        return _("A meld, but not this step's")
    if turn.off_script == "add":
        return _("It fits, but not in this step")
    if 0 < len(turn.loose) < len(turn.picked):
        loose = by_its_ends([(card,) for card in turn.loose], 3)
        return _("No place yet for {cards}", cards=as_plain(loose))
    return _("Not a meld yet") if len(turn.picked) > 1 else _("Pick cards to meld")


def _no_discard(turn: TurnView, _: Translator) -> str:
    if turn.staged:
        return _("Finish, or Undo")
    if turn.guidance and len(turn.picked) == 1:
        return _("Not this card")
    return _("Pick 1 to discard")


def _cards(view: TableView, turn: TurnView, order: HandOrder, _: Translator) -> Keyboard:
    held, picked = Counter(turn.pickable), turn.picked
    new = turn.drafted.board.pile if turn.taking else turn.fresh

    buttons = []
    for card in dict.fromkeys(in_order(turn.places, order)):
        tap, ticks = CardTap(view.id, view.turn, card), picked.count(card)
        if not held[card]:
            buttons.append(button("·", tap))  # a card that is laid leaves a gap
            continue
        text = "✓" * ticks + MARKED[card] + _COPIES[held[card] if ticks < 2 else 1]
        style: Style | None = "primary" if ticks else "success" if card in new else None
        buttons.append(_button(text, tap, style))
    if len(buttons) <= CARDS_A_PAGE:
        return _even_rows(buttons, -(-len(buttons) // (5 if len(buttons) <= 25 else 6)))
    half = -(-len(buttons) // 2)
    rows = -(-half // 6)
    return _page(
        view, turn, [_even_rows(buttons[:half], rows), _even_rows(buttons[half:], rows)], _
    )


def _even_rows(buttons: list[Button], rows: int) -> Keyboard:
    """Telegram stretches each row, so a short last row would have huge cards."""
    ends = [-(-len(buttons) * row // rows) for row in range(1, rows + 1)]
    return [buttons[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _page(view: TableView, turn: TurnView, pages: list[Keyboard], _: Translator) -> Keyboard:
    if len(pages) == 1:
        return pages[0]
    page = turn.page % len(pages)
    more = PageTap(view.id, view.turn, (page + 1) % len(pages))
    return [
        *pages[page],
        [button(_("More »  ({n} of {pages})", n=page + 1, pages=len(pages)), more)],
    ]
