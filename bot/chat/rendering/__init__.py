"""Fetching the views and the names that a screen needs."""
