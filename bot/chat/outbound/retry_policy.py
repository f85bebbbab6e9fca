"""What to do about each way in which a call can fail.

Telegram may add refusals at any time, so an unknown one is tried again, ever more seldom.
"""

import logging
from contextlib import suppress
from math import inf

from bot.chat.api.errors import (
    ChatMigrated,
    ErrorKind,
    TelegramError,
    TimedOut,
    blames_the_picture,
    is_malformed,
    kind_of,
    wait_after,
)
from bot.chat.outbound.chat_queue import ChatQueue
from bot.chat.outbound.jobs import Job
from bot.chat.rendering.replies import FixedPage
from bot.service.clock import Clock
from bot.service.events import Envelope
from bot.service.service import Service
from bot.structs import replace
from bot.table.actions import Leave
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import HOUR, MINUTE, Key, Person, Profile

GRACE = 30  # seconds in which every call fails, before that counts as an outage
MUTED_RETRY = 120
# A message that is refused is tried again at once, then without its picture, then ever more seldom.
QUICK_TRIES, FIRST_WAIT, LONGEST_WAIT = 3, 5, 10 * MINUTE
# After this many refusals, about ten minutes' worth, the computer minds a player's seat.
REFUSALS_BEFORE_MINDED = 10
log = logging.getLogger(__name__)


class SendHealth:
    """Whether messages are going out, over all chats. Each outage is logged once."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failing_since: float | None = None
        self._logged = False
        self._unreadable: set[Key] = set()

    @property
    def can_send(self) -> bool:
        return self._failing_since is None or self._clock.now() - self._failing_since < GRACE

    @property
    def can_read_database(self) -> bool:
        return not self._unreadable

    def failed(self, reason: str) -> None:
        if self._failing_since is None:
            self._failing_since = self._clock.now()
        if not self.can_send and not self._logged:
            self._logged = True
            log.warning(
                "cannot send to Telegram (%s); the clocks of those who wait stand still", reason
            )

    def answered(self) -> None:
        if self._logged:
            log.info("messages are going out again")
        self._failing_since, self._logged = None, False

    def cannot_read(self, chat: Key, error: Exception) -> None:
        if self.can_read_database:
            log.error("messages cannot be sent: %s", error)
        self._unreadable.add(chat)

    def can_read(self, chat: Key) -> None:
        self._unreadable.discard(chat)


class RetryPolicy:
    def __init__(self, service: Service, health: SendHealth, queue: ChatQueue) -> None:
        self._service, self._health, self._queue = service, health, queue
        self._outages = 0

    def succeeded(self, job: Job) -> None:
        if job.tries.refusals >= QUICK_TRIES:  # then the chat's other messages can go too
            notices, refreshes = self._queue.notices, self._queue.tables.values()
            for tries in (*(q.tries for q in notices), *(pending.tries for pending in refreshes)):
                tries.not_before = -inf
        self._outages = 0
        self._health.answered()

    async def apply(self, error: TelegramError, job: Job, chat: Profile) -> bool:
        """Deal with a failed call. Returns whether its job is worth another try."""
        queue, kind, now = self._queue, kind_of(error), self._service.clock.now()
        if kind in (ErrorKind.PASSING, ErrorKind.SLOW_DOWN):
            return self._wait_out(error, job)
        self._health.answered()
        if kind is ErrorKind.MUTED:
            queue.state.muted_until = now + MUTED_RETRY
            if not job.envelope:
                await self._count_refusal(job, chat)
            return not job.is_reply
        match kind:
            case ErrorKind.LOST:
                await self._service.lose(chat)
            case ErrorKind.MOVED if isinstance(error, ChatMigrated):
                await self._service.move(chat.chat_id, error.new_chat_id)
            case ErrorKind.NO_PHOTOS:
                queue.state.no_photos_until = now + HOUR
            case ErrorKind.NO_FILES if job.envelope:
                await self._send_in_private(job.envelope)
                return False
            case ErrorKind.NO_TOPIC if job.thread and job.thread not in queue.closed_topics:
                queue.closed_topics.add(job.thread)
            case ErrorKind.NO_TOPIC if job.envelope and job.envelope.notice == FixedPage(
                "greeting"
            ):
                await self._service.profiles.set(chat, greeting_owed=True)
                return False
            case ErrorKind.NO_MESSAGE if not job.envelope:
                pass  # the next try sends a new one
            case ErrorKind.NO_MESSAGE | ErrorKind.UNCHANGED if job.is_reply:
                return False
            case _:
                return await self._unknown(error, job, chat)
        await self._count_refusal(job, chat)
        return not job.is_reply or job.tries.refusals <= QUICK_TRIES

    def _wait_out(self, error: TelegramError, job: Job) -> bool:
        now = self._service.clock.now()
        self._health.failed(type(error).__name__)
        self._queue.state.limiter.blocked_until = now + wait_after(error, self._outages)
        self._outages += 1
        # A send that timed out may have been posted, so each further try may be another copy.
        job.tries.timeouts += isinstance(error, TimedOut)
        if isinstance(error, TimedOut) and job.tries.timeouts >= 2:
            job.tries.not_before = now + min(LONGEST_WAIT, MINUTE * (job.tries.timeouts - 1))
            return not job.is_reply
        return True

    async def _unknown(self, error: TelegramError, job: Job, chat: Profile) -> bool:
        tries = job.tries
        await self._count_refusal(job, chat)
        if chat.pictures and blames_the_picture(error) and tries.refusals > 1:
            self._queue.state.no_photos_until = self._service.clock.now() + HOUR
        elif tries.refusals == QUICK_TRIES - 1:
            tries.plain = True
        hopeless = is_malformed(error) and not chat.pictures
        if hopeless or tries.refusals == QUICK_TRIES:
            log.error("table %s: Telegram refused a message: %s", job.table, error.message)
        if hopeless:
            return job.envelope is None  # only a live message may come out better next time
        return not job.is_reply or tries.refusals < QUICK_TRIES

    async def _count_refusal(self, job: Job, chat: Profile) -> None:
        tries = job.tries
        tries.refusals += 1
        if (late := tries.refusals - QUICK_TRIES) >= 0:
            wait = min(LONGEST_WAIT, FIRST_WAIT * 2 ** min(late, 10))
            tries.not_before = self._service.clock.now() + wait
        if (
            tries.refusals == REFUSALS_BEFORE_MINDED
            and isinstance(chat, Person)
            and not job.envelope
        ):
            # The player's clock stands still meanwhile, and the others must not wait for ever.
            with suppress(Refused):
                await self._service.tables.act(job.table, Leave(chat.key, "blocked"))

    async def _send_in_private(self, envelope: Envelope) -> None:
        if envelope.asker and envelope.asker != envelope.to:
            why = replace(envelope, notice=Said((Feedback.of(Say.FILE_IN_PRIVATE),)))
            await self._service.post(
                Envelope(envelope.asker, envelope.notice, asker=envelope.asker), why
            )
