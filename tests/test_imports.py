"""Libraries are used through their public interfaces."""

import ast
import sys

from tests.support.process import ROOT

OURS = ("bot", "storage")
# The modules below a library's top level that it documents, or gives an `__all__`. Look first.
PUBLIC = {
    "aiohttp.http",
    "aiohttp.test_utils",
    "aiohttp.typedefs",
    "babel.dates",
    "babel.lists",
    "babel.messages",
    "babel.messages.mofile",
    "babel.messages.pofile",
    "babel.units",
    "msgspec.structs",
    "numpy.typing",
    "openskill.models",
    "psycopg.conninfo",
    "psycopg.rows",
    "telegram.constants",
    "telegram.error",
    "telegram.request",
}


def imports():
    """Each module that the source imports, with the names that it takes from it."""
    for path in (path for package in OURS for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name, []) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, node.module, [alias.name for alias in node.names]


def is_private(module, names):
    library, *below = module.split(".")
    if library in OURS:
        return False
    if any(part.startswith("_") and not part.endswith("__") for part in (library, *below, *names)):
        return True
    return bool(below) and library not in sys.stdlib_module_names and module not in PUBLIC


def test_nothing_imports_a_librarys_private_module():
    assert [
        (path.name, module) for path, module, names in imports() if is_private(module, names)
    ] == []
