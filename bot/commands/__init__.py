"""What each `rhum` command does. A module is imported only when its command runs."""


class Failure(Exception):
    """Stops a command with one line that says what to do, and exit status 1."""
