"""SQLite: its driver, its files, and their backups."""
