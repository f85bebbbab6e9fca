"""Reading and writing `.env`, however it was saved."""

import io
import logging
import os
import re
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values

from bot.decoding import decode_text

MAX_BYTES = 64 * 1024
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a")) | {0xA0: " "}
_CURLY_QUOTED = re.compile(r"(?m)^([^=#\n]+=\s*)[“”‘’„](.*?)[“”‘’]")
# One line, or several where a quoted value spans them.
_STATEMENT = re.compile(r"""(?s)(?:[^=#\n]*=[ \t]*(['"])(?:\\.|(?!\1)[^\\])*+\1)?[^\n]*\n?""")
# What a setting's line keeps when its value is replaced: a BOM, an `export`, and a comment.
_AROUND = re.compile(rb"(?i)((?:\xef\xbb\xbf)?\s*(?:(?:export|set)\s+)?).*?(\s+#.*)?")

# It warns of each statement that it cannot read, which we report ourselves, with the right line.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class BadSetting(Exception):
    """A setting that cannot be used. The message never holds a secret."""


class _Statement(NamedTuple):
    line: int
    text: str
    name: str  # in capitals; empty for a comment or a blank line
    value: str | None  # None if the statement cannot be read


def _read(path: Path) -> tuple[bytes, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadSetting(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BadSetting(f"{path} is larger than 64 KB, so it is not a settings file")
    if (text := decode_text(data)).startswith("{\\rtf"):
        raise BadSetting(f"{path} was saved as rich text: save it as plain text")
    return data, text


def _parse(text: str) -> Iterator[_Statement]:
    """dotenv is given one statement at a time, since it tells no line numbers."""
    text = re.sub(r"\r\n?", "\n", text.translate(_INVISIBLE))
    text = re.sub(r"(?im)^([ \t]*)(?:export|set)[ \t]+(?=\w)", r"\1", text)
    line = 1
    for match in _STATEMENT.finditer(_CURLY_QUOTED.sub(r"\1'\2'", text)):
        found = dotenv_values(stream=io.StringIO(match[0]), interpolate=False)
        says_nothing = match[0].lstrip()[:1] in ("", "#")
        name, value = next(iter(found.items()), ("", "" if says_nothing else None))
        yield _Statement(line, match[0], name.upper(), value and value.strip())
        line += match[0].count("\n")


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values given to these names. Other programs' settings are passed over."""
    values: dict[str, str] = {}
    for line, _, name, value in _parse(_read(path)[1]):
        where = f"{path}, line {line}"
        if value is None:
            raise BadSetting(f"{where}: write it as NAME=value, and close any quotes")
        if name not in names:
            if value and (meant := get_close_matches(name, names, 1, cutoff=0.88)):
                raise BadSetting(f"{where}: there is no setting {name}; is it {meant[0]}?")
        elif not value.isprintable():
            raise BadSetting(f"{where}: {name} has a line break or an escape; use 'single quotes'")
        elif value and not value.startswith("#") and values.setdefault(name, value) != value:
            raise BadSetting(f"{where}: {name} is set again, to another value; remove one")
    return values


def read_value(name: str, text: str) -> str:
    """A variable as `.env` would give it: `docker --env-file` passes on quotes and comments."""
    statement, *others = _parse(f"{name}={text}")
    if (value := statement.value) is None or any(other.text for other in others):
        raise BadSetting(f"{name} must be one line, with any quotes closed")
    if not value.isprintable():
        raise BadSetting(f"{name} has a line break or an escape; use 'single quotes'")
    return "" if value.startswith("#") else value


def make_private(path: Path) -> bool:
    """Takes away others' access to a file of our own. True if they had some, and now have none."""
    if sys.platform == "win32":
        return False
    with suppress(OSError):
        found = path.stat()
        if stat.S_ISREG(found.st_mode) and found.st_uid == os.geteuid() and found.st_mode & 0o077:
            path.chmod(found.st_mode & 0o700)
            return not path.stat().st_mode & 0o077  # some disks have no modes, and do not say so
    return False


def _with_setting(data: bytes, text: str, name: str, value: str) -> bytes:
    """Every other line keeps its bytes, but UTF-16 and UTF-32 become UTF-8, which Docker needs."""
    lines = (text.encode() if b"\0" in data else data).splitlines(keepends=True)
    ending = (lines[0][len(lines[0].rstrip(b"\r\n")) :] if lines else b"") or b"\n"
    if lines and not lines[-1].endswith((b"\r", b"\n")):
        lines[-1] += ending
    setting = f"{name}={value}".encode()
    own = [one for one in _parse(text) if one.name == name]
    for one in reversed(own):
        span = slice(one.line - 1, one.line + one.text.rstrip("\n").count("\n"))
        around = _AROUND.fullmatch(b"".join(lines[span]).rstrip(b"\r\n"))
        before, comment = around.groups(b"") if around else (b"", b"")
        lines[span] = [before + setting + comment + ending] if one is own[0] else []
    return b"".join(lines if own else [*lines, setting + ending])


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one value, keep the rest of the file, and leave it readable by its owner alone."""
    content = _with_setting(*(_read(path) if path.exists() else (b"", "")), name, value)
    target = path.resolve()  # a link stays a link
    scratch = target.with_name(target.name + ".new")
    try:
        scratch.unlink(missing_ok=True)
        with open(scratch, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.write(content)
        scratch.replace(target)
    except OSError as error:
        raise BadSetting(f"cannot write {path}: {error.strerror}") from None
