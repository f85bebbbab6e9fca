"""The system's limit on open files. Each connection is one."""

import sys
from contextlib import suppress

WANTED = (65_536, 10_240)  # macOS may refuse more than the second, whatever its hard limit


def raise_limit() -> int:
    """Raises the soft limit as far as is of use, and returns how many files may be open."""
    if sys.platform == "win32":
        return WANTED[0]  # Windows has no such limit on sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return WANTED[0]
    for wanted in WANTED:
        files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if files > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
                soft = files
    return soft
