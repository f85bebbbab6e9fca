"""Which function handles each command, tap and start link. Each is entered by a decorator."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.chat.context import Context
from bot.screens.chat.callback_data import TableTap, Tap
from bot.table.state import Table

T = TypeVar("T", bound=Tap)
A = TypeVar("A", bound=TableTap)
TextHandler = Callable[[Context, str], Awaitable[None]]
TapHandler = Callable[[Context, T], Awaitable[None]]
TableTapHandler = Callable[[Context, A, Table], Awaitable[None]]

COMMANDS: dict[str, TextHandler] = {}  # by English name
LINKS: dict[str, TextHandler] = {}  # by the first word of the start parameter
TAPS: dict[type[Tap], TapHandler[Any]] = {}


def _enter(routes: dict[Any, Any], key: object, handler: object) -> None:
    assert key not in routes, f"{key} has two handlers"
    routes[key] = handler


def command(name: str) -> Callable[[TextHandler], TextHandler]:
    """Register a command's handler, which is given the words after the command."""

    def enter(handler: TextHandler) -> TextHandler:
        _enter(COMMANDS, name, handler)
        return handler

    return enter


def link(kind: str) -> Callable[[TextHandler], TextHandler]:
    """Register a start link's handler, which is given the whole start parameter."""

    def enter(handler: TextHandler) -> TextHandler:
        _enter(LINKS, kind, handler)
        return handler

    return enter


def tap(*kinds: type[T]) -> Callable[[TapHandler[T]], TapHandler[T]]:
    """Register a tap's handler. Button data may be stale or forged, so it grants no right."""

    def enter(handler: TapHandler[T]) -> TapHandler[T]:
        for kind in kinds:
            _enter(TAPS, kind, handler)
        return handler

    return enter


def table_tap(*kinds: type[A]) -> Callable[[TableTapHandler[A]], TableTapHandler[A]]:
    """Register a tap's handler, which is given the table once the tapper's access is checked."""

    def enter(handler: TableTapHandler[A]) -> TableTapHandler[A]:
        async def with_table(context: Context, tap: A) -> None:
            tables = context.service.tables
            await context.enter_circle_of(await tables.get(tap.table))
            await handler(context, tap, await tables.get_for(context.by, tap.table, context.origin))

        for kind in kinds:
            _enter(TAPS, kind, with_table)
        return handler

    return enter
