"""A double tap counts once, whatever the redraw has put under the thumb.

Telegram anchors a keyboard at its bottom row, and a new message takes the place of the last. So a
tap's spot is its row from the bottom, and its share of that row's width.
"""

from collections.abc import Hashable
from typing import NamedTuple

from cachetools import TTLCache

from bot.chat.api.updates import Spot
from bot.screens.chat import callback_data as taps
from bot.service.clock import Clock
from bot.structs import replace

WINDOW = 0.5  # seconds from one tap to the next
LONGEST_BURST = 2  # seconds, after which whoever is still tapping has seen the new screen
_REMOVES_ITS_MESSAGE = (
    taps.CancelTap
    | taps.KickTap
    | taps.CommandTap
    | taps.AtTableTap
    | taps.StopWaitingTap
    | taps.WhichCircleTap
)
_PAGING = (
    taps.RulesTap
    | taps.ScoreTap
    | taps.MatchesTap
    | taps.StatsTap
    | taps.TopTap
    | taps.HistoryTap
    | taps.AdminTap
    | taps.StepTap
    | taps.SeasonTap
)


class _Tapped(NamedTuple):
    tap: taps.Tap
    spot: Spot
    message: int
    newest: int  # the chat's last message, before the tap
    counted_at: float
    repeated_at: float


def _job(tap: taps.Tap, spot: Spot) -> Hashable:
    """What a button does, ignoring the data that changes when it is tapped again and again."""
    match tap:
        case taps.OfferTap(offer="undo"):
            return "undo"
        case taps.SortTap() | taps.PageTap() | taps.PartnerTap():
            return type(tap)
        case taps.LevelTap() if tap.level:
            return "level", tap.who
        case taps.CircleActionTap(action="mute" | "unmute"):
            return "mute"
        case taps.SetTap():
            return "set", tap.name
    return (type(tap), spot.label) if isinstance(tap, _PAGING) else tap


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # By chat and person.
        self._last: TTLCache[tuple[int, int], _Tapped] = TTLCache(8000, LONGEST_BURST, clock.now)

    def repeats(self, who: tuple[int, int], tap: taps.Tap, message: int, spot: Spot | None) -> bool:
        """Whether a tap is the second half of a double tap, and has landed on another button."""
        last, now = self._last.get(who), self._clock.now()
        if last is None or spot is None:
            return False
        # Remove takes its own row away. In a short chat the rows below move up, not those above.
        shrank = isinstance(last.tap, taps.LevelTap) and last.tap.level is None
        if not spot.overlaps(replace(last.spot, row=spot.row) if shrank else last.spot):
            return False
        went = isinstance(last.tap, _REMOVES_ITS_MESSAGE)
        same_place = went or message == last.message or message > last.newest
        soon = now - last.repeated_at <= WINDOW and now - last.counted_at < LONGEST_BURST
        same_job = message == last.message and _job(tap, spot) == _job(last.tap, last.spot)
        if same_job or not (same_place and soon):
            return False
        self._last[who] = last._replace(repeated_at=now)
        return True

    def counted(
        self, who: tuple[int, int], tap: taps.Tap, message: int, spot: Spot | None, newest: int
    ) -> None:
        """Record a tap. Call this once it has been handled, since its redraw cannot come sooner."""
        last, now = self._last.get(who), self._clock.now()
        if spot:
            self._last[who] = _Tapped(tap, spot, message, max(message, newest), now, now)
        elif last and last.tap == tap:  # the same tap, on a phone not yet redrawn
            self._last[who] = last._replace(repeated_at=now)
        else:
            self.forget(who)

    def forget(self, who: tuple[int, int]) -> None:
        """The person has typed, so their next tap repeats nothing."""
        self._last.pop(who, None)
