"""What goes over the socket. `make page-types` turns these structs into the page's types."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from bot.rhum.cards import NAMES, Card
from bot.screens.live_table.controls import Choice
from bot.screens.live_table.frame import Frame
from bot.screens.live_table.on_request import ReviewPage, Section, Topic
from bot.screens.live_table.seating import SeatingName
from bot.screens.live_table.words import PHRASES, REACTIONS
from bot.screens.wording.text import Line
from bot.table.commands import CommandName
from bot.table.people import Preference

Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
TableId = Annotated[str, Meta(pattern=r"\A[a-z0-9]{0,20}\Z")]
SomeCards = Annotated[tuple[Card, ...], Meta(max_length=108)]
Refusal = Literal["stranger", "elsewhere", "tested", "outdated", "door"]
START = "start"  # in place of a table's id: the start screen


class _Message(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


# From the page


class Hello(_Message, frozen=True):
    init_data: str
    table: TableId = ""


class Beat(_Message, frozen=True):
    """The page is in view, and shows this turn. With no turn, it has gone out of view."""

    table: TableId
    turn: Number | None
    over: bool = False  # whether the page shows the result
    touched: bool = False  # since the last beat, and since this frame was drawn
    answer: bool = True  # false while the page has other signs that the socket is alive


class Request(_Message, frozen=True):
    """Each request gets one reply, with its id."""

    id: Number
    table: TableId

    def __post_init__(self) -> None:
        if not NAMES.keys() >= set(getattr(self, "cards", ())):
            raise ValueError("no such card")


class Watch(Request, frozen=True):
    pass


class PlayAlone(Request, frozen=True):
    guided: bool  # or else a quick hand


class PlayDaily(Request, frozen=True):
    home: Annotated[int, Meta(ge=0, le=2**53)]  # 0 for one's own deal


class Ask(Request, frozen=True):
    cards: SomeCards = ()
    target: Literal["new", "pile"] | Number | None = None
    ideas: bool = False


class Move(Request, frozen=True):
    turn: Number
    revision: Number
    offer: str
    cards: SomeCards = ()


class Do(Request, frozen=True):
    # The page sends a name back as it got it, so a new command changes none of its types.
    name: Annotated[Literal[CommandName, SeatingName], Meta(extra_json_schema={"tsType": "string"})]
    turn: Number
    value: Number = 0


class Arrange(Request, frozen=True):
    cards: SomeCards


class Sort(Request, frozen=True):
    order: Literal["suit", "rank"]


class React(Request, frozen=True):
    reaction: Annotated[int, Meta(ge=0, lt=len(REACTIONS) + len(PHRASES))]


class Prefer(Request, frozen=True):
    name: Preference
    on: bool


class Read(Request, frozen=True):
    topic: Topic
    hand: Number = 0


class Review(Request, frozen=True):
    hand: Number


class Replay(Request, frozen=True):
    hand: Number
    turn: Number


class Rerun(Request, frozen=True):
    hand: Number
    sure: bool = False  # even though another deal is half played
    page: Number = 0  # of the review, to try that moment alone. 0 is the whole deal


# Spelt out, so that mypy can tell whether each has its case. A test holds it to the subclasses.
AnyRequest = (
    Watch | PlayAlone | Ask | Move | Do | Arrange | Sort | React | Prefer | Read | Review | Replay
    | PlayDaily
    | Rerun
)  # fmt: skip
FromPage = Beat | AnyRequest
read_hello = msgspec.json.Decoder(Hello).decode
read_message = msgspec.json.Decoder(FromPage).decode


# To the page


class ToPage(_Message, frozen=True):
    pass


class Listing(Struct, frozen=True):
    table: str
    place: str
    awaited: bool  # never at the table on show, whose frames say so
    practice: bool  # nobody is kept waiting there


class Preferences(Struct, frozen=True):
    muted: bool
    silent: bool
    large: bool
    calm: bool


class Table(ToPage, frozen=True):
    now: float  # game time, for the deadline
    language: str
    preferences: Preferences
    frame: Frame
    chat_link: str  # for a player whom the bot cannot call to their turn. Empty for anyone else


class Changes(ToPage, frozen=True):
    """The last `Table` again, but for these fields of its frame."""

    now: float
    fields: Annotated[dict[str, Any], Meta(extra_json_schema={"tsType": "Partial<Frame>"})]


class Deal(Struct, frozen=True):
    """A deal of the day that the reader has yet to try."""

    home: int
    place: str


class Start(ToPage, frozen=True):
    """No table is on show."""

    language: str
    note: str  # why not, if one was asked for
    deals: tuple[Deal, ...]


class Tables(ToPage, frozen=True):
    tables: tuple[Listing, ...]


class Pulse(ToPage, frozen=True):
    """Answers a beat, so that the page knows that the socket is alive."""

    now: float


class Reply(ToPage, frozen=True, omit_defaults=True):
    id: int
    refused: bool = False
    text: Line = ()
    yes: Line = ()  # a Yes label: then `text` asks whether to send the request again as `sure`
    choices: tuple[Choice, ...] = ()
    lines: tuple[Line, ...] = ()
    sections: tuple[Section, ...] = ()
    pages: tuple[ReviewPage, ...] = ()
    step: Frame | None = None  # of a replay


class Reaction(ToPage, frozen=True):
    seat: int
    reaction: int


class Refused(ToPage, frozen=True, omit_defaults=True):
    """The last message. The page does not connect again by itself."""

    why: Refusal
    text: str = ""  # at the door: what the chat would say
    link: str = ""  # to the private chat, where the host can be asked
