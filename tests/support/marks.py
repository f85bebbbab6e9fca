"""Sharing a slow test's cases between `make test` and `make test-long`."""

import pytest


def long_after_first(values):
    """The values of one parameter, for `parametrize`, with all but the first marked as long."""
    first, *rest = values
    return [first, *(pytest.param(value, marks=pytest.mark.long) for value in rest)]
