"""The floor under the live table's CPU: a server that knows nothing of the game.

    python -m tests.benchmarks.harness.relay PORT FRAME_BYTES REPLY_BYTES TABLE_BYTES

It reads each message. A move is committed once, and a frame goes to four sockets.
"""

import sys
from collections import defaultdict

import aiosqlite
import msgspec
from aiohttp import WSMsgType, web


async def relay(frame_bytes, reply_bytes, table_bytes):
    database = await aiosqlite.connect("relay.db", isolation_level=None)
    await database.executescript("""
        PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
        CREATE TABLE tables (id TEXT PRIMARY KEY, moves INTEGER, state TEXT)""")
    frame, reply, state = b"0" * frame_bytes, b"0" * reply_bytes, "0" * table_bytes
    save = "INSERT INTO tables VALUES (?, 0, ?) ON CONFLICT DO UPDATE SET moves = moves + 1"
    tables = defaultdict(list)

    async def serve(request):
        socket, table = web.WebSocketResponse(compress=False), request.query["table"]
        await socket.prepare(request)
        tables[table].append(socket)
        async for text in socket:
            message = msgspec.json.decode(text.data)
            if message["type"] in ("move", "do"):
                await database.execute(save, (table, state))
                for reader in tables[table]:
                    await reader.send_frame(frame, WSMsgType.TEXT)
            if "id" in message:
                await socket.send_frame(reply, WSMsgType.TEXT)
            elif message["answer"]:
                await socket.send_str('{"type":"pulse","now":1000.000000000}')
        return socket

    app = web.Application()
    app.router.add_get("/", serve)
    return app


if __name__ == "__main__":
    port, *sizes = map(int, sys.argv[1:])
    web.run_app(relay(*sizes), host="127.0.0.1", port=port, backlog=1024, access_log=None)
