"""The server behind the demo's page, whose own files are in `bot/demo/page`."""
