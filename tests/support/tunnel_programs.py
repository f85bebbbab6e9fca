"""Stand-ins for `cloudflared` and `tailscale`, written from their source and manuals.

Each reads how to behave from the file `mode` beside it, at any time, and adds a line to `runs` for
each tunnel. Its public name leads nowhere: the line gives a loopback port that stands for it.
"""

import argparse
import asyncio
import json
import os
import secrets
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

FOLDER = Path(sys.argv[0]).parent
MACHINE = "laptop.tail1234.ts.net"
APPROVAL = "https://login.tailscale.com/f/funnel?node=n1234"


def mode():
    return (FOLDER / "mode").read_text()


def note_run(**facts):
    with (FOLDER / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "env": dict(os.environ)} | facts), file=runs)


async def listen(handle, port=0):
    server = await asyncio.start_server(handle, "127.0.0.1", port)
    return server.sockets[0].getsockname()[1]


async def open_edge(port):
    """The makers' side of the tunnel. Like the real ones, it passes on every path."""

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
                await writer.drain()
        writer.close()

    async def relay(reader, writer):
        try:
            inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", port)
        except OSError:
            writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
            writer.close()
        else:
            await asyncio.gather(copy(reader, inner_writer), copy(inner_reader, writer))

    return await listen(relay)


async def until_stopped(grace=0.0):
    stopped = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        handler = (lambda: None) if mode() == "deaf" else stopped.set
        asyncio.get_running_loop().add_signal_handler(number, handler)
    await stopped.wait()
    await asyncio.sleep(grace)
    os._exit(0)


def log(text, level="INF"):
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    print(stamp, level, text, file=sys.stderr, flush=True)


async def cloudflared():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=Path)
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["quic", "http2"], default="quic")
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--grace-period", default="30s")
    parser.add_argument("--url", required=True)
    args = parser.parse_args()
    if not args.no_autoupdate:
        sys.exit(11)  # it has updated itself
    if not args.config or args.config.read_text().strip() != "{}":
        sys.exit("the ingress rules of the user's own config.yml have won over --url")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    failures = {
        "offline": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"',
        "rate limited": "failed to unmarshal quick Tunnel: invalid character 'e'",
        "crash": f"{time.time()} panic: \x1b[31m<b>runtime error</b>",
    }
    if mode() in (*failures, "hang"):
        note_run()
        await until_stopped() if mode() == "hang" else sys.exit(failures[mode()])
    name = f"{secrets.token_hex(4)}-quick-name.trycloudflare.com"
    name = "a.example/'; script-src *" if mode() == "bad name" else name
    for line in ("+" + "-" * 70 + "+", f"|  https://{name:<60}|", "+" + "-" * 70 + "+"):
        log(line)
    if mode() == "talkative":
        sys.stderr.buffer.write(b"\xff" * 300_000 + b"\n")

    async def status(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        connected = args.protocol == "http2" and mode() != "disconnected"  # UDP is blocked here
        code = 503 if path == b"/ready" and not connected else 200
        body = json.dumps({"hostname": name} if path == b"/quicktunnel" else {"status": code})
        writer.write(f"HTTP/1.1 {code} \r\nConnection: close\r\n\r\n{body}".encode())
        writer.close()

    port = await listen(status, int(args.metrics.rpartition(":")[2]))
    log(f"Starting metrics server on 127.0.0.1:{port}/metrics")
    note_run(name=name, edge=await open_edge(int(args.url.rpartition(":")[2])))
    await until_stopped(float(args.grace_period.removesuffix("s")) / 10)


async def tailscale():
    if mode() == "no daemon":
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    if sys.argv[1:] == ["status", "--json"]:
        state = "NeedsLogin" if mode() == "signed out" else "Running"
        print(json.dumps({"BackendState": state, "Self": {"DNSName": f"{MACHINE}."}}))
        return
    command, port = sys.argv[1:]
    assert command == "funnel"
    if mode() in ("denied", "hang"):
        note_run()
        await until_stopped() if mode() == "hang" else sys.exit(
            "Access denied: serve config denied"
        )
    if mode().startswith("unapproved"):
        print(f"Funnel is not enabled on your tailnet.\nTo enable, visit:\n\n\t{APPROVAL}\n")
        sys.stdout.flush()
        note_run()
        if mode() == "unapproved, exits":
            return
        while mode() == "unapproved":  # noqa: ASYNC110 - a file gives no event
            await asyncio.sleep(0.02)
    # A funnel in the foreground holds port 443 for as long as its program lives.
    import fcntl

    held = (FOLDER / "port-443").open("w")
    try:
        fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        sys.exit("sending serve config: foreground listener already exists for port 443")
    edge = await open_edge(int(port))
    print(f"Available on the internet:\n\nhttps://{MACHINE}/\n|-- proxy http://127.0.0.1:{port}")
    print("\nPress Ctrl+C to exit.", flush=True)
    note_run(name=MACHINE, edge=edge)
    await until_stopped()


if __name__ == "__main__":
    asyncio.run({"cloudflared": cloudflared, "tailscale": tailscale}[Path(sys.argv[0]).name]())
