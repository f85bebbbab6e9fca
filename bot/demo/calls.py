"""A call to the Bot API, as the log keeps it."""

from dataclasses import dataclass, field

from bot.demo.errors import Json


@dataclass(slots=True, eq=False)
class Call:
    time: float
    method: str
    params: Json = field(default_factory=dict, repr=False)
    chat_id: int | None = None
    status: int = 0  # 0 while in flight, and for good if the call was lost before any effect
    description: str = ""  # of the refusal
    uploaded: bool = False
    injected: bool = False  # a fault or chaos interfered
    # What people were shown as a result; empty when the call had no effect.
    text: str = ""
    labels: list[str] = field(default_factory=list)
    message_id: int | None = None
    user_id: int | None = None  # who saw the answer to a tap
