"""Cloudflare's quick tunnel: no account, and a new name at each run."""

import re
from pathlib import Path
from typing import ClassVar

import aiohttp
import msgspec

from bot.tunnel.provider import Down, Provider

# An empty configuration, or the ingress rules in the host's own would win over --url.
CONFIG = Path(__file__).with_name("cloudflared.yml")
ANSWER_WITHIN = 5  # seconds
RATE_LIMITED_WAIT = 600
_STATUS_SERVER = re.compile(r"Starting metrics server on (127\.0\.0\.1:[0-9]+)")


class _QuickTunnel(msgspec.Struct):
    hostname: str


class Cloudflare(Provider):
    title, program, lasting, check_every = "Cloudflare", "cloudflared", False, 5
    installers: ClassVar = {
        "win32": "winget install --id Cloudflare.cloudflared",
        "darwin": "brew install cloudflared",
    }
    download = "https://github.com/cloudflare/cloudflared/releases"
    # Resolvers remember for 30 minutes that a name was missing, so nobody may ask too early.
    warm_up = 25

    def __init__(self) -> None:
        super().__init__()
        self._status_server = ""  # it opens once a name has been granted
        self._failure: Down | None = None

    def environment(self) -> dict[str, str]:
        """Without the variables of a tunnel of the host's own, which stand in for flags."""
        inherited = super().environment()
        return {name: value for name, value in inherited.items() if not name.startswith("TUNNEL_")}

    def arguments(self, port: int) -> list[str]:
        return [
            *("tunnel", "--config", str(CONFIG), "--no-autoupdate"),
            *("--protocol", "http2"),  # the default, QUIC, has no fallback where UDP is blocked
            *("--metrics", "127.0.0.1:0", "--grace-period", "1s"),
            *("--url", f"http://127.0.0.1:{port}"),
        ]

    def read(self, line: str) -> None:
        if found := _STATUS_SERVER.search(line):
            self._status_server = f"http://{found[1]}"
        elif "failed to request quick Tunnel" in line:
            self._failure = Down("cloudflared cannot reach Cloudflare: check the network")
        elif "failed to unmarshal quick Tunnel" in line:
            cause = "Cloudflare refuses a new tunnel for now, most likely by its rate limit"
            self._failure = Down(cause, wait=RATE_LIMITED_WAIT)

    async def host_name(self) -> str:
        if not self._status_server:
            raise Down("cloudflared hangs: it has given no address")
        timeout = aiohttp.ClientTimeout(ANSWER_WITHIN)
        try:
            async with aiohttp.ClientSession(self._status_server, timeout=timeout) as http:
                async with http.get("/ready") as ready:
                    if ready.status != 200:
                        raise Down("cloudflared is not connected: check the network and port 7844")
                async with http.get("/quicktunnel") as answer:
                    return msgspec.json.decode(await answer.read(), type=_QuickTunnel).hostname
        except (aiohttp.ClientError, TimeoutError, msgspec.DecodeError):
            raise Down("cloudflared hangs: it does not say whether it is connected") from None

    def why_it_ended(self) -> Down | None:
        return self._failure
