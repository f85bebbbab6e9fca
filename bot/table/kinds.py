"""The kinds of table. Code asks a kind what it needs to know, and never which kind it is."""

from typing import Literal

from msgspec import Struct

from bot.rhum.faults import N_


class Kind(Struct, frozen=True):
    solo: bool = False  # its home is a person, and nobody else may sit there
    ranked: bool = True  # it counts in its home's seasons, and among the host's groups' matches
    chatless: bool = False  # no group shows it, so each player is sent what a group would see
    guided: bool = False  # a guide says what to play, and allows nothing else
    clocked: bool = (
        True  # its players may choose a clock, and so have a missed turn played for them
    )
    one_hand: bool = False  # it is no match: it ends with its first hand, and counts for nothing
    one_move: bool = False  # it ends with its first move, which is judged and not played
    directed: bool = False  # an evening runs it: it has no pause, vote, newcomer or rematch
    title: str = ""  # what it is called, if not by its home's name
    # Translators: a button, up to 14 letters. A noun: another match with the same players.
    again: str = N_("Rematch")  # the button under its result
    stop: str = N_("End the match")  # the command that ends it early
    stop_question: str = ""  # asked before that, in place of a match's question
    ending: Literal["won", "taught", "rerun", "daily"] = "won"  # when it is played out


# Translators: a button that ends a hand which is no match, such as a deal played again.
_STOP = N_("Stop playing")
_STOP_QUESTION = N_("Stop playing this hand?")

GROUP = Kind()
CIRCLE = Kind(chatless=True)
ROUND = Kind(chatless=True, directed=True)  # a group is shown the evening, and not its tables
PRACTICE = Kind(solo=True, ranked=False, title=N_("Practice"))
LESSON = Kind(
    solo=True,
    ranked=False,
    guided=True,
    clocked=False,
    one_hand=True,
    title=N_("Guided hand"),
    again=N_("Practice match"),
    stop=_STOP,
    stop_question=_STOP_QUESTION,
    ending="taught",
)
RERUN = Kind(
    solo=True,
    ranked=False,
    one_hand=True,
    # Translators: the name of a table. It also fills {place}.
    title=N_("The same deal"),
    again=N_("🔁 Play this deal again"),
    stop=_STOP,
    stop_question=_STOP_QUESTION,
    ending="rerun",
)
RETRY = Kind(
    solo=True,
    ranked=False,
    one_hand=True,
    one_move=True,
    # Translators: the name of a table. It also fills {place}.
    title=N_("Find a better move"),
    again=N_("Try again"),
    stop=_STOP,
    stop_question=_STOP_QUESTION,
    ending="rerun",
)
DAILY = Kind(
    solo=True,
    ranked=False,
    clocked=False,
    one_hand=True,
    title=N_("The day's deal"),
    again=N_("🔁 Play this deal again"),
    # Translators: a button that ends one's only try at the day's deal.
    stop=N_("Give up this deal"),
    stop_question=N_("End your try at the day's deal? It gets no result, and you have no other."),
    ending="daily",
)
