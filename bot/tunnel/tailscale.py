"""Tailscale Funnel: a free account, and a name that lasts."""

import re
from typing import ClassVar

import msgspec

from bot.tunnel.process import output_of
from bot.tunnel.provider import Down, Provider

ANSWER_WITHIN = 10  # seconds
_APPROVAL = re.compile(r"https://login\.tailscale\.com/\S+")


class _Machine(msgspec.Struct):
    name: str = msgspec.field(name="DNSName")


class _Status(msgspec.Struct):
    state: str = msgspec.field(name="BackendState")
    machine: _Machine | None = msgspec.field(name="Self", default=None)


class Tailscale(Provider):
    title, program, lasting, check_every = "Tailscale", "tailscale", True, 15
    elsewhere: ClassVar = {"darwin": "/Applications/Tailscale.app/Contents/MacOS/Tailscale"}
    download = "https://tailscale.com/download"

    def __init__(self) -> None:
        super().__init__()
        self._serving = False
        self._failure: Down | None = None

    def environment(self) -> dict[str, str]:
        return super().environment() | {"TAILSCALE_BE_CLI": "1"}  # or macOS opens the app's window

    async def machine_name(self) -> str:
        """The name that Funnel gives this computer, whether or not it is serving."""
        command = [self.path, "status", "--json"]
        printed, complaint = await output_of(command, self.environment(), ANSWER_WITHIN)
        try:
            status = msgspec.json.decode(printed, type=_Status)
        except msgspec.DecodeError:
            raise Down("Tailscale is not running: start it", complaint) from None
        if status.state != "Running" or not (status.machine and status.machine.name):
            raise Down("Tailscale is not connected: sign in, or run tailscale up", status.state)
        return status.machine.name.removesuffix(".")

    async def check(self) -> None:
        await self.machine_name()

    def arguments(self, port: int) -> list[str]:
        return ["funnel", str(port)]  # without --bg, so that the funnel closes with the program

    def read(self, line: str) -> None:
        if "Available on the internet" in line:
            self._serving, self.needs_host = True, None
        elif link := _APPROVAL.search(line):
            self.needs_host = Down(f"Tailscale needs you to allow Funnel, at {link[0]}")
        elif "Access denied" in line:
            cause = "Tailscale refuses this user. Run once: sudo tailscale set --operator=$USER"
            self._failure = Down(cause)

    async def host_name(self) -> str:
        if not self._serving:
            raise self.needs_host or Down("tailscale hangs: it has given no address")
        return await self.machine_name()

    def why_it_ended(self) -> Down | None:
        return self._failure or self.needs_host  # it may exit with 0 after it has printed the link
