"""The settings, as a command gets them."""

import sys
from pathlib import Path

from bot.config.settings import Settings, load_settings
from storage.libpq import arguments_for


def settings_in_force(env_file: Path | None = None) -> Settings:
    """Says what they ask for and will not get. Not in the log, which LOG_LEVEL can silence."""
    settings = load_settings(env_file)
    if isinstance(address := settings.database, str):
        for warning in arguments_for(address).warnings:
            print(f"rhum: warning: {warning}", file=sys.stderr)
    return settings
