"""A slow mobile network, as a proxy on loopback. It slows WebSockets as it does all else."""

import asyncio
from contextlib import asynccontextmanager, suppress
from time import monotonic

PACKET = 1460  # bytes


class _Link:
    """One direction, whose bandwidth the connections share by turns."""

    def __init__(self, delay, bits_a_second):
        self._delay, self._rate = delay, bits_a_second / 8
        self._free_at = 0.0
        self.carried = 0  # bytes

    async def carry(self, reader, writer):
        on_the_way = asyncio.Queue()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._deliver(on_the_way, writer))
            while packet := await reader.read(PACKET):
                self.carried += len(packet)
                turn = max(self._free_at, monotonic())
                self._free_at = turn + len(packet) / self._rate
                on_the_way.put_nowait((self._free_at + self._delay, packet))
                await asyncio.sleep(turn - monotonic())
            on_the_way.put_nowait(None)

    async def _deliver(self, on_the_way, writer):
        while item := await on_the_way.get():
            due, packet = item
            await asyncio.sleep(due - monotonic())
            writer.write(packet)
        writer.close()


class Network:
    def __init__(self, port, round_trip, bits_a_second):
        self._port, self._round_trip = port, round_trip
        self.up, self.down = (_Link(round_trip / 2, bits_a_second) for _ in range(2))
        self.handshakes = 0  # round trips that a new connection takes before it carries anything
        self.url = ""

    async def _connected(self, from_phone, to_phone):
        await asyncio.sleep(self.handshakes * self._round_trip)
        with suppress(ConnectionError):
            from_bot, to_bot = await asyncio.open_connection("127.0.0.1", self._port)
            ways = self.up.carry(from_phone, to_bot), self.down.carry(from_bot, to_phone)
            await asyncio.gather(*ways, return_exceptions=True)
            to_bot.close()
        to_phone.close()

    @asynccontextmanager
    async def open(self):
        def accept(reader, writer):
            connections.create_task(self._connected(reader, writer))

        async with (
            asyncio.TaskGroup() as connections,
            await asyncio.start_server(accept, "127.0.0.1", 0) as server,
        ):
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield self
