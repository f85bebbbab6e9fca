"""Writes the live table's types for tsc, from the server's structs: `make page-types`."""

import json
from pathlib import Path
from typing import Any, Union

import msgspec

from bot.rhum.cards import Card
from bot.screens.live_table.words import Words
from bot.screens.wording.text import Line
from bot.table.people import HandOrder
from bot.table.views import Target
from bot.web.live_table import messages

TYPES = Path(__file__).parent.parent / "bot/web/page/protocol.d.ts"
HEADING = "// What goes over the socket. Written by `make page-types`, and read only by tsc.\n"
# Structs keep their own names. These are the other types that the page names.
ALIASES = {
    "Card": Card,
    "Line": Line,
    "Order": HandOrder,
    "Target": Target,
    "Refusal": messages.Refusal,
    "Request": messages.AnyRequest,
    "Outgoing": messages.Hello | messages.FromPage,
    "Incoming": Union[*messages.ToPage.__subclasses__()],
}
_SIMPLE = {
    "integer": "number",
    "number": "number",
    "string": "string",
    "boolean": "boolean",
    "null": "null",
}


def typescript(schema: dict[str, Any]) -> str:
    match schema:
        case {"tsType": str(name)}:
            return name
        case {"$ref": str(name)}:
            return name
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices}:
            return " | ".join(map(typescript, choices))
        case {"type": "array", "prefixItems": items}:
            return f"[{', '.join(map(typescript, items))}]"
        case {"type": "array", "items": item}:
            return f"({name})[]" if " " in (name := typescript(item)) else f"{name}[]"
        case {"type": "object", "additionalProperties": dict(value)}:
            return f"Record<string, {typescript(value)}>"
    return _SIMPLE[schema["type"]]


def interface(name: str, schema: dict[str, Any]) -> str:
    fields = (
        f"  {field}{'' if field in schema['required'] else '?'}: {typescript(kind)};\n"
        for field, kind in schema["properties"].items()
    )
    return f"export interface {name} {{\n{''.join(fields)}}}\n"


def declarations() -> str:
    aliased, structs = msgspec.json.schema_components(
        [*ALIASES.values(), Words], ref_template="{name}"
    )
    aliases = "".join(
        f"export type {name} = {typescript(schema)};\n"
        for name, schema in zip(ALIASES, aliased, strict=False)
    )
    return "\n".join([HEADING, aliases, *(interface(n, structs[n]) for n in sorted(structs))])


if __name__ == "__main__":
    TYPES.write_text(declarations(), "utf-8", newline="\n")
