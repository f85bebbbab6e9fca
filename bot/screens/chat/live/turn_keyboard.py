"""The keyboard of a player's own turn.

Telegram anchors a keyboard at its bottom. So there is one row under the cards all through a turn,
and the buttons that lay cards, which come and go, are above them. Discard is never among those.
"""

from collections import Counter

from bot.i18n.translator import Translator
from bot.screens.chat.callback_data import CardTap, OfferTap, PageTap, TakeBackTap, Tap
from bot.screens.chat.live.seat import history_button, sort_button
from bot.screens.chat.screen import Button, Keyboard, Style, button, in_rows
from bot.screens.wording.labels import label
from bot.screens.wording.phrases import MARKED, hollow, in_order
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

    tools = [*of("undo"), *of("clear"), sort_button(view, order, _)]
    history = [] if view.kind.guided else [history_button(view, _)]
    if not turn.picking:
        # Draw is in the bottom row, where no card comes up after it.
        return [tools + history, of("draw", "begin_take")]
    cards, laying = _cards(view, turn, order, _), of(*LAYING)
    if turn.taking:
        ready = [] if turn.picked else [[take] for take in of("ready_take")]
        return [row for row in (*ready, laying, *cards, _fitting(of("back") + tools)) if row]
    # Above several picked cards, a green button would seem to lay those.
    lay_all = of("lay_all") if len(turn.picked) < 2 else []
    above = laying or (lay_all and lay_all + of("ideas"))
    below = _fitting(tools + history)
    if discard := of("discard", "ask_discard"):
        # The label of a discard that closes needs the whole row.
        below = discard if len(turn.drafted.cards) == 1 else of("clear") + discard
    return [row for row in (above, *cards, below) if row]


def _fitting(tools: list[Button]) -> list[Button]:
    """A fourth button, which only picked cards bring, would cut "Deseleziona" at 360 px."""
    return tools[:3]


def card_rows(places: int) -> int:
    """The rows that so many different cards take. More than a page take half each, and a pager."""
    if places > CARDS_A_PAGE:
        return -(-places // 12) + 1
    return -(-places // (5 if places <= 25 else 6))


def _button(text: str, tap: Tap, style: Style | None) -> Button:
    return button(hollow(text) if style else text, tap, style)


def _style(offer: Offer) -> Style | None:
    return None if offer.is_other_ways else _STYLES.get(offer.kind)


def _cards(view: TableView, turn: TurnView, order: HandOrder, _: Translator) -> Keyboard:
    held, picked = Counter(turn.pickable), turn.picked
    new = turn.drafted.board.pile if turn.taking else turn.fresh

    buttons = []
    for card in dict.fromkeys(in_order(turn.places, order)):
        tap, ticks = CardTap(view.id, view.turn, card), picked.count(card)
        if not held[card]:
            # A card that is laid keeps its place, so that the others keep theirs.
            buttons.append(button("↶", TakeBackTap(view.id, view.turn, turn.revision, card)))
            continue
        text = "✓" * ticks + MARKED[card] + _COPIES[held[card] if ticks < 2 else 1]
        style: Style | None = "primary" if ticks else "success" if card in new else None
        buttons.append(_button(text, tap, style))
    if len(buttons) <= CARDS_A_PAGE:
        return _even_rows(buttons, card_rows(len(buttons)))
    half, rows = -(-len(buttons) // 2), card_rows(len(buttons)) - 1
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
        # Translators: a button: the next page of cards or of moves.
        [button(_("More »  ({n} of {pages})", n=page + 1, pages=len(pages)), more)],
    ]
