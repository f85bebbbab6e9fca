"""Changing a frozen struct, with the type checker watching."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # The two do the same, but only this one has its fields and their types checked.
    from dataclasses import replace
else:
    from msgspec.structs import replace  # noqa: TID251
