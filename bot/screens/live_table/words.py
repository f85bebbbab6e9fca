"""The page's own words, from the same catalogues as the chat's, and the names of the cards."""

from msgspec import Struct

from bot.i18n.translator import Translator, translator_for
from bot.rhum.cards import JOKER, NAMES, RANK_NAMES, Card, is_red_three, is_wild, rank_of, suit_of
from bot.rhum.faults import N_
from bot.screens.live_table.lobby import WORDS as LOBBY_WORDS
from bot.table.feedback import Say

REACTIONS = ("👍", "👏", "😂", "😮", "😭", "🤔")
# A reaction's index runs through the emoji, and then through these.
PHRASES = (
    # Translators: this and the next five are sent by one player to the others, in up to 20
    # letters. Guess the gender of neither.
    N_("Well played!"),
    N_("Thanks, partner!"),
    N_("Sorry!"),
    N_("What luck!"),
    N_("One moment…"),
    # Translators: said when the match is over.
    N_("Good game!"),
)
_WORDS = {
    "connecting": N_("Connecting…"),
    "offline": N_("No connection. Trying again…"),
    # Translators: a button, up to 16 letters.
    "retry": N_("Try again"),
    "close": N_("Close"),
    "cancel": N_("Cancel"),
    "menu": N_("Menu"),
    # Translators: which deal of the match.
    "hand_n": N_("Hand {n}"),
    # Translators: names the reader's score, up to 8 letters.
    "you": N_("You"),
    # Translators: names a pair's score, up to 8 letters.
    "us": N_("Us"),
    # Translators: names a pair's score, up to 8 letters.
    "them": N_("Them"),
    # Translators: under the name of the reader's partner, up to 10 letters. Guess no gender.
    "partner": N_("partner"),
    "your_turn": N_("Your turn"),
    "not_your_turn": Say.NOT_YOUR_TURN.value,
    # Translators: read aloud after the name of the player whose turn it is.
    "on_turn": N_("on turn"),
    "cards_held": N_("cards held: {n}"),
    # Translators: the cards that the reader holds.
    "your_cards": N_("Your cards"),
    "keys": N_(
        "Arrow keys go from card to card, Space picks one, and Shift with an arrow moves it."
    ),
    "stock": N_("Stock: {n}"),
    # Translators: it lies face up under the stock. {card} is like "king of hearts".
    "last_card": N_("The stock's last card: {card}."),
    "pile": N_("Pile: {cards}"),
    # Translators: a title above the discards, spread out in order.
    "pile_title": N_("The pile, top card last"),
    "pile_empty": N_("Pile: empty"),
    "laid": N_("points laid: {n}"),
    # Translators: read aloud: whose meld it is, and its cards.
    "meld_of": N_("{name}: {cards}"),
    # Translators: read aloud: a wild, and the card that it replaces. Both are in the nominative.
    "stands_for": N_("{card}, standing for: {other}"),
    "new_meld": N_("New meld"),
    # Translators: read aloud after a card's name, whatever its gender.
    "just_drawn": N_("just drawn"),
    # Translators: read aloud after a card's name, whatever its gender.
    "from_pile": N_("from the pile"),
    "sort": N_("Sort"),
    # Translators: a button, up to 11 letters. It undoes Sort.
    "unsort": N_("My order"),
    # Translators: a button, up to 11 letters. It unselects the cards that I have picked.
    "clear": N_("Clear"),
    "pick_first": Say.PICK_CARDS.value,
    "which": N_("Which do you mean?"),
    # Translators: a button, up to 18 letters. With which to take the pile.
    "take_which": N_("Choose a meld …"),
    # Translators: a button, up to 14 letters. Add cards to a meld on the table: it then asks
    # which.
    "add_where": N_("Add …"),
    "no_undo": N_("A take cannot be undone."),
    "score": N_("Score"),
    # The columns of a hand's sheet.
    # Translators: this and the next three head columns of points, in up to 8 letters: on the
    # table, still held, for closing, and in all.
    "col_laid": N_("Laid"),
    "col_caught": N_("In hand"),
    "col_bonus": N_("Bonus"),
    "col_hand": N_("Points"),
    # Translators: stamped on the table when a player plays their last card. A noun will do.
    "closed": N_("Closed"),
    # Translators: the same stamp, for opening and closing in a single turn.
    "in_hand": N_("Closed in hand!"),
    # Translators: the same stamp, when the stock has run out.
    "stock_out": N_("Out of cards"),
    # Translators: a button, up to 11 letters. It shows who won the match.
    "winners": N_("Result"),
    # Translators: to the winners of the match.
    "well_played": N_("Congratulations!"),
    # Translators: a button, up to 11 letters. It shows the score sheet of the final deal.
    "last_hand": N_("Last hand"),
    # Translators: read aloud, for the pack that is being cut.
    "pack": N_("The pack: how many cards to lift"),
    "deals": N_("{name} draws the highest card, and deals."),
    "deals_after_tie": N_("{name} wins a second draw, and deals."),
    # Translators: names cannot be declined. Guess no gender.
    "keeps": N_("A lucky cut for {name}!"),
    "you_keep": N_("A lucky cut for you!"),
    "keeps_none": N_("Nothing to keep from this cut."),
    # Translators: under a card that the cutter keeps, up to 12 letters.
    "kept": N_("kept"),
    # Translators: under the card that the cut showed, which goes there.
    "under_stock": N_("under the stock"),
    # Translators: the first step of a replay: the cards as they were dealt.
    "first_turn": N_("The deal"),
    "previous_turn": N_("Previous turn"),
    "next_turn": N_("Next turn"),
    # Translators: read aloud, for the button that goes to a replay's last step.
    "last_turn": N_("The end"),
    # Translators: a switch on the page.
    "sound": N_("Sound"),
    # Translators: a switch on the page.
    "large": N_("Large cards"),
    # Translators: a switch on the page.
    "calm": N_("Calmer pace"),
    "total": N_("Total"),
    # Translators: a row of the score: the points still needed to win.
    "to_go": N_("To go"),
    "history": N_("History"),
    "rules": N_("Rules"),
    # Translators: in the page's menu: which taps and drags it takes.
    "how": N_("How to play here"),
    # Translators: keep one tip to a line. Undo is the button's label.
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
    # Translators: a button, up to 14 letters. Play that turn again, to find a better move.
    "try_it": N_("🎯 Try it"),
    "back": N_("« Back"),
    "next": N_("Next »"),
    "step_through": N_("⏯ Step through"),
    # Translators: a button, up to 16 letters.
    "rerun": N_("🔁 Play this deal again"),
    # Translators: a button: to another table at which I sit.
    "go_there": N_("Go there"),
    "other_table": N_("Another table of yours"),
    # Translators: in the page's menu. The clock is the time for a turn.
    "clock": N_("Change the clock"),
    # Translators: in the page's menu: the votes that are under way.
    "votes": N_("Open votes"),
    # Translators: {clock} is the time for a turn, "2 minutes", or "no clock".
    "clock_now": N_("Now: {clock}. The players vote on a change."),
    # Translators: the title above the emoji and phrases that a player can send.
    "react": N_("React"),
    # Translators: a switch on the page.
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
    # Translators: a card's name, in the nominative. {rank} is a number, or jack, queen, king or
    # ace.
    N_("{rank} of spades"),
    N_("{rank} of hearts"),
    N_("{rank} of diamonds"),
    N_("{rank} of clubs"),
)
_COURTS = {
    # Translators: this and the next three fill {rank}, in "{rank} of spades".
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


def startup_words(language: str) -> dict[str, str]:
    _ = translator_for(language, frozenset(_STARTUP_WORDS.values()))
    return {key: _(text) for key, text in _STARTUP_WORDS.items()}


def _face(card: Card, _: Translator) -> Face:
    if card == JOKER:
        return Face("", 0, True, False, _("joker"))
    rank, suit = rank_of(card), suit_of(card)
    name = _(_OF_SUIT[suit], rank=_(_COURTS[rank]) if rank in _COURTS else rank)
    # Translators: read aloud: "2 of spades, wild". Use the noun for a wild card.
    name = _("{card}, wild", card=name) if is_wild(card) else name
    return Face(RANK_NAMES[rank], suit, is_wild(card), is_red_three(card), name)
