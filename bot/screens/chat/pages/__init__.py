"""The messages that are sent once: events, scores, settings and help."""
