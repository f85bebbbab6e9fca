"""Short answers to what someone did: refusals, and a few confirmations."""

from enum import Enum
from typing import Self

from msgspec import Struct

from bot.rhum.cards import Cards
from bot.rhum.faults import N_, Fault
from bot.rhum.moves import Moves


class Counted(str):
    """The singular of a text that counts `{limit}`, with its plural."""

    __slots__ = ("plural",)
    plural: str


def ngettext(one: str, many: str) -> Counted:
    """Mark a text with a count for translation where it is shown. Babel looks for this name."""
    text = Counted(one)
    text.plural = many
    return text


class Say(Enum):
    # Any table
    # Translators: this and the other texts of this file are short answers to a tap or a command,
    # of at most 160 characters. A capitalised word such as Join, Deal or Undo is a button's label.
    OUT_OF_DATE = N_("That button is out of date.")
    NOT_YOURS = N_("That button is not for you.")
    NO_TABLE = N_("No game is on here. /newgame opens one.")
    NO_HAND = N_("You are not in a match. Send /newgame here to practise, or in a group to play.")
    MATCH_ON = N_("A match is already on here. /table shows it, and /endgame ends it.")
    LOBBY_OPEN = N_("A lobby is already open here: join it, or end it with /endgame.")
    NOT_SEATED = N_("You have no seat at this table.")
    NOT_DEALT = N_("The cards have not been dealt yet.")
    UNREADABLE = N_("This table cannot be read any more. /newgame opens another.")
    NOT_SAVED = N_("That could not be saved, so nothing changed. Try again in a moment.")
    BROKEN = N_("Something went wrong on my side. Try again in a moment.")
    TOO_FAST = N_("Too much at once, so that one did not count. Wait a moment.")
    DOUBLE_TAP = N_("A double tap counts once. If you meant this button, tap it again.")
    GROUP_ONLY = N_("Send that command in the group where you play.")
    ADMINS_ONLY = N_("Only a group admin can do that.")
    ANONYMOUS = N_("I cannot tell who an anonymous sender is. Use the buttons instead.")
    ANONYMOUS_JOIN = N_("I cannot seat an anonymous sender. Tap the Join button instead.")
    UNKNOWN_COMMAND = N_("I do not know that command. /help lists them.")
    GROUP_GONE = N_("I cannot write in that group any more.")
    # Translators: a topic of a Telegram forum group.
    TABLE_ELSEWHERE = N_("The table is in another topic: {link}")
    FILE_IN_PRIVATE = N_(
        "I may not send files here, so it goes to you in private, if you have started me."
    )
    EDIT_IGNORED = N_("Editing a message does not take it back. Send a new one.")
    # The lobby and the seats
    # Translators: you now have a seat. Guess no gender.
    JOINED = N_("You are in.")
    # Translators: guess no gender.
    LEFT = N_("You have left the table.")
    # Translators: guess no gender.
    WELCOME_BACK = N_("Welcome back.")
    ALREADY_SEATED = N_("You already have a seat.")
    AWAIT_DEAL = N_("You have a seat in the new lobby. Tap Deal there to begin.")
    TABLE_FULL = N_("All four seats are taken.")
    JOIN_FIRST = N_("Join the table first.")
    TOO_FEW = N_("Rhum needs at least two players. Wait for a friend, or add a computer.")
    NO_PARTNERS = N_("Partners are for four players. Two or three play each for themselves.")
    NO_OPEN_SEAT = N_("No seat is free in this match. /notify tells you of the next one.")
    SEAT_JUST_TAKEN = N_("That seat has just been taken. Choose another.")
    LOBBY_CHANGED = N_("The lobby has just changed. Look again, then tap Deal.")
    # Translators: guess no gender.
    OTHER_SEAT = N_("You have seen another hand of this match, so you cannot take this seat.")
    SEAT_LATER = N_("Seats can be taken from the next hand.")
    # Translators: guess no gender.
    KICKED = N_("An admin has removed you from this table.")
    NOBODY_TO_KICK = N_("Nobody is at the table to be removed.")
    NOT_IN_GROUP = N_("You are no longer in that group. Join it again first.")
    NOT_A_MEMBER = N_("That table is for its group's members. If you are one, tap Join there.")
    START_FIRST = N_("Your cards come in private, so start me there first.")
    LATER_MATCH = N_("There has been another match since that one. Use its Rematch, or /newgame.")
    BAD_LINK = N_("That invitation has expired. Tap Join in the group again.")
    NOT_ON_SHOW = N_(
        "That table has closed, or is for its own members. If it is your group's, tap Join there."
    )
    PRACTICE_ON = N_("You have a game against computers on. Finish it first, or end it.")
    QUEUED = N_("The seats are taken, so you wait to play next.")
    STILL_WAITING = N_("That table is over, and you still wait for the next. /leave stops that.")
    ALREADY_WAITING = N_("You are already waiting to play.")
    LEFT_QUEUE = N_("You are no longer waiting to play.")
    QUEUE_FULL = N_("Too many are waiting already. /notify tells you of the next lobby.")
    # An evening
    # Translators: an evening is a tournament, at several tables.
    EVENING_ON = N_("An evening is on here. /table shows it, /join gets you in, /endgame ends it.")
    EVENING_MOVED = N_("The evening has a new start time. /table shows it.")
    EVENING_SET = N_(
        "An evening is set for later, so no other game can open here. "
        "Meanwhile, try /daily or a practice match in private. /endgame calls the evening off."
    )
    # Translators: guess no gender.
    SIGNED_UP = N_("You are signed up. Your cards will come in private.")
    FROM_NEXT_ROUND = N_("You are in, and play from the next round.")
    # Translators: “I'm back” is the button's label. Guess no gender.
    BACK_IN_EVENING = N_("You are in again. “I'm back” in our chat returns you to your table.")
    # Translators: guess no gender.
    ALREADY_SIGNED_UP = N_("You are signed up already.")
    # Translators: guess no gender.
    NOT_SIGNED_UP = N_("You are not signed up for this evening.")
    # Translators: guess no gender.
    LEFT_EVENING = N_("You have left the evening.")
    EVENING_FULL = ngettext(
        "The evening is full: {limit} is signed up.", "The evening is full: {limit} are signed up."
    )
    LAST_ROUND = N_("The last round has begun. /notify tells you of the next game.")
    NOT_YET_TIME = N_("It can begin at most a quarter of an hour before its set time.")
    NOT_IN_AN_EVENING = N_("An evening's tables keep time together, so that is not possible here.")
    TOO_FEW_CAME = ngettext(
        "Fewer than {limit} player signed up, so the evening is now an ordinary lobby.",
        "Fewer than {limit} players signed up, so the evening is now an ordinary lobby.",
    )
    EVENING_MISSED = N_("I was out of action when the evening should have begun. Sorry.")
    # Translators: guess no gender.
    AWAY_FROM_EVENING = N_("You were away, so I do not seat you next round. Send /join to play on.")
    # Translators: guess no gender.
    KICKED_FROM_EVENING = N_("An admin has removed you from the evening.")
    ROUND_PLAYED = N_("Your table has finished this round.")
    TABLE_TO_COME = N_("Your table opens here when the round begins.")
    TIME_CALLED = N_("⏱ The round's time is up, so the computer finishes this table.")
    # Translators: each example must work when it is typed: use your language's typed words.
    UNKNOWN_TIME = N_("I cannot read that time. Try /evening 21:00, or /evening friday 21:00.")
    TOO_FAR_AHEAD = N_("An evening can be set at most a week ahead.")
    # Circles
    # Translators: a circle is friends who play together with no group.
    DEAD_LINK = N_("That link no longer works. Ask a friend for their circle's new one.")
    CIRCLE_FULL = ngettext(
        "That circle is full: it has {limit} member.",
        "That circle is full: it has {limit} members.",
    )
    TOO_MANY_CIRCLES = ngettext(
        "You are in {limit} circle already. Leave one first, from /friends.",
        "You are in {limit} circles already. Leave one first, from /friends.",
    )
    # Translators: guess no gender.
    BARRED = N_("You were removed from that circle, so its link does not work for you.")
    NOT_IN_CIRCLE = N_("You are not in that circle any more.")
    NO_CIRCLE = N_("That is for a circle, in our private chat. /friends starts one.")
    # Translators: {place} is a title, which cannot be declined.
    NO_CIRCLE_TABLE = N_("No game is on in {place}. /friends opens one.")
    CIRCLE_ADMIN_ONLY = N_("Only the circle's admin can do that.")
    # Translators: {place} is a title, which cannot be declined.
    CIRCLE_BLOCKED = N_("Sorry, my host has asked me not to play in {place}.")
    CALLED_LATELY = N_(
        "I called the others less than ten minutes ago, so not again. Pass them the link."
    )
    NAME_TOO_LONG = ngettext(
        "A name has at most {limit} character.", "A name has at most {limit} characters."
    )
    # Translators: guess no gender.
    LEFT_CIRCLE = N_("You have left the circle.")
    # Translators: {place} is a title, which cannot be declined. Guess no gender.
    REMOVED = N_("Its admin has removed you from {place}.")
    # Translators: {place} is a title, which cannot be declined. Guess no gender.
    NOW_ADMIN = N_("You are now the admin of {place}. /friends opens it.")
    LINK_REPLACED = N_("The old link no longer works.")
    # The day's deal
    # Translators: guess no gender.
    TRIED_TODAY = N_("You have had your try at this deal. A new one comes at midnight.")
    DEAL_WITHDRAWN = N_("I was restored from a backup, so today's deal is off. Back at midnight.")
    MEMBERS_DEAL = N_("That deal is for its group's members. If you are one, tap Play there.")
    POSTED_MORNINGS = N_("I will post the day's deal each morning at nine.")
    # Translators: {place} is a city. Any large city will do for Milan.
    OWN_ZONE = N_("Your time zone, for /daily: {place}. To change it, try /timezone Milan.")
    NOT_POSTED = N_("I will not post it any more. /daily still brings it.")
    # Clocks and votes
    AWAY = N_("The computer is minding your seat. Tap “I'm back” to play.")
    PAUSED = N_("The match is paused. /resume goes on with it.")
    NOT_PAUSED = N_("The match is not paused.")
    TIME_UP = N_("Time ran out: the computer is finishing this turn.")
    VOTE_COUNTED = N_("Your vote is counted.")
    # Translators: the vote has passed, or an admin has said yes.
    VOTE_PASSED = N_("Agreed.")
    VOTE_FAILED = N_("Nothing changes: play goes on.")
    VOTE_IN_GROUP = N_("The question is in the group. Answer it there.")
    PLAYERS_VOTE = N_("Only the players who are present vote on that.")
    END_AFTER_A_DAY = N_("Players or an admin can end it now; anyone, after a day without a move.")
    END_AFTER_A_WEEK = N_(
        "Players or an admin can end it now; anyone, after a week without a move."
    )
    NOBODY_TO_SKIP = N_("With the clock off, the others can skip the person on turn.")
    SKIP_TOO_SOON = N_("A player can be skipped after two minutes without a tap.")
    OWN_TURN = N_("It is your turn: play it, and nobody can skip it.")
    # Translators: the time for a turn is already the one asked for.
    SAME_CLOCK = N_("That is the clock already.")
    # Translators: {setting} is the setting as it now stands, like "Pictures: off".
    SETTING_CHANGED = N_("Changed. {setting}")
    # Translators: give Milan its name in your language.
    UNKNOWN_ZONE = N_(
        "I do not know that place. Try a large city near you, like /timezone Milan, "
        "or your hours from UTC, like /timezone UTC+1."
    )
    # Translators: "month" and "year" are typed, in English or Italian only.
    UNKNOWN_PERIOD = N_("Try /top, /top month or /top year, or a past one, like /top 2026-11.")
    SETTINGS_LOCKED = N_("That can be changed only between matches.")
    SETTINGS_DENIED = N_("Only an admin or a seated player can change the settings.")
    # A turn
    NOT_YOUR_TURN = N_("It is not your turn.")
    DEAL_SOON = N_("The next hand is dealt in a few seconds.")
    DEAL_WHEN_READY = N_("The next hand is dealt when everyone is ready, in less than a minute.")
    # Translators: guess no gender.
    TAP_NEXT_HAND = N_("This hand is over. Tap Next hand when you are ready.")
    CUT_FIRST = N_("The pack has not been cut yet.")
    CANNOT_TAKE = N_("You cannot take the pile: no new meld of yours can hold its top card.")
    # Translators: {need} is points.
    CANNOT_OPEN_BY_TAKING = N_("You cannot take the pile: your melds would not reach {need}.")
    PICK_CARDS = N_("Tap the cards that you want to meld or add.")
    PICK_ONE = N_("Tap one card, and it can be discarded.")
    ONE_MORE = N_("One more card, and it can be a meld.")
    # Translators: these selected cards fit in no meld. Tapping one unselects it.
    NO_PLACE = N_("No place yet for {cards}. Pick more cards, or tap one to put it back.")
    # Translators: the numbers are points. An opening is a player's first melds of a hand.
    FINISH_OPENING = N_("Your opening has {worth} of {need}. Lay more, or Undo it and discard.")
    # Translators: {need} is points.
    CANNOT_OPEN = N_("Your melds would not reach {need} yet. Pick a card to discard.")
    # Translators: {need} is points.
    OPEN_FIRST = N_("Your first melds must be worth {need} by themselves. Add cards after that.")
    NOTHING_TO_LAY = N_("Nothing can be laid just now.")
    NOTHING_TO_UNDO = N_("Nothing to undo.")
    NOTHING_PICKED = N_("No card is picked.")
    NO_IDEAS = N_("Nothing can be laid just now. Pick a card to discard.")
    IDEAS_OFF = N_("Ideas and Lay all are off")
    FOLLOW_THE_GUIDE = N_("In the guided hand, make the move that the 🎓 line describes.")
    NOT_THIS_STEP = N_("That is a legal move, but not this step's. Follow the 🎓 line.")
    WHOLE_MELD = N_(
        "Two more cards, and it can be a meld: all of one rank, or in a row in one suit."
    )
    NO_THIRD_CARD = N_(
        "No single card of yours completes {cards}. A meld is all of one rank, or in a row in one "
        "suit."
    )
    # Translators: the numbers are points. An opening is a player's first melds of a hand.
    OPENING_SHORT = N_(
        "Your opening needs {missing} more to reach {need}. Pick another meld, or tap Undo and "
        "discard."
    )
    WILD_STAYS = N_("A wild stands for {cards} there. Once laid, it is never swapped or moved.")
    NOT_THAT_MELD = N_("That meld has no place for {cards}.")
    NOT_OUR_MELD = N_("That meld is an opponent's: add only to your own side's melds.")
    ONE_REACTION = N_("One reaction at a time.")
    # Typed moves
    # Translators: how the bot understood a typed move.
    READ_AS = N_("Read as: {moves}")
    READ_CARDS = N_("Cards read as: {cards}")
    # Translators: each example must work when it is typed: use your language's typed words.
    UNKNOWN_WORD = N_(
        "I did not understand “{word}”. Try: draw, meld 7H 8H JK, add 2 QS or discard KD."
    )
    TOO_LONG = ngettext(
        "A typed move has at most {limit} character.",
        "A typed move has at most {limit} characters.",
    )
    # Translators: each example must work when it is typed: use your language's typed words.
    NAME_CARDS = N_("Name the cards too. Try: meld 7H 8H JK, add 2 QS or discard KD.")
    # Translators: each example must work when it is typed: use your language's typed words.
    DISCARD_ONE = N_("Discard exactly one card. Try: discard KD.")
    ORDER_THE_RUN = N_("What does the wild stand for? Write that run low to high, like {cards}.")
    FITS_NOWHERE = N_("None of your side's melds has a place for {cards}.")
    READ_IN_PART = N_("Read as: {moves}. The rest was not played: type it again if you want it.")
    ONLY_THE_CUT = N_("The pack is cut. The rest was not played: type it again if you want it.")
    ANSWER_FIRST = N_("Answer the question first, then type the rest again.")
    DISCARD_LAST = N_("The discard ends your turn, so put it last.")
    # Translators: each example must work when it is typed: use your language's typed words.
    TOO_VAGUE = N_("That could mean too many moves. Name each card with its suit, like 7H.")
    # Translators: each example must work when it is typed: use your language's typed words.
    NO_SUCH_CARDS = N_("Your cards do not make that move. Name each with its suit, like 7H.")
    # Translators: each example must work when it is typed: use your language's typed words.
    NO_SUCH_TARGET = N_("Your side has no such meld. Give its number, like: add QS to 2.")
    SET_ASIDE = N_("Already set aside: {cards}. Undo takes a meld back.")
    # Translators: each example must work when it is typed: use your language's typed words.
    WHICH_ONE = N_("Which one? Tap it, type what its button says, or type “back”.")
    # Translators: each example must work when it is typed: use your language's typed words.
    NO_QUESTION = N_("There is no question to answer. Type a move, like: draw, or discard KD.")
    CANNOT_CLOSE = N_("That would not close the hand, so nothing was played.")
    NO_SUCH_IDEA = N_("There is no such move just now. Ideas lists those that there are.")
    # Translators: {depths} is a list of numbers, or a range.
    CUT_DEPTHS = N_("Cut one of these numbers of cards: {depths}.")
    # Looking back
    # Translators: while the computer reviews the deal that was played.
    REVIEWING = N_("Looking at your hand…")
    RERUN_HALF_PLAYED = N_("The deal that you last played again is not finished. Give it up?")
    NOT_YOUR_HAND = N_("That is for those who played this hand.")
    NO_RECORD = N_("The record of that hand is damaged, so it cannot be played over.")
    # The door, and the owners
    # Translators: the host is whoever runs the bot. Guess no gender.
    HOST_ASKED = N_(
        "Sorry, I play only by invitation. I have asked my host, and will write here if they agree."
    )
    INVITED_ONLY = N_("Sorry, I play only by invitation. Ask the person who runs me for one.")
    BLOCKED = N_("Sorry, my host has asked me not to play with you.")
    LET_IN = N_("My host has agreed. Welcome!")
    LINK_UNSPENT = N_("You do not need that link. It still works, for whoever you send it to.")
    LINK_USED = N_("That link has been used, or has expired. Ask for a new one.")
    OWNERS_ONLY = N_("Only an owner of this bot can do that.")
    PRIVATE_ONLY = N_("Send that command in our private chat.")
    IS_AN_OWNER = N_("An owner cannot be blocked.")
    OWNER_IN_SETTINGS = N_("That owner is in the OWNERS setting. Take them out there.")
    TABLE_ENDED = N_("The table is ended.")
    BACKED_UP = N_("The backup is made, and verified.")
    BACKING_UP = N_("The backup is under way. /admin will show it once it is made.")
    NO_BACKUP = N_("The backup failed.")
    ANNOUNCEMENT_TOO_LONG = ngettext(
        "An announcement has at most {limit} character.",
        "An announcement has at most {limit} characters.",
    )
    ANNOUNCED = N_("📣 It is on its way. Tables: {n}.")
    NOT_ANNOUNCED = N_("Nothing was announced.")
    SELF_TEST_RUNNING = N_("A self-test is running. Its report comes within two minutes.")
    TAP_ARRIVED = N_("The tap arrived.")
    # Everything else
    HAND_SENT = N_("Your hand is in our private chat.")
    WILL_NOTIFY = N_("I will write to you when the next lobby opens here.")
    NOTHING_PLAYED = N_("No hand has been finished here yet.")
    FORGOTTEN = N_("Done. I have forgotten your name and your Telegram id.")
    KEPT = N_("Nothing was removed.")


_TEMPLATES: dict[str, str] = {say.name: say.value for kind in (Say, Fault) for say in kind}


class Feedback(Struct, frozen=True, omit_defaults=True):
    """A short answer as data. It is put into words when it is sent."""

    name: str
    cards: Cards = ()
    moves: Moves = ()
    values: dict[str, int | str] = {}

    @classmethod
    def of(
        cls, say: Say | Fault, cards: Cards = (), moves: Moves = (), **values: int | str
    ) -> Self:
        return cls(say.name, cards, moves, values)

    @property
    def template(self) -> str:
        return _TEMPLATES[self.name]


class Refused(Exception):
    """An action that is not allowed. Nothing has changed."""

    def __init__(self, say: Say | Fault, cards: Cards = (), **values: int | str) -> None:
        super().__init__(say.name)
        self.say = say
        self.feedback = Feedback(say.name, cards, (), values)


def cannot_take(need: int) -> Refused:
    """The refusal of a take. `need` is what the player's opening must still be worth."""
    return Refused(Say.CANNOT_OPEN_BY_TAKING, need=need) if need else Refused(Say.CANNOT_TAKE)
