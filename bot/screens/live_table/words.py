"""The page's own words, from the same catalogues as the chat's, and the names of the cards."""

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.rhum.cards import JOKER, NAMES, RANK_NAMES, Card, is_red_three, is_wild, rank_of, suit_of
from bot.rhum.faults import N_
from bot.screens.live_table.lobby import WORDS as LOBBY_WORDS
from bot.table.feedback import Say

REACTIONS = ("👍", "👏", "😂", "😮", "😭", "🤔")
# A reaction's index runs through the emoji, and then through these.
PHRASES = (
    N_("Well played!"),
    N_("Thanks, partner!"),
    N_("Sorry!"),
    N_("What luck!"),
    N_("One moment…"),
    N_("Good game!"),
)
_WORDS = {
    "connecting": N_("Connecting…"),
    "offline": N_("No connection. Trying again…"),
    "retry": N_("Try again"),
    "close": N_("Close"),
    "cancel": N_("Cancel"),
    "menu": N_("Menu"),
    "hand_n": N_("Hand {n}"),
    "you": N_("You"),
    "us": N_("Us"),
    "them": N_("Them"),
    "partner": N_("partner"),
    "your_turn": N_("Your turn"),
    "not_your_turn": Say.NOT_YOUR_TURN.value,
    "on_turn": N_("on turn"),
    "cards_held": N_("cards held: {n}"),
    "your_cards": N_("Your cards"),
    "keys": N_(
        "Arrow keys go from card to card, Space picks one, and Shift with an arrow moves it."
    ),
    "stock": N_("Stock: {n}"),
    "last_card": N_("The stock's last card: {card}."),
    "pile": N_("Pile: {cards}"),
    "pile_title": N_("The pile, top card last"),
    "pile_empty": N_("Pile: empty"),
    "laid": N_("points laid: {n}"),
    "meld_of": N_("{name}: {cards}"),
    "stands_for": N_("{card}, standing for: {other}"),
    "new_meld": N_("New meld"),
    "just_drawn": N_("just drawn"),
    "from_pile": N_("from the pile"),
    "sort": N_("Sort"),
    "unsort": N_("My order"),
    "clear": N_("Clear"),
    "pick_first": Say.PICK_CARDS.value,
    "which": N_("Which do you mean?"),
    "take_which": N_("Choose a meld …"),
    "add_where": N_("Add …"),
    "no_undo": N_("A take cannot be undone."),
    "score": N_("Score"),
    # The columns of a hand's sheet.
    "col_laid": N_("Laid"),
    "col_caught": N_("In hand"),
    "col_bonus": N_("Bonus"),
    "col_hand": N_("Points"),
    "closed": N_("Closed"),
    "in_hand": N_("Closed in hand!"),
    "stock_out": N_("Out of cards"),
    "winners": N_("Result"),
    "well_played": N_("Congratulations!"),
    "last_hand": N_("Last hand"),
    "pack": N_("The pack: how many cards to lift"),
    "deals": N_("{name} draws the highest card, and deals."),
    "deals_after_tie": N_("{name} wins a second draw, and deals."),
    "keeps": N_("A lucky cut for {name}!"),
    "you_keep": N_("A lucky cut for you!"),
    "keeps_none": N_("Nothing to keep from this cut."),
    "kept": N_("kept"),
    "under_stock": N_("under the stock"),
    "first_turn": N_("The deal"),
    "previous_turn": N_("Previous turn"),
    "next_turn": N_("Next turn"),
    "last_turn": N_("The end"),
    "sound": N_("Sound"),
    "large": N_("Large cards"),
    "calm": N_("Calmer pace"),
    "total": N_("Total"),
    "to_go": N_("To go"),
    "history": N_("History"),
    "rules": N_("Rules"),
    "how": N_("How to play here"),
    "how_text": N_(
        "Tap cards to pick them: the places where they can go light up. Then tap a place or a "
        "button, or drag the cards there.\n"
        "For a new meld, put cards on +, together or one at a time.\n"
        "Tap the stock to draw, and the pile to read it or take it.\n"
        "Drag a card to the pile to discard it. Until you let go, you can bring it back.\n"
        "Drag a card along your hand to move it, at any time.\n"
        "Dashed melds are hidden from the others until you discard, and Undo takes them back.\n"
        "★ marks a wild, 100 a red three, and an orange tab a card laid in the last round."
    ),
    "history_of": N_("History of hand {n}"),
    "review": N_("🎓 Review"),
    "review_of": N_("Review of hand {n}"),
    "reviewing": Say.REVIEWING.value,
    "try_it": N_("🎯 Try it"),
    "back": N_("« Back"),
    "next": N_("Next »"),
    "step_through": N_("⏯ Step through"),
    "rerun": N_("🔁 Play this deal again"),
    "go_there": N_("Go there"),
    "other_table": N_("Another table of yours"),
    "clock": N_("Change the clock"),
    "votes": N_("Open votes"),
    "clock_now": N_("Now: {clock}. The players vote on a change."),
    "react": N_("React"),
    "mute": N_("Mute reactions"),
    "time_left": N_("Time left"),
    # Why the page is not shown.
    "stranger": N_("Open the table with its button, in your chat with the bot."),
    "elsewhere": N_("The table is open in too many other places."),
    "tested": N_("The live table works. Close it to read the self-test's report."),
}
# These come inside the page itself, for when nothing else loads.
_STARTUP_WORDS = {
    **{key: _WORDS[key] for key in ("connecting", "offline", "retry")},
    "failed": N_("The table does not work just now. You can go on playing in the chat."),
    "too_old": N_(
        "This device is too old for the table. Update iOS, Android System WebView or your "
        "browser. You can go on playing in the chat."
    ),
    "to_chat": N_("Play in the chat"),
}
_OF_SUIT = (
    N_("{rank} of spades"),
    N_("{rank} of hearts"),
    N_("{rank} of diamonds"),
    N_("{rank} of clubs"),
)
_COURTS = {
    11: N_("jack"),
    12: N_("queen"),
    13: N_("king"),
    14: N_("ace"),
}


class Face(Struct, frozen=True):
    rank: str  # empty for a joker
    suit: int
    wild: bool
    hundred: bool
    name: str  # as it is read aloud


class Words(Struct, frozen=True):
    texts: dict[str, str]
    faces: dict[Card, Face]
    reactions: tuple[str, ...]
    phrases: tuple[str, ...]


def words(_: Translator) -> Words:
    texts = {key: _(text) for key, text in (_WORDS | LOBBY_WORDS).items()}
    faces = {card: _face(card, _) for card in NAMES}
    return Words(texts, faces, REACTIONS, tuple(map(_, PHRASES)))


def startup_words(_: Translator) -> dict[str, str]:
    return {key: _(text) for key, text in _STARTUP_WORDS.items()}


def _face(card: Card, _: Translator) -> Face:
    if card == JOKER:
        return Face("", 0, True, False, _("joker"))
    rank, suit = rank_of(card), suit_of(card)
    name = _(_OF_SUIT[suit], rank=_(_COURTS[rank]) if rank in _COURTS else rank)
    name = _("{card}, wild", card=name) if is_wild(card) else name
    return Face(RANK_NAMES[rank], suit, is_wild(card), is_red_three(card), name)
