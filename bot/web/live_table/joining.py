"""Joins the page's modules into one script, and its style sheets into one, as the bot starts.

Over HTTP/1.1 a browser asks for six files at a time, and each six cost a round trip.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "([\w./-]+)";', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|function\*?|async function\*?) (\w+))", re.M)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.M)
_IMPORTED_SHEET = re.compile(r'^@import "([\w./-]+)";', re.M)
_COMMENT = re.compile(r"/\*.*?\*/", re.S)


def join_modules(sources: Mapping[str, str], main: str) -> str:
    """Each module becomes a function, and they run in the order that a browser would give them.

    The script exports `modules`, which holds the exports of each by its path.
    """
    joined: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"the page's modules import in a circle: {(*importers, name)}")
        if name in joined:
            return

        def imported(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            add(other, (*importers, name))
            names = re.sub(r"\s+as\s+", ": ", match[1])
            return f'const {names} = modules["{other}"];'

        exports = ", ".join(_EXPORT.findall(sources[name]))
        body = _EXPORT.sub("", _IMPORT.sub(imported, sources[name]))
        if other_form := _OTHER_FORM.search(body):
            raise ValueError(
                f"{name} has `{other_form[0]}`, but a module of the page can only import by name, "
                "and export a const, a function or a class"
            )
        joined[name] = f'modules["{name}"] = (function () {{\n{body}\nreturn {{{exports}}};\n}})();'

    add(main, ())
    return "\n".join(["export const modules = {};", *joined.values()])


def join_sheets(sources: Mapping[str, str], main: str) -> str:
    """`main`, with each sheet that it imports in that import's place, and no comments."""
    return _COMMENT.sub("", _IMPORTED_SHEET.sub(lambda match: sources[match[1]], sources[main]))
