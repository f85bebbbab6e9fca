"""The release that the live table's CPU is compared with, taken from this repository's history."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from tests.benchmarks.harness.processes import ROOT

RELEASE = "2ceaa8e"
FOLDER = Path(sys.prefix) / f"release-{RELEASE}"
_CREATE = """
import asyncio, sys
from storage.store import Store
async def create():
    await (await Store.open(sys.argv[1])).close()
asyncio.run(create())
"""


def _python(*arguments):
    subprocess.run([sys.executable, *arguments], cwd=FOLDER, check=True)


def install_release():
    """Its source and the libraries that it locked, once, in the virtual environment's folder."""
    if (installed := FOLDER / "installed").exists():
        return
    command = ["git", "archive", RELEASE, "bot", "storage", "requirements"]
    archive = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(FOLDER, filter="data")
    _python("-m", "pip", "install", "--quiet", "--target", ".", "-r", "requirements/run.txt")
    installed.touch()


def create_releases_database(path):
    _python("-c", _CREATE, f"sqlite:///{path}")
