"""Sharing a slow test's cases between `make test` and `make test-long`."""

import pytest


def long_after_first(cases):
    """For `parametrize`. A tuple is the values of several parameters."""
    first, *rest = (case if isinstance(case, tuple) else (case,) for case in cases)
    return [pytest.param(*first), *(pytest.param(*case, marks=pytest.mark.long) for case in rest)]
