"""What the supervisor needs to know of a tunnel's program."""

import os
import shutil
import sys
from abc import ABC, abstractmethod
from typing import ClassVar

from bot.config.settings import NAMES


class Down(Exception):
    """Why the tunnel does not work, in one line. `detail` holds the program's own words."""

    def __init__(self, cause: str, detail: str = "", wait: float = 0) -> None:
        super().__init__(f"{cause} ({detail})" if detail else cause)
        self.cause = cause
        self.wait = wait  # the fewest seconds before the next try


class Provider(ABC):
    """An instance follows one run of the program."""

    title: ClassVar[str]
    program: ClassVar[str]
    elsewhere: ClassVar[dict[str, str]] = {}  # by platform: where it may be, if not on PATH
    installers: ClassVar[dict[str, str]] = {}  # by platform: a command
    download: ClassVar[str]
    lasting: ClassVar[bool]  # whether each run has the same address
    warm_up: ClassVar[float] = 0  # seconds for which a new address is kept from everyone
    check_every: ClassVar[float]  # seconds, once it is up

    def __init__(self) -> None:
        if (path := self.find()) is None:
            raise Down(f"{self.program} is not installed, or not on PATH. Get it: {self.source()}")
        self.path = path
        self.needs_host: Down | None = None  # set while the program waits for the host to act

    @classmethod
    def find(cls) -> str | None:
        return shutil.which(cls.program) or shutil.which(cls.elsewhere.get(sys.platform, ""))

    @classmethod
    def source(cls) -> str:
        """The command that installs the program here, or else its makers' page."""
        return cls.installers.get(sys.platform, cls.download)

    def environment(self) -> dict[str, str]:
        """This process's, without the bot's settings and so without its secrets."""
        ours = {name for name in (*NAMES, "PGPASSWORD") if not name.endswith("_PROXY")}
        return {name: value for name, value in os.environ.items() if name not in ours}

    async def check(self) -> None:  # noqa: B027 - not every provider has something to check
        """Raises Down if it is no use starting the program."""

    @abstractmethod
    def arguments(self, port: int) -> list[str]:
        """Those that lead the tunnel to a loopback port."""

    @abstractmethod
    def read(self, line: str) -> None:
        """Takes note of a line of the program's output."""

    @abstractmethod
    async def host_name(self) -> str:
        """The tunnel's public name. Raises Down while it is not connected."""

    @abstractmethod
    def why_it_ended(self) -> Down | None:
        """The cause, if the output has shown a known one."""
