"""The lobby on the page: its chairs, what a touch on each does, and its own words."""

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.rhum.faults import N_
from bot.screens.audience import Audience
from bot.screens.links import app_link, join_start, share_link
from bot.screens.live_table.controls import Button
from bot.screens.wording.names import plain_names, plain_place, side_names
from bot.screens.wording.phrases import LEVEL_NAMES, turn_time_text
from bot.screens.wording.rules import changed, rule_text
from bot.table.views import SEATS, TableView

SHOWN_WAITING = 4
WORDS = {
    # Translators: read aloud, for the lobby's four seats.
    "chairs": N_("The chairs"),
    # Translators: a button on an empty chair, after a plus sign. Up to 10 letters.
    "add_computer": N_("Computer"),
    "invite": N_("Invite a friend"),
    "choose_seat": N_("Take a seat"),
    "seat_terms": N_(
        "Choose a seat. You get its cards and its score. The match counts for you if you play "
        "half of that seat's turns."
    ),
    "no_calls": N_("🔕 I cannot tell you when it is your turn"),
    "no_calls_text": N_(
        "Unless you let me write to you, you get no word of your turn, a vote or a free seat, "
        "and you cannot play in the chat.\n"
        "You can still play here. Your clock waits until you look, but after ten minutes, or "
        "the turn's time if that is longer, the computer minds your seat until you are back."
    ),
    # Translators: a button, up to 28 letters.
    "allow": N_("Allow messages"),
    "open_chat": N_("Open our chat"),
    # Translators: a button, up to 28 letters.
    "play_here": N_("Play without messages"),
    # Translators: in the page's menu: it leads to the list of my tables.
    "other_games": N_("Other games"),
    "tagline": N_("The Italian rummy, for two to four"),
    "quick_hand": N_("A quick hand"),
    "quick_hand_text": N_("One hand against computers, dealt at once"),
    # Translators: the tutorial: one deal, with each move explained. It also fills {place}.
    "guided_hand": N_("Guided hand"),
    "daily": N_("The day's deal"),
    # Translators: under "The day's deal".
    "daily_text": N_("One hand, one try"),
    "guided_hand_text": N_("New to Rhum? Learn it in about three minutes"),
    "your_tables": N_("Your tables"),
    "no_tables": N_(
        "No game is on. To play with friends, send /newgame in a group, or /friends to me."
    ),
}


class Chair(Struct, frozen=True):
    seat: int | None  # of whoever sits in it
    own: bool
    ours: bool  # the reader's own, or their partner's
    note: str
    touch: Button | None  # what a touch on an empty one does
    add: Button | None  # puts a computer in it
    options: tuple[Button, ...]  # what a touch on any other offers


class Lobby(Struct, frozen=True):
    chairs: tuple[Chair, ...]  # round the table, in the order of play
    sides: str
    terms: tuple[str, ...]  # of the match, and who waits
    invite: str  # a link that asks whom to invite. Empty if the reader cannot


def lobby_of(view: TableView, audience: Audience) -> Lobby | None:
    if view.phase != "lobby":
        return None
    _, options = audience.translator, view.options
    chairs = tuple(_chair(chair, view, _) for chair in range(SEATS))
    length = [rule_text(options.rules, "target", _)]
    length += [f"⏱ {turn_time_text(options.clock, _)}"] if options.clock else []
    rules = [rule_text(options.rules, n, _) for n in changed(options.rules) if n != "target"]
    terms = [" · ".join(length), *rules]
    if view.queue:
        names = ", ".join(plain_names(view.queue[:SHOWN_WAITING], audience))
        terms += [
            _("⏳ Next to play: {names}", names=names + " …" * (len(view.queue) > SHOWN_WAITING))
        ]
    return Lobby(chairs, _sides(view, audience), tuple(terms), _invitation(view, audience))


def _chair(chair: int, view: TableView, _: Translator) -> Chair:
    mine = None if view.seat is None else view.chairs[view.seat]
    opposite = mine is not None and abs(chair - mine) == 2
    # Translators: a button for a chair in the lobby.
    come = Button("sit" if mine is None else "change_chair", _("Sit here"), chair)
    if chair not in view.chairs:
        add = None if mine is None else Button("add_computer", _("Add computer"), chair)
        return Chair(None, False, False, "", come, add, ())
    index, partner = view.chairs.index(chair), opposite and len(view.seats) == SEATS
    seat, options = view.seats[index], list[Button]()
    # Translators: under the reader's own name, up to 10 letters.
    notes = [_("you")] if chair == mine else [_("partner")] * partner
    if seat.person is None:
        notes.append(_(LEVEL_NAMES[seat.level]))
        options = [come, *(_for_computer(-1 - seat.who, seat.level, _) if mine is not None else ())]
    elif chair == mine:
        # Translators: a button, up to 12 letters. I give up my seat.
        options = [Button("leave", _("Leave"), 0)] if view.listed("leave") else []
    elif mine is not None:
        # Translators: a button for a chair in the lobby.
        options = [Button("change_chair", _("Swap chairs"), chair)]
    own = chair == mine
    return Chair(index, own, own or partner, " · ".join(notes), None, None, tuple(options))


def _for_computer(robot: int, level: str, _: Translator) -> list[Button]:
    others = {other: _(name) for other, name in LEVEL_NAMES.items() if other != level}
    # Translators: a button: {level} is "easy", "normal" or "hard".
    levels = [Button(key, _("Level: {level}", level=name), robot) for key, name in others.items()]
    return [*levels, Button("remove_computer", _("Remove"), robot)]


def _sides(view: TableView, audience: Audience) -> str:
    _ = audience.translator
    if len(view.seats) == SEATS:
        first, second = side_names(plain_names(view.who, audience))
        return _("{first} against {second}", first=first, second=second)
    if len(view.seats) == SEATS - 1:
        return _("Three play each for themselves. A fourth makes it two against two.")
    return _("Two to four can play. With four, partners sit opposite each other.")


def _invitation(view: TableView, audience: Audience) -> str:
    if view.kind.solo or view.seat is None:
        return ""
    _, start = audience.translator, audience.circle_start or join_start(view.id, audience.invite)
    link = app_link(audience.bot, start) if audience.main_app else audience.link(start)
    if view.kind.chatless:
        # Translators: a player sends this to a friend.
        return share_link(link, _("Come and play Rhum with me!"))
    # Translators: {place} is a title, which cannot be declined.
    text = _(
        "Come and play Rhum! The table is for members of {place}.",
        place=plain_place(view, audience),
    )
    return share_link(link, text)
