"""How a command fails."""


class Failure(Exception):
    """Stops a command with one line that says what to do, and exit status 1."""
